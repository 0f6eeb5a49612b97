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

/*@ axiomatic BlankCorners {
      logic thud_corners AnyCorners;
    }
    logic thud_corners Corners(thud_vec3 a, thud_vec3 b, thud_vec3 c, thud_vec3 d) =
      {{{{AnyCorners \with .a = a} \with .b = b} \with .c = c} \with .d = d};

    logic thud_mat3 DeformationOf(integer dimension, thud_rest_shape shape, thud_vec3 a,
                                  thud_vec3 b, thud_vec3 c, thud_vec3 d) =
      Multiply(dimension, Transpose(Rows(Subtract(b, a), Subtract(c, a), Subtract(d, a))),
               shape.gradients);
    logic thud_mat3 Deformation(integer dimension, thud_rest_shape shape, thud_corners x) =
      DeformationOf(dimension, shape, x.a, x.b, x.c, x.d);

    logic thud_corners CellForces(integer dimension, thud_rest_shape shape, thud_mat3 stress) =
      \let g = shape.gradients;
      \let b = Scale(-shape.volume, Apply(dimension, stress, g.x));
      \let c = Scale(-shape.volume, Apply(dimension, stress, g.y));
      \let d = dimension == 2 ? Origin : Scale(-shape.volume, Apply(dimension, stress, g.z));
      Corners(Subtract(Subtract(Scale(-1, b), c), d), b, c, d);

    logic thud_vec3 Sum(thud_vec3 a, thud_vec3 b, thud_vec3 c, thud_vec3 d) =
      AddScaled(AddScaled(a, 1, b), 1, AddScaled(c, 1, d));
*/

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
