/* A linear triangle or tetrahedron: from its corners to a deformation, and from a stress back to
   forces. */
#ifndef THUD_CORE_BODY_CELL_H
#define THUD_CORE_BODY_CELL_H

#include "core/space.h"

/* A vector at each corner. A triangle has no corner d. */
typedef struct {
  thud_vec3 a, b, c, d;
} thud_corners;

typedef struct {
  double volume; /* m^3; a triangle's is its area times the thickness. */
  /* Its rows are the gradients of the shape functions of b, c and d. It is the inverse of the
     matrix whose columns are the edges from a. */
  thud_mat3 gradients;
} thud_rest_shape;

#ifdef __FRAMAC__
#include "proofs/body/cell_logic.h"
#endif

/* F. It is linear in the points, so displacements give its change. */
/*@ terminates \true;
    assigns \nothing;
    ensures formula: \result == DeformationOf(dimension, shape, x.a, x.b, x.c, x.d);
*/
static inline thud_mat3 thud_deformation(int dimension, thud_rest_shape shape, thud_corners x) {
  const thud_mat3 edges =
      thud_columns(thud_subtract(x.b, x.a), thud_subtract(x.c, x.a), thud_subtract(x.d, x.a));
  return thud_multiply(dimension, edges, shape.gradients);
}

/*@ terminates \true;
    assigns \nothing;
    ensures formula: \result == CellForces(dimension, shape, stress);
    ensures balance: Sum(\result.a, \result.b, \result.c, \result.d) == Origin;
*/
static inline thud_corners thud_cell_forces(int dimension, thud_rest_shape shape,
                                            thud_mat3 stress) {
  const thud_mat3 g = shape.gradients;
  const thud_vec3 b = thud_scale(-shape.volume, thud_apply(dimension, stress, g.x));
  const thud_vec3 c = thud_scale(-shape.volume, thud_apply(dimension, stress, g.y));
  const thud_vec3 d = thud_scale(-shape.volume, thud_apply(dimension, stress, g.z));
  const thud_vec3 rest = thud_subtract(thud_scale(-1.0, b), c);
  return dimension == 2 ? (thud_corners){rest, b, c, {0.0, 0.0, 0.0}}
                        : (thud_corners){thud_subtract(rest, d), b, c, d};
}

#endif
