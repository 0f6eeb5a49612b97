#include "experiments/studies/measure.h"

#include "base/vector.h"

#include <gsl/gsl_fit.h>
#include <math.h>
#include <stdlib.h>

thud_frame frame_of(thud_trajectory *file, int64_t index) {
  thud_frame frame;
  thud_error error;
  insist(thud_trajectory_frame(file, index == LAST_FRAME ? file->frame_count - 1 : index, &frame,
                               &error),
         &error);
  return frame;
}

thud_vec2 vector_at(const double *field, int vertex) {
  return (thud_vec2){field[2 * (size_t)vertex], field[2 * (size_t)vertex + 1]};
}

double total_mass(const thud_trajectory *file) {
  double mass = 0;
  for (int i = 0; i < file->vertex_count; i++)
    mass += file->masses[i];
  return mass;
}

thud_vec2 mass_mean(const thud_trajectory *file, const double *field) {
  thud_vec2 sum = {0, 0};
  for (int i = 0; i < file->vertex_count; i++)
    sum = vec_add(sum, file->masses[i], vector_at(field, i));
  return vec_scale(1 / total_mass(file), sum);
}

thud_plane floor_of(const thud_trajectory *file) {
  const thud_floor *const f = &file->scene->settings.floor;
  return (thud_plane){f->point, vec_scale(1 / hypot(f->normal.x, f->normal.y), f->normal)};
}

double floor_force(const thud_trajectory *file, const thud_frame *frame) {
  thud_vec2 sum = {0, 0};
  for (int i = 0; i < file->vertex_count; i++)
    sum = vec_add(sum, 1, vector_at(frame->contact_force, i));
  return vec_dot(sum, floor_of(file).normal);
}

double height_of(const thud_trajectory *file, const thud_frame *frame) {
  return thud_gap(floor_of(file), mass_mean(file, frame->position)) - file->scene->size.y / 2;
}

double rebound_of(thud_trajectory *file) {
  const thud_frame last = frame_of(file, LAST_FRAME);
  const double speed = mass_mean(file, last.velocity).y;
  if (floor_force(file, &last) != 0)
    return NAN;
  return height_of(file, &last) + speed * speed / (2 * file->scene->settings.gravity);
}

distance distance_between(const thud_trajectory *file, const thud_trajectory *reference) {
  shared_times times = {0};
  distance result;
  thud_error error;
  insist(share_times(&times, file->path, &error), &error);
  insist(share_times(&times, reference->path, &error), &error);
  insist(measure_distance(file->path, reference->path, &times, &result, &error), &error);
  free(times.values);
  return result;
}

void fit_point(line_fit *fit, double x, double y) {
  if (fit->count == MAX_FIT_POINTS)
    give_up("a fit takes at most %d points; raise output.every", MAX_FIT_POINTS);
  fit->x[fit->count] = x;
  fit->y[fit->count++] = y;
}

double fit_slope(const line_fit *fit) {
  double intercept, slope, covariance[3], squares;
  gsl_fit_linear(fit->x, 1, fit->y, 1, fit->count, &intercept, &slope, &covariance[0],
                 &covariance[1], &covariance[2], &squares);
  return slope;
}

double worst(double a, double b) {
  return isnan(a) || a > b ? a : b;
}

const char *integrator_name(const thud_trajectory *file) {
  return file->scene->settings.integrator == THUD_CONSERVING ? "Conserving" : "Backward Euler";
}

void end_curve(const study *s) {
  gnuplot_row(s->plot, NULL, 0);
  gnuplot_row(s->plot, NULL, 0);
}
