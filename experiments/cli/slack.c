#include "experiments/cli/slack.h"

#include "experiments/cli/command.h"

#include <math.h>
#include <stdio.h>

/* A slack above this share of the peak kinetic energy could hide a wrong motion. */
static const double telling_share = 0.01;

/* A body that starts at rest may stay so, with next to no kinetic energy for the slack to be judged
   by. The slack then matters only if it could also lift the body by this share of its size. */
static const double visible_lift = 1e-3;

/* m: the longest side of the box around the rest shape. */
static double body_size(const thud_trajectory_info *info) {
  const double *const points = thud_mesh_points(info->mesh);
  double size = 0;
  for (int axis = 0; axis < info->dimension; axis++) {
    double low = INFINITY, high = -INFINITY;
    for (ptrdiff_t i = 0; i < info->vertex_count; i++) {
      low = fmin(low, points[i * info->dimension + axis]);
      high = fmax(high, points[i * info->dimension + axis]);
    }
    size = fmax(size, high - low);
  }
  return size;
}

static bool is_too_large(const thud_trajectory_info *info, double slack, double start_energy) {
  const double peak = info->summary->peak_kinetic;
  if (!(peak > 0 && slack > telling_share * peak))
    return false;
  double gravity = 0, mass = 0;
  thud_scene_numbers(info->scene, "world.gravity", &gravity, 1);
  for (int i = 0; i < info->vertex_count; i++)
    mass += info->masses[i];
  const double weight = mass * fabs(gravity);
  return start_energy > 0 || (weight > 0 && slack > weight * visible_lift * body_size(info));
}

static void print_share(const char *name, double joules, double peak, const char *remark) {
  printf("%-12s %.3g J%s", name, joules, remark);
  if (peak > 0)
    printf(", %.3g of the peak kinetic energy", joules / peak);
  putchar('\n');
}

void print_slack(series_reader *reader) {
  const thud_trajectory_info *const info = thud_trajectory_describe(reader->trajectory);
  const double slack = last_value(reader, "/energy/slack"), peak = info->summary->peak_kinetic;
  print_share("slack", slack, peak, " in all");
  print_share("largest rise", info->summary->largest_rise, peak,
              info->format_version == 1 ? " a step between stored frames" : " in one step");
  const double start =
      first_value(reader, "/energy/kinetic") + first_value(reader, "/energy/contact");
  if (is_too_large(info, slack, start))
    complain("warning: the slack of %s is %.3g times the peak kinetic energy, so the bound on the "
             "energy says little of this motion. The slack covers rounding, and grows with the "
             "number of steps, the stiffness and the distance from the origin",
             info->path, slack / peak);
}
