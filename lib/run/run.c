/* Drives a motion into an output: from the start, or from where an earlier run stopped. */
#include "base/clock.h"
#include "base/error.h"
#include "base/team.h"
#include "run/motion.h"
#include "run/output.h"

#include <string.h>

/* From this size on, a body's frame is written on another core during the next step. */
enum { VERTICES_FOR_A_SCRIBE = 1000 };

typedef struct {
  thud_output output;
  thud_motion motion;
  thud_progress *progress;
  void *context;
  double saved_at; /* s: the clock at the last checkpoint */
  thud_error failure;

  thud_status ending; /* Of the latest step. */
  double step_seconds;

  thud_team *scribe;
  bool has_pending; /* The frame's arrays outlast one more step; see solve/simulation.h. */
  thud_frame pending;
  thud_status written;
  thud_error *error;
} run;

static thud_status write_pending(run *self, thud_error *error) {
  const bool due = self->has_pending;
  self->has_pending = false;
  return due ? thud_output_append(&self->output, THUD_FRAMES, &self->pending, error) : THUD_OK;
}

static thud_status checkpoint(run *self, thud_error *error) {
  const thud_status written = write_pending(self, error);
  if (written)
    return written;
  thud_motion_save(&self->motion);
  const thud_status status = thud_output_checkpoint(&self->output, &self->motion.frame, error);
  self->saved_at = seconds_now();
  return status;
}

static thud_status record_step(run *self, thud_error *error) {
  const thud_motion *const motion = &self->motion;
  const thud_player *const player = &motion->player;
  thud_status status = THUD_OK;
  for (int i = 0; !status && i < player->impact_count; i++)
    status = thud_output_append(&self->output, THUD_IMPACTS, &player->impacts[i], error);
  for (size_t i = 0; !status && i < player->event_count; i++)
    status = thud_output_append(&self->output, THUD_HAND, &player->events[i], error);
  if (status || motion->frame.report.step % motion->header.scene->every != 0)
    return status;
  if (!self->scribe)
    return thud_output_append(&self->output, THUD_FRAMES, &motion->frame, error);
  self->pending = motion->frame;
  self->has_pending = true;
  return THUD_OK;
}

static void step_or_write(void *context, thud_part part) {
  run *const self = context;
  if (part == THUD_SECOND_HALF) {
    self->written = write_pending(self, self->error);
    return;
  }
  const double start = seconds_now();
  self->ending = thud_motion_step(&self->motion, &self->failure);
  self->step_seconds = seconds_now() - start;
}

/* Steps until the end, a stop or a failed step, and leaves which in `ending`. The result is that of
   the writing. */
static thud_status advance(run *self, thud_error *error) {
  thud_motion *const motion = &self->motion;
  const thud_scene *const scene = motion->header.scene;
  self->error = error;
  for (;;) {
    const int64_t step = motion->frame.report.step;
    const bool stop = self->progress && self->progress(step, scene->steps, self->context);
    if (stop || step == scene->steps) {
      self->ending = step == scene->steps ? THUD_OK : THUD_INTERRUPTED;
      return write_pending(self, error);
    }
    /* Due now, if it would be late after another step like the last. */
    const bool due = step > self->output.saved_step &&
                     seconds_now() + self->step_seconds >= self->saved_at + scene->checkpoint;
    thud_status status = due ? checkpoint(self, error) : THUD_OK;
    if (status)
      return status;
    thud_team_halves(self->has_pending ? self->scribe : NULL, step_or_write, self);
    motion->header.solve_seconds += self->step_seconds;
    status = self->written || self->ending ? self->written : record_step(self, error);
    if (status || self->ending)
      return status;
  }
}

static thud_status drive(run *self, thud_error *error) {
  thud_header *const header = &self->motion.header;
  if (header->mesh && thud_mesh_vertex_count(header->mesh) >= VERTICES_FOR_A_SCRIBE)
    self->scribe = thud_team_create();
  thud_status status = checkpoint(self, error);
  if (!status && self->output.segments == 0)
    status = record_step(self, error); /* Frame 0. */
  if (!status)
    status = advance(self, error);
  if (status)
    return status;

  const thud_status ending = self->ending;
  header->outcome = ending == THUD_OK            ? THUD_RUN_COMPLETE
                    : ending == THUD_INTERRUPTED ? THUD_RUN_INTERRUPTED
                                                 : THUD_RUN_FAILED;
  if (header->outcome == THUD_RUN_FAILED)
    header->failure = self->failure.message;
  thud_motion_save(&self->motion);
  status = thud_output_publish(&self->output, &self->motion.frame, error);
  if (status || !ending)
    return status;
  if (ending == THUD_INTERRUPTED)
    return THUD_FAIL(error, ending, "interrupted after step %lld of %lld",
                     (long long)self->motion.frame.report.step, (long long)header->scene->steps);
  return THUD_FAIL(error, ending, "%s", header->failure);
}

