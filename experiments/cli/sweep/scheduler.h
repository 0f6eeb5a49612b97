/* Slurm's three commands, made to answer plainly whatever the user's options and variables. */
#ifndef THUD_CLI_SWEEP_SCHEDULER_H
#define THUD_CLI_SWEEP_SCHEDULER_H

#include <stddef.h>
#include <thud/base.h>

/* The user's options for sbatch. */
typedef struct {
  char *const *words;
  size_t count;
} sbatch_options;

/* The most tasks that an array may have, on every cluster that the jobs may go to. */
thud_status scheduler_array_size(sbatch_options options, size_t *size, thud_error *error);

/* Runs sbatch with `defaults`, the user's options, which prevail, and then `arguments`. Both lists
   end with NULL. Returns NULL when sbatch fails. Otherwise the caller frees the job's name, which
   is NUMBER or NUMBER;CLUSTER, or is empty when sbatch gave none. */
char *scheduler_submit(const char *const *defaults, sbatch_options options,
                       const char *const *arguments);

/* How many tasks of some jobs, named one a line, are still queued or running; -1 when squeue
   fails. */
long scheduler_count_tasks(const char *jobs);

#endif
