/* thud export */
#include "experiments/cli/command.h"
#include "experiments/cli/csv.h"
#include "experiments/cli/vtu.h"

static const char help[] =
    "Usage: thud export FILE --series | --impacts | --vtu DIR\n"
    "Writes a trajectory for other programs, in SI units and with every bit kept.\n\n"
    "  --series    CSV on stdout, a row for each frame: time, energies and the other series, then\n"
    "              the centre of mass, its velocity and, for a body, the total reaction on it\n"
    "  --impacts   CSV on stdout, a row for each impact of a ball\n"
    "  --vtu DIR   A body's frames as DIR/frame-NNNNNN.vtu, listed in DIR/frames.pvd\n";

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
  if (thud_trajectory_describe(trajectory)->mesh ? impacts : folder != NULL)
    status = FAIL(&error, THUD_INVALID_INPUT, "%s: %s; try --series", path,
                  impacts ? "only a ball has a list of impacts" : "a ball has no mesh");
  else if (folder)
    status = write_vtu(trajectory, folder, &error);
  else
    status = print_csv(trajectory, series ? THUD_PER_FRAME : THUD_PER_IMPACT, &error);
  thud_trajectory_close(trajectory);
  return conclude(status, &error);
}
