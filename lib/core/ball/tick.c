/* A tick of the ball: exact flights from impact to impact, then the gate. */
#include "core/ball/gate.h"

#include <stddef.h>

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
    predicate OnCourse(thud_ball ball, thud_ball_state start, real dt, progress now) =
      Hops(ball, start, now.impacts, now.time, now.y, now.v) &&
      now.y >= ball.radius && 0 <= now.time <= dt &&
      Energy(now.y, now.v, ball.gravity) <= StateEnergy(ball, start) &&
      (now.resting ==> now.y == ball.radius && now.v == 0) &&
      0 <= now.discarded <= Kinetic(ball.mass, RestSpeed(ball)) &&
      (now.impacts == 0 ==>
        now.y == start.position.y && now.v == start.velocity.y && now.time == 0 && !now.resting);

    predicate Clear(thud_ball ball, progress now, real dt) =
      now.resting || Height(now.y, now.v, ball.gravity, dt - now.time) >= ball.radius;

    predicate Due(thud_ball ball, progress now, real dt) =
      \forall real t; Lands(ball.radius, now.y, now.v, ball.gravity, t) ==> t <= dt - now.time;

    predicate Ends(thud_ball ball, progress now, thud_impact impact) =
      Lands(ball.radius, now.y, now.v, ball.gravity, impact.time - now.time) &&
      impact.velocity_in == Velocity(now.v, ball.gravity, impact.time - now.time) &&
      Lawful(ball, impact) &&
      Energy(ball.radius, impact.velocity_out, ball.gravity) <= Energy(now.y, now.v, ball.gravity);

    predicate Room(thud_impact *impacts, integer capacity) =
      capacity > 0 ==> \valid(impacts + (0 .. capacity - 1));
*/

