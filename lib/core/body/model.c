#include "core/body/model.h"

static bool is_positive(double x) {
  return x > 0.0 && thud_finite(x);
}

static bool is_nonnegative(double x) {
  return x >= 0.0 && thud_finite(x);
}

static bool is_finite(thud_vec3 v) {
  return thud_finite(v.x) && thud_finite(v.y) && thud_finite(v.z);
}

static bool counts_are_valid(thud_model_input in) {
  return (in.dimension == 2 || in.dimension == 3) && in.dimension < in.vertex_count &&
         in.vertex_count <= THUD_MAX_VERTICES && 1 <= in.cell_count &&
         in.cell_count <= THUD_MAX_CELLS && 1 <= in.solid_count &&
         in.solid_count <= THUD_MAX_MATERIALS && 0 <= in.patch_count &&
         in.patch_count <= 4 * THUD_MAX_CELLS && 0 <= in.plane_count &&
         in.plane_count <= THUD_MAX_WALLS;
}

static bool all_below(const int *indices, int count, int limit) {
  for (int k = 0; k < count; k++)
    if (indices[k] < 0 || indices[k] >= limit)
      return false;
  return true;
}

static bool patches_are_valid(thud_model_input in) {
  for (int p = 0; p < in.patch_count; p++)
    if (in.patch_start[p] >= in.patch_start[p + 1])
      return false;
  if (in.patch_start[0] != 0 ||
      !all_below(in.patch_cells, in.patch_start[in.patch_count], in.cell_count))
    return false;
  for (int p = 0; p < in.patch_count; p++)
    for (int k = in.patch_start[p] + 1; k < in.patch_start[p + 1]; k++)
      if (in.cell_solids[in.patch_cells[k]] != in.cell_solids[in.patch_cells[k - 1]])
        return false;
  return true;
}

static bool plane_is_valid(int dimension, thud_plane plane) {
  const thud_vec3 n = plane.normal;
  return is_finite(plane.point) && is_finite(n) && (n.x != 0.0 || n.y != 0.0 || n.z != 0.0) &&
         (dimension == 3 || (n.z == 0.0 && plane.point.z == 0.0));
}

static bool solid_is_valid(int dimension, thud_solid s) {
  return is_positive(s.lame.mu) && is_nonnegative(s.lame.lambda) && is_nonnegative(s.bulk) &&
         is_nonnegative(s.damping) && is_positive(s.density) && is_positive(s.thickness) &&
         (dimension == 2 || (s.lame.lambda >= s.lame.mu && s.thickness == 1.0));
}

static bool input_is_valid(thud_model_input in) {
  if (!counts_are_valid(in) ||
      !all_below(in.corners, (in.dimension + 1) * in.cell_count, in.vertex_count) ||
      !all_below(in.cell_solids, in.cell_count, in.solid_count) || !patches_are_valid(in))
    return false;
  for (int s = 0; s < in.solid_count; s++)
    if (!solid_is_valid(in.dimension, in.solids[s]))
      return false;
  for (int p = 0; p < in.plane_count; p++)
    if (!plane_is_valid(in.dimension, in.planes[p]) || !is_nonnegative(in.frictions[p]))
      return false;
  return is_nonnegative(in.gravity) && is_nonnegative(in.stiffness) &&
         (in.plane_count > 0 || in.stiffness == 0.0);
}

/* Scaled first, so that no square overflows or underflows. */
static thud_vec3 normalized(double x, double y, double z) {
  if (x == 0.0 && z == 0.0)
    return (thud_vec3){0.0, y > 0.0 ? 1.0 : -1.0, 0.0};
  const double scale =
      thud_larger(thud_larger(thud_magnitude(x), thud_magnitude(y)), thud_magnitude(z));
  const double a = x / scale, b = y / scale, c = z / scale;
  const double length = thud_sqrt(a * a + b * b + c * c);
  return (thud_vec3){a / length, b / length, c / length};
}

static thud_vec3 divided(thud_vec3 v, double divisor) {
  return (thud_vec3){v.x / divisor, v.y / divisor, v.z / divisor};
}

