/* The ball against closed forms, and the inputs on which other simulators fail. */
#include "harness.h"

#include "core/ball/gate.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { CAPACITY = 128 };
static const double g = 9.81;

/* The impacts of a run, with times from its start. */
typedef struct {
  thud_impact impacts[CAPACITY];
  int count;
  double discarded;
  thud_ball_state end;
} history;

static thud_ball_state started(thud_ball ball, double gap, thud_vec2 velocity) {
  thud_ball_state state;
  REQUIRE(thud_ball_start(&ball, (thud_vec2){0.0, ball.radius + gap}, velocity, &state) == THUD_OK);
  return state;
}

static thud_ball_state dropped(thud_ball ball, double gap) {
  return started(ball, gap, (thud_vec2){0.0, 0.0});
}

static history run(thud_ball ball, thud_ball_state start, double dt, double duration) {
  history h = {.end = start};
  for (int i = 0; i * dt < duration; i++) {
    thud_tick_log log = {.impacts = h.impacts + h.count, .capacity = CAPACITY - h.count};
    REQUIRE(thud_ball_tick(&ball, &h.end, dt, &log) == THUD_OK && log.count <= log.capacity);
    for (int k = 0; k < log.count; k++)
      h.impacts[h.count++].time += i * dt;
    h.discarded += log.discarded;
  }
  return h;
}

static double rest_time(const history *h) {
  REQUIRE(h->count > 0 && h->end.phase == THUD_BALL_RESTING);
  return h->impacts[h->count - 1].time;
}

static thud_ball with(double restitution, double rest_speed) {
  thud_ball ball = thud_ball_default();
  ball.restitution = restitution;
  ball.rest_speed = rest_speed;
  return ball;
}

static bool same_bits(thud_ball_state a, thud_ball_state b) {
  const size_t numbers = offsetof(thud_ball_state, phase);
  return memcmp((const char *)&a, (const char *)&b, numbers) == 0 && a.phase == b.phase;
}

static void assert_refused(thud_ball ball, thud_ball_state state, double dt, thud_status cause) {
  thud_ball_state after = state;
  thud_tick_log log = {.count = 7, .elapsed = 1.0};
  CU_ASSERT_EQUAL(thud_ball_tick(&ball, &after, dt, &log), cause);
  CU_ASSERT(same_bits(after, state));
  CU_ASSERT(log.count == 0 && log.elapsed == 0.0);
}

static void an_elastic_ball_neither_climbs_nor_sinks(void) {
  const thud_ball ball = with(1.0, 0.2);
  thud_ball_state state = dropped(ball, 2.0);
  double worst = 0.0;
  for (int i = 0; i < 1000000; i++) {
    REQUIRE(thud_ball_tick(&ball, &state, 1.0 / 60.0, NULL) == THUD_OK);
    const double apex = state.position.y - 0.2 + state.velocity.y * state.velocity.y / (2.0 * g);
    worst = fmax(worst, fabs(apex / 2.0 - 1.0));
  }
  ASSERT_AT_MOST(worst, 1e-9);
}

static void bounces_do_not_depend_on_dt(void) {
  const thud_ball ball = thud_ball_default();
  const double lengths[] = {1e-3, 1.0 / 60.0, 0.5, 5.0};
  for (int i = 0; i < 4; i++) {
    const history h = run(ball, dropped(ball, 2.0), lengths[i], 4.0);
    REQUIRE(h.count == 9);
    ASSERT_NEAR(h.impacts[0].time, 0.63855085681410, 1e-13);
    ASSERT_NEAR(rest_time(&h), 2.93473626961565, 1e-12);
  }
}

static void an_impact_follows_the_restitution_law(void) {
  const thud_ball ball = thud_ball_default();
  const history h = run(ball, started(ball, 0.0, (thud_vec2){3.0, -4.0}), 0.25, 0.25);
  REQUIRE(h.count == 1);
  CU_ASSERT(h.impacts[0].time == 0.0 && h.impacts[0].velocity_in == -4.0);
  ASSERT_NEAR(h.impacts[0].velocity_out, 2.6, 1e-15);
  ASSERT_NEAR(h.impacts[0].impulse, 6.6, 1e-15);
  CU_ASSERT(h.end.velocity.x == 3.0 && h.end.position.x == 0.75);
}

