/* A body's frames go through the gate, with a model rebuilt from the stored mesh and scene. */
#include "base/error.h"
#include "core/gate/gate.h"
#include "model/fields.h"
#include "model/verdict.h"
#include "model/world.h"
#include "trajectory/check/check.h"
#include "trajectory/summary.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
  thud_checker *checker;
  thud_world *world;
  thud_ledger ledger;
  double friction_loss, viscous_loss;      /* J: the most that any frame so far has claimed. */
  double *stored_fields, *computed_fields; /* The energy densities, then the stresses. */
} body_check;

static thud_status check_mesh(const body_check *check) {
  const thud_trajectory *const trajectory = check->checker->trajectory;
  for (int i = 0; i < trajectory->info.vertex_count; i++) {
    const double mass = check->world->model.masses[i];
    if (!(fabs(trajectory->masses[i] - mass) <= THUD_CHECK_ROUNDING * mass))
      return thud_check_reject(check->checker, "/mesh/mass of vertex %d is not that of the mesh",
                               i);
  }
  thud_error cause;
  const thud_status status =
      thud_scene_verify_geometry(trajectory->scene, &trajectory->geometry, &cause);
  if (status == THUD_NO_MEMORY)
    return THUD_FAIL_NO_MEMORY(check->checker->error);
  return status ? thud_check_reject(check->checker, "%s", cause.message) : THUD_OK;
}

static thud_status pass_gate(body_check *check) {
  const thud_checker *const checker = check->checker;
  const thud_model *const model = &check->world->model;
  const double *const x = checker->frame.position, *const v = checker->frame.velocity;
  const thud_proposal state = {x, v, checker->index == 0 ? 0 : (int)checker->steps};
  const thud_verdict verdict = checker->index == 0
                                   ? thud_gate_open(model, x, v, &check->ledger)
                                   : thud_gate_accept(model, x, v, state.steps, &check->ledger);
  if (verdict == THUD_ACCEPTED)
    return THUD_OK;
  return thud_check_reject(checker, "%s",
                           thud_explain_verdict(model, &check->ledger, state, verdict).message);
}

static double largest(const thud_model *model, const double *vectors) {
  double most = 0;
  for (int i = 0; i < model->vertex_count; i++) {
    const thud_vec3 v = thud_vector_at(model->dimension, vectors, i);
    most = fmax(most, fabs(v.x) + fabs(v.y) + fabs(v.z));
  }
  return most;
}

static bool has_friction(const thud_model *model) {
  for (int p = 0; p < model->plane_count; p++)
    if (model->frictions[p] > 0)
      return true;
  return false;
}

/* What only the solver knows is taken as stored, and so is only required to be finite. */
static thud_report compute_report(const body_check *check) {
  const thud_checker *const checker = check->checker;
  const thud_scene *const scene = checker->trajectory->scene;
  thud_report report = checker->index > 0 ? checker->frame.report : (thud_report){0};
  report.time = (double)report.step * scene->dt;
  if (!has_friction(&check->world->model))
    report.friction_loss = 0;
  if (!thud_is_viscous(&check->world->model))
    report.viscous_loss = 0;
  const double stored_slack = report.slack;
  thud_report_ledger(&report, &check->ledger);
  if (scene->every > 1)
    report.slack = stored_slack;
  return report;
}

static thud_status read_fields(body_check *check, thud_frame *stored, thud_frame *computed) {
  const thud_checker *const checker = check->checker;
  const int cells = checker->trajectory->info.cell_count;
  double *const ours = check->computed_fields, *const theirs = check->stored_fields;
  thud_cell_fields(check->world, stored->position, ours, ours + cells);
  computed->energy_density = ours;
  computed->stress = ours + cells;
  stored->energy_density = theirs;
  stored->stress = theirs + cells;
  const thud_status status = thud_trajectory_read(checker->trajectory, "/energy_density",
                                                  checker->index, 1, theirs, checker->error);
  return status ? status
                : thud_trajectory_read(checker->trajectory, "/stress", checker->index, 1,
                                       theirs + cells, checker->error);
}

/* The gate allows a frame the slack of as many steps as the file claims to have left out. What a
   reader is shown is the stored slack, so that must cover the rise too. */
static thud_status check_account(body_check *check) {
  const thud_checker *const checker = check->checker;
  const thud_report *const before = &checker->before, *const now = &checker->frame.report;
  const double rounding = checker->tolerance.energy, slack = now->slack - before->slack;
  const double rise = thud_total_energy(now) - thud_total_energy(before);
  if (checker->index > 0 && !(slack >= 0 && rise <= slack + rounding))
    return thud_check_reject(checker, "the energy rose by %.3g J, and /energy/slack by %.3g J",
                             rise, slack);
  if (!(now->friction_loss >= check->friction_loss - rounding))
    return thud_check_reject(checker, "/energy/friction falls, or is negative");
  if (!(now->viscous_loss >= check->viscous_loss - rounding))
    return thud_check_reject(checker, "/energy/viscous falls, or is negative");
  check->friction_loss = fmax(check->friction_loss, now->friction_loss);
  check->viscous_loss = fmax(check->viscous_loss, now->viscous_loss);
  return THUD_OK;
}

static thud_status judge(void *context) {
  body_check *const check = context;
  thud_checker *const checker = check->checker;
  thud_status status = pass_gate(check);
  if (status)
    return status;
  thud_frame stored = checker->frame, computed = stored;
  computed.report = compute_report(check);
  if (checker->index == 0) {
    computed.position = check->world->start;
    computed.velocity = check->world->start_velocity;
  }
  checker->tolerance.energy = check->ledger.last.slack;
  status = read_fields(check, &stored, &computed);
  if (!status)
    status = thud_check_record(checker, THUD_FRAMES, &stored, &computed);
  return status ? status : check_account(check);
}

thud_status thud_check_body(thud_checker *checker) {
  const thud_trajectory *const trajectory = checker->trajectory;
  body_check check = {.checker = checker};
  thud_error cause;
  thud_status status =
      thud_scene_assemble_world(trajectory->scene, &trajectory->geometry, &check.world, &cause);
  if (status == THUD_NO_MEMORY)
    return THUD_FAIL_NO_MEMORY(checker->error);
  if (status)
    return thud_check_reject(checker, "%s", cause.message);

  const thud_model *const model = &check.world->model;
  checker->tolerance.length = THUD_CHECK_ROUNDING * largest(model, check.world->start);
  checker->tolerance.speed = THUD_CHECK_ROUNDING * largest(model, check.world->start_velocity);
  for (const thud_solid *s = model->solids; s < model->solids + model->solid_count; s++)
    checker->tolerance.pressure = fmax(
        checker->tolerance.pressure, THUD_CHECK_ROUNDING * (s->lame.mu + s->lame.lambda + s->bulk));
  const size_t fields =
      (size_t)(1 + thud_tensor_width(model->dimension)) * (size_t)model->cell_count;
  check.stored_fields = calloc(fields, sizeof(double));
  check.computed_fields = calloc(fields, sizeof(double));
  status = check.stored_fields && check.computed_fields ? check_mesh(&check)
                                                        : THUD_FAIL_NO_MEMORY(checker->error);
  if (!status)
    status = thud_check_frames(checker, judge, &check);
  free(check.stored_fields);
  free(check.computed_fields);
  thud_world_free(check.world);
  return status;
}
