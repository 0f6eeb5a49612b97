/* A tick of the ball: exact flights from impact to impact, then the gate. */
#include "core/ball_gate.h"

#include <stddef.h>

#ifdef __FRAMAC__
#include "proofs/ball_lemmas.h"
#endif

/* The vertical motion, part of the way through a tick. */
typedef struct {
  double y, v;
  double time;      /* s, from the start of the tick */
  double discarded; /* J */
  int impacts;
  bool resting;
} progress;

/*@ // `now` lies on the exact motion from `start`, at its start or just after an impact.
    predicate OnCourse(thud_ball ball, thud_ball_state start, progress now) =
      Hops(ball, start, now.impacts, now.time, now.y, now.v);

    predicate Sound(thud_ball ball, thud_ball_state start, real dt, progress now) =
      now.y >= ball.radius && 0 <= now.time <= dt &&
      Energy(now.y, now.v, ball.gravity) <= StateEnergy(ball, start) &&
      (now.resting ==> now.y == ball.radius && now.v == 0) &&
      0 <= now.discarded <= Kinetic(ball.mass, RestSpeed(ball));
*/

/*@ terminates \true;
    assigns \nothing;
    ensures minimum: \result == \min(a, b);
*/
static double earlier(double a, double b) {
  return a < b ? a : b;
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
  const bool stops = speed <= thud_ball_rest_speed(ball);
  const double out = stops ? 0.0 : thud_rebound_speed(ball.restitution, speed);
  return (thud_impact){time, -speed, out, ball.mass * (out + speed)};
}

/*@ requires valid: mass > 0 && speed >= 0;
    terminates \true;
    assigns \nothing;
    ensures formula: \result == (speed <= rest_speed ? Kinetic(mass, speed) : 0);
    ensures bounded: 0 <= \result <= Kinetic(mass, rest_speed);
*/
static double discarded_energy(double mass, double rest_speed, double speed) {
  return speed <= rest_speed ? 0.5 * mass * speed * speed : 0.0;
}

/* Rounding can put the root just past the end of a tick that holds it; it is then at the end. */
/*@ requires valid: ValidBall(ball) && now.y >= ball.radius;
    requires soon:  \forall real t; Lands(ball.radius, now.y, now.v, ball.gravity, t) ==> t <= dt - now.time;
    terminates \true;
    assigns \nothing;
    ensures in_tick: now.time <= \result.time <= dt;
    ensures lawful:  Lawful(ball, \result) && \result.velocity_out >= 0;
    ensures lands:   Lands(ball.radius, now.y, now.v, ball.gravity, \result.time - now.time);
    ensures arrives: \result.velocity_in == Velocity(now.v, ball.gravity, \result.time - now.time);
    ensures no_gain: Energy(ball.radius, \result.velocity_out, ball.gravity) <= Energy(now.y, now.v, ball.gravity);
*/
static thud_impact next_impact(thud_ball ball, progress now, double dt) {
  const double flight = thud_time_of_impact(ball.radius, now.y, now.v, ball.gravity);
  const double speed = thud_impact_speed(ball.radius, now.y, now.v, ball.gravity);
  const thud_impact impact = collide(ball, earlier(now.time + flight, dt), speed);
  //@ ghost recall_landing(ball.radius, now.y, now.v, ball.gravity, flight, speed, impact.velocity_out);
  return impact;
}

/*@ predicate Room(thud_impact *impacts, integer capacity) =
      capacity > 0 ==> \valid(impacts + (0 .. capacity - 1));
*/

