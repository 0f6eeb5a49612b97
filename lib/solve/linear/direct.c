#include "solve/linear/direct.h"

#include "base/vector.h"

#include <stddef.h>

/* A block by rows, in one SIMD register if the machine has such, and otherwise in two. */
typedef double tile
    __attribute__((vector_size(sizeof(thud_mat2)), aligned(sizeof(double)), may_alias));

/* A block's columns, each twice over, as a product with a tile wants them. */
typedef struct {
  tile x, y;
} block;

/* An entry of L, as its row meets it. */
typedef struct {
  int column, first, slot; /* The column's entries begin at `first`, and this one is at `slot`. */
} entry;

struct thud_direct {
  const thud_matrix *pattern;
  int *row_start, *column_start;
  entry *entries;  /* By rows, in rising order of column. */
  int *rows;       /* By columns, likewise. */
  block *factor;   /* L, without its unit diagonal, by columns. */
  block *inverses; /* Of D. */
  tile *work;      /* The row being eliminated; zero between rows. */
};

/* Row i of L reaches from each entry of A's row up the elimination tree. Marks those columns with i. */
static void mark_row(const thud_matrix *a, int i, int *parent, int *mark) {
  mark[i] = parent[i] = i;
  for (int k = a->row_start[i]; k < a->row_start[i + 1]; k++) {
    for (int j = a->columns[k]; mark[j] != i; j = parent[j]) {
      mark[j] = i;
      if (parent[j] == j)
        parent[j] = i;
    }
  }
}

/* Advances cursor[column] over each entry of L, storing it if there is room for the entries yet. */
static void visit_entries(const thud_direct *d, int *parent, int *mark, int *cursor) {
  for (int i = 0, count = 0; i < d->pattern->size; i++) {
    mark_row(d->pattern, i, parent, mark);
    for (int j = 0; j < i; j++) {
      if (mark[j] != i)
        continue;
      if (d->entries) {
        d->entries[count] = (entry){j, d->column_start[j], cursor[j]};
        d->rows[cursor[j]] = i;
      }
      cursor[j]++;
      count++;
    }
    d->row_start[i + 1] = count;
  }
}

thud_direct *thud_direct_create(thud_pool *pool, const thud_matrix *pattern) {
  const int size = pattern->size;
  thud_direct *const d = THUD_TAKE(pool, thud_direct, 1);
  int *const parent = THUD_TAKE(pool, int, size), *const mark = THUD_TAKE(pool, int, size);
  int *const cursor = THUD_TAKE(pool, int, size);
  if (pool->failed)
    return NULL;
  *d = (thud_direct){.pattern = pattern,
                     .row_start = THUD_TAKE(pool, int, size + 1),
                     .column_start = THUD_TAKE(pool, int, size + 1),
                     .inverses = THUD_TAKE(pool, block, size),
                     .work = THUD_TAKE(pool, tile, size)};
  if (pool->failed)
    return NULL;
  visit_entries(d, parent, mark, cursor);
  for (int j = 0; j < size; j++) {
    d->column_start[j + 1] = d->column_start[j] + cursor[j];
    cursor[j] = d->column_start[j];
  }
  d->entries = THUD_TAKE(pool, entry, d->row_start[size]);
  d->rows = THUD_TAKE(pool, int, d->row_start[size]);
  d->factor = THUD_TAKE(pool, block, d->row_start[size]);
  if (pool->failed)
    return NULL;
  visit_entries(d, parent, mark, cursor);
  return d;
}

static inline pair column(const tile *twice) {
  return *(const pair *)twice;
}

static inline pair apply(const block *a, pair v) {
  return column(&a->x) * v[0] + column(&a->y) * v[1];
}

/* Row by row. With W = L D in this row, each W B^T is first * B.x + second * B.y. */
THUD_HOT static bool factor(const thud_direct *direct, const thud_mat2 *blocks) {
  const thud_direct d = *direct;
  const thud_matrix a = *d.pattern;
  const tile *const tiles = (const tile *)blocks;
  const entry *e = d.entries;
  for (int i = 0; i < a.size; i++) {
    const int diagonal = a.row_start[i + 1] - 1;
    for (int k = a.row_start[i]; k < diagonal; k++)
      d.work[a.columns[k]] = tiles[k];
    tile p = tiles[diagonal];
    for (const entry *const end = d.entries + d.row_start[i + 1]; e < end; e++) {
      const ptrdiff_t j = e->column, slot = e->slot;
      const tile w = d.work[j], first = {w[0], w[0], w[2], w[2]}, second = {w[1], w[1], w[3], w[3]};
      d.work[j] = (tile){0};
      for (ptrdiff_t k = e->first; k < slot; k++)
        d.work[d.rows[k]] -= first * d.factor[k].x + second * d.factor[k].y;
      const tile l = first * d.inverses[j].x + second * d.inverses[j].y;
      const tile x = {l[0], l[2], l[0], l[2]}, y = {l[1], l[3], l[1], l[3]};
      d.factor[slot].x = x;
      d.factor[slot].y = y;
      p -= first * x + second * y;
    }
    const double det = p[0] * p[3] - p[1] * p[1], scale = 1 / det;
    if (!(p[0] > 0 && det > 0))
      return false;
    d.inverses[i].x = scale * (tile){p[3], -p[1], p[3], -p[1]};
    d.inverses[i].y = scale * (tile){-p[1], p[0], -p[1], p[0]};
  }
  return true;
}

THUD_HOT static void substitute(const thud_direct *direct, thud_vec2 *vector) {
  const thud_direct d = *direct;
  const int size = d.pattern->size;
  pair *const x = (pair *)vector;
  for (ptrdiff_t j = 0, k = 0; j < size; j++) {
    const pair own = x[j];
    for (const ptrdiff_t end = d.column_start[j + 1]; k < end; k++)
      x[d.rows[k]] -= apply(&d.factor[k], own);
    x[j] = apply(&d.inverses[j], own);
  }
  for (ptrdiff_t j = size - 1, k = d.column_start[size] - 1; j >= 0; j--) {
    pair along_x = {0, 0}, along_y = {0, 0};
    for (const ptrdiff_t first = d.column_start[j]; k >= first; k--) {
      along_x += column(&d.factor[k].x) * x[d.rows[k]];
      along_y += column(&d.factor[k].y) * x[d.rows[k]];
    }
    x[j] -= (pair){along_x[0], along_y[0]} + (pair){along_x[1], along_y[1]};
  }
}

bool thud_direct_factor(thud_direct *direct, const thud_mat2 *blocks) {
  return factor(direct, blocks);
}

void thud_direct_solve(const thud_direct *direct, thud_vec2 *vector) {
  substitute(direct, vector);
}
