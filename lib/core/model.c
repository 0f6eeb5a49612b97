#include "core/model.h"

static bool is_finite(double x) {
  return thud_in_range(-DBL_MAX, x, DBL_MAX);
}

static bool is_positive(double x) {
  return 0.0 < x && x <= DBL_MAX;
}

static bool settings_are_valid(const thud_model_input *input) {
  const thud_plane floor = input->floor;
  return 3 <= input->vertex_count && input->vertex_count <= THUD_MAX_VERTICES &&
         1 <= input->element_count && input->element_count <= THUD_MAX_CELLS &&
         is_positive(input->lame.mu) && thud_in_range(0.0, input->lame.lambda, DBL_MAX) &&
         is_positive(input->density) && thud_in_range(0.0, input->gravity, DBL_MAX) &&
         (input->exact || is_positive(input->stiffness)) && is_finite(floor.point.x) &&
         is_finite(floor.point.y) && is_finite(floor.normal.x) && is_finite(floor.normal.y) &&
         (floor.normal.x != 0.0 || floor.normal.y != 0.0);
}

static thud_vec2 normalized(thud_vec2 v) {
  const double scale = thud_larger(thud_magnitude(v.x), thud_magnitude(v.y));
  return thud_to_polar(v.x / scale, v.y / scale).direction;
}

static bool derive_element(const thud_model_input *input, int t, thud_element *element) {
  const int *corners = input->corners;
  const int first = 3 * t, count = input->vertex_count;
  const int a = corners[first], b = corners[first + 1], c = corners[first + 2];
  if (a < 0 || a >= count || b < 0 || b >= count || c < 0 || c >= count)
    return false;
  const thud_vec2 *x = input->rest;
  const thud_mat2 d = {x[b].x - x[a].x, x[c].x - x[a].x, x[b].y - x[a].y, x[c].y - x[a].y};
  const double det = thud_det(d);
  if (!is_positive(0.5 * det))
    return false;
  const thud_mat2 r = {d.yy / det, -d.xy / det, -d.yx / det, d.xx / det};
  *element = (thud_element){a, b, c, 0.5 * det, r};
  return is_finite(r.xx) && is_finite(r.xy) && is_finite(r.yx) && is_finite(r.yy);
}

bool thud_model_init(thud_model *model, const thud_model_input *input, thud_element *elements,
                     double *masses) {
  if (!settings_are_valid(input))
    return false;
  for (int i = 0; i < input->vertex_count; i++)
    masses[i] = 0.0;
  double area = 0.0;
  for (int t = 0; t < input->element_count; t++) {
    if (!derive_element(input, t, &elements[t]))
      return false;
    const double share = input->density * elements[t].area / 3.0;
    masses[elements[t].a] += share;
    masses[elements[t].b] += share;
    masses[elements[t].c] += share;
    area += elements[t].area;
  }
  for (int i = 0; i < input->vertex_count; i++)
    if (!is_positive(masses[i]))
      return false;
  *model = (thud_model){.vertex_count = input->vertex_count,
                        .element_count = input->element_count,
                        .elements = elements,
                        .masses = masses,
                        .start = input->start,
                        .lame = input->lame,
                        .gravity = input->gravity,
                        .floor = {input->floor.point, normalized(input->floor.normal)},
                        .exact = input->exact,
                        .stiffness = input->exact ? 0.0 : input->stiffness,
                        .area = area};
  return true;
}
