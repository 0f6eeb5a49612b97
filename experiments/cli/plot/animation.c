/* The moving figures: one body beside its energies, or two bodies beside each other. */
#include "experiments/cli/plot/view.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* At 25 frames a second, no animation is longer than 8 s. */
enum { MAX_PICTURES = 201, MAX_WIRED_TRIANGLES = 1200 };

/* The instants that are shown. */
typedef struct {
  int count;
  double time[MAX_PICTURES];
} schedule;

static double frame_interval(const thud_trajectory *run) {
  return (double)run->scene->every * run->scene->dt;
}

/* Evenly spaced frames of a run, up to the time `end`. */
static schedule plan(figure *f, thud_trajectory *run, double end) {
  const double intervals = ceil(end / frame_interval(run) - 1.0e-6);
  const int64_t last = (int64_t)fmin(fmax(intervals, 0), (double)(run->frame_count - 1));
  const int64_t stride = (last - 1) / (MAX_PICTURES - 1) + 1;
  schedule s = {0};
  for (int64_t frame = 0; frame < last; frame += stride)
    s.time[s.count++] = figure_time(f, run, frame);
  s.time[s.count++] = end;
  gnuplot_integer(f->plot, "pictures", s.count);
  return s;
}

static double duration(figure *f, thud_trajectory *run) {
  return figure_time(f, run, run->frame_count - 1);
}

/* Frames are evenly spaced, but for the last. */
static bool read_nearest(figure *f, thud_trajectory *run, double time, thud_vec2 *positions) {
  const double last = (double)(run->frame_count - 1);
  const double frame = time >= duration(f, run) ? last : round(time / frame_interval(run));
  return figure_read(f, run, "/position", (int64_t)fmin(fmax(frame, 0), last), 1,
                     (double *)positions);
}

static double centre_height(const thud_trajectory *run, const thud_vec2 *positions) {
  double moment = 0, mass = 0;
  for (int i = 0; i < run->vertex_count; i++) {
    moment += run->masses[i] * positions[i].y;
    mass += run->masses[i];
  }
  return moment / mass;
}

/* Returns the box around the whole motion. The table gets the height of the centre of mass. */
static box survey(figure *f, thud_trajectory *run, const schedule *s, const char *table) {
  thud_vec2 *const positions = figure_take(f, (size_t)run->vertex_count, sizeof(thud_vec2));
  box all = box_around(NULL, 0);
  gnuplot_table(f->plot, table);
  for (int i = 0; positions && i < s->count && read_nearest(f, run, s->time[i], positions); i++) {
    all = box_union(all, view_extent(run, positions));
    GNUPLOT_ROW(f->plot, s->time[i], centre_height(run, positions));
  }
  return all;
}

/* The window stands still, unless the body would be a dot in it: then it follows the body. */
static void film(figure *f, thud_trajectory *run, const schedule *s, int first_number, box all,
                 double aspect) {
  const outline shape = view_outline(f, run, MAX_WIRED_TRIANGLES);
  thud_vec2 *const positions = figure_take(f, (size_t)run->vertex_count, sizeof(thud_vec2));
  const double size =
      box_size(box_around((const thud_vec2 *)thud_mesh_points(run->mesh), run->vertex_count));
  const bool follows = box_size(all) > VIEW_MAX_ZOOM * size;
  for (int i = 0; positions && i < s->count && read_nearest(f, run, s->time[i], positions); i++) {
    const box body = box_around(positions, run->vertex_count);
    const double x = 0.5 * (body.left + body.right), y = 0.5 * (body.bottom + body.top);
    const double reach = fmax(1.5 * size, 0.5 * box_size(body));
    const box near = {x - reach, x + reach, y - reach, y + reach};
    view_snapshot(f, first_number + i, &shape, positions, s->time[i],
                  box_window(follows ? near : all, aspect));
  }
}

void feed_animation(figure *f) {
  const schedule s = plan(f, f->run, duration(f, f->run));
  film(f, f->run, &s, 0, survey(f, f->run, &s, "centre"), 1);
  feed_energy(f);
}

/* A run goes by its file's name, without the folder or the extension. */
static void name_run(figure *f, const char *variable, const thud_trajectory *run) {
  const char *const name = basename(run->path), *const dot = strrchr(name, '.');
  char stem[NAME_MAX + 1];
  snprintf(stem, sizeof stem, "%.*s", dot && dot != name ? (int)(dot - name) : NAME_MAX, name);
  gnuplot_text(f->plot, variable, stem);
}

void feed_comparison(figure *f) {
  thud_trajectory *const first = f->run, *const second = f->beside;
  const double end = fmin(duration(f, first), duration(f, second)), aspect = 0.62;
  const schedule s = plan(f, frame_interval(first) >= frame_interval(second) ? first : second, end);
  const box first_extent = survey(f, first, &s, "first_centre");
  const box all = box_union(first_extent, survey(f, second, &s, "second_centre"));
  film(f, first, &s, 0, all, aspect);
  film(f, second, &s, s.count, all, aspect);
  name_run(f, "first_name", first);
  name_run(f, "second_name", second);
  gnuplot_number(f->plot, "end_time", fmax(end, first->scene->dt));
}
