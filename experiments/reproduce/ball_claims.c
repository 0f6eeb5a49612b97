/* The chapter's claims, section by section. experiments/reproduce.mk says what each file holds. */
#include "experiments/reproduce/claims.h"
#include "scene/scene.h"

enum { X, Y };

static double kinetic(thud_ball ball, double speed) {
  return 0.5 * ball.mass * speed * speed;
}

/* The first row after a bounce, which is the first that moves upward. */
static int first_rising(series velocity, int column) {
  int row = 0;
  while (cell(velocity, row, column) <= 0)
    row++;
  return row;
}

/* How far the ball's bottom rises after its first bounce. The top of a flight lies between two
   rows, so the highest of them is carried to it. */
static double first_rise(thud_ball ball, series position, series velocity, int column) {
  int row = first_rising(velocity, column);
  while (cell(velocity, row + 1, column) > 0)
    row++;
  const double v = cell(velocity, row, column);
  return cell(position, row, column) + v * v / (2 * ball.gravity) - ball.radius;
}

static void measure_projection(void) {
  const char *const file = "projection.h5";
  const series predicted = stored(file, "/floor/predicted");
  const series corrected = stored(file, "/floor/corrected");
  measured("correction", at(corrected, 0) - at(predicted, 0));
  measured("corrected", at(corrected, 0));
  measured("uncorrected", at(corrected, 1));

  const series first = stored(file, "/wedge/first_correction");
  const series violation = stored(file, "/wedge/violation");
  const series floating = stored(file, "/wedge/floating");
  measured("one_pass", cell(first, 1, 0) / cell(first, 0, 0));
  measured("breaks_other", cell(first, 0, 1) == 0 ? cell(first, 1, 1) : NAN);
  measured("passes_converge", at(violation, violation.rows - 1));
  measured("passes_timeless", cell(floating, 0, Y) - cell(floating, floating.rows - 1, Y));
}

static void measure_impact(void) {
  const char *const file = "ball-impact.h5";
  const thud_ball ball = thud_scene_ball(stored_scene(file));
  const double in = at(stored(file, "/impacts/velocity_in"), 0);
  const double out = at(stored(file, "/impacts/velocity_out"), 0);
  const double kept = kinetic(ball, out) / kinetic(ball, in);
  measured("velocity_in", in);
  measured("velocity_out", out);
  measured("impulse", at(stored(file, "/impacts/impulse"), 0));
  measured("kept_fraction", kept);
  measured("kept_percent", 100 * kept);
  measured("lost_percent", 100 * (1 - kept));
  measured("energy_in", kinetic(ball, in));
  measured("energy_out", kinetic(ball, out));
  measured("immediate", at(stored(file, "/impacts/time"), 0));

  const series velocity = stored(file, "/velocity");
  double change = 0;
  for (int row = 0; row < velocity.rows; row++)
    change = larger(change, fabs(cell(velocity, row, X) - cell(velocity, 0, X)));
  measured("horizontal", cell(velocity, 0, X) != 0 ? change : NAN);
}

static void measure_departure(void) {
  const char *const file = "ball-rising.h5";
  const thud_scene *const scene = stored_scene(file);
  const series velocity = stored(file, "/velocity");
  const double u = cell(velocity, 0, Y), g = thud_scene_ball(scene).gravity;
  measured("not_bounced", fabs(cell(velocity, 1, Y) - (u - g * setting(scene, "time.dt"))));
  measured("returns", at(stored(file, "/impacts/time"), 0) / (u / g));
}

static double worst_relative_error(series values, series reference) {
  double worst = 0;
  for (int row = 0; row < reference.rows; row++)
    worst = larger(worst, fabs(at(values, row) / at(reference, row) - 1));
  return worst;
}

static void measure_methods(void) {
  const series position = stored("ball.h5", "/position"), rk4 = stored("rk4.h5", "/height");
  double difference = rk4.rows > 1 ? 0 : NAN;
  for (int row = 0; row < rk4.rows; row++)
    difference = larger(difference, fabs(at(rk4, row) - cell(position, row, Y)));
  measured("rk4", difference);

  const thud_ball ball = thud_scene_ball(stored_scene("ball-coarse.h5"));
  measured("clamp",
           first_rise(ball, stored("clamp.h5", "/height"), stored("clamp.h5", "/velocity"), 0) /
               first_rise(ball, stored("ball-coarse.h5", "/position"),
                          stored("ball-coarse.h5", "/velocity"), Y));

  const series reference = stored("root.h5", "/reference");
  measured("stable_root", worst_relative_error(stored("root.h5", "/stable"), reference));
  measured("plain_root", worst_relative_error(stored("root.h5", "/plain"), reference));
}

