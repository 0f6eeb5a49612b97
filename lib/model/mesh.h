/* What a mesh reader needs to judge a triangle as thud_mesh_create will. */
#ifndef THUD_MODEL_MESH_H
#define THUD_MODEL_MESH_H

#include <thud/mesh.h>

/* 1 when the corners run counter-clockwise, -1 when clockwise, and 0 for a degenerate triangle.
   Each corner points to an x and a y. */
int thud_triangle_orientation(const double *a, const double *b, const double *c);

#endif