static thud_rest_shape rest_shape(int dimension, thud_corners x, double thickness) {
  const thud_mat3 edges = {thud_subtract(x.b, x.a), thud_subtract(x.c, x.a),
                           thud_subtract(x.d, x.a)};
  const thud_mat3 cofactor = thud_cofactor(dimension, edges);
  const double det = thud_determinant(dimension, edges);
  if (!(det > 0.0))
    return (thud_rest_shape){0.0, cofactor};
  return (thud_rest_shape){
      det / (dimension == 2 ? 2.0 : 6.0) * thickness,
      {divided(cofactor.x, det), divided(cofactor.y, det), divided(cofactor.z, det)}};
}

static thud_cell derive_cell(thud_model_input in, int t) {
  const int first = (in.dimension + 1) * t;
  const int a = in.corners[first], b = in.corners[first + 1], c = in.corners[first + 2];
  const int d = in.dimension == 2 ? a : in.corners[first + 3], solid = in.cell_solids[t];
  const thud_corners x = {
      thud_vector_at(in.dimension, in.rest, a), thud_vector_at(in.dimension, in.rest, b),
      thud_vector_at(in.dimension, in.rest, c), thud_vector_at(in.dimension, in.rest, d)};
  return (thud_cell){a, b, c, d, solid, rest_shape(in.dimension, x, in.solids[solid].thickness)};
}

bool thud_model_init(thud_model *model, const thud_model_input *input,
                     const thud_model_storage *storage) {
  const thud_model_input in = *input;
  const thud_model_storage out = *storage;
  if (!input_is_valid(in))
    return false;
  double rigidity = 0.0;
  for (int i = 0; i < in.vertex_count; i++)
    out.masses[i] = 0.0;
  for (int t = 0; t < in.cell_count; t++) {
    const thud_cell c = out.cells[t] = derive_cell(in, t);
    const thud_solid s = in.solids[c.solid];
    const thud_mat3 g = c.shape.gradients;
    if (!is_positive(c.shape.volume) || !is_finite(g.x) || !is_finite(g.y) || !is_finite(g.z))
      return false;
    for (int k = 0; k <= in.dimension; k++)
      out.masses[in.corners[(in.dimension + 1) * t + k]] +=
          s.density * c.shape.volume / (in.dimension + 1);
    rigidity += (s.lame.mu + s.lame.lambda + s.bulk) * c.shape.volume;
  }
  for (int i = 0; i < in.vertex_count; i++)
    if (!is_positive(out.masses[i]))
      return false;
  for (int p = 0; p < in.patch_count; p++) {
    const int first = in.patch_start[p], end = in.patch_start[p + 1];
    double volume = 0.0;
    for (int k = first; k < end; k++)
      volume += out.cells[in.patch_cells[k]].shape.volume;
    out.patches[p] = (thud_patch){first, end, volume / (in.dimension + 1),
                                  in.solids[in.cell_solids[in.patch_cells[first]]].bulk};
    if (!is_positive(out.patches[p].volume))
      return false;
  }
  for (int p = 0; p < in.plane_count; p++) {
    const thud_vec3 n = in.planes[p].normal;
    out.planes[p] = (thud_plane){in.planes[p].point, normalized(n.x, n.y, n.z)};
  }
  *model = (thud_model){.dimension = in.dimension,
                        .vertex_count = in.vertex_count,
                        .cell_count = in.cell_count,
                        .solid_count = in.solid_count,
                        .patch_count = in.patch_count,
                        .plane_count = in.plane_count,
                        .cells = out.cells,
                        .solids = in.solids,
                        .patches = out.patches,
                        .patch_cells = in.patch_cells,
                        .masses = out.masses,
                        .start = in.start,
                        .clamped = in.clamped,
                        .planes = out.planes,
                        .frictions = in.frictions,
                        .stiffness = in.stiffness,
                        .gravity = in.gravity,
                        .rigidity = rigidity};
  return is_positive(rigidity);
}
