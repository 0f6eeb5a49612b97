#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void thud_describe(thud_error *error, const char *format, ...) {
  if (!error)
    return;
  thud_error text; /* A copy, so that an argument may be the message that it replaces. */
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text.message, sizeof text.message, format, arguments);
  va_end(arguments);
  for (char *c = text.message; *c; c++)
    if ((unsigned char)*c < ' ' || *c == '\x7f')
      *c = '?';
  *error = text;
}

const char *thud_status_message(thud_status status) {
  switch (status) {
  case THUD_OK:
    return "success";
  case THUD_INVALID_INPUT:
    return "a setting, an argument or a file's content is wrong";
  case THUD_TOO_LARGE:
    return "the input is past a limit of size";
  case THUD_CANNOT_OPEN:
    return "a file cannot be opened";
  case THUD_BUSY:
    return "another run is writing that output";
  case THUD_IO_ERROR:
    return "reading or writing failed";
  case THUD_NO_MEMORY:
    return "out of memory";
  case THUD_NOT_CONVERGED:
    return "the solver did not converge";
  case THUD_REJECTED:
    return "the proved core refused the state";
  case THUD_INTERRUPTED:
    return "the run was interrupted";
  case THUD_INVALID_BALL:
    return "the ball's radius, mass, restitution, rest speed or gravity is out of range, "
           "or a reserved member is not zero";
  case THUD_INVALID_STATE:
    return "the ball is below the floor, out of range, or moves while it rests or is held";
  case THUD_INVALID_TICK:
    return "the length of the tick is out of range";
  case THUD_TOO_MANY_IMPACTS:
    return "one tick holds too many impacts; shorten it, or raise the rest speed";
  case THUD_OUT_OF_RANGE:
    return "the ball would leave the range that the proofs cover";
  case THUD_NOT_HELD:
    return "the hand does not hold the ball";
  }
  return "unknown status";
}
