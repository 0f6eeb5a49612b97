/* The arithmetic that the core was proved in, and its one call to the C library. */
#ifndef THUD_CORE_ROOT_H
#define THUD_CORE_ROOT_H

#include <float.h>
#include <math.h>

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "The proofs need IEEE 754 arithmetic: compile without -ffast-math and -ffinite-math-only."
#endif
/* 16 differs from 0 only for _Float16. */
#if FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error "The proofs need each operation rounded to binary64: on x87, use -msse2 -mfpmath=sse."
#endif

/*@ requires nonnegative: x >= 0;
    terminates \true;
    assigns \nothing;
    ensures nonnegative: \result >= 0;
    ensures square:      \result * \result == x;
*/
static inline double thud_sqrt(double x) {
  return sqrt(x);
}

#endif
