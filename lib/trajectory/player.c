#include "trajectory/player.h"

#include "base/error.h"
#include "core/ball/gate.h"

#include <float.h>
#include <stdlib.h>

/* A scripted time of 0.3 s means the end of step 3 of 0.1 s, though the two doubles differ. */
static const double time_rounding = 4 * DBL_EPSILON;

static double end_of_step(const thud_scene *scene, int64_t step) {
  return (double)step * scene->dt;
}

/* An event at the end of a step belongs to that step, and one at time 0 to the first. */
static bool is_due(const thud_scene *scene, size_t event, int64_t step) {
  return event < scene->hand_count && step > 0 &&
         scene->hand[event].time <= end_of_step(scene, step) * (1 + time_rounding);
}

/* Seconds from the start of the step. What remains after it is 0, or a tick that the core takes. */
static double offset_in_step(const thud_scene *scene, double time, int64_t step) {
  const double offset = time - end_of_step(scene, step - 1);
  const bool at_end = time >= end_of_step(scene, step) * (1 - time_rounding) ||
                      scene->dt - offset < THUD_BALL_MIN_DT;
  return at_end ? scene->dt : offset;
}

thud_status thud_player_start(thud_player *player, const thud_scene *scene, thud_error *error) {
  *player = (thud_player){.scene = scene,
                          .impacts = malloc(sizeof(thud_impact)),
                          .impact_capacity = 1,
                          .events = calloc(scene->hand_count + 1, sizeof(thud_hand_event))};
  if (!player->impacts || !player->events)
    return THUD_FAIL_NO_MEMORY(error);
  const thud_status status =
      thud_ball_start(&scene->ball, scene->position, scene->velocity, &player->now.state);
  if (status)
    return THUD_FAIL(error, THUD_INVALID_INPUT, "%s", thud_status_message(status));
  player->start_height = player->now.state.position.y;
  return THUD_OK;
}

void thud_player_release(thud_player *player) {
  free(player->impacts);
  free(player->events);
}

thud_ball_state thud_stored_ball(const thud_frame *frame) {
  return (thud_ball_state){{frame->position[0], frame->position[1]},
                           {frame->velocity[0], frame->velocity[1]},
                           frame->phase};
}

void thud_player_restore(thud_player *player, const thud_frame *frame) {
  thud_ball_progress *const now = &player->now;
  now->state = thud_stored_ball(frame);
  now->step = frame->report.step;
  now->discarded = frame->discarded;
  now->hand_work = frame->hand_work;
  while (is_due(player->scene, now->next_event, now->step))
    now->next_event++;
}

static thud_status try_tick(thud_player *player, double duration, thud_ball_state *state,
                            thud_tick_log *log) {
  *state = player->now.state;
  *log = (thud_tick_log){.impacts = player->impacts + player->impact_count,
                         .capacity = player->impact_capacity - player->impact_count};
  return thud_ball_tick(&player->scene->ball, state, duration, log);
}

/* The part of the step that starts `offset` seconds into it. */
static thud_status tick(thud_player *player, double offset, double duration) {
  thud_ball_state state;
  thud_tick_log log;
  thud_status status = try_tick(player, duration, &state, &log);
  if (!status && log.count > log.capacity) { /* Again, with room for every impact. */
    const int needed = player->impact_count + log.count;
    if (needed > THUD_BALL_MAX_IMPACTS)
      return THUD_TOO_MANY_IMPACTS;
    thud_impact *const larger = realloc(player->impacts, 2 * (size_t)needed * sizeof *larger);
    if (!larger)
      return THUD_NO_MEMORY;
    player->impacts = larger;
    player->impact_capacity = 2 * needed;
    status = try_tick(player, duration, &state, &log);
  }
  if (status)
    return status;
  for (int i = 0; i < log.count; i++)
    log.impacts[i].time += end_of_step(player->scene, player->now.step) + offset;
  player->impact_count += log.count;
  player->now.state = state;
  player->now.discarded += log.discarded;
  return THUD_OK;
}

static thud_status use_hand(thud_player *player, thud_hand_event event) {
  const thud_ball *const ball = &player->scene->ball;
  thud_ball_state *const state = &player->now.state;
  const thud_ball_state before = *state;
  const thud_status status =
      event.action == THUD_HAND_GRAB   ? thud_ball_grab(ball, state, event.position)
      : event.action == THUD_HAND_MOVE ? thud_ball_move(ball, state, event.position)
                                       : thud_ball_release(ball, state);
  player->now.hand_work += thud_ball_kinetic_energy(*ball, state->velocity) -
                           thud_ball_kinetic_energy(*ball, before.velocity) +
                           thud_ball_gravity_energy(*ball, state->position.y, before.position.y);
  event.position = state->position;
  player->events[player->event_count++] = event;
  return status;
}

static thud_status play_step(thud_player *player) {
  const thud_scene *const scene = player->scene;
  const int64_t step = player->now.step + 1;
  double done = 0;
  thud_status status = THUD_OK;
  while (!status && is_due(scene, player->now.next_event, step)) {
    const thud_hand_event event = scene->hand[player->now.next_event++];
    const double offset = offset_in_step(scene, event.time, step);
    if (offset - done >= THUD_BALL_MIN_DT) {
      status = tick(player, done, offset - done);
      done = offset;
    }
    if (!status)
      status = use_hand(player, event);
  }
  return status || done == scene->dt ? status : tick(player, done, scene->dt - done);
}

thud_status thud_player_step(thud_player *player, thud_error *error) {
  const thud_ball_progress before = player->now;
  player->impact_count = 0;
  player->event_count = 0;
  const thud_status status = play_step(player);
  if (status) {
    player->now = before;
    return THUD_FAIL(error, status, "step %lld: %s", (long long)before.step + 1,
                     thud_status_message(status));
  }
  player->now.step++;
  return THUD_OK;
}

thud_frame thud_player_frame(const thud_player *player) {
  const thud_ball *const ball = &player->scene->ball;
  const thud_ball_progress *const now = &player->now;
  const thud_report report = {
      .step = now->step,
      .time = end_of_step(player->scene, now->step),
      .kinetic = thud_ball_kinetic_energy(*ball, now->state.velocity),
      .gravity = thud_ball_gravity_energy(*ball, now->state.position.y, player->start_height),
      .penetration =
          now->state.position.y < ball->radius ? ball->radius - now->state.position.y : 0};
  return (thud_frame){.report = report,
                      .position = (const double *)&now->state.position,
                      .velocity = (const double *)&now->state.velocity,
                      .phase = now->state.phase,
                      .discarded = now->discarded,
                      .hand_work = now->hand_work};
}
