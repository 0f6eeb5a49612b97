/* A cell has the material of its physical group, and else that of its body. */
#include "scene/body.h"
#include "scene/rules.h"

enum { UNASSIGNED = -1 };

int thud_scene_body_material(const thud_scene *scene) {
  const char *const name = thud_setting_of(scene, "body.material")->word;
  return thud_section_index(scene, "material", name ? name : "");
}

static thud_status note_unused(thud_scene *scene, const thud_section *material, thud_error *error) {
  thud_error note;
  thud_describe(&note, "no cell has [%s]", thud_section_label(material).text);
  return thud_scene_note(scene, &note, error);
}

static thud_status refuse_unused(const thud_scene *scene, const thud_section *material,
                                 const thud_groups *groups, thud_error *error) {
  if (!scene->mesh_path)
    return THUD_REFUSE(
        scene, material->origin, error,
        "nothing uses [%s]: body.material does not name it, and a grid has no groups",
        thud_section_label(material).text);
  return THUD_REFUSE(
      scene, material->origin, error, "nothing uses [%s]: body.material does not name it, and %s",
      thud_section_label(material).text, thud_groups_describe(groups, scene->dimension).message);
}

thud_status thud_scene_settle_materials(thud_scene *scene, const thud_groups *groups,
                                        thud_error *error) {
  const thud_setting *const choice = thud_setting_of(scene, "body.material");
  thud_status status = THUD_OK;
  thud_section *material = NULL;
  for (int i = 0; status == THUD_OK && (material = thud_section_at(scene, "material", i)); i++) {
    size_t group_count = 0;
    thud_error cause;
    if (*material->name &&
        thud_groups_count(groups, scene->dimension, material->name, &group_count, &cause))
      return THUD_REFUSE(scene, material->origin, error, "[%s]: %s",
                         thud_section_label(material).text, cause.message);
    if (group_count > 0 || i == thud_scene_body_material(scene))
      continue;
    if (choice->origin == THUD_FROM_OVERRIDE && !thud_section_is_overridden(material)) {
      status = thud_drop_section(scene, material, choice, error);
      i--;
    } else {
      status = *material->name ? refuse_unused(scene, material, groups, error)
                               : note_unused(scene, material, error);
    }
  }
  return status;
}

static thud_status assign_group(const thud_scene *scene, const thud_group *group, int material,
                                int *cell_materials, thud_error *error) {
  for (size_t i = 0; i < group->member_count; i++) {
    const int earlier = cell_materials[group->members[i]];
    if (earlier != UNASSIGNED && earlier != material) {
      const thud_section *const section = thud_section_at(scene, "material", material);
      return THUD_REFUSE(
          scene, section->origin, error,
          "[%s] and [%s] both apply to some cells, as their groups overlap; leave one "
          "out, and give the rest of the body the plain [material]",
          thud_section_label(thud_section_at(scene, "material", earlier)).text,
          thud_section_label(section).text);
    }
    cell_materials[group->members[i]] = material;
  }
  return THUD_OK;
}

/* Lists the groups of cells that hold a cell with no material, and counts all groups of cells. */
static size_t list_bare_groups(const thud_groups *groups, int dimension, const int *cell_materials,
                               thud_list *bare) {
  size_t count = 0;
  for (size_t g = 0; g < groups->count; g++) {
    const thud_group *const group = &groups->items[g];
    if (group->dimension != dimension)
      continue;
    count++;
    size_t i = 0;
    while (i < group->member_count && cell_materials[group->members[i]] != UNASSIGNED)
      i++;
    if (i < group->member_count)
      thud_list_add_group(bare, group);
  }
  return count;
}

static thud_status assign_rest(thud_scene *scene, const thud_groups *groups,
                               thud_geometry *geometry, thud_error *error) {
  thud_list bare = {0};
  const size_t group_count =
      list_bare_groups(groups, scene->dimension, geometry->cell_materials, &bare);
  const int own = thud_scene_body_material(scene);
  int rest = 0, with_own = 0;
  for (int cell = 0; cell < thud_mesh_cell_count(geometry->mesh); cell++) {
    rest += geometry->cell_materials[cell] == UNASSIGNED;
    if (geometry->cell_materials[cell] == UNASSIGNED)
      geometry->cell_materials[cell] = own;
    with_own += geometry->cell_materials[cell] == own;
  }
  if (own < 0 && rest > 0)
    return THUD_REFUSE(scene, THUD_NOT_GIVEN, error,
                       "%d cells have no material: add a plain [material]%s%s", rest,
                       bare.count > 0 ? ", or a [material.NAME] for " : "", bare.text);
  if (own < 0)
    return THUD_OK;
  const thud_section *const material = thud_section_at(scene, "material", own);
  if (with_own == 0)
    return note_unused(scene, material, error);
  if (group_count < 2 || bare.count == 0)
    return THUD_OK;
  thud_error note;
  thud_describe(&note, "%s: physical groups with no [material.NAME], whose cells have [%s]: %s",
                scene->mesh_path, thud_section_label(material).text, bare.text);
  return thud_scene_note(scene, &note, error);
}

thud_status thud_scene_assign_materials(thud_scene *scene, const thud_groups *groups,
                                        thud_geometry *geometry, thud_error *error) {
  for (int cell = 0; cell < thud_mesh_cell_count(geometry->mesh); cell++)
    geometry->cell_materials[cell] = UNASSIGNED;
  thud_status status = thud_scene_settle_materials(scene, groups, error);
  const thud_section *material = NULL;
  for (int i = 0; status == THUD_OK && (material = thud_section_at(scene, "material", i)); i++)
    for (size_t g = 0; status == THUD_OK && g < groups->count; g++)
      if (groups->items[g].dimension == scene->dimension &&
          thud_group_answers(&groups->items[g], material->name))
        status = assign_group(scene, &groups->items[g], i, geometry->cell_materials, error);
  return status == THUD_OK ? assign_rest(scene, groups, geometry, error) : status;
}
