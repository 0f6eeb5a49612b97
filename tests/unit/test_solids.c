/* Spin, damping, rubber, plates and clamps, against what mechanics says of them. */
#include "block.h"

static thud_vec3 angular_momentum(const thud_simulation *s) {
  const int count = thud_simulation_vertex_count(s);
  const double *const masses = thud_simulation_masses(s);
  const thud_vec3 center = thud_center_of_mass(thud_simulation_dimension(s), count, masses,
                                               thud_simulation_positions(s));
  thud_vec3 sum = {0, 0, 0};
  for (int i = 0; i < count; i++)
    sum = thud_add_scaled(sum, masses[i],
                          thud_cross(thud_subtract(position_of(s, i), center), velocity_of(s, i)));
  return sum;
}

/* At 0.2 rad a step. In three dimensions it tumbles, about no principal axis. */
static block spinning(int dimension, double young, double poisson) {
  block scene =
      plain_block(4, 3, dimension == 2 ? 0 : 3, (thud_vec3){0.1, 0.07, 0.05}, (thud_vec3){0, 0, 0});
  scene.material = (thud_material){.young = young, .poisson = poisson, .density = 7800};
  scene.floor.contact = THUD_CONTACT_NONE;
  scene.gravity = 0;
  scene.body.spin = dimension == 2 ? (thud_vec3){0, 0, 20} : (thud_vec3){9.6, 12, 12.8};
  scene.stepping.integrator = THUD_CONSERVING;
  return scene;
}

static void a_free_body_of_any_stiffness_keeps_its_angular_momentum(void) {
  const double young[] = {1e5, 1e8, 2e11, 1e15};
  for (int n = 0; n < 32; n++) {
    block scene = spinning(2 + n % 2, young[n / 8], n & 2 ? 0.4999 : 0.3);
    scene.material.damping = n & 4 ? 1e-3 : 0;
    thud_simulation *const simulation = start_block(&scene);
    const thud_vec3 start = angular_momentum(simulation);
    const double energy = simulation->report.kinetic;
    const thud_report *const last = step_block(simulation, 200);
    ASSERT_AT_MOST(thud_length(thud_subtract(angular_momentum(simulation), start)),
                   1e-8 * thud_length(start));
    ASSERT_NEAR(last->numerical_loss, 0, 1e-8 * energy + last->slack);
    thud_simulation_free(simulation);
  }
}

/* All that viscosity can take is the ringing that the centrifugal stress starts. */
static void damping_does_not_slow_a_spin(void) {
  block scene = spinning(2, 2e11, 0.3);
  scene.material.damping = 0.1;
  thud_simulation *const simulation = start_block(&scene);
  const double energy = simulation->report.kinetic;
  ASSERT_NEAR(step_block(simulation, 200)->kinetic, energy, 1e-6 * energy);
  thud_simulation_free(simulation);
}

/* A column of height 1 on its floor, in which waves travel at 100 m/s. */
static block column(int layers) {
  block scene = plain_block(2, 21, layers, (thud_vec3){0.05, 1, 0.05}, (thud_vec3){0, 0.5, 0});
  scene.material = (thud_material){.young = 1e7, .poisson = 0, .density = 1000};
  return scene;
}

/* Its energy above that of rest, which gravity gives it at once, is soon all in the first mode. */
static void a_mode_decays_at_the_rate_of_its_damping_whatever_dt(void) {
  const double frequency = 0.5 * M_PI * 100, damping = 1e-3;
  for (int n = 0; n < 4; n++) {
    block scene = column(n & 1 ? 2 : 0);
    scene.gravity = 0.01;
    scene.material.damping = damping;
    scene.stepping = (thud_stepping){.dt = n & 2 ? 2.5e-4 : 5e-4, .integrator = THUD_CONSERVING};
    thud_simulation *const simulation = start_block(&scene);
    const int period = (int)lround(0.04 / scene.stepping.dt);
    double losses[3];
    for (int k = 0; k < 3; k++)
      losses[k] = step_block(simulation, period)->viscous_loss;
    const double rate = log((losses[1] - losses[0]) / (losses[2] - losses[1])) / 0.04;
    ASSERT_NEAR(rate, damping * frequency * frequency, 0.01 * rate);
    ASSERT_NEAR(simulation->report.numerical_loss, 0, 1e-6 * losses[2]);
    thud_simulation_free(simulation);
  }
}

static void a_plate_sags_as_in_plane_stress_and_weighs_as_its_thickness(void) {
  block scene = column(0);
  scene.material.young = 1e9;
  scene.material.poisson = 0.4999;
  scene.body.plane = THUD_PLANE_STRESS;
  scene.body.thickness = 0.01;
  thud_simulation *const simulation = start_block(&scene);
  step_block(simulation, 20);
  const double top = 0.5 * (position_of(simulation, 40).y + position_of(simulation, 41).y);
  ASSERT_NEAR((1 - top) / (1000 * 9.8 / 2e9), 1, 5e-3);
  ASSERT_NEAR(total_reaction(simulation).y, 0.5 * 9.8, 1e-7);
  thud_simulation_free(simulation);
}

