/* A body's frames go through the gate, with a model rebuilt from the stored mesh and scene. */
#include "base/error.h"
#include "core/gate/gate.h"
#include "model/body.h"
#include "model/verdict.h"
#include "trajectory/check.h"
#include "trajectory/fields.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
  thud_checker *checker;
  thud_prepared_body body;
  thud_ledger ledger;
  double *stored_fields, *computed_fields; /* The energy densities, then the stresses. */
} body_check;

static thud_status check_mesh(const body_check *check) {
  const thud_trajectory *const trajectory = check->checker->trajectory;
  for (int i = 0; i < trajectory->vertex_count; i++) {
    const double mass = check->body.masses[i];
    if (!(fabs(trajectory->masses[i] - mass) <= THUD_CHECK_ROUNDING * mass))
      return thud_check_reject(check->checker, "/mesh/mass of vertex %d is not that of the mesh",
                               i);
  }
  const thud_scene *const scene = trajectory->scene;
  if (scene->mesh_path)
    return THUD_OK;
  thud_mesh *grid = NULL;
  thud_status status = THUD_OK;
  if ((int64_t)scene->grid[0] * scene->grid[1] == trajectory->vertex_count)
    status = thud_mesh_create_grid(scene->grid[0], scene->grid[1], scene->size, scene->center,
                                   &grid, check->checker->error);
  if (!status && !thud_trajectory_matches(trajectory, scene, grid))
    status = thud_check_reject(check->checker, "/mesh is not the scene's grid");
  thud_mesh_free(grid);
  return status;
}

static thud_status pass_gate(body_check *check) {
  const thud_checker *const checker = check->checker;
  const thud_model *const model = &check->body.model;
  const thud_vec2 *const x = (const thud_vec2 *)checker->frame.position;
  const thud_vec2 *const v = (const thud_vec2 *)checker->frame.velocity;
  const thud_verdict verdict =
      checker->index == 0 ? thud_gate_open(model, x, v, &check->ledger)
                          : thud_gate_accept(model, x, v, (int)checker->steps, &check->ledger);
  for (int i = 0; verdict == THUD_BELOW_FLOOR && i < model->vertex_count; i++)
    if (thud_gap(model->floor, x[i]) < 0)
      return thud_check_reject(checker, "vertex %d is %.3g m below the floor", i,
                               -thud_gap(model->floor, x[i]));
  return verdict == THUD_ACCEPTED ? THUD_OK
                                  : thud_check_reject(checker, "%s", thud_verdict_message(verdict));
}

static double largest(const thud_vec2 *vectors, int count) {
  double most = 0;
  for (int i = 0; i < count; i++)
    most = fmax(most, fabs(vectors[i].x) + fabs(vectors[i].y));
  return most;
}

/* What only the solver knows is taken as stored, and so is only required to be finite. */
static thud_report compute_report(const body_check *check) {
  const thud_checker *const checker = check->checker;
  const thud_scene *const scene = checker->trajectory->scene;
  const thud_measure *const measure = &check->ledger.last;
  thud_report report = checker->index > 0 ? checker->frame.report : (thud_report){0};
  report.time = (double)report.step * scene->dt;
  report.kinetic = measure->kinetic;
  report.elastic = measure->elastic;
  report.contact = measure->contact;
  report.gravity = measure->gravity;
  report.penetration = measure->penetration;
  report.min_det_f = measure->min_det_f;
  if (scene->every == 1)
    report.slack = check->ledger.summed_slack;
  if (scene->settings.floor.friction == 0)
    report.friction_loss = 0;
  report.numerical_loss = check->ledger.start_total - measure->total - report.friction_loss;
  return report;
}

static thud_status read_fields(body_check *check, thud_frame *stored, thud_frame *computed) {
  const thud_checker *const checker = check->checker;
  const int cells = checker->trajectory->cell_count;
  double *const ours = check->computed_fields, *const theirs = check->stored_fields;
  thud_cell_fields(&check->body.model, stored->position, ours, ours + cells);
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

static thud_status judge(void *context) {
  body_check *const check = context;
  thud_checker *const checker = check->checker;
  thud_status status = pass_gate(check);
  if (status)
    return status;
  thud_frame stored = checker->frame, computed = stored;
  computed.report = compute_report(check);
  if (checker->index == 0) {
    computed.position = (const double *)check->body.start;
    computed.velocity = (const double *)check->body.start_velocity;
  }
  checker->tolerance.energy = check->ledger.last.slack;
  status = read_fields(check, &stored, &computed);
  return status ? status : thud_check_record(checker, THUD_FRAMES, &stored, &computed);
}

thud_status thud_check_body(thud_checker *checker) {
  const thud_trajectory *const trajectory = checker->trajectory;
  body_check check = {.checker = checker};
  thud_error cause;
  thud_status status =
      thud_body_init(&check.body, trajectory->mesh, &trajectory->scene->settings, &cause);
  if (status == THUD_NO_MEMORY)
    return THUD_FAIL_NO_MEMORY(checker->error);
  if (status)
    return thud_check_reject(checker, "%s", cause.message);

  const thud_model *const model = &check.body.model;
  checker->tolerance.length = THUD_CHECK_ROUNDING * largest(check.body.start, model->vertex_count);
  checker->tolerance.speed =
      THUD_CHECK_ROUNDING * largest(check.body.start_velocity, model->vertex_count);
  checker->tolerance.pressure = THUD_CHECK_ROUNDING * (model->lame.mu + model->lame.lambda);
  check.stored_fields = calloc(4 * (size_t)model->element_count, sizeof(double));
  check.computed_fields = calloc(4 * (size_t)model->element_count, sizeof(double));
  status = check.stored_fields && check.computed_fields ? check_mesh(&check)
                                                        : THUD_FAIL_NO_MEMORY(checker->error);
  if (!status)
    status = thud_check_frames(checker, judge, &check);
  free(check.stored_fields);
  free(check.computed_fields);
  thud_body_release(&check.body);
  return status;
}
