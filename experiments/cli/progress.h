/* Follows a run: a bar when stderr is a terminal, and a stop on Ctrl-C. */
#ifndef THUD_CLI_PROGRESS_H
#define THUD_CLI_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>
#include <thud/trajectory.h>

typedef struct {
  const thud_scene *scene; /* Its notes are printed at the start. NULL for a resumed run. */
  bool started, on_terminal, drawn;
  int64_t first_step;
  double start, next_draw; /* s */
} progress_bar;

/* From here on SIGINT, SIGTERM and SIGHUP stop the run after its step. */
progress_bar progress_begin(const thud_scene *scene);

/* What shows the run in the bar, and passes its warnings on. */
thud_observer progress_observer(progress_bar *bar);
void progress_end(const progress_bar *bar);

#endif
