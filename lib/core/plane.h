/* The boundary of a rigid half-space. */
#ifndef THUD_CORE_PLANE_H
#define THUD_CORE_PLANE_H

#include "core/space.h"

/* The normal points away from the solid side. */
typedef struct {
  thud_vec3 point, normal;
} thud_plane;

static inline double thud_gap(int dimension, thud_plane plane, thud_vec3 x) {
  return thud_dot(dimension, plane.normal, thud_subtract(x, plane.point));
}

#endif
