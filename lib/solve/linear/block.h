/* The algebra of 2x2 and 3x3 blocks in SIMD registers. This file alone knows how the two differ.
   `d` is the dimension, and a constant wherever speed matters. */
#ifndef THUD_SOLVE_LINEAR_BLOCK_H
#define THUD_SOLVE_LINEAR_BLOCK_H

#include <stdbool.h>
#include <stddef.h>

/* No call with a vector leaves its file, so it does not matter how one is passed. */
#pragma GCC diagnostic ignored "-Wpsabi"

/* Calls function(d, ...) with the dimension as a constant. */
#define FOR_DIMENSION(dimension, function, ...)                                                    \
  ((dimension) == 2 ? function(2, __VA_ARGS__) : function(3, __VA_ARGS__))

enum { MAX_BLOCK = 9 };

/* A vector is (x, y, x, y), or (x, y, z, unused). */
typedef double quad __attribute__((vector_size(4 * sizeof(double)), aligned(8), may_alias));
typedef float rounded_quad __attribute__((vector_size(4 * sizeof(float)), aligned(4), may_alias));

/* By rows: a 2x2 block is one quad, and a 3x3 block has one for each row. */
typedef struct {
  quad q[3];
} block;

static inline int quads(int d) {
  return d == 2 ? 1 : 3;
}

static inline quad load_vector(int d, const double *v) {
  return d == 2 ? (quad){v[0], v[1], v[0], v[1]} : (quad){v[0], v[1], v[2], 0};
}

static inline void store_vector(int d, double *place, quad v) {
  for (int i = 0; i < d; i++)
    place[i] = v[i];
}

/* For d = 3 this reads one number past the block, which must exist. */
static inline block load_block(int d, const double *values) {
  block b = {0};
  for (ptrdiff_t i = 0; i < quads(d); i++)
    b.q[i] = *(const quad *)(values + i * d);
  return b;
}

static inline block load_rounded_block(int d, const float *values) {
  block b = {0};
  for (ptrdiff_t i = 0; i < quads(d); i++) {
    const rounded_quad v = *(const rounded_quad *)(values + i * d);
    b.q[i] = (quad){v[0], v[1], v[2], v[3]};
  }
  return b;
}

static inline double entry(int d, block b, int row, int column) {
  return d == 2 ? b.q[0][2 * row + column] : b.q[row][column];
}

static inline void store_transposed(int d, double *place, block b) {
  if (d == 2)
    *(quad *)place = (quad){b.q[0][0], b.q[0][2], b.q[0][1], b.q[0][3]};
  else
    for (int i = 0; i < d; i++)
      for (int j = 0; j < d; j++)
        place[i * d + j] = b.q[j][i];
}

/* The terms of B^T v. Several such can be added before `fold` makes a vector of them. */
static inline quad transposed_terms(int d, block b, quad v) {
  return d == 2 ? b.q[0] * (quad){v[0], v[0], v[1], v[1]}
                : b.q[0] * v[0] + b.q[1] * v[1] + b.q[2] * v[2];
}

static inline quad fold(int d, quad terms) {
  if (d == 2)
    terms += (quad){terms[2], terms[3], terms[0], terms[1]};
  return terms;
}

static inline quad transposed_times(int d, block b, quad v) {
  return fold(d, transposed_terms(d, b, v));
}

/* Adds the terms of B v to `terms`, of which `sum_rows` makes a vector. */
static inline block add_terms(int d, block terms, block b, quad v) {
  for (int i = 0; i < quads(d); i++)
    terms.q[i] += b.q[i] * v;
  return terms;
}

static inline quad sum_rows(int d, block terms) {
  const quad a = terms.q[0], b = terms.q[1], c = terms.q[2];
  if (d == 2)
    return (quad){a[0], a[2], a[0], a[2]} + (quad){a[1], a[3], a[1], a[3]};
  return (quad){a[0] + a[1] + a[2], b[0] + b[1] + b[2], c[0] + c[1] + c[2], 0};
}

static inline double dot(int d, quad a, quad b) {
  const quad p = a * b;
  return d == 2 ? p[0] + p[1] : p[0] + p[1] + p[2];
}

/* A B, where B is stored as for load_block. */
static inline block multiply(int d, block a, const double *b) {
  const quad p = a.q[0];
  if (d == 2)
    a.q[0] = (quad){p[0], p[0], p[2], p[2]} * load_vector(d, b) +
             (quad){p[1], p[1], p[3], p[3]} * load_vector(d, b + 2);
  else
    for (int i = 0; i < d; i++)
      a.q[i] = transposed_terms(d, load_block(d, b), a.q[i]);
  return a;
}

/* Writes the inverse of a symmetric block as left * right, two triangles: multiplied out, it would
   lose the stiff directions of a block that also has a very soft one. Reads the lower triangle.
   False unless the block is positive definite. */
static inline bool invert(int d, block b, double *left, double *right) {
  double a[3][3], g[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  for (int i = 0; i < d; i++)
    for (int j = 0; j <= i; j++)
      a[i][j] = entry(d, b, i, j);
  bool definite = true;
  for (int k = 0; k < d; k++) {
    const double reciprocal = 1 / a[k][k];
    definite &= a[k][k] > 0;
    for (int i = k + 1; i < d; i++) {
      for (int j = 0; j <= k; j++)
        g[i][j] -= a[i][k] * reciprocal * g[k][j];
      for (int j = k + 1; j <= i; j++)
        a[i][j] -= a[i][k] * reciprocal * a[j][k];
    }
    for (int j = 0; j < d; j++) {
      left[j * d + k] = g[k][j];
      right[k * d + j] = reciprocal * g[k][j];
    }
  }
  return definite;
}

#endif
