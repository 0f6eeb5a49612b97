/* What the ball's contracts mean: the mechanics, written without reference to the code.
   y is the height of the centre, v the vertical velocity, g gravity and t time. */
#ifndef THUD_PROOFS_BALL_LOGIC_H
#define THUD_PROOFS_BALL_LOGIC_H

#include "proofs/binary64.h"

#include <thud/ball.h>

/* Free flight. Energy is that of the vertical motion, per kilogram. */
/*@ logic real Height(real y, real v, real g, real t) = y + v * t - 0.5 * g * t * t;
    logic real Velocity(real v, real g, real t) = v - g * t;
    logic real UniformMotion(real x, real velocity, real t) = x + velocity * t;
    logic real Energy(real y, real v, real g) = 0.5 * v * v + g * y;
    logic real Kinetic(real mass, real v) = 0.5 * mass * v * v;

    // At time t the flight comes down to the height `level`.
    predicate Lands(real level, real y, real v, real g, real t) =
      t >= 0 && Height(y, v, g, t) == level && Velocity(v, g, t) <= 0;

    // Not below `level`, nor above the height that `energy` allows.
    predicate Confined(real level, real energy, real y, real g) = level <= y && g * y <= energy;

    predicate ConfinedFlight(real level, real energy, real y, real v, real g, real duration) =
      \forall real t; 0 <= t <= duration ==> Confined(level, energy, Height(y, v, g, t), g);
*/

/* Settings and states. These hold in either arithmetic: in binary64 no comparison admits NaN. */
/*@ predicate Within(double x, double low, double high) = \le_double(low, x) && \le_double(x, high);
    predicate IsZero(double x) = \eq_double(x, (double)0);

    predicate ReservedAreZero(thud_ball ball) =
      \forall integer i; 0 <= i < 8 ==> IsZero(ball.reserved[i]);

    predicate ValidBall(thud_ball ball) =
      Within(ball.radius, (double)THUD_BALL_MIN_RADIUS, (double)THUD_BALL_MAX_RADIUS) &&
      Within(ball.mass, (double)THUD_BALL_MIN_MASS, (double)THUD_BALL_MAX_MASS) &&
      Within(ball.gravity, (double)THUD_BALL_MIN_GRAVITY, (double)THUD_BALL_MAX_GRAVITY) &&
      Within(ball.restitution, (double)0, (double)1) &&
      Within(ball.rest_speed, (double)0, (double)THUD_BALL_MAX_SPEED) && ReservedAreZero(ball);

    predicate ValidCoordinate(double x) =
      Within(x, (double)-THUD_BALL_MAX_COORDINATE, (double)THUD_BALL_MAX_COORDINATE);
    predicate ValidSpeed(double v) =
      Within(v, (double)-THUD_BALL_MAX_SPEED, (double)THUD_BALL_MAX_SPEED);
    predicate ValidDuration(double dt) =
      Within(dt, (double)THUD_BALL_MIN_DT, (double)THUD_BALL_MAX_DT);

    predicate ValidPosition(thud_vec2 p) = ValidCoordinate(p.x) && ValidCoordinate(p.y);

    predicate InRange(thud_ball_state s) =
      ValidPosition(s.position) && ValidSpeed(s.velocity.x) && ValidSpeed(s.velocity.y);

    predicate Consistent(thud_ball ball, thud_ball_state s) =
      \ge_double(s.position.y, ball.radius) &&
      (s.phase == THUD_BALL_FLYING ||
       (s.phase == THUD_BALL_RESTING && \eq_double(s.position.y, ball.radius) &&
        IsZero(s.velocity.y)) ||
       (s.phase == THUD_BALL_HELD && IsZero(s.velocity.x) && IsZero(s.velocity.y)));

    predicate ValidState(thud_ball ball, thud_ball_state s) = InRange(s) && Consistent(ball, s);

    predicate Still(thud_ball_state s) = s.phase != THUD_BALL_FLYING && IsZero(s.velocity.x);

    logic real StateEnergy(thud_ball ball, thud_ball_state s) =
      Energy(s.position.y, s.velocity.y, ball.gravity);
*/

/* An impact at the vertical velocity u. */
/*@ logic real RestSpeed(thud_ball ball) = \max(ball.rest_speed, THUD_BALL_MIN_REST_SPEED);

    logic real Rebound(thud_ball ball, real u) = -u <= RestSpeed(ball) ? 0 : -ball.restitution * u;

    logic real Discarded(thud_ball ball, real u) =
      -u <= RestSpeed(ball) ? Kinetic(ball.mass, u) : 0;

    predicate Lawful(thud_ball ball, thud_impact impact) =
      impact.velocity_in <= 0 && impact.velocity_out == Rebound(ball, impact.velocity_in) &&
      impact.impulse == ball.mass * (impact.velocity_out - impact.velocity_in);
*/

