#include "experiments/cli/series.h"

static double value_at(series_reader *reader, const char *series, int64_t row) {
  double value = 0;
  if (!reader->status && thud_trajectory_rows(reader->trajectory, series) > 0)
    reader->status =
        thud_trajectory_read(reader->trajectory, series, row, 1, &value, reader->error);
  return value;
}

double first_value(series_reader *reader, const char *series) {
  return value_at(reader, series, 0);
}

double last_value(series_reader *reader, const char *series) {
  return value_at(reader, series, thud_trajectory_rows(reader->trajectory, series) - 1);
}
