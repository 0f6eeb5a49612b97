#include "base/quota.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The positive whole number that is word `index` of a file. Anything else, such as "max" or -1,
   sets no limit. It gives NaN, which fmin passes over. */
static double read_word(const char *folder, const char *name, int index) {
  char path[2 * PATH_MAX], words[2][32] = {"", ""};
  snprintf(path, sizeof path, "%s/%s", folder, name);
  FILE *const file = fopen(path, "re");
  if (!file)
    return NAN;
  const int count = fscanf(file, "%31s %31s", words[0], words[1]);
  fclose(file);
  const long long number = index < count ? strtoll(words[index], NULL, 10) : 0;
  return number > 0 ? (double)number : NAN;
}

/* A folder holds the files of one version, or none. */
static void apply_folder(const char *folder, thud_cgroup_limits *limits) {
  const double cores =
      fmin(read_word(folder, "cpu.max", 0) / read_word(folder, "cpu.max", 1),
           read_word(folder, "cpu.cfs_quota_us", 0) / read_word(folder, "cpu.cfs_period_us", 0));
  const double bytes =
      fmin(read_word(folder, "memory.max", 0), read_word(folder, "memory.limit_in_bytes", 0));
  limits->cores = fmin(limits->cores, cores);
  limits->bytes = fmin(limits->bytes, bytes);
}

/* A container may see its own group as the root, so every level is tried, whether or not the one
   below it exists. */
static void apply_group(const char *mount, const char *controller, const char *group,
                        thud_cgroup_limits *limits) {
  char folder[PATH_MAX];
  const int length = snprintf(folder, sizeof folder, "%s/%s%s", mount, controller, group);
  if (length < 0 || length >= PATH_MAX)
    return;
  const char *const root = folder + length - strlen(group);
  for (char *end = folder + length; end; end = strrchr(root, '/')) {
    *end = '\0';
    apply_folder(folder, limits);
  }
}

thud_cgroup_limits thud_cgroup_read(const char *membership, const char *mount) {
  thud_cgroup_limits limits = {INFINITY, INFINITY};
  FILE *const file = fopen(membership, "re");
  if (!file)
    return limits;
  /* A line is ID:CONTROLLERS:GROUP. Version 1 has a folder for each controller, and version 2 lists
     none. */
  for (char line[PATH_MAX]; fgets(line, sizeof line, file);) {
    char *rest = line;
    strsep(&rest, ":");
    char *controllers = strsep(&rest, ":");
    const char *const group = strsep(&rest, "\n");
    for (const char *name; group && (name = strsep(&controllers, ","));)
      if (*name == '\0' || strcmp(name, "cpu") == 0 || strcmp(name, "memory") == 0)
        apply_group(mount, name, group, &limits);
  }
  fclose(file);
  return limits;
}

thud_cgroup_limits thud_cgroup_own(void) {
  return thud_cgroup_read("/proc/self/cgroup", "/sys/fs/cgroup");
}

double thud_memory_limit(void) {
  const long pages = sysconf(_SC_PHYS_PAGES);
  const double machine = pages > 0 ? (double)pages * (double)sysconf(_SC_PAGESIZE) : INFINITY;
  return fmin(machine, thud_cgroup_own().bytes);
}
