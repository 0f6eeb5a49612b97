/* From a material's engineering constants to those of the equations. */
#ifndef THUD_CORE_BODY_SOLID_H
#define THUD_CORE_BODY_SOLID_H

#include <stdbool.h>

/* The constants of psi, in Pa. At small strain psi's first Lame constant is lambda - mu. */
typedef struct {
  double mu, lambda;
} thud_lame;

typedef struct {
  thud_lame lame;   /* What each cell carries by itself. */
  double bulk;      /* Pa: the rest of lambda, which patches of cells carry together. */
  double damping;   /* s */
  double density;   /* kg/m^3 */
  double thickness; /* m; 1 in three dimensions */
} thud_solid;

/*@ // In three dimensions a smaller lambda lets a swollen cell's energy fall below 0.
    predicate ValidLame(integer dimension, thud_lame lame) =
      lame.mu > 0 && lame.lambda >= (dimension == 2 ? 0 : lame.mu);
*/

/* Above this Poisson ratio, where lambda is 4 mu, cells with a pressure each begin to lock. */
#define THUD_LOCKING_POISSON 0.4

/* Lame's constants. In plane stress the plate is free to thin, which lowers lambda. The tutorial
   puts these into psi as they are, which gives a softer material than they state. */
/*@ requires divisors: -1 < poisson < 0.5;
    terminates \true;
    assigns \nothing;
    ensures constants: 2 * (1 + poisson) * \result.mu == young &&
      (1 + poisson) * (1 - (plane_stress ? 1 : 2) * poisson) * \result.lambda == young * poisson;
*/
static inline thud_lame thud_lame_of(double young, double poisson, bool plane_stress) {
  const double confinement = plane_stress ? 1.0 - poisson : 1.0 - 2.0 * poisson;
  return (thud_lame){young / (2.0 * (1.0 + poisson)),
                     young * poisson / ((1.0 + poisson) * confinement)};
}

/* The part of Lame's lambda that would lock cells with a pressure each. */
/*@ terminates \true;
    assigns \nothing;
    ensures excess: \result == \max(0, lame.lambda - 4 * lame.mu);
*/
static inline double thud_locking_modulus(thud_lame lame) {
  const double excess = lame.lambda - 4.0 * lame.mu;
  return excess > 0.0 ? excess : 0.0;
}

/* The constants with which psi, and patches that carry `bulk`, match linear elasticity. */
/*@ terminates \true;
    assigns \nothing;
    ensures formula: \result == {lame \with .lambda = (double)(lame.lambda - bulk + lame.mu)};
    ensures valid:   lame.mu > 0 && bulk <= lame.lambda ==> ValidLame(3, \result);
*/
static inline thud_lame thud_lame_stable(thud_lame lame, double bulk) {
  return (thud_lame){lame.mu, lame.lambda - bulk + lame.mu};
}

#endif
