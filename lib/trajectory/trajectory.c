#include "trajectory/trajectory.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

static void read_version(thud_trajectory *trajectory, thud_h5_input *input) {
  if (!thud_h5_has_attribute(input, "format_version"))
    thud_h5_refuse(input, THUD_INVALID_INPUT, "not a thud trajectory: it has no format_version");
  thud_h5_get_number(input, "format_version", THUD_INT64, &trajectory->format_version);
  const long long version = trajectory->format_version;
  if (version > THUD_FORMAT_VERSION)
    thud_h5_refuse(input, THUD_INVALID_INPUT,
                   "format version %lld is newer than this thud, which reads up to version %d",
                   version, THUD_FORMAT_VERSION);
  if (version < 1)
    thud_h5_refuse(input, THUD_INVALID_INPUT, "there is no format version %lld", version);
}

static thud_outcome read_outcome(thud_h5_input *input) {
  char *const status = thud_h5_get_text(input, "status");
  thud_outcome outcome = THUD_RUN_COMPLETE;
  while (status && outcome < THUD_OUTCOME_COUNT && strcmp(status, thud_outcome_name(outcome)) != 0)
    outcome++;
  if (outcome == THUD_OUTCOME_COUNT)
    thud_h5_refuse(input, THUD_INVALID_INPUT, "damaged trajectory: unknown status '%s'", status);
  free(status);
  return outcome;
}

/* Text that is only ever shown gets the same care as a message. */
static char *read_line(thud_h5_input *input, const char *name) {
  char *const text = thud_h5_get_text(input, name);
  if (text) {
    thud_error line;
    thud_describe(&line, "%s", text);
    memcpy(text, line.message, strlen(line.message) + 1);
  }
  return text;
}

static void read_attributes(thud_trajectory *trajectory, thud_h5_input *input) {
  read_version(trajectory, input);
  trajectory->scene_text = thud_h5_get_text(input, "scene");
  trajectory->outcome = read_outcome(input);
  trajectory->failure = read_line(input, "failure");
  trajectory->version = read_line(input, "version");
  trajectory->compiler = read_line(input, "compiler");
  trajectory->build = read_line(input, "build");
  thud_h5_get_number(input, "solve_seconds", THUD_REAL, &trajectory->solve_seconds);
  if (input->status)
    return;
  thud_error cause;
  const thud_status status =
      thud_scene_parse(trajectory->scene_text, strlen(trajectory->scene_text), "stored scene", NULL,
                       0, &trajectory->scene, &cause);
  if (status)
    thud_h5_refuse(input, status, "%s", cause.message);
}

static void read_mesh(thud_trajectory *trajectory, thud_h5_input *input) {
  thud_array rest = thud_rest_array(-1), triangles = thud_triangle_array(-1);
  double *const points = thud_h5_load(input, &rest, THUD_MAX_VERTICES);
  int *const cells = thud_h5_load(input, &triangles, THUD_MAX_CELLS);
  thud_array masses = thud_mass_array(rest.size[0]);
  trajectory->masses = thud_h5_load(input, &masses, THUD_MAX_VERTICES);
  if (!input->status) {
    thud_error cause;
    const thud_status status = thud_mesh_create(
        2, (int)rest.size[0], points, (int)triangles.size[0], cells, &trajectory->mesh, &cause);
    if (status)
      thud_h5_refuse(input, status, "stored mesh: %s", cause.message);
  }
  free(points);
  free(cells);
}

static void take_ball_mass(thud_trajectory *trajectory, thud_h5_input *input) {
  trajectory->masses = malloc(sizeof *trajectory->masses);
  if (trajectory->masses)
    trajectory->masses[0] = trajectory->scene->ball.mass;
  else
    thud_h5_refuse(input, THUD_NO_MEMORY, "out of memory");
}

static void read_summary(thud_trajectory *trajectory, thud_h5_input *input) {
  for (int i = 0; i < THUD_SUMMARY_COUNT; i++) {
    const thud_series *const entry = &thud_summary_table[i];
    if (!thud_series_applies(entry, trajectory->records.shape))
      continue;
    thud_array scalar = {.path = entry->path, .type = entry->type};
    THUD_H5_SCOPED dataset = thud_h5_open_array(input, &scalar);
    thud_h5_read_rows(input, dataset, 0, scalar, (char *)&trajectory->summary + entry->offset);
  }
}

