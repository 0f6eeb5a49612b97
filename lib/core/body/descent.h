/* The line search's test. proofs/body/backward_euler.h draws its consequences. */
#ifndef THUD_CORE_BODY_DESCENT_H
#define THUD_CORE_BODY_DESCENT_H

#include <stdbool.h>

/* Armijo's condition. `predicted` is the change that the slope predicts for this step, t g.d; one
   that points uphill earns no allowance. */
/*@ terminates \true;
    assigns \nothing;
    ensures never_rises: \result != 0 ==> after <= before + slack;
    ensures binary64_refuses_nan: \result != 0 ==>
      !\is_NaN(before) && !\is_NaN(after) && !\is_NaN(predicted) && !\is_NaN(slack);
*/
static inline bool thud_descent_accepts(double before, double after, double predicted,
                                        double slack) {
  const double decrease = predicted > 0.0 ? 0.0 : predicted;
  return after <= before + 0.01 * decrease + slack;
}

#endif