static void a_ball_that_leaves_the_floor_is_not_bounced(void) {
  const thud_ball ball = thud_ball_default();
  const thud_ball_state start = started(ball, 0.0, (thud_vec2){0.0, 2.0});
  CU_ASSERT_EQUAL(run(ball, start, 0.4, 0.4).count, 0);
  ASSERT_NEAR(run(ball, start, 0.5, 0.5).impacts[0].time, 4.0 / g, 1e-15);

  /* Too slow to change the stored height in one tick. */
  CU_ASSERT_EQUAL(run(ball, started(ball, 0.0, (thud_vec2){0.0, 1e-6}), 1e-12, 1e-12).count, 0);
}

static void a_resting_ball_keeps_its_bits(void) {
  const thud_ball ball = with(1.0, 0.0);
  thud_ball_state start = dropped(ball, 0.0);
  start.position.x = -0.0;
  const history h = run(ball, start, 0.01, 10.0);
  CU_ASSERT(start.phase == THUD_BALL_RESTING && h.count == 0 && same_bits(h.end, start));
}

static void a_resting_ball_keeps_sliding(void) {
  const thud_ball ball = thud_ball_default();
  const history h = run(ball, started(ball, 2.0, (thud_vec2){1.5, 0.0}), 0.5, 8.0);
  CU_ASSERT(h.end.phase == THUD_BALL_RESTING && h.end.position.x == 12.0);
}

static void a_long_tick_misses_no_impact(void) {
  const thud_ball ball = with(1.0, 0.2);
  const history h = run(ball, dropped(ball, 50.0), 50.0, 50.0);
  REQUIRE(h.count == 8);
  for (int k = 0; k < 8; k++)
    ASSERT_NEAR(h.impacts[k].time, (2 * k + 1) * sqrt(100.0 / g), 1e-13);
}

static void endless_bounces_end_on_the_floor(void) {
  const thud_ball ball = with(0.65, 0.0);
  const double lengths[] = {1e-3, 0.01, 5.0};
  for (int i = 0; i < 3; i++) {
    const history h = run(ball, dropped(ball, 2.0), lengths[i], 4.0);
    ASSERT_NEAR(rest_time(&h), 3.01031118212362, 1e-12);
    CU_ASSERT(h.end.position.y == ball.radius && h.end.velocity.y == 0.0);
  }
}

static void too_many_impacts_are_refused(void) {
  const thud_ball ball = with(1.0, 0.0);
  assert_refused(ball, dropped(ball, 1e-12), 1000.0, THUD_TOO_MANY_IMPACTS);

  /* Each hop lasts one second, so the limit itself is in reach. */
  thud_ball_state state = started(ball, 0.0, (thud_vec2){0.0, g / 2.0});
  assert_refused(ball, state, THUD_BALL_MAX_IMPACTS + 1.5, THUD_TOO_MANY_IMPACTS);
  thud_tick_log log = {0};
  CU_ASSERT_EQUAL(thud_ball_tick(&ball, &state, THUD_BALL_MAX_IMPACTS + 0.5, &log), THUD_OK);
  CU_ASSERT_EQUAL(log.count, THUD_BALL_MAX_IMPACTS);
}

static void the_cutoff_reports_what_it_discards(void) {
  const thud_ball ball = with(0.65, 2.0);
  const history h = run(ball, dropped(ball, 2.0), 0.01, 4.0);
  CU_ASSERT_EQUAL(h.count, 4);
  ASSERT_NEAR(rest_time(&h), 2.3589665028, 1e-10);
  ASSERT_NEAR(h.discarded, 2.0 * g * pow(0.65, 6.0), 1e-12);
}

static void an_inelastic_ball_rests_at_its_first_impact(void) {
  const thud_ball ball = with(0.0, 0.2);
  const history h = run(ball, dropped(ball, 2.0), 0.01, 1.0);
  CU_ASSERT(h.count == 1 && h.end.phase == THUD_BALL_RESTING && h.discarded == 0.0);
}

