/* The material's kernels in two dimensions; see material.h. */
#ifndef THUD_CORE_BODY_TRIANGLE_H
#define THUD_CORE_BODY_TRIANGLE_H

#include "core/body/solid.h"
#include "core/space.h"
#ifdef __FRAMAC__
#include "proofs/body/material_logic.h"
#endif

/* In the plane psi is a sum of squares, which keeps the digits of a small strain. */
/*@ terminates \true;
    assigns \nothing;
    ensures formula:     \result == Psi(2, lame, f);
    ensures nonnegative: ValidLame(2, lame) ==> \result >= 0;
*/
static inline double thud_triangle_energy_density(thud_lame lame, thud_mat3 f) {
  return thud_half_square(lame.mu, f.x.x - f.y.y) + thud_half_square(lame.mu, f.x.y + f.y.x) +
         thud_half_square(lame.lambda, thud_determinant(2, f) - 1.0);
}

/* mu (F - cof F) + tension cof F */
/*@ terminates \true;
    assigns \nothing;
    ensures formula: \result == StressOf(2, mu, f, tension);
*/
static inline thud_mat3 thud_triangle_stress(double mu, thud_mat3 f, double tension) {
  const double stretch = mu * (f.x.x - f.y.y), shear = mu * (f.x.y + f.y.x);
  return (thud_mat3){{tension * f.y.y + stretch, shear - tension * f.y.x, 0.0},
                     {shear - tension * f.x.y, tension * f.x.x - stretch, 0.0},
                     {0.0, 0.0, 0.0}};
}

#endif
