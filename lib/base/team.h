/* Work on the two halves of a mesh at once.

   The solver numbers vertices so that they fall in three parts: two halves that share no triangle,
   then the seam between them. Who works on a half never changes its arithmetic, so the result has
   the same bits on one thread or two. */
#ifndef THUD_BASE_TEAM_H
#define THUD_BASE_TEAM_H

typedef enum { THUD_FIRST_HALF, THUD_SECOND_HALF, THUD_SEAM, THUD_PARTS } thud_part;

/* Part p is the range from start[p] up to start[p + 1]. */
typedef struct {
  int start[THUD_PARTS + 1];
} thud_partition;

typedef void thud_work(void *context, thud_part part);

/* A NULL team is the caller alone. */
typedef struct thud_team thud_team;

/* NULL when the process has one core, OMP_NUM_THREADS is 1, or no thread can be started. */
thud_team *thud_team_create(void);
void thud_team_free(thud_team *team);

void thud_team_halves(thud_team *team, thud_work *work, void *context);

/* Both halves, then the seam. */
void thud_team_all(thud_team *team, thud_work *work, void *context);

static inline double thud_sum_parts(const double sums[THUD_PARTS]) {
  return sums[THUD_FIRST_HALF] + sums[THUD_SECOND_HALF] + sums[THUD_SEAM];
}

#endif
