/* A symmetric sparse matrix with a 2x2 block for each vertex and each edge of a mesh. */
#ifndef THUD_SOLVE_LINEAR_MATRIX_H
#define THUD_SOLVE_LINEAR_MATRIX_H

#include "base/pool.h"
#include "base/team.h"
#include "core/body/element.h"

/* The lower triangle by rows, with columns in rising order, so a row ends with its diagonal. */
typedef struct {
  int size;
  thud_partition rows;
  int *row_start, *columns;
  thud_mat2 *blocks;
} thud_matrix;

/* Computes the pattern. `blocks` is left for the caller to allocate. */
bool thud_matrix_init(thud_matrix *matrix, thud_pool *pool, thud_partition rows,
                      const thud_element *elements, int element_count);

/* Where the block of an edge is kept; row >= column. */
int thud_matrix_find(const thud_matrix *matrix, int row, int column);

static inline thud_mat2 *thud_matrix_diagonal(const thud_matrix *matrix, int row) {
  return &matrix->blocks[matrix->row_start[row + 1] - 1];
}

/* Sets product = A x and returns x . A x. */
double thud_matrix_multiply(const thud_matrix *matrix, thud_team *team, const thud_vec2 *x,
                            thud_vec2 *product);

#endif
