/* After a flight and its impact, the energy is within IMPACT_ERROR * 2^-53 * E of the exact
   one, which is at most E. */
#include "scales.inc"

R = rnd(R_);
e = rnd(e_);
speed rnd= thud_impact_speed(R, y, v, g);
out rnd= thud_rebound_speed(e, speed);
Square = v * v + 2 * (g * (y - R));
error = ((0.5 * out * out + g * R) - (0.5 * e * e * Square + g * R)) / (0.5 * w * w);

/* Names for the C's intermediate values, which the hints need. */
kinetic = rnd(v * v);
potential = rnd(2 * rnd(g * rnd(y - R)));
square = rnd(kinetic + potential);
root = sqrt(square);
slip = (out - e * root) / (e * root);

/* Square <= w^2, since R > 0. A slower impact than these ends in rest, and rounds nothing.
   Gappa cannot derive root * root = square, which is the definition of sqrt. */
{ START /\ R in [THUD_BALL_MIN_RADIUS, THUD_BALL_MAX_RADIUS] /\ (y - R) / L in [0, 0.5]
  /\ Square / (w * w) in [0, 1] /\ square in [1e-31, 1e25] /\ root * root = square
  /\ e in [1e-74, 1]
  -> |error * 1b53| <= IMPACT_ERROR }

/* Identities that split each error into its parts. Gappa checks them. */
error -> e * e * ((root * root - Square) / (w * w) + (root * root / (w * w)) * (slip * (2 + slip)))
  { w * w <> 0, e * root <> 0, 0.5 * w * w <> 0 };
(root * root - Square) / (w * w) -> (root * root - square) / (w * w) + (square - Square) / (w * w)
  { w * w <> 0 };
root * root / (w * w) -> Square / (w * w) + (root * root - Square) / (w * w) { w * w <> 0 };
(square - Square) / (w * w) ->
  (square - (kinetic + potential)) / (w * w) + (kinetic + potential - Square) / (w * w)
  { w * w <> 0 };
(kinetic + potential) / (w * w) -> Square / (w * w) + (kinetic + potential - Square) / (w * w)
  { w * w <> 0 };
(kinetic + potential - Square) / (w * w) ->
  (kinetic - v * v) / (w * w) + (potential - 2 * (g * (y - R))) / (w * w)
  { w * w <> 0 };
v * v / (w * w) -> (v / w) * (v / w) { w <> 0, w * w <> 0 };
2 * (g * (y - R)) / (w * w) -> 2 * ((y - R) / L) { w * w <> 0, g <> 0, L <> 0 };
