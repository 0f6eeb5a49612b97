#include "core/body/model.h"

/*@ terminates \true;
    assigns \nothing;
    ensures positive: \result != 0 ==> x > 0;
    ensures binary64_positive: \result != 0 ==> \is_finite(x) && \gt_double(x, (double)0);
*/
static bool is_positive(double x) {
  return x > 0.0 && thud_finite(x);
}

/*@ terminates \true;
    assigns \nothing;
    ensures nonnegative: \result != 0 ==> x >= 0;
*/
static bool is_nonnegative(double x) {
  return x >= 0.0 && thud_finite(x);
}

/*@ terminates \true;
    assigns \nothing;
    ensures always_counts: \result != 0 ==> ValidCounts(vertices, elements);
*/
static bool counts_are_valid(int vertices, int elements) {
  return 3 <= vertices && vertices <= THUD_MAX_VERTICES && 1 <= elements &&
         elements <= THUD_MAX_CELLS;
}

/*@ terminates \true;
    assigns \nothing;
    ensures nonzero: \result != 0 ==> floor.normal.x != 0 || floor.normal.y != 0;
    ensures binary64_finite: \result != 0 ==>
      FiniteVector(floor.point) && FiniteVector(floor.normal);
*/
static bool floor_is_valid(thud_plane floor) {
  return thud_finite_point(floor.point) && thud_finite_point(floor.normal) &&
         (floor.normal.x != 0.0 || floor.normal.y != 0.0);
}

/*@ predicate InRange{L}(int *corners, integer count, integer vertices) =
      \forall integer k; 0 <= k < count ==> 0 <= corners[k] < vertices;
*/

/*@ requires count >= 0 && \valid_read(corners + (0 .. count - 1));
    terminates \true;
    assigns \nothing;
    ensures always_in_range: \result != 0 ==> InRange(corners, count, vertices);
*/
static bool corners_are_valid(const int *corners, int count, int vertices) {
  /*@ loop invariant 0 <= k <= count;
      loop invariant always_in_range: InRange(corners, k, vertices);
      loop assigns k;
      loop variant count - k;
  */
  for (int k = 0; k < count; k++)
    if (corners[k] < 0 || corners[k] >= vertices)
      return false;
  return true;
}

/* Scaled first, so that no square overflows or underflows. */
/*@ requires nonzero: x != 0 || y != 0;
    terminates \true;
    assigns \nothing;
    ensures unit:           \result.x * \result.x + \result.y * \result.y == 1;
    ensures same_direction: \result.x * y == \result.y * x && \result.x * x + \result.y * y > 0;
    ensures binary64_level: \eq_double(x, (double)0) && \gt_double(y, (double)0) ==>
      \eq_double(\result.x, (double)0) && \eq_double(\result.y, (double)1);
*/
static thud_vec2 normalized(double x, double y) {
  if (x == 0.0)
    return (thud_vec2){0.0, y > 0.0 ? 1.0 : -1.0};
  const double scale = thud_larger(thud_magnitude(x), thud_magnitude(y));
  const double across = x / scale, up = y / scale;
  const double length = thud_sqrt(across * across + up * up);
  //@ assert divisors: scale > 0 && length > 0;
  const double ux = across / length, uy = up / length;
  //@ assert unit: ux * ux + uy * uy == 1;
  //@ assert same_direction: ux * y == uy * x && ux * x + uy * y > 0;
  return (thud_vec2){ux, uy};
}

/*@ terminates \true;
    assigns \nothing;
    ensures formula: \result == Area(a, b, c);
*/
static double signed_area(thud_vec2 a, thud_vec2 b, thud_vec2 c) {
  return 0.5 * ((b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y));
}

/*@ ghost
  /@ requires regular:  det == p * s - q * r && det != 0;
     requires adjugate: xx == s / det && xy == -q / det && yx == -r / det && yy == p / det;
     terminates \true;
     assigns \nothing;
     ensures inverse: p * xx + q * yx == 1 && p * xy + q * yy == 0 &&
                      r * xx + s * yx == 0 && r * xy + s * yy == 1;
  @/
  void lemma_inverse(double p, double q, double r, double s, double det,
                     double xx, double xy, double yx, double yy) {}
*/

