/* The stored form of a scene: every key that it uses, in the order of the table. */
#include "base/number.h"
#include "scene/draft.h"

#include <stdlib.h>
#include <string.h>

static bool is_stored(const thud_scene *scene, const thud_key *key) {
  return thud_scene_uses(scene, key) && key->type != THUD_KEY_EVENT &&
         key->place != offsetof(thud_scene, typed_duration);
}

static void write_settings(const thud_scene *scene, FILE *stream) {
  const char *previous = "";
  for (const thud_key *key = thud_keys; key < thud_keys + THUD_KEY_ROWS; key++) {
    if (!is_stored(scene, key))
      continue;
    const size_t dot = strcspn(key->name, ".");
    if (strncmp(previous, key->name, dot + 1) != 0)
      fprintf(stream, "%s[%.*s]\n", *previous ? "\n" : "", (int)dot, key->name);
    fprintf(stream, "%s = ", key->name + dot + 1);
    thud_key_write(key, scene, stream);
    fputc('\n', stream);
    previous = key->name;
  }
}

static void write_hand(const thud_scene *scene, FILE *stream) {
  static const char *const actions[] = {
      [THUD_HAND_GRAB] = "grab", [THUD_HAND_MOVE] = "move", [THUD_HAND_RELEASE] = "release"};
  if (scene->hand_count > 0)
    fputs("\n[hand]\n", stream);
  for (size_t i = 0; i < scene->hand_count; i++) {
    const thud_hand_event event = scene->hand[i];
    fprintf(stream, "%s = %s", actions[event.action], thud_number_format(event.time).text);
    if (event.action != THUD_HAND_RELEASE)
      fprintf(stream, " %s %s", thud_number_format(event.position.x).text,
              thud_number_format(event.position.y).text);
    fputc('\n', stream);
  }
}

char *thud_scene_format(const thud_scene *scene) {
  char *text = NULL;
  size_t size = 0;
  FILE *const stream = open_memstream(&text, &size);
  if (!stream)
    return NULL;
  write_settings(scene, stream);
  write_hand(scene, stream);
  const bool failed = ferror(stream);
  if (fclose(stream) == 0 && !failed)
    return text;
  free(text);
  return NULL;
}
