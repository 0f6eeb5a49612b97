/* Newton's linear systems: conjugate gradients, preconditioned by the factor of an earlier matrix,
   or for a small mesh a direct solve. */
#ifndef THUD_SOLVE_LINEAR_LINEAR_H
#define THUD_SOLVE_LINEAR_LINEAR_H

#include "solve/linear/cholesky.h"

typedef enum { THUD_AXIS_X, THUD_AXIS_Y } thud_axis;

/* An unknown that keeps the value it has on entry. */
typedef struct {
  int vertex;
  thud_axis axis;
} thud_pin;

static inline double *thud_pinned(thud_vec2 *vector, thud_pin pin) {
  return pin.axis == THUD_AXIS_X ? &vector[pin.vertex].x : &vector[pin.vertex].y;
}

/* A x + gradient = 0 in every unknown that is not pinned. */
typedef struct {
  const thud_vec2 *gradient;
  const thud_pin *pins;
  int pin_count;
  bool from_zero;   /* x is zero on entry, which saves a product. */
  double target;    /* For the residual, in the norm sqrt(sum weight |r|^2). */
  bool same_matrix; /* As in the last solve. */
} thud_system;

typedef struct thud_linear thud_linear;

/* Keeps all three pointers; each solve reads the matrix as it then is. NULL without memory. */
thud_linear *thud_linear_create(const thud_matrix *matrix, const double *weights, thud_team *team,
                                bool direct);
void thud_linear_free(thud_linear *linear);

/* Returns THUD_NOT_CONVERGED when the matrix shows that it is not positive definite. */
thud_status thud_linear_solve(thud_linear *linear, const thud_system *system, thud_vec2 *x);

/* Everything that one solve passes on to the next. History of another layout is ignored. */
const double *thud_linear_history(const thud_linear *linear, size_t *count);
thud_status thud_linear_recall(thud_linear *linear, const double *values, size_t count);

/* Factors every matrix from now on: the baseline that benchmarks and tests compare with. */
void thud_linear_stop_reusing(thud_linear *linear);

#endif
