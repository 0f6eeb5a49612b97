/* Seeded matrices for the tests of the kernels, and arithmetic that owes nothing to the core's. */
#ifndef THUD_TESTS_MATRICES_H
#define THUD_TESTS_MATRICES_H

#include "core/body/material.h"
#include <math.h>
#include <stdlib.h>

#define EACH_DIMENSION(dimension) for (int dimension = 2; dimension <= 3; dimension++)
#define EACH_ENTRY(i, j)                                                                           \
  for (int i = 0; i < 3; i++)                                                                      \
    for (int j = 0; j < 3; j++)

static inline double uniform(double reach) {
  static unsigned short seed[3] = {1, 2, 3};
  return reach * (2.0 * erand48(seed) - 1.0);
}

static inline double *component(thud_vec3 *v, int i) {
  return i == 0 ? &v->x : i == 1 ? &v->y : &v->z;
}

static inline double *place(thud_mat3 *a, int i, int j) {
  return component(i == 0 ? &a->x : i == 1 ? &a->y : &a->z, j);
}

static inline double entry(thud_mat3 a, int i, int j) {
  return *place(&a, i, j);
}

static inline thud_mat3 nudged(thud_mat3 a, int i, int j, double by) {
  *place(&a, i, j) += by;
  return a;
}

static inline thud_mat3 identity(int dimension) {
  return (thud_mat3){{1, 0, 0}, {0, 1, 0}, {0, 0, dimension == 3}};
}

/* a + s b */
static inline thud_mat3 sum(thud_mat3 a, double s, thud_mat3 b) {
  EACH_ENTRY(i, j) {
    *place(&a, i, j) += s * entry(b, i, j);
  }
  return a;
}

static inline thud_mat3 product(thud_mat3 a, thud_mat3 b) {
  thud_mat3 c = {0};
  EACH_ENTRY(i, j) {
    for (int k = 0; k < 3; k++)
      *place(&c, i, j) += entry(a, i, k) * entry(b, k, j);
  }
  return c;
}

static inline double contraction(thud_mat3 a, thud_mat3 b) {
  double total = 0.0;
  EACH_ENTRY(i, j) {
    total += entry(a, i, j) * entry(b, i, j);
  }
  return total;
}

static inline double norm(thud_mat3 a) {
  return sqrt(contraction(a, a));
}

/* By the rule of Sarrus. */
static inline double determinant(int dimension, thud_mat3 a) {
  double total = 0.0;
  a.z.z += dimension == 2;
  for (int j = 0; j < 3; j++)
    total += entry(a, 0, j) * (entry(a, 1, (j + 1) % 3) * entry(a, 2, (j + 2) % 3) -
                               entry(a, 1, (j + 2) % 3) * entry(a, 2, (j + 1) % 3));
  return total;
}

static inline thud_mat3 random_matrix(int dimension, double reach) {
  thud_mat3 a = {0};
  for (int k = 0; k < dimension * dimension; k++)
    *place(&a, k / dimension, k % dimension) = uniform(reach);
  return a;
}

/* By Euler's angles. */
static inline thud_mat3 random_rotation(int dimension) {
  thud_mat3 rotation = identity(dimension);
  for (int i = 0; i < (dimension == 2 ? 1 : 3); i++) {
    const int j = (i + 1) % 3;
    const double angle = uniform(M_PI);
    thud_mat3 turn = identity(3);
    *place(&turn, i, i) = *place(&turn, j, j) = cos(angle);
    *place(&turn, i, j) = -sin(angle);
    *place(&turn, j, i) = sin(angle);
    rotation = product(turn, rotation);
  }
  return rotation;
}

/* The derivative of the stress's entry (i, j) by F's entry (k, l). */
static inline double hessian_entry(int dimension, thud_lame lame, thud_mat3 f, double tension,
                                   int i, int j, int k, int l) {
  const thud_vec3 g = {j == 0, j == 1, j == 2}, h = {l == 0, l == 1, l == 2};
  return entry(thud_hessian(dimension, lame, f, tension, g, h), i, k);
}

#endif