/*@ requires area: area == Area(a, b, c) && area > 0;
    terminates \true;
    assigns \nothing;
    ensures inverts: Inverts(\result, a, b, c);
*/
static thud_mat2 inverse_edges(thud_vec2 a, thud_vec2 b, thud_vec2 c, double area) {
  const double p = b.x - a.x, q = c.x - a.x, r = b.y - a.y, s = c.y - a.y, det = 2.0 * area;
  const thud_mat2 inverse = {s / det, -q / det, -r / det, p / det};
  //@ ghost lemma_inverse(p, q, r, s, det, inverse.xx, inverse.xy, inverse.yx, inverse.yy);
  return inverse;
}

/*@ predicate ReadableMesh{L}(thud_model_input in) =
      ValidCounts(in.vertex_count, in.element_count) &&
      \valid_read(in.rest + (0 .. in.vertex_count - 1)) &&
      \valid_read(in.corners + (0 .. 3 * in.element_count - 1)) &&
      InRange(in.corners, 3 * in.element_count, in.vertex_count);
*/

/*@ requires ReadableMesh(in) && \valid(masses + (0 .. in.vertex_count - 1));
    requires \separated(in.rest + (0 .. in.vertex_count - 1), masses + (0 .. in.vertex_count - 1));
    terminates \true;
    assigns masses[0 .. in.vertex_count - 1];
    ensures lumped: \forall integer i; 0 <= i < in.vertex_count ==>
      masses[i] == \old(Lumped(in.density, in.rest, in.corners, i, in.element_count));
*/
static void lump_masses(thud_model_input in, double *masses) {
  /*@ loop invariant 0 <= i <= in.vertex_count;
      loop invariant zero: \forall integer j; 0 <= j < i ==>
        masses[j] == Lumped{Pre}(in.density, in.rest, in.corners, j, 0);
      loop assigns i, masses[0 .. in.vertex_count - 1];
      loop variant in.vertex_count - i;
  */
  for (int i = 0; i < in.vertex_count; i++)
    masses[i] = 0.0;
  /*@ loop invariant 0 <= t <= in.element_count;
      loop invariant lumped: \forall integer i; 0 <= i < in.vertex_count ==>
        masses[i] == Lumped{Pre}(in.density, in.rest, in.corners, i, t);
      loop assigns t, masses[0 .. in.vertex_count - 1];
      loop variant in.element_count - t;
  */
  for (int t = 0; t < in.element_count; t++) {
    const int first = 3 * t;
    const int a = in.corners[first], b = in.corners[first + 1], c = in.corners[first + 2];
    /*@ assert always_in_range:
          0 <= a < in.vertex_count && 0 <= b < in.vertex_count && 0 <= c < in.vertex_count; */
    const double area = signed_area(in.rest[a], in.rest[b], in.rest[c]);
    //@ assert at_rest: area == RestArea{Pre}(in.rest, in.corners, t);
    const double share = in.density * area / 3.0;
    masses[a] += share;
    masses[b] += share;
    masses[c] += share;
  }
}

/* Its area is 0 if the triangle is clockwise or degenerate. */
/*@ requires ReadableMesh(in) && 0 <= t < in.element_count;
    terminates \true;
    assigns \nothing;
    ensures always_corners: \result.a == in.corners[3 * t] && \result.b == in.corners[3 * t + 1] &&
                            \result.c == in.corners[3 * t + 2];
    ensures rest_shape: \result.area > 0 ==> \result.area == RestArea(in.rest, in.corners, t) &&
      Inverts(\result.inverse, in.rest[\result.a], in.rest[\result.b], in.rest[\result.c]);
*/
static thud_element rest_shape(thud_model_input in, int t) {
  const int first = 3 * t;
  const int a = in.corners[first], b = in.corners[first + 1], c = in.corners[first + 2];
  const double area = signed_area(in.rest[a], in.rest[b], in.rest[c]);
  if (!is_positive(area))
    return (thud_element){a, b, c, 0.0, {0.0, 0.0, 0.0, 0.0}};
  return (thud_element){a, b, c, area, inverse_edges(in.rest[a], in.rest[b], in.rest[c], area)};
}

/* Returns the total area. */
/*@ requires ReadableMesh(in) && \valid(elements + (0 .. in.element_count - 1));
    requires \separated(in.corners + (0 .. 3 * in.element_count - 1),
                        elements + (0 .. in.element_count - 1));
    terminates \true;
    assigns elements[0 .. in.element_count - 1];
*/
static double derive_elements(thud_model_input in, thud_element *elements) {
  double area = 0.0;
  /*@ loop invariant 0 <= t <= in.element_count;
      loop assigns t, area, elements[0 .. in.element_count - 1];
      loop variant in.element_count - t;
  */
  for (int t = 0; t < in.element_count; t++) {
    const thud_element e = rest_shape(in, t);
    elements[t] = e;
    area += e.area;
  }
  return area;
}

