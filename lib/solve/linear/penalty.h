/* The terms of rank one by which active constraints reach the linear solver. */
#ifndef THUD_SOLVE_LINEAR_PENALTY_H
#define THUD_SOLVE_LINEAR_PENALTY_H

#include "solve/linear/matrix.h"

#include <thud/base.h>

enum { THUD_MAX_CONSTRAINED = 4 };

/* The term stiffness * g g^T, where g is gradients[k] at vertices[k]. The vertices differ, and
   need not be coupled in the matrix. */
typedef struct {
  int count;
  int vertices[THUD_MAX_CONSTRAINED];
  thud_vec3 gradients[THUD_MAX_CONSTRAINED];
  double stiffness; /* Above 0. */
} thud_penalty;

typedef struct {
  const thud_penalty *terms;
  int count;
} thud_penalties;

/* Adds P x to `product`, and returns x . P x. */
double thud_penalties_multiply(thud_penalties penalties, int dimension, const double *x,
                               double *product);

/* Adds to `block` the block of a penalty for two of its vertices, given by their places in it. */
void thud_penalty_add_block(const thud_penalty *penalty, int dimension, int row, int column,
                            double *block);

bool thud_penalties_in_pattern(thud_penalties penalties, const thud_matrix *matrix);

/* Makes a matrix of one part, whose pattern holds `matrix` and the penalties. False without
   memory. */
bool thud_penalties_widen(thud_penalties penalties, const thud_matrix *matrix, thud_pool *pool,
                          thud_matrix *wide);

/* Sets the values of `sum`, whose pattern must hold both terms. */
void thud_penalties_sum(thud_penalties penalties, const thud_matrix *matrix, thud_matrix *sum);

#endif
