/* The public face of the core's gate. */
#include "base/error.h"
#include "model/verdict.h"
#include "model/world.h"

#include <stdlib.h>
#include <thud/gate.h>

struct thud_gate {
  thud_world *world;
  thud_ledger ledger;
  thud_report report;
};

static thud_status judge(thud_gate *gate, thud_proposal state, thud_error *error) {
  const thud_model *const model = &gate->world->model;
  const double *const x = state.positions, *const v = state.velocities;
  const thud_verdict verdict = state.steps == 0
                                   ? thud_gate_open(model, x, v, &gate->ledger)
                                   : thud_gate_accept(model, x, v, state.steps, &gate->ledger);
  if (verdict != THUD_ACCEPTED)
    return THUD_FAIL(error, THUD_REJECTED, "%s",
                     thud_explain_verdict(model, &gate->ledger, state, verdict).message);
  gate->report.step = state.steps == 0 ? 0 : gate->report.step + 1;
  thud_report_ledger(&gate->report, &gate->ledger);
  return THUD_OK;
}

thud_status thud_gate_create(const thud_world *world, thud_gate **gate, thud_error *error) {
  if (gate)
    *gate = NULL;
  if (!world || !gate)
    return THUD_FAIL_NULL(error);
  thud_gate *const opened = calloc(1, sizeof *opened);
  if (!opened)
    return THUD_FAIL_NO_MEMORY(error);
  opened->world = thud_world_share(world);
  const thud_status status =
      thud_gate_set_state(opened, world->start, world->start_velocity, error);
  if (status == THUD_OK)
    *gate = opened;
  else
    thud_gate_free(opened);
  return status;
}

void thud_gate_free(thud_gate *gate) {
  if (gate)
    thud_world_free(gate->world);
  free(gate);
}

thud_status thud_gate_set_state(thud_gate *gate, const double *positions, const double *velocities,
                                thud_error *error) {
  if (!gate || !positions || !velocities)
    return THUD_FAIL_NULL(error);
  return judge(gate, (thud_proposal){positions, velocities, 0}, error);
}

thud_status thud_gate_accept_state(thud_gate *gate, const double *positions,
                                   const double *velocities, thud_error *error) {
  if (!gate || !positions || !velocities)
    return THUD_FAIL_NULL(error);
  return judge(gate, (thud_proposal){positions, velocities, 1}, error);
}

const thud_report *thud_gate_report(const thud_gate *gate) {
  return &gate->report;
}
