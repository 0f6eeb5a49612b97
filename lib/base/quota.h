/* The limits of Linux's control groups, which containers and batch systems set. */
#ifndef THUD_BASE_QUOTA_H
#define THUD_BASE_QUOTA_H

/* Each is the least of a process's group and the groups above it, or infinity if there is none. */
typedef struct {
  double cores; /* CPU time over wall time */
  double bytes;
} thud_cgroup_limits;

/* `membership` is a process's list of groups, and `mount` is where the groups are mounted. Both
   versions of cgroups are read. */
thud_cgroup_limits thud_cgroup_read(const char *membership, const char *mount);

thud_cgroup_limits thud_cgroup_own(void);

/* In bytes: the machine's memory, or this process's group's limit if that is less. */
double thud_memory_limit(void);

#endif
