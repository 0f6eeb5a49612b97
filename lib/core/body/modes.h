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

/*@ logic integer ModeCount(integer dimension) = dimension == 2 ? 4 : 9;
    predicate Raised{L}(thud_mode *modes, integer count, real least) =
      \forall integer i; 0 <= i < count ==> modes[i].value >= least;
*/

/* Every 2 x 2 matrix is a scaled rotation (turn) plus a scaled reflection (flip), and here
   |turn|^2 + |flip|^2 = 1. */
/*@ terminates \true;
    assigns \nothing;
    ensures raised: \result.value >= least;
*/
static inline thud_mode thud_triangle_mode(double value, double least, thud_vec2 turn,
                                           thud_vec2 flip) {
  const thud_mat3 shape = {{turn.x + flip.x, flip.y - turn.y, 0.0},
                           {flip.y + turn.y, turn.x - flip.x, 0.0},
                           {0.0, 0.0, 0.0}};
  return (thud_mode){thud_larger(least, value), thud_matrix_scale(thud_sqrt(0.5), shape)};
}

/* The Hessian is `turning` on rotations and `flipping` on reflections, plus lambda cof F (x) cof F.
   So with u and w the two parts of cof F, the modes at right angles to each are eigenvectors, and a
   2 x 2 problem mixes u and w. */
/*@ requires \valid(modes + (0 .. 3));
    terminates \true;
    assigns modes[0 .. 3];
    ensures raised: Raised(modes, 4, least);
*/
static inline void thud_triangle_modes(thud_lame lame, thud_mat3 f, double tension, double least,
                                       thud_mode *modes) {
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
  const thud_vec2 upper = {half >= 0.0 ? radius + half : uw, half >= 0.0 ? uw : radius - half};
  const thud_vec2 mix = thud_to_polar(upper.x, upper.y).direction;

  modes[0] = thud_triangle_mode(turning, least, (thud_vec2){-u.y, u.x}, none);
  modes[1] = thud_triangle_mode(flipping, least, none, (thud_vec2){-w.y, w.x});
  modes[2] = thud_triangle_mode(mean + radius, least, thud_scaled(mix.x, u), thud_scaled(mix.y, w));
  modes[3] =
      thud_triangle_mode(mean - radius, least, thud_scaled(-mix.y, u), thud_scaled(mix.x, w));
}

/* The mode (a + sign b) / sqrt(2), where a and b shear one pair of principal axes each way. */
/*@ terminates \true;
    assigns \nothing;
    ensures raised: \result.value >= least;
*/
static inline thud_mode thud_shear_mode(double value, double least, thud_mat3 a, double sign,
                                        thud_mat3 b) {
  return (thud_mode){thud_larger(least, value),
                     thud_matrix_scale(thud_sqrt(0.5), thud_matrix_add_scaled(a, sign, b))};
}

/* The mode that stretches the principal axes in the given proportions. */
/*@ terminates \true;
    assigns \nothing;
    ensures raised: \result.value >= least;
*/
static inline thud_mode thud_stretch_mode(double value, double least, thud_factors axes,
                                          thud_vec3 stretch) {
  const thud_mat3 scaled = {thud_scale(stretch.x, axes.right.x),
                            thud_scale(stretch.y, axes.right.y),
                            thud_scale(stretch.z, axes.right.z)};
  return (thud_mode){thud_larger(least, value),
                     thud_multiply(3, thud_transpose(axes.left), scaled)};
}

/* After Smith, de Goes and Kim (2018). In the principal axes of F the Hessian falls apart into a
   twist and a flip about each axis, and a 3 x 3 problem that mixes the stretches along them. */
/*@ requires \valid(modes + (0 .. 8));
    terminates \true;
    assigns modes[0 .. 8];
    ensures raised: Raised(modes, 9, least);
*/
static inline void thud_tetrahedron_modes(thud_lame lame, thud_mat3 f, double tension, double least,
                                          thud_mode *modes) {
  const thud_factors axes = thud_diagonalize(f, false);
  const thud_mat3 u = axes.left, v = axes.right;
  const thud_vec3 s = {axes.core.x.x, axes.core.y.y, axes.core.z.z};
  const double coupling = lame.lambda * (thud_determinant(3, f) - 1.0) + tension - lame.mu;
  const thud_vec3 c = thud_scale(coupling, s), areas = {s.y * s.z, s.z * s.x, s.x * s.y};

  const thud_mat3 yz = thud_outer(u.y, v.z), zy = thud_outer(u.z, v.y);
  const thud_mat3 zx = thud_outer(u.z, v.x), xz = thud_outer(u.x, v.z);
  const thud_mat3 xy = thud_outer(u.x, v.y), yx = thud_outer(u.y, v.x);
  modes[0] = thud_shear_mode(lame.mu + c.x, least, yz, -1.0, zy);
  modes[1] = thud_shear_mode(lame.mu + c.y, least, zx, -1.0, xz);
  modes[2] = thud_shear_mode(lame.mu + c.z, least, xy, -1.0, yx);
  modes[3] = thud_shear_mode(lame.mu - c.x, least, yz, 1.0, zy);
  modes[4] = thud_shear_mode(lame.mu - c.y, least, zx, 1.0, xz);
  modes[5] = thud_shear_mode(lame.mu - c.z, least, xy, 1.0, yx);

  const thud_mat3 coupled = {{lame.mu, c.z, c.y}, {c.z, lame.mu, c.x}, {c.y, c.x, lame.mu}};
  const thud_factors mix = thud_diagonalize(
      thud_matrix_add_scaled(coupled, lame.lambda, thud_outer(areas, areas)), true);
  modes[6] = thud_stretch_mode(mix.core.x.x, least, axes, mix.right.x);
  modes[7] = thud_stretch_mode(mix.core.y.y, least, axes, mix.right.y);
  modes[8] = thud_stretch_mode(mix.core.z.z, least, axes, mix.right.z);
}

/* Fills in dimension^2 modes. */
/*@ requires \valid(modes + (0 .. ModeCount(dimension) - 1));
    terminates \true;
    assigns modes[0 .. ModeCount(dimension) - 1];
    ensures raised: Raised(modes, ModeCount(dimension), least);
*/
static inline void thud_projected_hessian(int dimension, thud_lame lame, thud_mat3 f,
                                          double tension, double least, thud_mode *modes) {
  if (dimension == 2)
    thud_triangle_modes(lame, f, tension, least, modes);
  else
    thud_tetrahedron_modes(lame, f, tension, least, modes);
}

#endif
