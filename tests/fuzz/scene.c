/* Whatever scene is accepted must read back from its stored form unchanged, and without notes. An
   input is a scene's text, then overrides, each after a '@'. */
#include "scene/scene.h"
#include "fuzz.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_OVERRIDES = 8 };

static void check_round_trip(const thud_scene *scene) {
  char *const stored = thud_scene_format(scene);
  thud_scene *again = NULL;
  if (!stored || thud_scene_parse(stored, strlen(stored), "b", NULL, 0, &again, NULL) != THUD_OK)
    abort();
  char *const restored = thud_scene_format(again);
  if (!restored || strcmp(stored, restored) != 0 || *thud_scene_notes(again))
    abort();
  free(stored);
  free(restored);
  thud_scene_free(again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  char *const text = strndup((const char *)data, size);
  char *rest = text;
  const size_t length = strlen(strsep(&rest, "@"));
  const char *overrides[MOST_OVERRIDES];
  size_t count = 0;
  while (rest && count < MOST_OVERRIDES)
    overrides[count++] = strsep(&rest, "@");
  thud_scene *scene = NULL;
  thud_error error;
  if (thud_scene_parse((const char *)data, count > 0 ? length : size, "in/a", overrides, count,
                       &scene, &error) == THUD_OK)
    check_round_trip(scene);
  thud_scene_free(scene);
  free(text);
  return 0;
}
