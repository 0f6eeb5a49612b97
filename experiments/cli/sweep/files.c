/* A case's files are its only record: whether it has run, and what it found, are read from them. */
#include "base/error.h"
#include "base/input.h"
#include "experiments/cli/command.h"
#include "experiments/cli/sweep/sweep.h"
#include "experiments/cli/sweep/system.h"
#include "run/folder.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LOG = 1 << 20 };

char *sweep_path(const sweep *plan, const sweep_case *one, const char *extension) {
  /* A path that starts with a dash would pass for an option. */
  return sweep_text("%s%s/%s%s", *plan->folder == '-' ? "./" : "", plan->folder, one->name,
                    extension);
}

static bool is_current(const thud_trajectory *file, const sweep_case *one) {
  thud_mesh *mesh = NULL;
  const bool current = strcmp(file->build, thud_build_identity()) == 0 &&
                       (one->scene->kind == THUD_SCENE_BALL ||
                        thud_scene_load_mesh(one->scene, &mesh, NULL) == THUD_OK) &&
                       thud_trajectory_matches(file, one->scene, mesh);
  thud_mesh_free(mesh);
  return current;
}

static double mass_weighted_mean(const thud_trajectory *file, const double *vectors, size_t axis) {
  double sum = 0, mass = 0;
  for (size_t i = 0; i < (size_t)file->vertex_count; i++) {
    sum += file->masses[i] * vectors[2 * i + axis];
    mass += file->masses[i];
  }
  return sum / mass;
}

static void measure(const thud_trajectory *file, const thud_frame *last, double *measures) {
  const thud_report *const report = &last->report;
  measures[SOLVE_SECONDS] = file->solve_seconds;
  measures[STEPS] = (double)report->step;
  measures[VERTICES] = file->vertex_count;
  measures[FINAL_TIME] = report->time;
  measures[CENTER_X] = mass_weighted_mean(file, last->position, 0);
  measures[CENTER_Y] = mass_weighted_mean(file, last->position, 1);
  measures[VELOCITY_X] = mass_weighted_mean(file, last->velocity, 0);
  measures[VELOCITY_Y] = mass_weighted_mean(file, last->velocity, 1);
  measures[MAX_PENETRATION] = file->summary.max_penetration;
  measures[PEAK_KINETIC] = file->summary.peak_kinetic;
  measures[KINETIC] = report->kinetic;
  measures[GRAVITY] = report->gravity;
  if (!file->mesh) {
    measures[IMPACTS] = (double)file->impact_count;
    return;
  }
  measures[MIN_DET_F] = file->summary.min_det_f;
  measures[ELASTIC] = report->elastic;
  measures[CONTACT] = report->contact;
  measures[NUMERICAL_LOSS] = report->numerical_loss;
  measures[FRICTION_LOSS] = report->friction_loss;
  measures[ITERATIONS] = (double)file->summary.iterations;
  measures[CAPPED_STEPS] = (double)report->capped_steps;
  measures[SPLIT_STEPS] = (double)report->split_steps;
  measures[REDONE_STEPS] = (double)report->redone_steps;
}

static void read_result(const sweep *plan, sweep_case *one) {
  static const case_status statuses[] = {[THUD_RUN_COMPLETE] = CASE_COMPLETE,
                                         [THUD_RUN_INTERRUPTED] = CASE_INTERRUPTED,
                                         [THUD_RUN_FAILED] = CASE_FAILED};
  char *const path = sweep_path(plan, one, ".h5");
  thud_trajectory *file = NULL;
  thud_frame last;
  if (thud_trajectory_open(path, &file, NULL) == THUD_OK && is_current(file, one) &&
      thud_trajectory_frame(file, file->frame_count - 1, &last, NULL) == THUD_OK) {
    one->status = statuses[file->outcome];
    measure(file, &last, one->measures);
    if (one->status == CASE_FAILED)
      one->message = sweep_text("%s", file->failure);
  }
  thud_trajectory_close(file);
  free(path);
}

void sweep_inspect(const sweep *plan, sweep_case *one) {
  for (int i = 0; i < MEASURE_COUNT; i++)
    one->measures[i] = NAN;
  if (one->status == CASE_INVALID)
    return;
  free(one->message);
  one->message = NULL;
  one->status = CASE_MISSING;
  read_result(plan, one);
}

