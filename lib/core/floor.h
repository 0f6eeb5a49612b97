/* The floor under a body, and the one-sided spring of penalty contact. */
#ifndef THUD_CORE_FLOOR_H
#define THUD_CORE_FLOOR_H

#include "core/algebra.h"

typedef struct {
  thud_vec2 point, normal;
} thud_plane;

static inline double thud_gap(thud_plane plane, thud_vec2 x) {
  return plane.normal.x * (x.x - plane.point.x) + plane.normal.y * (x.y - plane.point.y);
}

static inline double thud_depth(double gap) {
  return gap >= 0.0 ? 0.0 : -gap;
}

static inline double thud_spring_energy(double stiffness, double gap) {
  return thud_half_square(stiffness, thud_depth(gap));
}

static inline double thud_spring_force(double stiffness, double gap) {
  return stiffness * thud_depth(gap);
}

static inline double thud_spring_stiffness(double stiffness, double gap) {
  return gap < 0.0 ? stiffness : 0.0;
}

static inline double thud_spring_mean_force(double stiffness, double from, double to) {
  const double depths = thud_depth(from) + thud_depth(to);
  const double mean = 0.5 * stiffness * depths;
  if ((from < 0.0) == (to < 0.0))
    return mean;
  return mean * (depths / thud_magnitude(to - from));
}

#endif