/*@ terminates \true;
    assigns \nothing;
    ensures minimum: \result == \min(a, b);
*/
static double least(double a, double b) {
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
/*@ requires due: ValidBall(ball) && now.y >= ball.radius && Due(ball, now, dt);
    terminates \true;
    assigns \nothing;
    ensures exact: Ends(ball, now, \result) && \result.time <= dt;
*/
static thud_impact next_impact(thud_ball ball, progress now, double dt) {
  const double flight = thud_time_of_impact(ball.radius, now.y, now.v, ball.gravity);
  //@ assert in_tick: now.time + flight <= dt;
  const double speed = thud_impact_speed(ball.radius, now.y, now.v, ball.gravity);
  const thud_impact impact = collide(ball, least(now.time + flight, dt), speed);
  /*@ ghost lemma_landing(ball.radius, now.y, now.v, ball.gravity, flight, speed,
                          impact.velocity_out); */
  return impact;
}

/*@ requires always_count: 0 <= now.impacts <= THUD_BALL_MAX_IMPACTS;
    requires on_course: ValidBall(ball) && OnCourse(ball, start, dt, now);
    requires exact:     Ends(ball, now, impact) && impact.time <= dt;
    terminates \true;
    assigns \nothing;
    ensures always_count: \result.impacts == now.impacts + 1;
    ensures on_course:    OnCourse(ball, start, dt, \result);
*/
static progress after_impact(thud_ball ball, progress now, thud_impact impact)
/*@ ghost (thud_ball_state start, double dt) */ {
  /*@ ghost
    lemma_flight(ball, start, now.y, now.v, ball.gravity, impact.time - now.time);
    lemma_hop(ball, start, now.impacts, now.time, now.y, now.v, impact.time, impact.velocity_out);
  */
  const double speed = -impact.velocity_in;
  return (progress){.y = ball.radius,
                    .v = impact.velocity_out,
                    .time = impact.time,
                    .discarded = discarded_energy(ball.mass, thud_ball_rest_speed(ball), speed),
                    .impacts = now.impacts + 1,
                    .resting = impact.velocity_out == 0.0};
}

/* Follows a flying ball to the last impact of the tick, or to the first one past the limit. */
/*@ requires valid: ValidBall(ball) && start.position.y >= ball.radius && dt >= 0;
    requires always_room: Room(impacts, capacity);
    terminates \true;
    assigns impacts[0 .. capacity - 1];
    ensures always_count: 0 <= \result.impacts <= THUD_BALL_MAX_IMPACTS + 1;
    ensures on_course:    OnCourse(ball, start, dt, \result);
    ensures last:         \result.impacts <= THUD_BALL_MAX_IMPACTS ==> Clear(ball, \result, dt);
    ensures recorded:
      \forall integer i; 0 <= i < \result.impacts && i < capacity ==> Lawful(ball, impacts[i]);
*/
static progress bounce(thud_ball ball, thud_ball_state start, double dt, thud_impact *impacts,
                       int capacity) {
  progress now = {.y = start.position.y, .v = start.velocity.y};
  /*@ loop invariant always_count: 0 <= now.impacts <= THUD_BALL_MAX_IMPACTS + 1;
      loop invariant on_course:    OnCourse(ball, start, dt, now);
      loop invariant recorded:
        \forall integer i; 0 <= i < now.impacts && i < capacity ==> Lawful(ball, impacts[i]);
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
/*@ requires on_course: ValidBall(ball) && OnCourse(ball, start, dt, now) && Clear(ball, now, dt);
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
    ensures uniform:        \result == Slid(x, velocity, dt);
    ensures binary64_still: \eq_double(velocity, (double)0) ==> Identical(\result, x);
*/
static double slide(double x, double velocity, double dt) {
  return velocity == 0.0 ? x : x + velocity * dt; /* Adding zero would turn -0 into +0. */
}

/* A tick's result. On failure, everything but the status is zero. */
typedef struct {
  thud_status status;
  int impacts;
  double elapsed, discarded;
  thud_ball_state end;
} outcome;

/*@ predicate Advances(thud_ball ball, thud_ball_state start, real dt, outcome tick) =
      ValidState(ball, tick.end) && tick.elapsed == dt && tick.end.velocity.x == start.velocity.x &&
      tick.end.position.x == Slid(start.position.x, start.velocity.x, dt) &&
      StateEnergy(ball, tick.end) <= StateEnergy(ball, start) &&
      (tick.impacts == 0 ==> StateEnergy(ball, tick.end) == StateEnergy(ball, start)) &&
      0 <= tick.discarded <= Kinetic(ball.mass, RestSpeed(ball)) &&
      (start.phase == THUD_BALL_FLYING ==>
        Moves(ball, start, dt, tick.impacts, tick.end.position.y, tick.end.velocity.y)) &&
      (start.phase != THUD_BALL_FLYING ==>
        tick.end.position.y == start.position.y && tick.end.phase == start.phase);

    predicate ValidTick(thud_ball ball, thud_ball_state start, real dt) =
      ValidBall(ball) && ValidState(ball, start) && THUD_BALL_MIN_DT <= dt <= THUD_BALL_MAX_DT;

    predicate Attempted(thud_status status) =
      status \in {THUD_OK, THUD_TOO_MANY_IMPACTS, THUD_OUT_OF_RANGE};

    predicate Still(thud_ball_state s) =
      s.phase != THUD_BALL_FLYING && \eq_double(s.velocity.x, (double)0);

    predicate Gated(thud_ball ball, thud_ball_state start, outcome tick) =
      Safe(ball, tick.end) && (Still(start) ==> tick.end == start) &&
      NoRoundedGain(ball, start, tick.end, (double)1, (double)tick.impacts);
*/

/* Spends what is left of the tick, and puts the result to the gate. */
/*@ requires always_count: 0 <= now.impacts <= THUD_BALL_MAX_IMPACTS;
    requires valid: ValidBall(ball) && Consistent(ball, start) && dt >= 0;
    requires on_course: start.phase == THUD_BALL_FLYING ?
      OnCourse(ball, start, dt, now) && Clear(ball, now, dt) : now.discarded == 0;
    terminates \true;
    assigns \nothing;
    ensures always_count:   \result.impacts == (\result.status == THUD_OK ? now.impacts : 0);
    ensures never_rejected: Attempted(\result.status);
    ensures advances:       \result.status == THUD_OK ==> Advances(ball, start, dt, \result);
    ensures binary64_gated: \result.status == THUD_OK ==> Gated(ball, start, \result);
*/
static inline outcome conclude(thud_ball ball, thud_ball_state start, progress now, double dt) {
  //@ ghost lemma_signs(ball, start);
  thud_ball_state end = start;
  if (start.phase == THUD_BALL_FLYING)
    end = coast(ball, start, now, dt);
  end.position.x = slide(start.position.x, start.velocity.x, dt);
  const thud_status status = thud_ball_accept(ball, start, end, 1.0, now.impacts);
  if (status != THUD_OK)
    return (outcome){.status = status};
  return (outcome){THUD_OK, now.impacts, now.time + (dt - now.time), now.discarded, end};
}

/*@ requires valid: ValidBall(ball) && Consistent(ball, start) && dt >= 0;
    requires always_room: Room(impacts, capacity);
    terminates \true;
    assigns impacts[0 .. capacity - 1];
    ensures always_count:   0 <= \result.impacts <= THUD_BALL_MAX_IMPACTS;
    ensures never_rejected: Attempted(\result.status);
    ensures advances:       \result.status == THUD_OK ==> Advances(ball, start, dt, \result);
    ensures binary64_gated: \result.status == THUD_OK ==> Gated(ball, start, \result);
*/
static outcome advance(thud_ball ball, thud_ball_state start, double dt, thud_impact *impacts,
                       int capacity) {
  progress now = {0};
  if (start.phase == THUD_BALL_FLYING)
    now = bounce(ball, start, dt, impacts, capacity);
  if (now.impacts > THUD_BALL_MAX_IMPACTS)
    return (outcome){.status = THUD_TOO_MANY_IMPACTS};
  return conclude(ball, start, now, dt);
}

/* Establishes every numeric precondition of the tick. */
/*@ requires always_room: Room(impacts, capacity);
    terminates \true;
    assigns impacts[0 .. capacity - 1];
    ensures always_count:   0 <= \result.impacts <= THUD_BALL_MAX_IMPACTS;
    ensures validated:      ValidTick(ball, start, dt) <==> Attempted(\result.status);
    ensures never_rejected: \result.status != THUD_REJECTED;
    ensures advances:       \result.status == THUD_OK ==> Advances(ball, start, dt, \result);
    ensures binary64_gated: \result.status == THUD_OK ==> Gated(ball, start, \result);
*/
__attribute__((noinline)) static outcome attempt(thud_ball ball, thud_ball_state start, double dt,
                                                 thud_impact *impacts, int capacity) {
  const thud_status status = thud_ball_validate(ball, start);
  if (status != THUD_OK)
    return (outcome){.status = status};
  if (!thud_ball_within(dt, THUD_BALL_MIN_DT, THUD_BALL_MAX_DT))
    return (outcome){.status = THUD_INVALID_TICK};
  return advance(ball, start, dt, impacts, capacity);
}

/* Enough for a valid tick of a flying ball, with two branches where the full validation has 21.
   Positive numbers with a small sum are each small, and a NaN shows in the sum. */
/*@ terminates \true;
    assigns \nothing;
    ensures sufficient: \result && s.phase == THUD_BALL_FLYING ==> ValidTick(ball, s, dt);
*/
static bool is_ordinary(thud_ball ball, thud_ball_state s, double dt) {
  const double sizes = least(ball.radius - THUD_BALL_MIN_RADIUS, ball.mass - THUD_BALL_MIN_MASS);
  const double rates = least(ball.gravity - THUD_BALL_MIN_GRAVITY, dt - THUD_BALL_MIN_DT);
  const double impact = least(ball.restitution, 1.0 - ball.restitution);
  const double rest = least(ball.rest_speed, s.position.y - ball.radius);
  const double settings =
      ball.radius + ball.mass + ball.gravity + ball.restitution + ball.rest_speed;
  const double x = s.position.x, y = s.position.y, u = s.velocity.x, v = s.velocity.y;
  return least(least(sizes, rates), least(impact, rest)) >= 0.0 &&
         settings + dt + ((x * x + y * y) + (u * u + v * v)) <= 1.0e8;
}

/* Most ticks are a single flight, which is much quicker when compiled apart from the loop over
   impacts. A status other than THUD_OK only says that this is not such a tick. */
/*@ terminates \true;
    assigns \nothing;
    ensures always_flight:  \result.impacts == 0 &&
      (\result.status == THUD_OK ==> start.phase == THUD_BALL_FLYING);
    ensures validated:      \result.status == THUD_OK ==> ValidTick(ball, start, dt);
    ensures advances:       \result.status == THUD_OK ==> Advances(ball, start, dt, \result);
    ensures binary64_gated: \result.status == THUD_OK ==> Gated(ball, start, \result);
*/
static outcome glide(thud_ball ball, thud_ball_state start, double dt) {
  const progress now = {.y = start.position.y, .v = start.velocity.y};
  if (start.phase != THUD_BALL_FLYING || !is_ordinary(ball, start, dt) ||
      thud_flight_lands(ball.radius, now.y, now.v, ball.gravity, dt))
    return (outcome){.status = THUD_REJECTED};
  //@ ghost lemma_signs(ball, start);
  return conclude(ball, start, now, dt);
}

/*@ requires always_pointer: log == \null || \valid(log);
    terminates \true;
    assigns log->count, log->elapsed, log->discarded;
    ensures always_count: log != \null ==> log->count == tick.impacts;
    ensures logged:       log != \null ==>
      log->elapsed == tick.elapsed && log->discarded == tick.discarded;
*/
static void record(outcome tick, thud_tick_log *log) {
  if (log) {
    log->count = tick.impacts;
    log->elapsed = tick.elapsed;
    log->discarded = tick.discarded;
  }
}

/*@ requires always_pointers: \valid_read(ball) && \valid(state) && \separated(state, log);
    requires always_log: log != \null ==> \valid(log) && (log->impacts != \null ==>
      Room(log->impacts, log->capacity) &&
      \separated(state, log, log->impacts + (0 .. log->capacity - 1)));
    terminates \true;
    assigns *state, log->count, log->elapsed, log->discarded, log->impacts[0 .. log->capacity - 1];

    ensures always_untouched: \result != THUD_OK ==> *state == \old(*state);
    ensures never_rejected:   \result != THUD_REJECTED;
    ensures validated:        \old(ValidTick(*ball, *state, dt)) <==> Attempted(\result);
    ensures valid:            \result == THUD_OK ==> ValidState(\old(*ball), *state);

    ensures nonpenetration: \result == THUD_OK ==> state->position.y >= \old(ball->radius);
    ensures exact_motion:   \result == THUD_OK && \old(state->phase) == THUD_BALL_FLYING ==>
      \exists integer n; (log != \null ==> n == log->count) &&
        Moves(\old(*ball), \old(*state), dt, n, state->position.y, state->velocity.y);
    ensures horizontal:     \result == THUD_OK ==> state->velocity.x == \old(state->velocity.x) &&
      state->position.x == \old(Slid(state->position.x, state->velocity.x, dt));
    ensures supported:      \result == THUD_OK && \old(state->phase) != THUD_BALL_FLYING ==>
      state->position.y == \old(state->position.y) && state->phase == \old(state->phase);
    ensures lasts_dt:       \result == THUD_OK && log != \null ==> log->elapsed == dt;

    ensures energy_bound:   \result == THUD_OK ==>
      StateEnergy(\old(*ball), *state) <= \old(StateEnergy(*ball, *state));
    ensures conservation:   \result == THUD_OK && log != \null && log->count == 0 ==>
      StateEnergy(\old(*ball), *state) == \old(StateEnergy(*ball, *state));
    ensures discarded:      \result == THUD_OK && log != \null ==>
      0 <= log->discarded <= \old(Kinetic(ball->mass, RestSpeed(*ball)));

    ensures binary64_safe:   \result == THUD_OK ==> Safe(\old(*ball), *state);
    ensures binary64_energy: \result == THUD_OK ==>
      \exists int n; 0 <= n <= THUD_BALL_MAX_IMPACTS && (log != \null ==> n == log->count) &&
        NoRoundedGain(\old(*ball), \old(*state), *state, (double)1, (double)n);
    ensures binary64_fixed_point: \old(Still(*state)) ==> *state == \old(*state);
*/
thud_status thud_ball_tick(const thud_ball *ball, thud_ball_state *state, double dt,
                           thud_tick_log *log) {
  const outcome flight = glide(*ball, *state, dt);
  if (flight.status == THUD_OK) {
    //@ assert binary64_moving: !Still(*state);
    record(flight, log);
    const thud_ball_state end = flight.end; /* Which keeps it in registers. */
    *state = end;
    return THUD_OK;
  }
  thud_impact *const impacts = log ? log->impacts : NULL;
  const thud_ball_state start = *state;
  const outcome tick = attempt(*ball, start, dt, impacts, impacts ? log->capacity : 0);
  record(tick, log);
  *state = tick.status == THUD_OK ? tick.end : start;
  //@ assert binary64_still: \at(Still(*state), Pre) ==> *state == \at(*state, Pre);
  return tick.status;
}
