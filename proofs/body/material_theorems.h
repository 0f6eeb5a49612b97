/* Theorems about one state of the material, in both dimensions. Each is a function that calls the
   shipped kernels, so its parameters stand for any values. The compiler never sees this file.

   The provers expand polynomials, but substitute only for a variable. So a fact that must be
   multiplied, such as R^T R = I, goes to a lemma that takes its left side as a parameter. */
#ifndef THUD_PROOFS_BODY_MATERIAL_THEOREMS_H
#define THUD_PROOFS_BODY_MATERIAL_THEOREMS_H

#include "core/body/modes.h"

/* The theorems that assume a rotation are not empty. */
/*@ requires angle: c * c + s * s == 1;
    requires turn:  r == Rows(Vector(c, -s, 0), Vector(s, c, 0), Vector(0, 0, 1));
    terminates \true;
    assigns \nothing;
    ensures rotation: Rotation(dimension, r);
*/
static void turn_about_z(int dimension, double c, double s, thud_mat3 r) {}

/*@ // psi(R F), from R^T R and det R.
    logic real TurnedPsi(integer dimension, thud_lame lame, thud_mat3 gram, real det, thud_mat3 f) =
      PsiOf(dimension, lame, Contract(dimension, f, Multiply(dimension, gram, f)),
            det * Determinant(dimension, f));
*/

/*@ terminates \true;
    assigns \nothing;
    ensures turned: Psi(dimension, lame, Multiply(dimension, r, f))
      == TurnedPsi(dimension, lame, Gram(dimension, r), Determinant(dimension, r), f);
    ensures alone: Psi(dimension, lame, r)
      == PsiOf(dimension, lame, Trace(dimension, Gram(dimension, r)), Determinant(dimension, r));
*/
static void lemma_invariants(int dimension, thud_lame lame, thud_mat3 r, thud_mat3 f) {}

/*@ requires rotation: gram == Identity(dimension) && det == 1;
    terminates \true;
    assigns \nothing;
    ensures unturned: TurnedPsi(dimension, lame, gram, det, f) == Psi(dimension, lame, f);
    ensures at_rest:  PsiOf(dimension, lame, Trace(dimension, gram), det) == 0;
*/
static void lemma_rotation(int dimension, thud_lame lame, thud_mat3 gram, double det, thud_mat3 f) {
}

/*@ requires rotation: Rotation(dimension, r);
    terminates \true;
    assigns \nothing;
    ensures frame_invariant: \result == Psi(dimension, lame, f);
*/
static double turned_energy(int dimension, thud_lame lame, thud_mat3 r, thud_mat3 f) {
  lemma_invariants(dimension, lame, r, f);
  lemma_rotation(dimension, lame, thud_multiply(dimension, thud_transpose(r), r),
                 thud_determinant(dimension, r), f);
  return thud_energy_density(dimension, lame, thud_multiply(dimension, r, f));
}

/*@ requires rotation: Rotation(dimension, r);
    terminates \true;
    assigns \nothing;
    ensures zero: \result == 0;
*/
static double energy_of_rotation(int dimension, thud_lame lame, thud_mat3 r) {
  lemma_invariants(dimension, lame, r, r);
  lemma_rotation(dimension, lame, thud_multiply(dimension, thud_transpose(r), r),
                 thud_determinant(dimension, r), r);
  return thud_energy_density(dimension, lame, r);
}

/* Taylor's formula with any polynomial as its remainder pins down a derivative. */
/*@ logic real EnergyRemainder(integer dimension, thud_lame lame, thud_mat3 f, real tension,
                               thud_mat3 d, real t) =
      \let bend = dimension == 2 ? Determinant(2, d)
                                 : Contract(3, Cofactor(3, d), f) + t * Determinant(3, d);
      HalfSquare(lame.lambda, Contract(dimension, Cofactor(dimension, f), d) + t * bend)
      + (Tension(lame, Determinant(dimension, f), tension) - lame.mu) * bend
      + 0.5 * lame.mu * Contract(dimension, d, d);

    logic thud_mat3 StressRemainder(integer dimension, thud_lame lame, thud_mat3 f, thud_mat3 d) =
      MatrixScale(lame.lambda * Contract(dimension, Cofactor(dimension, f), d),
                  Change(Cofactor(dimension, f), Cofactor(dimension, MatrixAddScaled(f, 1, d))));
*/

/*@ terminates \true;
    assigns \nothing;
    ensures taylor: StressPotential(dimension, lame, MatrixAddScaled(f, t, d), tension)
      == StressPotential(dimension, lame, f, tension) + t * Contract(dimension, \result, d)
         + t * t * EnergyRemainder(dimension, lame, f, tension, d, t);
*/
static thud_mat3 first_derivative(int dimension, thud_lame lame, thud_mat3 f, double tension,
                                  thud_mat3 d, double t) {
  return thud_stress(dimension, lame, f, tension);
}

/* Moving by t u the corner whose gradient is h changes F by t u h^T. The result is the rate at
   which that changes P g. */
/*@ terminates \true;
    assigns \nothing;
    ensures taylor: \let d = Outer(u, h);
      Apply(dimension, Stress(dimension, lame, MatrixAddScaled(f, t, d), tension), g)
      == AddScaled(AddScaled(Apply(dimension, Stress(dimension, lame, f, tension), g), t, \result),
                   t * t, Apply(dimension, StressRemainder(dimension, lame, f, d), g));
*/
static thud_vec3 second_derivative(int dimension, thud_lame lame, thud_mat3 f, double tension,
                                   thud_vec3 g, thud_vec3 h, thud_vec3 u, double t) {
  return thud_apply(dimension, thud_hessian(dimension, lame, f, tension, g, h), u);
}

/* The Hessian at rest, with the patches' stiffness against a uniform dilation. */
/*@ requires at_rest: f == Identity(dimension);
    terminates \true;
    assigns \nothing;
    ensures linear_elasticity: Block(dimension, \result) == Block(dimension,
      AddIdentity(dimension,
        MatrixAddScaled(MatrixScale(lame.lambda, Outer(g, h)), lame.mu, Outer(h, g)),
        lame.mu * Dot(dimension, g, h)));
*/
static thud_mat3 small_strain(int dimension, thud_lame lame, double bulk, thud_mat3 f, thud_vec3 g,
                              thud_vec3 h) {
  const thud_mat3 cells = thud_hessian(dimension, thud_lame_stable(lame, bulk), f, 0.0, g, h);
  return thud_matrix_add_scaled(cells, bulk, thud_outer(g, h));
}

/* Half the form that the modes stand for, on any change d of F. */
/*@ requires \valid(modes + (0 .. ModeCount(dimension) - 1));
    requires least: least >= 0;
    terminates \true;
    assigns modes[0 .. ModeCount(dimension) - 1];
    ensures semidefinite: \result >= 0;
*/
static double projected_form(int dimension, thud_lame lame, thud_mat3 f, double tension,
                             double least, thud_mode *modes, thud_mat3 d) {
  thud_projected_hessian(dimension, lame, f, tension, least, modes);
  double form = 0.0;
  /*@ loop invariant always_index: 0 <= i <= ModeCount(dimension);
      loop invariant sign: form >= 0;
      loop assigns i, form;
      loop variant 9 - i;
  */
  for (int i = 0; i < (dimension == 2 ? 4 : 9); i++)
    form += thud_half_square(modes[i].value, thud_contract(dimension, modes[i].shape, d));
  return form;
}

#endif
