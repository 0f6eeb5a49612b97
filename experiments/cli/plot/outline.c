/* A mesh's edges and boundary loops, thinned so that a drawing's cost has a bound. */
#include "experiments/cli/plot/view.h"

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
static void add_loop(outline *shape, const int *loop, size_t length, size_t stride) {
  const thud_vec2 *const rest = (const thud_vec2 *)thud_mesh_points(shape->run->mesh);
  double area = 0;
  for (size_t i = 1; i + 1 < length; i++) {
    const thud_vec2 o = rest[loop[0]], a = rest[loop[i]], b = rest[loop[i + 1]];
    area += (a.x - o.x) * (b.y - o.y) - (a.y - o.y) * (b.x - o.x);
  }
  const bool hole = area < 0;
  int *const list = shape->loops[hole];
  size_t *const used = &shape->loop_length[hole];
  for (size_t i = 0; i < length; i += stride)
    list[(*used)++] = loop[i];
  list[(*used)++] = loop[0];
  list[(*used)++] = -1;
}

static void chain_loops(figure *f, outline *shape, edge *boundary, size_t count) {
  int *const loop = figure_take(f, count, sizeof(int));
  shape->loops[0] = figure_take(f, 3 * count, sizeof(int));
  shape->loops[1] = figure_take(f, 3 * count, sizeof(int));
  const size_t stride = count / MAX_BOUNDARY_POINTS + 1;
  for (size_t start = 0; !f->status && start < count; start++) {
    size_t length = 0;
    for (edge *e = &boundary[start]; e && e->to != USED;) {
      const int next = e->to;
      loop[length++] = e->from;
      e->to = USED;
      e = next == loop[0] ? NULL : leaving(boundary, count, next);
    }
    if (length > 2 * stride)
      add_loop(shape, loop, length, stride);
  }
}

outline view_outline(figure *f, const thud_trajectory *run, int max_triangles) {
  const size_t count = 3 * (size_t)run->cell_count;
  const bool wired = run->cell_count <= max_triangles;
  edge *const all = figure_take(f, count, sizeof(edge));
  edge *const boundary = figure_take(f, count, sizeof(edge));
  outline shape = {.run = run, .edges = figure_take(f, wired ? count : 1, sizeof(edge))};
  if (f->status)
    return shape;
  const int *const corners = thud_mesh_cells(run->mesh);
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
  chain_loops(f, &shape, boundary, boundary_count);
  return shape;
}
