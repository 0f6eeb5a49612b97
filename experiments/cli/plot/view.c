#include "experiments/cli/plot/view.h"

#include <stdio.h>

enum { MAX_WIRED_TRIANGLES = 4000, MAX_MOVING_WIRED_TRIANGLES = 1200, MAX_DOTS = 2000 };

/* From above and in front. The side is the right, unless that would show the floor from behind. */
static basis choose_camera(const body *b) {
  const thud_vec3 up = {0, 1, 0}, right = {0.5, 0.4, 0.87}, left = {-0.5, 0.4, 0.87};
  if (b->dimension == 2)
    return basis_facing((thud_vec3){0, 0, 1}, up);
  return basis_facing(b->floor.toward.x < 0 ? left : right, up);
}

view view_open(figure *f, const body *b, picture_size size) {
  const int *const pixels = b->dimension == 2 ? size.plane : size.solid;
  view v = {.body = b,
            .camera = choose_camera(b),
            .shows_floor = b->has_floor,
            .tint = MATERIAL_INKS,
            .raster = raster_open(f, pixels[0], pixels[1], size.moves ? 1 : 2)};
  if (b->dimension == 2)
    v.outline = find_outline(f, b, size.moves ? MAX_MOVING_WIRED_TRIANGLES : MAX_WIRED_TRIANGLES);
  else
    v.surface = find_surface(f, b);
  return v;
}

ink view_ink(const view *v, int cell) {
  return v->tint == MATERIAL_INKS ? (ink)(v->body->materials[cell] % MATERIAL_INKS) : v->tint;
}

double view_value(const view *v, int cell, int vertex) {
  return v->field.values ? v->field.values[v->field.per_vertex ? vertex : cell] : 0;
}

framing view_frame_body(const view *v, const thud_vec3 *positions) {
  const body *const b = v->body;
  const double front = v->cut.state == positions ? v->cut.z : INFINITY;
  framing frame = EMPTY_FRAMING;
  for (const thud_vec3 *p = positions; p < positions + b->vertex_count; p++) {
    const thud_vec3 kept = {p->x, p->y, fmin(p->z, front)};
    frame.window = box_with(frame.window, project(&v->camera, kept));
    frame.ground = box_with(frame.ground, project(&b->floor, difference(kept, b->floor_point)));
  }
  frame.ground = box_grown(frame.ground, (isinf(front) ? 0.25 : 0.08) * b->size);
  return frame;
}

/* The box around the floor under a body: the foot of its lowest vertex, or the whole patch. */
static box floor_window(const view *v, box ground, const thud_vec3 *positions) {
  const body *const b = v->body;
  box window = EMPTY_BOX;
  if (b->dimension == 2) {
    thud_vec3 lowest = positions[0];
    for (int i = 1; i < b->vertex_count; i++)
      if (floor_gap(b, positions[i]) < floor_gap(b, lowest))
        lowest = positions[i];
    return box_with(window, floor_foot(b, lowest));
  }
  for (int k = 0; k < 4; k++) {
    const thud_vec3 side =
        add_scaled(b->floor_point, k % 2 ? ground.left : ground.right, b->floor.right);
    const thud_vec3 corner = add_scaled(side, k / 2 ? ground.bottom : ground.top, b->floor.up);
    window = box_with(window, project(&v->camera, corner));
  }
  return window;
}

framing view_frame_more(const view *v, framing so_far, const thud_vec3 *positions) {
  const framing own = view_frame_body(v, positions);
  framing all = {box_union(so_far.window, own.window), box_union(so_far.ground, own.ground)};
  if (v->shows_floor && box_size(box_union(own.window, floor_window(v, own.ground, positions))) <=
                            VIEW_MAX_ZOOM * box_size(own.window))
    all.window = box_union(all.window, floor_window(v, all.ground, positions));
  return all;
}

