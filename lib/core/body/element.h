/* A linear triangle: from its corners to a deformation, and from a stress back to forces. */
#ifndef THUD_CORE_BODY_ELEMENT_H
#define THUD_CORE_BODY_ELEMENT_H

#include "core/algebra.h"

typedef struct {
  int a, b, c;       /* Vertex numbers, counter-clockwise at rest. */
  double area;       /* At rest, m^2. */
  thud_mat2 inverse; /* Of the rest edge matrix [Xb - Xa, Xc - Xa]. */
} thud_element;

typedef struct {
  thud_vec2 a, b, c;
} thud_corner_forces;

/*@ // The gradient at rest of the linear function that takes the values a, b, c at the corners.
    logic real AlongX{L}(thud_element *e, real a, real b, real c) =
      (b - a) * e->inverse.xx + (c - a) * e->inverse.yx;
    logic real AlongY{L}(thud_element *e, real a, real b, real c) =
      (b - a) * e->inverse.xy + (c - a) * e->inverse.yy;

    predicate IsDeformation{L}(thud_element *e, thud_vec2 a, thud_vec2 b, thud_vec2 c,
                               real xx, real xy, real yx, real yy) =
      xx == AlongX(e, a.x, b.x, c.x) && xy == AlongY(e, a.x, b.x, c.x) &&
      yx == AlongX(e, a.y, b.y, c.y) && yy == AlongY(e, a.y, b.y, c.y);

    // One component of the forces on the corners, from that row (px, py) of the stress.
    // proofs/body/work.h shows that they are minus the gradient of the energy.
    predicate AreForces{L}(thud_element *e, real px, real py, real a, real b, real c) =
      b == -e->area * (px * e->inverse.xx + py * e->inverse.xy) &&
      c == -e->area * (px * e->inverse.yx + py * e->inverse.yy) && a == -b - c;
*/

/* F. It is linear in the points, so displacements give its change. */
/*@ requires \valid_read(e);
    terminates \true;
    assigns \nothing;
    ensures formula: IsDeformation(e, a, b, c, \result.xx, \result.xy, \result.yx, \result.yy);
*/
static inline thud_mat2 thud_deformation(const thud_element *e, thud_vec2 a, thud_vec2 b,
                                         thud_vec2 c) {
  return (thud_mat2){(b.x - a.x) * e->inverse.xx + (c.x - a.x) * e->inverse.yx,
                     (b.x - a.x) * e->inverse.xy + (c.x - a.x) * e->inverse.yy,
                     (b.y - a.y) * e->inverse.xx + (c.y - a.y) * e->inverse.yx,
                     (b.y - a.y) * e->inverse.xy + (c.y - a.y) * e->inverse.yy};
}

/*@ requires \valid_read(e);
    terminates \true;
    assigns \nothing;
    ensures formula: AreForces(e, stress.xx, stress.xy, \result.a.x, \result.b.x, \result.c.x) &&
                     AreForces(e, stress.yx, stress.yy, \result.a.y, \result.b.y, \result.c.y);
    ensures balance: \result.a.x + \result.b.x + \result.c.x == 0 &&
                     \result.a.y + \result.b.y + \result.c.y == 0;
*/
static inline thud_corner_forces thud_element_forces(const thud_element *e, thud_mat2 stress) {
  const double bx = -e->area * (stress.xx * e->inverse.xx + stress.xy * e->inverse.xy);
  const double by = -e->area * (stress.yx * e->inverse.xx + stress.yy * e->inverse.xy);
  const double cx = -e->area * (stress.xx * e->inverse.yx + stress.xy * e->inverse.yy);
  const double cy = -e->area * (stress.yx * e->inverse.yx + stress.yy * e->inverse.yy);
  return (thud_corner_forces){{-bx - cx, -by - cy}, {bx, by}, {cx, cy}};
}

#endif
