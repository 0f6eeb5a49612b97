#include "solve/objective.h"

#include "base/vector.h"

#include <math.h>
#include <string.h>

/* Pa. The tutorial's floor on the eigenvalues of a triangle's Hessian. */
static const double LEAST_EIGENVALUE = 1.0e-6;

/* The energy is a quartic along a step, so Simpson's rule gives the integral exactly. These are its
   weights, 1/6, 4/6 and 1/6, over s for the value and times s for the Hessian. */
static const double END_WEIGHT = 1.0 / 6, MIDDLE_VALUE = 4.0 / 3, MIDDLE_HESSIAN = 1.0 / 3;

typedef struct {
  double value, force, stiffness;
} spring;

/* u^2/2 - u + log(1 + u), which cancels for small u. */
static double log_remainder(double u) {
  if (u > 0.01)
    return 0.5 * u * u - u + log1p(u);
  double sum = 0;
  for (int power = 10; power >= 3; power--)
    sum = 1.0 / power - u * sum;
  return u * u * u * sum;
}

/* The mean force is the secant of the spring's energy. Its integral over the rise is the value,
   and its derivative the stiffness. */
static spring mean_spring(double k, double from, double rise) {
  const double to = from + rise, force = thud_spring_mean_force(k, from, to);
  if (from <= 0 && to < 0)
    return (spring){k * rise * (from + 0.25 * rise), force, 0.5 * k};
  const double energy = 0.5 * k * from * from, share = from / rise;
  if (from < 0)
    return (spring){energy * (log(-share) - 1.5), force, 0.5 * k * share * share};
  const double u = -to / from;
  const double value = u < 1.0e20 ? energy * log_remainder(u) : 0.25 * k * to * to;
  return (spring){value, force, 0.5 * k * (1 - share * share)};
}

static inline spring floor_spring(const thud_objective *o, int vertex, double rise) {
  const thud_domain *const d = o->domain;
  const double from = d->gaps[vertex], to = from + rise;
  if (d->model->exact || (from >= 0 && to >= 0))
    return (spring){0, 0, 0};
  const double k = d->model->stiffness * d->masses[vertex];
  if (o->conserving)
    return mean_spring(k, from, rise);
  return (spring){thud_spring_energy(k, to), thud_spring_force(k, to),
                  thud_spring_stiffness(k, to)};
}

double thud_objective_spring_force(const thud_objective *objective, int vertex, double rise) {
  return floor_spring(objective, vertex, rise).force;
}

/* The Hessian of the inertial term, per kg. */
static double inertia(const thud_objective *o) {
  return (o->conserving ? 2 : 1) / (o->dt * o->dt);
}

double thud_objective_at_rest(const thud_objective *objective) {
  const thud_domain *const d = objective->domain;
  double kinetic = 0, springs = 0;
  for (int i = 0; i < d->matrix.size; i++) {
    kinetic += 0.5 * d->masses[i] * vec_dot(d->velocities[i], d->velocities[i]);
    springs += floor_spring(objective, i, 0).value;
  }
  return springs + (objective->conserving ? 2 * kinetic + (MIDDLE_VALUE + END_WEIGHT) * d->elastic
                                          : kinetic + d->elastic);
}

typedef struct {
  const thud_objective *objective;
  const thud_vec2 *displacement;
  thud_vec2 *gradient;
  double value[THUD_PARTS], magnitude[THUD_PARTS];
} evaluation;

static void evaluate_vertices(evaluation *job, thud_part part) {
  const thud_objective o = *job->objective;
  const thud_domain d = *o.domain;
  const pair *const u = (const pair *)job->displacement, *const v = (const pair *)d.velocities;
  pair *const gradient = (pair *)job->gradient;
  const pair gravity = {d.gravity.x, d.gravity.y};
  const double per_mass = inertia(&o);
  const int first = d.matrix.rows.start[part], end = d.matrix.rows.start[part + 1];
  pair lagging = {0, 0}, moved = {0, 0}, work = {0, 0};
  for (int i = first; i < end; i++) {
    const pair lag = u[i] - o.dt * v[i], force = d.masses[i] * per_mass * lag,
               weight = d.masses[i] * gravity;
    lagging += force * lag;
    work += weight * u[i];
    moved += d.masses[i] * u[i] * u[i];
    gradient[i] = force - weight;
  }
  const double inertial = 0.5 * (lagging[0] + lagging[1]);
  double value = inertial - (work[0] + work[1]);
  /* The weights' work may cancel in its sum; by Cauchy and Schwarz, this bounds its terms. */
  double magnitude = inertial + d.model->gravity * sqrt(d.mass * (moved[0] + moved[1]));
  for (int i = first; !d.model->exact && i < end; i++) {
    if (smaller(d.gaps[i], d.gaps[i] + u[i][1]) < 0) {
      const spring s = floor_spring(&o, i, u[i][1]);
      value += s.value;
      magnitude += fabs(s.value) + s.force * fabs(u[i][1]);
      gradient[i][1] -= s.force;
    }
  }
  job->value[part] = value;
  job->magnitude[part] = magnitude;
}

