/* Which material each cell of a body has, and which of its vertices the clamps hold. */
#ifndef THUD_SCENE_BODY_H
#define THUD_SCENE_BODY_H

#include "scene/groups.h"
#include "scene/sections.h"

/* The index of the material of the cells that no group gives one, or -1 if there is none. */
int thud_scene_body_material(const thud_scene *scene);

/* Refuses a [material.NAME] that neither the body nor a group of cells asks for. If an override of
   body.material may be the cause, it is dropped instead. */
thud_status thud_scene_settle_materials(thud_scene *scene, const thud_groups *groups,
                                        thud_error *error);

/* Fills in `cell_materials`, and notes the groups and materials that go unused. */
thud_status thud_scene_assign_materials(thud_scene *scene, const thud_groups *groups,
                                        thud_geometry *geometry, thud_error *error);

/* Sets `clamped` to 1 for each vertex that a clamp holds. Without `groups`, only boxes count. */
thud_status thud_scene_mark_clamps(const thud_scene *scene, const thud_groups *groups,
                                   const thud_geometry *geometry, int *clamped, thud_error *error);

#endif
