/* The factor preconditions conjugate gradients, so it may be rounded: A ~ L D L^T, with L unit lower
   triangular in 2x2 blocks of floats. A block is then one SIMD register on any x86-64 or Arm
   machine, and a solve reads under half the memory that CHOLMOD's would. */
#include "solve/linear/cholesky.h"

#include "base/vector.h"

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
  int first, end; /* In `rows` and `blocks`. */
} column;

/* All that a solve reads. */
typedef struct {
  thud_partition parts;
  column *columns;
  int *rows;
  quad *blocks;   /* Of L, as xx, yx, xy, yy. */
  quad *inverses; /* Of D's blocks, times `pivot`. */
  double pivot;   /* A typical entry of D, which keeps the floats near 1. */
  /* One for each vertex, then the second half's own copy of the seam, so the halves never share. */
  quad *unknowns;

  const thud_vec2 *right;
  thud_vec2 *solution;
  double magnitude;
} compact;

struct thud_cholesky {
  thud_pool pool;
  const thud_matrix *pattern;
  cholmod_common common;
  cholmod_sparse scalars;
  cholmod_factor *factor;
  int *supernode; /* Of each column. */
  compact compact;
};

/* The vertices that both halves reach: the seam, unless that is all there is. */
static int shared_count(const thud_cholesky *c) {
  const int first = c->pattern->rows.start[THUD_SEAM];
  return first > 0 ? c->pattern->size - first : 0;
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
  c->compact.columns = THUD_TAKE(&c->pool, column, size + 1);
  c->supernode = THUD_TAKE(&c->pool, int, size);
  if (c->pool.failed)
    return false;
  const int *const counts = c->factor->ColCount, *const super = c->factor->super;
  for (int j = 0, s = 0; j < size; j++) {
    c->compact.columns[j + 1].first = c->compact.columns[j].first + counts[2 * (size_t)j] / 2 - 1;
    s += c->factor->is_super && super[s + 1] <= 2 * j;
    c->supernode[j] = s;
  }
  c->compact.rows = THUD_TAKE(&c->pool, int, c->compact.columns[size].first);
  c->compact.blocks = THUD_TAKE(&c->pool, quad, c->compact.columns[size].first);
  c->compact.inverses = THUD_TAKE(&c->pool, quad, size);
  c->compact.unknowns = THUD_TAKE(&c->pool, quad, size + shared_count(c));
  return !c->pool.failed;
}

