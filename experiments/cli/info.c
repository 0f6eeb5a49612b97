/* thud info */
#include "base/error.h"
#include "experiments/cli/command.h"
#include "experiments/cli/summary.h"

#include <stdio.h>
#include <stdlib.h>

static const char help[] =
    "Usage: thud info FILE [--scene]\n"
    "Summarizes a trajectory: its status, its energy account, what wrote it, and its scene.\n\n"
    "  --scene   Print only the scene, with every setting resolved\n";

int command_info(int argc, char **argv) {
  bool only_scene = false;
  const command_option options[] = {{.name = "scene", .flag = &only_scene}, {0}};
  const char *const path =
      parse_arguments(argc, argv, &(command_syntax){help, options, "FILE", false}).first;

  thud_error error;
  thud_trajectory *trajectory;
  thud_status status = open_trajectory(path, &trajectory, &error);
  if (status)
    return conclude(status, &error);
  char *const scene = thud_scene_format(trajectory->scene);
  if (!scene) {
    status = THUD_FAIL_NO_MEMORY(&error);
  } else if (only_scene) {
    fputs(scene, stdout);
  } else {
    status = print_summary(trajectory, &error);
    printf("written by   thud %s (%s, build %s), format version %d\n\n%s", trajectory->version,
           trajectory->compiler, trajectory->build, (int)trajectory->format_version, scene);
  }
  free(scene);
  thud_trajectory_close(trajectory);
  return conclude(status, &error);
}
