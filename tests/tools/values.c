/* values FILE SERIES [ROW]: prints a series, or one row of it, through the public interface.
   A row below 0 counts from the end. */
#include <stdio.h>
#include <stdlib.h>
#include <thud/trajectory.h>

static thud_status print_row(thud_trajectory *trajectory, const char *series, int64_t row,
                             thud_error *error) {
  const int64_t width = thud_trajectory_width(trajectory, series);
  double *const values = calloc((size_t)width + 1, sizeof *values);
  if (!values)
    abort();
  const thud_status status = thud_trajectory_read(trajectory, series, row, 1, values, error);
  for (int64_t i = 0; !status && i < width; i++)
    printf("%.17g%c", values[i], i + 1 < width ? ' ' : '\n');
  free(values);
  return status;
}

int main(int argc, char **argv) {
  thud_error error = {"usage: values FILE SERIES [ROW]"};
  thud_trajectory *trajectory = NULL;
  thud_status status =
      argc < 3 ? THUD_INVALID_INPUT : thud_trajectory_open(argv[1], &trajectory, &error);
  if (!status) {
    const int64_t rows = thud_trajectory_rows(trajectory, argv[2]);
    int64_t first = argc > 3 ? strtoll(argv[3], NULL, 10) : 0;
    first += first < 0 ? rows : 0;
    for (int64_t row = first; !status && row < (argc > 3 ? first + 1 : rows); row++)
      status = print_row(trajectory, argv[2], row, &error);
  }
  thud_trajectory_close(trajectory);
  if (status)
    fprintf(stderr, "%s\n", error.message);
  return status != THUD_OK;
}
