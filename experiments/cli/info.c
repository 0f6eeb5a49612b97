/* thud info */
#include "experiments/cli/command.h"
#include "experiments/cli/summary.h"

#include <stdio.h>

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
  const thud_trajectory_info *const info = thud_trajectory_describe(trajectory);
  if (!only_scene)
    status = print_summary(trajectory, &error);
  if (!only_scene && !status)
    printf("written by   thud %s (%s, build %s), format version %d\n\n", info->version,
           info->compiler, info->build, info->format_version);
  if (!status)
    fputs(thud_scene_text(info->scene), stdout);
  thud_trajectory_close(trajectory);
  return conclude(status, &error);
}
