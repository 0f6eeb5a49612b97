/* The tutorial's drop against SimKit's run of it, a cube against GetFEM's, and closed forms. */
#include "block.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { STEPS = 130, VERTICES = 80, COLUMNS = 9 };
typedef enum { ELASTIC = 2, KINETIC, CONTACT, GRAVITY, PENETRATION, RESIDUAL, ITERATIONS } column;

static void read_table(const char *path, int rows, double table[][COLUMNS]) {
  FILE *const file = fopen(path, "r");
  char line[512];
  REQUIRE(file && fgets(line, sizeof line, file));
  for (int row = 0; row < rows; row++) {
    REQUIRE(fgets(line, sizeof line, file));
    char *cursor = line;
    for (int c = 0; c < COLUMNS; c++, cursor++)
      table[row][c] = strtod(cursor, &cursor);
  }
  fclose(file);
}

static void the_tutorial_preset_follows_simkit_at_every_step(void) {
  double series[STEPS + 1][COLUMNS];
  read_table("data/reference/block-series.csv", STEPS + 1, series);
  block scene = tutorial_block();
  scene.stepping.preset = THUD_PRESET_TUTORIAL;
  thud_simulation *const simulation = start_block(&scene);
  for (int step = 1; step <= STEPS; step++) {
    const thud_report *const r = step_block(simulation, 1);
    ASSERT_NEAR(r->elastic, series[step][ELASTIC], 1e-4);
    ASSERT_NEAR(r->kinetic, series[step][KINETIC], 1e-4);
    ASSERT_NEAR(r->contact, series[step][CONTACT], 1e-4);
    ASSERT_NEAR(r->gravity, series[step][GRAVITY], 1e-4);
    ASSERT_NEAR(r->penetration, series[step][PENETRATION], 1e-9);
    ASSERT_NEAR(r->residual, series[step][RESIDUAL], 1e-11 + 1e-2 * series[step][RESIDUAL]);
    ASSERT_NEAR((double)r->iterations, series[step][ITERATIONS], 0);
  }
  const thud_report *const r = thud_simulation_report(simulation);
  CU_ASSERT(r->capped_steps == 4 && r->split_steps == 0 && r->redone_steps == 0);
  thud_simulation_free(simulation);
}

static void the_converged_preset_reaches_simkits_positions(void) {
  double table[VERTICES][COLUMNS];
  read_table("data/reference/block-positions.csv", VERTICES, table);
  const block scene = tutorial_block();
  thud_simulation *const simulation = start_block(&scene);
  const int steps[] = {55, STEPS - 55};
  for (int probe = 0; probe < 2; probe++) {
    step_block(simulation, steps[probe]);
    for (int i = 0; i < VERTICES; i++) {
      ASSERT_NEAR(position_of(simulation, i).x, table[i][5 + 2 * probe], 1e-7);
      ASSERT_NEAR(position_of(simulation, i).y, table[i][6 + 2 * probe], 1e-7);
    }
  }
  ASSERT_NEAR(thud_simulation_report(simulation)->numerical_loss, 3255.83826, 1e-5);
  thud_simulation_free(simulation);
}

static void free_fall_loses_a_known_energy_each_step(void) {
  const block scene = tutorial_block();
  thud_simulation *const simulation = start_block(&scene);
  for (int step = 1; step <= 50; step++)
    ASSERT_NEAR(step_block(simulation, 1)->numerical_loss, step * 1.2005, 1e-9);
  thud_simulation_free(simulation);
}

static void the_springs_carry_the_weight_at_rest(void) {
  block scene = tutorial_block();
  scene.center.y = -0.35;
  scene.stepping.dt = 0.1;
  thud_simulation *const simulation = start_block(&scene);
  step_block(simulation, 100);
  double moment = 0, mass = 0;
  for (int i = 0; i < scene.columns; i++) {
    moment += thud_simulation_masses(simulation)[i] * (-0.6 - position_of(simulation, i).y);
    mass += thud_simulation_masses(simulation)[i];
  }
  ASSERT_NEAR(moment / mass, 1.372e-3, 1e-10);
  ASSERT_NEAR(total_reaction(simulation).y, 2450, 1e-5);
  thud_simulation_free(simulation);
}

/* A slender column under its own weight shortens by rho g H^2 (1 - nu^2) / (2 E) in plane strain. */
static void the_stable_material_has_its_stated_constants(void) {
  block scene = plain_block(5, 201, 0, (thud_vec3){0.02, 1, 0}, (thud_vec3){0, 0.5, 0});
  scene.material.young = 1e9;
  scene.stepping.dt = 0.01;
  thud_simulation *const simulation = start_block(&scene);
  step_block(simulation, 10);
  const double shortening = 1 - position_of(simulation, 5 * 200 + 2).y;
  ASSERT_NEAR(shortening / (1000 * 9.8 * (1 - 0.16) / 2e9), 1, 1e-3);
  thud_simulation_free(simulation);
}

/* The values are GetFEM's, and DOLFINx agrees with them. */
static void a_cube_on_springs_moves_as_in_getfem(void) {
  block scene = plain_block(6, 6, 6, (thud_vec3){0.5, 0.5, 0.5}, (thud_vec3){0, 0.26, 0});
  scene.material.young = 1e6;
  scene.material.poisson = 0.3;
  scene.floor.contact = THUD_CONTACT_PENALTY;
  scene.floor.stiffness = 1e6;
  scene.body.velocity.y = -2;
  scene.stepping.dt = 0.005;
  thud_simulation *const simulation = start_block(&scene);
  ASSERT_NEAR(step_block(simulation, 6)->elastic, 56.76456094, 1e-6);
  step_block(simulation, 24);
  ASSERT_NEAR(thud_center_of_mass(3, 216, thud_simulation_masses(simulation),
                                  thud_simulation_positions(simulation))
                  .y,
              0.271765530, 1e-8);
  ASSERT_NEAR(momentum(simulation).y / total_mass(simulation), -0.301640872, 1e-8);
  thud_simulation_free(simulation);
}

SUITE(TEST(a_cube_on_springs_moves_as_in_getfem),
      TEST(the_tutorial_preset_follows_simkit_at_every_step),
      TEST(the_converged_preset_reaches_simkits_positions),
      TEST(free_fall_loses_a_known_energy_each_step), TEST(the_springs_carry_the_weight_at_rest),
      TEST(the_stable_material_has_its_stated_constants))
