#include "experiments/cli/plot/view.h"

#include <math.h>
#include <stdio.h>

box box_around(const thud_vec2 *points, int count) {
  box b = {INFINITY, -INFINITY, INFINITY, -INFINITY};
  for (int i = 0; i < count; i++)
    b = box_union(b, (box){points[i].x, points[i].x, points[i].y, points[i].y});
  return b;
}

box box_union(box a, box b) {
  return (box){fmin(a.left, b.left), fmax(a.right, b.right), fmin(a.bottom, b.bottom),
               fmax(a.top, b.top)};
}

double box_size(box b) {
  return fmax(b.right - b.left, b.top - b.bottom);
}

box box_window(box b, double aspect) {
  const double x = 0.5 * (b.left + b.right), y = 0.5 * (b.bottom + b.top);
  const double reach = 0.58 * fmax(b.top - b.bottom, (b.right - b.left) / aspect);
  return (box){x - aspect * reach, x + aspect * reach, y - reach, y + reach};
}

thud_plane view_floor(const thud_trajectory *run) {
  const thud_floor *const floor = &run->scene->settings.floor;
  const double length = hypot(floor->normal.x, floor->normal.y);
  return (thud_plane){floor->point, {floor->normal.x / length, floor->normal.y / length}};
}

box view_extent(const thud_trajectory *run, const thud_vec2 *positions) {
  const thud_plane floor = view_floor(run);
  thud_vec2 lowest = positions[0];
  for (int i = 1; i < run->vertex_count; i++)
    if (thud_gap(floor, positions[i]) < thud_gap(floor, lowest))
      lowest = positions[i];
  const double gap = thud_gap(floor, lowest);
  const thud_vec2 foot = {lowest.x - gap * floor.normal.x, lowest.y - gap * floor.normal.y};
  const box body = box_around(positions, run->vertex_count);
  const box both = box_union(body, box_around(&foot, 1));
  return box_size(both) <= VIEW_MAX_ZOOM * box_size(body) ? both : body;
}

typedef struct {
  char text[32];
} name;

static name numbered(const char *stem, int number) {
  name n;
  snprintf(n.text, sizeof n.text, "%s%d", stem, number);
  return n;
}

/* The part of the window under the floor, and the floor's line across it. */
static void write_floor(gnuplot *plot, int number, thud_plane floor, box w) {
  const thud_vec2 corners[] = {
      {w.left, w.bottom}, {w.right, w.bottom}, {w.right, w.top}, {w.left, w.top}};
  thud_vec2 crossings[4];
  int crossing_count = 0;
  gnuplot_table(plot, numbered("ground", number).text);
  for (int i = 0; i < 4; i++) {
    const thud_vec2 a = corners[i], b = corners[(i + 1) % 4];
    const double from = thud_gap(floor, a), to = thud_gap(floor, b);
    if (from < 0)
      GNUPLOT_ROW(plot, a.x, a.y);
    if ((from < 0) != (to < 0)) {
      const double s = from / (from - to);
      const thud_vec2 crossing = {a.x + s * (b.x - a.x), a.y + s * (b.y - a.y)};
      GNUPLOT_ROW(plot, crossing.x, crossing.y);
      crossings[crossing_count++] = crossing;
    }
  }
  gnuplot_table(plot, numbered("floor", number).text);
  for (int i = 0; i < crossing_count; i++)
    GNUPLOT_ROW(plot, crossings[i].x, crossings[i].y);
}

static void write_body(gnuplot *plot, int number, const outline *shape, const thud_vec2 *x) {
  for (int hole = 0; hole < 2; hole++) {
    gnuplot_table(plot, numbered(hole ? "holes" : "solid", number).text);
    for (size_t i = 0; i < shape->loop_length[hole]; i++) {
      const int vertex = shape->loops[hole][i];
      if (vertex < 0)
        gnuplot_row(plot, NULL, 0);
      else
        GNUPLOT_ROW(plot, x[vertex].x, x[vertex].y);
    }
  }
  gnuplot_table(plot, numbered("edges", number).text);
  for (size_t i = 0; i < shape->edge_count; i++) {
    const thud_vec2 a = x[shape->edges[i].from], b = x[shape->edges[i].to];
    GNUPLOT_ROW(plot, a.x, a.y, b.x - a.x, b.y - a.y);
  }
}

void view_snapshot(figure *f, int number, const outline *shape, const thud_vec2 *positions,
                   double time, box window) {
  if (f->status)
    return;
  gnuplot_number(f->plot, numbered("time", number).text, time);
  gnuplot_number(f->plot, numbered("left", number).text, window.left);
  gnuplot_number(f->plot, numbered("right", number).text, window.right);
  gnuplot_number(f->plot, numbered("bottom", number).text, window.bottom);
  gnuplot_number(f->plot, numbered("top", number).text, window.top);
  write_floor(f->plot, number, view_floor(shape->run), window);
  write_body(f->plot, number, shape, positions);
}