/*@ requires \valid(m);
    requires nonzero: in.floor.normal.x != 0 || in.floor.normal.y != 0;
    terminates \true;
    assigns *m;
    ensures always_arrays:
      m->vertex_count == in.vertex_count && m->element_count == in.element_count &&
                           m->elements == elements && m->masses == masses && m->start == in.start;
    ensures always_contact: m->exact == in.exact;
    ensures settings: m->lame.mu == in.lame.mu && m->lame.lambda == in.lame.lambda &&
                      m->gravity == in.gravity && (in.exact != 0 || m->stiffness == in.stiffness) &&
                      m->floor.point.x == in.floor.point.x && m->floor.point.y == in.floor.point.y;
*/
static void describe(thud_model *m, thud_model_input in, const thud_element *elements,
                     const double *masses, double area) {
  const thud_vec2 normal = normalized(in.floor.normal.x, in.floor.normal.y);
  *m = (thud_model){.vertex_count = in.vertex_count,
                    .element_count = in.element_count,
                    .elements = elements,
                    .masses = masses,
                    .start = in.start,
                    .lame = in.lame,
                    .gravity = in.gravity,
                    .floor = {in.floor.point, normal},
                    .exact = in.exact,
                    .stiffness = in.exact ? 0.0 : in.stiffness,
                    .area = area};
}

/*@ terminates \true;
    assigns \nothing;
*/
static bool is_finite(thud_mat2 m) {
  return thud_finite(m.xx) && thud_finite(m.xy) && thud_finite(m.yx) && thud_finite(m.yy);
}

/*@ requires \valid_read(e);
    terminates \true;
    assigns \nothing;
    ensures always_corners: \result != 0 ==> ValidCorners(e, vertices);
    ensures area:           \result != 0 ==> e->area > 0;
*/
static bool element_is_valid(const thud_element *e, int vertices) {
  return 0 <= e->a && e->a < vertices && 0 <= e->b && e->b < vertices && 0 <= e->c &&
         e->c < vertices && e->area > 0.0 && is_finite(e->inverse);
}

/* Derived values are checked as computed, since one that is positive in reals may underflow. */
/*@ requires \valid_read(m) && ValidCounts(m->vertex_count, m->element_count);
    requires \valid_read(m->elements + (0 .. m->element_count - 1));
    requires \valid_read(m->masses + (0 .. m->vertex_count - 1));
    terminates \true;
    assigns \nothing;
    ensures always_indices:  \result != 0 ==> ValidIndices(m);
    ensures physics:         \result != 0 ==> ValidPhysics(m);
    ensures binary64_masses: \result != 0 ==> PositiveMasses(m, m->vertex_count);
*/
static bool model_is_valid(const thud_model *m) {
  /*@ loop invariant 0 <= i <= m->vertex_count;
      loop invariant masses:          \forall integer j; 0 <= j < i ==> m->masses[j] > 0;
      loop invariant binary64_masses: PositiveMasses(m, i);
      loop assigns i;
      loop variant m->vertex_count - i;
  */
  for (int i = 0; i < m->vertex_count; i++)
    if (!is_positive(m->masses[i]))
      return false;
  /*@ loop invariant 0 <= t <= m->element_count;
      loop invariant always_corners: \forall integer s; 0 <= s < t ==>
        ValidCorners(m->elements + s, m->vertex_count);
      loop invariant areas:          \forall integer s; 0 <= s < t ==> m->elements[s].area > 0;
      loop assigns t;
      loop variant m->element_count - t;
  */
  for (int t = 0; t < m->element_count; t++)
    if (!element_is_valid(&m->elements[t], m->vertex_count))
      return false;
  return is_positive(m->lame.mu) && is_nonnegative(m->lame.lambda) && is_nonnegative(m->gravity) &&
         is_nonnegative(m->stiffness) && (m->exact || m->stiffness > 0.0) && is_positive(m->area);
}

bool thud_model_init(thud_model *model, const thud_model_input *input, thud_element *elements,
                     double *masses) {
  const thud_model_input in = *input;
  if (!counts_are_valid(in.vertex_count, in.element_count) || !floor_is_valid(in.floor) ||
      !corners_are_valid(in.corners, 3 * in.element_count, in.vertex_count))
    return false;
  lump_masses(in, masses);
  describe(model, in, elements, masses, derive_elements(in, elements));
  return model_is_valid(model);
}
