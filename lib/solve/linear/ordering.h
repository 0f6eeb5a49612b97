/* The order of the vertices: one that keeps the Cholesky factor sparse and gives the parts. */
#ifndef THUD_SOLVE_LINEAR_ORDERING_H
#define THUD_SOLVE_LINEAR_ORDERING_H

#include "solve/linear/matrix.h"

/* Sets order[new number] = old number. `points` has `dimension` doubles for each vertex, and the
   cliques use the old numbers. False without memory. */
bool thud_order_vertices(int dimension, int vertex_count, const double *points,
                         thud_cliques cliques, int *order, thud_partition *parts);

#endif
