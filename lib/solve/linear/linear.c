#include "solve/linear/linear.h"

#include "base/error.h"
#include "solve/linear/cholesky.h"
#include "solve/linear/iteration.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Changes whenever the order of the vertices or the meaning of the history does. */
static const double history_layout = 2;

/* With a new factor each iteration gains several digits; more than this means rounding noise. */
enum { NEW_FACTOR_ITERATIONS = 40 };

/* Work is counted and never timed, since the choice of method changes the bits. Its unit is one
   number of a matrix in a product with a vector. */
typedef struct {
  double jacobi_iteration, factor_iteration, factoring;
} costs;

typedef enum { USE_JACOBI, USE_NEW_FACTOR, USE_OLD_FACTOR } method;

/* Doubles only, so that it is stored as one array. A digit is a tenfold fall of the residual. */
typedef struct {
  double layout, method;
  double waste;        /* Work that a new factor would have saved. */
  double work, digits; /* Of the latest factor, from its factoring on. */
  double jacobi_rate;  /* Work for a digit, when Jacobi was last used. */
  double factored[];   /* With USE_OLD_FACTOR, the blocks that the factor belongs to. */
} history;

enum { HEADER_LENGTH = sizeof(history) / sizeof(double) };

struct thud_linear {
  thud_pool pool;
  const thud_matrix *matrix;
  thud_fill fill;
  costs cost;
  bool direct; /* Factoring is so cheap that nothing is gained by iterating. */
  bool reuse;
  bool wide; /* The factor has a wider pattern than the matrix, and serves only while A stays. */
  thud_cholesky cholesky;
  thud_iteration iteration;
  history *history;
  thud_linear_counts counts;
};

static void plan(thud_linear *l) {
  const double d = l->matrix->dimension, area = d * d, size = l->matrix->size;
  const double by_rows = d * area * (0.36 * l->fill.products + 1.4 * l->fill.blocks);
  const double by_supernodes = d * (0.15 * area * l->fill.products + 110 * l->fill.blocks);
  l->cholesky.supernodal = l->matrix->parts.count > 1 || by_supernodes < by_rows;
  l->cost.factoring = l->cholesky.supernodal ? by_supernodes : by_rows;
  if (!l->fill.indexable)
    l->cost.factoring = HUGE_VAL;
  l->cost.jacobi_iteration = (double)thud_matrix_value_count(l->matrix) + 12 * size;
  l->cost.factor_iteration = l->cost.jacobi_iteration + area * l->fill.blocks;
  l->direct = l->cost.factoring < 5 * l->cost.factor_iteration;
}

thud_status thud_linear_create(const thud_matrix *matrix, const double *weights,
                               thud_linear **linear, thud_error *error) {
  *linear = NULL;
  const thud_status status = thud_check_cholmod(error);
  if (status != THUD_OK)
    return status;
  thud_linear *const l = calloc(1, sizeof *l);
  if (!l)
    return THUD_FAIL_NO_MEMORY(error);
  *l = (thud_linear){.matrix = matrix, .reuse = true};
  l->history =
      thud_pool_take(&l->pool, HEADER_LENGTH + thud_matrix_value_count(matrix), sizeof(double));
  if (!l->history || !thud_iteration_init(&l->iteration, &l->pool, matrix, weights) ||
      !thud_predict_fill(matrix, &l->fill)) {
    thud_linear_free(l);
    return THUD_FAIL_NO_MEMORY(error);
  }
  l->history->layout = history_layout;
  plan(l);
  *linear = l;
  return THUD_OK;
}

void thud_linear_free(thud_linear *linear) {
  if (!linear)
    return;
  thud_cholesky_release(&linear->cholesky);
  thud_pool_release(&linear->pool);
  free(linear);
}

/* Makes the factor that of this system, unless it is already. */
static thud_status factor(thud_linear *l, const thud_matrix *matrix, thud_penalties penalties) {
  history *const h = l->history;
  const thud_matrix *const sum = &l->cholesky.sum;
  const size_t bytes = thud_matrix_value_count(matrix) * sizeof(double);
  const bool had_factor = l->reuse && h->method == USE_OLD_FACTOR;
  h->method = USE_NEW_FACTOR;
  l->wide = false;
  if (!thud_cholesky_assemble(&l->cholesky, matrix, penalties))
    return THUD_NO_MEMORY;
  const bool wide = sum->columns != matrix->columns;
  if (wide || !had_factor || memcmp((void *)h->factored, (void *)sum->blocks, bytes) != 0) {
    l->counts.factorings++;
    const thud_status status = thud_cholesky_factor(&l->cholesky);
    if (status != THUD_OK)
      return status;
    memcpy(h->factored, sum->blocks, bytes);
  }
  l->wide = wide;
  h->method = wide ? USE_NEW_FACTOR : USE_OLD_FACTOR;
  return THUD_OK;
}

static double digits_gained(const thud_iteration *s, double first_norm) {
  return fmax(0.1, log10(first_norm / fmax(s->norm, s->target)));
}

/* Work for a digit with a factor: as the last one did in all its life, or else a guess. */
static double factor_rate(const thud_linear *l) {
  const history *const h = l->history;
  return h->digits > 0 ? h->work / h->digits : l->cost.factor_iteration;
}

