/* The material and the element, against the tutorial's formula, finite differences and GSL. */
#include "core/body/element.h"
#include "core/body/material.h"
#include "harness.h"
#include <gsl/gsl_eigen.h>
#include <math.h>
#include <stdlib.h>

enum { TRIALS = 2000 };
static const thud_lame LAME = {35714.0, 142857.0};
static const double STEP = 1.0e-5;

static unsigned short seed[3] = {1, 2, 3};

static double uniform(double reach) {
  return reach * (2.0 * erand48(seed) - 1.0);
}

static thud_mat2 random_matrix(double reach) {
  thud_mat2 f;
  f.xx = uniform(reach);
  f.xy = uniform(reach);
  f.yx = uniform(reach);
  f.yy = uniform(reach);
  return f;
}

static thud_mat2 rotation(double angle) {
  return (thud_mat2){cos(angle), -sin(angle), sin(angle), cos(angle)};
}

static thud_mat2 product(thud_mat2 a, thud_mat2 b) {
  return (thud_mat2){a.xx * b.xx + a.xy * b.yx, a.xx * b.xy + a.xy * b.yy,
                     a.yx * b.xx + a.yy * b.yx, a.yx * b.xy + a.yy * b.yy};
}

static double entry(thud_mat2 f, int k) {
  return (const double[]){f.xx, f.xy, f.yx, f.yy}[k];
}

static thud_mat2 nudged(thud_mat2 f, int k, double by) {
  return (thud_mat2){f.xx + (k == 0) * by, f.xy + (k == 1) * by, f.yx + (k == 2) * by,
                     f.yy + (k == 3) * by};
}

static double form_entry(thud_mat4 h, int k) {
  return (const double[]){h.h00, h.h01, h.h02, h.h03, h.h01, h.h11, h.h12, h.h13,
                          h.h02, h.h12, h.h22, h.h23, h.h03, h.h13, h.h23, h.h33}[k];
}

static void energy_is_the_tutorials_formula(void) {
  for (int trial = 0; trial < TRIALS; trial++) {
    const thud_mat2 f = random_matrix(2.0);
    const double lost = 1.0 - (f.xx * f.yy - f.xy * f.yx);
    const double norm = f.xx * f.xx + f.xy * f.xy + f.yx * f.yx + f.yy * f.yy;
    ASSERT_NEAR(thud_energy_density(LAME, f),
                LAME.mu * lost + LAME.lambda / 2 * lost * lost + LAME.mu / 2 * (norm - 2), 1.0e-8);
  }
}

static void energy_ignores_rotation(void) {
  for (int trial = 0; trial < TRIALS; trial++) {
    const thud_mat2 turn = rotation(uniform(M_PI));
    const thud_mat2 f = random_matrix(2.0);
    ASSERT_AT_MOST(thud_energy_density(LAME, turn), 1.0e-25);
    ASSERT_NEAR(thud_energy_density(LAME, product(turn, f)), thud_energy_density(LAME, f), 1.0e-8);
  }
}

static void rest_has_exactly_no_stress(void) {
  for (int k = 0; k < 4; k++)
    ASSERT_NEAR(entry(thud_stress(LAME, rotation(0.0)), k), 0.0, 0.0);
}

static void tiny_strains_keep_their_digits(void) {
  const double strain = 0x1p-40;
  const thud_mat2 f = nudged(rotation(0.0), 0, strain);
  const double modulus = LAME.mu + LAME.lambda;
  ASSERT_NEAR(thud_stress(LAME, f).xx / strain, modulus, 1.0e-9);
  ASSERT_NEAR(thud_energy_density(LAME, f) / (strain * strain), modulus / 2, 1.0e-9);
}

static void stress_and_hessian_match_finite_differences(void) {
  for (int trial = 0; trial < TRIALS; trial++) {
    const thud_mat2 f = random_matrix(2.0);
    for (int k = 0; k < 4; k++) {
      const thud_mat2 up = nudged(f, k, STEP), down = nudged(f, k, -STEP);
      ASSERT_NEAR(entry(thud_stress(LAME, f), k),
                  (thud_energy_density(LAME, up) - thud_energy_density(LAME, down)) / (2 * STEP),
                  1.0e-3);
      for (int j = 0; j < 4; j++)
        ASSERT_NEAR(form_entry(thud_hessian(LAME, f), 4 * k + j),
                    (entry(thud_stress(LAME, up), j) - entry(thud_stress(LAME, down), j)) /
                        (2 * STEP),
                    1.0e-3);
    }
  }
}

static void mean_stress_does_the_work_that_the_energy_gains(void) {
  for (int trial = 0; trial < TRIALS; trial++) {
    const thud_mat2 from = random_matrix(2.0);
    const thud_mat2 to = random_matrix(2.0);
    double work = 0.0;
    for (int k = 0; k < 4; k++)
      work += entry(thud_mean_stress(LAME, from, to), k) * (entry(to, k) - entry(from, k));
    ASSERT_NEAR(work, thud_energy_density(LAME, to) - thud_energy_density(LAME, from), 1.0e-8);
  }
}

/* Plane strain: E = mu (3 l + 2 mu) / (l + mu) and nu = l / (2 (l + mu)). */
static void assert_small_strain_constants(thud_lame lame, double young, double poisson) {
  const thud_mat4 h = thud_hessian(lame, rotation(0.0));
  const double first = h.h03, shear = h.h11;
  ASSERT_NEAR(shear * (3 * first + 2 * shear) / (first + shear), young, 1.0e-6);
  ASSERT_NEAR(first / (2 * (first + shear)), poisson, 1.0e-12);
}

