/* From lists of values to cases, each with a resolved scene and a name. */
#include "base/error.h"
#include "base/input.h"
#include "base/number.h"
#include "experiments/cli/command.h"
#include "experiments/cli/sweep/sweep.h"
#include "experiments/cli/sweep/system.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { READABLE_NAME_LENGTH = 100 };

/* Cuts the first value from a list. A comma in brackets, or after a backslash, parts nothing. */
static char *next_value(const char **list) {
  char *const value = sweep_allocate(strlen(*list) + 1, 1);
  char *out = value;
  const char *c = *list;
  for (int depth = 0; *c && (*c != ',' || depth > 0); c++) {
    depth += (*c == '(' || *c == '[') - (*c == ')' || *c == ']');
    c += strncmp(c, "\\,", 2) == 0;
    *out++ = *c;
  }
  *list = *c ? c + 1 : NULL;
  char *const trimmed = sweep_text("%s", thud_input_trim(value));
  free(value);
  return trimmed;
}

sweep_list sweep_split_list(const char *argument) {
  const char *const equals = strchr(argument, '=');
  char *const key = sweep_text("%.*s", (int)(equals - argument), argument);
  const char *const known = thud_input_trim(key);
  const thud_key *row = thud_key_find(known, THUD_SCENE_BODY);
  row = row ? row : thud_key_find(known, THUD_SCENE_BALL);
  sweep_list list = {.key = sweep_text("%s", row ? row->name : known),
                     .values = sweep_allocate(strlen(equals), sizeof *list.values)};
  free(key);
  for (const char *rest = equals + 1; rest;)
    list.values[list.count++] = next_value(&rest);
  return list;
}

/* In a product the last list varies fastest. */
const char *sweep_value(const sweep *plan, size_t case_index, const sweep_list *list) {
  for (const sweep_list *later = list + 1; !plan->zip && later < plan->lists + plan->list_count;
       later++)
    case_index /= later->count;
  return list->values[case_index % list->count];
}

static thud_status count_cases(sweep *plan, thud_error *error) {
  size_t count = 1;
  for (const sweep_list *list = plan->lists; list < plan->lists + plan->list_count; list++) {
    if (plan->zip && count > 1 && list->count > 1 && list->count != count)
      return THUD_FAIL(error, THUD_INVALID_INPUT, "--zip pairs %zu values of %s with a list of %zu",
                       list->count, list->key, count);
    if (!plan->zip || count == 1)
      count *= list->count;
    if (count > SWEEP_MAX_CASES)
      return THUD_FAIL(error, THUD_TOO_LARGE, "the lists make more cases than the limit of %d",
                       SWEEP_MAX_CASES);
  }
  plan->case_count = count;
  return THUD_OK;
}

typedef struct {
  const char *text; /* Of the scene file. */
  size_t size;
  const sweep_list *dt; /* The list of time.dt, when the duration is to be kept; else NULL. */
  char *notes_shown;
} scene_source;

static thud_status resolve(const sweep *plan, const scene_source *source, size_t index,
                           const sweep_list *left_out, thud_scene **scene, thud_error *error) {
  char **const overrides = sweep_allocate(plan->list_count, sizeof *overrides);
  size_t count = 0;
  for (const sweep_list *list = plan->lists; list < plan->lists + plan->list_count; list++)
    if (list != left_out)
      overrides[count++] = sweep_text("%s=%s", list->key, sweep_value(plan, index, list));
  const thud_status status = thud_scene_parse(source->text, source->size, plan->scene_path,
                                              (const char *const *)overrides, count, scene, error);
  while (count > 0)
    free(overrides[--count]);
  free(overrides);
  return status;
}

/* A scene that states a duration has kept it already, and then its steps have changed. */
static thud_status keep_duration(const sweep *plan, const scene_source *source, size_t index,
                                 thud_scene *scene, thud_error *error) {
  thud_scene *own = NULL;
  thud_status status = THUD_OK;
  if (source->dt && resolve(plan, source, index, source->dt, &own, NULL) == THUD_OK &&
      own->steps == scene->steps)
    status = thud_scene_set_duration(scene, (double)own->steps * own->dt, error);
  thud_scene_free(own);
  return status;
}

/* A case's scene lies in the output folder, from where a relative path would lead elsewhere. */
static thud_status anchor_mesh(thud_scene *scene, thud_error *error) {
  if (!scene->mesh_path)
    return THUD_OK;
  char *const path = realpath(scene->mesh_path, NULL);
  if (!path)
    return THUD_FAIL(error, THUD_CANNOT_OPEN, "%s: %s", scene->mesh_path, strerror(errno));
  free(scene->mesh_path);
  scene->mesh_path = path;
  return THUD_OK;
}

static void show_new_notes(scene_source *source, const char *notes) {
  for (const char *line = notes; *line; line = strchr(line, '\n') + 1) {
    const int length = (int)strcspn(line, "\n") + 1;
    if (!memmem(source->notes_shown, strlen(source->notes_shown), line, (size_t)length)) {
      complain("note: %.*s", length - 1, line);
      sweep_append(&source->notes_shown, "%.*s", length, line);
    }
  }
}