/* The sag of a cantilever under its weight, over beam theory's. Its clamp must carry that weight. */
static double cantilever_sag(int dimension, int across, double poisson, thud_locking locking) {
  const int columns = 10 * across + 1, rows = across + 1, layers = dimension == 2 ? 0 : rows;
  block scene =
      plain_block(columns, rows, layers, (thud_vec3){1, 0.1, 0.1}, (thud_vec3){0.5, 0, 0});
  scene.material =
      (thud_material){.young = 1e10, .poisson = poisson, .density = 1000, .locking = locking};
  scene.floor.contact = THUD_CONTACT_NONE;
  scene.stepping.dt = 10;
  int root[81];
  scene.clamp = (thud_clamp){.vertex_count = dimension == 2 ? rows : rows * rows, .vertices = root};
  for (int k = 0; k < scene.clamp.vertex_count; k++)
    root[k] = k * columns;
  thud_simulation *const simulation = start_block(&scene);
  const thud_vec3 held = position_of(simulation, root[1]),
                  tip = position_of(simulation, columns - 1);
  step_block(simulation, 4);
  CU_ASSERT(thud_length(thud_subtract(position_of(simulation, root[1]), held)) == 0);
  ASSERT_NEAR(total_reaction(simulation).y / (9.8 * total_mass(simulation)), 1, 1e-6);
  const double modulus = 1e10 / (dimension == 2 ? 1 - poisson * poisson : 1);
  const double sag = tip.y - position_of(simulation, columns - 1).y;
  thud_simulation_free(simulation);
  return sag / (1.5 * 1000 * 9.8 / (modulus * 0.01));
}

/* Linear cells are stiff in bending. The ratios are those of a separate, linear solver. */
static void rubber_does_not_lock(void) {
  ASSERT_NEAR(cantilever_sag(2, 8, 0.3, THUD_LOCKING_PREVENT), 0.95, 0.02);
  ASSERT_NEAR(cantilever_sag(2, 8, 0.4999, THUD_LOCKING_PREVENT), 0.89, 0.02);
  ASSERT_AT_MOST(cantilever_sag(2, 8, 0.4999, THUD_LOCKING_ALLOW), 0.1);
  ASSERT_NEAR(cantilever_sag(3, 4, 0.4999, THUD_LOCKING_PREVENT), 0.66, 0.02);
  ASSERT_AT_MOST(cantilever_sag(3, 4, 0.4999, THUD_LOCKING_ALLOW), 0.1);
  CU_ASSERT(cantilever_sag(2, 4, 0.4, THUD_LOCKING_PREVENT) ==
            cantilever_sag(2, 4, 0.4, THUD_LOCKING_ALLOW));
}

/* Hung from one corner, it swings, and the clamp does no work. */
static void a_clamp_holds_a_swinging_body_and_takes_no_energy(void) {
  for (int layers = 0; layers < 4; layers += 3) {
    block scene = plain_block(4, 3, layers, (thud_vec3){0.4, 0.2, 0.2}, (thud_vec3){0, 0, 0});
    scene.material.young = 1e7;
    scene.floor.contact = THUD_CONTACT_NONE;
    scene.body.velocity.y = 0.5;
    scene.clamp = (thud_clamp){.vertex_count = 1, .vertices = (int[]){8}};
    scene.stepping.integrator = THUD_CONSERVING;
    thud_simulation *const simulation = start_block(&scene);
    const thud_vec3 pivot = position_of(simulation, 8);
    const thud_report *const last = step_block(simulation, 30);
    CU_ASSERT(thud_length(thud_subtract(position_of(simulation, 8), pivot)) == 0);
    CU_ASSERT(thud_length(velocity_of(simulation, 8)) == 0 &&
              last->gravity < -0.05 * 9.8 * total_mass(simulation));
    ASSERT_NEAR(last->numerical_loss, 0, 1e-9 * last->kinetic);
    thud_simulation_free(simulation);
  }
}

static void refuses(const block *scene, const char *cause) {
  thud_simulation *simulation;
  thud_error error;
  CU_ASSERT(create_block(scene, &simulation, &error) == THUD_INVALID_INPUT);
  ASSERT_CONTAINS(error.message, cause);
}

#define REFUSES(dimension, change, cause)                                                          \
  do {                                                                                             \
    block scene = tutorial_block();                                                                \
    scene.layers = (dimension) == 2 ? 0 : 2;                                                       \
    scene.change;                                                                                  \
    refuses(&scene, cause);                                                                        \
  } while (0)

static void a_bad_world_is_refused_by_name(void) {
  REFUSES(2, body.velocity.z = 1, "body.velocity: in two dimensions z must be 0");
  REFUSES(2, body.spin.x = 1, "body.spin: in two dimensions x and y must be 0");
  REFUSES(2, floor.normal.z = 1, "floor.normal");
  REFUSES(2, body.thickness = 0, "body.thickness");
  REFUSES(2, body.material = 1, "body.material");
  REFUSES(2, body.reserved[7] = 1, "thud_body: reserved[7]");
  REFUSES(2, stepping.reserved[0] = 1, "thud_stepping: reserved[0]");
  REFUSES(2, wall.contact = THUD_CONTACT_PENALTY, "only the first wall");
  REFUSES(2, clamp.vertices = (int[]){0}, "a clamp holds no vertex");
  REFUSES(2, clamp = ((thud_clamp){0, 1, (int[]){80}, {0}}), "holds vertex 80");
  REFUSES(2, wall = ((thud_wall){.normal = {1, 0, 0}}), "0.25 m behind a wall");
  REFUSES(3, body.plane = THUD_PLANE_STRESS, "only in two dimensions");
  REFUSES(3, body.axis.z = 0, "body.axis");
  REFUSES(3, material.poisson = 0.2, "at least 0.25");
}

SUITE(TEST(a_free_body_of_any_stiffness_keeps_its_angular_momentum),
      TEST(damping_does_not_slow_a_spin),
      TEST(a_mode_decays_at_the_rate_of_its_damping_whatever_dt),
      TEST(a_plate_sags_as_in_plane_stress_and_weighs_as_its_thickness), TEST(rubber_does_not_lock),
      TEST(a_clamp_holds_a_swinging_body_and_takes_no_energy), TEST(a_bad_world_is_refused_by_name))
