/* The figures that show series against time. */
#include "experiments/cli/plot/figure.h"

#define KINETIC "/energy/kinetic"
#define ELASTIC "/energy/elastic"
#define CONTACT "/energy/contact"
#define GRAVITY "/energy/gravity"

static void feed_hand(figure *f) {
  gnuplot_table(f->plot, "hand");
  for (int64_t i = 0; !f->status && i < f->run->hand_count; i++) {
    thud_hand_event event = {0};
    f->status = thud_trajectory_hand(f->run, i, &event, &f->error);
    GNUPLOT_ROW(f->plot, event.time, event.position.y, event.action);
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
  const thud_ball *const ball = &f->run->scene->ball;
  gnuplot_number(f->plot, "radius", ball->radius);
  gnuplot_number(f->plot, "start_potential",
                 ball->mass * ball->gravity * (f->run->scene->position.y - ball->radius));
}

void feed_energy(figure *f) {
  figure_curve(f, (curve){"kinetic", "/time", {KINETIC}});
  figure_curve(f, (curve){"elastic", "/time", {ELASTIC}});
  figure_curve(f, (curve){"contact", "/time", {CONTACT}});
  figure_curve(f, (curve){"total", "/time", {KINETIC, ELASTIC, CONTACT, GRAVITY}});
  figure_curve(f, (curve){"friction", "/time", {"/energy/friction"}});
  const thud_floor *const floor = &f->run->scene->settings.floor;
  gnuplot_integer(f->plot, "rough", floor->friction > 0);
  gnuplot_integer(f->plot, "penalty", floor->contact == THUD_CONTACT_PENALTY);
}

void feed_residuals(figure *f) {
  figure_curve(f, (curve){"penetration", "/time", {"/penetration"}});
  figure_curve(f, (curve){"residual", "/time", {"/solver/residual"}});
}
