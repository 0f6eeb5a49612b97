/* Feeds an audit from another program's file. */
#include "model/audit.h"

#include "base/error.h"
#include "trajectory/hdf5/h5.h"

enum { TIME, POSITION, VELOCITY, SERIES_COUNT };

typedef struct {
  thud_h5_input input;
  thud_array arrays[SERIES_COUNT];
  hid_t datasets[SERIES_COUNT];
  double *values[SERIES_COUNT];
} motion_file;

static void open_series(motion_file *file, const thud_model *model) {
  static const char *const paths[] = {"/time", "/position", "/velocity"};
  int64_t frames = -1;
  for (int s = 0; s < SERIES_COUNT; s++) {
    file->arrays[s] = (thud_array){.path = paths[s],
                                   .type = THUD_REAL,
                                   .rank = s == TIME ? 1 : 3,
                                   .size = {frames, model->vertex_count, model->dimension}};
    file->datasets[s] = thud_h5_open_array(&file->input, &file->arrays[s]);
    frames = file->arrays[TIME].size[0];
  }
  if (frames == 0)
    thud_h5_refuse(&file->input, THUD_INVALID_INPUT, "it has no frames");
}

/* In blocks, since a chunk may hold many frames and be compressed. */
static void add_frames(motion_file *file, thud_audit *audit, thud_pool *pool) {
  const int64_t frames = file->arrays[TIME].size[0];
  const int64_t most = thud_array_block_rows(&file->arrays[POSITION]);
  const int64_t width = thud_array_width(&file->arrays[POSITION]);
  for (int s = 0; s < SERIES_COUNT; s++)
    file->values[s] = THUD_TAKE(pool, double, most *thud_array_width(&file->arrays[s]));
  if (pool->failed)
    thud_h5_refuse(&file->input, THUD_NO_MEMORY, "out of memory");
  for (int64_t first = 0; first < frames && !file->input.status; first += most) {
    const int64_t count = frames - first < most ? frames - first : most;
    for (int s = 0; s < SERIES_COUNT; s++) {
      thud_array block = file->arrays[s];
      block.size[0] = count;
      thud_h5_read_rows(&file->input, file->datasets[s], first, block, file->values[s]);
    }
    for (int64_t f = 0; f < count && !file->input.status; f++) {
      thud_error cause;
      const thud_status status =
          thud_audit_add_frame(audit, file->values[TIME][f], file->values[POSITION] + f * width,
                               file->values[VELOCITY] + f * width, &cause);
      if (status)
        thud_h5_refuse(&file->input, status, "%s", cause.message);
    }
  }
}

thud_status thud_audit_add_file(thud_audit *audit, const char *path, thud_error *error) {
  if (!audit || !path)
    return THUD_FAIL_NULL(error);
  motion_file file;
  thud_pool pool = {0};
  thud_h5_open(&file.input, path);
  file.input.foreign = true;
  open_series(&file, &audit->world->model);
  if (!file.input.status)
    add_frames(&file, audit, &pool);
  const thud_status status = thud_h5_status(&file.input, error);
  for (int s = 0; s < SERIES_COUNT; s++)
    thud_h5_release(&file.datasets[s]);
  thud_h5_close(&file.input);
  thud_pool_release(&pool);
  return status;
}
