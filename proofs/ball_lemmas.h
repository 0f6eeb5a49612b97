/* Facts of the mechanics that the proof of a tick uses. A ghost function is a lemma that is applied
   by calling it; it is proved like any other function, and the compiler never sees it. */
#ifndef THUD_PROOFS_BALL_LEMMAS_H
#define THUD_PROOFS_BALL_LEMMAS_H

#include "proofs/ball_logic.h"

/*@ ghost
  /@ requires lands: g > 0 && y >= radius && Lands(radius, y, v, g, t);
     requires speed: speed >= 0 && speed * speed == v * v + 2 * g * (y - radius);
     requires slower: 0 <= out <= speed;
     terminates \true;
     assigns \nothing;
     ensures arrives: Velocity(v, g, t) == -speed;
     ensures no_gain: Energy(radius, out, g) <= Energy(y, v, g);
  @/
  void recall_landing(double radius, double y, double v, double g, double t, double speed, double out) {}
*/

#endif