/* Inlined with each value of `conserving`, so that the loop over lanes has no branch. */
static inline void evaluate_elements(evaluation *job, thud_part part, bool conserving) {
  const thud_domain *const d = job->objective->domain;
  const thud_lame lame = d->model->lame;
  thud_vec2 *restrict const gradient = job->gradient;
  double stored[THUD_LANES] = {0}, work[THUD_LANES] = {0};
  for (int k = d->batch_parts.start[part]; k < d->batch_parts.start[part + 1]; k++) {
    const thud_batch *const batch = &d->batches[k];
    thud_batch_edges edges;
    thud_vec2 on_a[THUD_LANES], on_b[THUD_LANES], on_c[THUD_LANES];
    gather_edges(batch, job->displacement, &edges);
    for (int lane = 0; lane < THUD_LANES; lane++) {
      const thud_element shape = lane_shape(batch, lane);
      const thud_mat2 from = lane_get(&batch->deformation, lane);
      const thud_mat2 change = lane_gradient(batch, &edges, lane), to = mat_add(from, 1, change);
      double density = thud_energy_density(lame, to);
      thud_mat2 stress = thud_stress(lame, to);
      if (conserving) {
        density = END_WEIGHT * density +
                  MIDDLE_VALUE * thud_energy_density(lame, mat_add(from, 0.5, change));
        work[lane] += END_WEIGHT * shape.area * mat_contract(thud_stress(lame, from), change);
        stress = thud_mean_stress(lame, from, to);
      }
      stored[lane] += shape.area * density;
      const thud_corner_forces forces = thud_element_forces(&shape, stress);
      on_a[lane] = forces.a;
      on_b[lane] = forces.b;
      on_c[lane] = forces.c;
    }
    for (int lane = 0; lane < THUD_LANES; lane++) {
      gradient[batch->a[lane]] = vec_add(gradient[batch->a[lane]], -1, on_a[lane]);
      gradient[batch->b[lane]] = vec_add(gradient[batch->b[lane]], -1, on_b[lane]);
      gradient[batch->c[lane]] = vec_add(gradient[batch->c[lane]], -1, on_c[lane]);
    }
  }
  job->value[part] += sum_lanes(stored) + sum_lanes(work);
  job->magnitude[part] += sum_lanes(stored) + fabs(sum_lanes(work));
}

THUD_HOT static void evaluate_part(void *context, thud_part part) {
  evaluation *const job = context;
  evaluate_vertices(job, part);
  if (job->objective->conserving)
    evaluate_elements(job, part, true);
  else
    evaluate_elements(job, part, false);
}

/* A strain is rounded by 2^-52, which moves an energy U by about 2^-52 sqrt(U modulus area). The
   two terms of the noise add up to more than that, whatever U is. */
thud_level thud_objective_evaluate(void *context, const thud_vec2 *displacement,
                                   thud_vec2 *gradient) {
  const thud_objective *const objective = context;
  const thud_model *const model = objective->domain->model;
  evaluation job = {.objective = objective, .displacement = displacement, .gradient = gradient};
  thud_team_all(objective->domain->team, evaluate_part, &job);
  return (thud_level){thud_sum_parts(job.value),
                      0x1p-40 * thud_sum_parts(job.magnitude) +
                          0x1p-62 * (model->lame.mu + model->lame.lambda) * model->area};
}

typedef struct {
  const thud_objective *objective;
  const thud_vec2 *displacement;
  bool convex;
} linearization;

/* A Hessian in F, as the blocks that couple F's columns: x with x, y with x, and y with y. */
typedef struct {
  thud_mat2 xx, yx, yy;
} tangent;

static inline tangent find_tangent(thud_lame lame, thud_mat2 f, bool convex, double weight) {
  const thud_mat4 h =
      convex ? thud_projected_hessian(lame, f, LEAST_EIGENVALUE) : thud_hessian(lame, f);
  return (tangent){mat_scale(weight, (thud_mat2){h.h00, h.h02, h.h02, h.h22}),
                   mat_scale(weight, (thud_mat2){h.h01, h.h12, h.h03, h.h23}),
                   mat_scale(weight, (thud_mat2){h.h11, h.h13, h.h13, h.h33})};
}

/* The blocks that couple corners b and c. */
typedef struct {
  thud_mat2 bb[THUD_LANES], cb[THUD_LANES], cc[THUD_LANES];
} stiffness;

