/* A scene's mesh, with its materials and clamped vertices: loaded afresh, or verified as stored. */
#include "scene/body.h"
#include "scene/gmsh.h"
#include "scene/rules.h"
#include "scene/values.h"

#include <stdlib.h>
#include <string.h>

static thud_status create_grid(const thud_scene *scene, thud_mesh **mesh, thud_error *error) {
  const thud_vec3 n = thud_setting_vector(thud_setting_of(scene, "body.grid"));
  const thud_vec3 size = thud_setting_vector(thud_setting_of(scene, "body.size"));
  const thud_vec3 center = thud_setting_vector(thud_setting_of(scene, "body.center"));
  const thud_status status =
      scene->dimension == 3
          ? thud_mesh_create_box((int)n.x, (int)n.y, (int)n.z, size, center, mesh, error)
          : thud_mesh_create_grid((int)n.x, (int)n.y, (thud_vec2){size.x, size.y},
                                  (thud_vec2){center.x, center.y}, mesh, error);
  if (status != THUD_OK && error)
    (void)THUD_REFUSE(scene, thud_setting_of(scene, "body.grid")->origin, error,
                      "body.grid, body.size and body.center: %s", error->message);
  return status;
}

static thud_status read_mesh(thud_scene *scene, thud_groups *groups, thud_mesh **mesh,
                             thud_error *error) {
  char *notes = NULL;
  const thud_gmsh_request request = {thud_scene_number(scene, "body.scale"),
                                     thud_setting_vector(thud_setting_of(scene, "body.offset")),
                                     groups, &notes};
  thud_status status = thud_gmsh_read(scene->mesh_path, request, mesh, error);
  for (char *rest = notes; status == THUD_OK && rest && *rest;) {
    thud_error note;
    thud_describe(&note, "%s", strsep(&rest, "\n"));
    status = thud_scene_note(scene, &note, error);
  }
  free(notes);
  return status == THUD_OK ? thud_scene_settle_dimension(scene, thud_mesh_dimension(*mesh), error)
                           : status;
}

thud_status thud_scene_load_geometry(thud_scene *scene, thud_geometry *geometry,
                                     thud_error *error) {
  *geometry = (thud_geometry){0};
  if (scene->kind != THUD_SCENE_BODY)
    return THUD_REFUSE(scene, THUD_NOT_GIVEN, error, "a ball has no mesh and no world");
  thud_groups groups = {0};
  thud_status status = scene->mesh_path ? read_mesh(scene, &groups, &geometry->mesh, error)
                                        : create_grid(scene, &geometry->mesh, error);
  if (status == THUD_OK) {
    geometry->cell_materials = calloc((size_t)thud_mesh_cell_count(geometry->mesh), sizeof(int));
    geometry->clamped = calloc((size_t)thud_mesh_vertex_count(geometry->mesh), sizeof(int));
    status = geometry->cell_materials && geometry->clamped
                 ? thud_scene_assign_materials(scene, &groups, geometry, error)
                 : THUD_FAIL_NO_MEMORY(error);
  }
  if (status == THUD_OK)
    status = thud_scene_mark_clamps(scene, &groups, geometry, geometry->clamped, error);
  thud_pool_release(&groups.pool);
  /* Even a load that fails may have settled the dimension, or dropped a key. */
  if (thud_scene_write_text(scene, NULL) != THUD_OK && status == THUD_OK)
    status = THUD_FAIL_NO_MEMORY(error);
  if (status != THUD_OK)
    thud_geometry_release(geometry);
  return status;
}

void thud_geometry_release(thud_geometry *geometry) {
  thud_mesh_free(geometry->mesh);
  free(geometry->cell_materials);
  free(geometry->clamped);
  *geometry = (thud_geometry){0};
}

thud_status thud_scene_load_mesh(thud_scene *scene, thud_mesh **mesh, thud_error *error) {
  if (mesh)
    *mesh = NULL;
  if (!scene || !mesh)
    return THUD_FAIL_NULL(error);
  thud_geometry geometry;
  const thud_status status = thud_scene_load_geometry(scene, &geometry, error);
  *mesh = geometry.mesh;
  geometry.mesh = NULL;
  thud_geometry_release(&geometry);
  return status;
}

