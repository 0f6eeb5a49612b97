/* The material's kernels in three dimensions; see material.h. They work from Green's strain, and so
   keep the digits of a small one. */
#ifndef THUD_CORE_BODY_TETRAHEDRON_H
#define THUD_CORE_BODY_TETRAHEDRON_H

#include "core/body/solid.h"
#include "core/space.h"

/* E = (F^T F - I) / 2 */
static inline thud_mat3 thud_green_strain(thud_mat3 f) {
  return thud_matrix_scale(0.5, thud_add_identity(3, thud_multiply(3, thud_transpose(f), f), -1.0));
}

/* cof(I + 2 E) - I */
static inline thud_mat3 thud_area_strain(thud_mat3 e) {
  const thud_mat3 linear = thud_add_identity(3, thud_matrix_scale(-2.0, e), 2.0 * thud_trace(3, e));
  return thud_matrix_add_scaled(linear, 4.0, thud_cofactor(3, e));
}

/* Its mean between two strains. It is quadratic, so this is exact. */
static inline thud_mat3 thud_mean_area_strain(thud_mat3 from, thud_mat3 to) {
  const thud_mat3 change = thud_matrix_add_scaled(to, -1.0, from);
  return thud_matrix_add_scaled(thud_area_strain(thud_matrix_add_scaled(from, 0.5, change)),
                                1.0 / 3.0, thud_cofactor(3, change));
}

static inline double thud_tetrahedron_energy_density(thud_lame lame, thud_mat3 f) {
  const thud_mat3 e = thud_green_strain(f);
  return thud_half_square(lame.lambda + lame.mu, thud_determinant(3, f) - 1.0) -
         lame.mu * (2.0 * thud_trace(3, thud_cofactor(3, e)) + 4.0 * thud_determinant(3, e));
}

/* mu (F - cof F) + tension cof F, as two terms that each exert no torque however they round. */
static inline thud_mat3 thud_tetrahedron_stress(double mu, thud_mat3 f, double tension) {
  const thud_mat3 shear = thud_multiply(3, f, thud_area_strain(thud_green_strain(f)));
  return thud_matrix_add_scaled(thud_matrix_scale(-mu, shear),
                                tension + mu * (thud_determinant(3, f) - 1.0), thud_cofactor(3, f));
}

/* The second Piola-Kirchhoff stress of a step. `det` is the mean of the two determinants. */
static inline thud_mat3 thud_tetrahedron_mean_stress(double mu, thud_mat3 from, thud_mat3 to,
                                                     double det, double tension) {
  const thud_mat3 area = thud_mean_area_strain(thud_green_strain(from), thud_green_strain(to));
  const double isotropic = (tension + mu * (det - 1.0)) / det;
  return thud_add_identity(3, thud_matrix_scale(isotropic - mu, area), isotropic);
}

#endif
