/* A rigid ball above the frictionless floor y = 0. These functions need only -lm.

   Each checks all its numbers. It then stores a finite state with position.y >= radius, or returns
   an error and leaves the state untouched. Unlike the rest of the library, they do not check for
   NULL: pointers must be valid and must not overlap. The contracts stand with the definitions in
   lib/core, and proofs/README.md lists the theorems. */
#ifndef THUD_BALL_H
#define THUD_BALL_H

#include <thud/base.h>

/* The ranges that the proofs cover. Both ends are allowed. */
#define THUD_BALL_MIN_RADIUS 1.0e-9 /* m */
#define THUD_BALL_MAX_RADIUS 1.0e9
#define THUD_BALL_MIN_MASS 1.0e-30 /* kg */
#define THUD_BALL_MAX_MASS 1.0e30
#define THUD_BALL_MIN_GRAVITY 1.0e-9 /* m/s^2 */
#define THUD_BALL_MAX_GRAVITY 1.0e9
#define THUD_BALL_MIN_DT 1.0e-12 /* s */
#define THUD_BALL_MAX_DT 1.0e9
#define THUD_BALL_MAX_COORDINATE 1.0e12 /* m, either sign */
#define THUD_BALL_MAX_SPEED 1.0e9       /* m/s, either sign; also the largest rest speed */

/* m/s. A smaller rest speed, 0 included, acts as this one, so that the bounces end. */
#define THUD_BALL_MIN_REST_SPEED 1.0e-15
#define THUD_BALL_MAX_IMPACTS 1000000 /* in one tick */

typedef struct {
  double radius;      /* m */
  double mass;        /* kg */
  double restitution; /* Outgoing over incoming speed, from 0 to 1. */
  double rest_speed;  /* m/s: an impact no faster than this ends in rest. */
  double gravity;     /* m/s^2, along -y; above 0 */
  double reserved[8]; /* Room for later settings. Anything but 0 is THUD_INVALID_BALL. */
} thud_ball;

/* A resting ball lies on the floor, and keeps any horizontal velocity. A held ball does not move. */
typedef enum { THUD_BALL_FLYING, THUD_BALL_RESTING, THUD_BALL_HELD } thud_ball_phase;

typedef struct {
  thud_vec2 position; /* m, of the centre */
  thud_vec2 velocity; /* m/s */
  thud_ball_phase phase;
} thud_ball_state;

typedef struct {
  double time;                      /* s, from the start of the tick */
  double velocity_in, velocity_out; /* m/s, vertical */
  double impulse;                   /* N s, upward */
} thud_impact;

/* The caller sets `impacts` (or NULL) and `capacity`; a tick sets the rest, to 0 if it fails. */
typedef struct {
  thud_impact *impacts; /* Receives the first `capacity` impacts. */
  int capacity;
  int count;        /* All the tick's impacts, the one that ends in rest included. */
  double elapsed;   /* s, summed over the tick's parts: dt, to one rounding */
  double discarded; /* J, lost in coming to rest */
} thud_tick_log;

/* Radius 0.2, mass 1, restitution 0.65, rest speed 0.2 and gravity 9.81. */
THUD_API thud_ball thud_ball_default(void);

/* Makes a first state, which rests if it touches the floor with no vertical velocity.
   Fails with THUD_INVALID_BALL, or THUD_INVALID_STATE below the floor or out of range. */
THUD_API thud_status thud_ball_start(const thud_ball *ball, thud_vec2 position, thud_vec2 velocity,
                                     thud_ball_state *state);

/* Advances by dt seconds, through every impact in them. `log` may be NULL.
   Fails with THUD_INVALID_BALL, THUD_INVALID_STATE, THUD_INVALID_TICK, THUD_TOO_MANY_IMPACTS or
   THUD_OUT_OF_RANGE; or THUD_REJECTED, should rounding ever add more energy than its bound. */
THUD_API thud_status thud_ball_tick(const thud_ball *ball, thud_ball_state *state, double dt,
                                    thud_tick_log *log);

/* Holds the ball still at a position; one below the floor is projected up onto it.
   Fails with THUD_INVALID_BALL, or THUD_OUT_OF_RANGE (NaN too). */
THUD_API thud_status thud_ball_grab(const thud_ball *ball, thud_ball_state *state,
                                    thud_vec2 position);

/* As thud_ball_grab, but also fails with THUD_NOT_HELD unless the ball is held. */
THUD_API thud_status thud_ball_move(const thud_ball *ball, thud_ball_state *state,
                                    thud_vec2 position);

/* Lets a held ball go with no velocity; on the floor it rests at once.
   Fails with THUD_NOT_HELD, or as thud_ball_start does. */
THUD_API thud_status thud_ball_release(const thud_ball *ball, thud_ball_state *state);

#endif
