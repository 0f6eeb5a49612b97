/* Reading a scene: its kind, the defaults, the file's keys, the overrides, then the rules. */
#include "scene/scene.h"

#include "base/error.h"
#include "base/input.h"
#include "scene/draft.h"
#include "scene/gmsh.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  bool ball, body;
} sections_seen;

static thud_status note_section(void *context, const char *key, const char *value, int line,
                                thud_error *error) {
  (void)value, (void)line;
  sections_seen *const seen = context;
  char section[sizeof "ball."] = "";
  memcpy(section, key, strnlen(key, sizeof section - 1));
  seen->ball |= thud_same_word(section, "ball.");
  seen->body |= thud_same_word(section, "body.");
  if (seen->ball && seen->body)
    return THUD_FAIL(error, THUD_INVALID_INPUT, "%.80s: a scene has [ball] or [body], not both",
                     key);
  return THUD_OK;
}

/* The file decides; overrides do only when it has neither section. */
static thud_status find_kind(const char *text, size_t size, const char *const *overrides,
                             size_t override_count, thud_draft *draft, thud_error *error) {
  sections_seen seen = {0};
  const thud_status status = thud_scene_visit(text, size, draft->name, note_section, &seen, error);
  if (status != THUD_OK)
    return status;
  for (size_t i = 0; i < override_count && !seen.ball && !seen.body; i++)
    note_section(&seen, overrides[i], "", THUD_FROM_OVERRIDE, NULL);
  if (!seen.ball && !seen.body)
    return THUD_FAIL(error, THUD_INVALID_INPUT, "%s: a scene needs keys under [ball] or [body]",
                     draft->name);
  draft->scene->kind = seen.ball ? THUD_SCENE_BALL : THUD_SCENE_BODY;
  return THUD_OK;
}

static thud_status set_path_beside(const thud_key *key, const char *value, thud_draft *draft,
                                   thud_error *error) {
  const char *const slash = strrchr(draft->name, '/');
  if (!slash || *value == '/' || *value == '\0')
    return thud_key_set(key, value, draft->scene, error);
  char *path = NULL;
  if (asprintf(&path, "%.*s/%s", (int)(slash - draft->name), draft->name, value) < 0)
    return THUD_FAIL_NO_MEMORY(error);
  const thud_status status = thud_key_set(key, path, draft->scene, error);
  free(path);
  return status;
}

static thud_status take_setting(void *context, const char *name, const char *value, int line,
                                thud_error *error) {
  thud_draft *const draft = context;
  const thud_key *key = NULL;
  const thud_status status = thud_key_require(name, draft->scene->kind, &key, error);
  if (status != THUD_OK)
    return status;
  const int earlier = draft->origin[key - thud_keys];
  draft->origin[key - thud_keys] = line;
  if (key->type == THUD_KEY_EVENT) {
    if (line == THUD_FROM_OVERRIDE && earlier > 0)
      thud_key_reset(key, draft->scene);
    if (line == THUD_FROM_OVERRIDE && *value == '\0')
      return THUD_OK;
  } else if (earlier == THUD_FROM_OVERRIDE) {
    return THUD_FAIL(error, THUD_INVALID_INPUT, "%s is given twice", key->name);
  } else if (earlier > 0 && line > 0) {
    return THUD_FAIL(error, THUD_INVALID_INPUT, "%s is given twice, first on line %d", key->name,
                     earlier);
  }
  if (key->type == THUD_KEY_PATH && line > 0)
    return set_path_beside(key, value, draft, error);
  return thud_key_set(key, value, draft->scene, error);
}