static thud_outcome try_jacobi(thud_linear *l) {
  history *const h = l->history;
  const double first_norm = l->iteration.norm;
  const long before = l->counts.jacobi_iterations;
  const double limit = fmin((l->cost.factoring - h->waste) / l->cost.jacobi_iteration,
                            (double)l->matrix->size * l->matrix->dimension);
  const thud_outcome outcome =
      thud_iterate(&l->iteration, NULL, limit, &l->counts.jacobi_iterations);
  const double work = (double)(l->counts.jacobi_iterations - before) * l->cost.jacobi_iteration;
  const double digits = digits_gained(&l->iteration, first_norm);
  h->jacobi_rate = work / digits;
  h->waste = fmax(0, h->waste + work - digits * factor_rate(l));
  return outcome;
}

static thud_outcome try_factor(thud_linear *l, double limit) {
  history *const h = l->history;
  const double first_norm = l->iteration.norm;
  const long before = l->counts.factor_iterations;
  const thud_outcome outcome =
      thud_iterate(&l->iteration, &l->cholesky.factor, limit, &l->counts.factor_iterations);
  const double work = (double)(l->counts.factor_iterations - before) * l->cost.factor_iteration;
  h->work += work;
  h->digits += digits_gained(&l->iteration, first_norm);
  h->waste += work - l->cost.factor_iteration;
  return outcome;
}

/* A method is given up once it has wasted what a new factor costs, so the total is at most about
   twice that of the best schedule. */
thud_status thud_linear_solve(thud_linear *linear, const thud_system *system, double *x) {
  thud_linear *const l = linear;
  const thud_penalties penalties = {system->penalties, system->penalty_count};
  if (l->direct) {
    const thud_status status = factor(l, l->matrix, penalties);
    if (status == THUD_OK)
      thud_factor_solve(&l->cholesky.factor, system->right, x);
    return status;
  }
  l->wide &= system->same_matrix;
  thud_iteration_begin(&l->iteration, penalties, system->right, system->target, x);
  if (!(l->iteration.norm > 0 && l->iteration.norm < HUGE_VAL))
    return l->iteration.norm == 0 ? THUD_OK : THUD_NOT_CONVERGED;
  thud_outcome outcome = THUD_GAVE_UP;
  history *const h = l->history;
  if (l->reuse && (h->method == USE_OLD_FACTOR || l->wide) && h->waste < l->cost.factoring)
    outcome = try_factor(l, l->cost.factoring / l->cost.factor_iteration);
  if (outcome == THUD_GAVE_UP && h->method != USE_JACOBI && h->jacobi_rate < factor_rate(l)) {
    h->method = USE_JACOBI;
    h->waste = 0;
    l->wide = false;
  }
  if (l->reuse && h->method == USE_JACOBI && h->waste < l->cost.factoring)
    outcome = try_jacobi(l);
  if (outcome == THUD_GAVE_UP && l->fill.indexable) {
    const thud_status status = factor(l, l->matrix, penalties);
    if (status != THUD_OK)
      return status;
    l->history->waste = l->history->digits = 0;
    l->history->work = l->cost.factoring;
    outcome = try_factor(l, NEW_FACTOR_ITERATIONS);
  }
  return outcome == THUD_INDEFINITE ? THUD_NOT_CONVERGED : THUD_OK;
}

static size_t history_length(const thud_linear *l, const history *h) {
  return HEADER_LENGTH + (h->method == USE_OLD_FACTOR ? thud_matrix_value_count(l->matrix) : 0);
}

const double *thud_linear_history(const thud_linear *linear, size_t *count) {
  *count = linear->direct ? 0 : history_length(linear, linear->history);
  return (const double *)linear->history;
}

thud_status thud_linear_recall(thud_linear *linear, const double *values, size_t count) {
  const history *const past = (const history *)values;
  if (count < HEADER_LENGTH || past->layout != history_layout ||
      count != history_length(linear, past))
    return THUD_OK;
  for (size_t i = 0; i < count; i++)
    if (!isfinite(values[i]))
      return THUD_OK;
  memcpy(linear->history, values, count * sizeof *values);
  if (past->method != USE_OLD_FACTOR)
    return THUD_OK;
  thud_matrix factored = *linear->matrix;
  factored.blocks = linear->history->factored;
  linear->history->method = USE_NEW_FACTOR;
  return factor(linear, &factored, (thud_penalties){0}) == THUD_NO_MEMORY ? THUD_NO_MEMORY
                                                                          : THUD_OK;
}

void thud_linear_stop_reusing(thud_linear *linear) {
  linear->reuse = !linear->fill.indexable;
}

size_t thud_linear_bytes(const thud_linear *linear) {
  const double d = linear->matrix->dimension, size = linear->matrix->size;
  const double values = (double)thud_matrix_value_count(linear->matrix);
  const double vectors = 8 * size * d * (4 + d);
  const double factor = linear->fill.blocks * (16 * d * d + 4) + 48 * values + 24 * size * d * d;
  return (size_t)(vectors + (linear->fill.indexable ? factor : 0));
}

thud_linear_counts thud_linear_count(const thud_linear *linear) {
  return linear->counts;
}
