/* What a mesh reader needs to judge a cell as thud_mesh_create will. */
#ifndef THUD_MODEL_MESH_H
#define THUD_MODEL_MESH_H

#include <thud/mesh.h>

/* The sign of a cell's volume, or 0 for a flat cell. Each of the `dimension` + 1 corners points to
   `dimension` coordinates. */
int thud_cell_orientation(int dimension, const double *const *corners);

/* "triangle" or "tetrahedron" */
const char *thud_cell_noun(int dimension);

#endif
