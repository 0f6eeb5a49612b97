/* Vectors, statuses and error messages: what every other header shares. */
#ifndef THUD_BASE_H
#define THUD_BASE_H

#ifdef __GNUC__
#define THUD_VISIBLE __attribute__((visibility("default")))
#else
#define THUD_VISIBLE
#endif

#ifdef __cplusplus
#define THUD_API extern "C" THUD_VISIBLE
#else
#define THUD_API THUD_VISIBLE
#endif

/* A point or a vector in the vertical plane; y points up. */
typedef struct {
  double x, y;
} thud_vec2;

/* Later releases may add values at the end. Treat any value but THUD_OK as a failure. */
typedef enum {
  THUD_OK = 0,
  THUD_INVALID_INPUT,    /* A setting, an argument or a file's content is wrong. */
  THUD_TOO_LARGE,        /* The input is past a stated limit of size. */
  THUD_CANNOT_OPEN,      /* An input is unreadable, or an output cannot be created. */
  THUD_BUSY,             /* Another run is writing that output. */
  THUD_IO_ERROR,         /* Reading or writing failed part-way. */
  THUD_NO_MEMORY,        /* An allocation failed. */
  THUD_NOT_CONVERGED,    /* The solver found no next state. */
  THUD_REJECTED,         /* The proved core refused a state. */
  THUD_INTERRUPTED,      /* The caller asked a run to stop. */
  THUD_INVALID_BALL,     /* A setting of the ball is out of range. */
  THUD_INVALID_STATE,    /* The ball's state is not one that the library produces. */
  THUD_INVALID_TICK,     /* The length of the tick is out of range. */
  THUD_TOO_MANY_IMPACTS, /* The tick holds more impacts than the limit. */
  THUD_OUT_OF_RANGE,     /* The ball would leave the range that the proofs cover. */
  THUD_NOT_HELD          /* The hand moved or released a ball that it does not hold. */
} thud_status;

/* The cause of a failure, in one line. A function that takes one also accepts NULL. */
typedef struct {
  char message[1024];
} thud_error;

/* What a status means. The text is static. */
THUD_API const char *thud_status_message(thud_status status);

#endif