/* Follows the ball to the last impact of the tick, or to the first one past the limit. */
/*@ requires valid: ValidBall(ball) && Consistent(ball, start) && dt >= 0;
    requires always_room: Room(impacts, capacity);
    terminates \true;
    assigns impacts[0 .. capacity - 1];
    ensures always_count: 0 <= \result.impacts <= THUD_BALL_MAX_IMPACTS + 1;
    ensures on_course: OnCourse(ball, start, \result);
    ensures sound:     Sound(ball, start, dt, \result);
    ensures last:      \result.impacts <= THUD_BALL_MAX_IMPACTS && !\result.resting ==>
      Height(\result.y, \result.v, ball.gravity, dt - \result.time) >= ball.radius;
    ensures no_impact: \result.impacts == 0 ==>
      \result.y == start.position.y && \result.v == start.velocity.y && \result.time == 0 &&
      (\result.resting <==> start.phase == THUD_BALL_RESTING);
    ensures needed: \result.impacts > 0 ==> start.phase != THUD_BALL_RESTING &&
      Height(start.position.y, start.velocity.y, ball.gravity, dt) <= ball.radius;
*/
static progress bounce(thud_ball ball, thud_ball_state start, double dt, thud_impact *impacts,
                       int capacity) {
  progress now = {
      start.position.y, start.velocity.y, 0.0, 0.0, 0, start.phase == THUD_BALL_RESTING};
  /*@ loop invariant always_count: 0 <= now.impacts <= THUD_BALL_MAX_IMPACTS + 1;
      loop invariant on_course: OnCourse(ball, start, now);
      loop invariant sound:     Sound(ball, start, dt, now);
      loop invariant no_impact: now.impacts == 0 ==>
        now.y == start.position.y && now.v == start.velocity.y && now.time == 0 &&
        (now.resting <==> start.phase == THUD_BALL_RESTING);
      loop invariant needed: now.impacts > 0 ==> start.phase != THUD_BALL_RESTING &&
        Height(start.position.y, start.velocity.y, ball.gravity, dt) <= ball.radius;
      loop assigns now, impacts[0 .. capacity - 1];
      loop variant THUD_BALL_MAX_IMPACTS - now.impacts;
  */
  while (!now.resting && now.impacts <= THUD_BALL_MAX_IMPACTS &&
         thud_flight_lands(ball.radius, now.y, now.v, ball.gravity, dt - now.time)) {
    const thud_impact impact = next_impact(ball, now, dt);
    if (now.impacts < capacity)
      impacts[now.impacts] = impact;
    now = (progress){
        .y = ball.radius,
        .v = impact.velocity_out,
        .time = impact.time,
        .discarded = discarded_energy(ball.mass, thud_ball_rest_speed(ball), -impact.velocity_in),
        .impacts = now.impacts + 1,
        .resting = impact.velocity_out == 0.0};
  }
  return now;
}

/* Spends the rest of the tick, which holds no impact. */
static thud_ball_state coast(thud_ball ball, thud_ball_state start, progress now, double dt) {
  thud_ball_state end = start;
  if (start.velocity.x != 0.0) /* Adding zero would turn -0 into +0. */
    end.position.x += start.velocity.x * dt;
  if (now.resting) {
    end.position.y = now.y;
    end.velocity.y = now.v;
    end.phase = THUD_BALL_RESTING;
  } else if (start.phase == THUD_BALL_FLYING) {
    end.position.y = thud_flight_height(now.y, now.v, ball.gravity, dt - now.time);
    end.velocity.y = thud_flight_velocity(now.v, ball.gravity, dt - now.time);
  }
  return end;
}

thud_status thud_ball_tick(const thud_ball *ball, thud_ball_state *state, double dt,
                           thud_tick_log *log) {
  thud_tick_log unused = {0};
  if (!log)
    log = &unused;
  const thud_ball b = *ball;
  const thud_ball_state start = *state;
  log->count = 0;
  log->elapsed = log->discarded = 0.0;
  thud_status status = thud_ball_validate(b, start);
  if (status != THUD_OK)
    return status;
  if (!thud_ball_within(dt, THUD_BALL_MIN_DT, THUD_BALL_MAX_DT))
    return THUD_INVALID_TICK;
  if (start.phase == THUD_BALL_HELD) {
    log->elapsed = dt;
    return THUD_OK;
  }
  const progress now = bounce(b, start, dt, log->impacts, log->impacts ? log->capacity : 0);
  if (now.impacts > THUD_BALL_MAX_IMPACTS)
    return THUD_TOO_MANY_IMPACTS;
  const thud_ball_state end = coast(b, start, now, dt);
  status = thud_ball_accept(b, start, end, 1.0, now.impacts);
  if (status != THUD_OK)
    return status;
  *state = end;
  log->count = now.impacts;
  log->elapsed = now.time + (dt - now.time);
  log->discarded = now.discarded;
  return THUD_OK;
}
