/* Nested dissection by flat cuts, with constrained minimum degree inside the pieces. METIS would do
   the cutting too, but it reseeds the caller's rand(). */
#include "solve/linear/ordering.h"

#include "solve/linear/suitesparse.h"

#include <math.h>
#include <string.h>

enum { LARGEST_PIECE = 100, DEEPEST_CUT = 60, LEAST_LEAF_PART = 1500 };

/* Those of the plane come first. */
enum { PLANE_NORMALS = 4, SPACE_NORMALS = 13 };
static const double normals[SPACE_NORMALS][3] = {
    {1, 0, 0}, {0, 1, 0},  {1, 1, 0}, {1, -1, 0}, {0, 0, 1},  {1, 0, 1},  {1, 0, -1},
    {0, 1, 1}, {0, 1, -1}, {1, 1, 1}, {1, 1, -1}, {1, -1, 1}, {1, -1, -1}};

typedef enum { BEHIND, AHEAD, SEPARATOR, SIDES } side;

typedef struct {
  int first, end, depth, part;
} piece;

typedef struct {
  int dimension, normal_count;
  const double *points;
  thud_matrix graph;
  int *vertices, *spare; /* Each piece is a range of `vertices`. */
  int *owner;            /* Where each vertex's piece begins, which also ranks the pieces. */
  int *part;
  unsigned *ahead, *separating; /* Of each vertex, with a bit for the cut along each normal. */
} dissection;

/* Cuts a piece through its centroid along every normal at once. The separator is the end that is
   ahead of every edge that crosses. */
static void try_cuts(const dissection *d, piece p) {
  double centroid[3] = {0};
  for (int k = p.first; k < p.end; k++)
    for (int i = 0; i < d->dimension; i++)
      centroid[i] += d->points[d->vertices[k] * d->dimension + i] / (p.end - p.first);
  for (int k = p.first; k < p.end; k++) {
    const int v = d->vertices[k];
    d->ahead[v] = d->separating[v] = 0;
    for (int n = 0; n < d->normal_count; n++) {
      double height = 0;
      for (int i = 0; i < d->dimension; i++)
        height += normals[n][i] * (d->points[v * d->dimension + i] - centroid[i]);
      d->ahead[v] |= (unsigned)(height >= 0) << n;
    }
  }
  for (int k = p.first; k < p.end; k++) {
    const int v = d->vertices[k];
    for (int e = d->graph.row_start[v]; e < d->graph.row_start[v + 1]; e++) {
      const int w = d->graph.columns[e];
      if (d->owner[w] == p.first) {
        d->separating[v] |= d->ahead[v] & ~d->ahead[w];
        d->separating[w] |= d->ahead[w] & ~d->ahead[v];
      }
    }
  }
}

static side side_of(const dissection *d, int v, int normal) {
  return (d->separating[v] >> normal & 1) ? SEPARATOR : (side)(d->ahead[v] >> normal & 1);
}

/* Rearranges a piece by the sides of the cut with a small separator and even halves, and sets where
   each side starts. False if no cut parts it. */
static bool split(const dissection *d, piece p, int start[SIDES]) {
  try_cuts(d, p);
  int best = -1;
  double least = HUGE_VAL;
  for (int n = 0; n < d->normal_count; n++) {
    int counts[SIDES] = {0};
    for (int k = p.first; k < p.end; k++)
      counts[side_of(d, d->vertices[k], n)]++;
    const double cost = (counts[SEPARATOR] + 1) / ((double)counts[BEHIND] * counts[AHEAD]);
    if (cost < least) {
      least = cost;
      best = n;
      start[BEHIND] = p.first;
      start[AHEAD] = p.first + counts[BEHIND];
      start[SEPARATOR] = p.end - counts[SEPARATOR];
    }
  }
  if (best < 0)
    return false;
  int cursor[SIDES] = {start[BEHIND], start[AHEAD], start[SEPARATOR]};
  for (int k = p.first; k < p.end; k++) {
    const int v = d->vertices[k];
    const side s = side_of(d, v, best);
    d->spare[cursor[s]++] = v;
    d->owner[v] = start[s];
  }
  memcpy(d->vertices + p.first, d->spare + p.first, (size_t)(p.end - p.first) * sizeof(int));
  return true;
}

static void dissect(const dissection *d, const thud_partition *parts) {
  for (int v = 0; v < d->graph.size; v++)
    d->vertices[v] = v;
  const int leaves = thud_leaf_count(parts);
  piece stack[DEEPEST_CUT + 1] = {{0, d->graph.size, 0, parts->count - 1}};
  for (int height = 1; height > 0;) {
    const piece p = stack[--height];
    for (int k = p.first; k < p.end; k++)
      d->part[d->vertices[k]] = p.part;
    int start[SIDES] = {0};
    if (p.end - p.first <= LARGEST_PIECE || p.depth == DEEPEST_CUT || !split(d, p, start))
      continue;
    for (int s = BEHIND; s <= AHEAD; s++)
      stack[height++] = (piece){start[s], start[s + 1], p.depth + 1,
                                p.part < leaves ? p.part : 2 * (p.part - leaves) + s};
  }
}

/* Keeps each column after its descendants in the elimination tree, and so keeps the fill. */
static void sort_by_part(const dissection *d, int *order, thud_partition *parts) {
  for (int v = 0; v < d->graph.size; v++)
    parts->start[d->part[v] + 1]++;
  for (int part = 0; part < parts->count; part++)
    parts->start[part + 1] += parts->start[part];
  thud_partition cursor = *parts;
  for (int k = 0; k < d->graph.size; k++)
    order[cursor.start[d->part[d->vertices[k]]]++] = d->vertices[k];
}

bool thud_order_vertices(int dimension, int vertex_count, const double *points,
                         thud_cliques cliques, int *order, thud_partition *parts) {
  thud_pool pool = {0};
  dissection d = {.dimension = dimension,
                  .normal_count = dimension == 2 ? PLANE_NORMALS : SPACE_NORMALS,
                  .points = points,
                  .vertices = THUD_TAKE(&pool, int, vertex_count),
                  .spare = THUD_TAKE(&pool, int, vertex_count),
                  .owner = THUD_TAKE(&pool, int, vertex_count),
                  .part = THUD_TAKE(&pool, int, vertex_count),
                  .ahead = THUD_TAKE(&pool, unsigned, vertex_count),
                  .separating = THUD_TAKE(&pool, unsigned, vertex_count)};
  *parts = (thud_partition){.count = 1};
  while (parts->count < THUD_MAX_PARTS && vertex_count / (parts->count + 1) >= LEAST_LEAF_PART)
    parts->count = 2 * parts->count + 1;
  bool done =
      thud_matrix_init(&d.graph, &pool, 0, &(thud_partition){1, {0, vertex_count}}, cliques);
  if (done)
    dissect(&d, parts);
  /* The wrong CHOLMOD must not be called. thud_linear_create reports it. */
  if (done && thud_check_cholmod(NULL) == THUD_OK)
    done = thud_minimum_degree(&d.graph, d.owner, d.vertices);
  if (done)
    sort_by_part(&d, order, parts);
  thud_pool_release(&pool);
  return done;
}