static void list(thud_trajectory *trajectory, thud_series_axis axis, thud_array array) {
  trajectory->listed[trajectory->listed_count++] = (thud_series_info){
      array.path, array.units, axis, array.rank, {array.size[0], array.size[1], array.size[2]}};
}

static void describe(thud_trajectory *t) {
  const thud_records *const records = &t->records;
  t->info = (thud_trajectory_info){t->path,         t->scene,         t->mesh,
                                   t->masses,       &t->summary,      2,
                                   t->vertex_count, t->cell_count,    (int)t->format_version,
                                   t->frame_count,  t->solve_seconds, t->failure,
                                   t->version,      t->compiler,      t->build};
  for (const thud_series *series = thud_series_table;
       series < thud_series_table + THUD_SERIES_COUNT; series++)
    if (thud_series_applies(series, records->shape))
      list(t, (thud_series_axis)series->table,
           thud_series_array(series, records->shape, records->rows[series->table]));
}

static void read_contents(thud_trajectory *trajectory, bool cell_fields) {
  thud_records *const records = &trajectory->records;
  thud_h5_input *const input = &records->input;
  read_attributes(trajectory, input);
  if (input->status)
    return;
  if (trajectory->scene->kind == THUD_SCENE_BODY)
    read_mesh(trajectory, input);
  else
    take_ball_mass(trajectory, input);
  thud_records_open(records, thud_shape_of(trajectory->mesh, cell_fields));
  read_summary(trajectory, input);

  trajectory->path = input->path;
  trajectory->vertex_count = records->shape.vertex_count;
  trajectory->cell_count = records->shape.cell_count;
  trajectory->frame_count = records->rows[THUD_FRAMES];
  trajectory->impact_count = records->rows[THUD_IMPACTS];
  trajectory->hand_count = records->rows[THUD_HAND];
  if (trajectory->frame_count < 1)
    thud_h5_refuse(input, THUD_INVALID_INPUT, "damaged trajectory: it has no frames");
  describe(trajectory);
}

static thud_status open_file(const char *path, bool cell_fields, thud_trajectory **opened,
                             thud_error *error) {
  *opened = NULL;
  thud_trajectory *const trajectory = calloc(1, sizeof *trajectory);
  if (!trajectory)
    return THUD_FAIL_NO_MEMORY(error);
  thud_h5_open(&trajectory->records.input, path);
  read_contents(trajectory, cell_fields);
  const thud_status status = thud_h5_status(&trajectory->records.input, error);
  if (status)
    thud_trajectory_close(trajectory);
  else
    *opened = trajectory;
  return status;
}

thud_status thud_trajectory_open(const char *path, thud_trajectory **trajectory,
                                 thud_error *error) {
  return open_file(path, true, trajectory, error);
}

thud_status thud_trajectory_open_state(const char *path, thud_trajectory **trajectory,
                                       thud_error *error) {
  return open_file(path, false, trajectory, error);
}

void thud_trajectory_close(thud_trajectory *trajectory) {
  if (!trajectory)
    return;
  thud_records_close(&trajectory->records);
  thud_scene_free(trajectory->scene);
  thud_mesh_free(trajectory->mesh);
  free(trajectory->masses);
  free(trajectory->scene_text);
  free(trajectory->failure);
  free(trajectory->version);
  free(trajectory->compiler);
  free(trajectory->build);
  free(trajectory);
}

const char *thud_trajectory_status(const thud_trajectory *trajectory) {
  return thud_outcome_name(trajectory->outcome);
}

const thud_trajectory_info *thud_trajectory_describe(const thud_trajectory *trajectory) {
  return trajectory ? &trajectory->info : NULL;
}

const thud_series_info *thud_trajectory_list(const thud_trajectory *trajectory, int index) {
  return trajectory && index >= 0 && index < trajectory->listed_count ? &trajectory->listed[index]
                                                                      : NULL;
}

static const thud_series *find_series(const thud_trajectory *trajectory, const char *path) {
  const thud_series *const series = thud_series_find(path);
  return series && thud_series_applies(series, trajectory->records.shape) ? series : NULL;
}

int64_t thud_trajectory_rows(const thud_trajectory *trajectory, const char *series) {
  const thud_series *const found = find_series(trajectory, series);
  return found ? trajectory->records.rows[found->table] : 0;
}