/* The value as the scene stores it, so that 1e-2 and 0.01 name one case. */
static char *stored_value(const thud_scene *scene, const thud_key *key, const char *typed) {
  double number = 0;
  if (key->type == THUD_KEY_PATH || key->type == THUD_KEY_EVENT)
    return sweep_text("%s", typed);
  if (key->type == THUD_KEY_REAL && thud_number_parse(typed, &number))
    return sweep_text("%s", thud_number_format(number).text);
  char text[2 * sizeof(thud_number)] = "";
  FILE *const stream = fmemopen(text, sizeof text, "w");
  if (!stream)
    return sweep_text("%s", typed);
  thud_key_write(key, scene, stream);
  fclose(stream);
  return sweep_text("%s", text);
}

/* Keys in the table's order, whatever the user's, then a hash for what the safe letters lose. */
static char *case_name(const sweep *plan, size_t index, const thud_scene *scene) {
  char *name = sweep_text("%s", ""), *exact = sweep_text("%s", "");
  for (const thud_key *key = thud_keys; key < thud_keys + THUD_KEY_ROWS; key++)
    for (const sweep_list *list = plan->lists; list < plan->lists + plan->list_count; list++)
      if (thud_key_find(list->key, scene->kind) == key) {
        char *const value = stored_value(scene, key, sweep_value(plan, index, list));
        sweep_append(&exact, "%s=%s\n", key->name, value);
        sweep_append(&name, "%s-%s_", strchr(key->name, '.') + 1, basename(value));
        free(value);
      }
  name[strnlen(name, READABLE_NAME_LENGTH)] = '\0';
  for (char *c = name; *c; c++)
    if (!strchr("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.+-", *c))
      *c = '_';
  uint64_t hash = UINT64_C(14695981039346656037); /* FNV-1a */
  for (const char *c = exact; *c; c++)
    hash = (hash ^ (unsigned char)*c) * UINT64_C(1099511628211);
  sweep_append(&name, "%08" PRIx32, (uint32_t)(hash ^ hash >> 32));
  free(exact);
  return name;
}

static void make_case(sweep *plan, scene_source *source, size_t index) {
  sweep_case *const one = &plan->cases[index];
  thud_error error;
  if (resolve(plan, source, index, NULL, &one->scene, &error) == THUD_OK &&
      keep_duration(plan, source, index, one->scene, &error) == THUD_OK &&
      anchor_mesh(one->scene, &error) == THUD_OK) {
    one->status = CASE_MISSING;
    one->name = case_name(plan, index, one->scene);
    show_new_notes(source, thud_scene_notes(one->scene));
  } else {
    thud_scene_free(one->scene);
    *one = (sweep_case){.status = CASE_INVALID, .message = sweep_text("%s", error.message)};
  }
}

static int compare_names(const void *left, const void *right) {
  return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static thud_status check_cases(const sweep *plan, thud_error *error) {
  const char **const names = sweep_allocate(plan->case_count, sizeof *names);
  size_t count = 0;
  for (size_t i = 0; i < plan->case_count; i++)
    if (plan->cases[i].name)
      names[count++] = plan->cases[i].name;
  qsort(names, count, sizeof *names, compare_names);
  thud_status status = THUD_OK;
  if (count == 0)
    status = THUD_FAIL(error, THUD_INVALID_INPUT, "%s", plan->cases[0].message);
  for (size_t i = 1; i < count; i++)
    if (strcmp(names[i - 1], names[i]) == 0)
      status = THUD_FAIL(error, THUD_INVALID_INPUT,
                         "the case %s is listed twice; commas part cases, and spaces part the "
                         "components of a vector",
                         names[i]);
  free(names);
  return status;
}

thud_status sweep_make_cases(sweep *plan, thud_error *error) {
  char *text = NULL;
  size_t size = 0;
  thud_status status = thud_input_read(plan->scene_path, THUD_MAX_SCENE_BYTES, &text, &size, error);
  if (status == THUD_OK)
    status = count_cases(plan, error);
  if (status == THUD_OK) {
    scene_source source = {text, size, sweep_find_list(plan, "time.dt"), sweep_text("%s", "")};
    if (sweep_find_list(plan, "time.steps") || sweep_find_list(plan, "time.duration"))
      source.dt = NULL;
    plan->cases = sweep_allocate(plan->case_count, sizeof *plan->cases);
    for (size_t i = 0; i < plan->case_count; i++)
      make_case(plan, &source, i);
    free(source.notes_shown);
    status = check_cases(plan, error);
  }
  free(text);
  return status;
}

const sweep_list *sweep_find_list(const sweep *plan, const char *key) {
  for (size_t i = 0; i < plan->list_count; i++)
    if (thud_same_word(plan->lists[i].key, key))
      return &plan->lists[i];
  return NULL;
}
