/* The laws that every step of a body obeys, whatever the contact, the integrator and the friction. */
#include "block.h"

#include <gsl/gsl_rng.h>
#include <math.h>

/* Steps a block, checking each step's balance of momentum and the law of each vertex's force. */
static thud_report check_laws(const block *scene, int steps) {
  thud_simulation *const s = start_block(scene);
  const thud_model *const model = &s->body.model;
  const thud_vec2 normal = model->floor.normal, tangent = {normal.y, -normal.x};
  const double mass = s->solver->domain.mass, dt = scene->settings.dt;
  for (int step = 0; step < steps; step++) {
    const thud_report before = s->report;
    const thud_vec2 momentum = weighted_sum(s, s->accepted.velocities);
    const thud_report *const r = step_block(s, 1);
    const thud_vec2 change = vec_add(weighted_sum(s, s->accepted.velocities), -1, momentum);
    const double scale = sqrt(2 * mass * before.kinetic) + dt * mass * model->gravity;
    ASSERT_NEAR(change.x, dt * floor_force(s).x, 1e-7 * scale);
    ASSERT_NEAR(change.y, dt * (floor_force(s).y - mass * model->gravity), 1e-7 * scale);
    ASSERT_AT_MOST(total_energy(r) - total_energy(&before), r->slack - before.slack);
    ASSERT_AT_MOST(before.friction_loss, r->friction_loss + 1e-9);
    for (int i = 0; i < model->vertex_count; i++) {
      const double push = vec_dot(s->accepted.forces[i], normal);
      const double gap = thud_gap(model->floor, s->accepted.positions[i]);
      ASSERT_AT_MOST(fabs(vec_dot(s->accepted.forces[i], tangent)),
                     (scene->settings.floor.friction + 1e-14) * push);
      if (model->exact)
        ASSERT_AT_MOST(0, gap);
      if (model->exact && push != 0 && r->split_steps == before.split_steps)
        ASSERT_AT_MOST(gap, normal.x == 0 ? 0 : 1e-14);
    }
  }
  const thud_report last = s->report;
  thud_simulation_free(s);
  return last;
}

static void random_scenes_obey_the_laws(void) {
  gsl_rng *const random = gsl_rng_alloc(gsl_rng_mt19937);
  for (int n = 0; n < 64; n++) {
    block scene = tutorial_block();
    thud_settings *const s = &scene.settings;
    scene.columns = 2 + (int)gsl_rng_uniform_int(random, 7);
    scene.rows = 2 + (int)gsl_rng_uniform_int(random, 7);
    if (n % 5 == 0) /* Large enough for conjugate gradients. */
      scene.columns = scene.rows = 21;
    scene.center.y = -0.1;
    s->integrator = n & 1 ? THUD_CONSERVING : THUD_BACKWARD_EULER;
    s->floor.contact = n & 2 ? THUD_CONTACT_PENALTY : THUD_CONTACT_EXACT;
    s->floor.friction = n & 4 ? 1.5 * gsl_rng_uniform(random) : 0;
    s->floor.normal.x = n & 8 ? gsl_rng_uniform(random) - 0.5 : 0;
    s->material.model = n & 16 ? THUD_STABLE_NEO_HOOKEAN : THUD_MACKLIN_MUELLER_NEO_HOOKEAN;
    s->material.young = pow(10, 4.5 + 3 * gsl_rng_uniform(random));
    s->velocity = (thud_vec2){4 * gsl_rng_uniform(random) - 2, -3 * gsl_rng_uniform(random)};
    s->angle = 360 * gsl_rng_uniform(random);
    s->spin = 6 * gsl_rng_uniform(random) - 3;
    check_laws(&scene, 40);
  }
  gsl_rng_free(random);
}

static void hard_parameters_are_stepped(void) {
  const double young[] = {1e3, 1e6, 1e9}, stiffness[] = {0, 1e3, 1e10}, dt[] = {0.01, 0.1};
  for (int n = 0; n < 36; n++) {
    block scene = tutorial_block();
    scene.settings.material.young = young[n % 3];
    scene.settings.floor.stiffness = stiffness[n / 3 % 3];
    scene.settings.floor.contact = n / 3 % 3 == 0 ? THUD_CONTACT_EXACT : THUD_CONTACT_PENALTY;
    scene.settings.dt = dt[n / 9 % 2];
    scene.settings.integrator = n / 18 ? THUD_CONSERVING : THUD_BACKWARD_EULER;
    scene.settings.velocity.y = -20;
    check_laws(&scene, 16);
  }
}

static void the_conserving_integrator_keeps_the_energy_on_springs(void) {
  block scene = tutorial_block();
  scene.settings.integrator = THUD_CONSERVING;
  thud_simulation *const simulation = start_block(&scene);
  for (int step = 0; step < 130; step++) {
    const double slack = simulation->report.slack;
    ASSERT_NEAR(total_energy(step_block(simulation, 1)), 0, 1e-8 * 3236);
    ASSERT_AT_MOST(simulation->report.slack - slack, 1e-9 * 3236);
  }
  CU_ASSERT(simulation->report.split_steps == 0);
  thud_simulation_free(simulation);
}

