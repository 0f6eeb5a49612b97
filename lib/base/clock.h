/* Wall time, for measuring and for checkpoints. No arithmetic depends on it. */
#ifndef THUD_BASE_CLOCK_H
#define THUD_BASE_CLOCK_H

#include <time.h>

static inline double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1.0e-9 * (double)now.tv_nsec;
}

#endif
