/* The order of the unknowns: one that keeps the Cholesky factor sparse and splits the mesh in two. */
#ifndef THUD_SOLVE_LINEAR_ORDERING_H
#define THUD_SOLVE_LINEAR_ORDERING_H

#include "base/team.h"
#include "core/body/model.h"

/* Sets order[new number] = the model's number. A small mesh is all seam. False without memory. */
bool thud_order_vertices(const thud_model *model, int *order, thud_partition *parts);

#endif
