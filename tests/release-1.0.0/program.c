/* A program written for release 1.0.0, which calls every function of it. It runs in a copy of
   tests/format-1, and prints a line for each result: a name, then numbers or words. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <thud/thud.h>

static thud_error error;

static void must(thud_status status) {
  if (status == THUD_OK)
    return;
  fprintf(stderr, "%s: %s\n", thud_status_message(status), error.message);
  exit(EXIT_FAILURE);
}

static void print_array(const char *name, const double *values, size_t count) {
  printf("%s", name);
  for (size_t i = 0; i < count; i++)
    printf(" %.17g", values[i]);
  printf("\n");
}

#define PRINT(name, ...)                                                                           \
  print_array(name, (double[]){__VA_ARGS__}, sizeof(double[]){__VA_ARGS__} / sizeof(double))

static void print_ball(const char *name, const thud_ball_state *state) {
  PRINT(name, state->position.x, state->position.y, state->velocity.x, state->velocity.y,
        state->phase);
}

static void use_ball(void) {
  const thud_ball ball = thud_ball_default();
  PRINT("ball.default", ball.radius, ball.mass, ball.restitution, ball.rest_speed, ball.gravity);
  thud_ball_state state;
  must(thud_ball_start(&ball, (thud_vec2){0, 2.2}, (thud_vec2){0.5, 0}, &state));
  must(thud_ball_tick(&ball, &state, 0.25, NULL));
  print_ball("ball.falling", &state);
  thud_impact impacts[2];
  thud_tick_log log = {.impacts = impacts, .capacity = 2};
  must(thud_ball_tick(&ball, &state, 4, &log));
  print_ball("ball.resting", &state);
  PRINT("ball.log", log.count, log.elapsed, log.discarded, impacts[1].time, impacts[1].velocity_in,
        impacts[1].velocity_out, impacts[1].impulse);
  must(thud_ball_grab(&ball, &state, (thud_vec2){1, -1}));
  print_ball("ball.held", &state);
  must(thud_ball_move(&ball, &state, (thud_vec2){2, 3}));
  must(thud_ball_release(&ball, &state));
  print_ball("ball.released", &state);
  PRINT("ball.refusals", thud_ball_release(&ball, &state), thud_ball_tick(&ball, &state, -1, NULL),
        thud_ball_start(&ball, (thud_vec2){0, 0}, (thud_vec2){0, 0}, &state));
}

static void print_mesh(const thud_mesh *mesh) {
  print_array("mesh.points", thud_mesh_points(mesh), 2 * (size_t)thud_mesh_vertex_count(mesh));
  printf("mesh.cells");
  for (int i = 0; i < 3 * thud_mesh_cell_count(mesh); i++)
    printf(" %d", thud_mesh_cells(mesh)[i]);
  printf("\n");
}

/* The settings lie on the heap, where AddressSanitizer sees any read past their end. */
static void simulate(thud_mesh *mesh, thud_settings chosen, int steps) {
  print_mesh(mesh);
  const size_t vertices = (size_t)thud_mesh_vertex_count(mesh);
  thud_settings *const settings = malloc(sizeof *settings);
  if (!settings)
    abort();
  *settings = chosen;
  thud_simulation *simulation = NULL;
  must(thud_simulation_create(mesh, settings, &simulation, &error));
  free(settings);
  thud_mesh_free(mesh);
  for (int step = 0; step < steps; step++)
    must(thud_simulation_step(simulation, &error));
  const thud_report *const report = thud_simulation_report(simulation);
  PRINT("body.clock", (double)report->step, report->time);
  PRINT("body.energies", report->kinetic, report->elastic, report->contact, report->gravity,
        report->friction_loss, report->numerical_loss);
  PRINT("body.shape", report->penetration, report->min_det_f);
  PRINT("body.solver", report->slack > 0, report->residual >= 0, report->iterations >= 0,
        (double)report->capped_steps, (double)report->split_steps, (double)report->redone_steps);
  print_array("body.positions", thud_simulation_positions(simulation), 2 * vertices);
  print_array("body.velocities", thud_simulation_velocities(simulation), 2 * vertices);
  /* A step is solved to a tolerance on momentum, so forces are compared as impulses. */
  printf("body.impulses");
  for (size_t i = 0; i < 2 * vertices; i++)
    printf(" %.17g", chosen.dt * thud_simulation_contact_forces(simulation)[i]);
  printf("\n");
  print_array("body.masses", thud_simulation_masses(simulation), vertices);
  thud_simulation_free(simulation);
}

static void print_defaults(void) {
  const thud_settings s = thud_settings_default();
  PRINT("default.young", s.material.young);
  PRINT("default.density", s.material.density);
  PRINT("default.stiffness", s.floor.stiffness);
  PRINT("default.others", s.material.model, s.material.poisson, s.floor.point.x, s.floor.point.y,
        s.floor.normal.x, s.floor.normal.y, s.floor.contact, s.floor.friction, s.velocity.x,
        s.velocity.y, s.angle, s.spin, s.gravity, s.dt, s.integrator, s.preset);
}

