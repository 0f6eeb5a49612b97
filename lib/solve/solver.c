#include "solve/solver.h"

#include "base/vector.h"
#include "model/seat.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Below this, handing work to another core costs as much as it saves. */
enum { VERTICES_FOR_A_TEAM = 1000 };

/* Above this, reusing a factor is quicker than factoring. */
enum { VERTICES_SOLVED_DIRECTLY = 400 };

thud_solver *thud_solver_create(const thud_model *model, double friction) {
  thud_solver *const s = calloc(1, sizeof *s);
  if (!s)
    return NULL;
  s->team = model->vertex_count >= VERTICES_FOR_A_TEAM ? thud_team_create() : NULL;
  s->displacement = THUD_TAKE(&s->pool, thud_vec2, model->vertex_count);
  s->mean_force = THUD_TAKE(&s->pool, thud_vec2, model->vertex_count);
  if (thud_domain_init(&s->domain, &s->pool, model, s->team))
    s->linear = thud_linear_create(&s->domain.matrix, s->domain.inverse_masses, s->team,
                                   model->vertex_count <= VERTICES_SOLVED_DIRECTLY);
  if (s->linear && thud_substep_init(&s->substep, &s->pool, &s->domain, s->linear, friction))
    return s;
  thud_solver_free(s);
  return NULL;
}

void thud_solver_free(thud_solver *solver) {
  if (!solver)
    return;
  thud_linear_free(solver->linear);
  thud_team_free(solver->team);
  thud_pool_release(&solver->pool);
  free(solver);
}

static void load(thud_solver *s, const thud_state *from) {
  const thud_domain *const d = &s->domain;
  thud_domain_load(&s->domain, from->positions, from->velocities);
  memset(s->displacement, 0, (size_t)d->matrix.size * sizeof(thud_vec2));
  memset(s->mean_force, 0, (size_t)d->matrix.size * sizeof(thud_vec2));
  for (int i = 0; s->substep.grip && i < d->matrix.size; i++)
    s->substep.forces[i] = mat_apply(d->to_floor, from->forces[d->vertex_source[i]]);
}

/* Returns the norm of the residual. */
static double unload(const thud_solver *s, const thud_state *from, const thud_state *to) {
  const thud_domain *const d = &s->domain;
  const thud_mat2 to_world = mat_transpose(d->to_floor);
  const thud_plane floor = d->model->floor;
  double residual = 0;
  for (int i = 0; i < d->matrix.size; i++) {
    const int v = d->vertex_source[i];
    const thud_vec2 x = vec_add(from->positions[v], 1, mat_apply(to_world, s->displacement[i]));
    const bool seated = d->model->exact && (d->gaps[i] <= 0 || thud_gap(floor, x) < 0);
    to->positions[v] = seated ? thud_seat(floor, x) : x;
    to->velocities[v] = mat_apply(to_world, d->velocities[i]);
    to->forces[v] = mat_apply(to_world, s->mean_force[i]);
    residual += vec_dot(s->substep.newton.residual[i], s->substep.newton.residual[i]);
  }
  return sqrt(residual);
}

/* Time is counted in the shortest substeps. After a failure the substep is halved; it doubles again
   whenever the time done is a multiple of the double. */
thud_status thud_solver_propose(thud_solver *solver, double dt, thud_integrator integrator,
                                thud_preset preset, const thud_state *from, const thud_state *to,
                                thud_effort *effort) {
  const int whole = 1 << THUD_MAX_HALVINGS;
  thud_substep *const substep = &solver->substep;
  *effort = (thud_effort){0};
  substep->iterations = 0;
  load(solver, from);
  for (int done = 0, length = whole; done < whole;) {
    const double share = (double)length / whole;
    const thud_status status = thud_substep_take(substep, share * dt, integrator == THUD_CONSERVING,
                                                 preset == THUD_PRESET_TUTORIAL);
    if (status == THUD_NOT_CONVERGED && length > 1) {
      effort->split = true;
      length /= 2;
      continue;
    }
    if (status != THUD_OK)
      return status;
    for (int i = 0; i < solver->domain.matrix.size; i++) {
      solver->displacement[i] = vec_add(solver->displacement[i], 1, substep->newton.point[i]);
      solver->mean_force[i] = vec_add(solver->mean_force[i], share, substep->forces[i]);
    }
    effort->friction_loss += substep->friction_loss;
    done += length;
    if (done < whole)
      thud_domain_deform(&solver->domain, substep->newton.point);
    if (done % (2 * length) == 0)
      length *= 2;
  }
  effort->iterations = substep->iterations;
  effort->residual = unload(solver, from, to);
  return THUD_OK;
}
