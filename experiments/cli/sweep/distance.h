/* How far apart two trajectories of one mesh are, at times that both store. */
#ifndef THUD_CLI_SWEEP_DISTANCE_H
#define THUD_CLI_SWEEP_DISTANCE_H

#include <thud/trajectory.h>

typedef struct {
  double *values; /* s, rising; NULL before the first file */
  size_t count;
} shared_times;

/* In m. RMS is weighted by mass, and max is over the vertices. */
typedef struct {
  double rms, max;             /* At the last of the times. */
  double worst_rms, worst_max; /* Over all of them. */
  double scale;                /* The largest coordinate met, which sets the size of rounding. */
} distance;

/* Keeps the times that the file stores too. */
thud_status share_times(shared_times *times, const char *path, thud_error *error);

thud_status measure_distance(const char *path, const char *other_path, const shared_times *times,
                             distance *result, thud_error *error);

#endif
