/* The small matrices of plane elasticity. */
#ifndef THUD_CORE_ALGEBRA_H
#define THUD_CORE_ALGEBRA_H

#include <float.h>
#include <stdbool.h>
#include <thud/base.h>

/* Members are named row, then column. */
typedef struct {
  double xx, xy, yx, yy;
} thud_mat2;

/* A symmetric form on thud_mat2. Indices 0 to 3 stand for xx, xy, yx, yy. */
typedef struct {
  double h00, h01, h02, h03, h11, h12, h13, h22, h23, h33;
} thud_mat4;

static inline bool thud_in_range(double low, double x, double high) {
  return low <= x && x <= high;
}

static inline double thud_larger(double a, double b) {
  return a > b ? a : b;
}

static inline double thud_magnitude(double x) {
  return thud_larger(x, -x);
}

static inline double thud_half_square(double weight, double x) {
  return 0.5 * weight * x * x;
}

static inline double thud_det(thud_mat2 f) {
  return f.xx * f.yy - f.xy * f.yx;
}

static inline thud_mat4 thud_add_outer(thud_mat4 h, double weight, thud_mat2 m) {
  const thud_mat2 w = {weight * m.xx, weight * m.xy, weight * m.yx, weight * m.yy};
  return (thud_mat4){h.h00 + w.xx * m.xx, h.h01 + w.xx * m.xy, h.h02 + w.xx * m.yx,
                     h.h03 + w.xx * m.yy, h.h11 + w.xy * m.xy, h.h12 + w.xy * m.yx,
                     h.h13 + w.xy * m.yy, h.h22 + w.yx * m.yx, h.h23 + w.yx * m.yy,
                     h.h33 + w.yy * m.yy};
}

#endif
