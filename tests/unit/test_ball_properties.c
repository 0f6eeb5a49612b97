/* The ball on seeded random inputs, against GSL and against long double. */
#include "harness.h"

#include "core/ball/flight.h"

#include <float.h>
#include <gsl/gsl_odeiv2.h>
#include <gsl/gsl_poly.h>
#include <gsl/gsl_rng.h>
#include <math.h>
#include <thud/ball.h>

static double uniform(gsl_rng *random, double low, double high) {
  return low + (high - low) * gsl_rng_uniform(random);
}

static double log_uniform(gsl_rng *random, double low, double high) {
  return exp(uniform(random, log(low), log(high)));
}

static gsl_rng *seeded(void) {
  gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
  REQUIRE(random);
  gsl_rng_set(random, 2718);
  return random;
}

static int free_fall(double t, const double state[], double rate[], void *gravity) {
  (void)t;
  rate[0] = state[2];
  rate[1] = state[3];
  rate[2] = 0.0;
  rate[3] = -*(const double *)gravity;
  return 0;
}

static void free_flight_agrees_with_runge_kutta(void) {
  gsl_rng *random = seeded();
  gsl_odeiv2_step *rk4 = gsl_odeiv2_step_alloc(gsl_odeiv2_step_rk4, 4);
  thud_ball ball = thud_ball_default();
  const gsl_odeiv2_system system = {free_fall, NULL, 4, &ball.gravity};
  for (int i = 0; i < 1000; i++) {
    ball.gravity = uniform(random, 1.0, 20.0);
    const double dt = uniform(random, 1e-3, 1.0);
    double u[] = {0.0, 30.0, uniform(random, -9.0, 9.0), uniform(random, -9.0, 9.0)}, error[4];
    thud_ball_state state = {{u[0], u[1]}, {u[2], u[3]}, THUD_BALL_FLYING};
    REQUIRE(gsl_odeiv2_step_apply(rk4, 0.0, dt, u, error, NULL, NULL, &system) == 0);
    REQUIRE(thud_ball_tick(&ball, &state, dt, NULL) == THUD_OK);
    ASSERT_AT_MOST(hypot(state.position.x - u[0], state.position.y - u[1]), 1e-13);
    ASSERT_AT_MOST(hypot(state.velocity.x - u[2], state.velocity.y - u[3]), 1e-13);
  }
  gsl_odeiv2_step_free(rk4);
  gsl_rng_free(random);
}

static void the_time_of_impact_keeps_its_digits_at_any_gap(void) {
  gsl_rng *random = seeded();
  for (int i = 0; i < 100000; i++) {
    const double y = 0.2 + log_uniform(random, 1e-15, 1e6), v = uniform(random, -100.0, 100.0);
    const double g = log_uniform(random, 1e-3, 1e3);
    double past, future;
    REQUIRE(gsl_poly_solve_quadratic(-0.5 * g, v, y - 0.2, &past, &future) == 2);
    ASSERT_NEAR(thud_time_of_impact(0.2, y, v, g) / future, 1.0, 8.0 * DBL_EPSILON);
  }
  gsl_rng_free(random);
}

static long double energy(thud_ball ball, thud_ball_state state) {
  return 0.5L * state.velocity.y * state.velocity.y + (long double)ball.gravity * state.position.y;
}

/* Every scale that validation accepts, with ticks near the time of a hop, where rounding is worst. */
static void rounding_stays_within_its_bound_at_every_scale(void) {
  gsl_rng *random = seeded();
  int ticks = 0, impacts = 0;
  for (int i = 0; i < 20000; i++) {
    const thud_ball ball = {
        .radius = log_uniform(random, THUD_BALL_MIN_RADIUS, THUD_BALL_MAX_RADIUS),
        .mass = log_uniform(random, THUD_BALL_MIN_MASS, THUD_BALL_MAX_MASS),
        .restitution = i % 2 ? 1.0 : uniform(random, 0.0, 1.0),
        .gravity = log_uniform(random, THUD_BALL_MIN_GRAVITY, THUD_BALL_MAX_GRAVITY)};
    const double gap = fmin(ball.radius * log_uniform(random, 1e-15, 1e9), 1e8);
    const double dt = sqrt(gap / ball.gravity) * log_uniform(random, 1e-2, 10.0);
    if (dt < THUD_BALL_MIN_DT || dt > THUD_BALL_MAX_DT)
      continue;
    thud_ball_state state = {{0.0, ball.radius + gap}, {0.0, 0.0}, THUD_BALL_FLYING};
    for (int k = 0; k < 50; k++, ticks++) {
      const long double before = energy(ball, state);
      thud_tick_log log = {0};
      REQUIRE(thud_ball_tick(&ball, &state, dt, &log) == THUD_OK);
      REQUIRE(state.position.y >= ball.radius && fabs(log.elapsed - dt) <= DBL_EPSILON * dt);
      const double change = (double)(energy(ball, state) / before - 1.0L) * 0x1p53;
      const double bound = 24.0 + 9.0 * log.count; /* As in proofs/gappa/bounds.inc. */
      REQUIRE(change <= bound && (log.count > 0 || change >= -bound));
      impacts += log.count;
    }
  }
  CU_ASSERT(ticks > 500000 && impacts > 100000);
  gsl_rng_free(random);
}

static void many_ticks_agree_with_one_long_one(void) {
  gsl_rng *random = seeded();
  for (int i = 0; i < 2000; i++) {
    thud_ball ball = thud_ball_default();
    ball.restitution = uniform(random, 0.0, 1.0);
    thud_ball_state whole = {{0.0, uniform(random, 0.2, 5.0)},
                             {uniform(random, -5.0, 5.0), uniform(random, -5.0, 5.0)},
                             THUD_BALL_FLYING};
    thud_ball_state parts = whole;
    double duration = 0.0;
    for (int k = 0; k < 100; k++) {
      const double dt = uniform(random, 1e-4, 0.05);
      REQUIRE(thud_ball_tick(&ball, &parts, dt, NULL) == THUD_OK);
      duration += dt;
    }
    REQUIRE(thud_ball_tick(&ball, &whole, duration, NULL) == THUD_OK);
    ASSERT_NEAR(parts.position.x, whole.position.x, 1e-12);
    ASSERT_NEAR(parts.position.y, whole.position.y, 1e-12);
    ASSERT_NEAR(parts.velocity.y, whole.velocity.y, 1e-11);
  }
  gsl_rng_free(random);
}

SUITE(TEST(free_flight_agrees_with_runge_kutta),
      TEST(the_time_of_impact_keeps_its_digits_at_any_gap),
      TEST(rounding_stays_within_its_bound_at_every_scale),
      TEST(many_ticks_agree_with_one_long_one))
