/* A trajectory's series as CSV on stdout. */
#ifndef THUD_CLI_CSV_H
#define THUD_CLI_CSV_H

#include <thud/trajectory.h>

/* A row for each frame or impact, with a column for each scalar series. A frame also gets the
   centre of mass, its velocity and the total reaction. */
thud_status print_csv(thud_trajectory *trajectory, thud_series_axis axis, thud_error *error);

#endif
