/* The settings of a plain 2D body, as members of the scene. */
#include "scene/sections.h"

#include <string.h>

static thud_vec2 pair(const thud_scene *scene, const char *key) {
  const double *const numbers = thud_setting_of(scene, key)->numbers;
  return (thud_vec2){numbers[0], numbers[1]};
}

char *thud_scene_format(const thud_scene *scene) {
  return strdup(scene->text);
}

void thud_scene_fill_plain_body(thud_scene *s) {
  if (!thud_setting_of(s, "material.young"))
    return;
  const thud_wall floor = thud_scene_floor(s);
  s->grid[0] = (int)pair(s, "body.grid").x;
  s->grid[1] = (int)pair(s, "body.grid").y;
  s->size = pair(s, "body.size");
  s->center = pair(s, "body.center");
  s->settings = (thud_settings){
      .material = {.model = (thud_material_model)thud_scene_number(s, "material.model"),
                   thud_scene_number(s, "material.young"),
                   thud_scene_number(s, "material.poisson"),
                   thud_scene_number(s, "material.density")},
      .floor = {.point = pair(s, "floor.point"),
                pair(s, "floor.normal"),
                floor.contact,
                floor.stiffness,
                floor.friction},
      pair(s, "body.velocity"),
      thud_scene_number(s, "body.angle"),
      thud_scene_number(s, "body.spin"),
      thud_scene_number(s, "world.gravity"),
      s->dt,
      thud_scene_stepping(s).integrator,
      thud_scene_stepping(s).preset};
}
