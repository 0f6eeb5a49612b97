#include "core/ball/motion.h"

#include "core/ball/flight.h"

#ifdef __FRAMAC__
#include "proofs/ball/lemmas.h"
#endif

/* The vertical motion, part of the way through a tick. */
typedef struct {
  double y, v;
  double time;      /* s, from the start of the tick */
  double discarded; /* J */
  int impacts;
  bool resting;
} progress;

/*@ // `now` lies on the exact motion from `start`: at its beginning, or just after an impact.
    predicate OnTrajectory(thud_ball ball, thud_ball_state start, real dt, progress now) =
      Hops(ball, start, now.impacts, now.time, now.y, now.v) &&
      now.y >= ball.radius && 0 <= now.time <= dt &&
      Energy(now.y, now.v, ball.gravity) <= StateEnergy(ball, start) &&
      (now.resting ==> now.y == ball.radius && now.v == 0) &&
      (now.impacts > 0 && now.v == 0 ==> now.resting) &&
      Discards(ball, start, now.impacts, now.discarded) &&
      0 <= now.discarded <= Kinetic(ball.mass, RestSpeed(ball)) &&
      (now.impacts == 0 ==>
        now.y == start.position.y && now.v == start.velocity.y && now.time == 0 && !now.resting);

    predicate NoImpactBefore(thud_ball ball, progress now, real dt) =
      now.resting || Height(now.y, now.v, ball.gravity, dt - now.time) >= ball.radius;

    predicate LandsBy(thud_ball ball, progress now, real dt) =
      \forall real t; Lands(ball.radius, now.y, now.v, ball.gravity, t) ==> t <= dt - now.time;

    predicate IsNextImpact(thud_ball ball, progress now, thud_impact impact) =
      Lands(ball.radius, now.y, now.v, ball.gravity, impact.time - now.time) &&
      impact.velocity_in == Velocity(now.v, ball.gravity, impact.time - now.time) &&
      Lawful(ball, impact) &&
      Energy(ball.radius, impact.velocity_out, ball.gravity) <= Energy(now.y, now.v, ball.gravity);
*/

/*@ terminates \true;
    assigns \nothing;
    ensures minimum: \result == \min(a, b);
*/
static double minimum(double a, double b) {
  return a < b ? a : b;
}

/* m/s: the rest speed that an impact applies. */
/*@ terminates \true;
    assigns \nothing;
    ensures formula: \result == RestSpeed(ball);
*/
static double rest_speed(thud_ball ball) {
  return ball.rest_speed > THUD_BALL_MIN_REST_SPEED ? ball.rest_speed : THUD_BALL_MIN_REST_SPEED;
}

/*@ requires valid: ValidBall(ball) && speed >= 0;
    terminates \true;
    assigns \nothing;
    ensures given:  \result.time == time && \result.velocity_in == -speed;
    ensures lawful: Lawful(ball, \result);
    ensures slower: 0 <= \result.velocity_out <= speed;
    ensures keeps_e_squared: speed > RestSpeed(ball) ==>
      Kinetic(ball.mass, \result.velocity_out) ==
        ball.restitution * ball.restitution * Kinetic(ball.mass, \result.velocity_in);
    ensures impulse: speed > RestSpeed(ball) ==>
      \result.impulse == -ball.mass * (1 + ball.restitution) * \result.velocity_in;
*/
static thud_impact collide(thud_ball ball, double time, double speed) {
  const bool stops = speed <= rest_speed(ball);
  const double out = stops ? 0.0 : thud_rebound_speed(ball.restitution, speed);
  return (thud_impact){time, -speed, out, ball.mass * (out + speed)};
}

/*@ requires valid: ValidBall(ball) && speed >= 0;
    terminates \true;
    assigns \nothing;
    ensures formula: \result == Discarded(ball, -speed);
    ensures bounded: 0 <= \result <= Kinetic(ball.mass, RestSpeed(ball));
*/
static double discarded_energy(thud_ball ball, double speed) {
  return speed <= rest_speed(ball) ? 0.5 * ball.mass * speed * speed : 0.0;
}

/* Rounding can put the root just past the end of a tick that holds it; it is then at the end. */
/*@ requires due: ValidBall(ball) && now.y >= ball.radius && LandsBy(ball, now, dt);
    terminates \true;
    assigns \nothing;
    ensures exact: IsNextImpact(ball, now, \result) && \result.time <= dt;
*/
static thud_impact next_impact(thud_ball ball, progress now, double dt) {
  const double flight = thud_time_of_impact(ball.radius, now.y, now.v, ball.gravity);
  //@ assert in_tick: now.time + flight <= dt;
  const double speed = thud_impact_speed(ball.radius, now.y, now.v, ball.gravity);
  const thud_impact impact = collide(ball, minimum(now.time + flight, dt), speed);
  /*@ ghost lemma_landing(ball.radius, now.y, now.v, ball.gravity, flight, speed,
                          impact.velocity_out); */
  return impact;
}

