/* Runs cases as Slurm job arrays. The folder records the jobs, so a sweep that is stopped and
   started again waits for them, and submits nothing twice. */
#include "experiments/cli/support.h"
#include "experiments/cli/sweep/sweep.h"
#include "experiments/cli/sweep/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
  FIRST_PAUSE_MS = 500, /* Polling slows down, to spare a shared controller. */
  LONGEST_PAUSE_MS = 30000,
  MOST_FAILED_POLLS = 5,
  LONGEST_RECORD = 1 << 20
};

/* Paths come as arguments, so none is ever read as shell code. */
static const char job_script[] =
    "#!/bin/sh\n"
    "# Usage: slurm-job.sh THUD FOLDER FIRST. A task runs line FIRST + its number of slurm-cases.\n"
    "export OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 OMP_PROC_BIND=false\n"
    "cd \"$2\" || exit\n"
    "name=$(sed -n \"$(($3 + SLURM_ARRAY_TASK_ID))p\" slurm-cases)\n"
    "exec \"$1\" sweep --task \"./$name\" >>\"$name.log\" 2>&1\n";

static thud_status save(const sweep *plan, const char *name, const char *text, thud_error *error) {
  char *const path = sweep_text("%s/%s", plan->folder, name);
  const thud_status status = sweep_save(path, text, error);
  free(path);
  return status;
}

static thud_status save_cases(const sweep *plan, sweep_case **pending, size_t count,
                              thud_error *error) {
  size_t size = 1;
  for (size_t i = 0; i < count; i++)
    size += strlen(pending[i]->name) + 1;
  char *const text = sweep_allocate(size, 1);
  char *end = text;
  for (size_t i = 0; i < count; i++)
    end += sprintf(end, "%s\n", pending[i]->name);
  const thud_status status = save(plan, "slurm-cases", text, error);
  free(text);
  return status;
}

/* Returns what scheduler_submit does. */
static char *submit_array(const sweep *plan, const char *folder, size_t first, size_t count) {
  enum { CHDIR, ARRAY, SCRIPT, THUD, FOLDER, FIRST, OWN_COUNT };
  char *own[OWN_COUNT + 1] = {
      [CHDIR] = sweep_text("--chdir=%s", folder),
      [ARRAY] = sweep_text("--array=0-%zu", count - 1),
      [SCRIPT] = sweep_text("%s/slurm-job.sh", folder),
      [THUD] = sweep_own_path(),
      [FOLDER] = sweep_text("%s", folder),
      [FIRST] = sweep_text("%zu", first + 1),
  };
  if (plan->jobs > 0)
    sweep_append(&own[ARRAY], "%%%zu", plan->jobs);
  /* Slurm reads % and \ in the log's whole path as patterns, and fails a task whose log it cannot open. */
  const char *const log = strpbrk(folder, "%\\") ? "--output=/dev/null" : "--output=slurm.log";
  const char *const defaults[] = {"--job-name=thud-sweep", log, "--open-mode=append", NULL};
  char *const job = scheduler_submit(defaults, plan->sbatch, (const char *const *)own);
  for (size_t i = 0; i < OWN_COUNT; i++)
    free(own[i]);
  return job;
}

static thud_status submit_arrays(const sweep *plan, size_t count, size_t size, thud_error *error) {
  char *const folder = realpath(plan->folder, NULL);
  if (!folder)
    return FAIL(error, THUD_IO_ERROR, "%s: %s", plan->folder, strerror(errno));
  char *record = sweep_text("%s", "");
  thud_status status = THUD_OK;
  for (size_t first = 0; status == THUD_OK && first < count && !sweep_interrupted();
       first += size) {
    const size_t tasks = count - first < size ? count - first : size;
    char *const job = submit_array(plan, folder, first, tasks);
    if (!job) {
      status = FAIL(error, first == 0 ? THUD_INVALID_INPUT : THUD_BUSY,
                    "sbatch refused an array after %zu of %zu cases; run the sweep again to "
                    "submit the rest",
                    first, count);
    } else if (!*job) {
      status = FAIL(error, THUD_IO_ERROR,
                    "sbatch succeeded but named no job; see that squeue shows none of this "
                    "sweep before you run it again");
    } else {
      fprintf(stderr, "submitted job %s with %zu cases\n", job, tasks);
      sweep_append(&record, "%s\n", job);
      status = save(plan, "slurm-jobs", record, error);
    }
    free(job);
  }
  free(record);
  free(folder);
  return status;
}

thud_status sweep_submit(const sweep *plan, sweep_case **pending, size_t count, thud_error *error) {
  size_t size = 0;
  thud_status status = scheduler_array_size(plan->sbatch, &size, error);
  if (status == THUD_OK)
    status = save(plan, "slurm-job.sh", job_script, error);
  if (status == THUD_OK)
    status = save_cases(plan, pending, count, error);
  if (status == THUD_OK)
    status = submit_arrays(plan, count, size, error);
  return status == THUD_OK ? sweep_await_jobs(plan, error) : status;
}

static thud_status poll_queue(const char *record, const char *path, thud_error *error) {
  long pause = FIRST_PAUSE_MS, shown = 0;
  for (int failures = 0; failures < MOST_FAILED_POLLS;) {
    const long queued = scheduler_count_tasks(record);
    if (queued == 0)
      return THUD_OK;
    if (sweep_interrupted())
      return FAIL(error, THUD_INTERRUPTED,
                  "the jobs in %s go on; run the sweep again to gather them", path);
    failures = queued < 0 ? failures + 1 : 0;
    if (queued > 0 && queued != shown)
      fprintf(stderr, "waiting for %ld cases in Slurm\n", shown = queued);
    sweep_pause(pause);
    pause = pause < LONGEST_PAUSE_MS ? pause + pause / 4 : pause;
  }
  return FAIL(error, THUD_IO_ERROR,
              "squeue fails, so the jobs in %s may still run; delete that file if they do not",
              path);
}

thud_status sweep_await_jobs(const sweep *plan, thud_error *error) {
  char *const path = sweep_text("%s/slurm-jobs", plan->folder);
  char *record = NULL;
  size_t size = 0;
  thud_status status = THUD_OK;
  if (read_file(path, LONGEST_RECORD, &record, &size, NULL) == THUD_OK)
    status = poll_queue(record, path, error);
  if (status == THUD_OK)
    remove(path);
  free(record);
  free(path);
  return status;
}
