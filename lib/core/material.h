/* The neo-Hookean material of Macklin and Mueller, in the plane. */
#ifndef THUD_CORE_MATERIAL_H
#define THUD_CORE_MATERIAL_H

#include "core/algebra.h"
#include <math.h>

/* The constants of psi, in Pa. */
typedef struct {
  double mu, lambda;
} thud_lame;

static inline thud_lame thud_lame_tutorial(double young, double poisson) {
  return (thud_lame){young / (2.0 * (1.0 + poisson)),
                     young * poisson / ((1.0 + poisson) * (1.0 - 2.0 * poisson))};
}

static inline thud_lame thud_lame_stable(double young, double poisson) {
  const thud_lame lame = thud_lame_tutorial(young, poisson);
  return (thud_lame){lame.mu, lame.lambda + lame.mu};
}

static inline double thud_energy_density(thud_lame lame, thud_mat2 f) {
  return thud_half_square(lame.mu, f.xx - f.yy) + thud_half_square(lame.mu, f.xy + f.yx) +
         thud_half_square(lame.lambda, thud_det(f) - 1.0);
}

static inline thud_mat2 thud_stress(thud_lame lame, thud_mat2 f) {
  const double stretch = lame.mu * (f.xx - f.yy);
  const double shear = lame.mu * (f.xy + f.yx);
  const double tension = lame.lambda * (thud_det(f) - 1.0);
  return (thud_mat2){tension * f.yy + stretch, shear - tension * f.yx, shear - tension * f.xy,
                     tension * f.xx - stretch};
}

static inline double thud_simpson(double first, double middle, double last) {
  return (first + 4.0 * middle + last) / 6.0;
}

static inline thud_mat2 thud_mean_stress(thud_lame lame, thud_mat2 from, thud_mat2 to) {
  const thud_mat2 halfway = {0.5 * (from.xx + to.xx), 0.5 * (from.xy + to.xy),
                             0.5 * (from.yx + to.yx), 0.5 * (from.yy + to.yy)};
  const thud_mat2 p = thud_stress(lame, from);
  const thud_mat2 q = thud_stress(lame, halfway);
  const thud_mat2 r = thud_stress(lame, to);
  return (thud_mat2){thud_simpson(p.xx, q.xx, r.xx), thud_simpson(p.xy, q.xy, r.xy),
                     thud_simpson(p.yx, q.yx, r.yx), thud_simpson(p.yy, q.yy, r.yy)};
}

static inline thud_mat4 thud_hessian(thud_lame lame, thud_mat2 f) {
  const double mu = lame.mu;
  const double coupling = lame.lambda * (thud_det(f) - 1.0) - mu;
  const thud_mat4 h = {mu, 0.0, 0.0, coupling, mu, -coupling, 0.0, mu, 0.0, mu};
  return thud_add_outer(h, lame.lambda, (thud_mat2){f.yy, -f.yx, -f.xy, f.xx});
}

typedef struct {
  double length;
  thud_vec2 direction;
} thud_polar;

static inline thud_polar thud_to_polar(double x, double y) {
  const double length = sqrt(x * x + y * y);
  if (length < 1.0e-140)
    return (thud_polar){0.0, {1.0, 0.0}};
  return (thud_polar){length, {x / length, y / length}};
}

static inline thud_mat4 thud_add_mode(thud_mat4 h, double eigenvalue, double least, thud_vec2 turn,
                                      thud_vec2 flip) {
  const thud_mat2 mode = {turn.x + flip.x, flip.y - turn.y, flip.y + turn.y, turn.x - flip.x};
  return thud_add_outer(h, 0.5 * thud_larger(least, eigenvalue), mode);
}

static inline thud_vec2 thud_scaled(double factor, thud_vec2 v) {
  return (thud_vec2){factor * v.x, factor * v.y};
}

static inline thud_mat4 thud_projected_hessian(thud_lame lame, thud_mat2 f, double least) {
  const thud_polar turn = thud_to_polar(f.yy + f.xx, f.yx - f.xy);
  const thud_polar flip = thud_to_polar(f.yy - f.xx, -f.yx - f.xy);
  const thud_vec2 u = turn.direction, w = flip.direction, none = {0.0, 0.0};
  const double turning = lame.lambda * (thud_det(f) - 1.0);
  const double flipping = 2.0 * lame.mu - turning;

  const double uu = turning + thud_half_square(lame.lambda, turn.length);
  const double ww = flipping + thud_half_square(lame.lambda, flip.length);
  const double uw = 0.5 * lame.lambda * turn.length * flip.length;
  const double mean = 0.5 * (uu + ww), half = 0.5 * (uu - ww);
  const double radius = thud_to_polar(half, uw).length;
  const thud_vec2 mix =
      (half >= 0.0 ? thud_to_polar(radius + half, uw) : thud_to_polar(uw, radius - half)).direction;

  thud_mat4 h = {0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0};
  h = thud_add_mode(h, turning, least, (thud_vec2){-u.y, u.x}, none);
  h = thud_add_mode(h, flipping, least, none, (thud_vec2){-w.y, w.x});
  h = thud_add_mode(h, mean + radius, least, thud_scaled(mix.x, u), thud_scaled(mix.y, w));
  return thud_add_mode(h, mean - radius, least, thud_scaled(-mix.y, u), thud_scaled(mix.x, w));
}

#endif
