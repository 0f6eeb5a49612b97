/* Drives a motion into an output: from the start, or from where an earlier run stopped. */
#include "io/motion.h"
#include "io/output.h"
#include "solve/error.h"

#include <string.h>
#include <time.h>

typedef struct {
  thud_output output;
  thud_motion motion;
  thud_progress *progress;
  void *context;
  double saved_at; /* s: the clock at the last checkpoint */
  thud_error failure;
} run;

static double clock_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static thud_status checkpoint(run *self, thud_error *error) {
  thud_motion_save(&self->motion);
  const thud_status status = thud_output_checkpoint(&self->output, &self->motion.frame, error);
  self->saved_at = clock_seconds();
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
  if (!status && motion->frame.report.step % motion->header.scene->every == 0)
    status = thud_output_append(&self->output, THUD_FRAMES, &motion->frame, error);
  return status;
}

/* Steps until the end, a stop or a failed step, and tells which in `ending`. The result is that of
   the writing. */
static thud_status advance(run *self, thud_status *ending, thud_error *error) {
  thud_motion *const motion = &self->motion;
  const thud_scene *const scene = motion->header.scene;
  double step_seconds = 0;
  for (;;) {
    const int64_t step = motion->frame.report.step;
    const bool stop = self->progress && self->progress(step, scene->steps, self->context);
    if (stop || step == scene->steps) {
      *ending = step == scene->steps ? THUD_OK : THUD_INTERRUPTED;
      return THUD_OK;
    }
    double start = clock_seconds();
    /* Due now, if it would be late after another step like the last. */
    if (step > self->output.saved_step &&
        start + step_seconds >= self->saved_at + scene->checkpoint) {
      const thud_status status = checkpoint(self, error);
      if (status)
        return status;
      start = self->saved_at;
    }
    *ending = thud_motion_step(motion, &self->failure);
    step_seconds = clock_seconds() - start;
    motion->header.solve_seconds += step_seconds;
    const thud_status status = *ending ? THUD_OK : record_step(self, error);
    if (status || *ending)
      return status;
  }
}

static thud_status drive(run *self, thud_error *error) {
  thud_header *const header = &self->motion.header;
  thud_status ending = THUD_OK;
  thud_status status = checkpoint(self, error);
  if (!status && self->output.segments == 0)
    status = record_step(self, error); /* Frame 0. */
  if (!status)
    status = advance(self, &ending, error);
  if (status)
    return status;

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
  const double start = clock_seconds();
  if (!status)
    status = thud_motion_start(&self.motion, scene, mesh, error);
  self.motion.header.solve_seconds = clock_seconds() - start;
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
  const double start = clock_seconds();
  thud_status status = thud_motion_start(motion, scene, latest->mesh, error);
  if (!status)
    status = thud_motion_restore(motion, latest, error);
  if (status)
    return status;
  motion->header.solve_seconds += clock_seconds() - start;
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
