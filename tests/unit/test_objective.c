/* A step's objective against finite differences, and its linear systems against GSL. */
#include "block.h"

#include <gsl/gsl_linalg.h>
#include <gsl/gsl_randist.h>
#include <math.h>

/* Enough vertices for two halves and a seam. */
enum { COLUMNS = 13, ROWS = 9, VERTICES = COLUMNS * ROWS, UNKNOWNS = 2 * VERTICES };

typedef union {
  thud_vec2 at[VERTICES];
  double flat[UNKNOWNS];
} field;

typedef struct {
  gsl_rng *random;
  thud_simulation *simulation;
  thud_objective objective;
  field point;
} fixture;

static field noise(const fixture *f, double size) {
  field values;
  for (int k = 0; k < UNKNOWNS; k++)
    values.flat[k] = gsl_ran_gaussian(f->random, size);
  return values;
}

/* A jittered block that a tilted penalty floor cuts through, so that springs catch and let go. */
static fixture set_up(unsigned long seed, bool conserving, double jitter) {
  block scene = tutorial_block();
  scene.columns = COLUMNS;
  scene.rows = ROWS;
  scene.settings.floor.point = (thud_vec2){0, 0.76};
  scene.settings.floor.normal.x = 0.05;
  fixture f = {.random = gsl_rng_alloc(gsl_rng_mt19937), .simulation = start_block(&scene)};
  gsl_rng_set(f.random, seed);
  field positions = noise(&f, jitter);
  for (int i = 0; i < VERTICES; i++)
    positions.at[i] = vec_add(positions.at[i], 1, f.simulation->body.start[i]);
  const field velocities = noise(&f, 1);
  thud_domain_load(&f.simulation->solver->domain, positions.at, velocities.at);
  f.objective = (thud_objective){&f.simulation->solver->domain, 0.01, conserving};
  f.point = noise(&f, jitter);
  return f;
}

static void tear_down(const fixture *f) {
  thud_simulation_free(f->simulation);
  gsl_rng_free(f->random);
}

static double evaluate_along(fixture *f, const field *direction, double by, field *gradient) {
  field point;
  for (int k = 0; k < UNKNOWNS; k++)
    point.flat[k] = f->point.flat[k] + by * direction->flat[k];
  return thud_objective_evaluate(&f->objective, point.at, gradient->at).value;
}

static void derivatives_match_finite_differences(void) {
  const double h = 1e-7;
  for (unsigned long seed = 1; seed <= 40; seed++) {
    fixture f = set_up(seed, seed % 2, 0.01);
    const field direction = noise(&f, 1);
    field gradient, ahead, behind, product;
    evaluate_along(&f, &direction, 0, &gradient);
    const double rise =
        evaluate_along(&f, &direction, h, &ahead) - evaluate_along(&f, &direction, -h, &behind);
    thud_objective_linearize(&f.objective, f.point.at, false);
    thud_matrix_multiply(&f.objective.domain->matrix, NULL, direction.at, product.at);
    double slope = 0;
    for (int k = 0; k < UNKNOWNS; k++) {
      slope += gradient.flat[k] * direction.flat[k];
      ASSERT_NEAR(product.flat[k], (ahead.flat[k] - behind.flat[k]) / (2 * h), 1e-2); /* of 1e6 */
    }
    ASSERT_NEAR(slope, rise / (2 * h), 1e-3); /* of 1e5 */
    tear_down(&f);
  }
}

/* The spring's potential is in pieces, which must join: integrate its force across them. */
static void the_value_is_the_integral_of_the_gradient(void) {
  enum { INTERVALS = 2000 };
  for (int conserving = 0; conserving < 2; conserving++) {
    fixture f = set_up(7, conserving, 0.01);
    const field direction = f.point;
    field gradient;
    double integral = 0;
    for (int n = 0; n < INTERVALS; n++) {
      evaluate_along(&f, &direction, -(n + 0.5) / INTERVALS, &gradient);
      for (int k = 0; k < UNKNOWNS; k++)
        integral += gradient.flat[k] * direction.flat[k] / INTERVALS;
    }
    const double at_rest = evaluate_along(&f, &direction, -1, &gradient);
    ASSERT_NEAR(evaluate_along(&f, &direction, 0, &gradient) - at_rest, integral, 1e-3);
    ASSERT_NEAR(thud_objective_at_rest(&f.objective), at_rest, 1e-9);
    tear_down(&f);
  }
}

