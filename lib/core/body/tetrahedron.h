/* The material's kernels in three dimensions; see material.h. They work from Green's strain, and so
   keep the digits of a small one. */
#ifndef THUD_CORE_BODY_TETRAHEDRON_H
#define THUD_CORE_BODY_TETRAHEDRON_H

#include "core/body/solid.h"
#include "core/space.h"
#ifdef __FRAMAC__
#include "proofs/body/hadamard.h"
#endif

/*@ logic thud_mat3 Metric(thud_mat3 strain) = AddIdentity(3, MatrixScale(2, strain), 1); */

/* E = (F^T F - I) / 2 */
/*@ terminates \true;
    assigns \nothing;
    ensures formula: \result == Strain(3, Gram(3, f));
*/
static inline thud_mat3 thud_green_strain(thud_mat3 f) {
  return thud_matrix_scale(0.5, thud_add_identity(3, thud_multiply(3, thud_transpose(f), f), -1.0));
}

/* cof(I + 2 E) - I */
/*@ terminates \true;
    assigns \nothing;
    ensures formula: \result == AddIdentity(3, Cofactor(3, Metric(e)), -1);
*/
static inline thud_mat3 thud_area_strain(thud_mat3 e) {
  const thud_mat3 linear =
      thud_add_identity(3, thud_matrix_scale(-2.0, thud_transpose(e)), 2.0 * thud_trace(3, e));
  return thud_matrix_add_scaled(linear, 4.0, thud_cofactor(3, e));
}

/* Its mean between two strains. It is quadratic, so this is exact. */
/*@ terminates \true;
    assigns \nothing;
    ensures formula: \result == AddIdentity(3, MeanCofactor(Metric(from), Metric(to)), -1);
*/
static inline thud_mat3 thud_mean_area_strain(thud_mat3 from, thud_mat3 to) {
  const thud_mat3 change = thud_matrix_add_scaled(to, -1.0, from);
  return thud_matrix_add_scaled(thud_area_strain(thud_matrix_add_scaled(from, 0.5, change)),
                                1.0 / 3.0, thud_cofactor(3, change));
}

/*@ terminates \true;
    assigns \nothing;
    ensures formula:     \result == Psi(3, lame, f);
    ensures nonnegative: ValidLame(3, lame) ==> \result >= 0;
*/
static inline double thud_tetrahedron_energy_density(thud_lame lame, thud_mat3 f) {
  const thud_mat3 e = thud_green_strain(f);
  const double det = thud_determinant(3, f);
  //@ ghost lemma_psi_nonnegative(lame, f, det);
  return thud_half_square(lame.lambda + lame.mu, det - 1.0) -
         lame.mu * (2.0 * thud_trace(3, thud_cofactor(3, e)) + 4.0 * thud_determinant(3, e));
}

/* mu (F - cof F) + tension cof F, as two terms that each exert no torque however they round. */
/*@ terminates \true;
    assigns \nothing;
    ensures formula: \result == StressOf(3, mu, f, tension);
*/
static inline thud_mat3 thud_tetrahedron_stress(double mu, thud_mat3 f, double tension) {
  const thud_mat3 shear = thud_multiply(3, f, thud_area_strain(thud_green_strain(f)));
  return thud_matrix_add_scaled(thud_matrix_scale(-mu, shear),
                                tension + mu * (thud_determinant(3, f) - 1.0), thud_cofactor(3, f));
}

/* The second Piola-Kirchhoff stress of a step. `det` is the mean of the two determinants. */
/*@ requires divisor: det != 0;
    terminates \true;
    assigns \nothing;
    ensures formula:
      \result == MeanSecondStress(mu, Ratio(mu, tension, det), Gram(3, from), Gram(3, to));
*/
static inline thud_mat3 thud_tetrahedron_mean_stress(double mu, thud_mat3 from, thud_mat3 to,
                                                     double det, double tension) {
  const thud_mat3 area = thud_mean_area_strain(thud_green_strain(from), thud_green_strain(to));
  const double ratio = (tension - mu) / det, isotropic = (tension + mu * (det - 1.0)) / det;
  //@ assert without_cancellation: isotropic == mu + ratio;
  return thud_add_identity(3, thud_matrix_scale(ratio, area), isotropic);
}

#endif
