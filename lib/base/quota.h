/* The CPU quota of Linux's control groups, which containers and batch systems set. */
#ifndef THUD_BASE_QUOTA_H
#define THUD_BASE_QUOTA_H

/* The least quota of a process's group and of the groups above it, in cores, rounded up. It is
   INT_MAX if there is none. `membership` is the process's list of groups, /proc/self/cgroup, and
   `mount` is where they are mounted, /sys/fs/cgroup. Both versions of cgroups are read. */
int thud_cpu_quota(const char *membership, const char *mount);

#endif