static inline void find_stiffness(const thud_batch *batch, const thud_batch_edges *edges,
                                  thud_lame lame, bool conserving, bool convex,
                                  stiffness *restrict k) {
  for (int lane = 0; lane < THUD_LANES; lane++) {
    const double area = batch->area[lane];
    const thud_mat2 from = lane_get(&batch->deformation, lane),
                    change = lane_gradient(batch, edges, lane);
    tangent h =
        find_tangent(lame, mat_add(from, 1, change), convex, conserving ? END_WEIGHT * area : area);
    if (conserving) {
      const tangent m =
          find_tangent(lame, mat_add(from, 0.5, change), convex, MIDDLE_HESSIAN * area);
      h = (tangent){mat_add(h.xx, 1, m.xx), mat_add(h.yx, 1, m.yx), mat_add(h.yy, 1, m.yy)};
    }
    const thud_mat2 r = lane_get(&batch->inverse, lane), xy = mat_transpose(h.yx);
    const thud_mat2 bx = mat_add(mat_scale(r.xx, h.xx), r.xy, h.yx),
                    by = mat_add(mat_scale(r.xx, xy), r.xy, h.yy);
    const thud_mat2 cx = mat_add(mat_scale(r.yx, h.xx), r.yy, h.yx),
                    cy = mat_add(mat_scale(r.yx, xy), r.yy, h.yy);
    k->bb[lane] = mat_add(mat_scale(r.xx, bx), r.xy, by);
    k->cb[lane] = mat_add(mat_scale(r.xx, cx), r.xy, cy);
    k->cc[lane] = mat_add(mat_scale(r.yx, cx), r.yy, cy);
  }
}

static inline void accumulate(thud_mat2 *block, double sign, thud_mat2 term) {
  *block = mat_add(*block, sign, term);
}

/* The blocks of corner a follow from the others, since a translation makes no force. */
static inline void scatter_stiffness(const thud_matrix *matrix, const thud_batch *batch,
                                     const stiffness *k) {
  for (int lane = 0; lane < THUD_LANES; lane++) {
    const thud_mat2 minus_ba = mat_add(k->bb[lane], 1, mat_transpose(k->cb[lane]));
    const thud_mat2 minus_ca = mat_add(k->cb[lane], 1, k->cc[lane]);
    accumulate(thud_matrix_diagonal(matrix, batch->a[lane]), 1, mat_add(minus_ba, 1, minus_ca));
    accumulate(thud_matrix_diagonal(matrix, batch->b[lane]), 1, k->bb[lane]);
    accumulate(thud_matrix_diagonal(matrix, batch->c[lane]), 1, k->cc[lane]);
    accumulate(&matrix->blocks[batch->ba[lane]], -1, minus_ba);
    accumulate(&matrix->blocks[batch->ca[lane]], -1, minus_ca);
    accumulate(&matrix->blocks[batch->cb[lane]], 1, k->cb[lane]);
  }
}

THUD_HOT static void linearize_part(void *context, thud_part part) {
  const linearization job = *(const linearization *)context;
  const thud_objective o = *job.objective;
  const thud_domain d = *o.domain;
  const thud_lame lame = d.model->lame;
  const int first = d.matrix.rows.start[part], end = d.matrix.rows.start[part + 1];
  memset(d.matrix.blocks + d.matrix.row_start[first], 0,
         (size_t)(d.matrix.row_start[end] - d.matrix.row_start[first]) * sizeof(thud_mat2));
  const double per_mass = inertia(&o);
  for (int i = first; i < end; i++) {
    const double mass = per_mass * d.masses[i];
    *thud_matrix_diagonal(&d.matrix, i) =
        (thud_mat2){mass, 0, 0, mass + floor_spring(&o, i, job.displacement[i].y).stiffness};
  }
  for (int k = d.batch_parts.start[part]; k < d.batch_parts.start[part + 1]; k++) {
    const thud_batch *const batch = &d.batches[k];
    thud_batch_edges edges;
    stiffness blocks;
    gather_edges(batch, job.displacement, &edges);
    if (job.convex) /* The common cases pass constants, so that their loops have no branch. */
      find_stiffness(batch, &edges, lame, o.conserving, true, &blocks);
    else if (o.conserving)
      find_stiffness(batch, &edges, lame, true, false, &blocks);
    else
      find_stiffness(batch, &edges, lame, false, false, &blocks);
    scatter_stiffness(&d.matrix, batch, &blocks);
  }
}

void thud_objective_linearize(void *context, const thud_vec2 *displacement, bool convex) {
  const thud_objective *const objective = context;
  thud_team_all(objective->domain->team, linearize_part,
                &(linearization){objective, displacement, convex});
}
