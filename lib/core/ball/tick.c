/* A tick of the ball: validation, the motion, and then the gate. */
#include "core/ball/gate.h"
#include "core/ball/motion.h"

#include <stddef.h>

#ifdef __FRAMAC__
#include "proofs/ball/lemmas.h"
#endif

/* On failure, the motion is all zero. */
typedef struct {
  thud_status status;
  thud_ball_motion motion;
} outcome;

/*@ predicate ValidTick(thud_ball ball, thud_ball_state start, double dt) =
      ValidBall(ball) && ValidState(ball, start) && ValidDuration(dt);

    predicate NamesInvalidInput(thud_ball ball, thud_ball_state start, double dt,
                                thud_status status) =
      (status == THUD_INVALID_BALL <==> !ValidBall(ball)) &&
      (status == THUD_INVALID_STATE <==> ValidBall(ball) && !ValidState(ball, start)) &&
      (status == THUD_INVALID_TICK <==>
        ValidBall(ball) && ValidState(ball, start) && !ValidDuration(dt));

    predicate FailsOnlyPastLimit(thud_ball ball, thud_ball_state start, real dt,
                                 thud_status status) =
      status == THUD_OK || (status == THUD_OUT_OF_RANGE && LeavesRange(ball, start, dt)) ||
      (status == THUD_TOO_MANY_IMPACTS && HasImpacts(ball, start, dt, THUD_BALL_MAX_IMPACTS + 1));
*/

/*@ requires always_writable: Writable(impacts, capacity);
    terminates \true;
    assigns impacts[0 .. capacity - 1];
    ensures always_count:     0 <= \result.motion.impacts <= THUD_BALL_MAX_IMPACTS;
    ensures always_validated: NamesInvalidInput(ball, start, dt, \result.status);
    ensures always_cleared:   \result.status != THUD_OK ==> \result.motion.impacts == 0 &&
      IsZero(\result.motion.elapsed) && IsZero(\result.motion.discarded);
    ensures completes: ValidTick(ball, start, dt) ==>
      FailsOnlyPastLimit(ball, start, dt, \result.status);
    ensures exact:     \result.status == THUD_OK ==>
      InRange(\result.motion.end) && IsExact(ball, start, dt, \result.motion);
    ensures recorded:  Recorded(ball, start, impacts, capacity, \result.motion.impacts);
    ensures binary64_accepted: \result.status == THUD_OK ==>
      Safe(ball, \result.motion.end) && (Still(start) ==> \result.motion.end == start) &&
      WithinRoundedLimit(ball, start, \result.motion.end, (double)1,
                         (double)\result.motion.impacts);
*/
static outcome attempt(thud_ball ball, thud_ball_state start, double dt, thud_impact *impacts,
                       int capacity) {
  const thud_status validity = thud_ball_validate(ball, start);
  if (validity != THUD_OK)
    return (outcome){.status = validity};
  if (!thud_ball_within(dt, THUD_BALL_MIN_DT, THUD_BALL_MAX_DT))
    return (outcome){.status = THUD_INVALID_TICK};
  //@ ghost lemma_signs(ball, start);
  const thud_ball_motion motion = thud_ball_advance(ball, start, dt, impacts, capacity);
  if (motion.impacts > THUD_BALL_MAX_IMPACTS)
    return (outcome){.status = THUD_TOO_MANY_IMPACTS};
  const thud_status verdict = thud_ball_accept(ball, start, motion.end, 1.0, motion.impacts);
  //@ assert range: verdict != THUD_OK ==> verdict == THUD_OUT_OF_RANGE && !InRange(motion.end);
  if (verdict != THUD_OK)
    return (outcome){.status = verdict};
  return (outcome){THUD_OK, motion};
}

/*@ requires always_pointers: \valid(state) && (log == \null || \valid(log)) &&
      \separated(state, log);
    terminates \true;
    assigns *state, log->count, log->elapsed, log->discarded;
    ensures always_state: *state == end;
    ensures always_count: log != \null ==> log->count == motion.impacts;
    ensures sums:         log != \null ==>
      log->elapsed == motion.elapsed && log->discarded == motion.discarded;
    ensures binary64_sums: log != \null ==>
      Identical(log->elapsed, motion.elapsed) && Identical(log->discarded, motion.discarded);
*/
static void store(thud_ball_state end, thud_ball_motion motion, thud_ball_state *state,
                  thud_tick_log *log) {
  if (log) {
    log->count = motion.impacts;
    log->elapsed = motion.elapsed;
    log->discarded = motion.discarded;
  }
  *state = end;
}

