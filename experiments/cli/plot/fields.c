/* The figures of a body at one instant. A field goes to gnuplot as an image, whose cost does not
   grow with the mesh. */
#include "experiments/cli/plot/view.h"

#include <math.h>
#include <stdio.h>

enum { PIXELS = 500, MAX_WIRED_TRIANGLES = 4000, MAX_DOTS = 2000 };

typedef struct {
  const char *name;
  const double *values;
  bool per_vertex; /* Interpolated across a triangle; or else one value a triangle. */
} field;

static double twice_area(thud_vec2 a, thud_vec2 b, thud_vec2 c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static int pixel_near(double coordinate) {
  return (int)fmin(fmax(coordinate, 0), PIXELS - 1);
}

/* Corners are in pixels. Each pixel whose centre is in the triangle takes its value there. */
static void paint(double *image, const thud_vec2 corner[3], const double value[3]) {
  const box b = box_around(corner, 3);
  const double whole = twice_area(corner[0], corner[1], corner[2]), margin = -1.0e-9;
  for (int row = pixel_near(b.bottom); row <= pixel_near(b.top); row++)
    for (int column = pixel_near(b.left); column <= pixel_near(b.right); column++) {
      const thud_vec2 p = {column + 0.5, row + 0.5};
      const double u = twice_area(p, corner[1], corner[2]) / whole;
      const double v = twice_area(corner[0], p, corner[2]) / whole;
      if (u >= margin && v >= margin && 1 - u - v >= margin)
        image[row * PIXELS + column] = u * value[0] + v * value[1] + (1 - u - v) * value[2];
    }
}

/* Defines the matrix $NAME, which covers the square window and is -1 off the body, and NAME_max. */
static void write_field(figure *f, field shown, const thud_vec2 *positions, box window) {
  double *const image = figure_take(f, (size_t)PIXELS * PIXELS, sizeof(double));
  if (!image)
    return;
  for (int i = 0; i < PIXELS * PIXELS; i++)
    image[i] = -1;
  const int *const cells = thud_mesh_cells(f->run->mesh);
  const double scale = PIXELS / box_size(window);
  double greatest = 0;
  for (int t = 0; t < f->run->cell_count; t++) {
    thud_vec2 corner[3];
    double value[3];
    for (int k = 0; k < 3; k++) {
      const int vertex = cells[3 * t + k];
      corner[k] = (thud_vec2){scale * (positions[vertex].x - window.left),
                              scale * (positions[vertex].y - window.bottom)};
      value[k] = shown.values[shown.per_vertex ? vertex : t];
      greatest = fmax(greatest, value[k]);
    }
    paint(image, corner, value);
  }
  char name[32];
  snprintf(name, sizeof name, "%s_max", shown.name);
  gnuplot_number(f->plot, name, greatest);
  gnuplot_table(f->plot, shown.name);
  for (size_t row = 0; row < PIXELS; row++)
    gnuplot_row(f->plot, &image[row * PIXELS], PIXELS);
}

static void write_pair(figure *f, const thud_vec2 *positions, double time, field left,
                       field right) {
  const box window = box_window(box_around(positions, f->run->vertex_count), 1);
  const outline shape = view_outline(f, f->run, MAX_WIRED_TRIANGLES);
  view_snapshot(f, 0, &shape, positions, time, window);
  gnuplot_integer(f->plot, "pixels", PIXELS);
  write_field(f, left, positions, window);
  write_field(f, right, positions, window);
}

void feed_mesh(figure *f) {
  const thud_vec2 *const start = (const thud_vec2 *)figure_row(f, f->run, "/position", 0);
  const outline shape = view_outline(f, f->run, MAX_WIRED_TRIANGLES);
  if (start)
    view_snapshot(f, 0, &shape, start, 0, box_window(view_extent(f->run, start), 1));
}

void feed_mass(figure *f) {
  const thud_vec2 *const rest = (const thud_vec2 *)thud_mesh_points(f->run->mesh);
  const int *corner = thud_mesh_cells(f->run->mesh);
  double *const areas = figure_take(f, (size_t)f->run->cell_count, sizeof(double));
  if (!areas)
    return;
  for (int t = 0; t < f->run->cell_count; t++, corner += 3)
    areas[t] = 0.5 * twice_area(rest[corner[0]], rest[corner[1]], rest[corner[2]]);
  write_pair(f, rest, 0, (field){"area", areas, false}, (field){"mass", f->run->masses, true});
}

/* On a fine mesh the layer that touches is thinner than a pixel, so its vertices get dots. */
static void write_touching(figure *f, const thud_vec2 *positions, const double *contact) {
  int count = 0;
  for (int i = 0; i < f->run->vertex_count; i++)
    count += contact[i] > 0;
  gnuplot_table(f->plot, "touching");
  for (int i = 0, seen = 0; i < f->run->vertex_count; i++)
    if (contact[i] > 0 && seen++ % (count / MAX_DOTS + 1) == 0)
      GNUPLOT_ROW(f->plot, positions[i].x, positions[i].y, contact[i]);
}

/* An exact floor stores no energy and lets nothing in. There the peak is that of the elastic
   energy, and the floor's force takes the place of the depth. */
void feed_impact(figure *f) {
  thud_trajectory *const run = f->run;
  const bool sinks = run->summary.max_penetration > 0;
  const int64_t peak =
      figure_curve(f, (curve){"stored", "/time", {sinks ? "/energy/contact" : "/energy/elastic"}});
  const thud_vec2 *const positions = (const thud_vec2 *)figure_row(f, run, "/position", peak);
  const thud_vec2 *const forces = (const thud_vec2 *)figure_row(f, run, "/contact_force", peak);
  const double *const density = figure_row(f, run, "/energy_density", peak);
  double *const contact = figure_take(f, (size_t)run->vertex_count, sizeof(double));
  if (f->status)
    return;
  const thud_plane floor = view_floor(run);
  for (int i = 0; i < run->vertex_count; i++)
    contact[i] = sinks ? fmax(0, -thud_gap(floor, positions[i])) : hypot(forces[i].x, forces[i].y);
  gnuplot_integer(f->plot, "sinks", sinks);
  write_touching(f, positions, contact);
  write_pair(f, positions, figure_time(f, run, peak), (field){"density", density, false},
             (field){"contact", contact, true});
}