void sweep_explain(const sweep *plan, sweep_case *one) {
  char *const path = sweep_path(plan, one, ".log");
  char *log = NULL;
  size_t size = 0;
  if (thud_input_read(path, LONGEST_LOG, &log, &size, NULL) == THUD_OK && size > 0) {
    log[size - 1] = '\0';
    const char *const newline = strrchr(log, '\n');
    const char *const line = newline ? newline + 1 : log;
    one->message = sweep_text("%s", strncmp(line, "thud: ", 6) == 0 ? line + 6 : line);
    one->status = CASE_FAILED;
  }
  free(log);
  free(path);
}

/* `thud resume` prefers a checkpoint to the file, so where there is one, it decides. */
static bool can_resume(const sweep *plan, const sweep_case *one) {
  char *const path = sweep_path(plan, one, ".h5");
  thud_folder folder;
  thud_trajectory *state = NULL;
  const bool resumable =
      thud_folder_locate(&folder, path, NULL) == THUD_OK &&
              thud_trajectory_open_state(folder.state.text, &state, NULL) == THUD_OK
          ? is_current(state, one)
          : one->status == CASE_INTERRUPTED;
  thud_trajectory_close(state);
  free(path);
  return resumable;
}

/* Slurm may start a task again, as after a preemption. So it is the task that decides, as it starts,
   what is left to do. */
int sweep_task(const char *stem) {
  const char *const slash = strrchr(stem, '/');
  char *const folder = slash ? sweep_text("%.*s", (int)(slash - stem), stem) : sweep_text(".");
  const sweep plan = {.folder = folder};
  sweep_case one = {.name = sweep_text("%s", basename(stem)), .status = CASE_MISSING};
  char *const scene = sweep_path(&plan, &one, ".ini"), *const file = sweep_path(&plan, &one, ".h5");
  thud_error error;
  int result = conclude(thud_scene_read(scene, NULL, 0, &one.scene, &error), &error);
  if (result == EXIT_OK)
    sweep_inspect(&plan, &one);
  if (result == EXIT_OK && one.status != CASE_COMPLETE) {
    char run[] = "run", resume[] = "resume", output[] = "-o";
    if (can_resume(&plan, &one)) {
      puts("resuming an unfinished run");
      fflush(stdout);
      result = command_resume(2, (char *[]){resume, file, NULL});
    } else {
      result = command_run(4, (char *[]){run, scene, output, file, NULL});
    }
  }
  thud_scene_free(one.scene);
  free(one.message);
  free(one.name);
  free(file);
  free(scene);
  free(folder);
  return result;
}

static thud_status write_scene(const sweep *plan, const sweep_case *one, thud_error *error) {
  char *const text = thud_scene_format(one->scene);
  if (!text)
    return THUD_FAIL_NO_MEMORY(error);
  char *const path = sweep_path(plan, one, ".ini"), *const log = sweep_path(plan, one, ".log");
  remove(log); /* So that an old message cannot explain a new failure. */
  const thud_status status = sweep_save(path, text, error);
  free(log);
  free(path);
  free(text);
  return status;
}

static double cost(const sweep_case *one) {
  return (double)one->scene->steps * fmax(1, (double)one->scene->grid[0] * one->scene->grid[1]);
}

static int compare_costs(const void *left, const void *right) {
  const sweep_case *const a = *(sweep_case *const *)left, *const b = *(sweep_case *const *)right;
  return cost(a) != cost(b) ? (cost(a) < cost(b) ? 1 : -1) : (a > b) - (a < b);
}

thud_status sweep_prepare(const sweep *plan, sweep_case **pending, size_t *count,
                          thud_error *error) {
  thud_status status = THUD_OK;
  for (sweep_case *one = plan->cases; status == THUD_OK && one < plan->cases + plan->case_count;
       one++) {
    sweep_inspect(plan, one);
    if (one->status == CASE_INVALID || one->status == CASE_COMPLETE)
      continue;
    one->resumable = can_resume(plan, one);
    pending[(*count)++] = one;
    status = write_scene(plan, one, error);
  }
  qsort(pending, *count, sizeof(sweep_case *), compare_costs);
  return status;
}
