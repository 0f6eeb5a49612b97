/* A key's value, from text and back to text. */
#include "base/error.h"
#include "base/input.h"
#include "base/number.h"
#include "scene/keys.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(thud_contact) == sizeof(int), "a choice is stored as an int");

enum { MOST_NUMBERS = 3 };

/* A value of any type but a path or an event, as it lies in a scene. */
typedef union {
  double reals[2];
  int64_t count;
  int ints[2];
} stored_value;

static const struct {
  size_t size;
  int numbers;
  const char *form;
} types[] = {
    [THUD_KEY_REAL] = {sizeof(double), 1, "one finite number"},
    [THUD_KEY_VECTOR] = {sizeof(thud_vec2), 2, "two finite numbers"},
    [THUD_KEY_COUNT] = {sizeof(int64_t), 1, "one whole number"},
    [THUD_KEY_GRID] = {2 * sizeof(int), 2, "two whole numbers"},
    [THUD_KEY_CHOICE] = {sizeof(int), 0, ""},
    [THUD_KEY_PATH] = {0, 0, ""},
    [THUD_KEY_EVENT] = {0, MOST_NUMBERS, "three finite numbers, TIME X Y"},
};

static bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

static bool has_comma_between_digits(const char *text) {
  for (const char *c = strchr(text, ','); c; c = strchr(c + 1, ','))
    if (c > text && is_digit(c[-1]) && is_digit(c[1]))
      return true;
  return false;
}

static const char *skip_blanks(const char *text) {
  return text + strspn(text, " \t");
}

/* Reads exactly `count` numbers, parted by blanks or commas; several may stand in brackets. Where
   blanks part numbers, "0,5" may be a half, so it is refused. */
static bool scan_numbers(const char *text, int count, double *numbers) {
  const char *const closing = count == 1 ? "" : *text == '(' ? ")" : *text == '[' ? "]" : "";
  const char *c = skip_blanks(text + strlen(closing));
  for (int i = 0; i < count; i++) {
    const char *const end = thud_number_scan(c, &numbers[i]);
    if (!end)
      return false;
    c = skip_blanks(end);
    if (i + 1 == count)
      break;
    if (*c == ',')
      c = skip_blanks(c + 1);
    if (c == end || (c[-1] != ',' && has_comma_between_digits(text)))
      return false;
  }
  return strcmp(c, closing) == 0;
}

static thud_status refuse(const thud_key *key, const char *value, const char *cause,
                          const char *expected, thud_error *error) {
  const bool comma = has_comma_between_digits(value);
  return THUD_FAIL(error, THUD_INVALID_INPUT, "%s = %.80s: %s%s%s", key->name, value, cause,
                   expected, comma ? " (the decimal mark is a point, not a comma)" : "");
}

static bool in_range(const thud_key *key, int index, double number) {
  if (key->type == THUD_KEY_EVENT && index == 0)
    return number >= 0;
  return number >= key->least && (key->below_most ? number < key->most : number <= key->most);
}

static thud_status read_numbers(const thud_key *key, const char *value, double *numbers,
                                thud_error *error) {
  const bool release = key->type == THUD_KEY_EVENT && key->place == THUD_HAND_RELEASE;
  const thud_key_type shape = release ? THUD_KEY_REAL : key->type;
  const bool whole = shape == THUD_KEY_COUNT || shape == THUD_KEY_GRID;
  if (!scan_numbers(value, types[shape].numbers, numbers))
    return refuse(key, value, "expected ", types[shape].form, error);
  for (int i = 0; i < types[shape].numbers; i++) {
    if (whole && numbers[i] != floor(numbers[i]))
      return refuse(key, value, "expected ", types[shape].form, error);
    if (!in_range(key, i, numbers[i]))
      return refuse(key, value, "out of range; allowed is ", thud_key_describe_range(key).text,
                    error);
  }
  return THUD_OK;
}

static thud_status set_choice(const thud_key *key, const char *value, thud_scene *scene,
                              thud_error *error) {
  for (int choice = 0; choice < (int)(sizeof key->choices / sizeof *key->choices); choice++)
    if (thud_same_word(value, key->choices[choice])) {
      memcpy((char *)scene + key->place, &choice, sizeof choice);
      return THUD_OK;
    }
  return refuse(key, value, "expected ", thud_key_describe_range(key).text, error);
}

