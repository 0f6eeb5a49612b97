/* A Cholesky factor, computed by CHOLMOD and kept in a compact form that is quick to apply. */
#ifndef THUD_SOLVE_LINEAR_CHOLESKY_H
#define THUD_SOLVE_LINEAR_CHOLESKY_H

#include "solve/linear/matrix.h"

typedef struct thud_cholesky thud_cholesky;

/* Analyses the pattern, in the order given. NULL without memory. */
thud_cholesky *thud_cholesky_create(const thud_matrix *pattern);
void thud_cholesky_free(thud_cholesky *cholesky);

/* How many iterations of conjugate gradients take as long as one factoring. */
int thud_cholesky_cost(const thud_cholesky *cholesky);

/* `blocks` has the pattern's layout. Returns THUD_NOT_CONVERGED when the matrix is not positive
   definite. After any failure the previous factor still applies. */
thud_status thud_cholesky_factor(thud_cholesky *cholesky, thud_team *team, const thud_mat2 *blocks);

/* Solves to about single precision. `magnitude` is the norm of `right`, and above 0. */
void thud_cholesky_apply(thud_cholesky *cholesky, thud_team *team, const thud_vec2 *right,
                         double magnitude, thud_vec2 *solution);

#endif
