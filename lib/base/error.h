/* Fills in a caller's thud_error. */
#ifndef THUD_BASE_ERROR_H
#define THUD_BASE_ERROR_H

#include <thud/base.h>

/* Control characters become '?', so a user's text cannot break the line or drive a terminal. */
__attribute__((format(printf, 2, 3))) void thud_describe(thud_error *error, const char *format,
                                                         ...);

/* `return THUD_FAIL(error, THUD_INVALID_INPUT, "%s: ...", path);` */
#define THUD_FAIL(error, status, ...) (thud_describe(error, __VA_ARGS__), (thud_status)(status))
#define THUD_FAIL_NO_MEMORY(error) THUD_FAIL(error, THUD_NO_MEMORY, "out of memory")
#define THUD_FAIL_NULL(error)                                                                      \
  THUD_FAIL(error, THUD_INVALID_INPUT, "%s: an argument is NULL", __func__)

#endif