static thud_status set_path(const char *value, thud_scene *scene, thud_error *error) {
  free(scene->mesh_path);
  scene->mesh_path = strdup(value);
  if (!scene->mesh_path)
    return THUD_FAIL_NO_MEMORY(error);
  return THUD_OK;
}

static thud_status add_event(const thud_key *key, const double *numbers, thud_scene *scene,
                             thud_error *error) {
  if (scene->hand_count == THUD_MAX_HAND_EVENTS)
    return THUD_FAIL(error, THUD_TOO_LARGE, "%s: the hand has more events than the limit of %d",
                     key->name, THUD_MAX_HAND_EVENTS);
  thud_hand_event *const events = thud_input_grow(scene->hand, scene->hand_count, sizeof *events);
  if (!events)
    return THUD_FAIL_NO_MEMORY(error);
  scene->hand = events;
  events[scene->hand_count++] =
      (thud_hand_event){numbers[0], (thud_hand_action)key->place, {numbers[1], numbers[2]}};
  return THUD_OK;
}

thud_status thud_key_set(const thud_key *key, const char *value, thud_scene *scene,
                         thud_error *error) {
  if (*value == '\0')
    return THUD_FAIL(error, THUD_INVALID_INPUT, "%s has no value", key->name);
  if (key->type == THUD_KEY_CHOICE)
    return set_choice(key, value, scene, error);
  if (key->type == THUD_KEY_PATH)
    return set_path(value, scene, error);
  double numbers[MOST_NUMBERS] = {0};
  const thud_status status = read_numbers(key, value, numbers, error);
  if (status != THUD_OK)
    return status;
  if (key->type == THUD_KEY_EVENT)
    return add_event(key, numbers, scene, error);
  stored_value stored = {.reals = {numbers[0], numbers[1]}};
  if (key->type == THUD_KEY_COUNT)
    stored = (stored_value){.count = (int64_t)numbers[0]};
  if (key->type == THUD_KEY_GRID)
    stored = (stored_value){.ints = {(int)numbers[0], (int)numbers[1]}};
  memcpy((char *)scene + key->place, &stored, types[key->type].size);
  return THUD_OK;
}

void thud_key_reset(const thud_key *key, thud_scene *scene) {
  if (key->fallback) {
    thud_key_set(key, key->fallback, scene, NULL);
  } else if (key->type == THUD_KEY_PATH) {
    free(scene->mesh_path);
    scene->mesh_path = NULL;
  } else if (key->type == THUD_KEY_EVENT) {
    size_t kept = 0;
    for (size_t i = 0; i < scene->hand_count; i++)
      if (scene->hand[i].action != key->place)
        scene->hand[kept++] = scene->hand[i];
    scene->hand_count = kept;
  } else {
    memset((char *)scene + key->place, 0, types[key->type].size);
  }
}

static void write_quoted(const char *text, FILE *stream) {
  fputc('"', stream);
  for (const unsigned char *c = (const unsigned char *)text; *c; c++)
    if (*c < ' ' || *c == '"' || *c == '\\')
      fprintf(stream, "\\x%02x", *c);
    else
      fputc(*c, stream);
  fputc('"', stream);
}

void thud_key_write(const thud_key *key, const thud_scene *scene, FILE *stream) {
  stored_value stored = {0};
  memcpy(&stored, (const char *)scene + key->place, types[key->type].size);
  if (key->type == THUD_KEY_PATH)
    write_quoted(scene->mesh_path, stream);
  else if (key->type == THUD_KEY_CHOICE)
    fputs(key->choices[stored.ints[0]], stream);
  else if (key->type == THUD_KEY_COUNT)
    fprintf(stream, "%lld", (long long)stored.count);
  else if (key->type == THUD_KEY_GRID)
    fprintf(stream, "%d %d", stored.ints[0], stored.ints[1]);
  else
    for (int i = 0; i < (key->type == THUD_KEY_VECTOR ? 2 : 1); i++)
      fprintf(stream, "%s%s", i > 0 ? " " : "", thud_number_format(stored.reals[i]).text);
}
