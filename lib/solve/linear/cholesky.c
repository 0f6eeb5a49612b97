#include "solve/linear/cholesky.h"

#include <limits.h>

/* CHOLMOD pads its supernodes. This is room for that; it checks the true size itself. */
static const double padding = 1.5;

static thud_fill measure_fill(const thud_matrix *matrix, const int *counts) {
  thud_fill fill = {0};
  for (int j = 0; j < matrix->size; j++) {
    fill.blocks += counts[j];
    fill.products += counts[j] * (counts[j] + 1.0) / 2;
  }
  const double area = matrix->dimension * matrix->dimension;
  fill.indexable = padding * area * (fill.blocks + matrix->size) < INT_MAX;
  return fill;
}

bool thud_predict_fill(const thud_matrix *matrix, thud_fill *fill) {
  thud_pool pool = {0};
  int *const counts = THUD_TAKE(&pool, int, matrix->size);
  const bool done = counts && thud_count_columns(matrix, counts);
  if (done)
    *fill = measure_fill(matrix, counts);
  thud_pool_release(&pool);
  return done;
}

void thud_cholesky_release(thud_cholesky *cholesky) {
  thud_supernodal_free(cholesky->cholmod);
  thud_pool_release(&cholesky->pool);
  *cholesky = (thud_cholesky){.supernodal = cholesky->supernodal};
}

static bool analyse(thud_cholesky *c, const thud_matrix *matrix, thud_penalties penalties) {
  if (thud_penalties_in_pattern(penalties, matrix)) {
    c->sum = *matrix;
    c->sum.blocks = THUD_TAKE(&c->pool, double, thud_matrix_value_count(matrix) + 1);
  } else if (!thud_penalties_widen(penalties, matrix, &c->pool, &c->sum)) {
    return false;
  }
  int *const counts = THUD_TAKE(&c->pool, int, matrix->size);
  if (c->pool.failed || !thud_count_columns(&c->sum, counts) ||
      !measure_fill(matrix, counts).indexable)
    return false;
  if (!c->supernodal)
    return thud_elimination_init(&c->elimination, &c->pool, &c->sum, counts, &c->factor);
  c->cholmod = thud_supernodal_create(&c->sum);
  return c->cholmod &&
         thud_factor_init(&c->factor, &c->pool, matrix->dimension, &c->sum.parts, counts, true);
}

bool thud_cholesky_assemble(thud_cholesky *cholesky, const thud_matrix *matrix,
                            thud_penalties penalties) {
  if (cholesky->sum.columns != matrix->columns || !thud_penalties_in_pattern(penalties, matrix)) {
    thud_cholesky_release(cholesky);
    if (!analyse(cholesky, matrix, penalties)) {
      thud_cholesky_release(cholesky);
      return false;
    }
  }
  thud_penalties_sum(penalties, matrix, &cholesky->sum);
  return true;
}

thud_status thud_cholesky_factor(thud_cholesky *cholesky) {
  if (cholesky->supernodal)
    return thud_supernodal_factor(cholesky->cholmod, &cholesky->sum, &cholesky->factor);
  return thud_eliminate(&cholesky->elimination, &cholesky->sum, &cholesky->factor)
             ? THUD_OK
             : THUD_NOT_CONVERGED;
}
