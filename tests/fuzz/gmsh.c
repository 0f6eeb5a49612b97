/* Whatever mesh is accepted must be accepted again from its own arrays, with no triangle turned. */
#include "scene/gmsh.h"
#include "fuzz.h"

#include <stdlib.h>
#include <string.h>

static void check_settled(const thud_mesh *mesh) {
  const int cells = thud_mesh_cell_count(mesh);
  thud_mesh *again = NULL;
  if (thud_mesh_create(2, thud_mesh_vertex_count(mesh), thud_mesh_points(mesh), cells,
                       thud_mesh_cells(mesh), &again, NULL) != THUD_OK ||
      memcmp(thud_mesh_cells(mesh), thud_mesh_cells(again), 3 * (size_t)cells * sizeof(int)) != 0)
    abort();
  thud_mesh_free(again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  char *const text = calloc(size + 1, 1);
  if (!text)
    abort();
  memcpy(text, data, size);
  thud_mesh *mesh = NULL;
  char *notes = NULL;
  thud_error error;
  if (thud_gmsh_parse(text, size, "m", 1, (thud_vec2){0, 0}, &mesh, &notes, &error) == THUD_OK)
    check_settled(mesh);
  thud_mesh_free(mesh);
  free(notes);
  free(text);
  return 0;
}
