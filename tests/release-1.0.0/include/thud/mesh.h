/* The rest shape of a body: a mesh of triangles. */
#ifndef THUD_MESH_H
#define THUD_MESH_H

#include <thud/base.h>

enum { THUD_MAX_VERTICES = 4000000, THUD_MAX_CELLS = 8000000 };

typedef struct thud_mesh thud_mesh;

/* Copies `dimension` coordinates (m) a vertex, and `dimension` + 1 vertex numbers, from 0, a cell.
   The dimension must be 2. Clockwise triangles are turned; a degenerate triangle and a vertex that
   no triangle uses are refused. */
THUD_API thud_status thud_mesh_create(int dimension, int vertex_count, const double *points,
                                      int cell_count, const int *cells, thud_mesh **mesh,
                                      thud_error *error);

/* A rectangle of `columns` x `rows` vertices, numbered from the bottom left with x fastest. */
THUD_API thud_status thud_mesh_create_grid(int columns, int rows, thud_vec2 size, thud_vec2 center,
                                           thud_mesh **mesh, thud_error *error);

/* Reads a Gmsh file, format 2.x or 4.1, ASCII or binary. A node at p lands at scale p + offset. */
THUD_API thud_status thud_mesh_read_gmsh(const char *path, double scale, thud_vec2 offset,
                                         thud_mesh **mesh, thud_error *error);

THUD_API void thud_mesh_free(thud_mesh *mesh);

THUD_API int thud_mesh_vertex_count(const thud_mesh *mesh);
THUD_API int thud_mesh_cell_count(const thud_mesh *mesh);

/* The mesh's own arrays, laid out as thud_mesh_create takes them. */
THUD_API const double *thud_mesh_points(const thud_mesh *mesh);
THUD_API const int *thud_mesh_cells(const thud_mesh *mesh);

#endif
