/* A body and its floor, as a script draws them. */
#ifndef THUD_CLI_PLOT_VIEW_H
#define THUD_CLI_PLOT_VIEW_H

#include "experiments/cli/plot/figure.h"

typedef struct {
  thud_vec2 point, normal;
} thud_plane;

static inline double thud_gap(thud_plane plane, thud_vec2 x) {
  return plane.normal.x * (x.x - plane.point.x) + plane.normal.y * (x.y - plane.point.y);
}

typedef struct {
  double left, right, bottom, top; /* m */
} box;

box box_around(const thud_vec2 *points, int count);
box box_union(box a, box b);
double box_size(box b); /* Its longer side. */

/* The box with a margin, then grown about its centre until width / height is `aspect`. */
box box_window(box b, double aspect);

/* With a unit normal. */
thud_plane view_floor(const thud_trajectory *run);

/* The box around a body, and around the floor under it unless that would shrink it to a dot. */
box view_extent(const thud_trajectory *run, const thud_vec2 *positions);

/* Beyond this many times its own size, a window makes a body too small to see. */
enum { VIEW_MAX_ZOOM = 12 };

typedef struct {
  int from, to;
} edge;

typedef struct {
  const thud_trajectory *run;
  edge *edges; /* Each once; none when they are too many to tell apart. */
  size_t edge_count;
  int *loops[2]; /* The outer boundaries, then the holes: vertices, with -1 after each loop. */
  size_t loop_length[2];
} outline;

outline view_outline(figure *f, const thud_trajectory *run, int max_triangles);

/* Defines what look(N) and scene(N) of style.gp draw, and `timeN`. */
void view_snapshot(figure *f, int number, const outline *shape, const thud_vec2 *positions,
                   double time, box window);

#endif
