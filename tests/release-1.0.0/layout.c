/* Prints what a program of 1.0.0 has compiled into it: sizes, offsets and constants. It must print
   the same with the headers of that release and with today's. */
#include <stdalign.h>
#include <stddef.h>
#include <stdio.h>
#include <thud/thud.h>

#define TYPE(type) printf("%s: %zu bytes, aligned to %zu\n", #type, sizeof(type), alignof(type))
#define VALUE(name) printf("%s = %.17g\n", #name, (double)(name))

/* The kind tells a double from an integer of the same size. */
#define KIND(value) _Generic((value), double : "double", thud_vec2 : "vector", default : "other")
#define MEMBER(type, name)                                                                         \
  printf("%s.%s: %s, %zu bytes at %zu\n", #type, #name, KIND(((type *)0)->name),                   \
         sizeof(__typeof__(((type *)0)->name)), offsetof(type, name))

static void print_base(void) {
  TYPE(thud_vec2);
  MEMBER(thud_vec2, x);
  MEMBER(thud_vec2, y);
  TYPE(thud_status);
  VALUE(THUD_OK);
  VALUE(THUD_INVALID_INPUT);
  VALUE(THUD_TOO_LARGE);
  VALUE(THUD_CANNOT_OPEN);
  VALUE(THUD_BUSY);
  VALUE(THUD_IO_ERROR);
  VALUE(THUD_NO_MEMORY);
  VALUE(THUD_NOT_CONVERGED);
  VALUE(THUD_REJECTED);
  VALUE(THUD_INTERRUPTED);
  VALUE(THUD_INVALID_BALL);
  VALUE(THUD_INVALID_STATE);
  VALUE(THUD_INVALID_TICK);
  VALUE(THUD_TOO_MANY_IMPACTS);
  VALUE(THUD_OUT_OF_RANGE);
  VALUE(THUD_NOT_HELD);
  TYPE(thud_error);
  MEMBER(thud_error, message);
}

static void print_ball(void) {
  VALUE(THUD_BALL_MIN_RADIUS);
  VALUE(THUD_BALL_MAX_RADIUS);
  VALUE(THUD_BALL_MIN_MASS);
  VALUE(THUD_BALL_MAX_MASS);
  VALUE(THUD_BALL_MIN_GRAVITY);
  VALUE(THUD_BALL_MAX_GRAVITY);
  VALUE(THUD_BALL_MIN_DT);
  VALUE(THUD_BALL_MAX_DT);
  VALUE(THUD_BALL_MAX_COORDINATE);
  VALUE(THUD_BALL_MAX_SPEED);
  VALUE(THUD_BALL_MIN_REST_SPEED);
  VALUE(THUD_BALL_MAX_IMPACTS);
  TYPE(thud_ball);
  MEMBER(thud_ball, radius);
  MEMBER(thud_ball, mass);
  MEMBER(thud_ball, restitution);
  MEMBER(thud_ball, rest_speed);
  MEMBER(thud_ball, gravity);
  TYPE(thud_ball_phase);
  VALUE(THUD_BALL_FLYING);
  VALUE(THUD_BALL_RESTING);
  VALUE(THUD_BALL_HELD);
  TYPE(thud_ball_state);
  MEMBER(thud_ball_state, position);
  MEMBER(thud_ball_state, velocity);
  MEMBER(thud_ball_state, phase);
  TYPE(thud_impact);
  MEMBER(thud_impact, time);
  MEMBER(thud_impact, velocity_in);
  MEMBER(thud_impact, velocity_out);
  MEMBER(thud_impact, impulse);
  TYPE(thud_tick_log);
  MEMBER(thud_tick_log, impacts);
  MEMBER(thud_tick_log, capacity);
  MEMBER(thud_tick_log, count);
  MEMBER(thud_tick_log, elapsed);
  MEMBER(thud_tick_log, discarded);
}

static void print_mesh(void) {
  VALUE(THUD_MAX_VERTICES);
  VALUE(THUD_MAX_CELLS);
}

static void print_simulation(void) {
  TYPE(thud_material_model);
  VALUE(THUD_STABLE_NEO_HOOKEAN);
  VALUE(THUD_MACKLIN_MUELLER_NEO_HOOKEAN);
  TYPE(thud_contact);
  VALUE(THUD_CONTACT_EXACT);
  VALUE(THUD_CONTACT_PENALTY);
  TYPE(thud_integrator);
  VALUE(THUD_BACKWARD_EULER);
  VALUE(THUD_CONSERVING);
  TYPE(thud_preset);
  VALUE(THUD_PRESET_CONVERGED);
  VALUE(THUD_PRESET_TUTORIAL);
  TYPE(thud_material);
  MEMBER(thud_material, model);
  MEMBER(thud_material, young);
  MEMBER(thud_material, poisson);
  MEMBER(thud_material, density);
  TYPE(thud_floor);
  MEMBER(thud_floor, point);
  MEMBER(thud_floor, normal);
  MEMBER(thud_floor, contact);
  MEMBER(thud_floor, stiffness);
  MEMBER(thud_floor, friction);
  TYPE(thud_settings);
  MEMBER(thud_settings, material);
  MEMBER(thud_settings, floor);
  MEMBER(thud_settings, velocity);
  MEMBER(thud_settings, angle);
  MEMBER(thud_settings, spin);
  MEMBER(thud_settings, gravity);
  MEMBER(thud_settings, dt);
  MEMBER(thud_settings, integrator);
  MEMBER(thud_settings, preset);
  /* The simulation owns a report, so it may grow. */
  MEMBER(thud_report, step);
  MEMBER(thud_report, time);
  MEMBER(thud_report, kinetic);
  MEMBER(thud_report, elastic);
  MEMBER(thud_report, contact);
  MEMBER(thud_report, gravity);
  MEMBER(thud_report, friction_loss);
  MEMBER(thud_report, numerical_loss);
  MEMBER(thud_report, slack);
  MEMBER(thud_report, penetration);
  MEMBER(thud_report, min_det_f);
  MEMBER(thud_report, residual);
  MEMBER(thud_report, iterations);
  MEMBER(thud_report, capped_steps);
  MEMBER(thud_report, split_steps);
  MEMBER(thud_report, redone_steps);
}

int main(void) {
  print_base();
  print_ball();
  print_mesh();
  print_simulation();
  return 0;
}
