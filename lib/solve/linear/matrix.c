#include "solve/linear/matrix.h"

#include "base/vector.h"

#include <stddef.h>

enum { EDGES = 3 };

typedef struct {
  int row, column;
} entry;

static entry edge_entry(const thud_element *element, int edge) {
  const int corners[EDGES + 1] = {element->a, element->b, element->c, element->a};
  const int from = corners[edge], to = corners[edge + 1];
  return from > to ? (entry){from, to} : (entry){to, from};
}

/* Sorts the edges into one linked list a column; `links` is 0 at a list's end. Reading the lists
   column by column then meets each row's entries in rising order, in linear time. */
static void link_by_column(const thud_element *elements, int count, int *heads, int *links) {
  for (int k = 0; k < EDGES * count; k++) {
    const int column = edge_entry(&elements[k / EDGES], k % EDGES).column;
    links[k] = heads[column];
    heads[column] = k + 1;
  }
}

/* Advances cursor[row] over each distinct entry, storing its column when `columns` is given. */
static void visit_entries(const thud_element *elements, int size, const int *heads,
                          const int *links, int *latest, int *cursor, int *columns) {
  for (int row = 0; row < size; row++)
    latest[row] = -1;
  for (int column = 0; column < size; column++) {
    for (int row = column, link = heads[column];; link = links[link - 1]) {
      if (latest[row] != column) {
        latest[row] = column;
        if (columns)
          columns[cursor[row]] = column;
        cursor[row]++;
      }
      if (link == 0)
        break;
      row = edge_entry(&elements[(link - 1) / EDGES], (link - 1) % EDGES).row;
    }
  }
}

bool thud_matrix_init(thud_matrix *matrix, thud_pool *pool, thud_partition rows,
                      const thud_element *elements, int element_count) {
  const int size = rows.start[THUD_PARTS];
  *matrix = (thud_matrix){.size = size, .rows = rows, .row_start = THUD_TAKE(pool, int, size + 1)};
  thud_pool scratch = {0};
  int *const heads = THUD_TAKE(&scratch, int, size);
  int *const links = THUD_TAKE(&scratch, int, (size_t)element_count *EDGES);
  int *const latest = THUD_TAKE(&scratch, int, size);
  int *const cursor = THUD_TAKE(&scratch, int, size);
  if (!scratch.failed && !pool->failed) {
    link_by_column(elements, element_count, heads, links);
    visit_entries(elements, size, heads, links, latest, cursor, NULL);
    for (int row = 0; row < size; row++) {
      matrix->row_start[row + 1] = matrix->row_start[row] + cursor[row];
      cursor[row] = matrix->row_start[row];
    }
    matrix->columns = THUD_TAKE(pool, int, matrix->row_start[size]);
  }
  if (matrix->columns)
    visit_entries(elements, size, heads, links, latest, cursor, matrix->columns);
  thud_pool_release(&scratch);
  return matrix->columns != NULL;
}

int thud_matrix_find(const thud_matrix *matrix, int row, int column) {
  int low = matrix->row_start[row], high = matrix->row_start[row + 1] - 1;
  while (low < high) {
    const int middle = low + (high - low) / 2;
    if (matrix->columns[middle] < column)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

typedef struct {
  const thud_matrix *matrix;
  const thud_vec2 *x;
  thud_vec2 *product;
  double form[THUD_PARTS];
} multiplication;

THUD_HOT static void multiply_rows(void *context, thud_part part) {
  multiplication *const job = context;
  const thud_matrix matrix = *job->matrix;
  const pair *const x = (const pair *)job->x;
  pair *const product = (pair *)job->product;
  pair form = {0, 0};
  const int first = matrix.rows.start[part], end = matrix.rows.start[part + 1];
  for (ptrdiff_t row = first, k = matrix.row_start[first]; row < end; row++, k++) {
    const pair own = x[row];
    pair top = {0, 0}, bottom = {0, 0};
    const pair *block = (const pair *)&matrix.blocks[k];
    for (; matrix.columns[k] != row; k++, block += 2) {
      const ptrdiff_t column = matrix.columns[k];
      const pair upper = block[0], lower = block[1], other = x[column];
      top += upper * other;
      bottom += lower * other;
      product[column] += upper * own[0] + lower * own[1];
    }
    const pair left = (pair){top[0], bottom[0]} + (pair){top[1], bottom[1]};
    const pair whole = left + (block[0] * own[0] + block[1] * own[1]);
    product[row] = whole;
    form += own * (whole + left);
  }
  job->form[part] = form[0] + form[1];
}

double thud_matrix_multiply(const thud_matrix *matrix, thud_team *team, const thud_vec2 *x,
                            thud_vec2 *product) {
  multiplication job = {.matrix = matrix, .x = x, .product = product};
  thud_team_all(team, multiply_rows, &job);
  return thud_sum_parts(job.form);
}