static thud_status claim(run *self, const char *path, thud_progress *progress, void *context,
                         thud_error *error) {
  *self = (run){.progress = progress, .context = context};
  const thud_status status = thud_output_claim(&self->output, path, error);
  self->output.header = &self->motion.header;
  return status;
}

static void release(run *self) {
  thud_team_free(self->scribe);
  thud_output_release(&self->output);
  thud_motion_release(&self->motion);
}

thud_status thud_run(thud_scene *scene, const char *path, thud_progress *progress, void *context,
                     thud_error *error) {
  if (scene->mesh_path && thud_same_file(scene->mesh_path, path))
    return THUD_FAIL(error, THUD_CANNOT_OPEN, "cannot write %s: it is the scene's mesh", path);
  run self;
  thud_status status = claim(&self, path, progress, context, error);
  if (status)
    return status;
  thud_mesh *mesh = NULL;
  if (scene->kind == THUD_SCENE_BODY)
    status = thud_scene_load_mesh(scene, &mesh, error);
  const double start = seconds_now();
  if (!status)
    status = thud_motion_start(&self.motion, scene, mesh, error);
  self.motion.header.solve_seconds = seconds_now() - start;
  if (!status)
    status = drive(&self, error);
  release(&self);
  thud_mesh_free(mesh);
  return status;
}

static bool same_mesh_path(const thud_scene *a, const thud_scene *b) {
  return !a->mesh_path || !b->mesh_path || strcmp(a->mesh_path, b->mesh_path) == 0;
}

/* The stored scene with the overrides, which may change nothing that the stored frames depend on. */
static thud_status extend_scene(const thud_trajectory *latest, const char *const *overrides,
                                size_t override_count, thud_scene **scene, thud_error *error) {
  const thud_status status =
      thud_scene_parse(latest->scene_text, strlen(latest->scene_text), "stored scene", overrides,
                       override_count, scene, error);
  if (status)
    return status;
  thud_scene same_length = **scene;
  same_length.steps = latest->scene->steps;
  if (thud_trajectory_matches(latest, &same_length, latest->mesh) &&
      same_mesh_path(latest->scene, *scene))
    return THUD_OK;
  return THUD_FAIL(error, THUD_INVALID_INPUT,
                   "a resumed run can change only time.steps, time.duration and output.checkpoint");
}

static thud_status continue_from(run *self, thud_trajectory *latest, const thud_scene *scene,
                                 thud_error *error) {
  thud_motion *const motion = &self->motion;
  const double start = seconds_now();
  thud_status status = thud_motion_start(motion, scene, latest->mesh, error);
  if (!status)
    status = thud_motion_restore(motion, latest, error);
  if (status)
    return status;
  motion->header.solve_seconds += seconds_now() - start;
  const int64_t step = motion->frame.report.step;
  if (step > scene->steps)
    return THUD_FAIL(error, THUD_INVALID_INPUT, "time.steps is %lld, but the run is at step %lld",
                     (long long)scene->steps, (long long)step);
  if (step == scene->steps && latest->outcome == THUD_RUN_COMPLETE &&
      !thud_folder_has_checkpoint(&self->output.folder))
    return THUD_OK;
  status = thud_output_inherit(&self->output, latest, step, error);
  return status ? status : drive(self, error);
}

thud_status thud_resume(const char *path, const char *const *overrides, size_t override_count,
                        thud_progress *progress, void *context, thud_error *error) {
  run self;
  thud_status status = claim(&self, path, progress, context, error);
  if (status)
    return status;
  thud_trajectory *latest = NULL;
  thud_scene *scene = NULL;
  status = thud_output_open_latest(&self.output, &latest, error);
  if (!status)
    status = extend_scene(latest, overrides, override_count, &scene, error);
  if (!status)
    status = continue_from(&self, latest, scene, error);
  release(&self);
  thud_scene_free(scene);
  thud_trajectory_close(latest);
  return status;
}
