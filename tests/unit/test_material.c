/* The material and the cell in both dimensions, against closed forms and finite differences. */
#include "core/body/cell.h"
#include "core/body/material.h"
#include "harness.h"
#include "matrices.h"

enum { TRIALS = 2000 };
static const thud_lame LAME = {35714.0, 142857.0};
static const double STEP = 1.0e-5, RATE = 0.3;

#define EACH_TRIAL(dimension) EACH_DIMENSION(dimension) for (int trial = 0; trial < TRIALS; trial++)

/* Half of them are inverted. The reach makes the energies alike in both dimensions. */
static thud_mat3 random_deformation(int dimension) {
  return random_matrix(dimension, dimension == 2 ? 2.0 : 1.3);
}

static double potential(int dimension, thud_mat3 f, double tension) {
  return thud_energy_density(dimension, LAME, f) + tension * determinant(dimension, f);
}

/* The size of the skew part of P F^T. */
static double torque(thud_mat3 stress, thud_mat3 f) {
  const thud_mat3 kirchhoff = product(stress, thud_transpose(f));
  return norm(sum(kirchhoff, -1.0, thud_transpose(kirchhoff)));
}

static void energy_is_the_published_formula(void) {
  EACH_TRIAL(d) {
    const thud_mat3 f = random_deformation(d);
    const double lost = 1.0 - determinant(d, f);
    ASSERT_NEAR(thud_energy_density(d, LAME, f),
                LAME.mu * lost + LAME.lambda / 2 * lost * lost +
                    LAME.mu / 2 * (contraction(f, f) - d),
                1.0e-8);
  }
}

static void energy_ignores_rotation(void) {
  EACH_TRIAL(d) {
    const thud_mat3 turn = random_rotation(d), f = random_deformation(d);
    ASSERT_NEAR(thud_energy_density(d, LAME, turn), 0.0, 1.0e-25);
    ASSERT_NEAR(thud_energy_density(d, LAME, product(turn, f)), thud_energy_density(d, LAME, f),
                1.0e-8);
  }
}

static void rest_has_exactly_no_stress(void) {
  EACH_DIMENSION(d) {
    ASSERT_NEAR(norm(thud_stress(d, LAME, identity(d), 0.0)), 0.0, 0.0);
    ASSERT_NEAR(norm(thud_mean_stress(d, LAME, identity(d), identity(d), 0.0)), 0.0, 0.0);
  }
}

static void tiny_strains_keep_their_digits(void) {
  const double strain = 0x1p-40, modulus = LAME.mu + LAME.lambda;
  EACH_DIMENSION(d) {
    const thud_mat3 f = nudged(identity(d), 0, 0, strain);
    ASSERT_NEAR(thud_stress(d, LAME, f, 0.0).x.x / strain, modulus, 1.0e-9);
    ASSERT_NEAR(thud_energy_density(d, LAME, f) / (strain * strain), modulus / 2, 1.0e-9);
  }
}

/* The published formula, computed as it is written, would keep about two digits here. */
static void a_small_strain_of_a_turned_body_is_linear_elasticity(void) {
  const double size = 1.0e-7, first = LAME.lambda - LAME.mu;
  EACH_TRIAL(d) {
    const thud_mat3 any = random_matrix(d, 1.0), turn = random_rotation(d);
    const thud_mat3 shape = sum(any, 1.0, thud_transpose(any));
    const thud_mat3 strain = thud_matrix_scale(size / norm(shape), shape);
    const thud_mat3 hooke = sum(thud_matrix_scale(2 * LAME.mu, strain),
                                first * contraction(strain, identity(d)), identity(d));
    const thud_mat3 f = product(turn, sum(identity(d), 1.0, strain));
    const thud_mat3 stress = product(turn, hooke), mean = thud_mean_stress(d, LAME, turn, f, 0.0);
    ASSERT_NEAR(thud_energy_density(d, LAME, f) / contraction(hooke, strain), 0.5, 2 * size);
    ASSERT_AT_MOST(norm(sum(stress, -1.0, thud_stress(d, LAME, f, 0.0))), 4 * size * norm(stress));
    ASSERT_AT_MOST(norm(sum(stress, -2.0, mean)), 4 * size * norm(stress));
  }
}

/* A torque as large as the rounding of the modulus would spin a stiff body up. */
static void the_rounding_of_a_small_stress_exerts_no_torque(void) {
  EACH_TRIAL(d) {
    const thud_mat3 f = sum(random_rotation(d), 1.0, random_matrix(d, 1.0e-7));
    const thud_mat3 stress = thud_stress(d, LAME, f, 0.0);
    ASSERT_AT_MOST(torque(stress, f), 1.0e-14 * norm(stress));
  }
}

