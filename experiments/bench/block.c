/* Usage: block reuse|refactor|gate SCENE [section.key=value ...]
   Times a body's set-up and steps, with no file. Prints name=value pairs. `refactor` factors at every
   Newton iteration; `gate` also times a second, separate pass of each state through the gate. */
#include "base/clock.h"
#include "solve/simulation.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <thud/scene.h>

/* The step after which the peer reports its elastic energy. */
enum { PROBE_STEP = 56 };

static thud_status measure(const char *mode, thud_scene *scene, thud_error *error) {
  const double start = seconds_now();
  thud_simulation *s;
  thud_world *world;
  const thud_stepping stepping = thud_scene_stepping(scene);
  thud_status status = thud_scene_create_world(scene, &world, error);
  if (status == THUD_OK)
    status = thud_simulation_create_from_world(world, &stepping, &s, error);
  thud_world_free(world);
  if (status != THUD_OK)
    return status;
  if (strcmp(mode, "refactor") == 0)
    thud_linear_stop_reusing(s->solver.substep.linear);
  const bool time_gate = strcmp(mode, "gate") == 0;
  double gate = 0, probe = 0, iterations = 0;
  for (int64_t step = 1; status == THUD_OK && step <= thud_scene_steps(scene); step++) {
    thud_ledger ledger = s->ledger;
    status = thud_simulation_step(s, error);
    iterations += (double)s->report.iterations;
    probe = step <= PROBE_STEP ? s->report.elastic : probe;
    if (time_gate) {
      gate -= seconds_now();
      thud_gate_accept(&s->world->model, s->accepted.positions, s->accepted.velocities, 1, &ledger);
      gate += seconds_now();
    }
  }
  const double seconds = seconds_now() - start - gate;
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  printf("seconds=%.9g gate=%.9g elastic=%.17g loss=%.17g iterations=%g bytes=%g\n", seconds, gate,
         probe, s->report.numerical_loss, iterations, 1024.0 * (double)usage.ru_maxrss);
  thud_simulation_free(s);
  return status;
}

int main(int argc, char **argv) {
  if (argc < 3) {
    fputs("usage: block reuse|refactor|gate SCENE [section.key=value ...]\n", stderr);
    return 2;
  }
  thud_scene *scene = NULL;
  thud_error error;
  thud_status status =
      thud_scene_read(argv[2], (const char *const *)argv + 3, (size_t)argc - 3, &scene, &error);
  if (status == THUD_OK)
    status = measure(argv[1], scene, &error);
  if (status != THUD_OK)
    fprintf(stderr, "block: %s\n", error.message);
  thud_scene_free(scene);
  return status == THUD_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
