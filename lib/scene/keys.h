/* The keys of a scene. One row gives a key's parsing, default, range, help and stored form. */
#ifndef THUD_SCENE_KEYS_H
#define THUD_SCENE_KEYS_H

#include "scene/scene.h"

#include <stdbool.h>
#include <stdio.h>

enum { THUD_MAX_HAND_EVENTS = 100000 };

typedef enum {
  THUD_KEY_REAL,   /* double */
  THUD_KEY_VECTOR, /* thud_vec2 */
  THUD_KEY_COUNT,  /* int64_t */
  THUD_KEY_GRID,   /* int[2] */
  THUD_KEY_CHOICE, /* an enum */
  THUD_KEY_PATH,   /* char * */
  THUD_KEY_EVENT   /* One more use of the hand; the key may repeat. */
} thud_key_type;

/* The scenes that a key applies to. */
typedef enum {
  THUD_FOR_ALL,
  THUD_FOR_BALL,
  THUD_FOR_BODY,
  THUD_FOR_GRID,
  THUD_FOR_MESH,
  THUD_FOR_PENALTY
} thud_key_scope;

typedef struct {
  const char *name; /* section.key */
  thud_key_scope scope;
  thud_key_type type;
  size_t place;         /* The offset in a thud_scene; for an event, its thud_hand_action. */
  const char *fallback; /* The default, as it would be typed; NULL when there is none. */
  const char *unit, *help;
  double least, most; /* Of each component; for an event, of X and Y. */
  bool below_most;    /* `most` itself is refused. */
  const char *choices[2];
  const char *instead; /* A key that may stand in this one's place, but not beside it. */
} thud_key;

enum { THUD_KEY_ROWS = 36 };
extern const thud_key thud_keys[THUD_KEY_ROWS];

bool thud_key_suits(const thud_key *key, thud_scene_kind kind);
const char *thud_key_scope_name(thud_key_scope scope);

/* The row of that name for that kind of scene, or NULL. Letter case does not matter. */
const thud_key *thud_key_find(const char *name, thud_scene_kind kind);

/* As thud_key_find; a failure's message offers the nearest valid key. */
thud_status thud_key_require(const char *name, thud_scene_kind kind, const thud_key **key,
                             thud_error *error);

/* Compares ASCII letters without their case, in any locale. */
bool thud_same_word(const char *a, const char *b);

/* The allowed values in words, such as "0 to 1". */
typedef struct {
  char text[128];
} thud_key_range;
thud_key_range thud_key_describe_range(const thud_key *key);

/* Checks a value and stores it. A failure's message names the key. */
thud_status thud_key_set(const thud_key *key, const char *value, thud_scene *scene,
                         thud_error *error);

/* Returns a key to its default, or to nothing. For an event, removes all those of that key. */
void thud_key_reset(const thud_key *key, thud_scene *scene);

/* Writes the value of a key that is not an event, in a form that reads back to the same bits. */
void thud_key_write(const thud_key *key, const thud_scene *scene, FILE *stream);

#endif