static void a_short_log_still_counts_every_impact(void) {
  const thud_ball ball = thud_ball_default();
  thud_ball_state state = dropped(ball, 2.0);
  thud_impact two[2];
  thud_tick_log log = {.impacts = two, .capacity = 2};
  CU_ASSERT_EQUAL(thud_ball_tick(&ball, &state, 5.0, &log), THUD_OK);
  CU_ASSERT_EQUAL(log.count, 9);
  ASSERT_NEAR(two[1].velocity_in, -0.65 * sqrt(4.0 * g), 1e-14);
}

static void bad_numbers_are_refused_by_cause(void) {
  const thud_ball good = thud_ball_default();
  const thud_ball_state flying = dropped(good, 2.0);
  const double bad[] = {NAN, INFINITY, -INFINITY, -1e300, 1e300};
  for (int i = 0; i < 5; i++) {
    assert_refused(good, flying, bad[i], THUD_INVALID_TICK);
    for (int k = 0; k < 5; k++) {
      thud_ball b = good;
      *(double *[]){&b.radius, &b.mass, &b.restitution, &b.rest_speed, &b.gravity}[k] = bad[i];
      assert_refused(b, flying, 0.01, THUD_INVALID_BALL);
    }
    for (int k = 0; k < 4; k++) {
      thud_ball_state s = flying;
      *(double *[]){&s.position.x, &s.position.y, &s.velocity.x, &s.velocity.y}[k] = bad[i];
      assert_refused(good, s, 0.01, THUD_INVALID_STATE);
    }
  }
  assert_refused(good, flying, 0.0, THUD_INVALID_TICK);
  assert_refused(with(nextafter(1.0, 2.0), 0.2), flying, 0.01, THUD_INVALID_BALL);
}

static void assert_every_call_refuses(thud_ball ball, thud_ball_state state) {
  const thud_vec2 place = {0.0, 1.0};
  thud_ball_state after = state;
  assert_refused(ball, state, 0.01, THUD_INVALID_BALL);
  CU_ASSERT_EQUAL(thud_ball_start(&ball, place, place, &after), THUD_INVALID_BALL);
  CU_ASSERT_EQUAL(thud_ball_grab(&ball, &after, place), THUD_INVALID_BALL);
  CU_ASSERT_EQUAL(thud_ball_move(&ball, &after, place), THUD_INVALID_BALL);
  CU_ASSERT_EQUAL(thud_ball_release(&ball, &after), THUD_INVALID_BALL);
  CU_ASSERT(same_bits(after, state));
}

static void reserved_members_must_be_zero(void) {
  const thud_ball good = thud_ball_default();
  const double bad[] = {1.0, -DBL_TRUE_MIN, INFINITY, NAN};
  for (int k = 0; k < 8; k++)
    for (int i = 0; i < 4; i++) {
      thud_ball ball = good;
      ball.reserved[k] = bad[i];
      assert_every_call_refuses(ball, dropped(good, 2.0));
      assert_every_call_refuses(ball, (thud_ball_state){{0.0, 2.0}, {0.0, 0.0}, THUD_BALL_HELD});
    }
}

static void impossible_states_are_refused(void) {
  const thud_ball ball = thud_ball_default();
  const thud_ball_state states[] = {
      {{0.0, nextafter(0.2, 0.0)}, {0.0, 0.0}, THUD_BALL_FLYING},
      {{0.0, 1.0}, {0.0, 0.0}, THUD_BALL_RESTING},
      {{0.0, 1.0}, {1.0, 0.0}, THUD_BALL_HELD},
      {{0.0, 1.0}, {0.0, 0.0}, (thud_ball_phase)3},
  };
  for (int i = 0; i < 4; i++)
    assert_refused(ball, states[i], 0.01, THUD_INVALID_STATE);
  assert_refused(ball, started(ball, 0.0, (thud_vec2){1e9, 0.0}), 1e4, THUD_OUT_OF_RANGE);
}