static void a_landed_vertex_lies_still_on_the_floor(void) {
  block scene = tutorial_block();
  scene.settings.integrator = THUD_CONSERVING;
  scene.settings.floor.contact = THUD_CONTACT_EXACT;
  thud_simulation *const simulation = start_block(&scene);
  step_block(simulation, 55);
  for (int i = 0; i < scene.columns; i++)
    CU_ASSERT(simulation->accepted.positions[i].y == -0.6 &&
              simulation->accepted.velocities[i].y == 0);
  thud_simulation_free(simulation);
}

/* The block pivots on its lower left corner, and Backward Euler gains energy as it goes over. */
static void a_step_that_gains_energy_is_redone(void) {
  const double tilt = 0.45, spin = -1.5;
  const thud_vec2 arm = {0.1 * cos(tilt) - 0.3 * sin(tilt), 0.1 * sin(tilt) + 0.3 * cos(tilt)};
  block scene = {3, 5, {0.2, 0.6}, arm, thud_settings_default()};
  scene.settings.material.young = 1e7;
  scene.settings.dt = 0.005;
  scene.settings.angle = tilt * 180 / M_PI;
  scene.settings.spin = spin;
  scene.settings.velocity = (thud_vec2){-spin * arm.y, spin * arm.x};
  CU_ASSERT(check_laws(&scene, 80).redone_steps > 0);
}

static void a_step_that_does_not_converge_is_split(void) {
  block scene = tutorial_block();
  scene.settings.material.young = 1e3;
  scene.settings.floor.stiffness = 1e12;
  scene.settings.velocity.y = -20;
  scene.settings.angle = 20;
  CU_ASSERT(check_laws(&scene, 20).split_steps > 0);
}

static void an_inversion_is_reported(void) {
  block scene = tutorial_block();
  scene.columns = 6;
  scene.rows = 5;
  scene.center.y = 3;
  scene.settings.material.young = 1e4;
  thud_simulation *const simulation = start_block(&scene);
  double least = 1;
  for (int step = 0; step < 130; step++) {
    const double reported = step_block(simulation, 1)->min_det_f;
    const thud_vec2 *const x = simulation->accepted.positions;
    double smallest = HUGE_VAL; /* Of the triangles' signed areas, doubled. */
    for (int t = 0; t < simulation->body.model.element_count; t++) {
      const thud_element e = simulation->body.elements[t];
      smallest = fmin(smallest, (x[e.b].x - x[e.a].x) * (x[e.c].y - x[e.a].y) -
                                    (x[e.c].x - x[e.a].x) * (x[e.b].y - x[e.a].y));
    }
    ASSERT_NEAR(reported, smallest / (0.1 * 0.125), 1e-12);
    least = fmin(least, reported);
  }
  CU_ASSERT(least < 0);
  thud_simulation_free(simulation);
}

/* The speed down a slope of tan = 0.5 after 0.5 s and after 1 s. */
static void slide(double friction, int variant, double speeds[2], thud_report *last) {
  const double slope = atan(0.5);
  block scene = {9, 3, {1, 0.1}, {0.05 * sin(slope), 0.05 * cos(slope)}, thud_settings_default()};
  thud_settings *const s = &scene.settings;
  s->material.young = 1e8;
  s->gravity = 9.81;
  s->angle = -slope * 180 / M_PI;
  s->floor = (thud_floor){.normal = {1, 2},
                          .stiffness = 1e9,
                          .friction = friction,
                          .contact = variant & 1 ? THUD_CONTACT_PENALTY : THUD_CONTACT_EXACT};
  s->integrator = variant & 2 ? THUD_CONSERVING : THUD_BACKWARD_EULER;
  thud_simulation *const simulation = start_block(&scene);
  for (int half = 0; half < 2; half++) {
    *last = *step_block(simulation, 50);
    const thud_vec2 momentum = weighted_sum(simulation, simulation->accepted.velocities);
    speeds[half] = vec_dot(momentum, (thud_vec2){cos(slope), -sin(slope)}) / 100;
  }
  thud_simulation_free(simulation);
}

static void a_block_slides_just_below_the_angle_of_friction_and_holds_above(void) {
  for (int variant = 0; variant < 4; variant++) {
    double speeds[2];
    thud_report last;
    slide(0.49, variant, speeds, &last);
    ASSERT_NEAR((speeds[1] - speeds[0]) / 0.5, 0.08774, 0.01 * 0.08774);
    ASSERT_NEAR(last.friction_loss / -last.gravity, 0.49 / 0.5, 2e-3);
    slide(0.51, variant, speeds, &last);
    /* Backward Euler comes to a dead stop. Undamped, the block rings and its edges slip a little. */
    ASSERT_NEAR(speeds[1], 0, variant & 2 ? 1e-3 : 1e-12);
    ASSERT_NEAR(last.gravity / (100 * 9.81), 0, variant & 2 ? 1e-4 : 1e-6); /* m of descent */
  }
}

SUITE(TEST(random_scenes_obey_the_laws), TEST(hard_parameters_are_stepped),
      TEST(the_conserving_integrator_keeps_the_energy_on_springs),
      TEST(a_landed_vertex_lies_still_on_the_floor), TEST(a_step_that_gains_energy_is_redone),
      TEST(a_step_that_does_not_converge_is_split), TEST(an_inversion_is_reported),
      TEST(a_block_slides_just_below_the_angle_of_friction_and_holds_above))
