/* What a ball's settings and states must satisfy. Every tick ends here, and so does `thud check`.
   Any values may be passed, NaN included. */
#ifndef THUD_CORE_BALL_GATE_H
#define THUD_CORE_BALL_GATE_H

#include "core/ball/flight.h"

#include <thud/ball.h>

/*@ terminates \true;
    assigns \nothing;
    ensures range:           \result <==> low <= value <= high;
    ensures binary64_finite: \result && \is_finite(low) && \is_finite(high) ==> \is_finite(value);
*/
static inline bool thud_ball_within(double value, double low, double high) {
  return low <= value && value <= high;
}

/*@ terminates \true;
    assigns \nothing;
    ensures range:           \result <==> Bounded(u, limit);
    ensures binary64_finite: \result && \is_finite(limit) ==> FiniteVector(u);
*/
static inline bool thud_ball_bounded(thud_vec2 u, double limit) {
  return thud_ball_within(u.x, -limit, limit) && thud_ball_within(u.y, -limit, limit);
}

/*@ terminates \true;
    assigns \nothing;
    ensures valid: \result <==> ValidBall(ball);
*/
static inline bool thud_ball_is_valid(thud_ball ball) {
  return thud_ball_within(ball.radius, THUD_BALL_MIN_RADIUS, THUD_BALL_MAX_RADIUS) &&
         thud_ball_within(ball.mass, THUD_BALL_MIN_MASS, THUD_BALL_MAX_MASS) &&
         thud_ball_within(ball.gravity, THUD_BALL_MIN_GRAVITY, THUD_BALL_MAX_GRAVITY) &&
         thud_ball_within(ball.restitution, 0.0, 1.0) &&
         thud_ball_within(ball.rest_speed, 0.0, THUD_BALL_MAX_SPEED);
}

/*@ terminates \true;
    assigns \nothing;
    ensures range:           \result <==> InRange(state);
    ensures binary64_finite: \result ==>
      FiniteVector(state.position) && FiniteVector(state.velocity);
*/
static inline bool thud_ball_is_in_range(thud_ball_state state) {
  return thud_ball_bounded(state.position, THUD_BALL_MAX_COORDINATE) &&
         thud_ball_bounded(state.velocity, THUD_BALL_MAX_SPEED);
}

/* Above the floor, and as still as its phase says. Any motion suits THUD_BALL_FLYING. */
/*@ terminates \true;
    assigns \nothing;
    ensures consistent:     \result <==> Consistent(ball, state);
    ensures binary64_above: \result ==> \ge_double(state.position.y, ball.radius);
*/
static inline bool thud_ball_is_consistent(thud_ball ball, thud_ball_state state) {
  if (!(state.position.y >= ball.radius))
    return false;
  if (state.phase == THUD_BALL_RESTING)
    return state.position.y == ball.radius && state.velocity.y == 0.0;
  if (state.phase == THUD_BALL_HELD)
    return state.velocity.x == 0.0 && state.velocity.y == 0.0;
  return state.phase == THUD_BALL_FLYING;
}

/*@ terminates \true;
    assigns \nothing;
    ensures valid:  \result == THUD_OK <==> ValidBall(ball) && ValidState(ball, state);
    ensures causes: \result \in {THUD_OK, THUD_INVALID_BALL, THUD_INVALID_STATE};
    ensures binary64_safe: \result == THUD_OK ==> Safe(ball, state);
*/
static inline thud_status thud_ball_validate(thud_ball ball, thud_ball_state state) {
  if (!thud_ball_is_valid(ball))
    return THUD_INVALID_BALL;
  if (!thud_ball_is_in_range(state) || !thud_ball_is_consistent(ball, state))
    return THUD_INVALID_STATE;
  return THUD_OK;
}

/* m/s: the rest speed that a tick applies. */
/*@ terminates \true;
    assigns \nothing;
    ensures formula: \result == RestSpeed(ball);
*/
static inline double thud_ball_rest_speed(thud_ball ball) {
  return ball.rest_speed > THUD_BALL_MIN_REST_SPEED ? ball.rest_speed : THUD_BALL_MIN_REST_SPEED;
}

