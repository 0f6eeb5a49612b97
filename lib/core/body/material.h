/* The neo-Hookean material of Macklin and Mueller, in the plane. */
#ifndef THUD_CORE_BODY_MATERIAL_H
#define THUD_CORE_BODY_MATERIAL_H

#include "core/algebra.h"

/* The constants of psi, in Pa. */
typedef struct {
  double mu, lambda;
} thud_lame;

/*@ predicate ValidLame(thud_lame lame) = lame.mu > 0 && lame.lambda >= 0;

    // psi = mu (1 - J) + lambda / 2 (1 - J)^2 + mu / 2 (|F|^2 - 2), with J = det F.
    logic real PsiOf(thud_lame lame, real xx, real xy, real yx, real yy) =
      \let lost = 1 - (xx * yy - xy * yx);
      lame.mu * lost + 0.5 * lame.lambda * lost * lost
      + 0.5 * lame.mu * (xx * xx + xy * xy + yx * yx + yy * yy - 2);
    logic real Psi(thud_lame lame, thud_mat2 f) = PsiOf(lame, f.xx, f.xy, f.yx, f.yy);

    // proofs/body/material_theorems.h shows that these are the derivatives of psi.
    logic real Coupling(thud_lame lame, real det) = lame.lambda * (det - 1) - lame.mu;
    predicate IsStress(thud_lame lame, real xx, real xy, real yx, real yy,
                       real pxx, real pxy, real pyx, real pyy) =
      \let k = Coupling(lame, xx * yy - xy * yx);
      pxx == lame.mu * xx + k * yy && pxy == lame.mu * xy - k * yx &&
      pyx == lame.mu * yx - k * xy && pyy == lame.mu * yy + k * xx;
    predicate IsHessian(thud_lame lame, thud_mat2 f, real h00, real h01, real h02, real h03,
                        real h11, real h12, real h13, real h22, real h23, real h33) =
      \let l = lame.lambda; \let k = Coupling(lame, Det(f));
      h00 == l * f.yy * f.yy + lame.mu && h01 == -l * f.yy * f.yx && h02 == -l * f.yy * f.xy &&
      h11 == l * f.yx * f.yx + lame.mu && h13 == -l * f.yx * f.xx && h23 == -l * f.xy * f.xx &&
      h22 == l * f.xy * f.xy + lame.mu && h03 == l * f.yy * f.xx + k &&
      h33 == l * f.xx * f.xx + lame.mu && h12 == l * f.yx * f.xy - k;
*/

/* The tutorial's constants. At small strain psi's first Lame constant is lambda - mu, so these
   give a softer material than `young` and `poisson` state. */
/*@ terminates \true;
    assigns \nothing;
    ensures constants: -1 < poisson < 0.5 ==> 2 * (1 + poisson) * \result.mu == young &&
      (1 + poisson) * (1 - 2 * poisson) * \result.lambda == young * poisson;
*/
static inline thud_lame thud_lame_tutorial(double young, double poisson) {
  return (thud_lame){young / (2.0 * (1.0 + poisson)),
                     young * poisson / ((1.0 + poisson) * (1.0 - 2.0 * poisson))};
}

/* The constants with which psi matches plane-strain linear elasticity. */
/*@ terminates \true;
    assigns \nothing;
    ensures constants: -1 < poisson < 0.5 ==> 2 * (1 + poisson) * \result.mu == young &&
      (1 + poisson) * (1 - 2 * poisson) * (\result.lambda - \result.mu) == young * poisson;
*/
static inline thud_lame thud_lame_stable(double young, double poisson) {
  const thud_lame lame = thud_lame_tutorial(young, poisson);
  return (thud_lame){lame.mu, lame.lambda + lame.mu};
}

/* In the plane psi is a sum of squares, which keeps the digits of a small strain. */
/*@ terminates \true;
    assigns \nothing;
    ensures formula:     \result == Psi(lame, f);
    ensures nonnegative: ValidLame(lame) ==> \result >= 0;
    ensures zero_on_rotations: f.xx == f.yy && f.xy == -f.yx && Det(f) == 1 ==> \result == 0;
*/
static inline double thud_energy_density(thud_lame lame, thud_mat2 f) {
  return thud_half_square(lame.mu, f.xx - f.yy) + thud_half_square(lame.mu, f.xy + f.yx) +
         thud_half_square(lame.lambda, thud_det(f) - 1.0);
}

/* The first Piola-Kirchhoff stress, mu F + (lambda (J - 1) - mu) cof F. */
/*@ terminates \true;
    assigns \nothing;
    ensures formula:
      IsStress(lame, f.xx, f.xy, f.yx, f.yy, \result.xx, \result.xy, \result.yx, \result.yy);
*/
static inline thud_mat2 thud_stress(thud_lame lame, thud_mat2 f) {
  const double stretch = lame.mu * (f.xx - f.yy);
  const double shear = lame.mu * (f.xy + f.yx);
  const double tension = lame.lambda * (thud_det(f) - 1.0);
  return (thud_mat2){tension * f.yy + stretch, shear - tension * f.yx, shear - tension * f.xy,
                     tension * f.xx - stretch};
}

