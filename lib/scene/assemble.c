/* From a scene's settings and its geometry to a world. */
#include "base/pool.h"
#include "scene/body.h"
#include "scene/values.h"

static double number_in(thud_section *section, const char *word) {
  return thud_setting_in(section, word)->numbers[0];
}

static thud_material material_of(thud_section *section) {
  return (thud_material){.model = (thud_material_model)number_in(section, "model"),
                         .young = number_in(section, "young"),
                         .poisson = number_in(section, "poisson"),
                         .density = number_in(section, "density"),
                         .damping = number_in(section, "damping"),
                         .locking = (thud_locking)number_in(section, "locking")};
}

static thud_body body_of(thud_section *section, const thud_geometry *geometry) {
  const thud_vec3 spin = thud_setting_vector(thud_setting_in(section, "spin"));
  return (thud_body){.mesh = geometry->mesh,
                     .cell_materials = geometry->cell_materials,
                     .velocity = thud_setting_vector(thud_setting_in(section, "velocity")),
                     .spin = thud_mesh_dimension(geometry->mesh) == 3 ? spin
                                                                      : (thud_vec3){0, 0, spin.x},
                     .angle = number_in(section, "angle"),
                     .axis = thud_setting_vector(thud_setting_in(section, "axis")),
                     .plane = (thud_plane_model)number_in(section, "plane"),
                     .thickness = number_in(section, "thickness")};
}

/* Whichever clamp holds a vertex, the effect is the same, so the world gets one clamp. */
static thud_clamp join_clamps(const thud_geometry *geometry, thud_pool *pool) {
  const int count = geometry->clamped ? thud_mesh_vertex_count(geometry->mesh) : 0;
  int *const vertices = THUD_TAKE(pool, int, count);
  thud_clamp clamp = {.vertices = vertices};
  for (int vertex = 0; vertices && vertex < count; vertex++)
    if (geometry->clamped[vertex])
      vertices[clamp.vertex_count++] = vertex;
  return clamp;
}

thud_status thud_scene_assemble_world(const thud_scene *scene, const thud_geometry *geometry,
                                      thud_world **world, thud_error *error) {
  *world = NULL;
  if (scene->kind != THUD_SCENE_BODY || thud_mesh_dimension(geometry->mesh) != scene->dimension)
    return THUD_REFUSE(scene, THUD_NOT_GIVEN, error,
                       "the mesh does not have the scene's dimension");
  int material_count = 0;
  while (thud_section_at(scene, "material", material_count))
    material_count++;
  thud_pool pool = {0};
  thud_material *const materials = THUD_TAKE(&pool, thud_material, material_count);
  for (int i = 0; materials && i < material_count; i++)
    materials[i] = material_of(thud_section_at(scene, "material", i));
  const thud_body body = body_of(thud_section_at(scene, "body", 0), geometry);
  const thud_wall floor = thud_scene_floor(scene);
  const thud_clamp clamp = join_clamps(geometry, &pool);
  const thud_world_definition definition = {.body_count = 1,
                                            .material_count = material_count,
                                            .wall_count = 1,
                                            .clamp_count = clamp.vertex_count > 0,
                                            .bodies = &body,
                                            .materials = materials,
                                            .walls = &floor,
                                            .clamps = &clamp,
                                            .gravity = thud_scene_number(scene, "world.gravity")};
  const thud_status status =
      pool.failed ? THUD_FAIL_NO_MEMORY(error) : thud_world_create(&definition, world, error);
  thud_pool_release(&pool);
  if (status != THUD_OK)
    thud_scene_locate(scene, THUD_NOT_GIVEN, error);
  return status;
}

thud_status thud_scene_create_world(thud_scene *scene, thud_world **world, thud_error *error) {
  if (world)
    *world = NULL;
  if (!scene || !world)
    return THUD_FAIL_NULL(error);
  thud_geometry geometry;
  thud_status status = thud_scene_load_geometry(scene, &geometry, error);
  if (status == THUD_OK)
    status = thud_scene_assemble_world(scene, &geometry, world, error);
  thud_geometry_release(&geometry);
  return status;
}
