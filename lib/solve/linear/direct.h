/* A direct solver for small systems: A = L D L^T in 2x2 blocks. At this size a factoring costs less
   than the iterations that an old factor would need, and far less than a call to CHOLMOD. */
#ifndef THUD_SOLVE_LINEAR_DIRECT_H
#define THUD_SOLVE_LINEAR_DIRECT_H

#include "solve/linear/matrix.h"

typedef struct thud_direct thud_direct;

/* Analyses the pattern, in the order given. Lives in the pool; NULL without memory. */
thud_direct *thud_direct_create(thud_pool *pool, const thud_matrix *pattern);

/* `blocks` has the pattern's layout. False, leaving no factor, unless it is positive definite. */
bool thud_direct_factor(thud_direct *direct, const thud_mat2 *blocks);

/* Replaces a right-hand side by the solution. */
void thud_direct_solve(const thud_direct *direct, thud_vec2 *vector);

#endif
