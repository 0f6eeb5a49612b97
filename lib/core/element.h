/* A linear triangle: from corners to a deformation, and from a stress back to forces. */
#ifndef THUD_CORE_ELEMENT_H
#define THUD_CORE_ELEMENT_H

#include "core/algebra.h"

typedef struct {
  int a, b, c;       /* Vertex numbers, counter-clockwise at rest. */
  double area;       /* At rest, m^2. */
  thud_mat2 inverse; /* Of the rest edge matrix [Xb - Xa, Xc - Xa]. */
} thud_element;

typedef struct {
  thud_vec2 a, b, c;
} thud_corner_forces;

static inline thud_mat2 thud_deformation(const thud_element *e, thud_vec2 a, thud_vec2 b,
                                         thud_vec2 c) {
  const thud_mat2 d = {b.x - a.x, c.x - a.x, b.y - a.y, c.y - a.y};
  const thud_mat2 r = e->inverse;
  return (thud_mat2){d.xx * r.xx + d.xy * r.yx, d.xx * r.xy + d.xy * r.yy,
                     d.yx * r.xx + d.yy * r.yx, d.yx * r.xy + d.yy * r.yy};
}

static inline thud_corner_forces thud_element_forces(const thud_element *e, thud_mat2 stress) {
  const thud_mat2 r = e->inverse;
  const thud_vec2 b = {-e->area * (stress.xx * r.xx + stress.xy * r.xy),
                       -e->area * (stress.yx * r.xx + stress.yy * r.xy)};
  const thud_vec2 c = {-e->area * (stress.xx * r.yx + stress.xy * r.yy),
                       -e->area * (stress.yx * r.yx + stress.yy * r.yy)};
  return (thud_corner_forces){{-b.x - c.x, -b.y - c.y}, b, c};
}

#endif
