/* Triangles in batches, stored member by member, so that the compiler turns a loop over a batch into
   SIMD code while the loop's body calls the core's proved kernels one triangle at a time. */
#ifndef THUD_SOLVE_BATCH_H
#define THUD_SOLVE_BATCH_H

#include "base/vector.h"
#include "core/body/element.h"

enum { THUD_LANES = 16 };

typedef struct {
  double xx[THUD_LANES], xy[THUD_LANES], yx[THUD_LANES], yy[THUD_LANES];
} thud_mat2_lanes;

/* Spare lanes repeat a triangle with no area. */
typedef struct {
  int a[THUD_LANES], b[THUD_LANES], c[THUD_LANES];    /* a < b < c, so not all counter-clockwise. */
  int ba[THUD_LANES], ca[THUD_LANES], cb[THUD_LANES]; /* Where the edges are in the matrix. */
  double area[THUD_LANES];
  thud_mat2_lanes inverse;
  thud_mat2_lanes deformation; /* At the start of the step. */
} thud_batch;

/* A field's differences along the edges from corner a. */
typedef struct {
  thud_vec2 b[THUD_LANES], c[THUD_LANES];
} thud_batch_edges;

static inline thud_mat2 lane_get(const thud_mat2_lanes *m, int lane) {
  return (thud_mat2){m->xx[lane], m->xy[lane], m->yx[lane], m->yy[lane]};
}

static inline void lane_set(thud_mat2_lanes *m, int lane, thud_mat2 value) {
  m->xx[lane] = value.xx;
  m->xy[lane] = value.xy;
  m->yx[lane] = value.yx;
  m->yy[lane] = value.yy;
}

static inline thud_element lane_shape(const thud_batch *batch, int lane) {
  return (thud_element){.area = batch->area[lane], .inverse = lane_get(&batch->inverse, lane)};
}

static inline void gather_edges(const thud_batch *batch, const thud_vec2 *field,
                                thud_batch_edges *restrict edges) {
#pragma GCC unroll THUD_LANES
  for (int lane = 0; lane < THUD_LANES; lane++) {
    edges->b[lane] = vec_add(field[batch->b[lane]], -1, field[batch->a[lane]]);
    edges->c[lane] = vec_add(field[batch->c[lane]], -1, field[batch->a[lane]]);
  }
}

/* The gradient of the field whose edges were gathered. */
static inline thud_mat2 lane_gradient(const thud_batch *batch, const thud_batch_edges *edges,
                                      int lane) {
  const thud_element shape = lane_shape(batch, lane);
  return thud_deformation(&shape, (thud_vec2){0, 0}, edges->b[lane], edges->c[lane]);
}

static inline double sum_lanes(const double values[THUD_LANES]) {
  double sum = 0;
  for (int lane = 0; lane < THUD_LANES; lane++)
    sum += values[lane];
  return sum;
}

#endif
