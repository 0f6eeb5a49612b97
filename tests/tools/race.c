/* race shared|apart: tasks of a parallel loop that add to one sum, which is a data race, or each to
   its own. It shows what ThreadSanitizer can and cannot see. */
#include "base/threads.h"

#include <stdio.h>
#include <string.h>

enum { TASKS = 4, LOOPS = 100 };

static void add_to_first(void *sums, int index) {
  ((double *)sums)[0] += index;
}

static void add_to_own(void *sums, int index) {
  ((double *)sums)[index] += index;
}

int main(int argc, char **argv) {
  const int shared = argc > 1 && strcmp(argv[1], "shared") == 0;
  double sums[TASKS] = {0};
  for (int loop = 0; loop < LOOPS; loop++) {
    thud_parallel_for(TASKS, shared ? add_to_first : add_to_own, sums);
    sums[TASKS - 1] += sums[1];
  }
  printf("%g\n", sums[TASKS - 1]);
  return 0;
}
