/* The factor preconditions conjugate gradients, so it may be rounded: A ~ L D L^T, with L unit lower
   triangular in 2x2 blocks of floats. A block is then one SIMD register on any x86-64 or Arm
   machine, and a solve reads under half the memory that CHOLMOD's would. */
#include "solve/cholesky.h"

#include "solve/vector.h"

#include <cblas.h>
#include <cholmod.h>
#include <math.h>
#include <stdlib.h>

/* From the OpenMP runtime; the setting belongs to the calling thread. */
int omp_get_max_active_levels(void);
void omp_set_max_active_levels(int levels);

typedef float quad __attribute__((vector_size(4 * sizeof(float))));

/* A block of L below this is lost in the rounding of the unit diagonal, and is left out. */
static const double NEGLIGIBLE = 0x1p-30;
/* Added to the scaled right-hand side so that no product is subnormal, which is slow. */
static const float BIAS = 0x1p-60F;

typedef struct {
  int first, end;    /* In `rows` and `blocks`. */
  thud_mat2 inverse; /* Of the block of D. */
} column;

struct thud_cholesky {
  thud_pool pool;
  const thud_matrix *pattern;
  cholmod_common common;
  cholmod_sparse scalars;
  cholmod_factor *factor;

  column *columns;
  int *supernode; /* Of each column. */
  int *rows;
  quad *blocks; /* xx, yx, xy, yy */
  double pivot; /* A typical entry of D, which keeps the floats near 1. */
  /* One for each vertex, then the second half's own copy of the seam, so the halves never share. */
  quad *unknowns;

  const thud_vec2 *right;
  thud_vec2 *solution;
  double magnitude;
};

static int seam_size(const thud_cholesky *c) {
  return c->pattern->size - c->pattern->rows.start[THUD_SEAM];
}

/* Spreads the blocks into CHOLMOD's upper triangle by columns: the pattern when `blocks` is NULL,
   otherwise the values. CHOLMOD ignores the entry of a diagonal block that is below the diagonal. */
static void spread(thud_cholesky *c, const thud_mat2 *blocks) {
  const thud_matrix *const a = c->pattern;
  int *const starts = c->scalars.p, *const indices = c->scalars.i;
  double *const values = c->scalars.x;
  for (int row = 0; row < a->size; row++) {
    const int first = a->row_start[row], width = 2 * (a->row_start[row + 1] - first);
    for (int k = first, x = 4 * first, y = x + width; k < a->row_start[row + 1];
         k++, x += 2, y += 2) {
      if (blocks) {
        values[x] = blocks[k].xx, values[x + 1] = blocks[k].xy;
        values[y] = blocks[k].yx, values[y + 1] = blocks[k].yy;
      } else {
        indices[x] = indices[y] = 2 * a->columns[k];
        indices[x + 1] = indices[y + 1] = 2 * a->columns[k] + 1;
      }
    }
    starts[2 * row + 1] = 4 * first + width;
    starts[2 * row + 2] = 4 * first + 2 * width;
  }
}

static bool analyse(thud_cholesky *c) {
  const size_t size = 2 * (size_t)c->pattern->size;
  const size_t entries = 4 * (size_t)c->pattern->row_start[c->pattern->size];
  c->scalars = (cholmod_sparse){.nrow = size,
                                .ncol = size,
                                .nzmax = entries,
                                .p = THUD_TAKE(&c->pool, int, size + 1),
                                .i = THUD_TAKE(&c->pool, int, entries),
                                .x = THUD_TAKE(&c->pool, double, entries),
                                .stype = 1,
                                .xtype = CHOLMOD_REAL,
                                .sorted = true,
                                .packed = true};
  if (c->pool.failed)
    return false;
  spread(c, NULL);
  c->common.print = 0;
  c->common.nmethods = 1;
  c->common.method[0].ordering = CHOLMOD_NATURAL;
  c->common.postorder = false;
  c->common.final_ll = true;
  c->common.quick_return_if_not_posdef = true;
  c->factor = cholmod_analyze(&c->scalars, &c->common);
  return c->factor != NULL;
}

