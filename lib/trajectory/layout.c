#include "trajectory/layout.h"

#include <assert.h>
#include <math.h>
#include <string.h>

/* Large enough that the cost of a call into HDF5 vanishes, and small enough to stay in cache. */
enum { BLOCK_BYTES = 65536 };

#define FRAME(row, type, member) THUD_FRAMES, row, type, offsetof(thud_frame, member)
#define REAL(member) FRAME(THUD_ROW_SCALAR, THUD_REAL, member)
#define COUNT(member) FRAME(THUD_ROW_SCALAR, THUD_INT64, member)
#define VECTORS(member) FRAME(THUD_ROW_VERTEX_VECTORS, THUD_REAL, member)
#define IMPACT(member) THUD_IMPACTS, THUD_ROW_SCALAR, THUD_REAL, offsetof(thud_impact, member)
#define HAND(row, type, member) THUD_HAND, row, type, offsetof(thud_hand_event, member)
#define SUMMARY(type, member) THUD_FRAMES, THUD_ROW_SCALAR, type, offsetof(thud_summary, member)

const thud_series thud_series_table[] = {
    {"/time", "s", THUD_OF_BOTH, REAL(report.time)},
    {"/step", NULL, THUD_OF_BOTH, COUNT(report.step)},
    {"/position", "m", THUD_OF_BOTH, VECTORS(position)},
    {"/velocity", "m/s", THUD_OF_BOTH, VECTORS(velocity)},
    {"/contact_force", "N", THUD_OF_BODY, VECTORS(contact_force)},
    {"/energy/kinetic", "J", THUD_OF_BOTH, REAL(report.kinetic)},
    {"/energy/elastic", "J", THUD_OF_BOTH, REAL(report.elastic)},
    {"/energy/contact", "J", THUD_OF_BOTH, REAL(report.contact)},
    {"/energy/gravity", "J", THUD_OF_BOTH, REAL(report.gravity)},
    {"/energy/friction", "J", THUD_OF_BODY, REAL(report.friction_loss)},
    {"/energy/numerical", "J", THUD_OF_BODY, REAL(report.numerical_loss)},
    {"/energy/slack", "J", THUD_OF_BODY, REAL(report.slack)},
    {"/energy/discarded", "J", THUD_OF_BALL, REAL(discarded)},
    {"/energy/hand", "J", THUD_OF_BALL, REAL(hand_work)},
    {"/penetration", "m", THUD_OF_BOTH, REAL(report.penetration)},
    {"/phase", NULL, THUD_OF_BALL, FRAME(THUD_ROW_SCALAR, THUD_INT, phase)},
    {"/min_det_f", "1", THUD_OF_BODY, REAL(report.min_det_f)},
    {"/solver/iterations", NULL, THUD_OF_BODY, COUNT(report.iterations)},
    {"/solver/residual", "1", THUD_OF_BODY, REAL(report.residual)},
    {"/solver/capped_steps", NULL, THUD_OF_BODY, COUNT(report.capped_steps)},
    {"/solver/split_steps", NULL, THUD_OF_BODY, COUNT(report.split_steps)},
    {"/solver/redone_steps", NULL, THUD_OF_BODY, COUNT(report.redone_steps)},
    {"/energy_density", "J/m^3", THUD_OF_BODY,
     FRAME(THUD_ROW_CELL_SCALARS, THUD_REAL, energy_density)},
    {"/stress", "Pa", THUD_OF_BODY, FRAME(THUD_ROW_CELL_TENSORS, THUD_REAL, stress)},
    {"/impacts/time", "s", THUD_OF_BALL, IMPACT(time)},
    {"/impacts/velocity_in", "m/s", THUD_OF_BALL, IMPACT(velocity_in)},
    {"/impacts/velocity_out", "m/s", THUD_OF_BALL, IMPACT(velocity_out)},
    {"/impacts/impulse", "N s", THUD_OF_BALL, IMPACT(impulse)},
    {"/hand/time", "s", THUD_OF_BALL, HAND(THUD_ROW_SCALAR, THUD_REAL, time)},
    {"/hand/action", NULL, THUD_OF_BALL, HAND(THUD_ROW_SCALAR, THUD_INT, action)},
    {"/hand/position", "m", THUD_OF_BALL, HAND(THUD_ROW_POINT, THUD_REAL, position)},
};

const thud_series thud_summary_table[] = {
    {"/summary/peak_kinetic", "J", THUD_OF_BOTH, SUMMARY(THUD_REAL, peak_kinetic)},
    {"/summary/max_penetration", "m", THUD_OF_BOTH, SUMMARY(THUD_REAL, max_penetration)},
    {"/summary/min_det_f", "1", THUD_OF_BODY, SUMMARY(THUD_REAL, min_det_f)},
    {"/summary/first_inverted_step", NULL, THUD_OF_BODY, SUMMARY(THUD_INT64, first_inverted_step)},
    {"/summary/iterations", NULL, THUD_OF_BODY, SUMMARY(THUD_INT64, iterations)},
};