/*@ requires always_pointers: \valid_read(ball) && \valid(state) && \separated(state, log);
    requires always_log: log != \null ==> \valid(log) && (log->impacts != \null ==>
      Writable(log->impacts, log->capacity) &&
      \separated(state, log, log->impacts + (0 .. log->capacity - 1)));
    terminates \true;
    assigns *state, log->count, log->elapsed, log->discarded, log->impacts[0 .. log->capacity - 1];

    ensures always_validated: NamesInvalidInput(\old(*ball), \old(*state), dt, \result);
    ensures always_untouched: \result != THUD_OK ==> *state == \old(*state);
    ensures always_cleared:   \result != THUD_OK && log != \null ==>
      log->count == 0 && IsZero(log->elapsed) && IsZero(log->discarded);
    ensures completes: \old(ValidTick(*ball, *state, dt)) ==>
      FailsOnlyPastLimit(\old(*ball), \old(*state), dt, \result);
    ensures valid:     \result == THUD_OK ==> ValidState(\old(*ball), *state);

    ensures nonpenetration: \result == THUD_OK ==> state->position.y >= \old(ball->radius);
    ensures exact_motion:   \result == THUD_OK && \old(state->phase) == THUD_BALL_FLYING ==>
      \exists integer n; (log != \null ==> n == log->count) &&
        Moves(\old(*ball), \old(*state), dt, n, state->position.y, state->velocity.y);
    ensures horizontal:     \result == THUD_OK ==> state->velocity.x == \old(state->velocity.x) &&
      state->position.x == \old(UniformMotion(state->position.x, state->velocity.x, dt));
    ensures supported:      \result == THUD_OK && \old(state->phase) != THUD_BALL_FLYING ==>
      state->position.y == \old(state->position.y) && state->phase == \old(state->phase) &&
      (log != \null ==> log->count == 0);

    ensures energy_bound:   \result == THUD_OK ==>
      StateEnergy(\old(*ball), *state) <= \old(StateEnergy(*ball, *state));
    ensures conservation:   \result == THUD_OK && log != \null && log->count == 0 ==>
      StateEnergy(\old(*ball), *state) == \old(StateEnergy(*ball, *state));

    ensures elapsed:   \result == THUD_OK && log != \null ==> log->elapsed == dt;
    ensures recorded:  log != \null && log->impacts != \null ==>
      Recorded(\old(*ball), \old(*state), log->impacts, log->capacity, log->count);
    ensures discarded: \result == THUD_OK && log != \null ==>
      Discards(\old(*ball), \old(*state), log->count, log->discarded) &&
      0 <= log->discarded <= \old(Kinetic(ball->mass, RestSpeed(*ball)));

    ensures binary64_safe:   \result == THUD_OK ==> Safe(\old(*ball), *state);
    ensures binary64_energy: \result == THUD_OK ==>
      \exists int n; 0 <= n <= THUD_BALL_MAX_IMPACTS && (log != \null ==> n == log->count) &&
        WithinRoundedLimit(\old(*ball), \old(*state), *state, (double)1, (double)n);
    ensures binary64_fixed_point: \old(Still(*state)) ==> *state == \old(*state);
*/
thud_status thud_ball_tick(const thud_ball *ball, thud_ball_state *state, double dt,
                           thud_tick_log *log) {
  thud_impact *const impacts = log ? log->impacts : NULL;
  const thud_ball_state start = *state;
  const outcome tick = attempt(*ball, start, dt, impacts, impacts ? log->capacity : 0);
  //@ ghost Attempted:;
  store(tick.status == THUD_OK ? tick.motion.end : start, tick.motion, state, log);
  /*@ assert impacts_kept: impacts != \null ==> \forall integer i; 0 <= i < log->capacity ==>
        impacts[i] == \at(impacts[i], Attempted); */
  //@ assert binary64_still: \at(Still(*state), Pre) ==> *state == \at(*state, Pre);
  return tick.status;
}
