/* Usage: ball thud|chipmunk
   Drops the chapter's ball again and again, for the 2.5 s in which it bounces. Prints name=value
   pairs: seconds a tick, and from one more drop the deepest penetration and the first apex. */
#include "base/clock.h"

#include <chipmunk/chipmunk.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <thud/ball.h>

enum { TICKS = 250, DROPS = 4000 };
static const double DT = 0.01, HEIGHT = 2.2;

/* Each drop fills in the state after every tick, as a caller that used the result would. */
typedef struct {
  double height[TICKS], speed[TICKS];
} path;

static double drop_thud(const thud_ball *ball, int drops, path *p) {
  const double start = seconds_now();
  for (int drop = 0; drop < drops; drop++) {
    thud_ball_state state;
    thud_status status = thud_ball_start(ball, (thud_vec2){0, HEIGHT}, (thud_vec2){0, 0}, &state);
    for (int tick = 0; status == THUD_OK && tick < TICKS; tick++) {
      status = thud_ball_tick(ball, &state, DT, NULL);
      p->height[tick] = state.position.y;
      p->speed[tick] = state.velocity.y;
    }
    if (status != THUD_OK)
      return NAN;
  }
  return seconds_now() - start;
}

/* Chipmunk's defaults, but for the overlap that it tolerates: 0.1 is meant for pixels, not metres. */
static double drop_chipmunk(const thud_ball *ball, int drops, path *p) {
  cpSpace *const space = cpSpaceNew();
  cpSpaceSetGravity(space, cpv(0, -ball->gravity));
  cpSpaceSetCollisionSlop(space, 1.0e-3);
  cpBody *const body = cpSpaceAddBody(
      space, cpBodyNew(ball->mass, cpMomentForCircle(ball->mass, 0, ball->radius, cpvzero)));
  cpShape *const floor = cpSpaceAddShape(
      space, cpSegmentShapeNew(cpSpaceGetStaticBody(space), cpv(-10, 0), cpv(10, 0), 0));
  cpShape *const circle = cpSpaceAddShape(space, cpCircleShapeNew(body, ball->radius, cpvzero));
  cpShapeSetElasticity(floor, 1);
  cpShapeSetElasticity(circle, ball->restitution);
  const double start = seconds_now();
  for (int drop = 0; drop < drops; drop++) {
    cpBodySetPosition(body, cpv(0, HEIGHT));
    cpBodySetVelocity(body, cpvzero);
    for (int tick = 0; tick < TICKS; tick++) {
      cpSpaceStep(space, DT);
      p->height[tick] = cpBodyGetPosition(body).y;
      p->speed[tick] = cpBodyGetVelocity(body).y;
    }
  }
  const double seconds = seconds_now() - start;
  cpSpaceFree(space);
  cpShapeFree(circle);
  cpShapeFree(floor);
  cpBodyFree(body);
  return seconds;
}

int main(int argc, char **argv) {
  if (argc != 2 || (strcmp(argv[1], "thud") != 0 && strcmp(argv[1], "chipmunk") != 0)) {
    fputs("usage: ball thud|chipmunk\n", stderr);
    return 2;
  }
  double (*const drop)(const thud_ball *, int, path *) =
      strcmp(argv[1], "thud") == 0 ? drop_thud : drop_chipmunk;
  const thud_ball ball = thud_ball_default();
  path p = {0};
  const double seconds = drop(&ball, DROPS, &p) / (DROPS * TICKS);
  drop(&ball, 1, &p);

  /* The apex is that of the parabola through the first state that has stopped rising. */
  double penetration = 0, apex = 0;
  for (int tick = 1; tick < TICKS; tick++) {
    penetration = fmax(penetration, ball.radius - p.height[tick]);
    if (apex == 0 && p.speed[tick - 1] > 0 && p.speed[tick] <= 0)
      apex = p.height[tick] + p.speed[tick] * p.speed[tick] / (2 * ball.gravity);
  }
  const double exact = ball.radius + ball.restitution * ball.restitution * (HEIGHT - ball.radius);
  printf("seconds=%.9g penetration=%.9g apex=%.17g exact_apex=%.17g\n", seconds, penetration, apex,
         exact);
  return isfinite(seconds) ? EXIT_SUCCESS : EXIT_FAILURE;
}
