/* The Cholesky factor of a matrix and its penalties, whichever way it is computed. */
#ifndef THUD_SOLVE_LINEAR_CHOLESKY_H
#define THUD_SOLVE_LINEAR_CHOLESKY_H

#include "solve/linear/elimination.h"
#include "solve/linear/penalty.h"
#include "solve/linear/suitesparse.h"

typedef struct {
  double blocks;   /* In L, below the diagonal. */
  double products; /* Of two blocks, in one factoring. */
  bool indexable;  /* An int can count its numbers. */
} thud_fill;

/* False without memory. */
bool thud_predict_fill(const thud_matrix *matrix, thud_fill *fill);

/* Starts as zeros, but for `supernodal`, and takes its memory when it first factors. */
typedef struct {
  bool supernodal; /* CHOLMOD computes it, and it is rounded. */
  thud_factor factor;
  thud_pool pool;
  thud_matrix sum;
  thud_elimination elimination;
  thud_supernodal *cholmod;
} thud_cholesky;

/* Sets `sum`, which shares the matrix's pattern if that holds the penalties. False without
   memory. */
bool thud_cholesky_assemble(thud_cholesky *cholesky, const thud_matrix *matrix,
                            thud_penalties penalties);

/* Factors `sum`. Returns THUD_NOT_CONVERGED unless it is positive definite, or THUD_NO_MEMORY.
   After either there is no factor. The result does not depend on what was factored before. */
thud_status thud_cholesky_factor(thud_cholesky *cholesky);

void thud_cholesky_release(thud_cholesky *cholesky);

#endif