static_assert(sizeof thud_series_table == THUD_SERIES_COUNT * sizeof(thud_series), "count");
static_assert(sizeof thud_summary_table == THUD_SUMMARY_COUNT * sizeof(thud_series), "count");
static_assert(sizeof(thud_ball_phase) == sizeof(int) && sizeof(thud_hand_action) == sizeof(int),
              "enumerations are stored as int");

void thud_summary_add(thud_summary *summary, const thud_report *report, thud_scene_kind kind) {
  summary->peak_kinetic = fmax(summary->peak_kinetic, report->kinetic);
  summary->max_penetration = fmax(summary->max_penetration, report->penetration);
  if (kind == THUD_SCENE_BALL)
    return;
  if (report->step == 0 || report->min_det_f < summary->min_det_f)
    summary->min_det_f = report->min_det_f;
  if (report->min_det_f <= 0 && summary->first_inverted_step == 0)
    summary->first_inverted_step = report->step;
  /* Unsigned, since the counts may come from a damaged file. */
  summary->iterations = (int64_t)((uint64_t)summary->iterations + (uint64_t)report->iterations);
}

thud_shape thud_shape_of(const thud_mesh *mesh, bool cell_fields) {
  if (!mesh)
    return (thud_shape){.kind = THUD_SCENE_BALL, .vertex_count = 1};
  return (thud_shape){THUD_SCENE_BODY, thud_mesh_vertex_count(mesh), thud_mesh_cell_count(mesh),
                      cell_fields};
}

const thud_series *thud_series_find(const char *path) {
  for (int i = 0; i < THUD_SERIES_COUNT; i++)
    if (strcmp(thud_series_table[i].path, path) == 0)
      return &thud_series_table[i];
  return NULL;
}

bool thud_series_is_per_cell(const thud_series *series) {
  return series->row == THUD_ROW_CELL_SCALARS || series->row == THUD_ROW_CELL_TENSORS;
}

bool thud_series_is_inline(const thud_series *series) {
  return series->row == THUD_ROW_SCALAR || series->row == THUD_ROW_POINT;
}

bool thud_series_applies(const thud_series *series, thud_shape shape) {
  if (thud_series_is_per_cell(series))
    return shape.cell_fields;
  return series->owner != (shape.kind == THUD_SCENE_BALL ? THUD_OF_BODY : THUD_OF_BALL);
}

thud_array thud_series_array(const thud_series *series, thud_shape shape, int64_t rows) {
  const int64_t row_sizes[][2] = {[THUD_ROW_SCALAR] = {0, 0},
                                  [THUD_ROW_POINT] = {2, 0},
                                  [THUD_ROW_VERTEX_VECTORS] = {shape.vertex_count, 2},
                                  [THUD_ROW_CELL_SCALARS] = {shape.cell_count, 0},
                                  [THUD_ROW_CELL_TENSORS] = {shape.cell_count, 3}};
  const int64_t *const size = row_sizes[series->row];
  const int rank = 1 + (size[0] > 0) + (size[1] > 0);
  return (thud_array){series->path, series->units, series->type, rank, {rows, size[0], size[1]}};
}

const void *thud_series_row(const thud_series *series, const void *record) {
  const void *const member = (const char *)record + series->offset;
  return thud_series_is_inline(series) ? member : *(const double *const *)member;
}

double thud_series_value(const thud_series *series, const void *record) {
  const void *const row = thud_series_row(series, record);
  if (series->type == THUD_REAL)
    return *(const double *)row;
  return series->type == THUD_INT64 ? (double)*(const int64_t *)row : *(const int *)row;
}

int64_t thud_array_width(const thud_array *array) {
  return (array->rank > 1 ? array->size[1] : 1) * (array->rank > 2 ? array->size[2] : 1);
}

size_t thud_array_row_bytes(const thud_array *array) {
  static const size_t bytes[] = {[THUD_REAL] = sizeof(double),
                                 [THUD_INT64] = sizeof(int64_t),
                                 [THUD_INT] = sizeof(int),
                                 [THUD_BYTE] = 1};
  return bytes[array->type] * (size_t)thud_array_width(array);
}

int64_t thud_array_block_rows(const thud_array *array) {
  const size_t bytes = thud_array_row_bytes(array);
  return bytes < BLOCK_BYTES ? (int64_t)(BLOCK_BYTES / bytes) : 1;
}

thud_array thud_rest_array(int64_t vertex_count) {
  return (thud_array){"/mesh/rest", "m", THUD_REAL, 2, {vertex_count, 2}};
}

thud_array thud_triangle_array(int64_t cell_count) {
  return (thud_array){"/mesh/triangles", NULL, THUD_INT, 2, {cell_count, 3}};
}

thud_array thud_mass_array(int64_t vertex_count) {
  return (thud_array){"/mesh/mass", "kg", THUD_REAL, 1, {vertex_count}};
}

thud_array thud_history_array(int64_t count) {
  return (thud_array){"/restart/history", "mixed", THUD_REAL, 1, {count}};
}

const char *thud_outcome_name(thud_outcome outcome) {
  static const char *const names[THUD_OUTCOME_COUNT] = {"complete", "interrupted", "failed"};
  return names[outcome];
}
