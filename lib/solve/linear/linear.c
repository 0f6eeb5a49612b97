#include "solve/linear/linear.h"

#include "base/vector.h"
#include "solve/linear/direct.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Changes whenever the order of the unknowns or the meaning of the history does. */
static const double HISTORY_LAYOUT = 1;

/* With a fresh factor, each iteration gains several digits; more than this means rounding noise. */
enum { FRESH_ITERATIONS = 40 };

/* Doubles only, so that it is stored as one array. Work is counted and never timed, since the
   choice of when to factor changes the bits. */
typedef struct {
  double layout;        /* 0 until there is a factor. */
  double waste;         /* Iterations since the factoring that a fresh factor would have saved. */
  thud_mat2 factored[]; /* The matrix, pins applied, that the factor belongs to. */
} history;

struct thud_linear {
  thud_pool pool;
  const thud_matrix *matrix;
  const double *weights;
  thud_team *team;
  thud_direct *direct;  /* Or else the Cholesky factor and its history. */
  bool direct_unpinned; /* It holds a factor, and one with no pins. */
  thud_cholesky *cholesky;
  history *history;
  size_t history_count;
  thud_mat2 *candidate;
  bool *held; /* Two for each vertex; all false between factorings. */
  bool reuse;

  thud_vec2 *x, *residual, *preconditioned, *search, *product;
  double step, turn;
  double first[THUD_PARTS], second[THUD_PARTS]; /* Two sums that a pass forms. */
};

thud_linear *thud_linear_create(const thud_matrix *matrix, const double *weights, thud_team *team,
                                bool direct) {
  thud_linear *const linear = calloc(1, sizeof *linear);
  if (!linear)
    return NULL;
  thud_pool *const pool = &linear->pool;
  const size_t blocks = (size_t)matrix->row_start[matrix->size];
  linear->matrix = matrix;
  linear->weights = weights;
  linear->team = team;
  linear->reuse = true;
  linear->history_count = (sizeof(history) + blocks * sizeof(thud_mat2)) / sizeof(double);
  linear->history = thud_pool_take(pool, linear->history_count, sizeof(double));
  linear->candidate = THUD_TAKE(pool, thud_mat2, blocks);
  linear->held = THUD_TAKE(pool, bool, 2 * (size_t)matrix->size);
  linear->residual = THUD_TAKE(pool, thud_vec2, matrix->size);
  linear->preconditioned = THUD_TAKE(pool, thud_vec2, matrix->size);
  linear->search = THUD_TAKE(pool, thud_vec2, matrix->size);
  linear->product = THUD_TAKE(pool, thud_vec2, matrix->size);
  if (direct)
    linear->direct = thud_direct_create(pool, matrix);
  else if (!pool->failed)
    linear->cholesky = thud_cholesky_create(matrix);
  if (linear->direct || linear->cholesky)
    return linear;
  thud_linear_free(linear);
  return NULL;
}

void thud_linear_free(thud_linear *linear) {
  if (!linear)
    return;
  thud_cholesky_free(linear->cholesky);
  thud_pool_release(&linear->pool);
  free(linear);
}

static thud_status adopt(thud_linear *linear, const thud_mat2 *blocks, double waste) {
  const thud_status status = thud_cholesky_factor(linear->cholesky, linear->team, blocks);
  if (status == THUD_OK) {
    *linear->history = (history){HISTORY_LAYOUT, waste};
    memcpy(linear->history->factored, blocks,
           linear->history_count * sizeof(double) - sizeof(history));
  }
  return status;
}

static void mark_pins(const thud_linear *linear, const thud_system *system, bool held) {
  for (int p = 0; p < system->pin_count; p++)
    linear->held[2 * system->pins[p].vertex + (int)system->pins[p].axis] = held;
}

/* The matrix with each pinned unknown cut loose from the others. */
static const thud_mat2 *cut_loose(const thud_linear *linear, const thud_system *system) {
  const thud_matrix *const a = linear->matrix;
  if (system->pin_count == 0)
    return a->blocks;
  mark_pins(linear, system, true);
  for (int row = 0; row < a->size; row++) {
    const bool *const r = &linear->held[2 * (size_t)row];
    for (int k = a->row_start[row]; k < a->row_start[row + 1]; k++) {
      const bool *const c = &linear->held[2 * (size_t)a->columns[k]];
      const thud_mat2 b = a->blocks[k];
      linear->candidate[k] =
          (thud_mat2){r != c && (r[0] || c[0]) ? 0 : b.xx, r[0] || c[1] ? 0 : b.xy,
                      r[1] || c[0] ? 0 : b.yx, r != c && (r[1] || c[1]) ? 0 : b.yy};
    }
  }
  mark_pins(linear, system, false);
  return linear->candidate;
}

static void clear_pins(const thud_system *system, thud_vec2 *vector) {
  for (int p = 0; p < system->pin_count; p++)
    *thud_pinned(vector, system->pins[p]) = 0;
}

/* Moves along the search direction, and sums the squared residual with and without weights. */
THUD_HOT static void advance(void *context, thud_part part) {
  thud_linear *const l = context;
  thud_vec2 *restrict const x = l->x, *restrict const residual = l->residual;
  const double step = l->step;
  double weighted = 0, plain = 0;
  for (int i = l->matrix->rows.start[part]; i < l->matrix->rows.start[part + 1]; i++) {
    x[i] = vec_add(x[i], step, l->search[i]);
    residual[i] = vec_add(residual[i], -step, l->product[i]);
    const double square = vec_dot(residual[i], residual[i]);
    weighted += l->weights[i] * square;
    plain += square;
  }
  l->first[part] = weighted;
  l->second[part] = plain;
}

