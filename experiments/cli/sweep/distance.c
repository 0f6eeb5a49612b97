#include "experiments/cli/sweep/distance.h"

#include "base/error.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* n dt and m dt' are one time when they agree this closely; a billion steps are still told apart. */
#define TIME_NOISE 1.0e-11

static bool earlier(double a, double b) {
  return a < b * (1 - TIME_NOISE);
}

thud_status share_times(shared_times *times, const char *path, thud_error *error) {
  thud_trajectory *file = NULL;
  double *own = NULL;
  thud_status status = thud_trajectory_open(path, &file, error);
  if (status == THUD_OK)
    status = thud_trajectory_series(file, "/time", &own, error);
  const size_t count = status == THUD_OK ? (size_t)file->frame_count : 0;
  thud_trajectory_close(file);
  if (status != THUD_OK)
    return status;
  if (!times->values) {
    *times = (shared_times){own, count};
    return THUD_OK;
  }
  size_t kept = 0;
  for (size_t i = 0, j = 0; i < times->count; i++) {
    while (j < count && earlier(own[j], times->values[i]))
      j++;
    if (j < count && !earlier(times->values[i], own[j]))
      times->values[kept++] = times->values[i];
  }
  times->count = kept;
  free(own);
  return THUD_OK;
}

/* Reads a file forward, at rising times that it is known to store. */
typedef struct {
  thud_trajectory *file;
  double *times;
  int64_t index;
  thud_frame frame;
} playback;

static thud_status open_playback(playback *play, const char *path, thud_error *error) {
  const thud_status status = thud_trajectory_open(path, &play->file, error);
  return status == THUD_OK ? thud_trajectory_series(play->file, "/time", &play->times, error)
                           : status;
}

static thud_status advance(playback *play, double time, thud_error *error) {
  while (play->index + 1 < play->file->frame_count && earlier(play->times[play->index], time))
    play->index++;
  return thud_trajectory_frame(play->file, play->index, &play->frame, error);
}

static bool same_vertices(const thud_trajectory *a, const thud_trajectory *b) {
  if (!a->mesh || !b->mesh)
    return a->mesh == b->mesh;
  return a->vertex_count == b->vertex_count &&
         memcmp(thud_mesh_points(a->mesh), thud_mesh_points(b->mesh),
                2 * (size_t)a->vertex_count * sizeof(double)) == 0;
}

static void compare_frames(const playback *a, const playback *b, distance *result) {
  double sum = 0, mass = 0, largest = 0;
  for (size_t i = 0; i < (size_t)a->file->vertex_count; i++) {
    const double *const p = &a->frame.position[2 * i], *const q = &b->frame.position[2 * i];
    const double squared = (p[0] - q[0]) * (p[0] - q[0]) + (p[1] - q[1]) * (p[1] - q[1]);
    sum += a->file->masses[i] * squared;
    mass += a->file->masses[i];
    largest = fmax(largest, squared);
    result->scale = fmax(result->scale, fmax(fabs(p[0]), fabs(p[1])));
  }
  result->rms = sqrt(sum / mass);
  result->max = sqrt(largest);
  result->worst_rms = fmax(result->worst_rms, result->rms);
  result->worst_max = fmax(result->worst_max, result->max);
}

thud_status measure_distance(const char *path, const char *other_path, const shared_times *times,
                             distance *result, thud_error *error) {
  *result = (distance){0};
  playback a = {0}, b = {0};
  thud_status status = open_playback(&a, path, error);
  if (status == THUD_OK)
    status = open_playback(&b, other_path, error);
  if (status == THUD_OK && !same_vertices(a.file, b.file))
    status = THUD_FAIL(error, THUD_INVALID_INPUT, "the meshes differ");
  for (size_t i = 0; status == THUD_OK && i < times->count; i++) {
    status = advance(&a, times->values[i], error);
    if (status == THUD_OK)
      status = advance(&b, times->values[i], error);
    if (status == THUD_OK)
      compare_frames(&a, &b, result);
  }
  thud_trajectory_close(a.file);
  thud_trajectory_close(b.file);
  free(a.times);
  free(b.times);
  return status;
}
