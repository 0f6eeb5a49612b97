/* Any number of ticks, as a caller would write them. Only the prover reads this file, and it knows
   the shipped tick by its proved contract. */
#include "core/ball/tick.c"

/*@ requires valid: ValidBall(ball) && ValidState(ball, state);
    terminates \true;
    assigns \nothing;
    ensures valid:        ValidState(ball, \result);
    ensures energy_bound: StateEnergy(ball, \result) <= StateEnergy(ball, state);
*/
static thud_ball_state tick_once(thud_ball ball, thud_ball_state state, double dt) {
  const thud_ball settings = ball;
  thud_ball_state next = state;
  thud_tick_log log = {0};
  thud_ball_tick(&settings, &next, dt, &log);
  return next;
}

/* The ticks may have any lengths, and any of them may fail. */
/*@ requires valid: ValidBall(ball) && ValidState(ball, start);
    requires always_lengths: ticks >= 0 && \valid_read(lengths + (0 .. ticks - 1));
    terminates \true;
    assigns \nothing;
    ensures energy_bound: StateEnergy(ball, \result) <= StateEnergy(ball, start);
    ensures ceiling:
      Confined(ball.radius, StateEnergy(ball, start), \result.position.y, ball.gravity);
*/
static thud_ball_state tick_repeatedly(thud_ball ball, thud_ball_state start, const double *lengths,
                                       long ticks) {
  thud_ball_state state = start;
  /*@ loop invariant always_index: 0 <= i <= ticks;
      loop invariant valid:        ValidState(ball, state);
      loop invariant energy_bound: StateEnergy(ball, state) <= StateEnergy(ball, start);
      loop assigns i, state;
      loop variant ticks - i;
  */
  for (long i = 0; i < ticks; i++)
    state = tick_once(ball, state, lengths[i]);
  //@ ghost lemma_signs(ball, state);
  return state;
}
