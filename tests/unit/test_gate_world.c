/* The model and the gate in both dimensions, with two solids, patches, several walls and clamps. */
#include "core/gate/gate.h"
#include "harness.h"
#include <gsl/gsl_linalg.h>
#include <math.h>
#include <stdlib.h>

/* Two unit squares or cubes side by side along x, each of its own solid. Bits 0 and 1 of v / 3 are
   the y and z of vertex v. Each solid has a patch at each of its vertices. */
enum { MOST_VERTICES = 12, MOST_CELLS = 12, MOST_PATCHES = 16, WALLS = 3 };
static const double GRAVITY = 9.8;

typedef struct {
  double x[3 * MOST_VERTICES], v[3 * MOST_VERTICES];
} state;

typedef struct {
  state rest;
  int corners[4 * MOST_CELLS], cell_solids[MOST_CELLS];
  int patch_start[MOST_PATCHES + 1], patch_cells[4 * MOST_CELLS];
  bool clamped[MOST_VERTICES];
  thud_solid solids[2];
  thud_plane walls[WALLS], unit_walls[WALLS];
  double frictions[WALLS], masses[MOST_VERTICES];
  thud_cell cells[MOST_CELLS];
  thud_patch patches[MOST_PATCHES];
  thud_model_input input;
  thud_model model;
  thud_ledger ledger;
} bar;

static bool has_corner(const bar *b, int cell, int vertex) {
  const int width = b->input.dimension + 1;
  for (int k = 0; k < width; k++)
    if (b->corners[width * cell + k] == vertex)
      return true;
  return false;
}

static void list_patches(bar *b) {
  int count = 0;
  for (int k = 0; k < 2 * b->input.vertex_count; k++) {
    for (int t = 0; t < b->input.cell_count; t++)
      if (b->cell_solids[t] == k % 2 && has_corner(b, t, k / 2))
        b->patch_cells[count++] = t;
    if (count > b->patch_start[b->input.patch_count])
      b->patch_start[++b->input.patch_count] = count;
  }
}

static void describe(bar *b, int dimension) {
  static const int triangles[] = {0, 1, 4, 0, 4, 3};
  static const int tetrahedra[] = {0, 1, 4, 10, 0, 7, 1, 10, 0, 4, 3, 10,
                                   0, 3, 9, 10, 0, 6, 7, 10, 0, 9, 6, 10};
  const bool plane = dimension == 2;
  const int cells = plane ? 2 : 6, corners = cells * (dimension + 1);
  *b = (bar){.solids = {{{3.0e4, 5.0e4}, 7.0e5, 0.0, 900.0, plane ? 0.25 : 1.0},
                        {{2.0e5, 9.0e5}, 4.0e6, 0.01, 2700.0, plane ? 0.5 : 1.0}},
             .walls = {{{0.0, -1.0, 0.0}, {0.0, 2.0, 0.0}},
                       {{3.0, 0.0, 0.0}, {-5.0, 0.0, 0.0}},
                       {{-1.0, 0.0, 0.0}, {3.0, 0.0, plane ? 0.0 : 4.0}}}};
  b->input = (thud_model_input){.dimension = dimension,
                                .vertex_count = plane ? 6 : 12,
                                .cell_count = 2 * cells,
                                .solid_count = 2,
                                .plane_count = WALLS,
                                .rest = b->rest.x,
                                .start = b->rest.x,
                                .corners = b->corners,
                                .cell_solids = b->cell_solids,
                                .solids = b->solids,
                                .patch_start = b->patch_start,
                                .patch_cells = b->patch_cells,
                                .clamped = b->clamped,
                                .planes = b->walls,
                                .frictions = b->frictions,
                                .gravity = GRAVITY};
  for (int k = 0; k < dimension * b->input.vertex_count; k++) {
    const int i = k / dimension, place[] = {i % 3, i / 3 % 2, i / 6};
    b->rest.x[k] = place[k % dimension];
  }
  for (int k = 0; k < 2 * corners; k++) {
    b->corners[k] = (plane ? triangles : tetrahedra)[k % corners] + k / corners;
    b->cell_solids[k / (dimension + 1)] = k / corners;
  }
  list_patches(b);
}

