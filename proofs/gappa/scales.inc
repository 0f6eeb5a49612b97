/* A state of energy E = v^2 / 2 + g y has the speed scale w = sqrt(2 E) and the length scale
   L = w^2 / g. Errors measured in them are relative errors. */
#include "bounds.inc"

y = rnd(y_);
v = rnd(v_);
g = rnd(g_);
E = 0.5 * v * v + g * y;
L = w * w / g;

/* The validated ranges, and what w means. @FIX(x, -300) keeps underflow away: it holds when x is 0
   or at least 1e-74 in size. */
#define START \
  y in [THUD_BALL_MIN_RADIUS, THUD_BALL_MAX_COORDINATE] /\ \
  g in [THUD_BALL_MIN_GRAVITY, THUD_BALL_MAX_GRAVITY] /\ @FIX(v, -300) /\ \
  w in [1e-9, 1e12] /\ v / w in [-1, 1] /\ y / L in [0, 0.5]
