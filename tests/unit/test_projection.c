#include "harness.h"

#include "core/ball/projection.h"

#include <math.h>

static const double radius = 0.2;

/* A groove along x = 0 whose walls have normals 60 degrees from the vertical. */
static const thud_plane wedge[] = {{.normal = {0.86602540378443865, 0.5, 0.0}},
                                   {.normal = {-0.86602540378443865, 0.5, 0.0}}};

static void only_a_height_below_the_floor_is_changed(void) {
  CU_ASSERT(thud_project_height(radius, 0.18) == radius);
  CU_ASSERT(thud_project_height(radius, 0.5) == 0.5);
  CU_ASSERT(thud_project_height(radius, NAN) == radius);
}

static void one_pass_solves_one_plane(void) {
  const thud_plane slope = {{0.6, 0.8, 0.0}, {0.6, 0.8, 0.0}};
  const thud_vec2 inside = {0.0, 0.0};
  ASSERT_NEAR(thud_projection_violation(&slope, 1, radius, inside), 1.2, 1e-15);
  const thud_vec2 moved = thud_projection_pass(&slope, 1, radius, inside);
  ASSERT_NEAR(moved.x, 0.72, 1e-15);
  ASSERT_NEAR(moved.y, 0.96, 1e-15);
}

static void a_valid_position_stays(void) {
  const thud_vec2 moved = thud_projection_pass(wedge, 2, radius, (thud_vec2){0.1, 3.0});
  CU_ASSERT(moved.x == 0.1 && moved.y == 3.0);
  CU_ASSERT(thud_projection_violation(wedge, 2, radius, moved) == 0.0);
  CU_ASSERT(thud_projection_violation(NULL, 0, radius, moved) == 0.0);
}

/* Alternating projections contract by the squared cosine of the angle between the normals. */
static void passes_in_a_wedge_converge_at_the_known_rate(void) {
  thud_vec2 centre = thud_projection_pass(wedge, 2, radius, (thud_vec2){0.0, 0.0});
  CU_ASSERT(thud_projection_violation(wedge, 2, radius, centre) > 0.1);
  for (int pass = 0; pass < 30; pass++) {
    const double before = thud_projection_violation(wedge, 2, radius, centre);
    centre = thud_projection_pass(wedge, 2, radius, centre);
    ASSERT_NEAR(thud_projection_violation(wedge, 2, radius, centre), 0.25 * before, 1e-15);
  }
  ASSERT_NEAR(centre.x, 0.0, 1e-15);
  ASSERT_NEAR(centre.y, 2.0 * radius, 1e-15);
}

static void nan_is_never_reported_as_valid(void) {
  const thud_vec2 moved = thud_projection_pass(wedge, 2, radius, (thud_vec2){NAN, 1.0});
  CU_ASSERT(isnan(thud_projection_violation(wedge, 2, radius, moved)));
}

SUITE(TEST(only_a_height_below_the_floor_is_changed), TEST(one_pass_solves_one_plane),
      TEST(a_valid_position_stays), TEST(passes_in_a_wedge_converge_at_the_known_rate),
      TEST(nan_is_never_reported_as_valid))
