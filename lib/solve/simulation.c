/* The solver proposes and the gate accepts. Nothing else changes the state that a caller sees. */
#include "solve/simulation.h"

#include "base/error.h"
#include "model/definition.h"
#include "model/placement.h"
#include "model/ranges.h"
#include "model/verdict.h"
#include "solve/restart.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* m/s^2. Stands in for the scene's gravity, in the residual's scale, when that is 0. */
static const double STANDARD_GRAVITY = 9.80665;

/* Call only when the gate has accepted the proposed state. */
static void publish(thud_simulation *s) {
  const thud_state previous = s->accepted;
  s->accepted = s->proposed;
  s->proposed = previous;
  s->report.time = (double)s->report.step * s->stepping.dt;
  thud_report_ledger(&s->report, &s->ledger);
}

static thud_error explain_refusal(const thud_simulation *s, int steps, thud_verdict verdict) {
  const thud_proposal state = {s->proposed.positions, s->proposed.velocities, steps};
  return thud_explain_verdict(&s->world->model, &s->ledger, state, verdict);
}

/* The tutorial minimizes a potential, so it has no place for a loss or for an exact constraint. */
static bool suits_tutorial(const thud_model *model, thud_integrator integrator) {
  bool suits =
      integrator == THUD_BACKWARD_EULER && model->plane_count == thud_first_exact_plane(model);
  for (int w = 0; w < model->plane_count; w++)
    suits &= model->frictions[w] == 0;
  for (int i = 0; i < model->vertex_count; i++)
    suits &= !model->clamped[i];
  return suits && !thud_is_viscous(model);
}

static thud_status check_stepping(const thud_model *model, const thud_stepping *stepping,
                                  thud_error *error) {
  thud_status status = thud_range_require(thud_range_dt, "time.dt", stepping->dt, error);
  if (status == THUD_OK)
    status = thud_require_choice(stepping->integrator, THUD_CONSERVING, "time.integrator", error);
  if (status == THUD_OK)
    status = thud_require_choice(stepping->preset, THUD_PRESET_TUTORIAL, "solver.preset", error);
  if (status == THUD_OK)
    status = THUD_REQUIRE_UNRESERVED(stepping, "thud_stepping", error);
  if (status == THUD_OK && stepping->preset == THUD_PRESET_TUTORIAL &&
      !suits_tutorial(model, stepping->integrator))
    return THUD_FAIL(error, THUD_INVALID_INPUT,
                     "solver.preset: the tutorial's needs Backward Euler and penalty contact, and "
                     "no friction, damping or clamp");
  return status;
}

static thud_status begin(thud_simulation *s, thud_error *error) {
  const thud_model *const model = &s->world->model;
  s->accepted = thud_state_take(&s->pool, model);
  s->proposed = thud_state_take(&s->pool, model);
  if (s->pool.failed)
    return THUD_FAIL_NO_MEMORY(error);
  if (thud_simulation_set_state(s, s->world->start, s->world->start_velocity, error) != THUD_OK)
    return THUD_INVALID_INPUT;

  double squares = 0;
  for (int i = 0; i < model->vertex_count; i++)
    squares += model->masses[i] * model->masses[i];
  s->weight = sqrt(squares) * (model->gravity > 0 ? model->gravity : STANDARD_GRAVITY);
  return thud_solver_init(&s->solver, model, error);
}

thud_status thud_simulation_create_from_world(const thud_world *world,
                                              const thud_stepping *stepping,
                                              thud_simulation **simulation, thud_error *error) {
  if (simulation)
    *simulation = NULL;
  if (!world || !stepping || !simulation)
    return THUD_FAIL_NULL(error);
  thud_status status = check_stepping(&world->model, stepping, error);
  if (status != THUD_OK)
    return status;
  thud_simulation *const s = calloc(1, sizeof *s);
  if (!s)
    return THUD_FAIL_NO_MEMORY(error);
  s->world = thud_world_share(world);
  s->stepping = *stepping;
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
  thud_solver_release(&simulation->solver);
  thud_world_free(simulation->world);
  thud_pool_release(&simulation->pool);
  free(simulation);
}

/* THUD_REJECTED when the solver had a state and the gate would not have it. */
static thud_status attempt(thud_simulation *s, thud_stepping stepping,
                           thud_step_statistics *statistics, thud_verdict *verdict) {
  const thud_status status =
      thud_solver_propose(&s->solver, stepping, &s->accepted, &s->proposed, statistics);
  if (status != THUD_OK)
    return status;
  *verdict = thud_gate_accept(&s->world->model, s->proposed.positions, s->proposed.velocities, 1,
                              &s->ledger);
  return *verdict == THUD_ACCEPTED ? THUD_OK : THUD_REJECTED;
}

