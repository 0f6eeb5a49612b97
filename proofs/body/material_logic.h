/* The material as it is published. material_theorems.h and step_theorems.h show what follows. */
#ifndef THUD_PROOFS_BODY_MATERIAL_LOGIC_H
#define THUD_PROOFS_BODY_MATERIAL_LOGIC_H

#include "core/body/solid.h"
#include "core/space.h"

/*@ // In terms of |F|^2 and J.
    logic real PsiOf(integer dimension, thud_lame lame, real square, real det) =
      0.5 * lame.mu * (square - (dimension == 2 ? 2 : 3))
      - lame.mu * (det - 1) + 0.5 * lame.lambda * (det - 1) * (det - 1);
    logic real Psi(integer dimension, thud_lame lame, thud_mat3 f) =
      PsiOf(dimension, lame, Contract(dimension, f, f), Determinant(dimension, f));

    // With the work of a constant tension.
    logic real StressPotential(integer dimension, thud_lame lame, thud_mat3 f, real tension) =
      Psi(dimension, lame, f) + tension * Determinant(dimension, f);

    logic real Tension(thud_lame lame, real det, real tension) = lame.lambda * (det - 1) + tension;

    // mu F + (tension - mu) cof F
    logic thud_mat3 StressOf(integer dimension, real mu, thud_mat3 f, real tension) =
      MatrixAddScaled(MatrixScale(mu, Block(dimension, f)), tension - mu, Cofactor(dimension, f));
    logic thud_mat3 Stress(integer dimension, thud_lame lame, thud_mat3 f, real tension) =
      StressOf(dimension, lame.mu, f, Tension(lame, Determinant(dimension, f), tension));

    // mu (g . h) I + lambda cof F g (x) cof F h + (tension - mu) times the second derivative of J
    logic thud_mat3 Hessian(integer dimension, thud_lame lame, thud_mat3 f, real tension,
                            thud_vec3 g, thud_vec3 h) =
      \let cofactor = Cofactor(dimension, f);
      \let skew = Skew(dimension, dimension == 2 ? Cross(g, h) : Apply(3, f, Cross(g, h)));
      \let swelling = Outer(Apply(dimension, cofactor, g), Apply(dimension, cofactor, h));
      AddIdentity(dimension,
        MatrixAddScaled(MatrixScale(lame.lambda, swelling),
                        Tension(lame, Determinant(dimension, f), tension) - lame.mu, skew),
        lame.mu * Dot(dimension, g, h));
*/

/*@ logic real MeanDeterminant(integer dimension, thud_mat3 from, thud_mat3 to) =
      0.5 * (Determinant(dimension, from) + Determinant(dimension, to));

    // The mean of the cofactor along a segment, by Simpson's rule.
    logic thud_mat3 MeanCofactor(thud_mat3 from, thud_mat3 to) =
      MatrixScale(1.0 / 6, MatrixAddScaled(MatrixAddScaled(Cofactor(3, from), 1, Cofactor(3, to)),
                                           4, Cofactor(3, Midpoint(from, to))));

    // mu I + ratio times the mean of cof C, between two values of C = F^T F
    logic thud_mat3 MeanSecondStress(real mu, real ratio, thud_mat3 from, thud_mat3 to) =
      AddIdentity(3, MatrixScale(ratio, MeanCofactor(from, to)), mu);
    logic real Ratio(real mu, real tension, real det) = (tension - mu) / det;

    logic thud_mat3 TriangleMeanStress(thud_lame lame, thud_mat3 from, thud_mat3 to, real tension) =
      StressOf(2, lame.mu, Midpoint(from, to),
               Tension(lame, MeanDeterminant(2, from, to), tension));
    logic thud_mat3 TetrahedronMeanStress(thud_lame lame, thud_mat3 from, thud_mat3 to,
                                          real tension) =
      \let det = MeanDeterminant(3, from, to);
      \let ratio = Ratio(lame.mu, Tension(lame, det, tension), det);
      Multiply(3, Midpoint(from, to), MeanSecondStress(lame.mu, ratio, Gram(3, from), Gram(3, to)));
    predicate HasMeanStress(integer dimension, thud_mat3 from, thud_mat3 to) =
      dimension == 2 || MeanDeterminant(dimension, from, to) != 0;
*/

/*@ // Green's strain, from C.
    logic thud_mat3 Strain(integer dimension, thud_mat3 c) =
      MatrixScale(0.5, AddIdentity(dimension, c, -1));

    // Linear elasticity, with the constants that psi has at small strain.
    logic thud_mat3 Hooke(integer dimension, thud_lame lame, thud_mat3 strain) =
      AddIdentity(dimension, MatrixScale(2 * lame.mu, strain),
                  (lame.lambda - lame.mu) * Trace(dimension, strain));

    // Between two values of C.
    logic thud_mat3 ViscousSecondStress(integer dimension, thud_lame lame, real rate,
                                        thud_mat3 from, thud_mat3 to) =
      MatrixScale(rate, Hooke(dimension, lame,
                              Change(Strain(dimension, from), Strain(dimension, to))));
    logic thud_mat3 ViscousStress(integer dimension, thud_lame lame, real rate, thud_mat3 from,
                                  thud_mat3 to) =
      Multiply(dimension, Midpoint(from, to),
        ViscousSecondStress(dimension, lame, rate, Gram(dimension, from), Gram(dimension, to)));
*/

#endif
