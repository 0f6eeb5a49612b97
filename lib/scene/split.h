/* Splits the elements of a mesh file into triangles or tetrahedra. */
#ifndef THUD_SCENE_SPLIT_H
#define THUD_SCENE_SPLIT_H

enum { THUD_MAX_CORNERS = 8, THUD_MAX_PIECES = 6 };

/* `corners` are vertex numbers in Gmsh's order: 3 or 4 of them in two dimensions, and 4, 5, 6 or 8
   in three. Writes up to THUD_MAX_PIECES cells and returns their number. Returns 0 for an element
   that is flat, or whose pieces would overlap. */
int thud_split_element(int dimension, const double *points, const int *corners, int corner_count,
                       int *cells);

#endif
