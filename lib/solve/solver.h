/* The solver as the gate sees it: something that proposes a next state, and is not trusted. */
#ifndef THUD_SOLVE_SOLVER_H
#define THUD_SOLVE_SOLVER_H

#include "solve/substep.h"

/* A step that does not converge is halved, up to this many times. */
enum { THUD_MAX_HALVINGS = 10 };

typedef struct {
  thud_pool pool;
  thud_substep substep;
  thud_state between;  /* Where the substeps so far have led. */
  double *mean_forces; /* Over them. */
} thud_solver;

/* Keeps the model's pointer. The solver must stay where it is, and needs releasing even when this
   fails. */
thud_status thud_solver_init(thud_solver *solver, const thud_model *model, thud_error *error);
void thud_solver_release(thud_solver *solver);

thud_status thud_solver_propose(thud_solver *solver, thud_stepping stepping, const thud_state *from,
                                const thud_state *to, thud_step_statistics *statistics);

thud_state thud_state_take(thud_pool *pool, const thud_model *model);
/* No forces stand for zeros. */
void thud_state_copy(const thud_model *model, const thud_state *to, const double *positions,
                     const double *velocities, const double *forces);

#endif
