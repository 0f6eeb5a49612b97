#include "solve/linear/penalty.h"

#include <limits.h>
#include <string.h>

static double component(thud_vec3 v, int axis) {
  return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

double thud_penalties_multiply(thud_penalties penalties, int dimension, const double *x,
                               double *product) {
  double form = 0;
  for (int n = 0; n < penalties.count; n++) {
    const thud_penalty *const p = &penalties.terms[n];
    double along = 0;
    for (int k = 0; k < p->count; k++)
      for (int i = 0; i < dimension; i++)
        along += component(p->gradients[k], i) * x[p->vertices[k] * dimension + i];
    const double force = p->stiffness * along;
    for (int k = 0; k < p->count; k++)
      for (int i = 0; i < dimension; i++)
        product[p->vertices[k] * dimension + i] += force * component(p->gradients[k], i);
    form += force * along;
  }
  return form;
}

void thud_penalty_add_block(const thud_penalty *penalty, int dimension, int row, int column,
                            double *block) {
  const thud_vec3 g = penalty->gradients[row], h = penalty->gradients[column];
  for (int i = 0; i < dimension; i++)
    for (int j = 0; j < dimension; j++)
      block[i * dimension + j] += penalty->stiffness * (component(g, i) * component(h, j));
}

bool thud_penalties_in_pattern(thud_penalties penalties, const thud_matrix *matrix) {
  for (int n = 0; n < penalties.count; n++) {
    const thud_penalty *const p = &penalties.terms[n];
    for (int a = 0; a < p->count; a++)
      for (int b = 0; b < p->count; b++)
        if (p->vertices[a] > p->vertices[b] &&
            thud_matrix_find(matrix, p->vertices[a], p->vertices[b]) < 0)
          return false;
  }
  return true;
}

/* The cliques are the two vertices of each block, and those of each penalty. A penalty may join
   two parts of one stage, so the parts are given up. */
bool thud_penalties_widen(thud_penalties penalties, const thud_matrix *matrix, thud_pool *pool,
                          thud_matrix *wide) {
  const int blocks = matrix->row_start[matrix->size];
  const size_t room = 2 * (size_t)blocks + THUD_MAX_CONSTRAINED * (size_t)penalties.count;
  if (room > INT_MAX)
    return false;
  thud_pool scratch = {0};
  const int count = blocks + penalties.count;
  int *const start = THUD_TAKE(&scratch, int, count + 1);
  int *const vertices = THUD_TAKE(&scratch, int, room);
  for (int k = 0, row = 0; k < count && !scratch.failed; k++) {
    row += k < blocks && k == matrix->row_start[row + 1];
    const thud_penalty clique =
        k < blocks ? (thud_penalty){.count = 2, .vertices = {row, matrix->columns[k]}}
                   : penalties.terms[k - blocks];
    memcpy(vertices + start[k], clique.vertices, (size_t)clique.count * sizeof(int));
    start[k + 1] = start[k] + clique.count;
  }
  const bool done = !scratch.failed && thud_matrix_init(wide, pool, matrix->dimension,
                                                        &(thud_partition){1, {0, matrix->size}},
                                                        (thud_cliques){count, start, vertices});
  thud_pool_release(&scratch);
  return done;
}

void thud_penalties_sum(thud_penalties penalties, const thud_matrix *matrix, thud_matrix *sum) {
  const int d = matrix->dimension;
  if (sum->columns == matrix->columns) {
    memcpy(sum->blocks, matrix->blocks, thud_matrix_value_count(sum) * sizeof(double));
  } else {
    memset(sum->blocks, 0, thud_matrix_value_count(sum) * sizeof(double));
    for (int row = 0; row < matrix->size; row++)
      for (int k = matrix->row_start[row]; k < matrix->row_start[row + 1]; k++)
        memcpy(thud_matrix_block(sum, thud_matrix_find(sum, row, matrix->columns[k])),
               thud_matrix_block(matrix, k), (size_t)d * (size_t)d * sizeof(double));
  }
  for (int n = 0; n < penalties.count; n++) {
    const thud_penalty *const p = &penalties.terms[n];
    for (int a = 0; a < p->count; a++)
      for (int b = 0; b < p->count; b++)
        if (p->vertices[a] >= p->vertices[b]) {
          const int k = thud_matrix_find(sum, p->vertices[a], p->vertices[b]);
          thud_penalty_add_block(p, d, a, b, thud_matrix_block(sum, k));
        }
  }
}
