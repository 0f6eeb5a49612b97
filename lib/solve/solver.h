/* The solver as the gate sees it: something that proposes a next state, and is not trusted. */
#ifndef THUD_SOLVE_SOLVER_H
#define THUD_SOLVE_SOLVER_H

#include "solve/substep.h"

#include <thud/simulation.h>

/* A step that does not converge is halved, up to this many times. */
enum { THUD_MAX_HALVINGS = 10 };

/* In the model's numbering and the world's frame. */
typedef struct {
  thud_vec2 *positions, *velocities, *forces;
} thud_state;

typedef struct {
  int64_t iterations;
  bool split;           /* It took substeps. */
  double residual;      /* N: the norm of the last solve's. */
  double friction_loss; /* J */
} thud_effort;

typedef struct {
  thud_pool pool;
  thud_team *team;
  thud_domain domain;
  thud_linear *linear;
  thud_substep substep;
  thud_vec2 *displacement, *mean_force; /* Summed over the substeps. */
} thud_solver;

/* Keeps the model's pointer. NULL without memory. */
thud_solver *thud_solver_create(const thud_model *model, double friction);
void thud_solver_free(thud_solver *solver);

thud_status thud_solver_propose(thud_solver *solver, double dt, thud_integrator integrator,
                                thud_preset preset, const thud_state *from, const thud_state *to,
                                thud_effort *effort);

#endif
