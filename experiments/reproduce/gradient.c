/* The tutorial's gradient check: the solver's forces against differences of the objective, which
   the core measures. The block is sunk into the floor and jittered, so that inertia, elasticity,
   gravity and contact all act. */
#include "experiments/reproduce/experiment.h"

#include "model/vectors.h"
#include "solve/simulation.h"

#include <gsl/gsl_randist.h>

static const double DIFFERENCE_STEP = 1.0e-6, DEPTH = 0.02, JITTER = 0.01; /* m */
static const unsigned long SEED = 0;

typedef struct {
  thud_model model; /* Starts where the block is sunk. */
  double dt;
  int unknowns;
  double *jitter, *positions, *velocities;
} sunken_block;

static double *take_field(const sunken_block *block) {
  return take((size_t)block->unknowns, sizeof(double));
}

static double *sink(const sunken_block *block) {
  const thud_model *const m = &block->model;
  double *const sunk = take_field(block), gap = INFINITY;
  for (int i = 0; i < m->vertex_count; i++)
    gap =
        fmin(gap, thud_gap(m->dimension, m->planes[0], thud_vector_at(m->dimension, m->start, i)));
  for (int i = 0; i < m->vertex_count; i++)
    thud_vector_set(m->dimension, sunk, i,
                    thud_add_scaled(thud_vector_at(m->dimension, m->start, i), -gap - DEPTH,
                                    m->planes[0].normal));
  return sunk;
}

static double *draw_jitter(const sunken_block *block) {
  double *const jitter = take_field(block);
  gsl_rng *const random = gsl_rng_alloc(gsl_rng_mt19937);
  gsl_rng_set(random, SEED);
  for (int k = 0; k < block->unknowns; k++)
    jitter[k] = gsl_ran_gaussian(random, JITTER);
  gsl_rng_free(random);
  return jitter;
}

/* From rest, the inertial term is the kinetic energy of the velocity jitter / dt. */
static thud_measure measure_objective(const sunken_block *block) {
  for (int k = 0; k < block->unknowns; k++) {
    block->positions[k] = block->model.start[k] + block->jitter[k];
    block->velocities[k] = block->jitter[k] / block->dt;
  }
  return thud_measure_state(&block->model, block->positions, block->velocities);
}

static double *differentiate(const sunken_block *block) {
  double *const gradient = take_field(block);
  for (int k = 0; k < block->unknowns; k++) {
    const double kept = block->jitter[k];
    block->jitter[k] = kept + DIFFERENCE_STEP;
    const double ahead = measure_objective(block).total;
    block->jitter[k] = kept - DIFFERENCE_STEP;
    gradient[k] = (ahead - measure_objective(block).total) / (2 * DIFFERENCE_STEP);
    block->jitter[k] = kept;
  }
  return gradient;
}

/* The gradient is minus the residual that Newton's method sees. */
static double *ask_solver(const sunken_block *block, thud_substep *s, const thud_state *sunk) {
  const thud_domain *const d = &s->domain;
  thud_newton *const newton = &s->newton;
  thud_substep_begin(s, (thud_stepping){.dt = block->dt}, sunk);
  for (int i = 0; i < d->size; i++)
    thud_vector_set(d->dimension, newton->point, i,
                    thud_vector_at(d->dimension, block->jitter, d->source[i]));
  thud_advance_constraints(&newton->problem, newton->point, 1);
  thud_supports_find(&s->supports, newton->point, NULL);
  thud_dynamics_imbalance(&s->dynamics, newton->point, newton->imbalance);
  thud_find_residual(&newton->problem, newton->imbalance, newton->residual);
  double *const gradient = take_field(block);
  for (int i = 0; i < d->size; i++)
    thud_vector_add(d->dimension, gradient, d->source[i], -1,
                    thud_vector_at(d->dimension, newton->residual, i));
  return gradient;
}

static void check_gradient(thud_simulation *simulation, thud_h5_output *output) {
  const thud_model *const model = &simulation->world->model;
  if (!(model->stiffness > 0))
    give_up("the gradient check needs penalty contact");
  sunken_block block = {*model, simulation->stepping.dt,
                        .unknowns = model->dimension * model->vertex_count};
  const thud_state sunk = {sink(&block), take_field(&block), take_field(&block)};
  block.model.start = sunk.positions;
  block.jitter = draw_jitter(&block);
  block.positions = take_field(&block);
  block.velocities = take_field(&block);

  const thud_measure m = measure_objective(&block);
  store(output, "/terms", "J",
        (series){(const double[]){m.kinetic, m.elastic, m.gravity, m.contact}, 4, 1});
  store(output, "/analytic", "N",
        (series){ask_solver(&block, &simulation->solver.substep, &sunk), model->vertex_count,
                 model->dimension});
  store(output, "/numeric", "N",
        (series){differentiate(&block), model->vertex_count, model->dimension});
}

void run_gradient(thud_scene *scene, thud_h5_output *output) {
  const thud_stepping stepping = thud_scene_stepping(scene);
  thud_error error;
  thud_world *world;
  thud_simulation *simulation;
  if (thud_scene_create_world(scene, &world, &error) ||
      thud_simulation_create_from_world(world, &stepping, &simulation, &error))
    give_up("%s", error.message);
  check_gradient(simulation, output);
  thud_simulation_free(simulation);
  thud_world_free(world);
}
