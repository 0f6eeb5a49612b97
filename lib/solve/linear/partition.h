/* The parts of a mesh that can be worked on at once.

   Vertices are numbered by nested dissection, and so fall into parts: the leaves of the dissection
   first, then its separators, deepest first. The parts of one depth are a stage. Work on a part may
   read and write what belongs to its own vertices and to their neighbours of lower number, since
   two parts of one stage share none of those. So it may use all the vertices of a clique whose
   highest vertex is its own. The parts depend on the mesh alone, so results do not depend on the
   number of threads. */
#ifndef THUD_SOLVE_LINEAR_PARTITION_H
#define THUD_SOLVE_LINEAR_PARTITION_H

#include "base/threads.h"

enum { THUD_MAX_PARTS = 127 };

/* A full binary tree, with the root last. A small mesh is one part, and a part may be empty. */
typedef struct {
  int count;
  int start[THUD_MAX_PARTS + 1]; /* Part p is the vertices from start[p] up to start[p + 1]. */
} thud_partition;

static inline int thud_leaf_count(const thud_partition *parts) {
  return (parts->count + 1) / 2;
}

/* The separator above a part. For the root it is `count`. */
static inline int thud_parent_part(const thud_partition *parts, int part) {
  return thud_leaf_count(parts) + part / 2;
}

/* Runs task(context, part) for every part, stage by stage, leaves first. */
void thud_for_each_part(const thud_partition *parts, thud_task *task, void *context);

/* Likewise, but the root first. */
void thud_for_each_part_reversed(const thud_partition *parts, thud_task *task, void *context);

#endif