static void slide_a_grid(void) {
  thud_mesh *mesh = NULL;
  must(thud_mesh_create_grid(3, 2, (thud_vec2){0.4, 0.2}, (thud_vec2){0, 0.05}, &mesh, &error));
  thud_settings settings = thud_settings_default();
  settings.material.young = 3e5;
  settings.material.poisson = 0.25;
  settings.material.density = 800;
  settings.floor.point = (thud_vec2){0.1, -0.1};
  settings.floor.normal = (thud_vec2){0.1, 2};
  settings.floor.friction = 0.3;
  settings.velocity = (thud_vec2){2, -1};
  settings.angle = -5;
  settings.spin = 0.5;
  settings.gravity = 12;
  settings.dt = 0.005;
  simulate(mesh, settings, 15);
}

static void drop_arrays_as_the_tutorial_does(void) {
  const double points[] = {0, 0.01, 0.2, 0.02, 0.2, 0.2, 0, 0.2};
  const int cells[] = {0, 1, 2, 0, 3, 2};
  thud_mesh *mesh = NULL;
  must(thud_mesh_create(2, 4, points, 2, cells, &mesh, &error));
  thud_settings settings = thud_settings_default();
  settings.material.model = THUD_MACKLIN_MUELLER_NEO_HOOKEAN;
  settings.floor.contact = THUD_CONTACT_PENALTY;
  settings.floor.stiffness = 2e4;
  settings.preset = THUD_PRESET_TUTORIAL;
  simulate(mesh, settings, 10);
}

/* Every conserving method is exact in free flight without spin. */
static void throw_a_gmsh_file(void) {
  thud_mesh *mesh = NULL;
  must(thud_mesh_read_gmsh("crossed.msh", 2, (thud_vec2){1, 3}, &mesh, &error));
  thud_settings settings = thud_settings_default();
  settings.integrator = THUD_CONSERVING;
  settings.velocity = (thud_vec2){1, 2};
  simulate(mesh, settings, 10);
}

static int stop_at(int64_t step, int64_t steps, void *last) {
  PRINT("run.progress", (double)step, (double)steps);
  return step == *(const int64_t *)last;
}

static void print_file(const char *path) {
  thud_trajectory *file = NULL;
  must(thud_trajectory_open(path, &file, &error));
  must(thud_trajectory_check(file, &error));
  printf("file.status %s\n", thud_trajectory_status(file));
  const int64_t rows = thud_trajectory_rows(file, "/position");
  PRINT("file.shape", (double)rows, (double)thud_trajectory_width(file, "/position"),
        (double)thud_trajectory_width(file, "/stress"), (double)thud_trajectory_rows(file, "/no"));
  double positions[2 * 12];
  must(thud_trajectory_read(file, "/position", rows - 1, 1, positions, &error));
  print_array("file.positions", positions, sizeof positions / sizeof *positions);
  thud_trajectory_close(file);
}

static void run_a_scene(void) {
  const char *const overrides[] = {"time.steps=8", "floor.contact=exact"};
  const char *const longer[] = {"time.steps=10"};
  thud_scene *scene = NULL;
  must(thud_scene_read("every-step.ini", overrides, 2, &scene, &error));
  PRINT("scene.notes", strstr(thud_scene_notes(scene), "floor.stiffness") != NULL);
  int64_t last = 3;
  PRINT("run.status", thud_run(scene, "new.h5", stop_at, &last, &error));
  thud_scene_free(scene);
  print_file("new.h5");
  must(thud_resume("new.h5", longer, 1, NULL, NULL, &error));
  print_file("new.h5");
}

static void make_mistakes(void) {
  const char *const misspelt[] = {"material.yuong=1"};
  thud_scene *scene = NULL;
  thud_mesh *mesh = NULL;
  thud_trajectory *file = NULL;
  PRINT("mistake.key", thud_scene_read("every-step.ini", misspelt, 1, &scene, &error));
  PRINT("mistake.named", strstr(error.message, "yuong") != NULL);
  PRINT("mistake.others", thud_scene_read("absent.ini", NULL, 0, &scene, NULL),
        thud_trajectory_open("absent.h5", &file, NULL),
        thud_mesh_create_grid(1, 1, (thud_vec2){1, 1}, (thud_vec2){0, 0}, &mesh, NULL));
  printf("mistake.message %s\n", thud_status_message(THUD_NO_MEMORY));
}

int main(void) {
  use_ball();
  print_defaults();
  slide_a_grid();
  drop_arrays_as_the_tutorial_does();
  throw_a_gmsh_file();
  run_a_scene();
  make_mistakes();
  return EXIT_SUCCESS;
}
