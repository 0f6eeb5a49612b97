/* Puts a point on the floor: exactly, if that is level, and otherwise within rounding above it. */
#ifndef THUD_MODEL_SEAT_H
#define THUD_MODEL_SEAT_H

#include "base/vector.h"
#include "core/body/floor.h"

#include <float.h>
#include <math.h>

static inline thud_vec2 thud_seat(thud_plane floor, thud_vec2 x) {
  if (floor.normal.x == 0)
    return (thud_vec2){x.x, floor.point.y};
  x = vec_add(x, -thud_gap(floor, x), floor.normal);
  double lift =
      DBL_MIN + 0.25 * DBL_EPSILON * (fabs(floor.normal.x * x.x) + fabs(floor.normal.y * x.y));
  while (thud_gap(floor, x) < 0) {
    x = vec_add(x, lift, floor.normal);
    lift *= 2;
  }
  return x;
}

#endif
