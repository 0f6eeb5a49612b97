/* thud check */
#include "experiments/cli/command.h"
#include "experiments/cli/slack.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const char help[] =
    "Usage: thud check FILE...\n"
    "Runs every stored frame through the proved core, without the solver: it recomputes gaps and\n"
    "energies, and compares them with the stored series. It then says what is certified, or names\n"
    "the first frame that fails (exit status 1).\n";

static void describe_ball(const thud_trajectory *trajectory) {
  puts("Certified for every stored frame:\n"
       "  - the state is finite, and the ball is not below the floor");
  printf("  - the energy never rises beyond the proved rounding bound%s\n",
         thud_trajectory_rows(trajectory, "/hand/time") > 0 ? ", except by the hand" : "");
  puts("  - the proved tick, played from the frame before, gives this frame\n"
       "  - the stored times, energies, impacts and events of the hand are those of the scene\n"
       "Not certified:");
}

static void describe_body(const thud_trajectory_info *info) {
  puts("Certified for every stored frame:\n"
       "  - all values are finite");
  const thud_contact contact = thud_scene_floor(info->scene).contact;
  if (contact != THUD_CONTACT_NONE)
    puts(contact == THUD_CONTACT_EXACT
             ? "  - no vertex is below the floor"
             : "  - penetration is within the depth that the energy allows");
  if (thud_scene_section_name(info->scene, "clamp", 0))
    puts("  - no clamped vertex moves");
  puts("  - the energy has not risen, over the frame before or the start, beyond the slack\n"
       "  - the stored times, energies, penetration, det F and stress are those of the state\n"
       "  - the masses and the first frame are those of the stored mesh and scene\n"
       "Not certified:\n"
       "  - that the frames solve the equations of motion, or how accurately\n"
       "  - how the loss is shared between friction, damping and the method\n"
       "  - contact forces, solver statistics, /restart and /VTKHDF");
  if (thud_scene_value(info->scene, "body.mesh"))
    puts("  - that the stored mesh, and what its physical groups select, are those of the mesh "
         "file");
  const char *const every = thud_scene_value(info->scene, "output.every");
  if (strcmp(every, "1") != 0)
    printf("  - the steps between stored frames (output.every = %s), and their slack\n", every);
  if (info->summary->min_det_f <= 0)
    printf("  - that %s keep their orientation: some are inverted\n", cells_noun(info->dimension));
}

static thud_status describe(thud_trajectory *trajectory, thud_error *error) {
  const thud_trajectory_info *const info = thud_trajectory_describe(trajectory);
  const char *const status = thud_trajectory_status(trajectory);
  printf("%s: all %" PRId64 " frames pass\n", info->path, info->frame_count);
  if (strcmp(status, "complete") != 0)
    printf("The run is not complete: its status is %s%s%s\n", status, *info->failure ? ": " : "",
           info->failure);
  series_reader reader = {.trajectory = trajectory, .error = error};
  if (info->mesh) {
    print_slack(&reader);
    describe_body(info);
  } else {
    describe_ball(trajectory);
  }
  puts("  - units, the solve time, who wrote the file, and anything added to it");
  return reader.status;
}

static int check_file(const char *path) {
  thud_error error;
  thud_trajectory *trajectory;
  thud_status status = open_trajectory(path, &trajectory, &error);
  if (!status)
    status = thud_trajectory_check(trajectory, &error);
  if (!status)
    status = describe(trajectory, &error);
  thud_trajectory_close(trajectory);
  return conclude(status, &error);
}

int command_check(int argc, char **argv) {
  const command_operands files =
      parse_arguments(argc, argv, &(command_syntax){help, NULL, "FILE", true});
  int worst = check_file(files.first);
  for (size_t i = 0; i < files.rest_count; i++) {
    const int result = check_file(files.rest[i]);
    worst = result > worst ? result : worst;
  }
  return worst;
}
