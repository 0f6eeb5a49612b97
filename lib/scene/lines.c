/* The INI syntax. inih reads sections, keys and comment lines. Its lines are short, and its options
   are global, so it is shown each line only as far as the '=', and the value is read here. */
#include "base/error.h"
#include "base/input.h"
#include "scene/draft.h"

#include <ini.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  char *next;  /* The text after the present line. */
  char *value; /* The present line, after its '='. */
  int line;
  bool awaits_key; /* inih was shown a setting, and has not reported it. */
  thud_line_visitor *visit;
  void *context;
  thud_status status;
  thud_error cause;
} line_reader;

static char *skip_blanks(char *text) {
  return text + strspn(text, " \t");
}

static bool only_comment(char *text) {
  const char first = *skip_blanks(text);
  return first == '\0' || first == ';' || first == '#';
}

/* In double quotes, \xHH is a byte. Any other backslash stands for itself. */
static void unescape(char *text) {
  char *out = text;
  for (const char *c = text; *c; c++) {
    char digits[3] = "";
    if (strncmp(c, "\\x", 2) == 0 && c[2] != '\0')
      memcpy(digits, c + 2, 2);
    const long byte = strspn(digits, "0123456789abcdefABCDEF") == 2 ? strtol(digits, NULL, 16) : 0;
    *out++ = (char)(byte != 0 ? byte : *c);
    c += byte != 0 ? 3 : 0;
  }
  *out = '\0';
}

/* Text copied from a document has no-break spaces and typographic minus signs. */
static void make_plain(char *text) {
  char *out = text;
  for (const char *c = text; *c;) {
    const bool space = strncmp(c, "\xC2\xA0", 2) == 0, minus = strncmp(c, "\xE2\x88\x92", 3) == 0;
    *out++ = (char)(space ? ' ' : minus ? '-' : *c);
    c += space ? 2 : minus ? 3 : 1;
  }
  *out = '\0';
}

/* A comment starts at ';' or '#'; in a path, only after a blank. */
static char *clean_value(char *value, bool is_path) {
  if (!is_path)
    make_plain(value);
  value = skip_blanks(value);
  char *const closing = *value == '"' || *value == '\'' ? strchr(value + 1, *value) : NULL;
  if (closing && only_comment(closing + 1)) {
    *closing = '\0';
    if (*value == '"')
      unescape(value + 1);
    return value + 1;
  }
  char *comment = strpbrk(value, ";#");
  while (comment && is_path && comment > value && !strchr(" \t", comment[-1]))
    comment = strpbrk(comment + 1, ";#");
  if (comment)
    *comment = '\0';
  return thud_input_trim(value);
}

static char *cut_line(line_reader *reader) {
  char *const line = reader->next;
  char *const end = line + strcspn(line, "\r\n");
  reader->next = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0');
  *end = '\0';
  reader->line++;
  return skip_blanks(line);
}

/* Writes what inih is to see of a line. Returns false for a line of no known form. */
static bool abridge(line_reader *reader, char *line, char *buffer, size_t size) {
  *buffer = '\0';
  if (only_comment(line))
    return true;
  char *const mark = strpbrk(line, *line == '[' ? "]" : "=:");
  if (!mark || (*line == '[' && !only_comment(mark + 1)))
    return false;
  *mark = '\0';
  make_plain(line);
  reader->value = mark + 1;
  reader->awaits_key = *line != '[';
  const int length = reader->awaits_key ? snprintf(buffer, size, "%s=", thud_input_trim(line))
                                        : snprintf(buffer, size, "[%s]", thud_input_trim(line + 1));
  return (size_t)length + 1 < size && !strpbrk(buffer, ";\v\f");
}

static char *next_line(char *buffer, int size, void *stream) {
  line_reader *const reader = stream;
  if (reader->status != THUD_OK || (!reader->awaits_key && *reader->next == '\0'))
    return NULL;
  if (!reader->awaits_key && abridge(reader, cut_line(reader), buffer, (size_t)size))
    return buffer;
  reader->status =
      THUD_FAIL(&reader->cause, THUD_INVALID_INPUT, "expected [section] or key = value");
  return NULL;
}

static int take_setting(void *user, const char *section, const char *key, const char *abridged) {
  (void)abridged;
  line_reader *const reader = user;
  reader->awaits_key = false;
  char name[2 * INI_MAX_LINE];
  snprintf(name, sizeof name, "%s%s%s", section, *section ? "." : "", key);
  const char *const value = clean_value(reader->value, thud_same_word(name, "body.mesh"));
  reader->status = reader->visit(reader->context, name, value, reader->line, &reader->cause);
  return reader->status == THUD_OK;
}

thud_status thud_scene_visit(const char *text, size_t size, const char *name,
                             thud_line_visitor *visit, void *context, thud_error *error) {
  if (memchr(text, '\0', size))
    return THUD_FAIL(error, THUD_INVALID_INPUT,
                     "%s: not a scene: the file is binary or UTF-16, and a scene is UTF-8 text",
                     name);
  char *const copy = strndup(text, size);
  if (!copy)
    return THUD_FAIL_NO_MEMORY(error);
  line_reader reader = {.next = copy, .visit = visit, .context = context};
  if (strncmp(copy, "\xEF\xBB\xBF", 3) == 0)
    reader.next += 3;
  ini_parse_stream(next_line, &reader, take_setting, &reader);
  free(copy);
  if (reader.status != THUD_OK)
    thud_describe(error, "%s, line %d: %s", name, reader.line, reader.cause.message);
  return reader.status;
}
