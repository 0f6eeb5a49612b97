/* If each impact, the last flight and the two computed energies of a tick keep to their bounds, the
   computed energy at its end is within the gate's limit, as the C computes that. */
#include "bounds.inc"

/* n impacts multiply the energy by at most 1 + rate n: it holds for 0, and `spare` is the step. */
n = int<ne>(n_);
rate = 1.001 * IMPACT_ERROR * 1b-53;
spare = (1 + rate * (n + 1)) - (1 + rate * n) * (1 + IMPACT_ERROR * 1b-53);

/* `start` is the computed energy before the tick, and `end` the most that it can be afterwards. */
start = rnd(start_);
gain = (1 + FLIGHT_ERROR * 1b-53) * (1 + end_error) / (1 + start_error) - 1;
end = start * (1 + rate * n) * (1 + gain);
limit rnd= thud_ball_energy_limit(start, 1, n);

/* Names for the C's intermediate values, which the hints need. */
tick rnd= 1 * THUD_TICK_SLACK;
impact rnd= THUD_IMPACT_SLACK;
slack = rnd(tick + rnd(n * impact));
factor = rnd(1 + slack);

/* The validated ranges put the energy between 1e-18 and 1.001e21. */
{ n in [0, THUD_BALL_MAX_IMPACTS] /\ start in [1e-19, 1e22]
  /\ |start_error * 1b53| <= ENERGY_ERROR /\ |end_error * 1b53| <= ENERGY_ERROR
  -> spare >= 0 /\ (limit - end) / start >= 0 }

/* Identities that split each error into its parts. Gappa checks them. */
start_error -> start_error * 1b53 * 1b-53;
end_error -> end_error * 1b53 * 1b-53;
spare -> rate - (1 + rate * n) * IMPACT_ERROR * 1b-53;
(limit - end) / start ->
  factor * ((limit - start * factor) / (start * factor)) + (factor - (1 + slack))
  + (slack - (tick + n * impact)) + (tick - gain) + n * (impact - rate * (1 + gain))
  { start <> 0, start * factor <> 0 };