thud_cholesky *thud_cholesky_create(const thud_matrix *pattern) {
  thud_cholesky *const c = calloc(1, sizeof *c);
  if (!c)
    return NULL;
  c->pattern = pattern;
  c->compact.parts = pattern->rows;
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

/* Measured. Run time changes little when these are halved or doubled. */
int thud_cholesky_cost(const thud_cholesky *cholesky) {
  return cholesky->factor->is_super ? 100 : 40;
}

static quad narrow(thud_mat2 block) {
  return (quad){(float)block.xx, (float)block.yx, (float)block.xy, (float)block.yy};
}

/* The zeros that pad CHOLMOD's supernodes are negligible too, so a column fits its count. */
static void compact_columns(void *context, thud_part part) {
  const thud_cholesky *const c = context;
  const thud_partition parts = c->pattern->rows;
  const int seam_shift = part == THUD_SECOND_HALF ? shared_count(c) : 0;
  for (int j = parts.start[part]; j < parts.start[part + 1]; j++) {
    const column_pair both = find_columns(c, j);
    const double *const x = both.x, *const y = both.y;
    const thud_mat2 root = {1 / x[0], 0, -x[1] / (x[0] * y[1]), 1 / y[1]};
    int end = c->compact.columns[j].first;
    for (int r = 2; r < both.height; r += 2) {
      const thud_mat2 b = {x[r] * root.xx + y[r] * root.yx, y[r] * root.yy,
                           x[r + 1] * root.xx + y[r + 1] * root.yx, y[r + 1] * root.yy};
      if (fabs(b.xx) + fabs(b.xy) + fabs(b.yx) + fabs(b.yy) > NEGLIGIBLE) {
        const int row = both.rows[r] / 2;
        c->compact.rows[end] = row < parts.start[THUD_SEAM] ? row : row + seam_shift;
        c->compact.blocks[end++] = narrow(b);
      }
    }
    c->compact.columns[j].end = end;
    c->compact.inverses[j] =
        narrow(mat_scale(c->compact.pivot, mat_multiply(mat_transpose(root), root)));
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
  cholesky->compact.pivot = blocks[0].xx;
  thud_team_all(team, compact_columns, cholesky);
  return THUD_OK;
}

static inline void load_right(const compact *c, thud_part part) {
  const thud_vec2 *restrict const right = c->right;
  quad *restrict const unknowns = c->unknowns;
  const double scale = 1 / c->magnitude;
  const int end = c->parts.start[part + 1];
  for (int j = c->parts.start[part]; j < end; j++)
    unknowns[j] = (quad){(float)(scale * right[j].x), (float)(scale * right[j].y), BIAS, BIAS};
}

/* L y = right, then D^-1 y. An unknown gathers the terms of x and of y in separate lanes until its
   turn, and is then kept twice over, as the backward pass wants it. */
THUD_HOT static void solve_forward(void *context, thud_part part) {
  const compact c = ((const thud_cholesky *)context)->compact;
  if (part != THUD_SEAM)
    load_right(&c, part);
  const int end = c.parts.start[part + 1];
  for (ptrdiff_t j = c.parts.start[part]; j < end; j++) {
    const quad s = c.unknowns[j];
    const quad y = (quad){s[0], s[0], s[1], s[1]} + (quad){s[2], s[2], s[3], s[3]};
    for (ptrdiff_t k = c.columns[j].first, last = c.columns[j].end; k < last; k++)
      c.unknowns[c.rows[k]] -= c.blocks[k] * y;
    const quad z = c.inverses[j] * y;
    c.unknowns[j] = z + (quad){z[2], z[3], z[0], z[1]};
  }
}

/* L^T x = D^-1 y. The nearest row was solved last, so it is added last. */
THUD_HOT static void solve_backward(void *context, thud_part part) {
  const compact c = ((const thud_cholesky *)context)->compact;
  const double scale = c.magnitude / c.pivot;
  const int start = c.parts.start[part];
  for (ptrdiff_t j = c.parts.start[part + 1] - 1; j >= start; j--) {
    const ptrdiff_t first = c.columns[j].first;
    quad even = {0}, odd = {0};
    ptrdiff_t k = c.columns[j].end - 1;
    for (; k > first; k -= 2) {
      even += c.blocks[k] * c.unknowns[c.rows[k]];
      odd += c.blocks[k - 1] * c.unknowns[c.rows[k - 1]];
    }
    if (k == first)
      even += c.blocks[k] * c.unknowns[c.rows[k]];
    const quad s = even + odd;
    const quad x =
        c.unknowns[j] - ((quad){s[0], s[2], s[0], s[2]} + (quad){s[1], s[3], s[1], s[3]});
    c.unknowns[j] = x;
    c.solution[j] = (thud_vec2){scale * x[0], scale * x[1]};
  }
}

void thud_cholesky_apply(thud_cholesky *cholesky, thud_team *team, const thud_vec2 *right,
                         double magnitude, thud_vec2 *solution) {
  cholesky->compact.right = right;
  cholesky->compact.magnitude = magnitude;
  cholesky->compact.solution = solution;
  const int count = shared_count(cholesky);
  quad *const copy = cholesky->compact.unknowns + cholesky->pattern->size, *const seam =
                                                                               copy - count;
  load_right(&cholesky->compact, THUD_SEAM);
  for (int i = 0; i < count; i++)
    copy[i] = (quad){0};
  thud_team_halves(team, solve_forward, cholesky);
  for (int i = 0; i < count; i++)
    seam[i] += copy[i];
  solve_forward(cholesky, THUD_SEAM);
  solve_backward(cholesky, THUD_SEAM);
  for (int i = 0; i < count; i++)
    copy[i] = seam[i];
  thud_team_halves(team, solve_backward, cholesky);
}
