/* The scripts of plots/, built in so that an installed command needs no other file. */
#include "experiments/cli/plot/gnuplot.h"

#include <string.h>

static const struct {
  const char *name;
  const unsigned char *text;
} scripts[] = {
#include "plot_scripts.h"
};

const char *gnuplot_script(const char *name) {
  for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++)
    if (strcmp(scripts[i].name, name) == 0)
      return (const char *)scripts[i].text;
  return NULL;
}
