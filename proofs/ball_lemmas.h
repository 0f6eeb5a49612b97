/* Facts of the mechanics that the proof of a tick uses. A ghost function is a lemma that is applied
   by calling it; it is proved like any other function, and the compiler never sees it. */
#ifndef THUD_PROOFS_BALL_LEMMAS_H
#define THUD_PROOFS_BALL_LEMMAS_H

#include "proofs/ball_logic.h"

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

  /@ requires ends_above: g > 0 && y >= radius && Height(y, v, g, duration) >= radius;
     requires energy:     Energy(y, v, g) <= energy;
     terminates \true;
     assigns \nothing;
     ensures confined:  ConfinedFlight(radius, energy, y, v, g, duration);
     ensures conserves: Energy(Height(y, v, g, duration), Velocity(v, g, duration), g) == Energy(y, v, g);
  @/
  void lemma_flight(double radius, double energy, double y, double v, double g, double duration) {
    /@ assert each_instant:
         \forall real t; 0 <= t <= duration ==> Confined(radius, energy, Height(y, v, g, t), g); @/
  }

  /@ requires so_far: n >= 0 && Hops(ball, start, n, t0, y, v);
     requires next:   Hop(ball, StateEnergy(ball, start), y, v, t - t0, out);
     terminates \true;
     assigns \nothing;
     ensures extended: Hops(ball, start, n + 1, t, ball.radius, out);
  @/
  void lemma_hop(thud_ball ball, thud_ball_state start, int n, double t0, double y, double v,
                 double t, double out) {}

  /@ requires above: g > 0 && y >= 0;
     terminates \true;
     assigns \nothing;
     ensures potential: 0 <= g * y <= Energy(y, v, g);
  @/
  void lemma_potential(double y, double v, double g) {}
*/

#endif
