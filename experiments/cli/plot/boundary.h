/* The boundary of a body: loops of edges in two dimensions, and a surface of triangles in three. */
#ifndef THUD_CLI_PLOT_BOUNDARY_H
#define THUD_CLI_PLOT_BOUNDARY_H

#include "experiments/cli/plot/body.h"

typedef struct {
  int from, to;
} edge;

/* Thinned, so that the cost of drawing it has a bound. */
typedef struct {
  edge *edges; /* The inner ones, each once; none when they are too many to tell apart. */
  size_t edge_count;
  int *loops[2]; /* The outer boundaries, then the holes: vertices, with -1 after each loop. */
  size_t loop_length[2];
} outline;

outline find_outline(figure *f, const body *b, int max_wired_triangles);

typedef struct {
  int vertices[3], cell;
} facet;

typedef struct {
  facet *facets; /* In no particular orientation. */
  size_t count;
  double edge_length; /* m: the mean, at rest */
} surface;

surface find_surface(figure *f, const body *b);

#endif