static bool derive(bar *b) {
  const thud_model_storage storage = {b->cells, b->masses, b->patches, b->unit_walls};
  return thud_model_init(&b->model, &b->input, &storage);
}

static thud_verdict start_from(bar *b, state s) {
  return thud_gate_open(&b->model, s.x, s.v, &b->ledger);
}

/* Every entry to the gate must give the same verdict. The ledger has energy to spare. */
static thud_verdict judge(bar *b, state s) {
  const thud_verdict verdict = start_from(b, s);
  b->ledger.start_total = b->ledger.last.total = 1.0e30;
  CU_ASSERT(thud_gate_accept(&b->model, s.x, s.v, 1, &b->ledger) == verdict);
  CU_ASSERT(thud_gate_resume(&b->model, s.x, s.v, 0.0, &b->ledger) == verdict);
  return verdict;
}

static state shifted(const bar *b, int axis, double distance) {
  state s = b->rest;
  for (int k = axis; k < b->input.dimension * b->input.vertex_count; k += b->input.dimension)
    s.x[k] += distance;
  return s;
}

typedef struct {
  double volume, det, square;
} strain;

/* GSL solves for F^T, which takes the edges at rest to the edges now. */
static strain cell_strain(const bar *b, const state *s, int cell) {
  const int d = b->input.dimension, first = (d + 1) * cell, *const c = &b->corners[first];
  double rest[9] = {0}, now[9] = {0};
  for (int k = 0; k < d * d; k++) {
    const int from = d * c[0] + k % d, to = d * c[1 + k / d] + k % d;
    rest[k] = b->rest.x[to] - b->rest.x[from];
    now[k] = s->x[to] - s->x[from];
  }
  const size_t n = (size_t)d;
  gsl_matrix_view edges = gsl_matrix_view_array(rest, n, n), f = gsl_matrix_view_array(now, n, n);
  gsl_permutation order = {n, (size_t[3]){0}};
  int sign;
  gsl_linalg_LU_decomp(&edges.matrix, &order, &sign);
  strain e = {.volume = gsl_linalg_LU_det(&edges.matrix, sign) / (d == 2 ? 2 : 6) *
                        b->solids[b->cell_solids[cell]].thickness};
  for (size_t k = 0; k < n; k++) {
    gsl_vector_view column = gsl_matrix_column(&f.matrix, k);
    gsl_linalg_LU_svx(&edges.matrix, &order, &column.vector);
  }
  for (int k = 0; k < d * d; k++)
    e.square += now[k] * now[k];
  gsl_linalg_LU_decomp(&f.matrix, &order, &sign);
  e.det = gsl_linalg_LU_det(&f.matrix, sign);
  return e;
}

/* From the published formulas, and without the lists of patches. */
static thud_measure expected_measure(const bar *b, const state *s) {
  const int d = b->input.dimension;
  thud_measure m = {.min_det_f = INFINITY};
  for (int k = 0; k < 2 * b->input.vertex_count; k++) {
    const int i = k / 2, first = d * i;
    const thud_solid solid = b->solids[k % 2];
    double rest = 0.0, now = 0.0;
    for (int t = 0; t < b->input.cell_count; t++) {
      if (b->cell_solids[t] != k % 2 || !has_corner(b, t, i))
        continue;
      const strain e = cell_strain(b, s, t);
      const double share = e.volume / (d + 1), gain = e.det - 1;
      rest += share;
      now += share * e.det;
      m.elastic += share * (solid.lame.mu * ((e.square - d) / 2 - gain) +
                            solid.lame.lambda * gain * gain / 2);
      m.min_det_f = fmin(m.min_det_f, e.det);
    }
    m.elastic += rest > 0 ? solid.bulk * rest * pow(now / rest - 1, 2) / 2 : 0.0;
    m.gravity += solid.density * rest * GRAVITY * (s->x[first + 1] - b->rest.x[first + 1]);
    for (int axis = 0; axis < d; axis++)
      m.kinetic += solid.density * rest * pow(s->v[first + axis], 2) / 2;
  }
  return m;
}

