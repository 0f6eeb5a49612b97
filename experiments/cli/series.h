/* Reads single values of a trajectory, and remembers the first failure. */
#ifndef THUD_CLI_SERIES_H
#define THUD_CLI_SERIES_H

#include <thud/trajectory.h>

typedef struct {
  thud_trajectory *trajectory;
  thud_status status;
  thud_error *error;
} series_reader;

/* The first or last row of a scalar series. It is 0 when the file has no such row, or on failure. */
double first_value(series_reader *reader, const char *series);
double last_value(series_reader *reader, const char *series);

#endif
