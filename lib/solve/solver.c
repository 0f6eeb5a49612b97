#include "solve/solver.h"

#include <string.h>

static size_t unknowns_of(const thud_model *model) {
  return (size_t)model->dimension * (size_t)model->vertex_count;
}

thud_state thud_state_take(thud_pool *pool, const thud_model *model) {
  const size_t count = unknowns_of(model);
  return (thud_state){THUD_TAKE(pool, double, count), THUD_TAKE(pool, double, count),
                      THUD_TAKE(pool, double, count)};
}

void thud_state_copy(const thud_model *model, const thud_state *to, const double *positions,
                     const double *velocities, const double *forces) {
  const size_t bytes = unknowns_of(model) * sizeof(double);
  memcpy(to->positions, positions, bytes);
  memcpy(to->velocities, velocities, bytes);
  if (forces)
    memcpy(to->forces, forces, bytes);
  else
    memset(to->forces, 0, bytes);
}

thud_status thud_solver_init(thud_solver *solver, const thud_model *model, thud_error *error) {
  solver->pool = (thud_pool){0};
  solver->between = thud_state_take(&solver->pool, model);
  solver->mean_forces = THUD_TAKE(&solver->pool, double, unknowns_of(model));
  return thud_substep_init(&solver->substep, &solver->pool, model, error);
}

void thud_solver_release(thud_solver *solver) {
  thud_substep_release(&solver->substep);
  thud_pool_release(&solver->pool);
}

/* Time is counted in the shortest substeps. After a failure the substep is halved; it doubles again
   whenever the time done is a multiple of the double. */
thud_status thud_solver_propose(thud_solver *solver, thud_stepping stepping, const thud_state *from,
                                const thud_state *to, thud_step_statistics *statistics) {
  const thud_model *const model = solver->substep.domain.model;
  const int whole = 1 << THUD_MAX_HALVINGS;
  const double dt = stepping.dt;
  *statistics = (thud_step_statistics){0};
  memset(solver->mean_forces, 0, unknowns_of(model) * sizeof(double));
  for (int done = 0, length = whole; done < whole;) {
    const double share = (double)length / whole;
    stepping.dt = share * dt;
    const thud_status status = thud_substep_take(&solver->substep, stepping, from, to, statistics);
    if (status == THUD_NOT_CONVERGED && length > 1) {
      statistics->split = true;
      length /= 2;
      continue;
    }
    if (status != THUD_OK || !statistics->split)
      return status;
    thud_combine(&solver->substep.newton.problem, solver->mean_forces, solver->mean_forces, share,
                 to->forces);
    thud_state_copy(model, &solver->between, to->positions, to->velocities, to->forces);
    from = &solver->between;
    done += length;
    if (done % (2 * length) == 0)
      length *= 2;
  }
  memcpy(to->forces, solver->mean_forces, unknowns_of(model) * sizeof(double));
  return THUD_OK;
}
