/* The states that come from outside the mechanics: the first one, and those that the hand sets. */
#include "core/ball/projection.h"
#include "core/ball/validation.h"

/*@ predicate ValidPointers(thud_ball *ball, thud_ball_state *state) =
      \valid_read(ball) && \valid(state) && \separated(ball, state);

    predicate IsAt(thud_ball_state s, real x, real y, real vx, real vy) =
      s.position.x == x && s.position.y == y && s.velocity.x == vx && s.velocity.y == vy;

    predicate HeldAt(thud_ball ball, thud_ball_state s, thud_vec2 hand) =
      s.phase == THUD_BALL_HELD && IsAt(s, hand.x, \max(ball.radius, hand.y), 0, 0);

    logic integer FreePhase(thud_ball ball, real y, real v) =
      y == ball.radius && v == 0 ? THUD_BALL_RESTING : THUD_BALL_FLYING;
*/

/*@ terminates \true;
    assigns \nothing;
    ensures always_valid: ValidBall(\result);
*/
thud_ball thud_ball_default(void) {
  thud_ball ball; /* No initializer: WP gives the wrong type to the zeros of an array in one. */
  /*@ loop invariant always_index: 0 <= i <= 8;
      loop invariant always_zero:  \forall integer k; 0 <= k < i ==> IsZero(ball.reserved[k]);
      loop assigns i, ball.reserved[0 .. 7];
      loop variant 8 - i;
  */
  for (int i = 0; i < 8; i++)
    ball.reserved[i] = 0.0;
  ball.radius = 0.2;
  ball.mass = 1.0;
  ball.restitution = 0.65;
  ball.rest_speed = 0.2;
  ball.gravity = 9.81;
  return ball;
}

/*@ requires always_pointer: \valid(state);
    terminates \true;
    assigns *state;
    ensures always_valid:     \result == THUD_OK <==> ValidBall(ball) && ValidState(ball, next);
    ensures always_validated: \result == THUD_INVALID_BALL <==> !ValidBall(ball);
    ensures always_stored:    \result == THUD_OK ==> *state == next;
    ensures always_untouched: \result != THUD_OK ==> *state == \old(*state);
    ensures binary64_safe:    \result == THUD_OK ==> Safe(ball, *state);
*/
static thud_status store_if_valid(thud_ball ball, thud_ball_state *state, thud_ball_state next) {
  const thud_status status = thud_ball_validate(ball, next);
  if (status == THUD_OK)
    *state = next;
  return status;
}

/*@ requires always_pointers: ValidPointers(ball, state);
    terminates \true;
    assigns *state;
    ensures valid:  \result == THUD_OK ==>
      ValidBall(\old(*ball)) && ValidState(\old(*ball), *state);
    ensures placed: \result == THUD_OK ==>
      IsAt(*state, position.x, position.y, velocity.x, velocity.y) &&
      state->phase == FreePhase(\old(*ball), position.y, velocity.y);
    ensures completes: ValidBall(\old(*ball)) && ValidPosition(position) &&
      position.y >= \old(ball->radius) && ValidSpeed(velocity.x) && ValidSpeed(velocity.y) ==>
        \result == THUD_OK;
    ensures always_validated: \result == THUD_INVALID_BALL <==> !ValidBall(\old(*ball));
    ensures always_untouched: \result != THUD_OK ==> *state == \old(*state);
    ensures binary64_safe:    \result == THUD_OK ==> Safe(\old(*ball), *state);
*/
thud_status thud_ball_start(const thud_ball *ball, thud_vec2 position, thud_vec2 velocity,
                            thud_ball_state *state) {
  const bool supported = position.y == ball->radius && velocity.y == 0.0;
  const thud_ball_state next = {position, velocity,
                                supported ? THUD_BALL_RESTING : THUD_BALL_FLYING};
  return store_if_valid(*ball, state, next);
}

/*@ requires always_pointers: ValidPointers(ball, state);
    terminates \true;
    assigns *state;
    ensures valid: \result == THUD_OK ==> ValidState(\old(*ball), *state);
    ensures held:  \result == THUD_OK ==> HeldAt(\old(*ball), *state, position);
    ensures completes: ValidBall(\old(*ball)) && ValidPosition(position) ==> \result == THUD_OK;
    ensures always_validated: \result == THUD_INVALID_BALL <==> !ValidBall(\old(*ball));
    ensures always_untouched: \result != THUD_OK ==> *state == \old(*state);
    ensures binary64_safe:    \result == THUD_OK ==> Safe(\old(*ball), *state);
    ensures binary64_no_nan:  \result == THUD_OK ==> FiniteVector(position);
*/
thud_status thud_ball_grab(const thud_ball *ball, thud_ball_state *state, thud_vec2 position) {
  if (!thud_ball_is_valid(*ball))
    return THUD_INVALID_BALL;
  if (!thud_ball_is_valid_position(position))
    return THUD_OUT_OF_RANGE;
  const thud_ball_state next = {
      {position.x, thud_project_height(ball->radius, position.y)}, {0.0, 0.0}, THUD_BALL_HELD};
  return store_if_valid(*ball, state, next);
}

/*@ requires always_pointers: ValidPointers(ball, state);
    terminates \true;
    assigns *state;
    ensures valid: \result == THUD_OK ==> ValidState(\old(*ball), *state);
    ensures held:  \result == THUD_OK ==> HeldAt(\old(*ball), *state, position);
    ensures completes: ValidBall(\old(*ball)) && ValidPosition(position) &&
      \old(state->phase) == THUD_BALL_HELD ==> \result == THUD_OK;
    ensures always_was_held:  \result == THUD_OK ==> \old(state->phase) == THUD_BALL_HELD;
    ensures always_validated: \result == THUD_INVALID_BALL <==> !ValidBall(\old(*ball));
    ensures always_untouched: \result != THUD_OK ==> *state == \old(*state);
    ensures binary64_safe:    \result == THUD_OK ==> Safe(\old(*ball), *state);
*/
thud_status thud_ball_move(const thud_ball *ball, thud_ball_state *state, thud_vec2 position) {
  if (!thud_ball_is_valid(*ball))
    return THUD_INVALID_BALL;
  if (state->phase != THUD_BALL_HELD)
    return THUD_NOT_HELD;
  return thud_ball_grab(ball, state, position);
}

/*@ requires always_pointers: ValidPointers(ball, state);
    terminates \true;
    assigns *state;
    ensures valid:   \result == THUD_OK ==> ValidState(\old(*ball), *state);
    ensures dropped: \result == THUD_OK ==>
      IsAt(*state, \old(state->position.x), \old(state->position.y), 0, 0) &&
      state->phase == FreePhase(\old(*ball), \old(state->position.y), 0);
    ensures completes: ValidBall(\old(*ball)) && \old(ValidState(*ball, *state)) &&
      \old(state->phase) == THUD_BALL_HELD ==> \result == THUD_OK;
    ensures always_was_held:  \result == THUD_OK ==> \old(state->phase) == THUD_BALL_HELD;
    ensures always_validated: \result == THUD_INVALID_BALL <==> !ValidBall(\old(*ball));
    ensures always_untouched: \result != THUD_OK ==> *state == \old(*state);
    ensures binary64_safe:    \result == THUD_OK ==> Safe(\old(*ball), *state);
*/
thud_status thud_ball_release(const thud_ball *ball, thud_ball_state *state) {
  if (!thud_ball_is_valid(*ball))
    return THUD_INVALID_BALL;
  if (state->phase != THUD_BALL_HELD)
    return THUD_NOT_HELD;
  return thud_ball_start(ball, state->position, (thud_vec2){0.0, 0.0}, state);
}
