#include "solve/linear/partition.h"

/* A stage with fewer vertices than this is not worth waking the threads for. */
enum { LEAST_SHARED_VERTICES = 500 };

typedef struct {
  thud_task *task;
  void *context;
  int first;
} stage;

static void run_part(void *context, int index) {
  const stage *const s = context;
  s->task(s->context, s->first + index);
}

static void run_stage(const thud_partition *parts, int width, thud_task *task, void *context) {
  stage s = {task, context, parts->count + 1 - 2 * width};
  if (width > 1 && parts->start[s.first + width] - parts->start[s.first] >= LEAST_SHARED_VERTICES)
    thud_parallel_for(width, run_part, &s);
  else
    for (int index = 0; index < width; index++)
      run_part(&s, index);
}

void thud_for_each_part(const thud_partition *parts, thud_task *task, void *context) {
  for (int width = thud_leaf_count(parts); width > 0; width /= 2)
    run_stage(parts, width, task, context);
}

void thud_for_each_part_reversed(const thud_partition *parts, thud_task *task, void *context) {
  for (int width = 1; width <= thud_leaf_count(parts); width *= 2)
    run_stage(parts, width, task, context);
}
