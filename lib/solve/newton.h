/* Newton's method with a line search, for the problem of problem.h. */
#ifndef THUD_SOLVE_NEWTON_H
#define THUD_SOLVE_NEWTON_H

#include "solve/active_set.h"

typedef struct {
  thud_problem problem;
  thud_active_set active_set;

  double *point;     /* The start, and then the result. */
  double *imbalance; /* At the point; the caller evaluates it at the start. */
  double *residual;
  int iterations;

  double *trial, *trial_imbalance;
} thud_newton;

bool thud_newton_init(thud_newton *newton, thud_pool *pool, const thud_problem *problem);

/* Stops when the residual and the constraints' errors are within `tolerance`, or are down to
   rounding and the point has settled. `inertia` turns the point's change into such a residual.
   THUD_NOT_CONVERGED is worth a retry with an easier problem; any other failure is not. */
thud_status thud_newton_solve(thud_newton *newton, double tolerance, double inertia);

/* A fixed effort in place of a tolerance, for a problem that minimizes a known objective. */
typedef struct {
  double (*objective)(void *context, const double *point);
  int max_iterations;  /* Using them all is no failure. */
  double least_update; /* Stop after a shorter one. */
  double slack;        /* How far one update may raise the objective. */
} thud_descent;

/* Each iteration solves exactly with the convex tangent, and halves its step until Armijo's test
   accepts it. */
thud_status thud_newton_descend(thud_newton *newton, const thud_descent *descent);

#endif
