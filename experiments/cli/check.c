/* thud check */
#include "experiments/cli/command.h"
#include "trajectory/trajectory.h"

#include <inttypes.h>
#include <stdio.h>

static const char help[] =
    "Usage: thud check FILE...\n"
    "Runs every stored frame through the proved core, without the solver: it recomputes gaps and\n"
    "energies, and compares them with the stored series. It then says what is certified, or names\n"
    "the first frame that fails (exit status 1).\n";

static void describe_ball(const thud_trajectory *trajectory) {
  puts("Certified for every stored frame:\n"
       "  - the state is finite, and the ball is not below the floor");
  printf("  - the energy never rises beyond the proved rounding bound%s\n",
         trajectory->hand_count > 0 ? ", except by the hand" : "");
  puts("  - the proved tick, played from the frame before, gives this frame\n"
       "  - the stored times, energies, impacts and events of the hand are those of the scene\n"
       "Not certified:");
}

static void describe_body(const thud_trajectory *trajectory) {
  const thud_scene *const scene = trajectory->scene;
  printf("Certified for every stored frame:\n"
         "  - all values are finite\n"
         "  - %s\n"
         "  - the energy has not risen, over the frame before or the start, beyond the slack\n"
         "  - the stored times, energies, penetration, det F and stress are those of the state\n"
         "  - the masses and the first frame are those of the stored mesh and scene\n",
         scene->settings.floor.contact == THUD_CONTACT_EXACT
             ? "no vertex is below the floor"
             : "penetration is within the depth that the energy allows");
  puts("Not certified:\n"
       "  - that the frames solve the equations of motion, or how accurately\n"
       "  - contact forces, friction's share of the loss, solver statistics, /restart and /VTKHDF");
  if (scene->every > 1)
    printf("  - the steps between stored frames (output.every = %" PRId64 "), and their slack\n",
           scene->every);
  if (trajectory->summary.min_det_f <= 0)
    puts("  - that triangles keep their orientation: some are inverted");
}

static void describe(const thud_trajectory *trajectory) {
  printf("%s: all %" PRId64 " frames pass\n", trajectory->path, trajectory->frame_count);
  if (trajectory->outcome != THUD_RUN_COMPLETE)
    printf("The run is not complete: its status is %s%s%s\n", thud_trajectory_status(trajectory),
           *trajectory->failure ? ": " : "", trajectory->failure);
  if (trajectory->mesh)
    describe_body(trajectory);
  else
    describe_ball(trajectory);
  puts("  - units, the solve time, who wrote the file, and anything added to it");
}

static int check_file(const char *path) {
  thud_error error;
  thud_trajectory *trajectory;
  thud_status status = open_trajectory(path, &trajectory, &error);
  if (!status)
    status = thud_trajectory_check(trajectory, &error);
  if (!status)
    describe(trajectory);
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
