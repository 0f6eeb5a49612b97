/* The limits of control groups, read from folders laid out as the kernel's are. */
#include "harness.h"

#include "base/quota.h"

#include <ftw.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/sysinfo.h>

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *place) {
  (void)info, (void)kind, (void)place;
  return remove(path);
}

/* `files` holds a path and its text in turn, and ends with NULL. */
static thud_cgroup_limits limits_of(const char *const *files) {
  char root[] = "/tmp/thud-cgroup-XXXXXX", path[PATH_MAX];
  REQUIRE(mkdtemp(root));
  for (; *files; files += 2) {
    snprintf(path, sizeof path, "%s/%s", root, files[0]);
    for (char *slash = path + sizeof root; (slash = strchr(slash, '/')); *slash++ = '/') {
      *slash = '\0';
      mkdir(path, S_IRWXU);
    }
    FILE *const file = fopen(path, "w");
    REQUIRE(file);
    fputs(files[1], file);
    fclose(file);
  }
  snprintf(path, sizeof path, "%s/groups", root);
  const thud_cgroup_limits limits = thud_cgroup_read(path, root);
  nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
  return limits;
}

#define LIMITS(...) limits_of((const char *const[]){__VA_ARGS__, NULL})

static void the_least_limit_above_the_process_counts(void) {
  const thud_cgroup_limits limits =
      LIMITS("groups", "0::/a/b\n", "a/b/cpu.max", "max 100000\n", "a/cpu.max", "250000 100000\n",
             "cpu.max", "800000 100000\n", "c/cpu.max", "1 2\n", "a/b/memory.max", "8589934592\n",
             "a/memory.max", "max\n");
  CU_ASSERT_EQUAL(limits.cores, 2.5);
  CU_ASSERT_EQUAL(limits.bytes, 0x1p33);
  CU_ASSERT_EQUAL(LIMITS("groups", "0::/\n", "cpu.max", "25000 100000\n").cores, 0.25);
}

static void version_1_has_a_group_for_each_controller(void) {
  const thud_cgroup_limits limits = LIMITS(
      "groups", "6:memory:/b\n5:cpuset:/b\n4:cpuacct,cpu:/hidden/a\n", "cpu/cpu.cfs_quota_us",
      "200000\n", "cpu/cpu.cfs_period_us", "50000\n", "cpu/b/cpu.cfs_quota_us", "1\n",
      "cpu/b/cpu.cfs_period_us", "1\n", "memory/b/memory.limit_in_bytes", "4096\n");
  CU_ASSERT_EQUAL(limits.cores, 4);
  CU_ASSERT_EQUAL(limits.bytes, 4096);
}

static void what_states_no_limit_gives_none(void) {
  const thud_cgroup_limits cases[] = {
      LIMITS("cpu.max", "1 1\n"), LIMITS("groups", "\nno colon\n1:cpu\n", "cpu.max", "1 1\n"),
      LIMITS("groups", "0::/\n", "cpu.max", "max 100000\n", "memory.max", "max\n"),
      LIMITS("groups", "0::/\n", "cpu.max", "100000\n", "memory.max", ""),
      LIMITS("groups", "1:cpu:/\n", "cpu/cpu.cfs_quota_us", "-1\n", "cpu/cpu.cfs_period_us",
             "100000\n")};
  for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++)
    CU_ASSERT(cases[i].cores == INFINITY && cases[i].bytes == INFINITY);
}

static void the_memory_limit_is_within_the_machine(void) {
  struct sysinfo machine;
  REQUIRE(sysinfo(&machine) == 0);
  CU_ASSERT(thud_memory_limit() > 1e7);
  ASSERT_AT_MOST(thud_memory_limit(), (double)machine.totalram * machine.mem_unit);
}

SUITE(TEST(the_least_limit_above_the_process_counts),
      TEST(version_1_has_a_group_for_each_controller), TEST(what_states_no_limit_gives_none),
      TEST(the_memory_limit_is_within_the_machine))
