#include "solve/substep.h"

#include "base/vector.h"

#include <math.h>
#include <string.h>

enum { MAX_ITERATIONS = 60, MAX_FRICTION_ROUNDS = 100 };

/* The residual that ends a solve, relative to the weight and to the momentum over dt. The residual's
   work is the conserving integrator's whole energy error, and has to stay far inside the gate's slack. */
static const double EULER_TOLERANCE = 1.0e-10, CONSERVING_TOLERANCE = 1.0e-12;

/* How far Newton goes before the limits on friction are updated, and how little of an update is made. */
static const double FRICTION_REDUCTION = 0.05, LEAST_RELAXATION = 0.2;

static const thud_stopping TUTORIAL = {
    .max_iterations = THUD_TUTORIAL_ITERATIONS, .least_update = 1.0e-6, .slack = 1.0e-12};

bool thud_substep_init(thud_substep *substep, thud_pool *pool, thud_domain *domain,
                       thud_linear *linear, double friction) {
  const int size = domain->matrix.size;
  *substep = (thud_substep){.domain = domain,
                            .objective = {.domain = domain},
                            .friction = friction,
                            .forces = THUD_TAKE(pool, thud_vec2, size)};
  if (domain->model->exact) {
    substep->lower = THUD_TAKE(pool, double, size);
    substep->exposed = THUD_TAKE(pool, bool, size);
  }
  if (friction > 0) {
    substep->grip = THUD_TAKE(pool, double, size);
    substep->mismatch = THUD_TAKE(pool, double, size);
  }
  const thud_problem problem = {.context = &substep->objective,
                                .evaluate = thud_objective_evaluate,
                                .linearize = thud_objective_linearize,
                                .matrix = &domain->matrix,
                                .weights = domain->inverse_masses,
                                .spacing = domain->spacing,
                                .lower = substep->lower,
                                .exposed = substep->exposed,
                                .grip = substep->grip};
  return thud_newton_init(&substep->newton, pool, &problem, linear);
}

static void start_at_rest(thud_substep *s) {
  memset(s->newton.point, 0, (size_t)s->domain->matrix.size * sizeof(thud_vec2));
  thud_newton_start(&s->newton);
}

/* Coasts, under gravity too if that clears the floor. False if stopping at the floor would crush
   the triangles behind the surface. */
static bool predict(thud_substep *s) {
  const thud_domain *const d = s->domain;
  const double dt = s->objective.dt;
  thud_vec2 fall = vec_scale((s->objective.conserving ? 0.5 : 1) * dt * dt, d->gravity);
  for (int i = 0; i < d->matrix.size; i++)
    if (d->gaps[i] + smaller(0, dt * d->velocities[i].y + fall.y) <= 0)
      fall = (thud_vec2){0, 0};
  for (int i = 0; i < d->matrix.size; i++) {
    thud_vec2 u = vec_add(fall, dt, d->velocities[i]);
    if (s->lower && u.y < s->lower[i]) {
      if (!s->exposed[i])
        return false;
      u.y = s->lower[i];
    }
    s->newton.point[i] = u;
  }
  return true;
}

/* Starts from the prediction only if it is no worse than staying put: the bounds that hold for an
   unconverged step rest on descent from the previous position. */
static void start(thud_substep *s) {
  if (!predict(s)) {
    start_at_rest(s);
    return;
  }
  thud_newton_start(&s->newton);
  double value = s->newton.level.value;
  for (int i = 0; s->grip && i < s->domain->matrix.size; i++)
    value += s->grip[i] * fabs(s->newton.point[i].x);
  if (!(value <= thud_objective_at_rest(&s->objective)))
    start_at_rest(s);
}

static double end_speed(const thud_objective *o, double displacement, double speed) {
  return o->conserving ? 2 * displacement / o->dt - speed : displacement / o->dt;
}

static bool touches(const thud_substep *s, int i) {
  return s->lower && s->newton.point[i].y == s->lower[i];
}

/* The normal force in the equation that Newton solved. */
static double support(const thud_substep *s, int i) {
  if (s->lower)
    return touches(s, i) ? larger(0, s->newton.gradient[i].y) : 0;
  return thud_objective_spring_force(&s->objective, i, s->newton.point[i].y);
}

/* The conserving update reverses the speed of a vertex that is held, which then chatters. The floor
   stops it instead, with this further force, but never pulls. Stopping only removes energy. */
static double landing_force(const thud_substep *s, int i) {
  if (!s->objective.conserving || !touches(s, i))
    return 0;
  const thud_domain *const d = s->domain;
  const double speed = end_speed(&s->objective, s->newton.point[i].y, d->velocities[i].y);
  return larger(-support(s, i), -d->masses[i] * speed / s->objective.dt);
}

/* A landing's push sets in abruptly, which could keep the iteration below from settling. Its
   friction is applied after the solve, with the landing itself. */
static double friction_limit(const thud_substep *s, int i) {
  return s->friction * (support(s, i) + smaller(0, landing_force(s, i)));
}

