#include "experiments/cli/progress.h"

#include "experiments/cli/command.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { BAR_WIDTH = 24 };
static const double redraw_seconds = 0.1;

static volatile sig_atomic_t stop_requested;

static void request_stop(int number) {
  stop_requested = number;
}

static double seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

progress_bar progress_begin(const thud_scene *scene) {
  const struct sigaction action = {.sa_handler = request_stop, .sa_flags = SA_RESTART};
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
  struct sigaction hangup;
  if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) /* As under nohup. */
    sigaction(SIGHUP, &action, NULL);
  return (progress_bar){.scene = scene, .on_terminal = isatty(STDERR_FILENO)};
}

static void draw(progress_bar *bar, int64_t step, int64_t steps, double now) {
  const double done = steps > 0 ? (double)step / (double)steps : 1;
  char marks[BAR_WIDTH + 1] = "";
  for (int i = 0; i < BAR_WIDTH; i++)
    marks[i] = i < (int)(done * BAR_WIDTH) ? '#' : '.';
  char left[64] = "";
  if (step > bar->first_step) {
    const double pace = (now - bar->start) / (double)(step - bar->first_step);
    const int64_t wait = (int64_t)(pace * (double)(steps - step));
    snprintf(left, sizeof left, ", %" PRId64 ":%02d:%02d left", wait / 3600, (int)(wait / 60 % 60),
             (int)(wait % 60));
  }
  fprintf(stderr, "\r[%s] %3d%% step %" PRId64 "/%" PRId64 "%s\033[K", marks, (int)(100 * done),
          step, steps, left);
  bar->drawn = true;
  bar->next_draw = now + redraw_seconds;
}

static int update(int64_t step, int64_t steps, void *context) {
  progress_bar *const bar = context;
  if (!bar->started) {
    bar->started = true;
    bar->first_step = step;
    bar->start = seconds();
    if (bar->scene)
      print_notes(thud_scene_notes(bar->scene));
    else
      complain("resuming at step %" PRId64 " of %" PRId64, step, steps);
  }
  if (bar->on_terminal) {
    const double now = seconds();
    if (now >= bar->next_draw || step == steps)
      draw(bar, step, steps, now);
  }
  return stop_requested;
}

static void warn(const char *line, void *context) {
  (void)context;
  complain("note: %s", line);
}

thud_observer progress_observer(progress_bar *bar) {
  return (thud_observer){.progress = update, .warn = warn, .context = bar};
}

void progress_end(const progress_bar *bar) {
  if (bar->drawn)
    fputs("\r\033[K", stderr);
}
