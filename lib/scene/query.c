/* What a scene tells its callers. */
#include "base/error.h"
#include "base/number.h"
#include "scene/draft.h"

#include <stdlib.h>
#include <string.h>

#pragma weak thud_world_create

thud_status thud_scene_publish(thud_scene *scene, thud_error *error) {
  for (const thud_key *key = thud_keys; key < thud_keys + THUD_KEY_ROWS; key++) {
    if (!thud_scene_uses(scene, key) || key->type == THUD_KEY_EVENT ||
        key->place == offsetof(thud_scene, typed_duration))
      continue;
    size_t size = 0;
    FILE *const stream = open_memstream(&scene->values[key - thud_keys], &size);
    if (!stream)
      return THUD_FAIL_NO_MEMORY(error);
    if (key->type == THUD_KEY_PATH)
      fputs(scene->mesh_path, stream);
    else
      thud_key_write(key, scene, stream);
    fclose(stream);
  }
  scene->text = thud_scene_format(scene);
  return scene->text ? THUD_OK : THUD_FAIL_NO_MEMORY(error);
}

thud_scene_kind thud_scene_get_kind(const thud_scene *scene) {
  return scene->kind;
}
int thud_scene_dimension(const thud_scene *scene) {
  (void)scene;
  return 2;
}
int64_t thud_scene_steps(const thud_scene *scene) {
  return scene->steps;
}
thud_ball thud_scene_ball(const thud_scene *scene) {
  return scene->ball;
}
const char *thud_scene_text(const thud_scene *scene) {
  return scene->text;
}

thud_stepping thud_scene_stepping(const thud_scene *scene) {
  return (thud_stepping){.dt = scene->dt, scene->settings.integrator, scene->settings.preset};
}

thud_wall thud_scene_floor(const thud_scene *scene) {
  const thud_floor f = scene->settings.floor;
  if (scene->kind == THUD_SCENE_BALL)
    return (thud_wall){.normal.y = 1};
  return (thud_wall){.point = {f.point.x, f.point.y, 0},
                     {f.normal.x, f.normal.y, 0},
                     f.contact,
                     f.stiffness,
                     f.friction};
}

const char *thud_scene_value(const thud_scene *scene, const char *key) {
  const thud_key *const row = thud_key_find(key, scene->kind);
  return row ? scene->values[row - thud_keys] : NULL;
}

int thud_scene_numbers(const thud_scene *scene, const char *key, double *numbers, int capacity) {
  const thud_key *const row = thud_key_find(key, scene->kind);
  int count = 0;
  if (!row || row->type == THUD_KEY_PATH)
    return 0;
  for (size_t i = 0; row->type == THUD_KEY_EVENT && i < scene->hand_count; i++) {
    const thud_hand_event e = scene->hand[i];
    const double all[] = {e.time, e.position.x, e.position.y};
    for (int k = 0; e.action == row->place && k < (e.action == THUD_HAND_RELEASE ? 1 : 3); k++)
      if (count++ < capacity)
        numbers[count - 1] = all[k];
  }
  double number = 0;
  for (const char *c = thud_scene_value(scene, key); c && (c = thud_number_scan(c, &number));
       c += *c == ' ')
    if (count++ < capacity)
      numbers[count - 1] = number;
  return count;
}

const char *thud_scene_section_name(const thud_scene *scene, const char *section, int index) {
  return scene->kind == THUD_SCENE_BODY && index == 0 && thud_same_word(section, "material") ? ""
                                                                                             : NULL;
}

const thud_scene_key *thud_scene_key_at(int index) {
  static thud_scene_key rows[THUD_KEY_ROWS];
  static thud_key_range ranges[THUD_KEY_ROWS];
  if (index < 0 || index >= THUD_KEY_ROWS)
    return NULL;
  const thud_key *const k = &thud_keys[index];
  ranges[index] = thud_key_describe_range(k);
  const thud_value_type type = k->type == THUD_KEY_CHOICE  ? THUD_VALUE_CHOICE
                               : k->type == THUD_KEY_PATH  ? THUD_VALUE_PATH
                               : k->type == THUD_KEY_EVENT ? THUD_VALUE_EVENT
                                                           : THUD_VALUE_NUMBERS;
  rows[index] = (thud_scene_key){k->name,
                                 k->help,
                                 k->unit,
                                 ranges[index].text,
                                 k->fallback,
                                 k->instead,
                                 thud_key_scope_name(k->scope),
                                 type,
                                 !k->fallback && type != THUD_VALUE_EVENT,
                                 false,
                                 1};
  return &rows[index];
}