static thud_status verify_grid(const thud_scene *scene, const thud_mesh *mesh, thud_error *error) {
  const thud_vec3 n = thud_setting_vector(thud_setting_of(scene, "body.grid"));
  const size_t dimension = (size_t)scene->dimension;
  const size_t vertices = (size_t)thud_mesh_vertex_count(mesh),
               cells = (size_t)thud_mesh_cell_count(mesh);
  thud_mesh *grid = NULL;
  if (n.x * n.y * (dimension == 3 ? n.z : 1) == (double)vertices &&
      create_grid(scene, &grid, NULL) == THUD_NO_MEMORY)
    return THUD_FAIL_NO_MEMORY(error);
  const bool same =
      grid && (size_t)thud_mesh_cell_count(grid) == cells &&
      !memcmp(thud_mesh_points(grid), thud_mesh_points(mesh),
              dimension * vertices * sizeof(double)) &&
      !memcmp(thud_mesh_cells(grid), thud_mesh_cells(mesh), (dimension + 1) * cells * sizeof(int));
  thud_mesh_free(grid);
  return same ? THUD_OK : THUD_FAIL(error, THUD_REJECTED, "/mesh is not the scene's grid");
}

/* The body's own material may be in use. In a mesh, each other named one must be. */
static thud_status verify_materials(const thud_scene *scene, const thud_geometry *geometry,
                                    thud_error *error) {
  bool used[THUD_MAX_MATERIALS] = {false};
  for (int cell = 0; cell < thud_mesh_cell_count(geometry->mesh); cell++) {
    const int index = geometry->cell_materials ? geometry->cell_materials[cell] : 0;
    if (index < 0 || index >= THUD_MAX_MATERIALS ||
        (!used[index] && !thud_section_at(scene, "material", index)))
      return THUD_FAIL(error, THUD_REJECTED,
                       "/mesh/material of cell %d is not a material of the scene", cell);
    used[index] = true;
  }
  const thud_section *material = NULL;
  for (int i = 0; (material = thud_section_at(scene, "material", i)); i++)
    if (used[i] != (*material->name != '\0') && i != thud_scene_body_material(scene))
      return THUD_FAIL(error, THUD_REJECTED,
                       "/mesh/material does not give [%s] the cells that the scene does",
                       thud_section_label(material).text);
  return THUD_OK;
}

/* Each vertex in a box is clamped. Others are only if a clamp names a group, and then some are. */
static thud_status verify_clamps(const thud_scene *scene, const thud_geometry *geometry,
                                 thud_error *error) {
  bool has_groups = false, holds_any = false;
  thud_section *clamp = NULL;
  for (int i = 0; (clamp = thud_section_at(scene, "clamp", i)); i++)
    has_groups = has_groups || thud_setting_in(clamp, "group")->word;
  const int count = thud_mesh_vertex_count(geometry->mesh);
  int *const boxed = calloc((size_t)count, sizeof *boxed);
  thud_status status = boxed ? thud_scene_mark_clamps(scene, NULL, geometry, boxed, error)
                             : THUD_FAIL_NO_MEMORY(error);
  for (int vertex = 0; status == THUD_OK && vertex < count; vertex++) {
    const int stored = geometry->clamped ? geometry->clamped[vertex] : 0;
    holds_any = holds_any || stored;
    if (stored != boxed[vertex] && !(has_groups && stored == 1))
      status = THUD_FAIL(error, THUD_REJECTED,
                         "/mesh/clamped of vertex %d is not as the scene says", vertex);
  }
  free(boxed);
  if (status == THUD_OK && has_groups && !holds_any)
    return THUD_FAIL(error, THUD_REJECTED,
                     "/mesh/clamped holds no vertex, but the scene has clamps");
  return status == THUD_INVALID_INPUT ? THUD_REJECTED : status;
}

thud_status thud_scene_verify_geometry(const thud_scene *scene, const thud_geometry *geometry,
                                       thud_error *error) {
  if (thud_mesh_dimension(geometry->mesh) != scene->dimension)
    return THUD_FAIL(error, THUD_REJECTED, "/mesh does not have the scene's dimension");
  thud_status status = scene->mesh_path ? THUD_OK : verify_grid(scene, geometry->mesh, error);
  if (status == THUD_OK)
    status = verify_materials(scene, geometry, error);
  return status == THUD_OK ? verify_clamps(scene, geometry, error) : status;
}
