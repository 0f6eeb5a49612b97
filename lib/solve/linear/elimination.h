/* Factors a small matrix row by row, in less time than CHOLMOD's calls to BLAS would take. */
#ifndef THUD_SOLVE_LINEAR_ELIMINATION_H
#define THUD_SOLVE_LINEAR_ELIMINATION_H

#include "solve/linear/factor.h"

/* The pattern of L by rows. */
typedef struct {
  int *row_start;
  struct thud_row_entry *entries;
  int *rows;    /* Of the factor's blocks. */
  double *work; /* The row being eliminated; zero between rows. */
} thud_elimination;

/* Lays out `factor`, in doubles. `counts` is as thud_count_columns gives it. False
   without memory. */
bool thud_elimination_init(thud_elimination *elimination, thud_pool *pool,
                           const thud_matrix *matrix, const int *counts, thud_factor *factor);

/* False, leaving no factor, unless the matrix is positive definite. */
bool thud_eliminate(const thud_elimination *elimination, const thud_matrix *matrix,
                    const thud_factor *factor);

#endif