/* J */
/*@ terminates \true;
    assigns \nothing;
    ensures formula: \result == Kinetic(ball.mass, velocity.x) + Kinetic(ball.mass, velocity.y);
*/
static inline double thud_ball_kinetic_energy(thud_ball ball, thud_vec2 velocity) {
  return 0.5 * ball.mass * (velocity.x * velocity.x + velocity.y * velocity.y);
}

/* J, relative to a centre at the reference height. */
/*@ terminates \true;
    assigns \nothing;
    ensures formula: \result == ball.mass * ball.gravity * (height - reference);
*/
static inline double thud_ball_gravity_energy(thud_ball ball, double height, double reference) {
  return ball.mass * ball.gravity * (height - reference);
}

/* A tick is its impacts and one last flight, and the gate computes two energies. Doubling 2^-53
   covers compounding, as (1 + x)^n <= 1 + 2 n x while n x <= 1, and the limit's rounding. */
#define THUD_TICK_SLACK (0x1p-52 * (THUD_FLIGHT_ROUNDING + 2.0 * THUD_ENERGY_ROUNDING))
#define THUD_IMPACT_SLACK (0x1p-52 * THUD_IMPACT_ROUNDING)

/*@ logic real EnergyLimit(real energy, real ticks, real impacts) =
      energy * (1 + (ticks * THUD_TICK_SLACK + impacts * THUD_IMPACT_SLACK));

    logic double RoundedEnergyLimit(double energy, double ticks, double impacts) =
      \mul_double(energy, \add_double((double)1,
        \add_double(\mul_double(ticks, (double)THUD_TICK_SLACK),
                    \mul_double(impacts, (double)THUD_IMPACT_SLACK))));

    predicate NoRoundedGain(thud_ball ball, thud_ball_state before, thud_ball_state after,
                            double ticks, double impacts) =
      \let start = RoundedEnergy(before.position.y, before.velocity.y, ball.gravity);
      \le_double(RoundedEnergy(after.position.y, after.velocity.y, ball.gravity),
                 RoundedEnergyLimit(start, ticks, impacts));
*/

/* The most that rounding can make of an energy over that many ticks and impacts. */
/*@ terminates \true;
    assigns \nothing;
    ensures formula:          \result == EnergyLimit(energy, ticks, impacts);
    ensures allows:           energy >= 0 && ticks >= 0 && impacts >= 0 ==> \result >= energy;
    ensures binary64_formula: Identical(\result, RoundedEnergyLimit(energy, ticks, impacts));
*/
static inline double thud_ball_energy_limit(double energy, double ticks, double impacts) {
  return energy * (1.0 + (ticks * THUD_TICK_SLACK + impacts * THUD_IMPACT_SLACK));
}

/* Judges a state that comes that many ticks and impacts after a valid one, with no use of the hand
   between them. Returns THUD_OK, THUD_OUT_OF_RANGE (NaN too) or THUD_REJECTED. */
/*@ terminates \true;
    assigns \nothing;
    ensures sound: \result == THUD_OK ==>
      ValidState(ball, after) && after.velocity.x == before.velocity.x &&
      StateEnergy(ball, after) <= EnergyLimit(StateEnergy(ball, before), ticks, impacts);
    ensures complete:
      Consistent(ball, after) && after.velocity.x == before.velocity.x && ticks >= 0 &&
      impacts >= 0 && StateEnergy(ball, before) >= 0 &&
      StateEnergy(ball, after) <= StateEnergy(ball, before) ==>
        \result == THUD_OK || (\result == THUD_OUT_OF_RANGE && !InRange(after));
    ensures binary64_safe:   \result == THUD_OK ==> Safe(ball, after);
    ensures binary64_energy: \result == THUD_OK ==>
      NoRoundedGain(ball, before, after, ticks, impacts);
*/
static inline thud_status thud_ball_accept(thud_ball ball, thud_ball_state before,
                                           thud_ball_state after, double ticks, double impacts) {
  if (!thud_ball_is_in_range(after))
    return THUD_OUT_OF_RANGE;
  const double start = thud_flight_energy(before.position.y, before.velocity.y, ball.gravity);
  const double end = thud_flight_energy(after.position.y, after.velocity.y, ball.gravity);
  const double limit = thud_ball_energy_limit(start, ticks, impacts);
  if (thud_ball_is_consistent(ball, after) && after.velocity.x == before.velocity.x && end <= limit)
    return THUD_OK;
  return THUD_REJECTED;
}

#endif