static void the_hand_keeps_the_ball_above_the_floor(void) {
  const thud_ball ball = thud_ball_default();
  thud_ball_state state = started(ball, 1.0, (thud_vec2){2.0, -3.0});
  CU_ASSERT_EQUAL(thud_ball_move(&ball, &state, (thud_vec2){0.0, 1.0}), THUD_NOT_HELD);
  CU_ASSERT_EQUAL(thud_ball_release(&ball, &state), THUD_NOT_HELD);

  CU_ASSERT_EQUAL(thud_ball_grab(&ball, &state, (thud_vec2){1.0, -5.0}), THUD_OK);
  const thud_ball_state held = {{1.0, 0.2}, {0.0, 0.0}, THUD_BALL_HELD};
  CU_ASSERT(same_bits(state, held));
  CU_ASSERT_EQUAL(thud_ball_move(&ball, &state, (thud_vec2){0.0, NAN}), THUD_OUT_OF_RANGE);
  CU_ASSERT_EQUAL(thud_ball_grab(&ball, &state, (thud_vec2){NAN, 1.0}), THUD_OUT_OF_RANGE);
  CU_ASSERT(same_bits(state, held));
  CU_ASSERT_EQUAL(thud_ball_release(&ball, &state), THUD_OK);
  CU_ASSERT_EQUAL(state.phase, THUD_BALL_RESTING);
}

static void a_held_ball_waits_and_then_falls_from_rest(void) {
  const thud_ball ball = thud_ball_default();
  thud_ball_state state = started(ball, 1.0, (thud_vec2){2.0, -3.0});
  REQUIRE(thud_ball_grab(&ball, &state, state.position) == THUD_OK);
  REQUIRE(thud_ball_move(&ball, &state, (thud_vec2){0.0, 0.2 + 2.0}) == THUD_OK);
  CU_ASSERT(same_bits(run(ball, state, 0.01, 1.0).end, state));
  REQUIRE(thud_ball_release(&ball, &state) == THUD_OK);
  CU_ASSERT(same_bits(state, dropped(ball, 2.0)));
}

static void the_gate_allows_rounding_and_no_more(void) {
  const thud_ball ball = thud_ball_default();
  const thud_ball_state before = dropped(ball, 2.0);
  thud_ball_state after = before;
  after.position.y *= 1.0 + 1e-13;
  CU_ASSERT_EQUAL(thud_ball_accept(ball, before, after, 1.0, 0.0), THUD_REJECTED);
  CU_ASSERT_EQUAL(thud_ball_accept(ball, before, after, 100.0, 0.0), THUD_OK);
  CU_ASSERT_EQUAL(thud_ball_accept(ball, before, after, 1.0, 100.0), THUD_OK);
  CU_ASSERT_EQUAL(thud_ball_accept(ball, before, after, NAN, 0.0), THUD_REJECTED);
  CU_ASSERT_EQUAL(thud_ball_energy_limit(1.0, 1.0, 0.0), 1.0 + 32.0 * DBL_EPSILON);
  CU_ASSERT_EQUAL(thud_ball_energy_limit(1.0, 0.0, 1.0), 1.0 + 9.0 * DBL_EPSILON);
  after.position.y = nextafter(ball.radius, 0.0);
  CU_ASSERT_EQUAL(thud_ball_accept(ball, before, after, 1.0, 0.0), THUD_REJECTED);
  after.position.y = NAN;
  CU_ASSERT_EQUAL(thud_ball_accept(ball, before, after, 1.0, 0.0), THUD_OUT_OF_RANGE);
  after = before;
  after.velocity.x = 1e-300;
  CU_ASSERT_EQUAL(thud_ball_accept(ball, before, after, 1.0, 0.0), THUD_REJECTED);
}

SUITE(TEST(an_elastic_ball_neither_climbs_nor_sinks), TEST(bounces_do_not_depend_on_dt),
      TEST(an_impact_follows_the_restitution_law),
      TEST(a_ball_that_leaves_the_floor_is_not_bounced), TEST(a_resting_ball_keeps_its_bits),
      TEST(a_resting_ball_keeps_sliding), TEST(a_long_tick_misses_no_impact),
      TEST(endless_bounces_end_on_the_floor), TEST(too_many_impacts_are_refused),
      TEST(the_cutoff_reports_what_it_discards), TEST(an_inelastic_ball_rests_at_its_first_impact),
      TEST(a_short_log_still_counts_every_impact), TEST(bad_numbers_are_refused_by_cause),
      TEST(reserved_members_must_be_zero), TEST(impossible_states_are_refused),
      TEST(the_hand_keeps_the_ball_above_the_floor),
      TEST(a_held_ball_waits_and_then_falls_from_rest), TEST(the_gate_allows_rounding_and_no_more))
