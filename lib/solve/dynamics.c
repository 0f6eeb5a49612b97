#include "solve/dynamics.h"

#include "base/hot.h"
#include "core/body/material.h"
#include "model/vectors.h"
#include "model/world.h"

#include <string.h>

bool thud_dynamics_init(thud_dynamics *dynamics, thud_pool *pool, const thud_domain *domain) {
  const thud_model *const model = domain->model;
  *dynamics = (thud_dynamics){.domain = domain, .viscous = thud_is_viscous(model)};
  if (model->patch_count > 0) {
    const int batches = domain->batch_start[domain->matrix.parts.count];
    dynamics->swelling = THUD_TAKE(pool, double, THUD_LANES *batches);
    dynamics->cofactors = THUD_TAKE(pool, thud_mat3_lanes, batches);
    dynamics->scratch = THUD_TAKE(pool, double, domain->dimension * domain->size);
  }
  return !pool->failed;
}

/* One pass over the cells. `results` has a number from each part. */
typedef struct {
  const thud_dynamics *dynamics;
  const double *displacement;
  double *imbalance;
  double results[THUD_MAX_PARTS];
} pass;

static inline void deform(int dimension, const thud_domain *d, int part) {
  for (int k = d->batch_start[part]; k < d->batch_start[part + 1]; k++)
    find_gradients(dimension, &d->batches[k], d->positions, &d->batches[k].deformation);
}

THUD_HOT static void deform_part(void *context, int part) {
  const thud_domain *const d = ((const thud_dynamics *)context)->domain;
  THUD_IN_DIMENSION(d->dimension, deform, d, part);
}

void thud_dynamics_begin(thud_dynamics *dynamics, double dt, bool conserving) {
  dynamics->dt = dt;
  dynamics->conserving = conserving;
  thud_parallel_for(dynamics->domain->matrix.parts.count, deform_part, dynamics);
}

static inline void swell(int dimension, const pass *job, int part) {
  const thud_domain *const d = job->dynamics->domain;
  const double share = job->dynamics->conserving ? 0.5 : 1; /* Of the step's end, in the mean. */
  for (int k = d->batch_start[part]; k < d->batch_start[part + 1]; k++) {
    thud_batch *const batch = &d->batches[k];
    double *restrict const swelling = job->dynamics->swelling + (ptrdiff_t)THUD_LANES * k;
    thud_mat3_lanes change;
    find_gradients(dimension, batch, job->displacement, &change);
    for (int lane = 0; lane < THUD_LANES; lane++) {
      const thud_mat3 from = get_matrix(dimension, &batch->deformation, lane);
      const thud_mat3 to = thud_matrix_add_scaled(from, 1, get_matrix(dimension, &change, lane));
      swelling[lane] =
          batch->volume[lane] * ((1 - share) * (thud_determinant(dimension, from) - 1) +
                                 share * (thud_determinant(dimension, to) - 1));
      batch->tension[lane] = 0;
    }
  }
}

THUD_HOT static void swell_part(void *context, int part) {
  const pass *const job = context;
  THUD_IN_DIMENSION(job->dynamics->domain->dimension, swell, job, part);
}

/* Each patch gives its cells the tension bulk (J - 1) / corners, where J is their mean. */
static void share_tension(const thud_dynamics *dynamics) {
  const thud_domain *const d = dynamics->domain;
  const int corners = d->dimension + 1;
  for (int p = 0; p < d->model->patch_count; p++) {
    const thud_patch patch = d->model->patches[p];
    double swelling = 0;
    for (int k = patch.first; k < patch.end; k++)
      swelling += dynamics->swelling[d->patch_places[k]];
    const double tension = patch.bulk * swelling / (patch.volume * corners * corners);
    for (int k = patch.first; k < patch.end; k++)
      thud_batch_at(d, d->patch_places[k])->tension[d->patch_places[k] % THUD_LANES] += tension;
  }
}

static inline void find_elastic_stress(int dimension, bool conserving, const thud_batch *batch,
                                       const thud_mat3_lanes *change,
                                       thud_mat3_lanes *restrict stress) {
  for (int lane = 0; lane < THUD_LANES; lane++) {
    const thud_lame lame = get_lame(batch, lane);
    const thud_mat3 from = get_matrix(dimension, &batch->deformation, lane);
    const thud_mat3 to = thud_matrix_add_scaled(from, 1, get_matrix(dimension, change, lane));
    set_matrix(dimension, stress, lane,
               conserving ? thud_mean_stress(dimension, lame, from, to, batch->tension[lane])
                          : thud_stress(dimension, lame, to, batch->tension[lane]));
  }
}

static inline void add_viscous_stress(int dimension, double dt, const thud_batch *batch,
                                      const thud_mat3_lanes *changes,
                                      thud_mat3_lanes *restrict stress, double *restrict loss) {
  for (int lane = 0; lane < THUD_LANES; lane++) {
    const thud_mat3 change = get_matrix(dimension, changes, lane);
    const thud_mat3 viscous =
        thud_viscous_stress(dimension, get_lame(batch, lane), batch->damping[lane] / dt,
                            get_matrix(dimension, &batch->deformation, lane), change);
    loss[lane] += batch->volume[lane] * thud_contract(dimension, viscous, change);
    set_matrix(dimension, stress, lane,
               thud_matrix_add_scaled(get_matrix(dimension, stress, lane), 1, viscous));
  }
}