static bool lay_out_columns(thud_cholesky *c) {
  const int size = c->pattern->size;
  c->columns = THUD_TAKE(&c->pool, column, size + 1);
  c->supernode = THUD_TAKE(&c->pool, int, size);
  if (c->pool.failed)
    return false;
  const int *const counts = c->factor->ColCount, *const super = c->factor->super;
  for (int j = 0, s = 0; j < size; j++) {
    c->columns[j + 1].first = c->columns[j].first + counts[2 * (size_t)j] / 2 - 1;
    s += c->factor->is_super && super[s + 1] <= 2 * j;
    c->supernode[j] = s;
  }
  c->rows = THUD_TAKE(&c->pool, int, c->columns[size].first);
  c->blocks = THUD_TAKE(&c->pool, quad, c->columns[size].first);
  c->unknowns = THUD_TAKE(&c->pool, quad, size + seam_size(c));
  return !c->pool.failed;
}

thud_cholesky *thud_cholesky_create(const thud_matrix *pattern) {
  thud_cholesky *const c = calloc(1, sizeof *c);
  if (!c)
    return NULL;
  c->pattern = pattern;
  cholmod_start(&c->common);
  if (analyse(c) && lay_out_columns(c))
    return c;
  thud_cholesky_free(c);
  return NULL;
}

void thud_cholesky_free(thud_cholesky *cholesky) {
  if (!cholesky)
    return;
  cholmod_free_factor(&cholesky->factor, &cholesky->common);
  cholmod_finish(&cholesky->common);
  thud_pool_release(&cholesky->pool);
  free(cholesky);
}

/* A vertex's two columns of CHOLMOD's factor, from the diagonal down; y[0] is not one of them. */
typedef struct {
  const double *x, *y;
  const int *rows;
  int height;
} column_pair;

/* The two have one pattern, so they are always in one supernode. */
static column_pair find_columns(const thud_cholesky *c, int j) {
  const cholmod_factor *const f = c->factor;
  const double *const values = f->x;
  if (!f->is_super) {
    const int *const start = (const int *)f->p + 2 * (ptrdiff_t)j;
    return (column_pair){values + start[0], values + start[1] - 1, (const int *)f->i + start[0],
                         ((const int *)f->nz)[2 * (ptrdiff_t)j]};
  }
  const int *const super = f->super, *const row_start = f->pi, *const value_start = f->px;
  const int s = c->supernode[j], top = 2 * j - super[s], height = row_start[s + 1] - row_start[s];
  const double *const x = values + value_start[s] + (ptrdiff_t)top * height + top;
  return (column_pair){x, x + height, (const int *)f->s + row_start[s] + top, height - top};
}

/* The zeros that pad CHOLMOD's supernodes are negligible too, so a column fits its count. */
static void compact_columns(void *context, thud_part part) {
  const thud_cholesky *const c = context;
  const thud_partition parts = c->pattern->rows;
  const int seam_shift = part == THUD_SECOND_HALF ? seam_size(c) : 0;
  for (int j = parts.start[part]; j < parts.start[part + 1]; j++) {
    const column_pair pair = find_columns(c, j);
    const double *const x = pair.x, *const y = pair.y;
    const thud_mat2 root = {1 / x[0], 0, -x[1] / (x[0] * y[1]), 1 / y[1]};
    int end = c->columns[j].first;
    for (int r = 2; r < pair.height; r += 2) {
      const thud_mat2 b = {x[r] * root.xx + y[r] * root.yx, y[r] * root.yy,
                           x[r + 1] * root.xx + y[r + 1] * root.yx, y[r + 1] * root.yy};
      if (fabs(b.xx) + fabs(b.xy) + fabs(b.yx) + fabs(b.yy) > NEGLIGIBLE) {
        const int row = pair.rows[r] / 2;
        c->rows[end] = row < parts.start[THUD_SEAM] ? row : row + seam_shift;
        c->blocks[end++] = (quad){(float)b.xx, (float)b.yx, (float)b.xy, (float)b.yy};
      }
    }
    c->columns[j].end = end;
    c->columns[j].inverse = mat_scale(c->pivot, mat_multiply(mat_transpose(root), root));
  }
}

/* Debian's CHOLMOD asks OpenMP for four threads, and OpenBLAS adds its own. On blocks this small
   they only get in each other's way, and their number would change the bits. */