/* A solid has no axes around it, and instead a band below it for the script's scale bar. */
static box fit_window(const view *v, box b) {
  const bool solid = v->body->dimension == 3;
  const double margin = solid ? 1.04 : 1.16, band = solid ? 0.12 : 0;
  const double aspect = (double)v->raster.columns / v->raster.rows;
  const double reach =
      0.5 * margin * fmax((b.top - b.bottom) / (1 - band), (b.right - b.left) / aspect);
  const double x = 0.5 * (b.left + b.right), y = 0.5 * (b.bottom + b.top) - band * reach;
  return (box){x - aspect * reach, x + aspect * reach, y - reach, y + reach};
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
static void write_floor(gnuplot *plot, const view *v, int number, box w) {
  const thud_vec3 corners[] = {
      {w.left, w.bottom, 0}, {w.right, w.bottom, 0}, {w.right, w.top, 0}, {w.left, w.top, 0}};
  thud_vec3 crossings[4];
  int crossing_count = 0;
  gnuplot_table(plot, numbered("ground", number).text);
  for (int i = 0; v->shows_floor && i < 4; i++) {
    const thud_vec3 a = corners[i], b = corners[(i + 1) % 4];
    const double from = floor_gap(v->body, a), to = floor_gap(v->body, b);
    if (from < 0)
      GNUPLOT_ROW(plot, a.x, a.y);
    if ((from < 0) != (to < 0)) {
      const thud_vec3 crossing = add_scaled(a, from / (from - to), difference(b, a));
      GNUPLOT_ROW(plot, crossing.x, crossing.y);
      crossings[crossing_count++] = crossing;
    }
  }
  gnuplot_table(plot, numbered("floor", number).text);
  for (int i = 0; i < crossing_count; i++)
    GNUPLOT_ROW(plot, crossings[i].x, crossings[i].y);
}

static void write_outline(gnuplot *plot, const outline *shape, int number, const thud_vec3 *x) {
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
    const thud_vec3 a = x[shape->edges[i].from], b = x[shape->edges[i].to];
    GNUPLOT_ROW(plot, a.x, a.y, b.x - a.x, b.y - a.y);
  }
}

static void paint_plane(view *v, const thud_vec3 *positions) {
  for (int cell = 0; cell < v->body->cell_count; cell++) {
    triangle t = {.ink = v->field.values ? INK_FIELD : view_ink(v, cell), .light = 1};
    for (int k = 0; k < 3; k++) {
      const int vertex = body_cell(v->body, cell)[k];
      t.corners[k] = positions[vertex];
      t.values[k] = view_value(v, cell, vertex);
    }
    raster_paint(&v->raster, &t);
  }
}

/* The rows are x, y, the value, and whether the body leaves the vertex in sight. */
static void write_dots(gnuplot *plot, const view *v, int number, const thud_vec3 *positions) {
  const int vertex_count = v->dots ? v->body->vertex_count : 0;
  int count = 0;
  for (int i = 0; i < vertex_count; i++)
    count += v->dots[i] > 0;
  gnuplot_table(plot, numbered("dots", number).text);
  for (int i = 0, seen = 0; i < vertex_count; i++)
    if (v->dots[i] > 0 && seen++ % (count / MAX_DOTS + 1) == 0) {
      const thud_vec3 p = project(&v->camera, positions[i]);
      GNUPLOT_ROW(plot, p.x, p.y, v->dots[i],
                  v->body->dimension == 2 || raster_shows(&v->raster, p));
    }
}

/* The greatest of 1, 2 or 5 times a power of ten that is not above the length. */
static double round_length(double most) {
  const double decade = pow(10, floor(log10(most)));
  return decade * (most >= 5 * decade ? 5 : most >= 2 * decade ? 2 : 1);
}

/* The directions of x, y and z in the picture, and a length for the scale bar. */
static void write_bearings(gnuplot *plot, const view *v, int number, double spacing) {
  const basis *const c = &v->camera;
  gnuplot_number(plot, numbered("spacing", number).text, spacing);
  gnuplot_integer(plot, numbered("gridded", number).text, v->shows_floor);
  gnuplot_table(plot, numbered("axes", number).text);
  GNUPLOT_ROW(plot, c->right.x, c->up.x);
  GNUPLOT_ROW(plot, c->right.y, c->up.y);
  GNUPLOT_ROW(plot, c->right.z, c->up.z);
}

void view_snapshot(figure *f, view *v, int number, const thud_vec3 *positions, double time,
                   framing frame) {
  if (f->status)
    return;
  const box window = fit_window(v, frame.window);
  gnuplot_number(f->plot, numbered("time", number).text, time);
  gnuplot_number(f->plot, numbered("left", number).text, window.left);
  gnuplot_number(f->plot, numbered("right", number).text, window.right);
  gnuplot_number(f->plot, numbered("bottom", number).text, window.bottom);
  gnuplot_number(f->plot, numbered("top", number).text, window.top);
  const bool solid = v->body->dimension == 3, has_field = v->field.values != NULL;
  const bool pictured =
      solid || (!has_field && v->tint == MATERIAL_INKS && v->body->material_count > 1);
  if (pictured || has_field)
    raster_clear(&v->raster, window);
  if (solid) {
    const double spacing = round_length(box_size(window) / 8);
    paint_solid(v, positions, frame.ground, spacing);
    write_bearings(f->plot, v, number, spacing);
  } else {
    if (pictured || has_field)
      paint_plane(v, positions);
    write_floor(f->plot, v, number, window);
    write_outline(f->plot, &v->outline, number, positions);
  }
  if (pictured)
    raster_write_picture(&v->raster, f->plot, numbered("picture", number).text, has_field);
  if (has_field) {
    raster_write_field(&v->raster, f->plot, numbered("field", number).text);
    gnuplot_number(f->plot, numbered("most", number).text, v->raster.greatest);
  }
  write_dots(f->plot, v, number, positions);
}
