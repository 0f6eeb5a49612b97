/* Nested dissection by straight cuts, with CHOLMOD's constrained minimum degree inside the pieces.
   METIS would do the cutting too, but it reseeds the caller's rand(). */
#include "solve/linear/ordering.h"

#include "base/vector.h"
#include "solve/linear/matrix.h"

#include <cholmod.h>
#include <math.h>
#include <string.h>

enum { LARGEST_PIECE = 100, DEEPEST_CUT = 60, DIRECTIONS = 4 };

typedef struct {
  int first, end, depth;
} piece;

typedef struct {
  const thud_vec2 *points;
  thud_matrix graph;
  int *vertices, *spare; /* Each piece is a range of `vertices`. */
  int *owner;            /* Where each vertex's piece begins, which also ranks the pieces. */
  thud_part *side;
  int *half; /* The side of the first cut that each vertex is on. */
} dissection;

/* Cuts a piece through its centroid. The seam is the second side's end of every edge that crosses.
   Sets `side` and `counts`, and returns a cost that favours a short seam and even sides. */
static double cut(const dissection *d, piece p, int direction, int counts[THUD_PARTS]) {
  static const thud_vec2 normals[DIRECTIONS] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
  double mean = 0;
  for (int k = p.first; k < p.end; k++)
    mean += vec_dot(normals[direction], d->points[d->vertices[k]]);
  mean /= p.end - p.first;
  for (int k = p.first; k < p.end; k++) {
    const int v = d->vertices[k];
    const bool first = vec_dot(normals[direction], d->points[v]) < mean;
    d->side[v] = first ? THUD_FIRST_HALF : THUD_SECOND_HALF;
  }
  for (int k = p.first; k < p.end; k++) {
    const int v = d->vertices[k];
    for (int e = d->graph.row_start[v]; e < d->graph.row_start[v + 1]; e++) {
      const int w = d->graph.columns[e];
      if (d->owner[w] == p.first &&
          (d->side[v] == THUD_FIRST_HALF) != (d->side[w] == THUD_FIRST_HALF))
        d->side[d->side[v] == THUD_FIRST_HALF ? w : v] = THUD_SEAM;
    }
  }
  memset(counts, 0, THUD_PARTS * sizeof *counts);
  for (int k = p.first; k < p.end; k++)
    counts[d->side[d->vertices[k]]]++;
  const double balance = (double)counts[THUD_FIRST_HALF] * counts[THUD_SECOND_HALF];
  return balance > 0 ? (counts[THUD_SEAM] + 1) / balance : HUGE_VAL;
}

/* Rearranges a piece into two sides and a seam, and returns their ranges; false if no cut parts it. */
static bool split(const dissection *d, piece p, thud_partition *ranges) {
  int counts[THUD_PARTS], best = -1;
  double least = HUGE_VAL;
  for (int direction = 0; direction < DIRECTIONS; direction++) {
    const double cost = cut(d, p, direction, counts);
    if (cost < least) {
      least = cost;
      best = direction;
    }
  }
  if (best < 0)
    return false;
  cut(d, p, best, counts);
  ranges->start[0] = p.first;
  for (int part = 0; part < THUD_PARTS; part++)
    ranges->start[part + 1] = ranges->start[part] + counts[part];
  thud_partition cursor = *ranges;
  for (int k = p.first; k < p.end; k++) {
    const int v = d->vertices[k];
    d->spare[cursor.start[d->side[v]]++] = v;
    d->owner[v] = ranges->start[d->side[v]];
  }
  memcpy(d->vertices + p.first, d->spare + p.first, (size_t)(p.end - p.first) * sizeof(int));
  return true;
}

static thud_partition dissect(const dissection *d) {
  const int count = d->graph.size;
  thud_partition parts = {{0, 0, 0, count}}, ranges;
  for (int v = 0; v < count; v++) {
    d->vertices[v] = v;
    d->half[v] = THUD_SEAM;
  }
  piece stack[DEEPEST_CUT + 1] = {{0, count, 0}};
  for (int height = 1; height > 0;) {
    const piece p = stack[--height];
    if (p.end - p.first <= LARGEST_PIECE || p.depth == DEEPEST_CUT || !split(d, p, &ranges))
      continue;
    if (p.depth == 0) {
      parts = ranges;
      for (int v = 0; v < count; v++)
        d->half[v] = (int)d->side[v];
    }
    for (int part = THUD_FIRST_HALF; part < THUD_SEAM; part++)
      stack[height++] = (piece){ranges.start[part], ranges.start[part + 1], p.depth + 1};
  }
  return parts;
}

/* Orders within the pieces, then by the elimination tree, which puts columns of one pattern side by
   side. Sorting that by half keeps each column after its descendants, and so keeps the fill. */
static bool refine(const dissection *d, thud_partition parts, int *order) {
  const size_t count = (size_t)d->graph.size;
  cholmod_sparse graph = {.nrow = count,
                          .ncol = count,
                          .nzmax = (size_t)d->graph.row_start[count],
                          .p = d->graph.row_start,
                          .i = d->graph.columns,
                          .stype = 1,
                          .xtype = CHOLMOD_PATTERN,
                          .sorted = true,
                          .packed = true};
  cholmod_common common;
  cholmod_start(&common);
  common.print = 0;
  common.supernodal = CHOLMOD_SIMPLICIAL;
  common.nmethods = 1;
  common.method[0].ordering = CHOLMOD_GIVEN;
  cholmod_factor *tree = NULL;
  if (cholmod_camd(&graph, NULL, 0, d->owner, d->spare, &common))
    tree = cholmod_analyze_p(&graph, d->spare, NULL, 0, &common);
  const bool done = tree != NULL;
  for (size_t k = 0; done && k < count; k++) {
    const int v = ((const int *)tree->Perm)[k];
    order[parts.start[d->half[v]]++] = v;
  }
  cholmod_free_factor(&tree, &common);
  cholmod_finish(&common);
  return done;
}

bool thud_order_vertices(const thud_model *model, int *order, thud_partition *parts) {
  const int count = model->vertex_count;
  thud_pool pool = {0};
  dissection d = {.points = model->start,
                  .vertices = THUD_TAKE(&pool, int, count),
                  .spare = THUD_TAKE(&pool, int, count),
                  .owner = THUD_TAKE(&pool, int, count),
                  .side = THUD_TAKE(&pool, thud_part, count),
                  .half = THUD_TAKE(&pool, int, count)};
  bool done = !pool.failed && thud_matrix_init(&d.graph, &pool, (thud_partition){{0, 0, 0, count}},
                                               model->elements, model->element_count);
  if (done) {
    *parts = dissect(&d);
    done = refine(&d, *parts, order);
  }
  thud_pool_release(&pool);
  return done;
}
