/* What the ball's contracts mean: the mechanics, written without reference to the code.
   y is the height of the centre, v the vertical velocity, g gravity and t time. */
#ifndef THUD_PROOFS_BALL_LOGIC_H
#define THUD_PROOFS_BALL_LOGIC_H

#include "proofs/binary64.h"

#include <thud/ball.h>

/* Free flight. Energy is that of the vertical motion, per kilogram. */
/*@ logic real Height(real y, real v, real g, real t) = y + v * t - 0.5 * g * t * t;
    logic real Velocity(real v, real g, real t) = v - g * t;
    logic real Slid(real x, real velocity, real t) = x + velocity * t;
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

/* Settings and states. */
/*@ predicate ValidBall(thud_ball ball) =
      THUD_BALL_MIN_RADIUS <= ball.radius <= THUD_BALL_MAX_RADIUS &&
      THUD_BALL_MIN_MASS <= ball.mass <= THUD_BALL_MAX_MASS &&
      THUD_BALL_MIN_GRAVITY <= ball.gravity <= THUD_BALL_MAX_GRAVITY &&
      0 <= ball.restitution <= 1 && 0 <= ball.rest_speed <= THUD_BALL_MAX_SPEED;

    predicate Bounded(thud_vec2 u, real limit) = -limit <= u.x <= limit && -limit <= u.y <= limit;

    predicate InRange(thud_ball_state s) =
      Bounded(s.position, THUD_BALL_MAX_COORDINATE) && Bounded(s.velocity, THUD_BALL_MAX_SPEED);

    predicate Consistent(thud_ball ball, thud_ball_state s) =
      s.position.y >= ball.radius &&
      (s.phase == THUD_BALL_FLYING ||
       (s.phase == THUD_BALL_RESTING && s.position.y == ball.radius && s.velocity.y == 0) ||
       (s.phase == THUD_BALL_HELD && s.velocity.x == 0 && s.velocity.y == 0));

    predicate ValidState(thud_ball ball, thud_ball_state s) = InRange(s) && Consistent(ball, s);

    logic real StateEnergy(thud_ball ball, thud_ball_state s) =
      Energy(s.position.y, s.velocity.y, ball.gravity);
*/

/* An impact at the vertical velocity u. */
/*@ logic real RestSpeed(thud_ball ball) = \max(ball.rest_speed, THUD_BALL_MIN_REST_SPEED);

    logic real Rebound(thud_ball ball, real u) = -u <= RestSpeed(ball) ? 0 : -ball.restitution * u;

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

    // The nth impact after `start` comes at time t and leaves the ball at (y, v).
    predicate Hops(thud_ball ball, thud_ball_state start, integer n, real t, real y, real v) =
      (n == 0 && t == 0 && y == start.position.y && v == start.velocity.y) ||
      (n > 0 && y == ball.radius &&
       \exists real t0, y0, v0;
         Hops(ball, start, n - 1, t0, y0, v0) &&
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
*/

/* Binary64: each operation rounds, and a comparison with NaN is false. */
/*@ predicate Safe(thud_ball ball, thud_ball_state s) =
      FiniteVector(s.position) && FiniteVector(s.velocity) && \ge_double(s.position.y, ball.radius);

    logic double RoundedEnergy(double y, double v, double g) =
      \add_double(\mul_double((double)0.5, \mul_double(v, v)), \mul_double(g, y));
*/

#endif
