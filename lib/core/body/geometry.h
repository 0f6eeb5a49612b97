/* A cell's extent and gradients, from its corners at rest. */
#ifndef THUD_CORE_BODY_GEOMETRY_H
#define THUD_CORE_BODY_GEOMETRY_H

#include "core/body/cell.h"

/*@ logic thud_mat3 Edges(thud_corners x) =
      Rows(Subtract(x.b, x.a), Subtract(x.c, x.a), Subtract(x.d, x.a));
    // The signed area of a triangle, or volume of a tetrahedron.
    logic real Extent(integer dimension, thud_corners x) =
      dimension == 2 ? Determinant(2, Edges(x)) / 2 : Determinant(3, Edges(x)) / 6;
    // F is the identity at rest.
    predicate Inverts(integer dimension, thud_mat3 gradients, thud_corners x) =
      Multiply(dimension, Transpose(Edges(x)), gradients) == Identity(dimension);
*/

/*@ terminates \true;
    assigns \nothing;
    ensures rows: \result == Edges(x);
*/
static inline thud_mat3 thud_edges(thud_corners x) {
  return (thud_mat3){thud_subtract(x.b, x.a), thud_subtract(x.c, x.a), thud_subtract(x.d, x.a)};
}

/*@ requires 2 <= dimension <= 3;
    terminates \true;
    assigns \nothing;
    ensures formula: \result == Extent(dimension, x);
*/
static inline double thud_extent(int dimension, thud_corners x) {
  const thud_mat3 edges = thud_edges(x);
  return dimension == 2 ? thud_determinant(2, edges) / 2.0 : thud_determinant(3, edges) / 6.0;
}

/*@ requires divisor: divisor != 0;
    terminates \true;
    assigns \nothing;
    ensures formula: \result == Scale(1 / divisor, v);
*/
static inline thud_vec3 thud_divide(thud_vec3 v, double divisor) {
  return (thud_vec3){v.x / divisor, v.y / divisor, v.z / divisor};
}

/*@ ghost
  /@ requires reciprocal: one == s * Determinant(dimension, a);
     terminates \true;
     assigns \nothing;
     ensures inverse: Multiply(dimension, Transpose(a), MatrixScale(s, Cofactor(dimension, a)))
                      == AddIdentity(dimension, Zero, one);
  @/
  void lemma_adjugate(int dimension, thud_mat3 a, double s, double one) {}

  /@ requires divisor: x > 0;
     terminates \true;
     assigns \nothing;
     ensures one: (1 / x) * x == 1;
  @/
  void lemma_reciprocal(double x) {}
*/

/* The gradients of thud_rest_shape. They are of no use unless the extent is positive. */
/*@ requires 2 <= dimension <= 3;
    terminates \true;
    assigns \nothing;
    ensures inverts: Extent(dimension, x) > 0 ==> Inverts(dimension, \result, x);
*/
static inline thud_mat3 thud_rest_gradients(int dimension, thud_corners x) {
  const thud_mat3 edges = thud_edges(x), cofactor = thud_cofactor(dimension, edges);
  const double det = thud_determinant(dimension, edges);
  if (!(det > 0.0))
    return cofactor;
  //@ ghost lemma_reciprocal(det);
  //@ ghost lemma_adjugate(dimension, edges, 1.0 / det, 1.0 / det * det);
  return (thud_mat3){thud_divide(cofactor.x, det), thud_divide(cofactor.y, det),
                     thud_divide(cofactor.z, det)};
}

#endif
