/* thud export */
#include "base/error.h"
#include "base/number.h"
#include "experiments/cli/command.h"
#include "experiments/cli/vtu.h"

#include <stdio.h>
#include <string.h>

static const char help[] =
    "Usage: thud export FILE --series | --impacts | --vtu DIR\n"
    "Writes a trajectory for other programs, in SI units and with every bit kept.\n\n"
    "  --series    CSV on stdout, a row for each frame: time, energies and the other series, then\n"
    "              the centre of mass, its velocity and, for a body, the floor's total force\n"
    "  --impacts   CSV on stdout, a row for each impact of a ball\n"
    "  --vtu DIR   A body's frames as DIR/frame-NNNNNN.vtu, listed in DIR/frames.pvd\n";

/* The table's scalar series: their values in `record`, or their names when it is NULL. */
static void print_scalars(const thud_trajectory *trajectory, thud_table table,
                          const thud_record *record) {
  const char *separator = "";
  for (int i = 0; i < THUD_SERIES_COUNT; i++) {
    const thud_series *const series = &thud_series_table[i];
    if (series->table != table || series->row != THUD_ROW_SCALAR ||
        !thud_series_applies(series, trajectory->records.shape))
      continue;
    if (!record)
      printf("%s%s", separator, strrchr(series->path, '/') + 1);
    else if (series->type == THUD_REAL)
      printf("%s%s", separator, thud_number_format(thud_series_value(series, record)).text);
    else
      printf("%s%.0f", separator, thud_series_value(series, record));
    separator = ",";
  }
}

/* The mean by `masses`, or the sum when that is NULL. */
static void print_total(const double *vectors, const double *masses, int count) {
  double mass = 0, total[2] = {0, 0};
  for (int i = 0; masses && i < count; i++)
    mass += masses[i];
  for (int i = 0; i < count; i++, vectors += 2) {
    const double weight = masses ? masses[i] / mass : 1;
    total[0] += weight * vectors[0];
    total[1] += weight * vectors[1];
  }
  printf(",%s,%s", thud_number_format(total[0]).text, thud_number_format(total[1]).text);
}

static thud_status print_table(thud_trajectory *trajectory, thud_table table, thud_error *error) {
  print_scalars(trajectory, table, NULL);
  puts(table != THUD_FRAMES ? "" : trajectory->mesh ? ",x,y,vx,vy,force_x,force_y" : ",x,y,vx,vy");
  for (int64_t row = 0; row < trajectory->records.rows[table] && !ferror(stdout); row++) {
    thud_record record;
    const thud_status status = thud_records_read(&trajectory->records, table, row, &record, error);
    if (status)
      return status;
    print_scalars(trajectory, table, &record);
    if (table == THUD_FRAMES) {
      print_total(record.frame.position, trajectory->masses, trajectory->vertex_count);
      print_total(record.frame.velocity, trajectory->masses, trajectory->vertex_count);
      if (trajectory->mesh)
        print_total(record.frame.contact_force, NULL, trajectory->vertex_count);
    }
    putchar('\n');
  }
  return THUD_OK;
}

int command_export(int argc, char **argv) {
  bool series = false, impacts = false;
  const char *folder = NULL;
  const command_option options[] = {{.name = "series", .flag = &series},
                                    {.name = "impacts", .flag = &impacts},
                                    {.name = "vtu", .value = &folder},
                                    {0}};
  const char *const path =
      parse_arguments(argc, argv, &(command_syntax){help, options, "FILE", false}).first;
  if (series + impacts + (folder != NULL) != 1)
    return usage_error(argv[0], "give one of --series, --impacts and --vtu DIR");

  thud_error error;
  thud_trajectory *trajectory;
  thud_status status = open_trajectory(path, &trajectory, &error);
  if (status)
    return conclude(status, &error);
  if (trajectory->mesh ? impacts : folder != NULL)
    status = THUD_FAIL(&error, THUD_INVALID_INPUT, "%s: %s; try --series", path,
                       impacts ? "only a ball has a list of impacts" : "a ball has no mesh");
  else if (folder)
    status = write_vtu(trajectory, folder, &error);
  else
    status = print_table(trajectory, series ? THUD_FRAMES : THUD_IMPACTS, &error);
  thud_trajectory_close(trajectory);
  return conclude(status, &error);
}
