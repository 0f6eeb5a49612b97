#include "run/motion.h"

#include "base/error.h"
#include "solve/restart.h"
#include "solve/simulation.h"

#include <stdlib.h>

static void observe(thud_motion *motion) {
  const thud_simulation *const simulation = motion->simulation;
  if (simulation)
    motion->frame = (thud_frame){.report = *thud_simulation_report(simulation),
                                 .position = thud_simulation_positions(simulation),
                                 .velocity = thud_simulation_velocities(simulation),
                                 .contact_force = thud_simulation_contact_forces(simulation)};
  else
    motion->frame = thud_player_frame(&motion->player);
}

static void summarize(thud_motion *motion) {
  thud_summary_add(&motion->header.summary, &motion->frame.report, motion->header.scene->kind);
}

static thud_status start_body(thud_motion *motion, thud_error *error) {
  thud_header *const header = &motion->header;
  const thud_status status =
      thud_simulation_create(header->mesh, &header->scene->settings, &motion->simulation, error);
  if (!status)
    header->model = &motion->simulation->body.model;
  return status;
}

thud_status thud_motion_start(thud_motion *motion, const thud_scene *scene, const thud_mesh *mesh,
                              thud_error *error) {
  *motion = (thud_motion){
      .header = {.scene = scene, .mesh = mesh, .outcome = THUD_RUN_INTERRUPTED, .failure = ""}};
  const thud_status status =
      mesh ? start_body(motion, error) : thud_player_start(&motion->player, scene, error);
  if (!status) {
    observe(motion);
    summarize(motion);
  }
  return status;
}

void thud_motion_release(thud_motion *motion) {
  thud_player_release(&motion->player);
  thud_simulation_free(motion->simulation);
}

static thud_status restore_body(thud_motion *motion, thud_trajectory *from, const thud_frame *last,
                                thud_error *error) {
  thud_array array = thud_history_array(-1);
  double *const history = thud_h5_load(&from->records.input, &array, INT64_MAX);
  if (!history)
    return thud_h5_status(&from->records.input, error);
  const thud_restart restart = {.report = last->report,
                                .positions = last->position,
                                .velocities = last->velocity,
                                .contact_forces = last->contact_force,
                                .history = history,
                                .history_count = (size_t)array.size[0]};
  thud_error cause;
  const thud_status status = thud_simulation_restore(motion->simulation, &restart, &cause);
  free(history);
  return status ? THUD_FAIL(error, status == THUD_NO_MEMORY ? status : THUD_INVALID_INPUT, "%s: %s",
                            from->path, cause.message)
                : THUD_OK;
}

/* Every count that a run goes on adding to. */
static bool has_sane_counts(const thud_trajectory *from, const thud_report *last) {
  const int64_t counts[] = {last->step, last->capped_steps, last->split_steps, last->redone_steps};
  for (size_t i = 0; i < sizeof counts / sizeof counts[0]; i++)
    if (counts[i] < 0 || counts[i] > from->scene->steps)
      return false;
  return true;
}

thud_status thud_motion_restore(thud_motion *motion, thud_trajectory *from, thud_error *error) {
  thud_frame last;
  thud_status status = thud_trajectory_frame(from, from->frame_count - 1, &last, error);
  if (status)
    return status;
  if (!has_sane_counts(from, &last.report))
    return THUD_FAIL(error, THUD_INVALID_INPUT, "%s: damaged trajectory: a count is out of range",
                     from->path);
  if (motion->simulation)
    status = restore_body(motion, from, &last, error);
  else
    thud_player_restore(&motion->player, &last);
  observe(motion);
  motion->header.summary = from->summary;
  motion->header.solve_seconds = from->solve_seconds;
  return status;
}

thud_status thud_motion_step(thud_motion *motion, thud_error *error) {
  const thud_status status = motion->simulation ? thud_simulation_step(motion->simulation, error)
                                                : thud_player_step(&motion->player, error);
  observe(motion); /* Also after a failure, which may have moved the solver's arrays. */
  if (!status)
    summarize(motion);
  return status;
}

void thud_motion_save(thud_motion *motion) {
  if (!motion->simulation)
    return;
  const thud_restart restart = thud_simulation_save(motion->simulation);
  motion->header.history = restart.history;
  motion->header.history_count = restart.history_count;
}