static void solve_densely(const thud_matrix *matrix, const thud_system *system, field *x) {
  gsl_matrix *const dense = gsl_matrix_alloc(UNKNOWNS, UNKNOWNS);
  field right;
  for (size_t k = 0; k < UNKNOWNS; k++) {
    field unit = {0}, column;
    unit.flat[k] = 1;
    thud_matrix_multiply(matrix, NULL, unit.at, column.at);
    for (size_t row = 0; row < UNKNOWNS; row++)
      gsl_matrix_set(dense, row, k, column.flat[row]);
    right.at[k / 2] = vec_scale(-1, system->gradient[k / 2]);
  }
  for (int p = 0; p < system->pin_count; p++) {
    const size_t row = 2 * (size_t)system->pins[p].vertex + system->pins[p].axis;
    gsl_vector_view equation = gsl_matrix_row(dense, row);
    gsl_vector_set_basis(&equation.vector, row);
    gsl_vector_scale(&equation.vector, 1e6); /* As large as the other rows. */
    right.flat[row] = 1e6 * x->flat[row];
  }
  *x = right;
  gsl_vector_view solution = gsl_vector_view_array(x->flat, UNKNOWNS);
  gsl_linalg_HH_svx(dense, &solution.vector);
  gsl_matrix_free(dense);
}

static thud_linear *create_linear(const fixture *f, bool direct) {
  const thud_domain *const d = f->objective.domain;
  thud_linear *const linear = thud_linear_create(&d->matrix, d->inverse_masses, NULL, direct);
  REQUIRE(linear);
  return linear;
}

/* Each round has another matrix and other pins, so all but the first meet a stale factor. */
static void compare_with_gsl(bool direct) {
  fixture f = set_up(3, false, 0.004);
  thud_linear *const linear = create_linear(&f, direct);
  for (int round = 0; round < 4; round++) {
    const field point = noise(&f, 0.004), gradient = noise(&f, 1e4);
    const thud_pin pins[] = {{round, THUD_AXIS_X},
                             {50 + round, THUD_AXIS_Y},
                             {VERTICES - 1, THUD_AXIS_X},
                             {VERTICES - 1, THUD_AXIS_Y}};
    const thud_system system = {gradient.at, pins, round + 1, false, 1e-8, false};
    field ours = noise(&f, 0.1), theirs = ours;
    thud_objective_linearize(&f.objective, point.at, true);
    CU_ASSERT(thud_linear_solve(linear, &system, ours.at) == THUD_OK);
    solve_densely(&f.objective.domain->matrix, &system, &theirs);
    for (int k = 0; k < UNKNOWNS; k++)
      ASSERT_NEAR(ours.flat[k], theirs.flat[k], 1e-11);
  }
  thud_linear_free(linear);
  tear_down(&f);
}

static void solve_indefinite(bool direct) {
  fixture f = set_up(5, false, 0.05);
  thud_linear *const linear = create_linear(&f, direct);
  f.objective.dt = 1;
  const field gradient = noise(&f, 1);
  const thud_system system = {gradient.at, NULL, 0, true, 1e-8, false};
  for (int convex = 0; convex < 2; convex++) {
    field x = {0};
    thud_objective_linearize(&f.objective, f.point.at, convex);
    CU_ASSERT(thud_linear_solve(linear, &system, x.at) == (convex ? THUD_OK : THUD_NOT_CONVERGED));
  }
  thud_linear_free(linear);
  tear_down(&f);
}

static void linear_solves_match_gsl(void) {
  compare_with_gsl(false);
  compare_with_gsl(true);
}

static void an_indefinite_hessian_is_reported_and_its_projection_is_not(void) {
  solve_indefinite(false);
  solve_indefinite(true);
}

SUITE(TEST(derivatives_match_finite_differences), TEST(the_value_is_the_integral_of_the_gradient),
      TEST(linear_solves_match_gsl),
      TEST(an_indefinite_hessian_is_reported_and_its_projection_is_not))
