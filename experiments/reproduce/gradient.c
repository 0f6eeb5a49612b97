/* The tutorial's gradient check, on the objective that the solver minimizes. The block is sunk into
   the floor and jittered, so that inertia, elasticity, gravity and contact all act. */
#include "experiments/reproduce/experiment.h"

#include "base/vector.h"
#include "solve/objective.h"
#include "solve/simulation.h"

#include <gsl/gsl_randist.h>
#include <math.h>

static const double DIFFERENCE_STEP = 1.0e-6, DEPTH = 0.02, JITTER = 0.01; /* m */
static const unsigned long SEED = 0;

static thud_vec2 *sink(const thud_prepared_body *body) {
  const thud_model *const model = &body->model;
  thud_vec2 *const sunk = take((size_t)model->vertex_count, sizeof(thud_vec2));
  double gap = INFINITY;
  for (int i = 0; i < model->vertex_count; i++)
    gap = fmin(gap, thud_gap(model->floor, body->start[i]));
  for (int i = 0; i < model->vertex_count; i++)
    sunk[i] = vec_add(body->start[i], -gap - DEPTH, model->floor.normal);
  return sunk;
}

static thud_vec2 *draw_jitter(int count) {
  thud_vec2 *const jitter = take((size_t)count, sizeof(thud_vec2));
  gsl_rng *const random = gsl_rng_alloc(gsl_rng_mt19937);
  gsl_rng_set(random, SEED);
  for (int i = 0; i < count; i++) {
    jitter[i].x = gsl_ran_gaussian(random, JITTER);
    jitter[i].y = gsl_ran_gaussian(random, JITTER);
  }
  gsl_rng_free(random);
  return jitter;
}

/* From rest, the inertial term is the kinetic energy of the velocity jitter / dt. */
static void store_terms(const thud_simulation *simulation, const thud_vec2 *sunk,
                        const thud_vec2 *jitter, thud_h5_output *output) {
  thud_model model = simulation->body.model;
  thud_vec2 *const positions = take((size_t)model.vertex_count, sizeof(thud_vec2));
  thud_vec2 *const velocities = take((size_t)model.vertex_count, sizeof(thud_vec2));
  for (int i = 0; i < model.vertex_count; i++) {
    positions[i] = vec_add(sunk[i], 1, jitter[i]);
    velocities[i] = vec_add(velocities[i], 1 / simulation->settings.dt, jitter[i]);
  }
  model.start = sunk;
  thud_ledger ledger;
  if (thud_gate_open(&model, positions, velocities, &ledger) != THUD_ACCEPTED)
    give_up("the gate refused the sunken block; the gradient check needs penalty contact");
  const thud_measure m = ledger.last;
  store(output, "/terms", "J",
        (series){(const double[]){m.kinetic, m.elastic, m.gravity, m.contact}, 4, 1});
}

static double central_difference(thud_objective *objective, const thud_vec2 *displacement,
                                 double *coordinate, thud_vec2 *scratch) {
  const double kept = *coordinate;
  *coordinate = kept + DIFFERENCE_STEP;
  const double ahead = thud_objective_evaluate(objective, displacement, scratch).value;
  *coordinate = kept - DIFFERENCE_STEP;
  const double behind = thud_objective_evaluate(objective, displacement, scratch).value;
  *coordinate = kept;
  return (ahead - behind) / (2 * DIFFERENCE_STEP);
}

static void check_gradient(thud_simulation *simulation, thud_h5_output *output) {
  thud_domain *const domain = &simulation->solver->domain;
  const int count = domain->model->vertex_count;
  const thud_vec2 *const sunk = sink(&simulation->body), *const jitter = draw_jitter(count);
  store_terms(simulation, sunk, jitter, output);

  thud_vec2 *const still = take((size_t)count, sizeof(thud_vec2));
  thud_domain_load(domain, sunk, still);
  thud_objective objective = {.domain = domain, .dt = simulation->settings.dt};
  thud_vec2 *const d = take((size_t)count, sizeof(thud_vec2));
  for (int i = 0; i < count; i++)
    d[i] = mat_apply(domain->to_floor, jitter[domain->vertex_source[i]]);
  thud_vec2 *const analytic = take((size_t)count, sizeof(thud_vec2));
  thud_vec2 *const numeric = take((size_t)count, sizeof(thud_vec2));
  for (int i = 0; i < count; i++) {
    numeric[i].x = central_difference(&objective, d, &d[i].x, analytic);
    numeric[i].y = central_difference(&objective, d, &d[i].y, analytic);
  }
  thud_objective_evaluate(&objective, d, analytic);
  store(output, "/analytic", "N", (series){(const double *)analytic, count, 2});
  store(output, "/numeric", "N", (series){(const double *)numeric, count, 2});
}

void run_gradient(thud_scene *scene, thud_h5_output *output) {
  thud_error error;
  thud_mesh *mesh;
  thud_simulation *simulation;
  if (thud_scene_load_mesh(scene, &mesh, &error) ||
      thud_simulation_create(mesh, &scene->settings, &simulation, &error))
    give_up("%s", error.message);
  check_gradient(simulation, output);
  thud_simulation_free(simulation);
  thud_mesh_free(mesh);
}
