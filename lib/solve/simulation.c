/* The solver proposes and the gate accepts. Nothing else changes the state that a caller sees. */
#include "solve/simulation.h"

#include "base/error.h"
#include "model/verdict.h"
#include "solve/restart.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* m/s^2. Stands in for the scene's gravity, in the residual's scale, when that is 0. */
static const double STANDARD_GRAVITY = 9.80665;

static void copy_state(const thud_simulation *s, const thud_state *state, const void *positions,
                       const void *velocities) {
  const size_t bytes = (size_t)s->body.model.vertex_count * sizeof(thud_vec2);
  memcpy(state->positions, positions, bytes);
  memcpy(state->velocities, velocities, bytes);
}

/* Call only when the gate has accepted the proposed state. */
static void publish(thud_simulation *s) {
  const thud_state previous = s->accepted;
  s->accepted = s->proposed;
  s->proposed = previous;
  const thud_measure *const m = &s->ledger.last;
  thud_report *const r = &s->report;
  r->time = (double)r->step * s->settings.dt;
  r->kinetic = m->kinetic;
  r->elastic = m->elastic;
  r->contact = m->contact;
  r->gravity = m->gravity;
  r->numerical_loss = s->ledger.start_total - m->total - r->friction_loss;
  r->slack = s->ledger.summed_slack;
  r->penetration = m->penetration;
  r->min_det_f = m->min_det_f;
}

static thud_state take_state(thud_pool *pool, int count) {
  return (thud_state){THUD_TAKE(pool, thud_vec2, count), THUD_TAKE(pool, thud_vec2, count),
                      THUD_TAKE(pool, thud_vec2, count)};
}

static thud_status begin(thud_simulation *s, thud_error *error) {
  const thud_model *const model = &s->body.model;
  s->accepted = take_state(&s->pool, model->vertex_count);
  s->proposed = take_state(&s->pool, model->vertex_count);
  if (s->pool.failed)
    return THUD_FAIL_NO_MEMORY(error);
  copy_state(s, &s->proposed, s->body.start, s->body.start_velocity);
  const thud_verdict verdict =
      thud_gate_open(model, s->proposed.positions, s->proposed.velocities, &s->ledger);
  if (verdict != THUD_ACCEPTED)
    return THUD_FAIL(error, THUD_INVALID_INPUT, "the gate refused the first state: %s",
                     thud_verdict_message(verdict));
  publish(s);

  double squares = 0;
  for (int i = 0; i < model->vertex_count; i++)
    squares += model->masses[i] * model->masses[i];
  s->weight = sqrt(squares) * (model->gravity > 0 ? model->gravity : STANDARD_GRAVITY);
  s->solver = thud_solver_create(model, s->settings.floor.friction);
  return s->solver ? THUD_OK : THUD_FAIL_NO_MEMORY(error);
}

thud_status thud_simulation_create(const thud_mesh *mesh, const thud_settings *settings,
                                   thud_simulation **simulation, thud_error *error) {
  if (simulation)
    *simulation = NULL;
  if (!mesh || !settings || !simulation)
    return THUD_FAIL(error, THUD_INVALID_INPUT, "thud_simulation_create: an argument is NULL");
  thud_simulation *const s = calloc(1, sizeof *s);
  if (!s)
    return THUD_FAIL_NO_MEMORY(error);
  s->settings = *settings;
  thud_status status = thud_body_init(&s->body, mesh, settings, error);
  if (status == THUD_OK)
    status = begin(s, error);
  if (status == THUD_OK)
    *simulation = s;
  else
    thud_simulation_free(s);
  return status;
}

void thud_simulation_free(thud_simulation *simulation) {
  if (!simulation)
    return;
  thud_solver_free(simulation->solver);
  thud_body_release(&simulation->body);
  thud_pool_release(&simulation->pool);
  free(simulation);
}

/* THUD_REJECTED when the solver had a state and the gate would not have it. */
static thud_status attempt(thud_simulation *s, thud_integrator integrator, thud_preset preset,
                           thud_effort *effort, thud_verdict *verdict) {
  const thud_status status = thud_solver_propose(s->solver, s->settings.dt, integrator, preset,
                                                 &s->accepted, &s->proposed, effort);
  if (status != THUD_OK)
    return status;
  *verdict = thud_gate_accept(&s->body.model, s->proposed.positions, s->proposed.velocities, 1,
                              &s->ledger);
  return *verdict == THUD_ACCEPTED ? THUD_OK : THUD_REJECTED;
}

