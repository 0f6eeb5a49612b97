/* A flight changes the energy E by at most FLIGHT_ERROR * 2^-53 * E. */
#include "scales.inc"

t = rnd(t_);
y1 rnd= thud_flight_height(y, v, g, t);
v1 rnd= thud_flight_velocity(v, g, t);
Y = y + v * t - 0.5 * g * t * t;
V = v - g * t;
change = ((0.5 * v1 * v1 + g * y1) - E) / (0.5 * w * w);

/* Names for the C's intermediate values, which the hints need. */
fall = rnd(g * t);
half = rnd(0.5 * fall);
mean = rnd(v - half);
rise = rnd(t * mean);

/* A flight that ends above y = 0 has |V| <= w; 1% is left for one that nearly does. */
{ START /\ @FIX(t, -300) /\ t in [0, THUD_BALL_MAX_DT] /\ V / w in [-1.01, 1]
  -> |change * 1b53| <= FLIGHT_ERROR }

/* Identities that split each error into its parts. Gappa checks them. */
change -> ((v1 - V) / w) * (2 * (V / w) + (v1 - V) / w) + 2 * ((y1 - Y) / L)
  { w <> 0, g <> 0, L <> 0, 0.5 * w * w <> 0 };
g * t / w -> v / w - V / w { w <> 0 };
(v1 - V) / w -> (v1 - (v - fall)) / w - (fall - g * t) / w { w <> 0 };
(v - fall) / w -> V / w - (fall - g * t) / w { w <> 0 };
(y1 - Y) / L ->
  (y1 - (y + rise)) / L + (rise - t * mean) / L + (g * t / w) * ((mean - (v - 0.5 * g * t)) / w)
  { w <> 0, g <> 0, L <> 0 };
(y + rise) / L -> y / L + t * mean / L + (rise - t * mean) / L { L <> 0 };
t * mean / L -> (g * t / w) * (mean / w) { w <> 0, g <> 0, L <> 0 };
mean / w -> (v - half) / w + (mean - (v - half)) / w { w <> 0 };
(v - half) / w -> 0.5 * (v / w + V / w) - (half - 0.5 * (g * t)) / w { w <> 0 };
(mean - (v - 0.5 * g * t)) / w -> (mean - (v - half)) / w - (half - 0.5 * (g * t)) / w { w <> 0 };
0.5 * (g * t) / w -> 0.5 * (g * t / w) { w <> 0 };