/* One long tick must end where many short ones do. */
static void measure_long_tick(void) {
  const char *const file = "ball-long-tick.h5";
  const int same = row_at(stored("ball.h5", "/time"), setting(stored_scene(file), "time.dt"));
  measured("impacts_in_tick", stored(file, "/impacts/time").rows);
  measured("tick_length", fabs(cell(stored(file, "/position"), 1, Y) -
                               cell(stored("ball.h5", "/position"), same, Y)));
}

static void measure_drop(void) {
  const char *const file = "ball.h5";
  const thud_ball ball = thud_scene_ball(stored_scene(file));
  const series position = stored(file, "/position");
  const double gap = cell(position, 0, Y) - ball.radius;
  const double rise = first_rise(ball, position, stored(file, "/velocity"), Y);
  measured("start_height", cell(position, 0, Y));
  measured("gap", gap);
  measured("contact_time", at(stored(file, "/impacts/time"), 0));
  measured("contact_velocity", at(stored(file, "/impacts/velocity_in"), 0));
  measured("rebound_velocity", at(stored(file, "/impacts/velocity_out"), 0));
  measured("rise", rise);
  measured("rise_fraction", rise / gap);
}

static double last_value(series s) {
  return at(s, s.rows - 1);
}

static void measure_rest(void) {
  const char *const file = "ball.h5";
  const thud_ball ball = thud_scene_ball(stored_scene(file));
  const series time = stored(file, "/time"), phase = stored(file, "/phase");
  const series position = stored(file, "/position"), velocity = stored(file, "/velocity");
  measured("most_discarded", last_value(stored("ball-cutoff.h5", "/energy/discarded")));
  measured("discarded", last_value(stored(file, "/energy/discarded")));

  const int last = time.rows - 1;
  int first = 0;
  while (first < last && at(phase, first) != THUD_BALL_RESTING)
    first++;
  double change = first < last ? 0 : NAN;
  for (int row = first; row <= last; row++)
    for (int axis = X; axis <= Y; axis++)
      change = larger(change, fabs(cell(position, row, axis) - cell(position, first, axis)) +
                                  fabs(cell(velocity, row, axis) - cell(velocity, first, axis)));
  measured("rest_unchanged", change);
  /* The mean force of the floor, from the balance of momentum. */
  const double acceleration =
      (cell(velocity, last, Y) - cell(velocity, first, Y)) / (at(time, last) - at(time, first));
  measured("reaction", ball.mass * (acceleration + ball.gravity));
}

/* The scene's events fall on its frames. */
static void measure_hand(void) {
  const char *const file = "hand.h5";
  const thud_ball ball = thud_scene_ball(stored_scene(file));
  const series time = stored(file, "/time"), phase = stored(file, "/phase");
  const series position = stored(file, "/position"), velocity = stored(file, "/velocity");
  const series gravity = stored(file, "/energy/gravity");
  const series when = stored(file, "/hand/time"), action = stored(file, "/hand/action");
  double lowest = INFINITY, lift = 0, speed = 0;
  int rests = 0;
  for (int event = 0; event < when.rows; event++) {
    const int row = row_at(time, at(when, event));
    lowest = smaller(lowest, cell(position, row, Y));
    if (at(action, event) == THUD_HAND_MOVE)
      lift = larger(lift, at(gravity, row) - at(gravity, row - 1));
    if (at(action, event) != THUD_HAND_RELEASE)
      continue;
    speed = larger(speed, hypot(cell(velocity, row, X), cell(velocity, row, Y)));
    rests += cell(position, row, Y) == ball.radius && at(phase, row) == THUD_BALL_RESTING;
  }
  measured("hand_valid", lowest - ball.radius);
  measured("hand_lifts", lift);
  measured("release_still", speed);
  measured("release_rests", rests);
}

void measure_ball(void) {
  measure_projection();
  measure_impact();
  measure_departure();
  measure_methods();
  measure_long_tick();
  measure_drop();
  measure_rest();
  measure_hand();
}
