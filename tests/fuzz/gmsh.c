/* Whatever mesh is accepted must be accepted again from its own arrays, with no cell turned. Its
   groups must hold only its own cells and vertices. */
#include "scene/gmsh.h"
#include "fuzz.h"

#include <stdlib.h>
#include <string.h>

static void check_settled(const thud_mesh *mesh) {
  const int dimension = thud_mesh_dimension(mesh), cells = thud_mesh_cell_count(mesh);
  const size_t size = (size_t)(dimension + 1) * (size_t)cells * sizeof(int);
  thud_mesh *again = NULL;
  if (thud_mesh_create(dimension, thud_mesh_vertex_count(mesh), thud_mesh_points(mesh), cells,
                       thud_mesh_cells(mesh), &again, NULL) != THUD_OK ||
      memcmp(thud_mesh_cells(mesh), thud_mesh_cells(again), size) != 0)
    abort();
  thud_mesh_free(again);
}

static void check_groups(const thud_mesh *mesh, const thud_groups *groups) {
  for (size_t g = 0; g < groups->count; g++) {
    const thud_group *const group = &groups->items[g];
    const int end = group->dimension == thud_mesh_dimension(mesh) ? thud_mesh_cell_count(mesh)
                                                                  : thud_mesh_vertex_count(mesh);
    for (size_t i = 0; i < group->member_count; i++)
      if (group->members[i] < 0 || group->members[i] >= end)
        abort();
  }
  thud_groups_describe(groups, 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  char *const text = calloc(size + 1, 1);
  if (!text)
    abort();
  memcpy(text, data, size);
  thud_mesh *mesh = NULL;
  thud_groups groups = {0};
  char *notes = NULL;
  thud_error error;
  const thud_gmsh_request request = {.scale = 1, .groups = &groups, .notes = &notes};
  if (thud_gmsh_parse(text, size, "m", request, &mesh, &error) == THUD_OK) {
    check_settled(mesh);
    check_groups(mesh, &groups);
  }
  thud_mesh_free(mesh);
  thud_pool_release(&groups.pool);
  free(notes);
  free(text);
  return 0;
}
