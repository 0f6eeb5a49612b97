/* A mesh's edges and boundary loops, thinned so that a drawing's cost has a bound. */
#include "experiments/cli/plot/boundary.h"

#include <stdlib.h>

enum { MAX_BOUNDARY_POINTS = 3000, USED = -1 };

static int compare_edges(const void *first, const void *second) {
  const edge *const a = first, *const b = second;
  return a->from != b->from ? a->from - b->from : a->to - b->to;
}

/* An edge of the sorted list that leaves the vertex and is not used yet, or NULL. */
static edge *leaving(edge *edges, size_t count, int vertex) {
  size_t low = 0;
  for (size_t high = count; low < high;) {
    const size_t middle = (low + high) / 2;
    if (edges[middle].from < vertex)
      low = middle + 1;
    else
      high = middle;
  }
  while (low < count && edges[low].from == vertex && edges[low].to == USED)
    low++;
  return low < count && edges[low].from == vertex ? &edges[low] : NULL;
}

/* Triangles are counter-clockwise, so the loop of a hole encloses a negative area. */
static void add_loop(outline *shape, const thud_vec3 *rest, const int *loop, size_t count,
                     size_t stride) {
  double area = 0;
  for (size_t i = 1; i + 1 < count; i++)
    area += cross(difference(rest[loop[i]], rest[loop[0]]),
                  difference(rest[loop[i + 1]], rest[loop[0]]))
                .z;
  const bool hole = area < 0;
  int *const list = shape->loops[hole];
  size_t *const used = &shape->loop_length[hole];
  for (size_t i = 0; i < count; i += stride)
    list[(*used)++] = loop[i];
  list[(*used)++] = loop[0];
  list[(*used)++] = -1;
}

static void chain_loops(figure *f, const body *b, outline *shape, edge *boundary, size_t count) {
  int *const loop = figure_take(f, count, sizeof(int));
  shape->loops[0] = figure_take(f, 3 * count, sizeof(int));
  shape->loops[1] = figure_take(f, 3 * count, sizeof(int));
  const size_t stride = count / MAX_BOUNDARY_POINTS + 1;
  for (size_t start = 0; !f->status && start < count; start++) {
    size_t visited = 0;
    for (edge *e = &boundary[start]; e && e->to != USED;) {
      const int next = e->to;
      loop[visited++] = e->from;
      e->to = USED;
      e = next == loop[0] ? NULL : leaving(boundary, count, next);
    }
    if (visited > 2 * stride)
      add_loop(shape, b->rest, loop, visited, stride);
  }
}

outline find_outline(figure *f, const body *b, int max_wired_triangles) {
  const size_t count = 3 * (size_t)b->cell_count;
  const bool wired = b->cell_count <= max_wired_triangles;
  edge *const all = figure_take(f, count, sizeof(edge));
  edge *const boundary = figure_take(f, count, sizeof(edge));
  outline shape = {.edges = figure_take(f, wired ? count : 1, sizeof(edge))};
  if (f->status)
    return shape;
  const int *const corners = b->cells;
  for (size_t i = 0; i < count; i++)
    all[i] = (edge){corners[i], corners[i % 3 == 2 ? i - 2 : i + 1]};
  qsort(all, count, sizeof *all, compare_edges);
  size_t boundary_count = 0;
  for (size_t i = 0; i < count; i++) {
    if (!bsearch(&(edge){all[i].to, all[i].from}, all, count, sizeof *all, compare_edges))
      boundary[boundary_count++] = all[i];
    else if (wired && all[i].from < all[i].to)
      shape.edges[shape.edge_count++] = all[i];
  }
  chain_loops(f, b, &shape, boundary, boundary_count);
  return shape;
}
