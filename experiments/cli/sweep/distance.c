#include "experiments/cli/sweep/distance.h"

#include "experiments/cli/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* n dt and m dt' are one time when they agree this closely; a billion steps are still told apart. */
#define TIME_NOISE 1.0e-11

static bool earlier(double a, double b) {
  return a < b * (1 - TIME_NOISE);
}

/* Reads a file forward, at rising times that it is known to store. */
typedef struct {
  thud_trajectory *file;
  const thud_trajectory_info *info;
  double *times, *positions;
  int64_t index;
} playback;

static thud_status open_playback(playback *play, const char *path, thud_error *error) {
  const thud_status status = thud_trajectory_open(path, &play->file, error);
  if (status != THUD_OK)
    return status;
  play->info = thud_trajectory_describe(play->file);
  play->times = calloc((size_t)play->info->frame_count, sizeof(double));
  play->positions = calloc((size_t)thud_trajectory_width(play->file, "/position"), sizeof(double));
  if (!play->times || !play->positions)
    return FAIL_NO_MEMORY(error);
  return thud_trajectory_read(play->file, "/time", 0, play->info->frame_count, play->times, error);
}

static void close_playback(playback *play) {
  thud_trajectory_close(play->file);
  free(play->times);
  free(play->positions);
}

/* Moves on to the first frame that is not before the time, or else to the last. */
static void advance(playback *play, double time) {
  while (play->index + 1 < play->info->frame_count && earlier(play->times[play->index], time))
    play->index++;
}

static thud_status read_at(playback *play, double time, thud_error *error) {
  advance(play, time);
  return thud_trajectory_read(play->file, "/position", play->index, 1, play->positions, error);
}

static void keep_stored(shared_times *times, playback *play) {
  size_t kept = 0;
  for (size_t i = 0; i < times->count; i++) {
    const double time = times->values[i];
    advance(play, time);
    if (!earlier(play->times[play->index], time) && !earlier(time, play->times[play->index]))
      times->values[kept++] = time;
  }
  times->count = kept;
}

thud_status share_times(shared_times *times, const char *path, thud_error *error) {
  playback play = {0};
  const thud_status status = open_playback(&play, path, error);
  if (status == THUD_OK && times->values) {
    keep_stored(times, &play);
  } else if (status == THUD_OK) {
    *times = (shared_times){play.times, (size_t)play.info->frame_count};
    play.times = NULL;
  }
  close_playback(&play);
  return status;
}

static bool same_vertices(const thud_trajectory_info *a, const thud_trajectory_info *b) {
  if (!a->mesh || !b->mesh)
    return a->mesh == b->mesh;
  return a->dimension == b->dimension && a->vertex_count == b->vertex_count &&
         memcmp(thud_mesh_points(a->mesh), thud_mesh_points(b->mesh),
                (size_t)a->dimension * (size_t)a->vertex_count * sizeof(double)) == 0;
}

static void compare_frames(const playback *a, const playback *b, distance *result) {
  const double *p = a->positions, *q = b->positions;
  double sum = 0, mass = 0, largest = 0;
  for (int i = 0; i < a->info->vertex_count; i++) {
    double squared = 0;
    for (int axis = 0; axis < a->info->dimension; axis++, p++, q++) {
      squared += (*p - *q) * (*p - *q);
      result->scale = fmax(result->scale, fabs(*p));
    }
    sum += a->info->masses[i] * squared;
    mass += a->info->masses[i];
    largest = fmax(largest, squared);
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
  if (status == THUD_OK && !same_vertices(a.info, b.info))
    status = FAIL(error, THUD_INVALID_INPUT, "the meshes differ");
  for (size_t i = 0; status == THUD_OK && i < times->count; i++) {
    status = read_at(&a, times->values[i], error);
    if (status == THUD_OK)
      status = read_at(&b, times->values[i], error);
    if (status == THUD_OK)
      compare_frames(&a, &b, result);
  }
  close_playback(&a);
  close_playback(&b);
  return status;
}
