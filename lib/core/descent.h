/* The line search's test. */
#ifndef THUD_CORE_DESCENT_H
#define THUD_CORE_DESCENT_H

#include <stdbool.h>

static inline bool thud_descent_accepts(double before, double after, double predicted,
                                        double slack) {
  const double decrease = predicted > 0.0 ? 0.0 : predicted;
  return after <= before + 0.01 * decrease + slack;
}

#endif