static void factor_on_one_thread(thud_cholesky *c) {
  const int levels = omp_get_max_active_levels(), threads = openblas_get_num_threads();
  omp_set_max_active_levels(0);
  openblas_set_num_threads(1);
  cholmod_factorize(&c->scalars, c->factor, &c->common);
  openblas_set_num_threads(threads);
  omp_set_max_active_levels(levels);
}

thud_status thud_cholesky_factor(thud_cholesky *cholesky, thud_team *team,
                                 const thud_mat2 *blocks) {
  spread(cholesky, blocks);
  factor_on_one_thread(cholesky);
  if (cholesky->common.status < CHOLMOD_OK)
    return THUD_NO_MEMORY;
  if (cholesky->common.status != CHOLMOD_OK)
    return THUD_NOT_CONVERGED;
  cholesky->pivot = blocks[0].xx;
  thud_team_all(team, compact_columns, cholesky);
  return THUD_OK;
}

/* L y = right. An unknown gathers the terms of x and of y in separate lanes until its turn. */
THUD_HOT static void solve_forward(void *context, thud_part part) {
  const thud_cholesky *const c = context;
  const int first = c->pattern->rows.start[part], end = c->pattern->rows.start[part + 1];
  const int *restrict const rows = c->rows;
  const quad *restrict const blocks = c->blocks;
  quad *restrict const unknowns = c->unknowns;
  const double scale = 1 / c->magnitude;
  if (part != THUD_SEAM)
    for (int j = first; j < end; j++)
      unknowns[j] = (quad){0};
  for (int j = first; j < end; j++) {
    const thud_vec2 right = vec_scale(scale, c->right[j]);
    const quad sum = unknowns[j] + (quad){(float)right.x + BIAS, (float)right.y + BIAS, 0, 0};
    const quad y = (quad){sum[0], sum[0], sum[1], sum[1]} + (quad){sum[2], sum[2], sum[3], sum[3]};
    const int last = c->columns[j].end;
#pragma GCC unroll 2
    for (int k = c->columns[j].first; k < last; k++)
      unknowns[rows[k]] -= blocks[k] * y;
    const thud_vec2 z = mat_apply(c->columns[j].inverse, (thud_vec2){y[0], y[2]});
    unknowns[j] = (quad){(float)z.x, (float)z.y, (float)z.x, (float)z.y};
  }
}

/* L^T x = D^-1 y. The nearest row was solved last, so it is added last. */
THUD_HOT static void solve_backward(void *context, thud_part part) {
  const thud_cholesky *const c = context;
  const int *restrict const rows = c->rows;
  const quad *restrict const blocks = c->blocks;
  quad *restrict const unknowns = c->unknowns;
  const double scale = c->magnitude / c->pivot;
  for (int j = c->pattern->rows.start[part + 1] - 1; j >= c->pattern->rows.start[part]; j--) {
    const int first = c->columns[j].first;
    quad even = {0}, odd = {0};
    int k = c->columns[j].end - 1;
    for (; k > first; k -= 2) {
      even += blocks[k] * unknowns[rows[k]];
      odd += blocks[k - 1] * unknowns[rows[k - 1]];
    }
    if (k == first)
      even += blocks[k] * unknowns[rows[k]];
    const quad s = even + odd;
    unknowns[j] -= (quad){s[0], s[2], s[0], s[2]} + (quad){s[1], s[3], s[1], s[3]};
    c->solution[j] = (thud_vec2){scale * unknowns[j][0], scale * unknowns[j][1]};
  }
}

void thud_cholesky_apply(thud_cholesky *cholesky, thud_team *team, const thud_vec2 *right,
                         double magnitude, thud_vec2 *solution) {
  cholesky->right = right;
  cholesky->magnitude = magnitude;
  cholesky->solution = solution;
  const int count = seam_size(cholesky);
  quad *const copy = cholesky->unknowns + cholesky->pattern->size, *const seam = copy - count;
  for (int i = 0; i < count; i++)
    seam[i] = copy[i] = (quad){0};
  thud_team_halves(team, solve_forward, cholesky);
  for (int i = 0; i < count; i++)
    seam[i] += copy[i];
  solve_forward(cholesky, THUD_SEAM);
  solve_backward(cholesky, THUD_SEAM);
  for (int i = 0; i < count; i++)
    copy[i] = seam[i];
  thud_team_halves(team, solve_backward, cholesky);
}
