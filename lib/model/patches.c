#include "model/patches.h"

#include "base/buckets.h"

static bool has_patches(const thud_model_input *in) {
  for (int s = 0; s < in->solid_count; s++)
    if (in->solids[s].bulk > 0)
      return true;
  return false;
}

/* Sorting the cells by solid, and then their corners by vertex, leaves each patch in one run. */
static void group_corners(thud_model_input *in, thud_pool *pool, thud_pool *scratch) {
  const int width = in->dimension + 1, count = width * in->cell_count;
  const thud_buckets by_solid =
      thud_sort_into_buckets(scratch, in->cell_solids, in->cell_count, in->solid_count);
  int *const vertices = THUD_TAKE(scratch, int, count);
  if (scratch->failed)
    return;
  for (int k = 0; k < count; k++) {
    const int cell = by_solid.items[k / width];
    vertices[k] =
        in->solids[in->cell_solids[cell]].bulk > 0 ? in->corners[width * cell + k % width] : -1;
  }
  const thud_buckets by_vertex = thud_sort_into_buckets(scratch, vertices, count, in->vertex_count);
  if (scratch->failed)
    return;
  const int members = by_vertex.start[in->vertex_count];
  int *const start = THUD_TAKE(pool, int, members + 1), *const cells =
                                                            THUD_TAKE(pool, int, members);
  if (pool->failed)
    return;
  for (int k = 0; k < members; k++) {
    cells[k] = by_solid.items[by_vertex.items[k] / width];
    if (k == by_vertex.start[vertices[by_vertex.items[k]]] ||
        in->cell_solids[cells[k]] != in->cell_solids[cells[k - 1]])
      start[in->patch_count++] = k;
  }
  start[in->patch_count] = members;
  in->patch_start = start;
  in->patch_cells = cells;
}

void thud_find_patches(thud_model_input *input, thud_pool *pool) {
  static const int none[] = {0};
  input->patch_count = 0;
  input->patch_start = input->patch_cells = none;
  if (!has_patches(input))
    return;
  thud_pool scratch = {0};
  group_corners(input, pool, &scratch);
  pool->failed |= scratch.failed;
  thud_pool_release(&scratch);
}
