/* A body's frames as VTK XML files, for programs that cannot read VTKHDF. */
#ifndef THUD_CLI_VTU_H
#define THUD_CLI_VTU_H

#include <thud/trajectory.h>

/* Creates the folder if need be, and replaces the frames of an earlier export. */
thud_status write_vtu(thud_trajectory *trajectory, const char *folder, thud_error *error);

#endif
