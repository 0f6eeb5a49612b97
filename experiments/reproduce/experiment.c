/* Usage: experiment NAME SCENE OUTPUT [section.key=value ...] */
#include "experiments/reproduce/experiment.h"

#include <string.h>

static const struct {
  const char *name;
  thud_scene_kind kind;
  void (*run)(thud_scene *scene, thud_h5_output *output);
} experiments[] = {
    {"projection", THUD_SCENE_BALL, run_projection},
    {"rk4", THUD_SCENE_BALL, run_rk4},
    {"root", THUD_SCENE_BALL, run_root},
    {"clamp", THUD_SCENE_BALL, run_clamp},
    {"gradient", THUD_SCENE_BODY, run_gradient},
};

enum { EXPERIMENT_COUNT = sizeof experiments / sizeof *experiments };

void store(thud_h5_output *output, const char *dataset, const char *units, series values) {
  const int rank = values.width > 1 ? 2 : 1;
  thud_h5_put(output, (thud_array){dataset, units, THUD_REAL, rank, {values.rows, values.width}},
              values.values);
}

int main(int argc, char **argv) {
  if (argc < 4)
    give_up("usage: experiment NAME SCENE OUTPUT [section.key=value ...]");
  thud_error error;
  thud_scene *scene;
  if (thud_scene_read(argv[2], (const char *const *)argv + 4, (size_t)argc - 4, &scene, &error))
    give_up("%s", error.message);
  int i = 0;
  while (i < EXPERIMENT_COUNT && strcmp(experiments[i].name, argv[1]) != 0)
    i++;
  if (i == EXPERIMENT_COUNT || experiments[i].kind != thud_scene_get_kind(scene))
    give_up("there is no experiment '%s' for %s", argv[1], argv[2]);

  thud_h5_output output;
  thud_h5_create(&output, argv[3], 0);
  thud_h5_put_text(&output, "/", "scene", thud_scene_text(scene));
  experiments[i].run(scene, &output);
  thud_scene_free(scene);
  const int failure = thud_h5_finish(&output, true);
  if (failure)
    give_up("cannot write %s: %s", argv[3], strerror(failure));
  return 0;
}