static void stress_and_hessian_match_finite_differences(void) {
  EACH_TRIAL(d) {
    const thud_mat3 f = random_deformation(d);
    const double tension = uniform(1.0e5);
    for (int a = 0; a < d * d; a++) {
      const int k = a / d, l = a % d;
      const thud_mat3 up = nudged(f, k, l, STEP), down = nudged(f, k, l, -STEP);
      const thud_mat3 change =
          sum(thud_stress(d, LAME, up, tension), -1.0, thud_stress(d, LAME, down, tension));
      ASSERT_NEAR(entry(thud_stress(d, LAME, f, tension), k, l),
                  (potential(d, up, tension) - potential(d, down, tension)) / (2 * STEP), 1.0e-3);
      for (int b = 0; b < d * d; b++)
        ASSERT_NEAR(hessian_entry(d, LAME, f, tension, b / d, b % d, k, l),
                    entry(change, b / d, b % d) / (2 * STEP), 1.0e-3);
    }
  }
}

static void mean_stress_does_the_work_that_the_energy_gains_and_exerts_no_torque(void) {
  EACH_TRIAL(d) {
    const thud_mat3 from = random_deformation(d), to = random_deformation(d);
    if (d == 3 && fabs(determinant(d, from) + determinant(d, to)) < 1.0)
      continue;
    const double tension = uniform(1.0e5);
    const thud_mat3 mean = thud_mean_stress(d, LAME, from, to, tension);
    ASSERT_NEAR(contraction(mean, sum(to, -1.0, from)),
                potential(d, to, tension) - potential(d, from, tension), 1.0e-8);
    ASSERT_AT_MOST(torque(mean, sum(from, 1.0, to)), 1.0e-14 * norm(mean));
  }
}

static void mean_stress_of_a_vanishing_step_is_the_stress(void) {
  EACH_TRIAL(d) {
    const thud_mat3 f = sum(random_rotation(d), 1.0, random_matrix(d, 0.25));
    const thud_mat3 mean = thud_mean_stress(d, LAME, f, f, 1.0e4);
    ASSERT_AT_MOST(norm(sum(mean, -1.0, thud_stress(d, LAME, f, 1.0e4))), 1.0e-9);
  }
}

static void a_spin_meets_no_stress(void) {
  EACH_TRIAL(d) {
    const thud_mat3 from = random_rotation(d), to = random_rotation(d);
    ASSERT_AT_MOST(norm(thud_mean_stress(d, LAME, from, to, 0.0)), 1.0e-9);
    ASSERT_AT_MOST(norm(thud_viscous_stress(d, LAME, RATE, from, sum(to, -1.0, from))), 1.0e-9);
  }
}

static void viscosity_dissipates_by_the_change_in_strain_and_exerts_no_torque(void) {
  EACH_TRIAL(d) {
    const thud_mat3 from = random_deformation(d), to = random_deformation(d);
    const thud_mat3 change = sum(to, -1.0, from);
    const thud_mat3 stress = thud_viscous_stress(d, LAME, RATE, from, change);
    const thud_mat3 twice =
        sum(product(thud_transpose(to), to), -1.0, product(thud_transpose(from), from));
    const double trace = contraction(twice, identity(d)) / 2;
    ASSERT_NEAR(contraction(stress, change) / RATE,
                LAME.mu / 2 * contraction(twice, twice) + (LAME.lambda - LAME.mu) * trace * trace,
                1.0e-8);
    ASSERT_AT_MOST(torque(stress, sum(from, 1.0, to)), 1.0e-14 * norm(stress));
  }
}

/* In plane strain and in space, E = mu (3 l + 2 mu) / (l + mu) and nu = l / (2 (l + mu)). */
static void assert_small_strain_constants(thud_lame lame, double young, double poisson) {
  EACH_DIMENSION(d) {
    const double first = hessian_entry(d, lame, identity(d), 0.0, 0, 0, 1, 1);
    const double shear = hessian_entry(d, lame, identity(d), 0.0, 0, 1, 0, 1);
    ASSERT_NEAR(shear * (3 * first + 2 * shear) / (first + shear), young, 1.0e-6);
    ASSERT_NEAR(first / (2 * (first + shear)), poisson, 1.0e-12);
  }
}

static void only_the_stable_material_has_its_stated_constants(void) {
  assert_small_strain_constants(thud_lame_stable(thud_lame_of(1.0e5, 0.4, false), 0.0), 1.0e5, 0.4);
  assert_small_strain_constants(thud_lame_stable(thud_lame_of(900.0, 0.0, false), 0.0), 900.0, 0.0);
  assert_small_strain_constants(thud_lame_of(1.0e5, 0.4, false), 1.0e5 * 55 / 56, 0.375);
}

