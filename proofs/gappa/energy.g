/* The computed energy is within ENERGY_ERROR * 2^-53 * E of the true one. */
#include "scales.inc"

computed rnd= thud_flight_energy(y, v, g);
error = (computed - E) / (0.5 * w * w);

/* Names for the C's intermediate values, which the hints need. */
kinetic = rnd(0.5 * rnd(v * v));
potential = rnd(g * y);

{ START /\ E / (w * w) in [0, 0.5] -> |error * 1b53| <= ENERGY_ERROR }

/* Identities that split each error into its parts. Gappa checks them. */
error -> 2 * ((computed - (kinetic + potential)) / (w * w) + (kinetic + potential - E) / (w * w))
  { w * w <> 0, 0.5 * w * w <> 0 };
(kinetic + potential) / (w * w) -> E / (w * w) + (kinetic + potential - E) / (w * w) { w * w <> 0 };
(kinetic + potential - E) / (w * w) ->
  (kinetic - 0.5 * (v * v)) / (w * w) + (potential - g * y) / (w * w)
  { w * w <> 0 };
0.5 * (v * v) / (w * w) -> 0.5 * ((v / w) * (v / w)) { w <> 0, w * w <> 0 };
g * y / (w * w) -> y / L { w * w <> 0, g <> 0, L <> 0 };
