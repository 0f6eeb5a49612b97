#include "model/mesh.h"

#include "base/error.h"
#include "model/ranges.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* A triangle is degenerate when its height is below this share of its longest edge, or is lost in
   the rounding of its coordinates. */
#define LEAST_ASPECT 1.0e-12
#define COORDINATE_NOISE (8 * DBL_EPSILON)

struct thud_mesh {
  int vertex_count, cell_count;
  double *points;
  int *cells;
};

static double squared_distance(const double *a, const double *b) {
  return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]);
}

int thud_triangle_orientation(const double *a, const double *b, const double *c) {
  const double twice_area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
  const double longest =
      sqrt(fmax(squared_distance(a, b), fmax(squared_distance(b, c), squared_distance(c, a))));
  const double least_height =
      fmax(LEAST_ASPECT * longest, COORDINATE_NOISE * fmax(fabs(a[0]), fabs(a[1])));
  if (!(fabs(twice_area) > least_height * longest))
    return 0;
  return twice_area > 0 ? 1 : -1;
}

static thud_status allocate(int64_t vertex_count, int64_t cell_count, thud_mesh **result,
                            thud_error *error) {
  if (vertex_count > THUD_MAX_VERTICES || cell_count > THUD_MAX_CELLS)
    return THUD_FAIL(error, THUD_TOO_LARGE,
                     "the mesh has %lld vertices and %lld triangles; the limits are %d and %d",
                     (long long)vertex_count, (long long)cell_count, THUD_MAX_VERTICES,
                     THUD_MAX_CELLS);
  thud_mesh *const mesh = malloc(sizeof *mesh);
  if (!mesh)
    return THUD_FAIL_NO_MEMORY(error);
  *mesh = (thud_mesh){(int)vertex_count, (int)cell_count,
                      calloc(2 * (size_t)vertex_count, sizeof *mesh->points),
                      calloc(3 * (size_t)cell_count, sizeof *mesh->cells)};
  if (!mesh->points || !mesh->cells) {
    thud_mesh_free(mesh);
    return THUD_FAIL_NO_MEMORY(error);
  }
  *result = mesh;
  return THUD_OK;
}

static thud_status check_points(const thud_mesh *mesh, thud_error *error) {
  for (int i = 0; i < 2 * mesh->vertex_count; i++)
    if (!(fabs(mesh->points[i]) <= THUD_MAX_COORDINATE))
      return THUD_FAIL(error, THUD_INVALID_INPUT,
                       "vertex %d is not finite, or lies more than %g m from an axis", i / 2,
                       THUD_MAX_COORDINATE);
  return THUD_OK;
}

static thud_status orient_cell(thud_mesh *mesh, int cell, bool *used, thud_error *error) {
  int *const corners = &mesh->cells[3 * (size_t)cell];
  const double *points[3];
  for (int k = 0; k < 3; k++) {
    if (corners[k] < 0 || corners[k] >= mesh->vertex_count)
      return THUD_FAIL(error, THUD_INVALID_INPUT,
                       "triangle %d uses vertex %d, but the vertices are 0 to %d", cell, corners[k],
                       mesh->vertex_count - 1);
    used[corners[k]] = true;
    points[k] = &mesh->points[2 * (size_t)corners[k]];
  }
  const int orientation = thud_triangle_orientation(points[0], points[1], points[2]);
  if (orientation == 0)
    return THUD_FAIL(error, THUD_INVALID_INPUT, "triangle %d is degenerate: it has no area", cell);
  if (orientation < 0) {
    const int second = corners[1];
    corners[1] = corners[2];
    corners[2] = second;
  }
  return THUD_OK;
}

/* Hands over a mesh that is sound, and frees one that is not. */
static thud_status finish(thud_mesh *mesh, thud_mesh **result, thud_error *error) {
  bool *const used = calloc((size_t)mesh->vertex_count, sizeof *used);
  thud_status status = check_points(mesh, error);
  if (!used)
    status = THUD_FAIL_NO_MEMORY(error);
  for (int cell = 0; status == THUD_OK && cell < mesh->cell_count; cell++)
    status = orient_cell(mesh, cell, used, error);
  for (int vertex = 0; status == THUD_OK && vertex < mesh->vertex_count; vertex++)
    if (!used[vertex])
      status = THUD_FAIL(error, THUD_INVALID_INPUT,
                         "vertex %d is in no triangle, so it would have no mass", vertex);
  free(used);
  if (status == THUD_OK)
    *result = mesh;
  else
    thud_mesh_free(mesh);
  return status;
}

thud_status thud_mesh_create(int dimension, int vertex_count, const double *points, int cell_count,
                             const int *cells, thud_mesh **mesh, thud_error *error) {
  *mesh = NULL;
  if (dimension != 2)
    return THUD_FAIL(error, THUD_INVALID_INPUT, "a mesh has dimension 2, not %d", dimension);
  if (vertex_count < 3 || cell_count < 1 || !points || !cells)
    return THUD_FAIL(error, THUD_INVALID_INPUT, "a mesh needs at least 3 vertices and 1 triangle");
  thud_mesh *copy = NULL;
  const thud_status status = allocate(vertex_count, cell_count, &copy, error);
  if (status != THUD_OK)
    return status;
  memcpy(copy->points, points, 2 * (size_t)vertex_count * sizeof *points);
  memcpy(copy->cells, cells, 3 * (size_t)cell_count * sizeof *cells);
  return finish(copy, mesh, error);
}

thud_status thud_mesh_create_grid(int columns, int rows, thud_vec2 size, thud_vec2 center,
                                  thud_mesh **mesh, thud_error *error) {
  *mesh = NULL;
  if (columns < 2 || rows < 2 || !(size.x > 0 && size.y > 0))
    return THUD_FAIL(error, THUD_INVALID_INPUT,
                     "a grid needs at least 2 x 2 vertices, and a size above 0");
  thud_mesh *grid = NULL;
  const thud_status status =
      allocate((int64_t)columns * rows, 2 * (int64_t)(columns - 1) * (rows - 1), &grid, error);
  if (status != THUD_OK)
    return status;
  double *point = grid->points;
  int *cell = grid->cells;
  for (int j = 0; j < rows; j++)
    for (int i = 0; i < columns; i++) {
      *point++ = ((double)i / (columns - 1) - 0.5) * size.x + center.x;
      *point++ = ((double)j / (rows - 1) - 0.5) * size.y + center.y;
      if (i + 1 < columns && j + 1 < rows) {
        const int a = j * columns + i;
        const int pair[6] = {a, a + 1, a + columns, a + 1, a + columns + 1, a + columns};
        memcpy(cell, pair, sizeof pair);
        cell += 6;
      }
    }
  return finish(grid, mesh, error);
}

void thud_mesh_free(thud_mesh *mesh) {
  if (!mesh)
    return;
  free(mesh->points);
  free(mesh->cells);
  free(mesh);
}

int thud_mesh_vertex_count(const thud_mesh *mesh) {
  return mesh->vertex_count;
}

int thud_mesh_cell_count(const thud_mesh *mesh) {
  return mesh->cell_count;
}

const double *thud_mesh_points(const thud_mesh *mesh) {
  return mesh->points;
}

const int *thud_mesh_cells(const thud_mesh *mesh) {
  return mesh->cells;
}
