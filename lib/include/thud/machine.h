/* What the machine gives this process. */
#ifndef THUD_MACHINE_H
#define THUD_MACHINE_H

#include <thud/base.h>

/* The cores that the process may run on, but no more than the CPU quota of its control group. It
   is at least 1. OMP_PROC_BIND and OMP_PLACES bind threads to cores, and do not lower it. */
THUD_API int thud_core_count(void);

#endif
