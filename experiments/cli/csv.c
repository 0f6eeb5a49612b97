#include "experiments/cli/csv.h"

#include "experiments/cli/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Rows are read in blocks of about this many values a series, so that memory stays flat. */
enum { BLOCK_VALUES = 8192 };

/* A series with a vector for each vertex becomes a column for each component of its total. */
typedef struct {
  const char *path, *prefix;
  bool by_mass; /* The mean by mass, and otherwise the sum. */
} total;

static const total totals[] = {
    {"/position", "", true}, {"/velocity", "v", true}, {"/contact_force", "force_", false}};

typedef struct {
  const thud_series_info *series;
  const total *total; /* NULL for a scalar series. */
  int64_t width;
  double *block;
} column;

typedef struct {
  thud_trajectory *trajectory;
  const thud_trajectory_info *info;
  column *columns;
  int count;
  int64_t block_rows;
} table;

static bool add_column(table *self, const thud_series_info *series, const total *kind) {
  column *const more = reallocarray(self->columns, (size_t)self->count + 1, sizeof *more);
  if (!more)
    return false;
  self->columns = more;
  const int64_t width = thud_trajectory_width(self->trajectory, series->path);
  more[self->count] =
      (column){series, kind, width, calloc((size_t)(self->block_rows * width), sizeof(double))};
  return more[self->count++].block != NULL;
}

static bool add_columns(table *self, thud_series_axis axis) {
  const thud_series_info *series;
  for (int i = 0; (series = thud_trajectory_list(self->trajectory, i)); i++)
    if (series->axis == axis && series->rank == 1 && !add_column(self, series, NULL))
      return false;
  for (int i = 0; (series = thud_trajectory_list(self->trajectory, i)); i++)
    for (const total *kind = totals; kind < totals + sizeof totals / sizeof totals[0]; kind++)
      if (series->axis == axis && !strcmp(series->path, kind->path) &&
          !add_column(self, series, kind))
        return false;
  return true;
}

static void print_header(const table *self) {
  for (int i = 0; i < self->count; i++) {
    const column *const one = &self->columns[i];
    if (!one->total)
      printf("%s%s", i > 0 ? "," : "", strrchr(one->series->path, '/') + 1);
    for (int axis = 0; one->total && axis < self->info->dimension; axis++)
      printf(",%s%c", one->total->prefix, 'x' + axis);
  }
  putchar('\n');
}

static void print_total(const thud_trajectory_info *info, const total *kind,
                        const double *vectors) {
  const int d = info->dimension;
  const thud_vec3 mean = thud_center_of_mass(d, info->vertex_count, info->masses, vectors);
  for (int axis = 0; axis < d; axis++) {
    double sum = 0;
    for (ptrdiff_t i = 0; i < info->vertex_count; i++)
      sum += vectors[i * d + axis];
    const double component = axis == 0 ? mean.x : axis == 1 ? mean.y : mean.z;
    printf(",%s", format_number(kind->by_mass ? component : sum).text);
  }
}

static void print_row(const table *self, int64_t row) {
  for (int i = 0; i < self->count; i++) {
    const column *const one = &self->columns[i];
    const double *const values = one->block + row * one->width;
    if (one->total)
      print_total(self->info, one->total, values);
    else if (one->series->units)
      printf("%s%s", i > 0 ? "," : "", format_number(*values).text);
    else
      printf("%s%.0f", i > 0 ? "," : "", *values);
  }
  putchar('\n');
}

static thud_status print_table(const table *self, thud_error *error) {
  print_header(self);
  const int64_t rows = self->count > 0 ? self->columns[0].series->shape[0] : 0;
  for (int64_t first = 0; first < rows && !ferror(stdout); first += self->block_rows) {
    const int64_t count = rows - first < self->block_rows ? rows - first : self->block_rows;
    for (int i = 0; i < self->count; i++) {
      const thud_status status =
          thud_trajectory_read(self->trajectory, self->columns[i].series->path, first, count,
                               self->columns[i].block, error);
      if (status)
        return status;
    }
    for (int64_t row = 0; row < count; row++)
      print_row(self, row);
  }
  return THUD_OK;
}

thud_status print_csv(thud_trajectory *trajectory, thud_series_axis axis, thud_error *error) {
  table self = {.trajectory = trajectory,
                .info = thud_trajectory_describe(trajectory),
                .block_rows = BLOCK_VALUES / thud_trajectory_width(trajectory, "/position") + 1};
  const thud_status status =
      add_columns(&self, axis) ? print_table(&self, error) : FAIL_NO_MEMORY(error);
  for (int i = 0; i < self.count; i++)
    free(self.columns[i].block);
  free(self.columns);
  return status;
}