static void a_plate_pulled_one_way_has_its_stated_constants(void) {
  const thud_lame lame = thud_lame_stable(thud_lame_of(1.0e5, 0.49, true), 0.0);
  const double along = hessian_entry(2, lame, identity(2), 0.0, 0, 0, 0, 0);
  const double across = hessian_entry(2, lame, identity(2), 0.0, 0, 0, 1, 1);
  ASSERT_NEAR(across / along, 0.49, 1.0e-12);
  ASSERT_NEAR(along - 0.49 * across, 1.0e5, 1.0e-6);
}

static void patches_carry_what_exceeds_the_locking_ratio(void) {
  const thud_lame rubber = thud_lame_of(1.0e5, 0.4999, false);
  const thud_lame cells = thud_lame_stable(rubber, thud_locking_modulus(rubber));
  assert_small_strain_constants(cells, 2 * 1.4 * rubber.mu, THUD_LOCKING_POISSON);
  ASSERT_NEAR(thud_locking_modulus(thud_lame_of(1.0e5, 0.39, false)), 0.0, 0.0);
}

/* A triangle has the first three corners, and an area of 4. */
static const thud_vec3 REST[4] = {{0, 0, 0}, {2, 0, 0}, {1, 4, 0}, {2, 0, 1}};

static thud_rest_shape rest_shape(int d) {
  return (thud_rest_shape){d == 2 ? 4.0 : 8.0 / 6,
                           {{0.5, -0.125, d == 2 ? 0 : -1}, {0, 0.25, 0}, {0, 0, d == 3}}};
}

static thud_mat3 deformation(int d, const thud_vec3 x[4]) {
  return thud_deformation(d, rest_shape(d), (thud_corners){x[0], x[1], x[2], x[3]});
}

static void place_corners(int d, thud_mat3 f, thud_vec3 x[4]) {
  for (int k = 0; k < 4; k++)
    x[k] = thud_add_scaled((thud_vec3){7, 9, d == 2 ? 0 : 5}, 1.0, thud_apply(3, f, REST[k]));
}

static void deformation_recovers_an_affine_map(void) {
  EACH_DIMENSION(d) {
    const thud_mat3 f = random_deformation(d);
    thud_vec3 x[4];
    place_corners(d, f, x);
    ASSERT_AT_MOST(norm(sum(deformation(d, x), -1.0, f)), 1.0e-14);
  }
}

static void forces_are_minus_the_gradient_of_the_energy(void) {
  EACH_TRIAL(d) {
    thud_vec3 x[4];
    place_corners(d, random_deformation(d), x);
    const thud_corners f =
        thud_cell_forces(d, rest_shape(d), thud_stress(d, LAME, deformation(d, x), 0.0));
    thud_vec3 forces[4] = {f.a, f.b, f.c, f.d};
    for (int k = 0; k < 12; k++) {
      double *moved = component(&x[k / 3], k % 3);
      const double kept = *moved;
      *moved = kept + STEP;
      const double up = thud_energy_density(d, LAME, deformation(d, x));
      *moved = kept - STEP;
      const double down = thud_energy_density(d, LAME, deformation(d, x));
      *moved = kept;
      ASSERT_NEAR(*component(&forces[k / 3], k % 3),
                  rest_shape(d).volume * (down - up) / (2 * STEP), 2.0e-3);
    }
  }
}

SUITE(TEST(energy_is_the_published_formula), TEST(energy_ignores_rotation),
      TEST(rest_has_exactly_no_stress), TEST(tiny_strains_keep_their_digits),
      TEST(a_small_strain_of_a_turned_body_is_linear_elasticity),
      TEST(the_rounding_of_a_small_stress_exerts_no_torque),
      TEST(stress_and_hessian_match_finite_differences),
      TEST(mean_stress_does_the_work_that_the_energy_gains_and_exerts_no_torque),
      TEST(mean_stress_of_a_vanishing_step_is_the_stress), TEST(a_spin_meets_no_stress),
      TEST(viscosity_dissipates_by_the_change_in_strain_and_exerts_no_torque),
      TEST(only_the_stable_material_has_its_stated_constants),
      TEST(a_plate_pulled_one_way_has_its_stated_constants),
      TEST(patches_carry_what_exceeds_the_locking_ratio), TEST(deformation_recovers_an_affine_map),
      TEST(forces_are_minus_the_gradient_of_the_energy))
