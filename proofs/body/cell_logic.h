/* A cell in logic, for core/body/cell.h, which declares its types. */
#ifndef THUD_PROOFS_BODY_CELL_LOGIC_H
#define THUD_PROOFS_BODY_CELL_LOGIC_H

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

#endif
