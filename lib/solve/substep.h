/* Advances a domain by one solve: the first guess, the floor's forces, and the new velocities. */
#ifndef THUD_SOLVE_SUBSTEP_H
#define THUD_SOLVE_SUBSTEP_H

#include "solve/objective.h"

#include <stdint.h>

/* The iterations that the tutorial allows a step. */
enum { THUD_TUTORIAL_ITERATIONS = 8 };

typedef struct {
  thud_domain *domain;
  thud_objective objective;
  thud_newton newton; /* After a substep, its point is the displacement. */
  double friction;

  double *lower, *grip;
  bool *exposed;
  double *mismatch; /* Friction's limit at the latest normal force, less `grip`. */

  /* The floor's force over the latest substep, and so the first guess for the next. */
  thud_vec2 *forces;
  double friction_loss; /* J, in the latest substep. */
  int64_t iterations;   /* Counts up, through failures too. */
} thud_substep;

/* The substep points into itself, so it must stay where it is. */
bool thud_substep_init(thud_substep *substep, thud_pool *pool, thud_domain *domain,
                       thud_linear *linear, double friction);

/* Updates the domain's gaps and velocities, but not yet its deformations. A failure changes neither
   the domain nor `forces`. */
thud_status thud_substep_take(thud_substep *substep, double dt, bool conserving, bool as_tutorial);

#endif
