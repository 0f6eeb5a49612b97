/* Projected Newton with a line search. It knows nothing of the physics, and minimizes

     f(u) + sum grip[i] |u[i].x|   subject to   u[i].y >= lower[i]. */
#ifndef THUD_SOLVE_NEWTON_H
#define THUD_SOLVE_NEWTON_H

#include "solve/linear/linear.h"

typedef struct {
  double value;
  double noise; /* How far rounding may move the value. */
} thud_level;

typedef struct {
  void *context;
  thud_level (*evaluate)(void *context, const thud_vec2 *point, thud_vec2 *gradient);
  /* Fills in the matrix: the Hessian, or with `convex` a positive definite matrix near it. */
  void (*linearize)(void *context, const thud_vec2 *point, bool convex);
  const thud_matrix *matrix;
  const double *weights; /* The residual's norm is sqrt(sum weight |r|^2). */
  const double *spacing; /* f resolves u[i] to the rounding of |u[i]| + spacing[i]. */
  const double *lower;   /* NULL for no bounds. */
  const bool *exposed;   /* The bounds that are likely to bind; a hint that saves iterations. */
  const double *grip;    /* NULL for none. */
} thud_problem;

typedef struct {
  int max_iterations;
  double tolerance; /* Stop at this residual, or where rounding keeps it from falling. */
  double reduction; /* Or stop, unconverged, at this fraction of the first residual. */
  /* When above 0, replaces both: stop after an update shorter than this, or at max_iterations. Each
     iteration then solves exactly with the convex matrix, and the line search's slack is `slack`. */
  double least_update, slack;
} thud_stopping;

typedef struct {
  thud_problem problem;
  thud_linear *linear;

  /* Results; `point` is also the start. */
  thud_vec2 *point, *gradient; /* The gradient is f's alone. */
  thud_vec2 *residual;         /* The objective's least subgradient. */
  thud_level level;            /* f's alone. */
  double resolution;           /* The residual that rounding can explain. */
  int iterations;
  bool converged;

  thud_vec2 *trial, *trial_gradient, *direction, *plain_direction;
  thud_pin *pins;
  int pin_count;
} thud_newton;

bool thud_newton_init(thud_newton *newton, thud_pool *pool, const thud_problem *problem,
                      thud_linear *linear);

/* Evaluates f at `point`, which must respect the bounds. Call it whenever f or the point changes. */
void thud_newton_start(thud_newton *newton);

/* THUD_NOT_CONVERGED is worth a retry with an easier problem; any other failure is not. */
thud_status thud_newton_minimize(thud_newton *newton, const thud_stopping *stopping);

#endif
