/* Usage: draw SCRIPT OUTPUT [TABLE=FILE:DATASET,DATASET... ...]
   Draws a script with the shared style. Each $TABLE holds its datasets side by side. */
#include "base/input.h"
#include "experiments/cli/plot/gnuplot.h"
#include "experiments/reproduce/stored.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SCRIPT_BYTES = 1 << 20, MAX_COLUMNS = 16 };

static void add_table(gnuplot *plot, char *argument) {
  const char *const name = strsep(&argument, "="), *const file = strsep(&argument, ":");
  if (!argument)
    give_up("'%s' is not of the form TABLE=FILE:DATASET,DATASET...", name);
  series parts[MAX_COLUMNS];
  int part_count = 0, width = 0;
  while (argument && width < MAX_COLUMNS) {
    parts[part_count] = stored(file, strsep(&argument, ","));
    width += parts[part_count++].width;
  }
  if (argument || width > MAX_COLUMNS)
    give_up("%s has over %d columns", name, MAX_COLUMNS);
  gnuplot_table(plot, name);
  for (int row = 0; row < parts[0].rows; row++) {
    double values[MAX_COLUMNS];
    size_t count = 0;
    for (int p = 0; p < part_count; p++)
      for (int column = 0; column < parts[p].width; column++)
        values[count++] = cell(parts[p], row, column);
    gnuplot_row(plot, values, count);
  }
}

int main(int argc, char **argv) {
  if (argc < 3)
    give_up("usage: draw SCRIPT OUTPUT [TABLE=FILE:DATASET,DATASET... ...]");
  thud_error error;
  char *script;
  size_t size;
  if (thud_input_read(argv[1], MAX_SCRIPT_BYTES, &script, &size, &error))
    give_up("%s", error.message);
  gnuplot *const plot = gnuplot_begin(script);
  for (int i = 3; i < argc; i++)
    add_table(plot, argv[i]);
  const thud_status status = gnuplot_draw(plot, argv[2], &error);
  free(script);
  if (status)
    give_up("%s", error.message);
  return 0;
}
