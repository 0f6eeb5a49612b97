/* The group /VTKHDF, which makes a body's trajectory a ParaView file. */
#ifndef THUD_TRAJECTORY_VTKHDF_H
#define THUD_TRAJECTORY_VTKHDF_H

#include "trajectory/h5.h"

enum { THUD_VTK_TRIANGLE = 5 };

/* A series as VTK sees it, with three-dimensional vectors and tensors. */
typedef struct {
  const char *source, *path, *offsets;
  int components;
  unsigned filled; /* A bit for each component that the source has; the others are 0. */
} thud_vtk_field;

/* Ends with a row of zeros. */
extern const thud_vtk_field thud_vtk_fields[];

/* The series must be in the file already: the group holds views of them, and no copies. */
void thud_vtkhdf_write(thud_h5_output *output, const thud_mesh *mesh, int64_t frame_count);

#endif
