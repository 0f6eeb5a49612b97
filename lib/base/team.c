/* The second half is offered to a partner thread, and the caller takes it back if the partner has
   not started by the time the first half is done. On a busy machine a run thus falls back to the
   speed of one thread, where OpenMP's barriers would wait for a time slice at every loop. */
#include "base/team.h"

#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

/* From the OpenMP runtime, which reads OMP_NUM_THREADS and the process's affinity. */
int omp_get_max_threads(void);

/* About a millisecond: longer than the serial stretches of an iteration, shorter than a factoring. */
enum { POLLS_BEFORE_SLEEP = 2000 };

typedef enum { IDLE, OFFERED, TAKEN, DISMISSED } offer_state;

struct thud_team {
  pthread_t partner;
  sem_t alarm;
  atomic_bool asleep;
  _Atomic offer_state state;
  thud_work *work;
  void *context;
};

static bool take_offer(thud_team *team) {
  offer_state expected = OFFERED;
  return atomic_compare_exchange_strong(&team->state, &expected, TAKEN);
}

static void *serve(void *argument) {
  thud_team *const team = argument;
  for (int polls = 0; team->state != DISMISSED; polls++) {
    if (team->state == OFFERED && take_offer(team)) {
      team->work(team->context, THUD_SECOND_HALF);
      team->state = IDLE;
      polls = 0;
    } else if (polls < POLLS_BEFORE_SLEEP) {
      sched_yield();
    } else {
      team->asleep = true; /* An offer missed here is one that the caller takes back. */
      sem_wait(&team->alarm);
      polls = 0;
    }
  }
  return NULL;
}

thud_team *thud_team_create(void) {
  thud_team *const team = omp_get_max_threads() > 1 ? calloc(1, sizeof *team) : NULL;
  if (!team)
    return NULL;
  sem_init(&team->alarm, 0, 0);
  sigset_t all, previous; /* The caller's signals are not for the partner. */
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &previous);
  const bool started = pthread_create(&team->partner, NULL, serve, team) == 0;
  pthread_sigmask(SIG_SETMASK, &previous, NULL);
  if (started)
    return team;
  sem_destroy(&team->alarm);
  free(team);
  return NULL;
}

void thud_team_free(thud_team *team) {
  if (!team)
    return;
  team->state = DISMISSED;
  sem_post(&team->alarm);
  pthread_join(team->partner, NULL);
  sem_destroy(&team->alarm);
  free(team);
}

void thud_team_halves(thud_team *team, thud_work *work, void *context) {
  if (!team) {
    work(context, THUD_FIRST_HALF);
    work(context, THUD_SECOND_HALF);
    return;
  }
  team->work = work;
  team->context = context;
  team->state = OFFERED;
  if (atomic_exchange(&team->asleep, false))
    sem_post(&team->alarm);
  work(context, THUD_FIRST_HALF);
  if (take_offer(team)) {
    work(context, THUD_SECOND_HALF);
    team->state = IDLE;
  }
  while (team->state != IDLE)
    sched_yield();
}

void thud_team_all(thud_team *team, thud_work *work, void *context) {
  thud_team_halves(team, work, context);
  work(context, THUD_SEAM);
}
