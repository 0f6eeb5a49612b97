/* The INI syntax. */
#ifndef THUD_SCENE_LINES_H
#define THUD_SCENE_LINES_H

#include <stddef.h>
#include <thud/base.h>

/* Receives "section.key", the value without its comment or quotes, and the line's number. For a
   section's header the key is "section." and the value is NULL. */
typedef thud_status thud_line_visitor(void *context, const char *key, const char *value, int line,
                                      thud_error *error);

/* Visits each header and setting of a text. A failure's message gains the file and the line. */
thud_status thud_visit_lines(const char *text, size_t size, const char *name,
                             thud_line_visitor *visit, void *context, thud_error *error);

#endif
