/* All that the proofs assume of the C library. Frama-C reads this in place of <math.h>. */
#ifndef THUD_PROOFS_TRUSTED_MATH_H
#define THUD_PROOFS_TRUSTED_MATH_H

/* In binary64 nothing is assumed of the result. -fno-math-errno keeps errno out of it. */
/*@ terminates \true;
    assigns \nothing;
    ensures root: x >= 0 ==> \result >= 0 && \result * \result == x;
*/
double sqrt(double x);

#endif