static inline void subtract_forces(int dimension, const thud_batch *batch,
                                   const thud_mat3_lanes *stress, double *restrict imbalance) {
  thud_vec3_lanes on[THUD_MAX_CORNERS];
  for (int lane = 0; lane < THUD_LANES; lane++) {
    const thud_corners forces = thud_cell_forces(dimension, get_shape(dimension, batch, lane),
                                                 get_matrix(dimension, stress, lane));
    set_vector(dimension, &on[0], lane, forces.a);
    set_vector(dimension, &on[1], lane, forces.b);
    set_vector(dimension, &on[2], lane, forces.c);
    if (dimension == 3)
      set_vector(dimension, &on[3], lane, forces.d);
  }
  for (int lane = 0; lane < THUD_LANES; lane++)
    for (int corner = 0; corner <= dimension; corner++)
      thud_vector_add(dimension, imbalance, batch->corners[corner][lane], -1,
                      get_vector(dimension, &on[corner], lane));
}

/* Returns the loss to viscosity. */
static inline double balance(int dimension, const pass *job, int part) {
  const thud_dynamics dynamics = *job->dynamics;
  const thud_domain *const d = dynamics.domain;
  const thud_vec3 gravity = {0, -d->model->gravity, 0};
  const double inertia = thud_inertia(&dynamics);
  for (int i = d->matrix.parts.start[part]; i < d->matrix.parts.start[part + 1]; i++) {
    const thud_vec3 lag =
        thud_add_scaled(thud_vector_at(dimension, job->displacement, i), -dynamics.dt,
                        thud_vector_at(dimension, d->velocities, i));
    thud_vector_set(dimension, job->imbalance, i,
                    thud_scale(d->masses[i], thud_subtract(thud_scale(inertia, lag), gravity)));
  }
  double losses[THUD_LANES] = {0}, loss = 0;
  for (int k = d->batch_start[part]; k < d->batch_start[part + 1]; k++) {
    const thud_batch *const batch = &d->batches[k];
    thud_mat3_lanes change, stress;
    find_gradients(dimension, batch, job->displacement, &change);
    if (dynamics.conserving) /* Constants, so that the loops over lanes have no branch. */
      find_elastic_stress(dimension, true, batch, &change, &stress);
    else
      find_elastic_stress(dimension, false, batch, &change, &stress);
    if (dynamics.viscous)
      add_viscous_stress(dimension, dynamics.dt, batch, &change, &stress, losses);
    subtract_forces(dimension, batch, &stress, job->imbalance);
  }
  for (int lane = 0; lane < THUD_LANES; lane++)
    loss += losses[lane];
  return loss;
}

THUD_HOT static void balance_part(void *context, int part) {
  pass *const job = context;
  job->results[part] = THUD_IN_DIMENSION(job->dynamics->domain->dimension, balance, job, part);
}

void thud_dynamics_imbalance(thud_dynamics *dynamics, const double *displacement,
                             double *imbalance) {
  const thud_partition *const parts = &dynamics->domain->matrix.parts;
  pass job;
  job.dynamics = dynamics;
  job.displacement = displacement;
  job.imbalance = imbalance;
  if (dynamics->swelling) {
    thud_parallel_for(parts->count, swell_part, &job);
    share_tension(dynamics);
  }
  thud_for_each_part(parts, balance_part, &job);
  dynamics->viscous_loss = 0;
  for (int part = 0; part < parts->count; part++)
    dynamics->viscous_loss += job.results[part];
}

void thud_dynamics_find_defect(const thud_dynamics *dynamics, const double *displacement,
                               const double *step, double *forces) {
  const thud_domain *const d = dynamics->domain;
  const int dimension = d->dimension;
  memset(forces, 0, (size_t)dimension * (size_t)d->size * sizeof(double));
  for (int k = 0; k < d->batch_start[d->matrix.parts.count]; k++) {
    const thud_batch *const batch = &d->batches[k];
    thud_mat3_lanes changes, steps, defect;
    find_gradients(dimension, batch, displacement, &changes);
    find_gradients(dimension, batch, step, &steps);
    for (int lane = 0; lane < THUD_LANES; lane++) {
      const thud_mat3 change = get_matrix(dimension, &changes, lane);
      const thud_mat3 stress = thud_viscous_second_stress(
          dimension, get_lame(batch, lane), batch->damping[lane] / dynamics->dt,
          thud_matrix_add_scaled(get_matrix(dimension, &batch->deformation, lane), 1, change),
          get_matrix(dimension, &steps, lane));
      set_matrix(dimension, &defect, lane,
                 thud_matrix_scale(0.5, thud_multiply(dimension, change, stress)));
    }
    subtract_forces(dimension, batch, &defect, forces);
  }
}

double thud_dynamics_steepest(const thud_dynamics *dynamics, const double *displacement) {
  const thud_domain *const d = dynamics->domain;
  double square = 0;
  for (int k = 0; k < d->batch_start[d->matrix.parts.count]; k++) {
    thud_mat3_lanes changes;
    THUD_IN_DIMENSION(d->dimension, find_gradients, &d->batches[k], displacement, &changes);
    for (int lane = 0; lane < THUD_LANES; lane++) {
      const thud_mat3 change = get_matrix(d->dimension, &changes, lane);
      square = thud_larger(square, thud_contract(d->dimension, change, change));
    }
  }
  return sqrt(square);
}
