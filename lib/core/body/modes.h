/* The Hessian of psi + tension J by its eigenpairs, with the eigenvalues raised to a least value.
   That is the nearest positive semidefinite form, for where the material is unstable. */
#ifndef THUD_CORE_BODY_MODES_H
#define THUD_CORE_BODY_MODES_H

#include "core/body/material.h"
#include "core/jacobi.h"

/* The form is the sum over dimension^2 modes of value (shape : dF)^2. */
typedef struct {
  double value; /* Pa */
  thud_mat3 shape;
} thud_mode;

typedef struct {
  thud_mode modes[9];
} thud_spectrum;

/*@ logic integer ModeCount(integer dimension) = dimension == 2 ? 4 : 9; */

/* Every 2 x 2 matrix is a scaled rotation (turn) plus a scaled reflection (flip), and here
   |turn|^2 + |flip|^2 = 1. */
/*@ terminates \true;
    assigns \nothing;
*/
static inline thud_mat3 thud_plane_shape(thud_vec2 turn, thud_vec2 flip) {
  const thud_mat3 shape = {{turn.x + flip.x, flip.y - turn.y, 0.0},
                           {flip.y + turn.y, turn.x - flip.x, 0.0},
                           {0.0, 0.0, 0.0}};
  return thud_matrix_scale(thud_sqrt(0.5), shape);
}

/* The Hessian is `turning` on rotations and `flipping` on reflections, plus lambda cof F (x) cof F.
   So with u and w the two parts of cof F, the modes at right angles to each are eigenvectors, and a
   2 x 2 problem mixes u and w. */
/*@ terminates \true;
    assigns \nothing;
*/
static inline thud_spectrum thud_triangle_modes(thud_lame lame, thud_mat3 f, double tension) {
  const thud_polar turn = thud_to_polar(f.y.y + f.x.x, f.y.x - f.x.y);
  const thud_polar flip = thud_to_polar(f.y.y - f.x.x, -f.y.x - f.x.y);
  const thud_vec2 u = turn.direction, w = flip.direction, none = {0.0, 0.0};
  const double turning = lame.lambda * (thud_determinant(2, f) - 1.0) + tension;
  const double flipping = 2.0 * lame.mu - turning;

  const double uu = turning + thud_half_square(lame.lambda, turn.length);
  const double ww = flipping + thud_half_square(lame.lambda, flip.length);
  const double uw = 0.5 * lame.lambda * turn.length * flip.length;
  const double mean = 0.5 * (uu + ww), half = 0.5 * (uu - ww);
  const double radius = thud_to_polar(half, uw).length;
  /* Of the two forms of the upper eigenvector, the one that does not cancel. */
  const double far = radius + thud_magnitude(half);
  const thud_vec2 upper = half >= 0.0 ? (thud_vec2){far, uw} : (thud_vec2){uw, far};
  const thud_vec2 mix = thud_to_polar(upper.x, upper.y).direction;

  return (thud_spectrum){{
      {turning, thud_plane_shape((thud_vec2){-u.y, u.x}, none)},
      {flipping, thud_plane_shape(none, (thud_vec2){-w.y, w.x})},
      {mean + radius, thud_plane_shape(thud_scaled(mix.x, u), thud_scaled(mix.y, w))},
      {mean - radius, thud_plane_shape(thud_scaled(-mix.y, u), thud_scaled(mix.x, w))},
  }};
}

/* Shears a pair of principal axes, which F takes from v0 and v1 to u0 and u1: a twist when `sign`
   is -1, and a flip when it is 1. */
/*@ terminates \true;
    assigns \nothing;
*/
static inline thud_mat3 thud_shear_shape(thud_vec3 u0, thud_vec3 u1, thud_vec3 v0, thud_vec3 v1,
                                         double sign) {
  return thud_matrix_scale(thud_sqrt(0.5),
                           thud_matrix_add_scaled(thud_outer(u0, v1), sign, thud_outer(u1, v0)));
}

/* Stretches the principal axes in the given proportions. */
/*@ terminates \true;
    assigns \nothing;
*/
static inline thud_mat3 thud_stretch_shape(thud_mat3 u, thud_mat3 v, thud_vec3 stretch) {
  const thud_mat3 scaled = {thud_scale(stretch.x, v.x), thud_scale(stretch.y, v.y),
                            thud_scale(stretch.z, v.z)};
  return thud_multiply(3, thud_transpose(u), scaled);
}

/* After Smith, de Goes and Kim (2018). In the principal axes of F the Hessian falls apart into a
   twist and a flip about each axis, and a 3 x 3 problem that mixes the stretches along them. */
/*@ terminates \true;
    assigns \nothing;
*/
static inline thud_spectrum thud_tetrahedron_modes(thud_lame lame, thud_mat3 f, double tension) {
  const thud_factors axes = thud_diagonalize(f, false);
  const thud_mat3 u = axes.left, v = axes.right;
  const thud_vec3 s = {axes.core.x.x, axes.core.y.y, axes.core.z.z};
  const double coupling = lame.lambda * (thud_determinant(3, f) - 1.0) + tension - lame.mu;
  const thud_vec3 c = thud_scale(coupling, s), areas = {s.y * s.z, s.z * s.x, s.x * s.y};

  const thud_mat3 coupled = {{lame.mu, c.z, c.y}, {c.z, lame.mu, c.x}, {c.y, c.x, lame.mu}};
  const thud_factors mix = thud_diagonalize(
      thud_matrix_add_scaled(coupled, lame.lambda, thud_outer(areas, areas)), true);

  return (thud_spectrum){{
      {lame.mu + c.x, thud_shear_shape(u.y, u.z, v.y, v.z, -1.0)},
      {lame.mu + c.y, thud_shear_shape(u.z, u.x, v.z, v.x, -1.0)},
      {lame.mu + c.z, thud_shear_shape(u.x, u.y, v.x, v.y, -1.0)},
      {lame.mu - c.x, thud_shear_shape(u.y, u.z, v.y, v.z, 1.0)},
      {lame.mu - c.y, thud_shear_shape(u.z, u.x, v.z, v.x, 1.0)},
      {lame.mu - c.z, thud_shear_shape(u.x, u.y, v.x, v.y, 1.0)},
      {mix.core.x.x, thud_stretch_shape(u, v, mix.right.x)},
      {mix.core.y.y, thud_stretch_shape(u, v, mix.right.y)},
      {mix.core.z.z, thud_stretch_shape(u, v, mix.right.z)},
  }};
}

/* Fills in dimension^2 modes. */
/*@ requires always_room: \valid(modes + (0 .. ModeCount(dimension) - 1));
    terminates \true;
    assigns modes[0 .. ModeCount(dimension) - 1];
    ensures raised: \forall integer i; 0 <= i < ModeCount(dimension) ==> modes[i].value >= least;
*/
static inline void thud_projected_hessian(int dimension, thud_lame lame, thud_mat3 f,
                                          double tension, double least, thud_mode *modes) {
  const int count = dimension == 2 ? 4 : 9;
  const thud_spectrum exact = dimension == 2 ? thud_triangle_modes(lame, f, tension)
                                             : thud_tetrahedron_modes(lame, f, tension);
  /*@ loop invariant always_index: 0 <= i <= count;
      loop invariant raised: \forall integer j; 0 <= j < i ==> modes[j].value >= least;
      loop assigns i, modes[0 .. count - 1];
      loop variant count - i;
  */
  for (int i = 0; i < count; i++)
    modes[i] = (thud_mode){thud_larger(least, exact.modes[i].value), exact.modes[i].shape};
}

#endif
