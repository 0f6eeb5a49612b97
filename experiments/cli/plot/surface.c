/* A face that only one tetrahedron has is on the surface. Faces are sorted into a bucket for each
   vertex, so that time and memory grow as the mesh does. */
#include "experiments/cli/plot/boundary.h"

#include <stdlib.h>

/* Face 4 c + k of the mesh is that of cell c without its corner k. Its vertices come in order. */
static facet facet_of(const int *cells, int face) {
  const int *const corners = cells + (face - face % 4);
  const int a = corners[(face + 1) % 4], b = corners[(face + 2) % 4], c = corners[(face + 3) % 4];
  const int low = a < b ? (a < c ? a : c) : (b < c ? b : c);
  const int high = a > b ? (a > c ? a : c) : (b > c ? b : c);
  return (facet){{low, a + b + c - low - high, high}, face / 4};
}

static int compare_faces(const void *left, const void *right, void *cells) {
  const facet a = facet_of(*(const int **)cells, *(const int *)left);
  const facet b = facet_of(*(const int **)cells, *(const int *)right);
  return a.vertices[1] != b.vertices[1] ? a.vertices[1] - b.vertices[1]
                                        : a.vertices[2] - b.vertices[2];
}

/* Afterwards the faces whose lowest vertex is v end at ends[v], and start at ends[v - 1] or 0. */
static void fill_buckets(const body *b, int *ends, int *faces) {
  for (int face = 0; face < 4 * b->cell_count; face++)
    ends[facet_of(b->cells, face).vertices[0] + 1]++;
  for (int v = 0; v < b->vertex_count; v++)
    ends[v + 1] += ends[v];
  for (int face = 0; face < 4 * b->cell_count; face++)
    faces[ends[facet_of(b->cells, face).vertices[0]]++] = face;
}

/* Moves the faces that occur once to the front, and returns their number. */
static size_t keep_unshared(const body *b, const int *ends, int *faces) {
  const int *cells = b->cells;
  size_t count = 0;
  for (int v = 0, i = 0; v < b->vertex_count; v++) {
    qsort_r(faces + i, (size_t)(ends[v] - i), sizeof *faces, compare_faces, &cells);
    while (i < ends[v])
      if (i + 1 < ends[v] && compare_faces(&faces[i], &faces[i + 1], &cells) == 0)
        i += 2;
      else
        faces[count++] = faces[i++];
  }
  return count;
}

surface find_surface(figure *f, const body *b) {
  int *const ends = figure_take(f, (size_t)b->vertex_count + 1, sizeof *ends);
  int *const faces = figure_take(f, 4 * (size_t)b->cell_count, sizeof *faces);
  if (f->status)
    return (surface){0};
  fill_buckets(b, ends, faces);
  surface s = {.count = keep_unshared(b, ends, faces)};
  s.facets = figure_take(f, s.count, sizeof *s.facets);
  if (!s.facets)
    return (surface){0};
  for (size_t i = 0; i < s.count; i++) {
    s.facets[i] = facet_of(b->cells, faces[i]);
    const int *const v = s.facets[i].vertices;
    for (int k = 0; k < 3; k++)
      s.edge_length +=
          length(difference(b->rest[v[k]], b->rest[v[(k + 1) % 3]])) / (3 * (double)s.count);
  }
  return s;
}