int thud_scene_find_key(const char *key) {
  for (int i = 0; i < THUD_KEY_ROWS; i++)
    if (thud_same_word(key, thud_keys[i].name))
      return i;
  return -1;
}

thud_status thud_scene_parse_stored(const char *text, int format, const char *const *overrides,
                                    size_t override_count, thud_scene **scene, thud_error *error) {
  (void)format;
  return thud_scene_parse(text, strlen(text), "stored scene", overrides, override_count, scene,
                          error);
}

bool thud_scene_equal(const thud_scene *a, const thud_scene *b, const char *const *ignored) {
  for (int i = 0; i < THUD_KEY_ROWS; i++) {
    bool skip = thud_keys[i].place == offsetof(thud_scene, typed_duration);
    for (const char *const *key = ignored; *key; key++)
      skip = skip || strcmp(*key, thud_keys[i].name) == 0;
    if (!skip && strcmp(a->values[i] ? a->values[i] : "", b->values[i] ? b->values[i] : "") != 0)
      return false;
  }
  const char *const ours = strstr(a->text, "\n[hand]"), *const theirs = strstr(b->text, "\n[hand]");
  return strcmp(ours ? ours : "", theirs ? theirs : "") == 0;
}

thud_status thud_scene_load_geometry(thud_scene *scene, thud_geometry *geometry,
                                     thud_error *error) {
  *geometry = (thud_geometry){0};
  const thud_status status = thud_scene_load_mesh(scene, &geometry->mesh, error);
  if (status != THUD_OK)
    return status;
  geometry->cell_materials = calloc((size_t)thud_mesh_cell_count(geometry->mesh), sizeof(int));
  geometry->clamped = calloc((size_t)thud_mesh_vertex_count(geometry->mesh), sizeof(int));
  if (geometry->cell_materials && geometry->clamped)
    return THUD_OK;
  thud_geometry_release(geometry);
  return THUD_FAIL_NO_MEMORY(error);
}

void thud_geometry_release(thud_geometry *geometry) {
  thud_mesh_free(geometry->mesh);
  free(geometry->cell_materials);
  free(geometry->clamped);
  *geometry = (thud_geometry){0};
}

thud_status thud_scene_assemble_world(const thud_scene *scene, const thud_geometry *geometry,
                                      thud_world **world, thud_error *error) {
  const thud_settings *const s = &scene->settings;
  const thud_wall floor = thud_scene_floor(scene);
  const thud_body body = {.mesh = geometry->mesh,
                          .velocity = {s->velocity.x, s->velocity.y, 0},
                          .spin.z = s->spin,
                          .angle = s->angle,
                          .axis.z = 1,
                          .thickness = 1};
  const thud_world_definition definition = {
      .body_count = 1, 1, 1, 0, &body, &s->material, &floor, NULL, s->gravity};
  if (!thud_world_create)
    return THUD_FAIL(error, THUD_INVALID_INPUT, "this build has no worlds");
  return thud_world_create(&definition, world, error);
}

thud_status thud_scene_create_world(thud_scene *scene, thud_world **world, thud_error *error) {
  thud_geometry geometry;
  thud_status status = thud_scene_load_geometry(scene, &geometry, error);
  if (status == THUD_OK)
    status = thud_scene_assemble_world(scene, &geometry, world, error);
  thud_geometry_release(&geometry);
  return status;
}

thud_status thud_scene_verify_geometry(const thud_scene *scene, const thud_geometry *geometry,
                                       thud_error *error) {
  if (scene->mesh_path)
    return THUD_OK;
  const thud_mesh *const mesh = geometry->mesh;
  const size_t vertices = (size_t)thud_mesh_vertex_count(mesh),
               cells = (size_t)thud_mesh_cell_count(mesh);
  thud_mesh *grid = NULL;
  if ((size_t)scene->grid[0] * (size_t)scene->grid[1] == vertices)
    thud_mesh_create_grid(scene->grid[0], scene->grid[1], scene->size, scene->center, &grid, NULL);
  const bool same =
      grid && (size_t)thud_mesh_cell_count(grid) == cells &&
      !memcmp(thud_mesh_points(grid), thud_mesh_points(mesh), 2 * vertices * sizeof(double)) &&
      !memcmp(thud_mesh_cells(grid), thud_mesh_cells(mesh), 3 * cells * sizeof(int));
  thud_mesh_free(grid);
  return same ? THUD_OK : THUD_FAIL(error, THUD_REJECTED, "/mesh is not the scene's grid");
}