static void explain(const thud_simulation *s, thud_status status, thud_verdict verdict,
                    thud_error *error) {
  if (status == THUD_NOT_CONVERGED)
    thud_describe(error,
                  "Newton did not converge, even in substeps of dt/%d; try a smaller time.dt",
                  1 << THUD_MAX_HALVINGS);
  else if (status == THUD_REJECTED)
    thud_describe(error, "the gate refused the solver's state: %s%s",
                  explain_refusal(s, 1, verdict).message,
                  verdict == THUD_ENERGY_ROSE ? ". Rounding can do that to a stiff body that is "
                                                "far from the origin for its size"
                                              : "");
  else
    thud_describe(error, "%s", thud_status_message(status));
  if (error)
    thud_describe(error, "step %" PRId64 " (t = %g s): %s", s->report.step + 1,
                  s->report.time + s->stepping.dt, error->message);
}

thud_status thud_simulation_step(thud_simulation *simulation, thud_error *error) {
  if (!simulation)
    return THUD_FAIL_NULL(error);
  const thud_stepping stepping = simulation->stepping;
  thud_step_statistics statistics;
  thud_verdict verdict = THUD_ACCEPTED;
  thud_status status = attempt(simulation, stepping, &statistics, &verdict);

  /* The potential is not convex, so Backward Euler can gain energy at any dt. */
  const bool redone = status == THUD_REJECTED && stepping.integrator == THUD_BACKWARD_EULER;
  const int64_t wasted = redone ? statistics.iterations : 0;
  if (redone)
    status = attempt(simulation, (thud_stepping){.dt = stepping.dt, .integrator = THUD_CONSERVING},
                     &statistics, &verdict);
  if (status != THUD_OK) {
    explain(simulation, status, verdict, error);
    return status;
  }

  thud_report *const r = &simulation->report;
  r->step++;
  r->friction_loss += statistics.friction_loss;
  r->viscous_loss += statistics.viscous_loss;
  r->residual = statistics.residual / simulation->weight;
  r->iterations = wasted + statistics.iterations;
  r->capped_steps += stepping.preset == THUD_PRESET_TUTORIAL && !redone &&
                     statistics.iterations >= THUD_TUTORIAL_ITERATIONS;
  r->split_steps += statistics.split;
  r->redone_steps += redone;
  publish(simulation);
  return THUD_OK;
}

thud_status thud_simulation_set_state(thud_simulation *simulation, const double *positions,
                                      const double *velocities, thud_error *error) {
  if (!simulation || !positions || !velocities)
    return THUD_FAIL_NULL(error);
  const thud_model *const model = &simulation->world->model;
  const thud_state *const state = &simulation->proposed;
  thud_state_copy(model, state, positions, velocities, NULL);
  const thud_verdict verdict =
      thud_gate_open(model, state->positions, state->velocities, &simulation->ledger);
  if (verdict != THUD_ACCEPTED)
    return THUD_FAIL(error, THUD_REJECTED, "the gate refused the first state: %s",
                     explain_refusal(simulation, 0, verdict).message);
  simulation->report = (thud_report){.step = simulation->report.step};
  publish(simulation);
  return THUD_OK;
}

const thud_world *thud_simulation_world(const thud_simulation *simulation) {
  return simulation->world;
}

int thud_simulation_dimension(const thud_simulation *simulation) {
  return simulation->world->model.dimension;
}

int thud_simulation_vertex_count(const thud_simulation *simulation) {
  return simulation->world->model.vertex_count;
}

const thud_report *thud_simulation_report(const thud_simulation *simulation) {
  return &simulation->report;
}

const double *thud_simulation_positions(const thud_simulation *simulation) {
  return simulation->accepted.positions;
}

const double *thud_simulation_velocities(const thud_simulation *simulation) {
  return simulation->accepted.velocities;
}

const double *thud_simulation_contact_forces(const thud_simulation *simulation) {
  return simulation->accepted.forces;
}

const double *thud_simulation_masses(const thud_simulation *simulation) {
  return simulation->world->model.masses;
}

thud_restart thud_simulation_save(const thud_simulation *simulation) {
  thud_restart restart = {.report = simulation->report,
                          .positions = thud_simulation_positions(simulation),
                          .velocities = thud_simulation_velocities(simulation),
                          .contact_forces = thud_simulation_contact_forces(simulation)};
  restart.history = thud_linear_history(simulation->solver.substep.linear, &restart.history_count);
  return restart;
}

thud_status thud_simulation_restore(thud_simulation *simulation, const thud_restart *restart,
                                    thud_error *error) {
  const thud_model *const model = &simulation->world->model;
  const thud_state *const state = &simulation->proposed;
  thud_state_copy(model, state, restart->positions, restart->velocities, restart->contact_forces);
  const thud_verdict verdict = thud_gate_resume(model, state->positions, state->velocities,
                                                restart->report.slack, &simulation->ledger);
  if (verdict != THUD_ACCEPTED) {
    thud_ledger claimed = simulation->ledger;
    claimed.summed_slack = restart->report.slack;
    const thud_proposal stored = {state->positions, state->velocities, 0};
    return THUD_FAIL(error, THUD_REJECTED, "the gate refused the stored state: %s",
                     thud_explain_verdict(model, &claimed, stored, verdict).message);
  }
  simulation->report = restart->report;
  publish(simulation);
  const thud_status status = thud_linear_recall(simulation->solver.substep.linear, restart->history,
                                                restart->history_count);
  return status == THUD_OK ? THUD_OK : THUD_FAIL_NO_MEMORY(error);
}