THUD_HOT static void correlate(void *context, thud_part part) {
  thud_linear *const l = context;
  double with_residual = 0, with_product = 0;
  for (int i = l->matrix->rows.start[part]; i < l->matrix->rows.start[part + 1]; i++) {
    with_residual += vec_dot(l->preconditioned[i], l->residual[i]);
    with_product += vec_dot(l->preconditioned[i], l->product[i]);
  }
  l->first[part] = with_residual;
  l->second[part] = with_product;
}

THUD_HOT static void turn(void *context, thud_part part) {
  const thud_linear *const l = context;
  thud_vec2 *restrict const search = l->search;
  const double by = l->turn;
  for (int i = l->matrix->rows.start[part]; i < l->matrix->rows.start[part + 1]; i++)
    search[i] = vec_add(l->preconditioned[i], by, search[i]);
}

/* Leaves the residual of x and its sums as `advance` does, with no search direction yet. */
static void begin(thud_linear *l, const thud_system *system) {
  const size_t bytes = (size_t)l->matrix->size * sizeof(thud_vec2);
  if (system->from_zero)
    memset(l->product, 0, bytes);
  else
    thud_matrix_multiply(l->matrix, l->team, l->x, l->product);
  for (int i = 0; i < l->matrix->size; i++)
    l->residual[i] = vec_scale(-1, system->gradient[i]);
  clear_pins(system, l->residual);
  clear_pins(system, l->product);
  memset(l->search, 0, bytes);
  l->step = 1;
  thud_team_all(l->team, advance, l);
}

typedef enum { REACHED, OUT_OF_ITERATIONS, INDEFINITE } outcome;

/* Flexible conjugate gradients: the rounded factor is not quite a linear map, so each direction is
   made conjugate to the last one explicitly. */
static outcome iterate(thud_linear *l, const thud_system *system, int limit) {
  double curvature = 1;
  for (int iteration = 0; !(sqrt(thud_sum_parts(l->first)) <= system->target); iteration++) {
    if (iteration >= limit)
      return OUT_OF_ITERATIONS;
    thud_cholesky_apply(l->cholesky, l->team, l->residual, sqrt(thud_sum_parts(l->second)),
                        l->preconditioned);
    clear_pins(system, l->preconditioned);
    thud_team_all(l->team, correlate, l);
    const double gain = thud_sum_parts(l->first);
    l->turn = iteration == 0 ? 0 : -thud_sum_parts(l->second) / curvature;
    thud_team_all(l->team, turn, l);
    curvature = thud_matrix_multiply(l->matrix, l->team, l->search, l->product);
    if (!(curvature > 0))
      return INDEFINITE;
    clear_pins(system, l->product);
    l->step = gain / curvature;
    thud_team_all(l->team, advance, l);
    l->history->waste += iteration > 0;
  }
  return REACHED;
}

static thud_status solve_directly(thud_linear *l, const thud_system *system, thud_vec2 *x) {
  if (!system->same_matrix || system->pin_count != 0 || !l->direct_unpinned) {
    const bool definite = thud_direct_factor(l->direct, cut_loose(l, system));
    l->direct_unpinned = definite && system->pin_count == 0;
    if (!definite)
      return THUD_NOT_CONVERGED;
  }
  const int size = l->matrix->size;
  thud_vec2 *restrict const excess = l->residual;
  memcpy(excess, system->gradient, (size_t)size * sizeof *excess);
  if (!system->from_zero) {
    thud_matrix_multiply(l->matrix, l->team, x, l->product);
    for (int i = 0; i < size; i++)
      excess[i] = vec_add(excess[i], 1, l->product[i]);
  }
  clear_pins(system, excess);
  thud_direct_solve(l->direct, excess);
  for (int i = 0; i < size; i++)
    x[i] = vec_add(x[i], -1, excess[i]);
  return THUD_OK;
}

/* A factor is renewed once it has wasted what a new one costs, so the total is at most about twice
   that of the best schedule. */
thud_status thud_linear_solve(thud_linear *linear, const thud_system *system, thud_vec2 *x) {
  if (linear->direct)
    return solve_directly(linear, system, x);
  const history *const past = linear->history;
  const int cost = thud_cholesky_cost(linear->cholesky);
  linear->x = x;
  begin(linear, system);
  outcome result = OUT_OF_ITERATIONS;
  if (linear->reuse && past->layout == HISTORY_LAYOUT && past->waste < cost)
    result = iterate(linear, system, cost);
  if (result == OUT_OF_ITERATIONS) {
    const thud_status status = adopt(linear, cut_loose(linear, system), 0);
    if (status != THUD_OK)
      return status;
    result = iterate(linear, system, FRESH_ITERATIONS);
  }
  return result == INDEFINITE ? THUD_NOT_CONVERGED : THUD_OK;
}

const double *thud_linear_history(const thud_linear *linear, size_t *count) {
  *count = linear->history->layout == HISTORY_LAYOUT ? linear->history_count : 0;
  return &linear->history->layout;
}

thud_status thud_linear_recall(thud_linear *linear, const double *values, size_t count) {
  if (linear->direct || count != linear->history_count || values[0] != HISTORY_LAYOUT)
    return THUD_OK;
  for (size_t i = 0; i < count; i++)
    if (!isfinite(values[i]))
      return THUD_OK;
  const history *const stored = (const history *)values;
  return adopt(linear, stored->factored, stored->waste) == THUD_NO_MEMORY ? THUD_NO_MEMORY
                                                                          : THUD_OK;
}

void thud_linear_stop_reusing(thud_linear *linear) {
  linear->reuse = false;
}
