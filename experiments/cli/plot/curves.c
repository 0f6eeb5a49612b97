/* The figures that show series against time. */
#include "experiments/cli/plot/figure.h"

#define KINETIC "/energy/kinetic"
#define ELASTIC "/energy/elastic"
#define CONTACT "/energy/contact"
#define GRAVITY "/energy/gravity"

static void feed_hand(figure *f) {
  gnuplot_table(f->plot, "hand");
  for (int64_t i = 0; !f->status && i < thud_trajectory_rows(f->run, "/hand/time"); i++) {
    double time = 0, position[2] = {0}, action = 0;
    figure_read(f, f->run, "/hand/time", i, 1, &time);
    figure_read(f, f->run, "/hand/position", i, 1, position);
    figure_read(f, f->run, "/hand/action", i, 1, &action);
    GNUPLOT_ROW(f->plot, time, position[1], action);
  }
}

void feed_ball(figure *f) {
  static const curve curves[] = {
      {"height", "/time", {"/position"}},
      {"velocity", "/time", {"/velocity"}},
      {"phase", "/time", {"/phase"}},
      {"kinetic", "/time", {KINETIC}},
      {"gravity", "/time", {GRAVITY}},
      {"total", "/time", {KINETIC, GRAVITY}},
      {"hand_work", "/time", {"/energy/hand"}},
      {"arrivals", "/impacts/time", {"/impacts/velocity_in"}},
      {"departures", "/impacts/time", {"/impacts/velocity_out"}},
  };
  for (size_t i = 0; i < sizeof curves / sizeof *curves; i++)
    figure_curve(f, curves[i]);
  feed_hand(f);
  const thud_ball ball = thud_scene_ball(f->info->scene);
  double start[2] = {0};
  figure_read(f, f->run, "/position", 0, 1, start);
  gnuplot_number(f->plot, "radius", ball.radius);
  gnuplot_number(f->plot, "start_potential", ball.mass * ball.gravity * (start[1] - ball.radius));
}

void feed_energy(figure *f) {
  figure_curve(f, (curve){"kinetic", "/time", {KINETIC}});
  figure_curve(f, (curve){"elastic", "/time", {ELASTIC}});
  figure_curve(f, (curve){"contact", "/time", {CONTACT}});
  figure_curve(f, (curve){"total", "/time", {KINETIC, ELASTIC, CONTACT, GRAVITY}});
  figure_curve(f, (curve){"friction", "/time", {"/energy/friction"}});
  figure_curve(f, (curve){"viscous", "/time", {"/energy/viscous"}});
  const thud_wall floor = thud_scene_floor(f->info->scene);
  gnuplot_integer(f->plot, "rough", floor.contact != THUD_CONTACT_NONE && floor.friction > 0);
  gnuplot_integer(f->plot, "penalty", floor.contact == THUD_CONTACT_PENALTY);
}

void feed_residuals(figure *f) {
  figure_curve(f, (curve){"penetration", "/time", {"/penetration"}});
  figure_curve(f, (curve){"residual", "/time", {"/solver/residual"}});
}
