/* What a ball's settings and states must satisfy. Any values may be passed, NaN included. */
#ifndef THUD_CORE_BALL_VALIDATION_H
#define THUD_CORE_BALL_VALIDATION_H

#include "core/root.h"

#include <stdbool.h>
#include <thud/ball.h>

#ifdef __FRAMAC__
#include "proofs/ball/logic.h"
#endif

/*@ terminates \true;
    assigns \nothing;
    ensures always_range: \result <==> Within(value, low, high);
*/
static inline bool thud_ball_within(double value, double low, double high) {
  return low <= value && value <= high;
}

/*@ terminates \true;
    assigns \nothing;
    ensures always_zero: \result <==> ReservedAreZero(ball);
*/
static inline bool thud_ball_reserved_are_zero(thud_ball ball) {
  /*@ loop invariant always_index: 0 <= i <= 8;
      loop invariant always_zero:  \forall integer k; 0 <= k < i ==> IsZero(ball.reserved[k]);
      loop assigns i;
      loop variant 8 - i;
  */
  for (int i = 0; i < 8; i++)
    if (!thud_ball_within(ball.reserved[i], 0.0, 0.0)) /* WP mistypes `==` on an array member. */
      return false;
  return true;
}

/*@ terminates \true;
    assigns \nothing;
    ensures always_valid: \result <==> ValidBall(ball);
*/
static inline bool thud_ball_is_valid(thud_ball ball) {
  return thud_ball_within(ball.radius, THUD_BALL_MIN_RADIUS, THUD_BALL_MAX_RADIUS) &&
         thud_ball_within(ball.mass, THUD_BALL_MIN_MASS, THUD_BALL_MAX_MASS) &&
         thud_ball_within(ball.gravity, THUD_BALL_MIN_GRAVITY, THUD_BALL_MAX_GRAVITY) &&
         thud_ball_within(ball.restitution, 0.0, 1.0) &&
         thud_ball_within(ball.rest_speed, 0.0, THUD_BALL_MAX_SPEED) &&
         thud_ball_reserved_are_zero(ball);
}

/*@ terminates \true;
    assigns \nothing;
    ensures always_range:    \result <==> ValidPosition(position);
    ensures binary64_finite: \result ==> FiniteVector(position);
*/
static inline bool thud_ball_is_valid_position(thud_vec2 position) {
  return thud_ball_within(position.x, -THUD_BALL_MAX_COORDINATE, THUD_BALL_MAX_COORDINATE) &&
         thud_ball_within(position.y, -THUD_BALL_MAX_COORDINATE, THUD_BALL_MAX_COORDINATE);
}

/*@ terminates \true;
    assigns \nothing;
    ensures always_range:    \result <==> InRange(state);
    ensures binary64_finite: \result ==>
      FiniteVector(state.position) && FiniteVector(state.velocity);
*/
static inline bool thud_ball_is_in_range(thud_ball_state state) {
  return thud_ball_is_valid_position(state.position) &&
         thud_ball_within(state.velocity.x, -THUD_BALL_MAX_SPEED, THUD_BALL_MAX_SPEED) &&
         thud_ball_within(state.velocity.y, -THUD_BALL_MAX_SPEED, THUD_BALL_MAX_SPEED);
}

/* Above the floor, and as still as its phase says. Any motion suits THUD_BALL_FLYING. */
/*@ terminates \true;
    assigns \nothing;
    ensures always_consistent: \result <==> Consistent(ball, state);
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
    ensures always_valid:  \result == THUD_OK <==> ValidBall(ball) && ValidState(ball, state);
    ensures always_ball:   \result == THUD_INVALID_BALL <==> !ValidBall(ball);
    ensures always_status: \result \in {THUD_OK, THUD_INVALID_BALL, THUD_INVALID_STATE};
    ensures binary64_safe: \result == THUD_OK ==> Safe(ball, state);
*/
static inline thud_status thud_ball_validate(thud_ball ball, thud_ball_state state) {
  if (!thud_ball_is_valid(ball))
    return THUD_INVALID_BALL;
  if (!thud_ball_is_in_range(state) || !thud_ball_is_consistent(ball, state))
    return THUD_INVALID_STATE;
  return THUD_OK;
}

#endif
