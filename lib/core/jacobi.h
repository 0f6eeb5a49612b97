/* Eigenvalues and singular values of 3 x 3 matrices, by Jacobi's rotations. The work is fixed, and
   the factors are rotations whatever the rank of the matrix. */
#ifndef THUD_CORE_JACOBI_H
#define THUD_CORE_JACOBI_H

#include "core/space.h"

/* A matrix as left^T core right, where left and right are rotations. */
typedef struct {
  thud_mat3 left, core, right;
} thud_factors;

/* Convergence is quadratic, and five sweeps of three rotations reach rounding. */
enum { THUD_JACOBI_ROTATIONS = 15 };

/* Rotates the rows x and y, and then cycles the rows, so that the next pair takes their place. */
/*@ terminates \true;
    assigns \nothing;
*/
static inline thud_mat3 thud_rotate_rows(thud_vec2 turn, thud_mat3 a) {
  return (thud_mat3){thud_add_scaled(thud_scale(turn.x, a.y), -turn.y, a.x), a.z,
                     thud_add_scaled(thud_scale(turn.x, a.x), turn.y, a.y)};
}

/* The direction of (x, y) or of its opposite, whichever is nearer to the x axis. */
/*@ terminates \true;
    assigns \nothing;
*/
static inline thud_polar thud_to_acute_polar(double x, double y) {
  return thud_to_polar(thud_magnitude(x), x < 0.0 ? -y : y);
}

/* Zeroes the entries xy and yx of the core. `turn` is the rotation that makes them equal. */
/*@ terminates \true;
    assigns \nothing;
*/
static inline thud_factors thud_jacobi_rotate(thud_factors f, thud_vec2 turn) {
  const thud_mat3 a = f.core;
  const double difference = a.x.x - a.y.y, sum = a.x.y + a.y.x;
  const thud_vec2 twice =
      thud_to_acute_polar(turn.x * difference + turn.y * sum, turn.x * sum - turn.y * difference)
          .direction;
  const thud_vec2 right = thud_to_polar(1.0 + twice.x, twice.y).direction;
  const thud_vec2 left = {turn.x * right.x - turn.y * right.y, turn.y * right.x + turn.x * right.y};
  const thud_mat3 columns = thud_rotate_rows(right, thud_transpose(a));
  return (thud_factors){thud_rotate_rows(left, f.left),
                        thud_rotate_rows(left, thud_transpose(columns)),
                        thud_rotate_rows(right, f.right)};
}

/* Makes the core diagonal. It then holds the singular values, with signs whose product is that of
   the determinant. With `symmetric` it holds the eigenvalues, and left equals right. */
/*@ terminates \true;
    assigns \nothing;
*/
static inline thud_factors thud_diagonalize(thud_mat3 a, bool symmetric) {
  const thud_mat3 identity = {{1.0, 0.0, 0.0}, {0.0, 1.0, 0.0}, {0.0, 0.0, 1.0}};
  const thud_vec2 no_turn = {1.0, 0.0};
  thud_factors f = {identity, a, identity};
  /*@ loop invariant always_index: 0 <= i <= THUD_JACOBI_ROTATIONS;
      loop assigns i, f;
      loop variant THUD_JACOBI_ROTATIONS - i;
  */
  for (int i = 0; i < THUD_JACOBI_ROTATIONS; i++) {
    const thud_polar turn = thud_to_acute_polar(f.core.x.x + f.core.y.y, f.core.y.x - f.core.x.y);
    f = thud_jacobi_rotate(f, symmetric ? no_turn : turn.direction);
  }
  return f;
}

#endif
