/* Runs cases on this machine, each as a process of its own, so that one crash costs one case. */
#include "experiments/cli/support.h"
#include "experiments/cli/sweep/sweep.h"
#include "experiments/cli/sweep/system.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <thud/machine.h>
#include <unistd.h>

enum { PAUSE_MS = 50 };

typedef struct {
  pid_t process;
  const sweep_case *one;
} worker;

static int open_log(const sweep *plan, const sweep_case *one) {
  char *const path = sweep_path(plan, one, ".log");
  const int log = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  free(path);
  return log;
}

static thud_status start(const sweep *plan, const sweep_case *one, worker *slot,
                         thud_error *error) {
  char *const thud = sweep_own_path();
  char *const stem = sweep_path(plan, one, "");
  const char *const task[] = {thud, "sweep", "--task", stem, NULL};
  const int log = open_log(plan, one);
  *slot = (worker){log < 0 ? -1 : sweep_spawn(task, NULL, log, log), one};
  thud_status status = THUD_OK;
  if (slot->process < 0)
    status = FAIL(error, THUD_IO_ERROR, "cannot start %s: %s", stem, strerror(errno));
  if (log >= 0)
    close(log);
  free(thud);
  free(stem);
  return status;
}

static void report(const sweep *plan, const sweep_case *one, int status, size_t done,
                   size_t total) {
  const int log = WIFSIGNALED(status) ? open_log(plan, one) : -1;
  if (log >= 0) {
    dprintf(log, "ended by a signal: %s\n", strsignal(WTERMSIG(status)));
    close(log);
  }
  fprintf(stderr, "[%zu/%zu] %s %s\n", done, total,
          status != 0      ? "stopped"
          : one->resumable ? "resumed"
                           : "ran",
          one->name);
}

thud_status sweep_run_locally(const sweep *plan, sweep_case **pending, size_t count,
                              thud_error *error) {
  const size_t jobs = plan->jobs > 0 ? plan->jobs : (size_t)thud_core_count();
  worker *const workers = sweep_allocate(count, sizeof *workers);
  size_t started = 0, running = 0;
  bool stopping = false;
  thud_status status = THUD_OK;
  for (;;) {
    while (status == THUD_OK && !sweep_interrupted() && started < count && running < jobs) {
      status = start(plan, pending[started], &workers[running], error);
      started += status == THUD_OK;
      running += status == THUD_OK;
    }
    if (running == 0)
      break;
    if (sweep_interrupted() && !stopping) {
      stopping = true;
      for (size_t i = 0; i < running; i++)
        kill(workers[i].process, SIGINT);
    }
    int ending = 0;
    const pid_t ended = waitpid(-1, &ending, WNOHANG);
    if (ended <= 0)
      sweep_pause(PAUSE_MS);
    for (size_t i = 0; i < running; i++)
      if (workers[i].process == ended) {
        report(plan, workers[i].one, ending, started - running + 1, count);
        workers[i] = workers[--running];
      }
  }
  free(workers);
  return status;
}