/* The exact motion: flights that are confined at every instant, joined by impacts. */
/*@ // From (y, v), a flight of this duration ends in an impact, which it leaves at velocity `out`.
    predicate Hop(thud_ball ball, real energy, real y, real v, real duration, real out) =
      ConfinedFlight(ball.radius, energy, y, v, ball.gravity, duration) &&
      Lands(ball.radius, y, v, ball.gravity, duration) &&
      out == Rebound(ball, Velocity(v, ball.gravity, duration));

    // The nth impact after `start` comes at time t and leaves the ball at (y, v). No impact
    // follows one that ends in rest.
    predicate Hops(thud_ball ball, thud_ball_state start, integer n, real t, real y, real v) =
      (n == 0 && t == 0 && y == start.position.y && v == start.velocity.y) ||
      (n > 0 && y == ball.radius &&
       \exists real t0, y0, v0;
         Hops(ball, start, n - 1, t0, y0, v0) && (n == 1 || v0 != 0) &&
         Hop(ball, StateEnergy(ball, start), y0, v0, t - t0, v));

    // From (y, v), the ball rests or flies for this duration, and is then at (y1, v1).
    predicate Coasts(thud_ball ball, real energy, real y, real v, real duration, real y1, real v1) =
      duration >= 0 &&
      ((y == y1 == ball.radius && v == v1 == 0) ||
       (ConfinedFlight(ball.radius, energy, y, v, ball.gravity, duration) &&
        y1 == Height(y, v, ball.gravity, duration) && v1 == Velocity(v, ball.gravity, duration)));

    // Exactly dt after `start`, and n impacts later, the ball is at (y1, v1).
    predicate Moves(thud_ball ball, thud_ball_state start, real dt, integer n, real y1, real v1) =
      \exists real t, y, v;
        Hops(ball, start, n, t, y, v) &&
        Coasts(ball, StateEnergy(ball, start), y, v, dt - t, y1, v1);

    // The same for a whole state, in any phase.
    predicate Follows(thud_ball ball, thud_ball_state start, real dt, integer n,
                      thud_ball_state end) =
      Consistent(ball, end) && end.velocity.x == start.velocity.x &&
      end.position.x == UniformMotion(start.position.x, start.velocity.x, dt) &&
      (start.phase == THUD_BALL_FLYING ==>
        end.phase != THUD_BALL_HELD && Moves(ball, start, dt, n, end.position.y, end.velocity.y)) &&
      (start.phase != THUD_BALL_FLYING ==>
        n == 0 && end.position.y == start.position.y && end.phase == start.phase);
*/

/* The two reasons for which a valid tick may fail. */
/*@ predicate HasImpacts(thud_ball ball, thud_ball_state start, real dt, integer n) =
      start.phase == THUD_BALL_FLYING &&
      \exists real t, y, v; Hops(ball, start, n, t, y, v) && t <= dt;

    predicate LeavesRange(thud_ball ball, thud_ball_state start, real dt) =
      \exists integer n, thud_ball_state end; Follows(ball, start, dt, n, end) && !InRange(end);
*/

/* The log of the exact motion. */
/*@ // The nth impact after `start` comes at time t, at the vertical velocity u.
    predicate NthImpact(thud_ball ball, thud_ball_state start, integer n, real t, real u) =
      \exists real t0, y0, v0;
        Hops(ball, start, n - 1, t0, y0, v0) &&
        Lands(ball.radius, y0, v0, ball.gravity, t - t0) && u == Velocity(v0, ball.gravity, t - t0);

    predicate Describes(thud_ball ball, thud_ball_state start, integer n, thud_impact impact) =
      NthImpact(ball, start, n, impact.time, impact.velocity_in) && Lawful(ball, impact);

    // Only the last of n impacts can end in rest, and so discard energy.
    predicate Discards(thud_ball ball, thud_ball_state start, integer n, real energy) =
      (n == 0 && energy == 0) ||
      (n > 0 && \exists real t, u; NthImpact(ball, start, n, t, u) && energy == Discarded(ball, u));
*/

/* The gate's slack. Its numbers are written out, so that no change to the code can move them. */
/*@ logic real EnergyLimit(real energy, real ticks, real impacts) =
      energy * (1 + 0x1p-52 * (32 * ticks + 9 * impacts));
*/

/* Binary64: each operation rounds, and a comparison with NaN is false. */
/*@ predicate Safe(thud_ball ball, thud_ball_state s) =
      FiniteVector(s.position) && FiniteVector(s.velocity) && \ge_double(s.position.y, ball.radius);

    logic double RoundedEnergy(double y, double v, double g) =
      \add_double(\mul_double((double)0.5, \mul_double(v, v)), \mul_double(g, y));

    logic double RoundedEnergyLimit(double energy, double ticks, double impacts) =
      \mul_double(energy, \add_double((double)1,
        \add_double(\mul_double(ticks, (double)(32 * 0x1p-52)),
                    \mul_double(impacts, (double)(9 * 0x1p-52)))));

    predicate WithinRoundedLimit(thud_ball ball, thud_ball_state before, thud_ball_state after,
                                 double ticks, double impacts) =
      \let start = RoundedEnergy(before.position.y, before.velocity.y, ball.gravity);
      \le_double(RoundedEnergy(after.position.y, after.velocity.y, ball.gravity),
                 RoundedEnergyLimit(start, ticks, impacts));
*/

#endif
