#include "solve/substep.h"

#include "base/error.h"
#include "core/gate/measure.h"
#include "model/placement.h"
#include "model/vectors.h"
#include "solve/contact/landing.h"

#include <float.h>
#include <string.h>

/* The residual that ends a solve, relative to the weight and to the momentum over dt. The residual's
   work is the conserving integrator's whole energy error, and has to stay far inside the gate's slack. */
static const double EULER_TOLERANCE = 1.0e-10, CONSERVING_TOLERANCE = 1.0e-12;

/* A first guess may take a vertex behind a wall by this share of its spacing. */
static const double GUESSED_DEPTH = 0.25;

static const double DOUBT_FACTOR = 30;

static void imbalance(void *context, const double *point, double *result) {
  thud_dynamics_imbalance(&((thud_substep *)context)->dynamics, point, result);
}

/* A residual well above the load comes from a strain that should not be there. A uniform one shows
   only at the boundary, so the estimate is generous. */
static void linearize(void *context, const double *point, double residual, bool convex) {
  thud_substep *const s = context;
  s->doubt = residual > s->load ? DOUBT_FACTOR * (residual - s->load) / s->rigidity : 0;
  thud_dynamics_linearize(&s->dynamics, point, s->doubt, convex);
}

static bool find_defect(void *context, const double *point, const double *step, double *result) {
  const thud_substep *const s = context;
  const bool matters = s->doubt > 0 && s->dynamics.viscous && !s->dynamics.conserving;
  if (matters)
    thud_dynamics_find_defect(&s->dynamics, point, step, result);
  return matters;
}

static void find_constraints(void *context, const double *reached, const double *increment) {
  thud_supports_find(&((const thud_substep *)context)->supports, reached, increment);
}

static double nonlinearity(void *context, const double *step) {
  return thud_dynamics_steepest(&((const thud_substep *)context)->dynamics, step);
}

/* A deformation resolves a vertex's place to the rounding of its spacing and its displacement. */
static double resolution(void *context, const double *point) {
  const thud_substep *const s = context;
  const thud_domain *const d = &s->domain;
  double sum = 0;
  for (int i = 0; i < d->size; i++) {
    const thud_vec3 u = thud_vector_at(d->dimension, point, i);
    const double force = thud_vertex_stiffness(&s->dynamics, i) *
                         (fabs(u.x) + fabs(u.y) + fabs(u.z) + d->spacing[i]);
    sum += d->inverse_masses[i] * force * force;
  }
  return 8 * DBL_EPSILON * sqrt(sum);
}

thud_status thud_substep_init(thud_substep *substep, thud_pool *pool, const thud_model *model,
                              thud_error *error) {
  thud_substep *const s = substep;
  *s = (thud_substep){
      .supports = {&s->dynamics, &s->constraints, THUD_TAKE(pool, uint64_t, model->vertex_count)}};
  if (!thud_domain_init(&s->domain, pool, model) ||
      !thud_dynamics_init(&s->dynamics, pool, &s->domain))
    return THUD_FAIL_NO_MEMORY(error);
  const thud_status status =
      thud_linear_create(&s->domain.matrix, s->domain.inverse_masses, &s->linear, error);
  if (status != THUD_OK)
    return status;
  const thud_problem problem = {.context = s,
                                .imbalance = imbalance,
                                .linearize = linearize,
                                .find_defect = find_defect,
                                .find_constraints = find_constraints,
                                .nonlinearity = nonlinearity,
                                .resolution = resolution,
                                .matrix = &s->domain.matrix,
                                .linear = s->linear,
                                .constraints = &s->constraints,
                                .weights = s->domain.inverse_masses};
  return thud_newton_init(&s->newton, pool, &problem) ? THUD_OK : THUD_FAIL_NO_MEMORY(error);
}

void thud_substep_release(thud_substep *substep) {
  thud_linear_free(substep->linear);
  thud_constraints_release(&substep->constraints);
}

static void load(const thud_domain *d, const thud_state *from) {
  const int dimension = d->dimension;
  for (int i = 0; i < d->size; i++) {
    const int v = d->source[i];
    thud_vector_set(dimension, d->positions, i, thud_vector_at(dimension, from->positions, v));
    thud_vector_set(dimension, d->velocities, i, thud_vector_at(dimension, from->velocities, v));
    thud_vector_set(dimension, d->forces, i, thud_vector_at(dimension, from->forces, v));
  }
}

void thud_substep_begin(thud_substep *substep, thud_stepping stepping, const thud_state *from) {
  load(&substep->domain, from);
  thud_dynamics_begin(&substep->dynamics, stepping.dt, stepping.integrator == THUD_CONSERVING);
  thud_supports_begin(&substep->supports);
}

/* Returns the norm of the residual. */
static double start_at(thud_substep *s, double coasting, double falling) {
  const thud_domain *const d = &s->domain;
  const double dt = s->dynamics.dt;
  const thud_vec3 fall = {0, -falling * d->model->gravity / thud_inertia(&s->dynamics), 0};
  for (int i = 0; i < d->size; i++)
    thud_vector_set(
        d->dimension, s->newton.point, i,
        thud_add_scaled(fall, coasting * dt, thud_vector_at(d->dimension, d->velocities, i)));
  if (!thud_supports_allow(&s->supports, s->newton.point, GUESSED_DEPTH))
    return HUGE_VAL;
  thud_dynamics_imbalance(&s->dynamics, s->newton.point, s->newton.imbalance);
  return thud_find_residual(&s->newton.problem, s->newton.imbalance, s->newton.residual);
}

