/* The group /VTKHDF, which makes a body's trajectory a ParaView file. */
#ifndef THUD_IO_VTKHDF_H
#define THUD_IO_VTKHDF_H

#include "io/h5.h"

enum { THUD_VTK_TRIANGLE = 5 };

/* The series must be in the file already: the group holds views of them, and no copies. */
void thud_vtkhdf_write(thud_h5_output *output, const thud_mesh *mesh, int64_t frame_count);

#endif
