#include "experiments/cli/summary.h"

#include "experiments/cli/command.h"

#include <inttypes.h>
#include <stdio.h>

static void print_run(const thud_trajectory *trajectory, const thud_report *last) {
  const thud_scene *const scene = trajectory->scene;
  printf("status       %s%s%s\n", thud_trajectory_status(trajectory),
         *trajectory->failure ? ": " : "", trajectory->failure);
  if (trajectory->mesh)
    printf("body         %d vertices, %d triangles\n", trajectory->vertex_count,
           trajectory->cell_count);
  else
    printf("ball         radius %g m, mass %g kg\n", scene->ball.radius, scene->ball.mass);
  printf("steps        %" PRId64 " of %" PRId64 ", dt = %g s, to t = %.9g s\n", last->step,
         scene->steps, scene->dt, last->time);
  printf("frames       %" PRId64 "\n", trajectory->frame_count);
  printf("solve time   %.3g s\n", trajectory->solve_seconds);
  printf("penetration  %.6g m at most\n", trajectory->summary.max_penetration);
}

static void print_energy(const char *name, double joules) {
  printf("  %-24s %16.9g J\n", name, joules + 0.0); /* Adding 0 turns -0 into 0. */
}

static double energy_left(const thud_report *report) {
  return report->kinetic + report->elastic + report->contact;
}

/* What came in equals what is left plus what was lost. */
static void print_account(const thud_trajectory *trajectory, double start,
                          const thud_frame *frame) {
  const thud_report *const last = &frame->report;
  puts("energy");
  print_energy("at the start", start);
  print_energy("+ work of gravity", -last->gravity);
  if (trajectory->mesh) {
    print_energy("- lost to friction", last->friction_loss);
    print_energy("- numerical loss", last->numerical_loss);
  } else {
    if (trajectory->hand_count > 0)
      print_energy("+ work of the hand", frame->hand_work);
    const double lost = start - last->gravity + frame->hand_work - last->kinetic;
    print_energy("- lost in bounces", lost - frame->discarded);
    print_energy("- discarded at rest", frame->discarded);
  }
  print_energy("= left", energy_left(last));
  if (trajectory->mesh) {
    print_energy("    kinetic", last->kinetic);
    print_energy("    elastic", last->elastic);
    print_energy("    contact", last->contact);
  }
  print_energy("peak kinetic", trajectory->summary.peak_kinetic);
}

static void print_solver(const thud_summary *summary, const thud_report *last) {
  printf("least det F  %.6g\n", summary->min_det_f);
  printf("iterations   %" PRId64 "\n", summary->iterations);
  printf("retries      %" PRId64 " steps in substeps, %" PRId64 " redone as conserving\n",
         last->split_steps, last->redone_steps);
  if (last->capped_steps != 0)
    printf("capped       %" PRId64 " steps\n", last->capped_steps);
}

static void warn(const thud_summary *summary, const thud_report *last) {
  const struct {
    int64_t steps;
    const char *what;
  } counts[] = {
      {last->capped_steps, "capped at the tutorial's 8 iterations, and accepted unconverged"},
      {last->split_steps, "retried in substeps; a smaller time.dt may avoid that"},
      {last->redone_steps, "redone with the conserving integrator: Backward Euler gained energy"},
  };
  for (size_t i = 0; i < sizeof counts / sizeof counts[0]; i++)
    if (counts[i].steps != 0)
      complain("warning: %" PRId64 " %s %s", counts[i].steps,
               counts[i].steps == 1 ? "step was" : "steps were", counts[i].what);
  if (summary->first_inverted_step != 0)
    complain("warning: triangles inverted, first at step %" PRId64 "; det F fell to %.3g",
             summary->first_inverted_step, summary->min_det_f);
}

static thud_status print_impacts(thud_trajectory *trajectory, thud_ball_phase phase,
                                 thud_error *error) {
  printf("impacts      %" PRId64, trajectory->impact_count);
  if (trajectory->impact_count > 0) {
    thud_impact first, last;
    thud_status status = thud_trajectory_impact(trajectory, 0, &first, error);
    if (!status)
      status = thud_trajectory_impact(trajectory, trajectory->impact_count - 1, &last, error);
    if (status)
      return status;
    printf(", the first at %.12g s and the last at %.12g s", first.time, last.time);
  }
  printf("\nat the end   %s\n", phase == THUD_BALL_RESTING ? "at rest"
                                : phase == THUD_BALL_HELD  ? "held"
                                                           : "in flight");
  if (trajectory->hand_count > 0)
    printf("hand         %" PRId64 " events\n", trajectory->hand_count);
  return THUD_OK;
}

thud_status print_summary(thud_trajectory *trajectory, thud_error *error) {
  thud_frame first, last;
  thud_status status = thud_trajectory_frame(trajectory, 0, &first, error);
  if (!status)
    status = thud_trajectory_frame(trajectory, trajectory->frame_count - 1, &last, error);
  if (status)
    return status;
  print_run(trajectory, &last.report);
  if (trajectory->mesh)
    print_solver(&trajectory->summary, &last.report);
  else
    status = print_impacts(trajectory, last.phase, error);
  /* An undeformed body's elastic energy is rounding alone. */
  print_account(trajectory, first.report.kinetic + first.report.contact, &last);
  const int64_t unplayed = (int64_t)trajectory->scene->hand_count - trajectory->hand_count;
  if (unplayed > 0 && last.report.step == trajectory->scene->steps)
    complain("warning: the run ends before %" PRId64 " of the hand's events", unplayed);
  if (first.report.penetration > 0)
    complain("warning: the body starts %.3g m below the floor, whose springs hold %.3g J",
             first.report.penetration, first.report.contact);
  warn(&trajectory->summary, &last.report);
  return status;
}
