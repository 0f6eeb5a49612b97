/* Meshes of tetrahedra fill their shape once, and neighbours share whole faces. */
#include "harness.h"
#include "scene/split.h"

#include <gsl/gsl_randist.h>
#include <math.h>
#include <stdint.h>
#include <string.h>
#include <thud/mesh.h>

typedef struct {
  double volume;  /* NaN if a cell is not positive. */
  int open_faces; /* Those that only one cell has. */
} filling;

static int common_corners(const int *face, const int *cell) {
  int count = 0;
  for (int i = 0; i < 3 * 4; i++)
    count += face[i / 4] == cell[i % 4];
  return count;
}

static filling measure(const thud_mesh *mesh) {
  const double *const p = thud_mesh_points(mesh);
  const int *const cells = thud_mesh_cells(mesh), *const end =
                                                      cells + 4L * thud_mesh_cell_count(mesh);
  filling result = {0, 0};
  for (const int *c = cells; c < end; c += 4) {
    double e[3][3], determinant = 0;
    for (int i = 0; i < 9; i++)
      e[i / 3][i % 3] = p[3 * c[1 + i / 3] + i % 3] - p[3 * c[0] + i % 3];
    for (int k = 0; k < 3; k++)
      determinant +=
          e[0][k] * (e[1][(k + 1) % 3] * e[2][(k + 2) % 3] - e[1][(k + 2) % 3] * e[2][(k + 1) % 3]);
    result.volume += determinant > 0 ? determinant / 6 : NAN;
    for (int k = 0; k < 4; k++) {
      const int face[] = {c[k], c[(k + 1) % 4], c[(k + 2) % 4]};
      int sharers = 0;
      for (const int *other = cells; other < end; other += 4)
        sharers += common_corners(face, other) == 3;
      result.open_faces += sharers == 1;
    }
  }
  return result;
}

static void a_box_is_split_around_its_diagonals(void) {
  thud_mesh *mesh = NULL;
  REQUIRE(
      !thud_mesh_create_box(2, 3, 4, (thud_vec3){1, 4, 9}, (thud_vec3){0.5, 2, 4.5}, &mesh, NULL));
  REQUIRE(thud_mesh_dimension(mesh) == 3 && thud_mesh_cell_count(mesh) == 6 * 6);
  const double *point = thud_mesh_points(mesh);
  for (int z = 0; z < 4; z++)
    for (int y = 0; y < 3; y++)
      for (int x = 0; x < 2; x++, point += 3)
        ASSERT_NEAR(hypot(point[0] - x, hypot(point[1] - 2 * y, point[2] - 3 * z)), 0, 1e-15);
  for (const int *c = thud_mesh_cells(mesh), *end = c + 4L * 36; c < end; c += 4)
    CU_ASSERT(c[3] - c[0] == 1 + 2 + 6);
  ASSERT_NEAR(measure(mesh).volume, 36, 1e-13);
  CU_ASSERT(measure(mesh).open_faces == 4 * (2 + 3 + 6));
  thud_mesh_free(mesh);
}

static void a_negative_tetrahedron_is_turned_and_a_flat_one_refused(void) {
  const double points[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 1e-13};
  const int cells[] = {0, 2, 1, 3, 0, 1, 2, 4};
  const thud_vec3 one = {1, 1, 1};
  thud_mesh *mesh = NULL;
  thud_error error;
  REQUIRE(!thud_mesh_create(3, 4, points, 1, cells, &mesh, NULL));
  ASSERT_NEAR(measure(mesh).volume, 1.0 / 6, 0);
  thud_mesh_free(mesh);
  CU_ASSERT(thud_mesh_create(3, 5, points, 2, cells, &mesh, &error) == THUD_INVALID_INPUT);
  ASSERT_CONTAINS(error.message, "tetrahedron 1 is flat");
  CU_ASSERT(thud_mesh_create(4, 5, points, 1, cells, &mesh, NULL) == THUD_INVALID_INPUT);
  CU_ASSERT(thud_mesh_create_box(2, 2, 1, one, one, &mesh, NULL) == THUD_INVALID_INPUT);
  CU_ASSERT(thud_mesh_create_box(2, 2, 2, one, one, NULL, NULL) == THUD_INVALID_INPUT);
  CU_ASSERT(thud_mesh_create_box(112, 112, 112, one, one, &mesh, NULL) == THUD_TOO_LARGE);
  CU_ASSERT(thud_mesh_create_box(INT32_MAX, INT32_MAX, INT32_MAX, one, one, &mesh, NULL) ==
            THUD_TOO_LARGE);
}

