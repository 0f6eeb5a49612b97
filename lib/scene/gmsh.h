/* Gmsh files: first their nodes and elements as listed, then the mesh that those describe. */
#ifndef THUD_SCENE_GMSH_H
#define THUD_SCENE_GMSH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <thud/mesh.h>

/* A file may list more than the mesh keeps: edge nodes, lines, and repeated elements. */
enum {
  THUD_MAX_MESH_BYTES = 1 << 30,
  THUD_MAX_GMSH_NODES = 4 * THUD_MAX_VERTICES,
  THUD_MAX_GMSH_ELEMENTS = 2 * THUD_MAX_CELLS
};

typedef struct {
  int64_t tag;
  double x, y, z;
} thud_gmsh_node;

/* A triangle or a quadrangle. */
typedef struct {
  int64_t tag;
  int64_t corners[4]; /* Node tags. */
  int corner_count;
  bool high_order;
} thud_gmsh_face;

typedef struct {
  thud_gmsh_node *nodes;
  size_t node_count;
  thud_gmsh_face *faces;
  size_t face_count;
} thud_gmsh_lists;

/* `data[size]` must be NUL. The caller zeroes the lists, and frees them whatever the status. */
thud_status thud_gmsh_list(const char *data, size_t size, const char *name, thud_gmsh_lists *lists,
                           thud_error *error);

/* As thud_mesh_read_gmsh, and adds to `*notes` what was dropped or split. */
thud_status thud_gmsh_read(const char *path, double scale, thud_vec2 offset, thud_mesh **mesh,
                           char **notes, thud_error *error);

/* Likewise from memory; `data[size]` must be NUL. */
thud_status thud_gmsh_parse(const char *data, size_t size, const char *name, double scale,
                            thud_vec2 offset, thud_mesh **mesh, char **notes, thud_error *error);

#endif
