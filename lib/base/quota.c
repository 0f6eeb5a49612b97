#include "base/quota.h"

#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The whole number that is word `index` of a file, or 0, as for the word "max". */
static double read_word(const char *folder, const char *name, int index) {
  char path[2 * PATH_MAX], words[2][32] = {"", ""};
  snprintf(path, sizeof path, "%s/%s", folder, name);
  FILE *const file = fopen(path, "re");
  if (!file)
    return 0;
  const int count = fscanf(file, "%31s %31s", words[0], words[1]);
  fclose(file);
  return index < count ? (double)strtoll(words[index], NULL, 10) : 0;
}

static double group_quota(const char *folder, bool unified) {
  const double time = read_word(folder, unified ? "cpu.max" : "cpu.cfs_quota_us", 0);
  const double period =
      unified ? read_word(folder, "cpu.max", 1) : read_word(folder, "cpu.cfs_period_us", 0);
  return time > 0 && period > 0 ? ceil(time / period) : INT_MAX;
}

/* A container may see its own group as the root, so every level is tried, whether or not the one
   below it exists. */
static double least_quota(const char *mount, bool unified, char *group) {
  double least = INT_MAX;
  for (char *end = strchr(group, '\0'); end; end = strrchr(group, '/')) {
    *end = '\0';
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s%s%s", mount, unified ? "" : "/cpu", group);
    least = fmin(least, group_quota(folder, unified));
  }
  return least;
}

static bool lists_cpu(char *controllers) {
  for (const char *name; (name = strsep(&controllers, ","));)
    if (strcmp(name, "cpu") == 0)
      return true;
  return false;
}

int thud_cpu_quota(const char *membership, const char *mount) {
  FILE *const file = fopen(membership, "re");
  if (!file)
    return INT_MAX;
  double least = INT_MAX;
  /* A line is ID:CONTROLLERS:GROUP. Version 2 lists no controllers. */
  for (char line[PATH_MAX]; fgets(line, sizeof line, file);) {
    char *rest = line;
    strsep(&rest, ":");
    char *const controllers = strsep(&rest, ":"), *const group = strsep(&rest, "\n");
    if (!group)
      continue;
    const bool unified = *controllers == '\0';
    if (unified || lists_cpu(controllers))
      least = fmin(least, least_quota(mount, unified, group));
  }
  fclose(file);
  return (int)least;
}