/* Coulomb's law as a fixed point: solve with given limits on friction, and update them from the
   normal forces. Aitken's factor damps the swings that high friction causes. */
static thud_status solve_with_friction(thud_substep *s, thud_stopping stopping) {
  const thud_domain *const d = s->domain;
  stopping.reduction = FRICTION_REDUCTION;
  double relaxation = 1;
  for (int round = 0; round < MAX_FRICTION_ROUNDS; round++) {
    const thud_status status = thud_newton_minimize(&s->newton, &stopping);
    s->iterations += s->newton.iterations;
    if (status != THUD_OK)
      return status;
    double error = 0, along = 0, change = 0;
    for (int i = 0; i < d->matrix.size; i++) {
      const double now = friction_limit(s, i) - s->grip[i], rise = now - s->mismatch[i];
      error += d->inverse_masses[i] * now * now;
      along += d->inverse_masses[i] * s->mismatch[i] * rise;
      change += d->inverse_masses[i] * rise * rise;
      s->mismatch[i] = now;
    }
    if (s->newton.converged &&
        sqrt(error) <= stopping.tolerance + s->friction * s->newton.resolution)
      return THUD_OK;
    if (round > 0 && change > 0)
      relaxation = smaller(larger(-relaxation * along / change, LEAST_RELAXATION), 1);
    for (int i = 0; i < d->matrix.size; i++)
      s->grip[i] = larger(0, s->grip[i] + relaxation * s->mismatch[i]);
  }
  return THUD_NOT_CONVERGED;
}

static thud_stopping converged_stopping(const thud_substep *s) {
  const thud_domain *const d = s->domain;
  double momentum = 0;
  for (int i = 0; i < d->matrix.size; i++)
    momentum += d->masses[i] * vec_dot(d->velocities[i], d->velocities[i]);
  const double scale = sqrt(momentum) / s->objective.dt + sqrt(d->mass) * d->model->gravity;
  return (thud_stopping){
      .max_iterations = MAX_ITERATIONS,
      .tolerance = scale * (s->objective.conserving ? CONSERVING_TOLERANCE : EULER_TOLERANCE)};
}

/* Returns the force of friction on a vertex. With the conserving integrator, it also stops the
   vertex if Coulomb's limit allows, for the reason given at landing_force. */
static double apply_friction(thud_substep *s, int i, double normal_force, double *speed) {
  const double slip = s->newton.point[i].x, mass = s->domain->masses[i], dt = s->objective.dt;
  const double limit = s->friction * normal_force;
  const double solved = slip != 0 ? -copysign(s->grip[i], slip) : s->newton.gradient[i].x;
  const double force = smaller(larger(solved, -limit), limit);
  s->friction_loss -= force * slip;
  if (!s->objective.conserving)
    return force;
  const double stopping = force - mass * *speed / dt, before = *speed;
  const double total = smaller(larger(stopping, -limit), limit);
  *speed = total == stopping ? 0 : before + (total - force) * dt / mass;
  s->friction_loss += 0.5 * mass * (before * before - *speed * *speed);
  return total;
}

static void finish(thud_substep *s) {
  const thud_domain *const d = s->domain;
  s->friction_loss = 0;
  for (int i = 0; i < d->matrix.size; i++) {
    const thud_vec2 u = s->newton.point[i];
    thud_vec2 v = {end_speed(&s->objective, u.x, d->velocities[i].x),
                   end_speed(&s->objective, u.y, d->velocities[i].y)};
    thud_vec2 force = {0, 0};
    if (smaller(d->gaps[i], d->gaps[i] + u.y) <= 0) {
      const double landing = landing_force(s, i);
      force.y = support(s, i) + landing;
      if (landing != 0)
        v.y = force.y > 0 ? 0 : v.y + landing * s->objective.dt * d->inverse_masses[i];
      if (s->grip && force.y > 0)
        force.x = apply_friction(s, i, force.y, &v.x);
    }
    s->forces[i] = force;
    d->velocities[i] = v;
    d->gaps[i] += u.y;
  }
}

thud_status thud_substep_take(thud_substep *substep, double dt, bool conserving, bool as_tutorial) {
  const thud_domain *const d = substep->domain;
  substep->objective.dt = dt;
  substep->objective.conserving = conserving;
  substep->newton.resolution = 0;
  if (substep->lower) {
    thud_domain_find_exposed(d, substep->newton.gradient, substep->exposed);
    for (int i = 0; i < d->matrix.size; i++)
      substep->lower[i] = -d->gaps[i];
  }
  for (int i = 0; substep->grip && i < d->matrix.size; i++)
    substep->grip[i] = substep->friction * larger(0, substep->forces[i].y);
  if (as_tutorial)
    start_at_rest(substep);
  else
    start(substep);

  const thud_stopping stopping = as_tutorial ? TUTORIAL : converged_stopping(substep);
  thud_status status;
  if (substep->grip) {
    status = solve_with_friction(substep, stopping);
  } else {
    status = thud_newton_minimize(&substep->newton, &stopping);
    substep->iterations += substep->newton.iterations;
  }
  if (status == THUD_OK)
    finish(substep);
  return status;
}