static void only_the_stable_material_has_its_stated_constants(void) {
  assert_small_strain_constants(thud_lame_stable(1.0e5, 0.4), 1.0e5, 0.4);
  assert_small_strain_constants(thud_lame_stable(900.0, 0.0), 900.0, 0.0);
  assert_small_strain_constants(thud_lame_tutorial(1.0e5, 0.4), 1.0e5 * 55 / 56, 0.375);
}

static void assert_projection_matches_gsl(thud_lame lame, thud_mat2 f, double least) {
  double entries[16], values[4], vectors[16];
  for (int k = 0; k < 16; k++)
    entries[k] = form_entry(thud_hessian(lame, f), k);
  gsl_matrix_view matrix = gsl_matrix_view_array(entries, 4, 4);
  gsl_vector_view value_view = gsl_vector_view_array(values, 4);
  gsl_matrix_view vector_view = gsl_matrix_view_array(vectors, 4, 4);
  gsl_eigen_symmv_workspace *workspace = gsl_eigen_symmv_alloc(4);
  gsl_eigen_symmv(&matrix.matrix, &value_view.vector, &vector_view.matrix, workspace);
  gsl_eigen_symmv_free(workspace);

  const thud_mat4 projected = thud_projected_hessian(lame, f, least);
  const double scale = fabs(values[0]) + fabs(values[1]) + fabs(values[2]) + fabs(values[3]);
  for (int k = 0; k < 16; k++) {
    double expected = 0.0;
    for (int mode = 0; mode < 4; mode++)
      expected += fmax(values[mode], least) * vectors[k / 4 * 4 + mode] * vectors[k % 4 * 4 + mode];
    ASSERT_NEAR(form_entry(projected, k), expected, 1.0e-14 * (scale + least));
  }
}

static void projection_matches_gsl(void) {
  for (int trial = 0; trial < TRIALS; trial++) {
    const thud_mat2 f = random_matrix(pow(10.0, uniform(2.0)));
    assert_projection_matches_gsl(LAME, f, 1.0e-6);
    assert_projection_matches_gsl(LAME, f, 5.0e4);
  }
}

static void projection_matches_gsl_where_eigenvalues_meet(void) {
  const thud_mat2 shapes[] = {{1, 0, 0, 1}, {1, 0, 0, -1}, {0, 0, 0, 0},    {1, 0, 0, 0},
                              {0, 1, 1, 0}, {2, 0, 0, 2},  {1, 2, 2, 4},    {-1, 0, 0, -1},
                              {0, 1, 0, 0}, {0, -1, 1, 0}, {0.5, 0, 0, 0.5}};
  const thud_lame materials[] = {LAME, {1.0, 0.0}, {1.0, 1.0}, {1.0e-6, 1.0e-7}, {1.0e15, 1.0e19}};
  const double noises[] = {0.0, 1.0e-320, 1.0e-160, 1.0e-139, 1.0e-16, 1.0e-8};
  for (size_t s = 0; s < sizeof shapes / sizeof *shapes; s++)
    for (size_t m = 0; m < sizeof materials / sizeof *materials; m++)
      for (size_t n = 0; n < sizeof noises / sizeof *noises; n++)
        for (int k = 0; k < 4; k++) {
          const thud_mat2 f = nudged(shapes[s], k, noises[n]);
          assert_projection_matches_gsl(materials[m], f, 1.0e-6);
          assert_projection_matches_gsl(materials[m], product(rotation(uniform(M_PI)), f), 0.0);
        }
}

/* The rest triangle (0, 0), (2, 0), (1, 4). */
static const thud_element ELEMENT = {0, 1, 2, 4.0, {0.5, -0.125, 0.0, 0.25}};

static thud_mat2 deformation(const double x[6]) {
  return thud_deformation(&ELEMENT, (thud_vec2){x[0], x[1]}, (thud_vec2){x[2], x[3]},
                          (thud_vec2){x[4], x[5]});
}

static void deformation_recovers_an_affine_map(void) {
  const thud_mat2 f = random_matrix(2.0);
  const double x[6] = {7, 9, 7 + 2 * f.xx, 9 + 2 * f.yx, 7 + f.xx + 4 * f.xy, 9 + f.yx + 4 * f.yy};
  for (int k = 0; k < 4; k++)
    ASSERT_NEAR(entry(deformation(x), k), entry(f, k), 1.0e-14);
}

static void forces_are_minus_the_gradient_of_the_energy(void) {
  for (int trial = 0; trial < TRIALS; trial++) {
    double x[6];
    for (int k = 0; k < 6; k++)
      x[k] = uniform(3.0);
    const thud_corner_forces f = thud_element_forces(&ELEMENT, thud_stress(LAME, deformation(x)));
    const double forces[6] = {f.a.x, f.a.y, f.b.x, f.b.y, f.c.x, f.c.y};
    for (int k = 0; k < 6; k++) {
      const double kept = x[k];
      x[k] = kept + STEP;
      const double up = thud_energy_density(LAME, deformation(x));
      x[k] = kept - STEP;
      const double down = thud_energy_density(LAME, deformation(x));
      x[k] = kept;
      ASSERT_NEAR(forces[k], ELEMENT.area * (down - up) / (2 * STEP), 2.0e-3);
    }
  }
}

SUITE(TEST(energy_is_the_tutorials_formula), TEST(energy_ignores_rotation),
      TEST(rest_has_exactly_no_stress), TEST(tiny_strains_keep_their_digits),
      TEST(stress_and_hessian_match_finite_differences),
      TEST(mean_stress_does_the_work_that_the_energy_gains),
      TEST(only_the_stable_material_has_its_stated_constants), TEST(projection_matches_gsl),
      TEST(projection_matches_gsl_where_eigenvalues_meet), TEST(deformation_recovers_an_affine_map),
      TEST(forces_are_minus_the_gradient_of_the_energy))