int64_t thud_trajectory_width(const thud_trajectory *trajectory, const char *series) {
  const thud_series *const found = find_series(trajectory, series);
  if (!found)
    return 0;
  const thud_array array = thud_series_array(found, trajectory->records.shape, 0);
  return thud_array_width(&array);
}

thud_status thud_trajectory_read(thud_trajectory *trajectory, const char *series, int64_t first,
                                 int64_t count, double *values, thud_error *error) {
  thud_records *const records = &trajectory->records;
  const thud_series *const found = find_series(trajectory, series);
  if (!found)
    return THUD_FAIL(error, THUD_INVALID_INPUT, "%s: there is no series %s", trajectory->path,
                     series);
  const int64_t rows = records->rows[found->table];
  if (first < 0 || count < 0 || count > rows - first)
    return THUD_FAIL(error, THUD_INVALID_INPUT, "%s: %s has %lld rows, not %lld from row %lld",
                     trajectory->path, series, (long long)rows, (long long)count, (long long)first);
  thud_array block = thud_series_array(found, records->shape, count);
  block.type = THUD_REAL;
  thud_h5_read_rows(&records->input, records->columns[found - thud_series_table].dataset, first,
                    block, values);
  return thud_h5_status(&records->input, error);
}

thud_status thud_trajectory_series(thud_trajectory *trajectory, const char *series, double **values,
                                   thud_error *error) {
  const int64_t rows = thud_trajectory_rows(trajectory, series);
  *values = calloc((size_t)(rows * thud_trajectory_width(trajectory, series)) + 1, sizeof **values);
  if (!*values)
    return THUD_FAIL_NO_MEMORY(error);
  const thud_status status = thud_trajectory_read(trajectory, series, 0, rows, *values, error);
  if (status) {
    free(*values);
    *values = NULL;
  }
  return status;
}

thud_status thud_trajectory_frame(thud_trajectory *trajectory, int64_t index, thud_frame *frame,
                                  thud_error *error) {
  return thud_records_read(&trajectory->records, THUD_FRAMES, index, frame, error);
}

thud_status thud_trajectory_impact(thud_trajectory *trajectory, int64_t index, thud_impact *impact,
                                   thud_error *error) {
  return thud_records_read(&trajectory->records, THUD_IMPACTS, index, impact, error);
}

thud_status thud_trajectory_hand(thud_trajectory *trajectory, int64_t index, thud_hand_event *event,
                                 thud_error *error) {
  return thud_records_read(&trajectory->records, THUD_HAND, index, event, error);
}

static bool same_mesh(const thud_mesh *a, const thud_mesh *b) {
  if (!a || !b)
    return a == b;
  const int vertices = thud_mesh_vertex_count(a), cells = thud_mesh_cell_count(a);
  return vertices == thud_mesh_vertex_count(b) && cells == thud_mesh_cell_count(b) &&
         !memcmp(thud_mesh_points(a), thud_mesh_points(b), (size_t)vertices * 2 * sizeof(double)) &&
         !memcmp(thud_mesh_cells(a), thud_mesh_cells(b), (size_t)cells * 3 * sizeof(int));
}

bool thud_trajectory_matches(const thud_trajectory *trajectory, const thud_scene *scene,
                             const thud_mesh *mesh) {
  /* Where the mesh came from, and how often checkpoints fall, change no result. */
  thud_scene stored = *trajectory->scene;
  stored.checkpoint = scene->checkpoint;
  if (stored.mesh_path && scene->mesh_path)
    stored.mesh_path = scene->mesh_path;
  char *const ours = thud_scene_format(&stored), *const theirs = thud_scene_format(scene);
  const bool same = ours && theirs && strcmp(ours, theirs) == 0;
  free(ours);
  free(theirs);
  return same && same_mesh(trajectory->mesh, mesh);
}

bool thud_trajectory_is_result_of(const thud_trajectory *trajectory, thud_scene *scene) {
  if (!trajectory || !scene || strcmp(trajectory->build, thud_build_identity()) != 0)
    return false;
  thud_mesh *mesh = NULL;
  const bool same = (scene->kind == THUD_SCENE_BALL || !thud_scene_load_mesh(scene, &mesh, NULL)) &&
                    thud_trajectory_matches(trajectory, scene, mesh);
  thud_mesh_free(mesh);
  return same;
}
