/* What a user is told of a trajectory. */
#ifndef THUD_CLI_SUMMARY_H
#define THUD_CLI_SUMMARY_H

#include <thud/trajectory.h>

/* The run and its energy account on stdout, and warnings on stderr. */
thud_status print_summary(thud_trajectory *trajectory, thud_error *error);

#endif
