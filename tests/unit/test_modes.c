/* The projected Hessian, against GSL's eigensolver. */
#include "core/body/modes.h"
#include "harness.h"
#include "matrices.h"
#include <gsl/gsl_eigen.h>

enum { TRIALS = 2000 };
static const thud_lame LAME = {35714.0, 142857.0};

static void assert_projection_matches_gsl(int dimension, thud_lame lame, thud_mat3 f,
                                          double tension, double least) {
  const int d = dimension, n = d * d;
  double entries[81], values[9], vectors[81], scale = least;
  for (int a = 0; a < n; a++)
    for (int b = 0; b < n; b++) {
      const double h = hessian_entry(d, lame, f, tension, a / d, a % d, b / d, b % d);
      /* GSL loses its digits on entries near underflow. */
      entries[a * n + b] = fabs(h) < 1.0e-100 ? 0.0 : h;
    }
  gsl_matrix_view matrix = gsl_matrix_view_array(entries, (size_t)n, (size_t)n);
  gsl_vector_view value_view = gsl_vector_view_array(values, (size_t)n);
  gsl_matrix_view vector_view = gsl_matrix_view_array(vectors, (size_t)n, (size_t)n);
  gsl_eigen_symmv_workspace *workspace = gsl_eigen_symmv_alloc((size_t)n);
  gsl_eigen_symmv(&matrix.matrix, &value_view.vector, &vector_view.matrix, workspace);
  gsl_eigen_symmv_free(workspace);
  for (int k = 0; k < n; k++)
    scale += fabs(values[k]);

  thud_mode modes[9];
  thud_projected_hessian(d, lame, f, tension, least, modes);
  for (int a = 0; a < n; a++)
    for (int b = 0; b <= a; b++) {
      double expected = 0.0, projected = 0.0;
      for (int k = 0; k < n; k++) {
        const thud_mat3 shape = modes[k].shape;
        expected += fmax(values[k], least) * vectors[a * n + k] * vectors[b * n + k];
        projected += modes[k].value * entry(shape, a / d, a % d) * entry(shape, b / d, b % d);
      }
      ASSERT_NEAR(projected, expected, 1.0e-14 * scale);
    }
}

static void projection_matches_gsl(void) {
  EACH_DIMENSION(d) {
    for (int trial = 0; trial < TRIALS; trial++) {
      const thud_mat3 f = random_matrix(d, pow(10.0, uniform(2.0)));
      assert_projection_matches_gsl(d, LAME, f, 0.0, 1.0e-6);
      assert_projection_matches_gsl(d, LAME, f, uniform(1.0e5), 5.0e4);
    }
  }
}

static void projection_matches_gsl_near_rest(void) {
  EACH_DIMENSION(d) {
    for (int trial = 0; trial < TRIALS; trial++) {
      const thud_mat3 strain = random_matrix(d, pow(10.0, uniform(8.0) - 8.0));
      const thud_mat3 f = sum(random_rotation(d), 1.0, strain);
      assert_projection_matches_gsl(d, LAME, f, uniform(1.0e5), 0.0);
    }
  }
}

static void assert_projection_matches_gsl_around(int d, thud_mat3 shape) {
  const thud_lame materials[] = {LAME, {1.0, 0.0}, {1.0, 1.0}, {1.0e-6, 1.0e-7}, {1.0e15, 1.0e19}};
  const double noises[] = {0.0, 1.0e-320, 1.0e-160, 1.0e-139, 1.0e-16, 1.0e-8};
  for (size_t m = 0; m < sizeof materials / sizeof *materials; m++)
    for (size_t n = 0; n < sizeof noises / sizeof *noises; n++)
      for (int k = 0; k < d * d; k++) {
        const thud_mat3 f = nudged(shape, k / d, k % d, noises[n]);
        assert_projection_matches_gsl(d, materials[m], f, 0.0, 1.0e-6);
        assert_projection_matches_gsl(d, materials[m], product(random_rotation(d), f), 0.0, 0.0);
      }
}

/* Undeformed, mirrored, crushed and flat cells. */
static void projection_matches_gsl_where_eigenvalues_meet(void) {
  const double shapes[][4] = {{1, 0, 0, 1}, {1, 0, 0, -1}, {0, 0, 0, 0},    {1, 0, 0, 0},
                              {0, 1, 1, 0}, {2, 0, 0, 2},  {1, 2, 2, 4},    {-1, 0, 0, -1},
                              {0, 1, 0, 0}, {0, -1, 1, 0}, {0.5, 0, 0, 0.5}};
  for (size_t s = 0; s < sizeof shapes / sizeof *shapes; s++) {
    const double *a = shapes[s];
    const thud_mat3 flat = {{a[0], a[1], 0}, {a[2], a[3], 0}, {0, 0, 0}};
    assert_projection_matches_gsl_around(2, flat);
    for (int zz = -1; zz <= 2; zz++)
      assert_projection_matches_gsl_around(3, nudged(flat, 2, 2, zz));
  }
}

/* These have the ties and the zeros on which rotations can stall. */
static void every_matrix_of_signs_is_diagonalized(void) {
  for (int code = 0; code < 19683; code++) {
    thud_mat3 a;
    for (int k = 0, rest = code; k < 9; k++, rest /= 3)
      *place(&a, k / 3, k % 3) = rest % 3 - 1;
    for (int symmetric = 0; symmetric < 2; symmetric++) {
      a = sum(a, symmetric, thud_transpose(a));
      const thud_factors f = thud_diagonalize(a, symmetric);
      const thud_mat3 diagonal = {{f.core.x.x, 0, 0}, {0, f.core.y.y, 0}, {0, 0, f.core.z.z}};
      const thud_mat3 again = product(thud_transpose(f.left), product(diagonal, f.right));
      ASSERT_AT_MOST(norm(sum(again, -1.0, a)), 1.0e-14 * norm(a));
      ASSERT_NEAR(determinant(3, f.left), 1.0, 1.0e-14);
      ASSERT_NEAR(determinant(3, f.right), 1.0, 1.0e-14);
    }
  }
}

SUITE(TEST(projection_matches_gsl), TEST(projection_matches_gsl_near_rest),
      TEST(projection_matches_gsl_where_eigenvalues_meet),
      TEST(every_matrix_of_signs_is_diagonalized))
