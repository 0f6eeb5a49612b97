/* A scene while it is being read: its values so far, and where each came from. */
#ifndef THUD_SCENE_DRAFT_H
#define THUD_SCENE_DRAFT_H

#include "scene/keys.h"

enum { THUD_NOT_GIVEN = 0, THUD_FROM_OVERRIDE = -1 };

typedef struct {
  thud_scene *scene;
  const char *name;          /* Of the file, for messages. */
  int origin[THUD_KEY_ROWS]; /* A line of the file, or one of the two values above. */
} thud_draft;

/* Receives "section.key", the value without its comment or quotes, and the line's number. */
typedef thud_status thud_line_visitor(void *context, const char *key, const char *value, int line,
                                      thud_error *error);

/* Visits each setting of an INI text. A failure's message gains the file and the line. */
thud_status thud_scene_visit(const char *text, size_t size, const char *name,
                             thud_line_visitor *visit, void *context, thud_error *error);

/* Applies the rules that hold between keys, once all are in. */
thud_status thud_scene_resolve(thud_draft *draft, thud_error *error);

/* Whether a resolved scene uses the key. */
bool thud_scene_uses(const thud_scene *scene, const thud_key *key);

/* Keeps the text of the scene and of each value. */
thud_status thud_scene_publish(thud_scene *scene, thud_error *error);

#endif
