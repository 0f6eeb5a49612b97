/* The vertices that a scene's clamps hold: those of a physical group, or those in a box. */
#include "base/number.h"
#include "scene/body.h"

#include <math.h>

/* People type the exact coordinate of a face, and a mesh has it only to some digits. So a box grows
   by this share of the shortest edge, or by this share of the largest coordinate. */
#define EDGE_SHARE 1.0e-3
#define COORDINATE_SHARE 1.0e-11

/* Where the body starts. */
typedef struct {
  thud_world *world; /* Built only to turn the body. */
  const double *points;
  double lower[3], upper[3], tolerance;
} start_shape;

static double shortest_edge(const thud_mesh *mesh) {
  const size_t dimension = (size_t)thud_mesh_dimension(mesh);
  const double *const points = thud_mesh_points(mesh);
  const int *corners = thud_mesh_cells(mesh);
  double least = INFINITY;
  for (int cell = 0; cell < thud_mesh_cell_count(mesh); cell++, corners += dimension + 1)
    for (size_t a = 0; a < dimension; a++)
      for (size_t b = a + 1; b <= dimension; b++) {
        double square = 0;
        for (size_t k = 0; k < dimension; k++) {
          const double step = points[dimension * (size_t)corners[a] + k] -
                              points[dimension * (size_t)corners[b] + k];
          square += step * step;
        }
        least = square < least ? square : least;
      }
  return sqrt(least);
}

static thud_status find_start(const thud_scene *scene, const thud_geometry *geometry,
                              start_shape *start, thud_error *error) {
  start->points = thud_mesh_points(geometry->mesh);
  if (thud_scene_number(scene, "body.angle") != 0) {
    const thud_geometry unclamped = {geometry->mesh, geometry->cell_materials, NULL};
    const thud_status status = thud_scene_assemble_world(scene, &unclamped, &start->world, error);
    if (status != THUD_OK)
      return status;
    start->points = thud_world_positions(start->world);
  }
  start->tolerance = EDGE_SHARE * shortest_edge(geometry->mesh);
  for (int i = 0; i < scene->dimension * thud_mesh_vertex_count(geometry->mesh); i++) {
    const int k = i % scene->dimension;
    start->lower[k] = i == k ? start->points[i] : fmin(start->lower[k], start->points[i]);
    start->upper[k] = i == k ? start->points[i] : fmax(start->upper[k], start->points[i]);
    start->tolerance = fmax(start->tolerance, COORDINATE_SHARE * fabs(start->points[i]));
  }
  return THUD_OK;
}

static thud_error describe_point(const double *point, int dimension) {
  thud_error words = {""};
  for (int k = 0; k < dimension; k++)
    thud_describe(&words, "%s%s%s", words.message, k > 0 ? " " : "",
                  thud_number_format(point[k]).text);
  return words;
}

static thud_status mark_box(const thud_scene *scene, const thud_setting *box, const thud_mesh *mesh,
                            const start_shape *start, int *clamped, thud_error *error) {
  const int dimension = scene->dimension;
  const double *point = start->points;
  bool holds_any = false;
  for (int vertex = 0; vertex < thud_mesh_vertex_count(mesh); vertex++, point += dimension) {
    bool inside = true;
    for (int k = 0; k < dimension; k++)
      inside = inside && point[k] >= box->numbers[k] - start->tolerance &&
               point[k] <= box->numbers[dimension + k] + start->tolerance;
    clamped[vertex] |= inside;
    holds_any = holds_any || inside;
  }
  if (holds_any)
    return THUD_OK;
  return THUD_REFUSE(scene, box->origin, error,
                     "%s holds no vertex; the body starts between (%s) and (%s)",
                     thud_setting_label(box).text, describe_point(start->lower, dimension).message,
                     describe_point(start->upper, dimension).message);
}

static void mark_members(const thud_group *group, const thud_mesh *mesh, int *clamped) {
  const int dimension = thud_mesh_dimension(mesh);
  for (size_t i = 0; i < group->member_count; i++) {
    if (group->dimension < dimension)
      clamped[group->members[i]] = 1;
    for (int k = 0; group->dimension == dimension && k <= dimension; k++)
      clamped[thud_mesh_cells(mesh)[(dimension + 1) * group->members[i] + k]] = 1;
  }
}

static thud_status mark_group(const thud_scene *scene, const thud_setting *name,
                              const thud_mesh *mesh, const thud_groups *groups, int *clamped,
                              thud_error *error) {
  size_t count = 0, members = 0;
  thud_error cause;
  if (thud_groups_count(groups, 0, name->word, &count, &cause) == THUD_OK) {
    for (size_t g = 0; g < groups->count; g++)
      if (thud_group_answers(&groups->items[g], name->word)) {
        mark_members(&groups->items[g], mesh, clamped);
        members += groups->items[g].member_count;
      }
    if (members > 0)
      return THUD_OK;
    if (count > 0)
      thud_describe(&cause, "the group holds no vertex of the body");
    else
      thud_describe(&cause, "there is no such group; %s", thud_groups_describe(groups, 0).message);
  }
  return THUD_REFUSE(scene, name->origin, error, "%s = %.80s: %s", thud_setting_label(name).text,
                     name->word, cause.message);
}

thud_status thud_scene_mark_clamps(const thud_scene *scene, const thud_groups *groups,
                                   const thud_geometry *geometry, int *clamped, thud_error *error) {
  start_shape start = {0};
  thud_status status = THUD_OK;
  thud_section *clamp = NULL;
  for (int i = 0; status == THUD_OK && (clamp = thud_section_at(scene, "clamp", i)); i++) {
    const thud_setting *const group = thud_setting_in(clamp, "group");
    if (group->word) {
      status = groups ? mark_group(scene, group, geometry->mesh, groups, clamped, error) : THUD_OK;
      continue;
    }
    if (!start.points)
      status = find_start(scene, geometry, &start, error);
    if (status == THUD_OK)
      status =
          mark_box(scene, thud_setting_in(clamp, "box"), geometry->mesh, &start, clamped, error);
  }
  thud_world_free(start.world);
  return status;
}
