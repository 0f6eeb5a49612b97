#include "solve/linear/history.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Changes whenever the order of the vertices or the meaning of the history does. */
static const double layout = 2;

/* Past its count a penalty is zeros. */
typedef struct {
  double count, stiffness, vertices[THUD_MAX_CONSTRAINED];
  thud_vec3 gradients[THUD_MAX_CONSTRAINED];
} stored_penalty;

enum {
  HEADER_LENGTH = sizeof(thud_history) / sizeof(double),
  PENALTY_LENGTH = sizeof(stored_penalty) / sizeof(double)
};

static stored_penalty store(const thud_penalty *p) {
  stored_penalty s = {.count = p->count, .stiffness = p->stiffness};
  for (int k = 0; k < p->count; k++) {
    s.vertices[k] = p->vertices[k];
    s.gradients[k] = p->gradients[k];
  }
  return s;
}

static const stored_penalty *kept_penalties(const thud_history *h, const thud_matrix *matrix) {
  return (const stored_penalty *)(h->factored + thud_matrix_value_count(matrix));
}

static size_t length_with_system(const thud_matrix *matrix, size_t penalty_count) {
  return HEADER_LENGTH + thud_matrix_value_count(matrix) + PENALTY_LENGTH * penalty_count;
}

thud_history *thud_history_create(void) {
  thud_history *const history = calloc(1, sizeof *history);
  if (history)
    history->layout = layout;
  return history;
}

size_t thud_history_length(const thud_history *history, const thud_matrix *matrix) {
  return history->method == THUD_USE_OLD_FACTOR
             ? length_with_system(matrix, (size_t)history->penalty_count)
             : HEADER_LENGTH;
}

static bool is_index(double value, double end) {
  return value >= 0 && value < end && value == floor(value);
}

bool thud_history_is_valid(const double *values, size_t count, const thud_matrix *matrix) {
  const thud_history *const h = (const thud_history *)values;
  bool valid = count >= HEADER_LENGTH && h->layout == layout &&
               is_index(h->method, THUD_USE_OLD_FACTOR + 1) && is_index(h->penalty_count, 0x1p31) &&
               count == thud_history_length(h, matrix);
  for (size_t i = 0; valid && i < count; i++)
    valid = isfinite(values[i]);
  for (int n = 0; valid && h->method == THUD_USE_OLD_FACTOR && n < h->penalty_count; n++) {
    const stored_penalty *const s = &kept_penalties(h, matrix)[n];
    valid = is_index(s->count, THUD_MAX_CONSTRAINED + 1);
    for (int k = 0; k < THUD_MAX_CONSTRAINED; k++)
      valid = valid && is_index(s->vertices[k], matrix->size);
  }
  return valid;
}

bool thud_history_keep(thud_history **history, const thud_matrix *matrix,
                       thud_penalties penalties) {
  const size_t values = thud_matrix_value_count(matrix);
  thud_history *const h =
      realloc(*history, length_with_system(matrix, (size_t)penalties.count) * sizeof(double));
  if (!h)
    return false;
  *history = h;
  h->method = THUD_USE_OLD_FACTOR;
  h->penalty_count = penalties.count;
  memcpy(h->factored, matrix->blocks, values * sizeof(double));
  for (int n = 0; n < penalties.count; n++)
    ((stored_penalty *)(h->factored + values))[n] = store(&penalties.terms[n]);
  return true;
}

thud_penalty thud_history_penalty(const thud_history *history, const thud_matrix *matrix, int n) {
  const stored_penalty *const s = &kept_penalties(history, matrix)[n];
  thud_penalty p = {.count = (int)s->count, .stiffness = s->stiffness};
  for (int k = 0; k < p.count; k++) {
    p.vertices[k] = (int)s->vertices[k];
    p.gradients[k] = s->gradients[k];
  }
  return p;
}

bool thud_history_has_penalties(const thud_history *history, const thud_matrix *matrix,
                                thud_penalties penalties) {
  bool same = history->penalty_count == penalties.count;
  for (int n = 0; same && n < penalties.count; n++) {
    const stored_penalty s = store(&penalties.terms[n]);
    same =
        memcmp((const char *)&s, (const char *)&kept_penalties(history, matrix)[n], sizeof s) == 0;
  }
  return same;
}