static void each_solid_has_its_mass_and_rigidity(void) {
  for (int d = 2; d <= 3; d++) {
    bar b;
    describe(&b, d);
    REQUIRE(derive(&b));
    double mass = 0.0, volume = 0.0;
    for (int i = 0; i < b.model.vertex_count; i++)
      mass += b.masses[i];
    for (int p = 0; p < b.model.patch_count; p++)
      volume += b.patches[p].volume;
    ASSERT_NEAR(mass, d == 2 ? 1575.0 : 3600.0, 1.0e-11);
    ASSERT_NEAR(volume, d == 2 ? 0.75 : 2.0, 1.0e-15);
    ASSERT_NEAR(b.model.rigidity, d == 2 ? 2.745e6 : 5.88e6, 1.0e-8);
    ASSERT_NEAR(b.unit_walls[2].normal.z, d == 2 ? 0.0 : 0.8, 1.0e-15);
  }
}

static void the_measure_matches_an_independent_sum(void) {
  unsigned short seed[3] = {7, 8, 9};
  for (int trial = 0; trial < 200; trial++) {
    bar b;
    describe(&b, 2 + trial % 2);
    b.input.plane_count = 0;
    for (int k = 0; k < 3 * MOST_VERTICES; k++)
      b.rest.x[k] += 0.2 * erand48(seed);
    REQUIRE(derive(&b));
    state s = b.rest;
    for (int k = 0; k < 3 * MOST_VERTICES; k++) {
      s.x[k] += 1.5 * (erand48(seed) - 0.5);
      s.v[k] = erand48(seed) - 0.5;
    }
    REQUIRE(start_from(&b, s) == THUD_ACCEPTED);
    const thud_measure m = b.ledger.last, expected = expected_measure(&b, &s);
    ASSERT_NEAR(m.kinetic / expected.kinetic, 1.0, 1.0e-13);
    ASSERT_NEAR(m.elastic / expected.elastic, 1.0, 1.0e-12);
    ASSERT_NEAR(m.gravity, expected.gravity, 1.0e-10);
    ASSERT_NEAR(m.min_det_f, expected.min_det_f, 1.0e-12);
  }
}

static void a_uniform_swelling_is_the_dilation_of_every_patch(void) {
  for (int d = 2; d <= 3; d++) {
    bar b;
    describe(&b, d);
    REQUIRE(derive(&b) && b.model.patch_count == (d == 2 ? 8 : 16));
    state s = b.rest;
    for (int k = 0; k < 3 * MOST_VERTICES; k++)
      s.x[k] *= 1.5;
    for (int p = 0; p < b.model.patch_count; p++)
      ASSERT_NEAR(thud_patch_dilation(&b.model, s.x, p), pow(1.5, d) - 1, 1.0e-15);
  }
}

#define ASSERT_REFUSED(member, value)                                                              \
  (describe(&b, 3), b.member = (value),                                                            \
   CU_assertImplementation(!derive(&b), __LINE__, "refuses " #member " = " #value, __FILE__, "",   \
                           CU_FALSE))

static void a_bad_solid_patch_or_wall_is_refused(void) {
  bar b;
  ASSERT_REFUSED(solids[1].lame.lambda, 1.9e5);
  ASSERT_REFUSED(solids[1].thickness, 0.5);
  ASSERT_REFUSED(solids[1].bulk, NAN);
  ASSERT_REFUSED(cell_solids[0], -1);
  ASSERT_REFUSED(corners[4 * MOST_CELLS - 1], MOST_VERTICES);
  ASSERT_REFUSED(corners[3], 3);  /* Flat. */
  ASSERT_REFUSED(rest.x[0], 5.0); /* Inside out. */
  ASSERT_REFUSED(rest.x[3 * MOST_VERTICES - 1], NAN);
  ASSERT_REFUSED(patch_start[0], 1);
  ASSERT_REFUSED(patch_start[1], 0); /* Empty. */
  ASSERT_REFUSED(patch_start[1], 1000);
  ASSERT_REFUSED(patch_cells[4 * MOST_CELLS - 1], MOST_CELLS);
  ASSERT_REFUSED(patch_cells[1], MOST_CELLS - 1); /* Of the other solid. */
  ASSERT_REFUSED(walls[1].normal.x, 0.0);
  ASSERT_REFUSED(walls[2].normal.z, INFINITY);
  ASSERT_REFUSED(walls[2].point.z, NAN);
  ASSERT_REFUSED(frictions[2], -1.0);
}

