/* Prints how many cores the library counts, within the affinity mask and the cgroup's quota. */
#include <stdio.h>
#include <thud/machine.h>

int main(void) {
  printf("%d\n", thud_core_count());
  return 0;
}
