/* drop N: a user's program, which drops a block of N x N vertices on the floor. */
#include <stdio.h>
#include <stdlib.h>
#include <thud/thud.h>

int main(int argc, char **argv) {
  const int side = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 0;
  thud_settings settings = thud_settings_default();
  settings.velocity.y = -1;
  thud_error error;
  thud_mesh *mesh = NULL;
  thud_simulation *simulation = NULL;
  thud_status status =
      thud_mesh_create_grid(side, side, (thud_vec2){0.5, 0.5}, (thud_vec2){0, 0.25}, &mesh, &error);
  if (status == THUD_OK)
    status = thud_simulation_create(mesh, &settings, &simulation, &error);
  if (status == THUD_OK)
    status = thud_simulation_step(simulation, &error);
  if (status != THUD_OK)
    fprintf(stderr, "%s\n", error.message);
  thud_simulation_free(simulation);
  thud_mesh_free(mesh);
  return status != THUD_OK;
}