static void every_wall_holds_and_only_the_first_may_yield(void) {
  for (int k = 0; k < 4; k++) {
    bar b;
    describe(&b, 2 + k % 2);
    const bool sprung = k >= 2;
    b.input.stiffness = sprung ? 1.0e5 : 0.0;
    REQUIRE(derive(&b));
    CU_ASSERT(judge(&b, shifted(&b, 0, 1.0)) == THUD_ACCEPTED);
    CU_ASSERT(judge(&b, shifted(&b, 0, 1.0 + 1.0e-15)) == THUD_BEHIND_WALL);
    CU_ASSERT(judge(&b, shifted(&b, 0, -1.0)) == THUD_ACCEPTED);
    CU_ASSERT(judge(&b, shifted(&b, 0, -1.0 - 1.0e-15)) == THUD_BEHIND_WALL);
    if (b.input.dimension == 3) {
      CU_ASSERT(judge(&b, shifted(&b, 2, -0.749)) == THUD_ACCEPTED);
      CU_ASSERT(judge(&b, shifted(&b, 2, -0.751)) == THUD_BEHIND_WALL);
    }
    const state sunk = shifted(&b, 1, -1.25);
    CU_ASSERT(judge(&b, sunk) == (sprung ? THUD_ACCEPTED : THUD_BEHIND_WALL));
    /* Half of the mass is at the bottom. */
    const thud_measure m = thud_measure_state(&b.model, sunk.x, sunk.v);
    ASSERT_NEAR(m.contact, b.input.stiffness * (k % 2 ? 3600 : 1575) / 2 / 32, 1.0e-8);
    ASSERT_NEAR(m.penetration, 0.25, 0.0);
    const state beyond = shifted(&b, 0, 1.5);
    ASSERT_NEAR(thud_measure_state(&b.model, beyond.x, beyond.v).penetration, 0.5, 0.0);
  }
}

static void without_walls_a_body_falls_for_ever(void) {
  for (int d = 2; d <= 3; d++) {
    bar b;
    describe(&b, d);
    b.input.plane_count = 0;
    b.input.planes = NULL;
    b.input.frictions = NULL;
    REQUIRE(derive(&b) && start_from(&b, b.rest) == THUD_ACCEPTED);
    state s = shifted(&b, 1, -1000.0);
    for (int k = d - 1; k < d * b.input.vertex_count; k += d)
      s.v[k] = 140.0;
    CU_ASSERT(thud_gate_accept(&b.model, s.x, s.v, 1, &b.ledger) == THUD_ACCEPTED);
    CU_ASSERT(b.ledger.last.contact == 0.0 && b.ledger.last.penetration == 0.0);
    s.v[d - 1] += 1.0e-4;
    CU_ASSERT(thud_gate_accept(&b.model, s.x, s.v, 1, &b.ledger) == THUD_ENERGY_ROSE);
  }
}

static void a_clamp_holds_to_the_bit_and_every_component_is_finite(void) {
  for (int d = 2; d <= 3; d++) {
    bar b;
    describe(&b, d);
    b.clamped[0] = b.clamped[b.input.vertex_count - 1] = true;
    REQUIRE(derive(&b));
    const int count = d * b.input.vertex_count;
    for (int k = 0; k < 2 * count; k++) {
      state s = b.rest;
      double *const value = &(k < count ? s.x : s.v)[k % count];
      *value = nextafter(*value, 10.0);
      CU_ASSERT(judge(&b, s) == (b.clamped[k % count / d] ? THUD_CLAMP_MOVED : THUD_ACCEPTED));
      *value = NAN;
      CU_ASSERT(judge(&b, s) == THUD_NOT_FINITE);
    }
  }
}

SUITE(TEST(each_solid_has_its_mass_and_rigidity), TEST(the_measure_matches_an_independent_sum),
      TEST(a_uniform_swelling_is_the_dilation_of_every_patch),
      TEST(a_bad_solid_patch_or_wall_is_refused),
      TEST(every_wall_holds_and_only_the_first_may_yield),
      TEST(without_walls_a_body_falls_for_ever),
      TEST(a_clamp_holds_to_the_bit_and_every_component_is_finite))
