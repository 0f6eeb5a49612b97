#include "block.h"

#include <stdio.h>

block tutorial_block(void) {
  block scene = {10, 8, {0.5, 0.5}, {0, 1}, thud_settings_default()};
  scene.settings.material.model = THUD_MACKLIN_MUELLER_NEO_HOOKEAN;
  scene.settings.floor.point.y = -0.6;
  scene.settings.floor.contact = THUD_CONTACT_PENALTY;
  return scene;
}

thud_simulation *start_block(const block *scene) {
  thud_mesh *mesh;
  thud_simulation *simulation;
  REQUIRE(thud_mesh_create_grid(scene->columns, scene->rows, scene->size, scene->center, &mesh,
                                NULL) == THUD_OK);
  const thud_status status = thud_simulation_create(mesh, &scene->settings, &simulation, NULL);
  thud_mesh_free(mesh);
  REQUIRE(status == THUD_OK);
  return simulation;
}

const thud_report *step_block(thud_simulation *simulation, int steps) {
  for (int step = 0; step < steps; step++) {
    thud_error error;
    const thud_status status = thud_simulation_step(simulation, &error);
    if (status != THUD_OK)
      puts(error.message);
    REQUIRE(status == THUD_OK);
  }
  return thud_simulation_report(simulation);
}

double total_energy(const thud_report *report) {
  return report->kinetic + report->elastic + report->contact + report->gravity;
}

thud_vec2 weighted_sum(const thud_simulation *simulation, const thud_vec2 *values) {
  thud_vec2 sum = {0, 0};
  for (int i = 0; i < simulation->body.model.vertex_count; i++)
    sum = vec_add(sum, thud_simulation_masses(simulation)[i], values[i]);
  return sum;
}

thud_vec2 floor_force(const thud_simulation *simulation) {
  thud_vec2 sum = {0, 0};
  for (int i = 0; i < simulation->body.model.vertex_count; i++)
    sum = vec_add(sum, 1, simulation->accepted.forces[i]);
  return sum;
}