/* Coasts, and falls too if nothing holds the body. Staying put is better when that would run deep
   into a wall, or when the velocities are a vibration that is quicker than the step. */
static void guess(thud_substep *s) {
  const double falling = s->constraints.count == 0;
  const double coasting = start_at(s, 1, falling);
  if (!(coasting <= s->load) && start_at(s, 0, 0) > coasting)
    start_at(s, 1, falling);
  for (int k = 0; k < s->constraints.count; k++) {
    thud_constraint *const c = &s->constraints.items[k];
    if (c->kind == THUD_SPRING || c->kind == THUD_MEAN_SPRING)
      thud_constraint_advance(c, thud_constraint_gather(c, s->domain.dimension, s->newton.point));
  }
}

static thud_status solve(thud_substep *s) {
  const thud_domain *const d = &s->domain;
  double momentum = 0, rigidity = 0;
  for (int i = 0; i < d->size; i++) {
    const thud_vec3 v = thud_vector_at(d->dimension, d->velocities, i);
    momentum += d->masses[i] * thud_dot(d->dimension, v, v);
    const double force =
        (thud_vertex_stiffness(&s->dynamics, i) - d->bulk_stiffness[i]) * d->spacing[i];
    rigidity += d->inverse_masses[i] * force * force;
  }
  s->rigidity = sqrt(rigidity);
  s->load = sqrt(momentum) / s->dynamics.dt + sqrt(d->mass) * d->model->gravity;
  guess(s);
  return thud_newton_solve(
      &s->newton, s->load * (s->dynamics.conserving ? CONSERVING_TOLERANCE : EULER_TOLERANCE),
      thud_inertia(&s->dynamics));
}

/* What Backward Euler minimizes: the potential, and the kinetic energy of the change of velocity.
   The next state's arrays serve as scratch. */
static double objective(void *context, const double *point) {
  const thud_substep *const s = context;
  const thud_domain *const d = &s->domain;
  for (int i = 0; i < d->size; i++) {
    const thud_vec3 u = thud_vector_at(d->dimension, point, i);
    const thud_vec3 v = thud_vector_at(d->dimension, d->velocities, i);
    thud_vector_set(d->dimension, s->to->positions, d->source[i],
                    thud_add_scaled(thud_vector_at(d->dimension, d->positions, i), 1, u));
    thud_vector_set(d->dimension, s->to->velocities, d->source[i],
                    thud_subtract(thud_end_velocity(&s->dynamics, u, v), v));
  }
  return thud_measure_state(d->model, s->to->positions, s->to->velocities).total;
}

static thud_status solve_as_tutorial(thud_substep *s) {
  static const thud_descent tutorial = {objective, THUD_TUTORIAL_ITERATIONS, 1.0e-6, 1.0e-12};
  start_at(s, 0, 0);
  return thud_newton_descend(&s->newton, &tutorial);
}

/* Leaves the next state in the domain, and returns the loss to friction. */
static double finish(thud_substep *s) {
  const thud_domain *const d = &s->domain;
  const thud_constraint *const constraints = s->constraints.items;
  double *const displacement = s->newton.point;
  for (int k = 0; k < s->constraints.count; k++)
    thud_enforce_exactly(&constraints[k], d, displacement);
  for (int i = 0; i < d->size; i++) {
    const thud_vec3 u = thud_vector_at(d->dimension, displacement, i);
    thud_vector_add(d->dimension, d->positions, i, 1, u);
    thud_vector_set(
        d->dimension, d->velocities, i,
        thud_end_velocity(&s->dynamics, u, thud_vector_at(d->dimension, d->velocities, i)));
  }
  memset(d->forces, 0, (size_t)thud_unknowns(&s->newton.problem) * sizeof(double));
  double friction_loss = 0;
  for (int k = 0; k < s->constraints.count; k++) {
    const thud_constraint *const c = &constraints[k];
    friction_loss += thud_land(c, &s->dynamics, displacement, d->velocities, d->forces);
    if (c->kind == THUD_UNILATERAL && c->pressed)
      thud_vector_set(
          d->dimension, d->positions, c->vertices[0],
          thud_project_onto_plane(d->dimension, d->model->planes[c->origin],
                                  thud_vector_at(d->dimension, d->positions, c->vertices[0])));
  }
  return friction_loss;
}

static void unload(const thud_domain *d, const thud_state *to) {
  const int dimension = d->dimension;
  for (int i = 0; i < d->size; i++) {
    const int v = d->source[i];
    thud_vector_set(dimension, to->positions, v,
                    thud_clear_walls(d->model, thud_vector_at(dimension, d->positions, i)));
    thud_vector_set(dimension, to->velocities, v, thud_vector_at(dimension, d->velocities, i));
    thud_vector_set(dimension, to->forces, v, thud_vector_at(dimension, d->forces, i));
  }
}

thud_status thud_substep_take(thud_substep *substep, thud_stepping stepping, const thud_state *from,
                              const thud_state *to, thud_step_statistics *statistics) {
  thud_substep *const s = substep;
  s->to = to;
  thud_substep_begin(s, stepping, from);
  const thud_status status =
      stepping.preset == THUD_PRESET_TUTORIAL ? solve_as_tutorial(s) : solve(s);
  statistics->iterations += s->newton.iterations;
  if (status != THUD_OK)
    return status;
  statistics->residual =
      sqrt(thud_inner_product(&s->newton.problem, s->newton.residual, s->newton.residual));
  statistics->viscous_loss += s->dynamics.viscous_loss;
  statistics->friction_loss += finish(s);
  unload(&s->domain, to);
  return THUD_OK;
}
