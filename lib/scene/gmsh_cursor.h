/* Reads the fields of a Gmsh file, ASCII or binary alike. The first failure sticks: later reads
   return 0, so a caller checks `status` once a record. */
#ifndef THUD_SCENE_GMSH_CURSOR_H
#define THUD_SCENE_GMSH_CURSOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <thud/base.h>

typedef struct {
  const char *start, *at, *end; /* `*end` is NUL. */
  const char *name;             /* Of the file, for messages. */
  bool binary_file, big_endian;
  bool binary; /* The fields at the cursor; a binary file also holds lines of text. */
  thud_status status;
  thud_error *error;
} thud_cursor;

/* Names the file, and the line or the byte. */
__attribute__((format(printf, 3, 4))) void thud_cursor_fail(thud_cursor *cursor, thud_status status,
                                                            const char *format, ...);

/* `width` is the field's size in bytes, were it binary. A field of text is on the present line. */
int64_t thud_cursor_integer(thud_cursor *cursor, size_t width);
double thud_cursor_real(thud_cursor *cursor);

/* Passes a real number without judging it. */
void thud_cursor_skip_real(thud_cursor *cursor);

/* Expects the end of a line and moves just past it. */
void thud_cursor_end_line(thud_cursor *cursor);

/* In text, skips blanks and empty lines. */
void thud_cursor_skip_space(thud_cursor *cursor);

/* In text, expects the end of a line and moves to the next field. */
void thud_cursor_end_record(thud_cursor *cursor);

/* The length of the word at the cursor. */
size_t thud_cursor_word(const thud_cursor *cursor);

#endif