/*@ ghost
  /@ requires halfway: xx == 0.5 * (from.xx + to.xx) && xy == 0.5 * (from.xy + to.xy) &&
                       yx == 0.5 * (from.yx + to.yx) && yy == 0.5 * (from.yy + to.yy);
     requires stresses: IsStress(lame, from.xx, from.xy, from.yx, from.yy, p0, p1, p2, p3) &&
                        IsStress(lame, xx, xy, yx, yy, q0, q1, q2, q3) &&
                        IsStress(lame, to.xx, to.xy, to.yx, to.yy, r0, r1, r2, r3);
     requires mean: m0 == (p0 + 4 * q0 + r0) / 6 && m1 == (p1 + 4 * q1 + r1) / 6 &&
                    m2 == (p2 + 4 * q2 + r2) / 6 && m3 == (p3 + 4 * q3 + r3) / 6;
     terminates \true;
     assigns \nothing;
     ensures exact: m0 * (to.xx - from.xx) + m1 * (to.xy - from.xy) + m2 * (to.yx - from.yx) +
                    m3 * (to.yy - from.yy) == Psi(lame, to) - Psi(lame, from);
  @/
  void lemma_simpson(thud_lame lame, thud_mat2 from, thud_mat2 to,
                     double xx, double xy, double yx, double yy,
                     double p0, double p1, double p2, double p3,
                     double q0, double q1, double q2, double q3,
                     double r0, double r1, double r2, double r3,
                     double m0, double m1, double m2, double m3) {}
*/

/* The mean of the stress along the segment. The stress is cubic, so Simpson's rule is exact. */
/*@ terminates \true;
    assigns \nothing;
    ensures work:
      Contract(\result, to) - Contract(\result, from) == Psi(lame, to) - Psi(lame, from);
*/
static inline thud_mat2 thud_mean_stress(thud_lame lame, thud_mat2 from, thud_mat2 to) {
  const thud_mat2 halfway = {0.5 * (from.xx + to.xx), 0.5 * (from.xy + to.xy),
                             0.5 * (from.yx + to.yx), 0.5 * (from.yy + to.yy)};
  const thud_mat2 p = thud_stress(lame, from);
  const thud_mat2 q = thud_stress(lame, halfway);
  const thud_mat2 r = thud_stress(lame, to);
  const thud_mat2 mean = {(p.xx + 4.0 * q.xx + r.xx) / 6.0, (p.xy + 4.0 * q.xy + r.xy) / 6.0,
                          (p.yx + 4.0 * q.yx + r.yx) / 6.0, (p.yy + 4.0 * q.yy + r.yy) / 6.0};
  /*@ ghost lemma_simpson(lame, from, to, halfway.xx, halfway.xy, halfway.yx, halfway.yy,
                          p.xx, p.xy, p.yx, p.yy, q.xx, q.xy, q.yx, q.yy, r.xx, r.xy, r.yx, r.yy,
                          mean.xx, mean.xy, mean.yx, mean.yy); */
  return mean;
}

/*@ terminates \true;
    assigns \nothing;
    ensures formula: \let h = \result;
      IsHessian(lame, f, h.h00, h.h01, h.h02, h.h03, h.h11, h.h12, h.h13, h.h22, h.h23, h.h33);
*/
static inline thud_mat4 thud_hessian(thud_lame lame, thud_mat2 f) {
  const double mu = lame.mu, lambda = lame.lambda;
  const double coupling = lambda * (thud_det(f) - 1.0) - mu;
  return (thud_mat4){.h00 = lambda * f.yy * f.yy + mu,
                     .h01 = -lambda * f.yy * f.yx,
                     .h02 = -lambda * f.yy * f.xy,
                     .h03 = lambda * f.yy * f.xx + coupling,
                     .h11 = lambda * f.yx * f.yx + mu,
                     .h12 = lambda * f.yx * f.xy - coupling,
                     .h13 = -lambda * f.yx * f.xx,
                     .h22 = lambda * f.xy * f.xy + mu,
                     .h23 = -lambda * f.xy * f.xx,
                     .h33 = lambda * f.xx * f.xx + mu};
}

/* Adds an eigenpair, its value raised to `least`. Every matrix is a scaled rotation (turn) plus a
   scaled reflection (flip), and here |turn|^2 + |flip|^2 = 1. */
/*@ requires least:        least >= 0;
    requires semidefinite: Semidefinite(h);
    terminates \true;
    assigns \nothing;
    ensures semidefinite:  Semidefinite(\result);
*/
static inline thud_mat4 thud_add_mode(thud_mat4 h, double eigenvalue, double least, thud_vec2 turn,
                                      thud_vec2 flip) {
  const thud_mat2 mode = {turn.x + flip.x, flip.y - turn.y, flip.y + turn.y, turn.x - flip.x};
  return thud_add_outer(h, thud_larger(least, eigenvalue), mode);
}

/* The Hessian with its eigenvalues raised to `least`. It is `turning` on rotations and `flipping`
   on reflections, plus lambda cof F (x) cof F. So with u and w the two parts of cof F, the modes at
   right angles to each are eigenvectors, and a 2 x 2 problem mixes u and w. */
/*@ requires least: least >= 0;
    terminates \true;
    assigns \nothing;
    ensures semidefinite: Semidefinite(\result);
*/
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
  /* Of the two forms of the upper eigenvector, the one that does not cancel. */
  const thud_vec2 upper = {half >= 0.0 ? radius + half : uw, half >= 0.0 ? uw : radius - half};
  const thud_vec2 mix = thud_to_polar(upper.x, upper.y).direction;

  thud_mat4 h = {0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0};
  h = thud_add_mode(h, turning, least, (thud_vec2){-u.y, u.x}, none);
  h = thud_add_mode(h, flipping, least, none, (thud_vec2){-w.y, w.x});
  h = thud_add_mode(h, mean + radius, least, thud_scaled(mix.x, u), thud_scaled(mix.y, w));
  return thud_add_mode(h, mean - radius, least, thud_scaled(-mix.y, u), thud_scaled(mix.x, w));
}

#endif
