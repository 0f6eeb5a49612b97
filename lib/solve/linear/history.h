/* What one solve passes on to the next. It is all doubles, so that it is stored as one array. */
#ifndef THUD_SOLVE_LINEAR_HISTORY_H
#define THUD_SOLVE_LINEAR_HISTORY_H

#include "solve/linear/penalty.h"

typedef enum { THUD_USE_JACOBI, THUD_USE_NEW_FACTOR, THUD_USE_OLD_FACTOR } thud_method;

/* Work is in the units of linear.c, and a digit is a tenfold fall of the residual. */
typedef struct {
  double layout;
  double method;        /* A thud_method. */
  double waste;         /* Work that a new factor would have saved. */
  double work, digits;  /* Of the latest factor, from its factoring on. */
  double jacobi_rate;   /* Work for a digit, when Jacobi was last used. */
  double penalty_count; /* In `factored`. */
  double factored[];    /* With an old factor: the blocks of its matrix, then its penalties. */
} thud_history;

/* With nothing in it. Release it with free. NULL without memory. */
thud_history *thud_history_create(void);

/* The number of doubles in it. */
size_t thud_history_length(const thud_history *history, const thud_matrix *matrix);

/* Whether stored values are a history of this layout, for this matrix. */
bool thud_history_is_valid(const double *values, size_t count, const thud_matrix *matrix);

/* Keeps a system as that of the old factor. False, changing nothing, without memory. */
bool thud_history_keep(thud_history **history, const thud_matrix *matrix, thud_penalties penalties);

/* One of the kept penalties. */
thud_penalty thud_history_penalty(const thud_history *history, const thud_matrix *matrix, int n);

/* Whether these are the kept penalties. */
bool thud_history_has_penalties(const thud_history *history, const thud_matrix *matrix,
                                thud_penalties penalties);

#endif