static void explain(const thud_simulation *s, thud_status status, thud_verdict verdict,
                    thud_error *error) {
  if (status == THUD_NOT_CONVERGED)
    thud_describe(error,
                  "Newton did not converge, even in substeps of dt/%d; try a smaller time.dt",
                  1 << THUD_MAX_HALVINGS);
  else if (status == THUD_REJECTED && verdict == THUD_ENERGY_ROSE)
    thud_describe(error,
                  "the gate refused the solver's state: the energy rose. Rounding can do that "
                  "to a stiff body that is far from the origin for its size");
  else if (status == THUD_REJECTED)
    thud_describe(error, "the gate refused the solver's state: %s", thud_verdict_message(verdict));
  else
    thud_describe(error, "%s", thud_status_message(status));
  if (error)
    thud_describe(error, "step %" PRId64 " (t = %g s): %s", s->report.step + 1,
                  s->report.time + s->settings.dt, error->message);
}

thud_status thud_simulation_step(thud_simulation *simulation, thud_error *error) {
  if (!simulation)
    return THUD_FAIL(error, THUD_INVALID_INPUT, "thud_simulation_step: the simulation is NULL");
  const thud_settings *const settings = &simulation->settings;
  thud_effort effort;
  thud_verdict verdict = THUD_ACCEPTED;
  thud_status status =
      attempt(simulation, settings->integrator, settings->preset, &effort, &verdict);

  /* The potential is not convex, so Backward Euler can gain energy at any dt. */
  const bool redone = status == THUD_REJECTED && settings->integrator == THUD_BACKWARD_EULER;
  const int64_t wasted = redone ? effort.iterations : 0;
  if (redone)
    status = attempt(simulation, THUD_CONSERVING, THUD_PRESET_CONVERGED, &effort, &verdict);
  if (status != THUD_OK) {
    explain(simulation, status, verdict, error);
    return status;
  }

  thud_report *const r = &simulation->report;
  r->step++;
  r->friction_loss += effort.friction_loss;
  r->residual = effort.residual / simulation->weight;
  r->iterations = wasted + effort.iterations;
  r->capped_steps += settings->preset == THUD_PRESET_TUTORIAL && !redone &&
                     effort.iterations >= THUD_TUTORIAL_ITERATIONS;
  r->split_steps += effort.split;
  r->redone_steps += redone;
  publish(simulation);
  return THUD_OK;
}

const thud_report *thud_simulation_report(const thud_simulation *simulation) {
  return &simulation->report;
}

const double *thud_simulation_positions(const thud_simulation *simulation) {
  return (const double *)simulation->accepted.positions;
}

const double *thud_simulation_velocities(const thud_simulation *simulation) {
  return (const double *)simulation->accepted.velocities;
}

const double *thud_simulation_contact_forces(const thud_simulation *simulation) {
  return (const double *)simulation->accepted.forces;
}

const double *thud_simulation_masses(const thud_simulation *simulation) {
  return simulation->body.masses;
}

thud_restart thud_simulation_save(const thud_simulation *simulation) {
  thud_restart restart = {.report = simulation->report,
                          .positions = thud_simulation_positions(simulation),
                          .velocities = thud_simulation_velocities(simulation),
                          .contact_forces = thud_simulation_contact_forces(simulation)};
  restart.history = thud_linear_history(simulation->solver->linear, &restart.history_count);
  return restart;
}

thud_status thud_simulation_restore(thud_simulation *simulation, const thud_restart *restart,
                                    thud_error *error) {
  const thud_model *const model = &simulation->body.model;
  const thud_state *const state = &simulation->proposed;
  copy_state(simulation, state, restart->positions, restart->velocities);
  memcpy(state->forces, restart->contact_forces, (size_t)model->vertex_count * sizeof(thud_vec2));
  const thud_verdict verdict = thud_gate_resume(model, state->positions, state->velocities,
                                                restart->report.slack, &simulation->ledger);
  if (verdict != THUD_ACCEPTED)
    return THUD_FAIL(error, THUD_REJECTED, "the gate refused the stored state: %s",
                     thud_verdict_message(verdict));
  simulation->report = restart->report;
  publish(simulation);
  const thud_status status =
      thud_linear_recall(simulation->solver->linear, restart->history, restart->history_count);
  return status == THUD_OK ? THUD_OK : THUD_FAIL_NO_MEMORY(error);
}