/* The value is taken as it stands: the shell has dealt with quotes, and there are no comments. */
static thud_status take_override(thud_draft *draft, const char *override, thud_error *error) {
  char *const name = strdup(override);
  if (!name)
    return THUD_FAIL_NO_MEMORY(error);
  char *const equals = strchr(name, '=');
  thud_error cause;
  thud_status status = THUD_INVALID_INPUT;
  if (equals) {
    *equals = '\0';
    status = take_setting(draft, thud_input_trim(name), thud_input_trim(equals + 1),
                          THUD_FROM_OVERRIDE, &cause);
  } else {
    thud_describe(&cause, "'%.80s' is not section.key=value; quote a value that has spaces", name);
  }
  if (status != THUD_OK)
    thud_describe(error, "override: %s", cause.message);
  free(name);
  return status;
}

static thud_status fill(thud_draft *draft, const char *text, size_t size,
                        const char *const *overrides, size_t override_count, thud_error *error) {
  thud_scene *const scene = draft->scene;
  for (const thud_key *key = thud_keys; key < thud_keys + THUD_KEY_ROWS; key++)
    if (thud_key_suits(key, scene->kind))
      thud_key_reset(key, scene);
  thud_status status = thud_scene_visit(text, size, draft->name, take_setting, draft, error);
  /* The contact that the file's preset implies outlives an override of the preset. */
  if (scene->settings.preset == THUD_PRESET_TUTORIAL &&
      draft->origin[thud_key_find("floor.contact", scene->kind) - thud_keys] == THUD_NOT_GIVEN)
    scene->settings.floor.contact = THUD_CONTACT_PENALTY;
  for (size_t i = 0; status == THUD_OK && i < override_count; i++)
    status = take_override(draft, overrides[i], error);
  return status == THUD_OK ? thud_scene_resolve(draft, error) : status;
}

thud_status thud_scene_parse(const char *text, size_t size, const char *name,
                             const char *const *overrides, size_t override_count,
                             thud_scene **scene, thud_error *error) {
  *scene = NULL;
  if (size > THUD_MAX_SCENE_BYTES)
    return THUD_FAIL(error, THUD_TOO_LARGE, "%s: the scene is larger than the limit of %d MiB",
                     name, THUD_MAX_SCENE_BYTES >> 20);
  thud_draft draft = {.scene = calloc(1, sizeof **scene), .name = name};
  if (!draft.scene)
    return THUD_FAIL_NO_MEMORY(error);
  thud_status status = find_kind(text, size, overrides, override_count, &draft, error);
  if (status == THUD_OK)
    status = fill(&draft, text, size, overrides, override_count, error);
  if (status == THUD_OK)
    status = thud_scene_publish(draft.scene, error);
  if (status == THUD_OK)
    *scene = draft.scene;
  else
    thud_scene_free(draft.scene);
  return status;
}

thud_status thud_scene_read(const char *path, const char *const *overrides, size_t override_count,
                            thud_scene **scene, thud_error *error) {
  *scene = NULL;
  char *text = NULL;
  size_t size = 0;
  thud_status status = thud_input_read(path, THUD_MAX_SCENE_BYTES, &text, &size, error);
  if (status == THUD_OK)
    status = thud_scene_parse(text, size, path, overrides, override_count, scene, error);
  free(text);
  return status;
}

void thud_scene_free(thud_scene *scene) {
  if (!scene)
    return;
  for (int i = 0; i < THUD_KEY_ROWS; i++)
    free(scene->values[i]);
  free(scene->text);
  free(scene->hand);
  free(scene->mesh_path);
  free(scene->notes);
  free(scene);
}

const char *thud_scene_notes(const thud_scene *scene) {
  return scene->notes ? scene->notes : "";
}

thud_status thud_scene_load_mesh(thud_scene *scene, thud_mesh **mesh, thud_error *error) {
  if (scene->mesh_path)
    return thud_gmsh_read(scene->mesh_path, scene->scale, scene->offset, mesh, &scene->notes,
                          error);
  thud_error cause;
  const thud_status status = thud_mesh_create_grid(scene->grid[0], scene->grid[1], scene->size,
                                                   scene->center, mesh, &cause);
  if (status != THUD_OK)
    thud_describe(error, "body.grid, body.size and body.center: %s", cause.message);
  return status;
}
