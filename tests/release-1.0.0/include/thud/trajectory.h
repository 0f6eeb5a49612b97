/* Trajectory files (HDF5): run a scene into one, resume it, read it and check it. */
#ifndef THUD_TRAJECTORY_H
#define THUD_TRAJECTORY_H

#include <stddef.h>
#include <stdint.h>
#include <thud/base.h>
#include <thud/scene.h>

/* Called once the first checkpoint is on disk, then after each step. A result other than 0 stops
   the run, which closes a valid file and returns THUD_INTERRUPTED. */
typedef int thud_progress(int64_t step, int64_t steps, void *context);

/* Runs a scene into the file `path`, with checkpoints in the folder `path`.checkpoint. A step that
   fails still leaves a file with the frames so far; after any other failure `path` is as it was.
   Reading a mesh may add to the scene's notes. `progress` may be NULL. */
THUD_API thud_status thud_run(thud_scene *scene, const char *path, thud_progress *progress,
                              void *context, thud_error *error);

/* Continues from the checkpoint of `path`, or else from the file's last frame. The overrides may
   set time.steps, time.duration and output.checkpoint. When the file is already complete, it
   succeeds without calling `progress`. */
THUD_API thud_status thud_resume(const char *path, const char *const *overrides,
                                 size_t override_count, thud_progress *progress, void *context,
                                 thud_error *error);

typedef struct thud_trajectory thud_trajectory;

THUD_API thud_status thud_trajectory_open(const char *path, thud_trajectory **trajectory,
                                          thud_error *error);
THUD_API void thud_trajectory_close(thud_trajectory *trajectory);

/* "complete", "interrupted" or "failed". */
THUD_API const char *thud_trajectory_status(const thud_trajectory *trajectory);

/* A series is named by its path in the file, such as "/position" or "/impacts/time". It has a row
   for each frame, impact or event of the hand, and each row has `width` values. Both are 0 for a
   series that the file lacks. */
THUD_API int64_t thud_trajectory_rows(const thud_trajectory *trajectory, const char *series);
THUD_API int64_t thud_trajectory_width(const thud_trajectory *trajectory, const char *series);

/* Reads `count` rows, from row `first`, into `count` x `width` values. */
THUD_API thud_status thud_trajectory_read(thud_trajectory *trajectory, const char *series,
                                          int64_t first, int64_t count, double *values,
                                          thud_error *error);

/* Runs every frame through the proved core, and compares what that computes with the stored series.
   THUD_REJECTED comes with a message that names the first frame that fails. */
THUD_API thud_status thud_trajectory_check(thud_trajectory *trajectory, thud_error *error);

#endif