/*@ requires always_count: 0 <= now.impacts <= THUD_BALL_MAX_IMPACTS;
    requires flying: ValidBall(ball) && OnTrajectory(ball, start, dt, now) && !now.resting;
    requires exact:  IsNextImpact(ball, now, impact) && impact.time <= dt;
    terminates \true;
    assigns \nothing;
    ensures always_count:  \result.impacts == now.impacts + 1;
    ensures on_trajectory: OnTrajectory(ball, start, dt, \result);
    ensures described:     Describes(ball, start, now.impacts + 1, impact);
*/
static progress after_impact(thud_ball ball, progress now, thud_impact impact)
/*@ ghost (thud_ball_state start, double dt) */ {
  /*@ ghost
    lemma_flight(ball, start, now.y, now.v, ball.gravity, impact.time - now.time);
    lemma_hop(ball, start, now.impacts, now.time, now.y, now.v, impact.time, impact.velocity_in,
              impact.velocity_out);
  */
  const double discarded = discarded_energy(ball, -impact.velocity_in);
  //@ assert discards: Discards(ball, start, now.impacts + 1, discarded);
  return (progress){.y = ball.radius,
                    .v = impact.velocity_out,
                    .time = impact.time,
                    .discarded = discarded,
                    .impacts = now.impacts + 1,
                    .resting = impact.velocity_out == 0.0};
}

/* Follows a flying ball to the last impact of the tick, or to the first one past the limit. */
/*@ requires valid: ValidBall(ball) && start.position.y >= ball.radius && dt >= 0;
    requires always_writable: Writable(impacts, capacity);
    terminates \true;
    assigns impacts[0 .. capacity - 1];
    ensures always_count:  0 <= \result.impacts <= THUD_BALL_MAX_IMPACTS + 1;
    ensures on_trajectory: OnTrajectory(ball, start, dt, \result);
    ensures last:          \result.impacts <= THUD_BALL_MAX_IMPACTS ==>
      NoImpactBefore(ball, \result, dt);
    ensures recorded:      Recorded(ball, start, impacts, capacity, \result.impacts);
*/
static progress bounce(thud_ball ball, thud_ball_state start, double dt, thud_impact *impacts,
                       int capacity) {
  progress now = {.y = start.position.y, .v = start.velocity.y};
  /*@ loop invariant always_count:  0 <= now.impacts <= THUD_BALL_MAX_IMPACTS + 1;
      loop invariant on_trajectory: OnTrajectory(ball, start, dt, now);
      loop invariant recorded:      Recorded(ball, start, impacts, capacity, now.impacts);
      loop assigns now, impacts[0 .. capacity - 1];
      loop variant THUD_BALL_MAX_IMPACTS - now.impacts;
  */
  while (!now.resting && now.impacts <= THUD_BALL_MAX_IMPACTS &&
         thud_flight_lands(ball.radius, now.y, now.v, ball.gravity, dt - now.time)) {
    const thud_impact impact = next_impact(ball, now, dt);
    if (now.impacts < capacity)
      impacts[now.impacts] = impact;
    now = after_impact(ball, now, impact) /*@ ghost (start, dt) */;
  }
  return now;
}

/* Spends the rest of the tick, which holds no impact. */
/*@ requires on_trajectory: ValidBall(ball) && OnTrajectory(ball, start, dt, now);
    requires last:          NoImpactBefore(ball, now, dt);
    terminates \true;
    assigns \nothing;
    ensures consistent: Consistent(ball, \result) && \result.phase != THUD_BALL_HELD;
    ensures vertical:
      \result.position.x == start.position.x && \result.velocity.x == start.velocity.x;
    ensures exact:      Moves(ball, start, dt, now.impacts, \result.position.y, \result.velocity.y);
    ensures conserves:  StateEnergy(ball, \result) == Energy(now.y, now.v, ball.gravity);
*/
static thud_ball_state coast(thud_ball ball, thud_ball_state start, progress now, double dt) {
  thud_ball_state end = {{start.position.x, now.y}, {start.velocity.x, now.v}, THUD_BALL_RESTING};
  if (!now.resting) {
    //@ ghost lemma_flight(ball, start, now.y, now.v, ball.gravity, dt - now.time);
    end.position.y = thud_flight_height(now.y, now.v, ball.gravity, dt - now.time);
    end.velocity.y = thud_flight_velocity(now.v, ball.gravity, dt - now.time);
    end.phase = THUD_BALL_FLYING;
  }
  /*@ assert coasts: Coasts(ball, StateEnergy(ball, start), now.y, now.v, dt - now.time,
                            end.position.y, end.velocity.y); */
  return end;
}

/* The floor has no friction, so the horizontal motion is the same in every phase. */
/*@ terminates \true;
    assigns \nothing;
    ensures uniform:        \result == UniformMotion(x, velocity, dt);
    ensures binary64_still: IsZero(velocity) ==> Identical(\result, x);
*/
static double slide(double x, double velocity, double dt) {
  return velocity == 0.0 ? x : x + velocity * dt; /* Adding zero would turn -0 into +0. */
}

thud_ball_motion thud_ball_advance(thud_ball ball, thud_ball_state start, double dt,
                                   thud_impact *impacts, int capacity) {
  //@ ghost lemma_signs(ball, start);
  progress now = {0};
  thud_ball_state end = start;
  if (start.phase == THUD_BALL_FLYING) {
    now = bounce(ball, start, dt, impacts, capacity);
    if (now.impacts > THUD_BALL_MAX_IMPACTS)
      return (thud_ball_motion){.impacts = now.impacts};
    end = coast(ball, start, now, dt);
  }
  end.position.x = slide(start.position.x, start.velocity.x, dt);
  return (thud_ball_motion){now.impacts, now.time + (dt - now.time), now.discarded, end};
}
