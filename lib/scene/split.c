#include "scene/split.h"

#include "model/mesh.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* Whether the cells are all of one orientation, and none is flat. */
static bool are_sound(int dimension, const double *points, const int *cells, int count) {
  int sum = 0;
  for (int cell = 0; cell < count; cell++) {
    const double *corners[4];
    for (int k = 0; k <= dimension; k++)
      corners[k] = &points[(size_t)dimension * (size_t)*cells++];
    sum += thud_cell_orientation(dimension, corners);
  }
  return abs(sum) == count;
}

/* Cuts from corner k. Returns that diagonal's length, or infinity for unsound halves. */
static double cut_quadrangle(const double *points, const int *corners, int k, int *cells) {
  const int halves[] = {corners[k], corners[k + 1], corners[k + 2],
                        corners[k], corners[k + 2], corners[(k + 3) % 4]};
  memcpy(cells, halves, sizeof halves);
  const double *const a = &points[2 * (size_t)corners[k]];
  const double *const c = &points[2 * (size_t)corners[k + 2]];
  return are_sound(2, points, cells, 2) ? hypot(a[0] - c[0], a[1] - c[1]) : INFINITY;
}

static int split_quadrangle(const double *points, const int *corners, int *cells) {
  const double first = cut_quadrangle(points, corners, 0, cells);
  const int shorter = cut_quadrangle(points, corners, 1, cells) < first;
  return isfinite(cut_quadrangle(points, corners, shorter, cells)) ? 2 : 0;
}

/* The faces of a pyramid, a prism and a hexahedron, each counter-clockwise from outside. A triangle
   repeats its last corner. */
static const struct {
  int count;
  int corners[6][4];
} faces[THUD_MAX_CORNERS + 1] = {
    [5] = {5, {{0, 3, 2, 1}, {0, 1, 4, 4}, {1, 2, 4, 4}, {2, 3, 4, 4}, {3, 0, 4, 4}}},
    [6] = {5, {{0, 2, 1, 1}, {3, 4, 5, 5}, {0, 1, 4, 3}, {1, 2, 5, 4}, {2, 0, 3, 5}}},
    [8] = {6, {{0, 3, 2, 1}, {4, 5, 6, 7}, {0, 1, 5, 4}, {1, 2, 6, 5}, {2, 3, 7, 6}, {3, 0, 4, 7}}},
};

static int place_of_least(const int *vertices, int count) {
  int least = 0;
  for (int i = 1; i < count; i++)
    least = vertices[i] < vertices[least] ? i : least;
  return least;
}

/* Each face is cut from its vertex of least number, so two elements cut a shared face alike. The
   element's own least vertex is then joined to the triangles of the faces that do not hold it. */
static int split_volume(const int *corners, int corner_count, int *cells) {
  const int apex = corners[place_of_least(corners, corner_count)];
  int count = 0;
  for (int f = 0; f < faces[corner_count].count; f++) {
    int face[4];
    for (int k = 0; k < 4; k++)
      face[k] = corners[faces[corner_count].corners[f][k]];
    const int least = place_of_least(face, 4);
    for (int k = 1; k <= 2 && face[least] != apex; k++) {
      const int cell[] = {apex, face[least], face[(least + k) % 4], face[(least + k + 1) % 4]};
      if (cell[1] != cell[2] && cell[2] != cell[3] && cell[3] != cell[1])
        memcpy(&cells[4 * (size_t)count++], cell, sizeof cell);
    }
  }
  return count;
}

int thud_split_element(int dimension, const double *points, const int *corners, int corner_count,
                       int *cells) {
  int count = 1;
  if (corner_count == dimension + 1)
    memcpy(cells, corners, (size_t)corner_count * sizeof *cells);
  else if (dimension == 2)
    return split_quadrangle(points, corners, cells);
  else
    count = split_volume(corners, corner_count, cells);
  return are_sound(dimension, points, cells, count) ? count : 0;
}
