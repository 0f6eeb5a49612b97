/* A setting's value, from text and back to text. */
#ifndef THUD_SCENE_VALUES_H
#define THUD_SCENE_VALUES_H

#include "scene/sections.h"

/* Checks a value as a scene of that format would, and stores it. A message names the key. */
thud_status thud_setting_parse(thud_setting *setting, const char *value, int format,
                               thud_error *error);

/* The value in a form that reads back to the same bits. The caller frees it; NULL when memory runs
   out. */
char *thud_setting_format(const thud_setting *setting, int dimension);

/* How many numbers a key has in a scene of dimension 2 or 3. */
int thud_key_number_count(const thud_key *key, int dimension);

/* The dimension that a setting's numbers or its key imply, or 0 if it suits both. */
int thud_setting_dimension(const thud_setting *setting);

thud_vec3 thud_setting_vector(const thud_setting *setting);

/* The allowed values in words, such as "two numbers, each 0 to 1". */
typedef struct {
  char text[160];
} thud_allowed_text;
thud_allowed_text thud_key_describe(const thud_key *key);

#endif
