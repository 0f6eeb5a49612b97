#include "experiments/cli/support.h"

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

void describe_error(thud_error *error, const char *format, ...) {
  thud_error line;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(line.message, sizeof line.message, format, arguments);
  va_end(arguments);
  for (char *c = line.message; *c; c++)
    if (iscntrl((unsigned char)*c))
      *c = '?';
  if (error)
    *error = line;
}

number_text format_number(double value) {
  number_text number;
  int digits = fabs(value) < DBL_MIN ? 1 : DBL_DIG; /* %g drops the zeros of a shorter number. */
  do
    snprintf(number.text, sizeof number.text, "%.*g", digits, value);
  while (strtod(number.text, NULL) != value && ++digits <= DBL_DECIMAL_DIG);
  return number;
}

bool parse_number(const char *text, double *value) {
  char *end = NULL;
  const double number = strtod(text, &end);
  if (end == text || *end || text[strspn(text, "0123456789.+-eE")] || !isfinite(number))
    return false;
  *value = number;
  return true;
}

char *trim_blanks(char *text) {
  text += strspn(text, " \t");
  for (size_t length = strlen(text); length > 0 && isblank((unsigned char)text[length - 1]);)
    text[--length] = '\0';
  return text;
}

thud_status read_file(const char *path, size_t limit, char **data, size_t *size,
                      thud_error *error) {
  *data = NULL;
  *size = 0;
  FILE *const file = fopen(path, "rbe");
  if (!file)
    return FAIL(error, THUD_CANNOT_OPEN, "%s: %s", path, strerror(errno));
  char *const room = malloc(limit + 1); /* Pages that stay untouched cost nothing. */
  const size_t count = room ? fread(room, 1, limit + 1, file) : 0;
  const int failure = ferror(file) ? errno : 0;
  fclose(file);
  if (!room)
    return FAIL_NO_MEMORY(error);
  if (failure || count > limit) {
    free(room);
    return failure ? FAIL(error, THUD_CANNOT_OPEN, "%s: %s", path, strerror(failure))
                   : FAIL(error, THUD_TOO_LARGE, "%s: the file is larger than the limit of %zu MiB",
                          path, limit >> 20);
  }
  room[count] = '\0';
  char *const fitted = realloc(room, count + 1);
  *data = fitted ? fitted : room;
  *size = count;
  return THUD_OK;
}

thud_status make_folder(const char *folder, thud_error *error) {
  for (const char *slash = strchr(folder + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    char *const parent = strndup(folder, (size_t)(slash - folder));
    if (parent)
      mkdir(parent, 0777);
    free(parent);
  }
  if (mkdir(folder, 0777) == 0 || errno == EEXIST)
    return THUD_OK;
  return FAIL(error, THUD_CANNOT_OPEN, "cannot create %s: %s", folder, strerror(errno));
}

bool same_file(const char *one, const char *other) {
  struct stat a, b;
  return stat(one, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}
