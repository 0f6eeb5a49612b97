/* A sweep: lists of values become cases, the cases run, and their files become one summary. */
#ifndef THUD_CLI_SWEEP_SWEEP_H
#define THUD_CLI_SWEEP_SWEEP_H

#include "experiments/cli/sweep/scheduler.h"

#include <thud/trajectory.h>

enum { SWEEP_MAX_CASES = 100000 };

/* One argument of the form section.key=a,b,c. */
typedef struct {
  char *key;
  char **values;
  size_t count;
} sweep_list;

typedef enum {
  CASE_INVALID, /* Its settings were refused, so it has no files. */
  CASE_MISSING, /* No file holds a run of these settings, this mesh and this build. */
  CASE_INTERRUPTED,
  CASE_FAILED,
  CASE_COMPLETE
} case_status;

/* The numbers of a summary's row. */
typedef enum {
  SOLVE_SECONDS,
  STEPS,
  VERTICES,
  FINAL_TIME,
  CENTER_X,
  CENTER_Y,
  VELOCITY_X,
  VELOCITY_Y,
  MAX_PENETRATION,
  MIN_DET_F,
  PEAK_KINETIC,
  KINETIC,
  ELASTIC,
  CONTACT,
  GRAVITY,
  NUMERICAL_LOSS,
  FRICTION_LOSS,
  IMPACTS,
  ITERATIONS,
  CAPPED_STEPS,
  SPLIT_STEPS,
  REDONE_STEPS,
  ERROR_TIME,
  RMS_ERROR,
  MAX_ERROR,
  WORST_RMS_ERROR,
  WORST_MAX_ERROR,
  ORDER,
  CENTER_Z,
  VELOCITY_Z,
  VISCOUS_LOSS,
  MEASURE_COUNT
} case_measure;

typedef struct {
  thud_scene *scene; /* NULL for an invalid case, */
  char *name;        /* and so is this: its files are NAME.ini, NAME.h5 and NAME.log. */
  case_status status;
  bool resumable;
  double cost;                    /* A rough measure of its work, to order the cases by. */
  char *message;                  /* Why it is not complete, or NULL. */
  double measures[MEASURE_COUNT]; /* NaN where one does not apply. */
} sweep_case;

/* Cases that differ only in the studied key, from coarse to fine. */
typedef struct {
  char *label; /* The other keys that vary, or "". */
  sweep_case **cases;
  size_t count;
  char *verdict;
} sweep_group;

typedef struct {
  const char *scene_path, *folder, *reference, *study;
  sweep_list *lists;
  size_t list_count;
  bool zip, slurm;
  size_t jobs; /* 0 when the user set none */
  sbatch_options sbatch;

  sweep_case *cases;
  size_t case_count;
  const sweep_list *studied; /* time.dt or floor.stiffness; NULL when there is no study. */
  sweep_group *groups;
  size_t group_count;
} sweep;

/* cases.c */
sweep_list sweep_split_list(const char *argument);
const sweep_list *sweep_find_list(const sweep *plan, const char *key);
const char *sweep_value(const sweep *plan, size_t case_index, const sweep_list *list);
/* Fails when no case is valid, as with a misspelt key. */
thud_status sweep_make_cases(sweep *plan, thud_error *error);

/* files.c. A path is the caller's to free. */
char *sweep_path(const sweep *plan, const sweep_case *one, const char *extension);
/* Sets a case's status and measures from its files. */
void sweep_inspect(const sweep *plan, sweep_case *one);
/* A case that left a log but no result has failed, and the log's last line says why. */
void sweep_explain(const sweep *plan, sweep_case *one);
/* Lists the cases that have to run, longest first, and writes the scene of each. */
thud_status sweep_prepare(const sweep *plan, sweep_case **pending, size_t *count,
                          thud_error *error);
/* `thud sweep --task STEM`: runs or resumes STEM.ini into STEM.h5, unless that is complete. Returns
   the exit status. */
int sweep_task(const char *stem);

/* local.c and slurm.c */
thud_status sweep_run_locally(const sweep *plan, sweep_case **pending, size_t count,
                              thud_error *error);
thud_status sweep_submit(const sweep *plan, sweep_case **pending, size_t count, thud_error *error);
/* Waits for the jobs that the folder records, if it records any. */
thud_status sweep_await_jobs(const sweep *plan, thud_error *error);

/* convergence.c */
thud_status sweep_choose_study(sweep *plan, thud_error *error);
void sweep_study(sweep *plan);
double sweep_studied_value(const sweep *plan, const sweep_case *one);

/* summary.c and plot.c. A plot that cannot be drawn costs only a note. */
thud_status sweep_write_summary(const sweep *plan, thud_error *error);
void sweep_print_summary(const sweep *plan);
void sweep_plot(const sweep *plan);

#endif