static void every_shape_of_volume_is_read(void) {
  thud_mesh *mesh = NULL;
  REQUIRE(
      !thud_mesh_read_gmsh("tests/fuzz/gmsh/volumes-41.msh", 2, (thud_vec2){1, 2}, &mesh, NULL));
  REQUIRE(thud_mesh_dimension(mesh) == 3 && thud_mesh_cell_count(mesh) == 6 + 3 + 2 + 1);
  CU_ASSERT(thud_mesh_points(mesh)[4] == 2 && thud_mesh_points(mesh)[5] == 2);
  ASSERT_NEAR(measure(mesh).volume, 8 * (1 + 1.0 / 2 + 1.0 / 3 + 1.0 / 6), 1e-13);
  CU_ASSERT(measure(mesh).open_faces == 8 + 6 + 3 + 3);
  thud_mesh_free(mesh);
}

/* A cube with a prism on two sides, one given as a collapsed hexahedron, a second cube behind it and
   a pyramid on top. */
static void neighbours_match_however_vertices_are_numbered(void) {
  enum { VERTICES = 17, ELEMENTS = 5 };
  static const double places[VERTICES][3] = {
      {0, 0, 0},  {0, 0, 1}, {1, 0, 1}, {1, 0, 0}, {0, 1, 0},     {0, 1, 1},
      {1, 1, 1},  {1, 1, 0}, {2, 0, 0}, {2, 0, 1}, {0.5, 2, 0.5}, {-1, 0, 0},
      {-1, 0, 1}, {0, 0, 2}, {1, 0, 2}, {1, 1, 2}, {0, 1, 2}};
  static const struct {
    int count, corners[THUD_MAX_CORNERS];
  } elements[ELEMENTS] = {{8, {0, 1, 2, 3, 4, 5, 6, 7}},
                          {6, {3, 8, 7, 2, 9, 6}},
                          {5, {4, 5, 6, 7, 10}},
                          {8, {0, 4, 11, 11, 1, 5, 12, 12}},
                          {8, {1, 2, 6, 5, 13, 14, 15, 16}}};
  gsl_rng *const random = gsl_rng_alloc(gsl_rng_mt19937);
  int number[VERTICES];
  for (int i = 0; i < VERTICES; i++)
    number[i] = i;
  for (int trial = 0; trial < 500; trial++) {
    gsl_ran_shuffle(random, number, VERTICES, sizeof *number);
    double points[3 * VERTICES];
    for (int i = 0; i < VERTICES; i++)
      memcpy(&points[3L * number[i]], places[i], sizeof places[i]);
    int cells[4 * THUD_MAX_PIECES * ELEMENTS], count = 0;
    for (int e = 0; e < ELEMENTS; e++) {
      int corners[THUD_MAX_CORNERS];
      for (int k = 0; k < THUD_MAX_CORNERS; k++)
        corners[k] = number[elements[e].corners[k]];
      count += thud_split_element(3, points, corners, elements[e].count, &cells[4L * count]);
    }
    thud_mesh *mesh = NULL;
    REQUIRE(count == 6 + 3 + 2 + 3 + 6 &&
            !thud_mesh_create(3, VERTICES, points, count, cells, &mesh, NULL));
    ASSERT_NEAR(measure(mesh).volume, 3 + 1.0 / 3, 1e-14);
    CU_ASSERT(measure(mesh).open_faces == 4 + 6 + 4 + 6 + 10);
    thud_mesh_free(mesh);
  }
  gsl_rng_free(random);
  const int twisted[] = {0, 1, 2, 3, 5, 4, 6, 7};
  int cells[4 * THUD_MAX_PIECES];
  CU_ASSERT(thud_split_element(3, (const double *)places, twisted, 8, cells) == 0);
}

SUITE(TEST(a_box_is_split_around_its_diagonals),
      TEST(a_negative_tetrahedron_is_turned_and_a_flat_one_refused),
      TEST(every_shape_of_volume_is_read), TEST(neighbours_match_however_vertices_are_numbered))
