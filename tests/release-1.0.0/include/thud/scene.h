/* Scene files: the settings of one run, as the thud command reads them. */
#ifndef THUD_SCENE_H
#define THUD_SCENE_H

#include <stddef.h>
#include <thud/base.h>

typedef struct thud_scene thud_scene;

/* Reads an INI file, then applies overrides of the form "section.key=value". */
THUD_API thud_status thud_scene_read(const char *path, const char *const *overrides,
                                     size_t override_count, thud_scene **scene, thud_error *error);
THUD_API void thud_scene_free(thud_scene *scene);

/* What the user should hear, such as keys that an override dropped: a line each, or "". */
THUD_API const char *thud_scene_notes(const thud_scene *scene);

#endif
