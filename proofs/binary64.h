/* Logic for binary64, where `a == b` would compare real values, which NaN does not have. */
#ifndef THUD_PROOFS_BINARY64_H
#define THUD_PROOFS_BINARY64_H

#include <thud/base.h>

typedef struct {
  double value;
} boxed_double;

/* The same datum: both NaN, or the same bits. WP reads equality of structs in that way. */
/*@ predicate Identical(double a, double b) =
      \forall boxed_double box; {box \with .value = a} == {box \with .value = b};

    predicate FiniteVector(thud_vec2 u) = \is_finite(u.x) && \is_finite(u.y);
*/

#endif
