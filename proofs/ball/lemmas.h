/* Facts of the mechanics that the proof of a tick uses. A ghost function is a lemma that is applied
   by calling it; it is proved like any other function, and the compiler never sees it. */
#ifndef THUD_PROOFS_BALL_LEMMAS_H
#define THUD_PROOFS_BALL_LEMMAS_H

#include "proofs/ball/logic.h"

/*@ ghost
  /@ requires lands:  g > 0 && y >= radius && Lands(radius, y, v, g, t);
     requires speed:  speed >= 0 && speed * speed == v * v + 2 * g * (y - radius);
     requires slower: 0 <= out <= speed;
     terminates \true;
     assigns \nothing;
     ensures arrives: Velocity(v, g, t) == -speed;
     ensures no_gain: Energy(radius, out, g) <= Energy(y, v, g);
  @/
  void lemma_landing(double radius, double y, double v, double g, double t, double speed,
                     double out) {}

  /@ requires gravity:    g == ball.gravity > 0;
     requires ends_above: y >= ball.radius && Height(y, v, g, duration) >= ball.radius;
     requires energy:     Energy(y, v, g) <= StateEnergy(ball, start);
     terminates \true;
     assigns \nothing;
     ensures confined:  ConfinedFlight(ball.radius, StateEnergy(ball, start), y, v, g, duration);
     ensures conserves:
       Energy(Height(y, v, g, duration), Velocity(v, g, duration), g) == Energy(y, v, g);
  @/
  void lemma_flight(thud_ball ball, thud_ball_state start, double y, double v, double g,
                    double duration) {
    /@ assert concave: \forall real t; 0 <= t <= duration ==> Height(y, v, g, t) >= ball.radius; @/
    /@ assert ceiling: \forall real t; g * Height(y, v, g, t) <= Energy(y, v, g); @/
  }

  /@ requires so_far:  n >= 0 && Hops(ball, start, n, t0, y, v) && (n == 0 || v != 0);
     requires next:    Hop(ball, StateEnergy(ball, start), y, v, t - t0, out);
     requires arrives: in == Velocity(v, ball.gravity, t - t0);
     terminates \true;
     assigns \nothing;
     ensures extended: Hops(ball, start, n + 1, t, ball.radius, out);
     ensures impact:   NthImpact(ball, start, n + 1, t, in);
  @/
  void lemma_hop(thud_ball ball, thud_ball_state start, int n, double t0, double y, double v,
                 double t, double in, double out) {}

  /@ requires valid: ValidBall(ball) && s.position.y >= ball.radius;
     terminates \true;
     assigns \nothing;
     ensures potential: 0 <= ball.gravity * s.position.y <= StateEnergy(ball, s);
     ensures kinetic:   0 <= Kinetic(ball.mass, RestSpeed(ball));
  @/
  void lemma_signs(thud_ball ball, thud_ball_state s) {}
*/

#endif
