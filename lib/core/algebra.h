/* The small vectors and matrices of plane elasticity. */
#ifndef THUD_CORE_ALGEBRA_H
#define THUD_CORE_ALGEBRA_H

#include "core/root.h"
#include <stdbool.h>
#include <thud/base.h>
#ifdef __FRAMAC__
#include "proofs/binary64.h"
#endif

/* Members are named row, then column. */
typedef struct {
  double xx, xy, yx, yy;
} thud_mat2;

/* A symmetric form on thud_mat2. Indices 0 to 3 stand for xx, xy, yx, yy. */
typedef struct {
  double h00, h01, h02, h03, h11, h12, h13, h22, h23, h33;
} thud_mat4;

typedef struct {
  double length;
  thud_vec2 direction;
} thud_polar;

/*@ logic real Magnitude(real x) = x < 0 ? -x : x;
    logic real HalfSquare(real weight, real x) = 0.5 * weight * x * x;
    logic real Det(thud_mat2 f) = f.xx * f.yy - f.xy * f.yx;
    logic real Contract(thud_mat2 a, thud_mat2 b) =
      a.xx * b.xx + a.xy * b.xy + a.yx * b.yx + a.yy * b.yy;

    // d : h : d
    logic real Form(thud_mat4 h, thud_mat2 d) =
      h.h00 * d.xx * d.xx + h.h11 * d.xy * d.xy + h.h22 * d.yx * d.yx + h.h33 * d.yy * d.yy
      + 2 * (h.h01 * d.xx * d.xy + h.h02 * d.xx * d.yx + h.h03 * d.xx * d.yy
             + h.h12 * d.xy * d.yx + h.h13 * d.xy * d.yy + h.h23 * d.yx * d.yy);

    predicate Semidefinite(thud_mat4 h) = \forall thud_mat2 d; Form(h, d) >= 0;
*/

/*@ terminates \true;
    assigns \nothing;
    ensures binary64_finite: \result != 0 <==> \is_finite(x);
*/
static inline bool thud_finite(double x) {
  return -DBL_MAX <= x && x <= DBL_MAX;
}

/*@ terminates \true;
    assigns \nothing;
    ensures binary64_finite: \result != 0 ==> FiniteVector(v);
*/
static inline bool thud_finite_point(thud_vec2 v) {
  return thud_finite(v.x) && thud_finite(v.y);
}

/*@ terminates \true;
    assigns \nothing;
    ensures larger: \result == (a > b ? a : b);
*/
static inline double thud_larger(double a, double b) {
  return a > b ? a : b;
}

/*@ terminates \true;
    assigns \nothing;
    ensures magnitude: \result == Magnitude(x);
*/
static inline double thud_magnitude(double x) {
  return thud_larger(x, -x);
}

/*@ terminates \true;
    assigns \nothing;
    ensures formula:     \result == HalfSquare(weight, x);
    ensures nonnegative: weight >= 0 ==> \result >= 0;
*/
static inline double thud_half_square(double weight, double x) {
  return 0.5 * weight * x * x;
}

/*@ terminates \true;
    assigns \nothing;
*/
static inline thud_vec2 thud_scaled(double factor, thud_vec2 v) {
  return (thud_vec2){factor * v.x, factor * v.y};
}

/* A vector so short that its square may underflow counts as 0, and points along x. */
/*@ terminates \true;
    assigns \nothing;
*/
static inline thud_polar thud_to_polar(double x, double y) {
  const double length = thud_sqrt(x * x + y * y);
  if (length < 1.0e-140)
    return (thud_polar){0.0, {1.0, 0.0}};
  return (thud_polar){length, {x / length, y / length}};
}

/*@ terminates \true;
    assigns \nothing;
    ensures formula: \result == Det(f);
*/
static inline double thud_det(thud_mat2 f) {
  return f.xx * f.yy - f.xy * f.yx;
}

/* h + weight m (x) m / 2 */
/*@ terminates \true;
    assigns \nothing;
    ensures outer: \forall thud_mat2 d;
      Form(\result, d) == Form(h, d) + HalfSquare(weight, Contract(m, d));
    ensures square: \forall thud_mat2 d; weight >= 0 ==> HalfSquare(weight, Contract(m, d)) >= 0;
*/
static inline thud_mat4 thud_add_outer(thud_mat4 h, double weight, thud_mat2 m) {
  const double w = 0.5 * weight;
  return (thud_mat4){h.h00 + w * m.xx * m.xx, h.h01 + w * m.xx * m.xy, h.h02 + w * m.xx * m.yx,
                     h.h03 + w * m.xx * m.yy, h.h11 + w * m.xy * m.xy, h.h12 + w * m.xy * m.yx,
                     h.h13 + w * m.xy * m.yy, h.h22 + w * m.yx * m.yx, h.h23 + w * m.yx * m.yy,
                     h.h33 + w * m.yy * m.yy};
}

#endif
