/* The unit vector along a plane's normal. */
#ifndef THUD_CORE_BODY_DIRECTION_H
#define THUD_CORE_BODY_DIRECTION_H

#include "core/algebra.h"

/*@ logic real Inner(real ux, real uy, real uz, real x, real y, real z) = ux * x + uy * y + uz * z;
    logic real Wedge(real ux, real uy, real x, real y) = ux * y - uy * x;

    // u has length 1, u x v is 0, and u . v is positive.
    predicate IsDirection(real ux, real uy, real uz, real x, real y, real z) =
      Inner(ux, uy, uz, ux, uy, uz) == 1 && Inner(ux, uy, uz, x, y, z) > 0 &&
      Wedge(ux, uy, x, y) == 0 && Wedge(uy, uz, y, z) == 0 && Wedge(uz, ux, z, x) == 0;
*/

/*@ ghost
  /@ requires along: length > 0 && x == length * ux && y == length * uy && z == length * uz;
     requires unit:  ux * ux + uy * uy + uz * uz == 1;
     terminates \true;
     assigns \nothing;
     ensures direction: IsDirection(ux, uy, uz, x, y, z);
  @/
  void lemma_direction(double ux, double uy, double uz, double x, double y, double z,
                       double length) {}
*/

/*@ requires nonzero: x != 0 || y != 0 || z != 0;
    terminates \true;
    assigns \nothing;
    ensures length: \result > 0 && \result * \result == x * x + y * y + z * z;
*/
static inline double thud_length_of(double x, double y, double z) {
  return thud_sqrt(x * x + y * y + z * z);
}

/*@ requires nonzero: x != 0 || y != 0 || z != 0;
    terminates \true;
    assigns \nothing;
    ensures positive: \result > 0;
*/
static inline double thud_largest_magnitude(double x, double y, double z) {
  return thud_larger(thud_larger(thud_magnitude(x), thud_magnitude(y)), thud_magnitude(z));
}

/*@ requires divisor: divisor > 0;
    terminates \true;
    assigns \nothing;
    ensures quotient: dividend == divisor * \result;
*/
static inline double thud_quotient(double dividend, double divisor) {
  return dividend / divisor;
}

/* Scaled first, so that no square overflows or underflows. */
/*@ requires nonzero: x != 0 || y != 0 || z != 0;
    terminates \true;
    assigns \nothing;
    ensures direction: IsDirection(\result.x, \result.y, \result.z, x, y, z);
    ensures in_plane:  z == 0 ==> \result.z == 0;
    ensures binary64_level:
      \eq_double(x, (double)0) && \gt_double(y, (double)0) && \eq_double(z, (double)0) ==>
      \eq_double(\result.x, (double)0) && \eq_double(\result.y, (double)1) &&
      \eq_double(\result.z, (double)0);
*/
static inline thud_vec3 thud_normalized(double x, double y, double z) {
  if (x == 0.0 && z == 0.0)
    return (thud_vec3){0.0, y > 0.0 ? 1.0 : -1.0, 0.0};
  const double scale = thud_largest_magnitude(x, y, z);
  const double a = thud_quotient(x, scale), b = thud_quotient(y, scale),
               c = thud_quotient(z, scale);
  const double length = thud_length_of(a, b, c);
  const double ux = thud_quotient(a, length), uy = thud_quotient(b, length);
  const double uz = thud_quotient(c, length);
  //@ ghost lemma_direction(ux, uy, uz, x, y, z, scale * length);
  return (thud_vec3){ux, uy, uz};
}

#endif
