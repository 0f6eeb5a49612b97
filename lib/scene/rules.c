/* The rules between keys. A key that cannot apply is refused, unless it is the file's and an override
   is the cause: then it is dropped with a note. */
#include "base/error.h"
#include "base/input.h"
#include "base/number.h"
#include "scene/draft.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A duration this close to a whole number of steps, relatively, is that number. */
#define DURATION_NOISE 1.0e-12

static const thud_key *named(const thud_draft *draft, const char *name) {
  return thud_key_find(name, draft->scene->kind);
}

static int origin(const thud_draft *draft, const thud_key *key) {
  return key ? draft->origin[key - thud_keys] : THUD_NOT_GIVEN;
}

/* Adds the key's place to a message that is in `error` already. */
static thud_status blame(const thud_draft *draft, const thud_key *key, thud_error *error) {
  if (origin(draft, key) == THUD_FROM_OVERRIDE)
    return THUD_FAIL(error, THUD_INVALID_INPUT, "override: %s", error->message);
  if (origin(draft, key) == THUD_NOT_GIVEN)
    return THUD_FAIL(error, THUD_INVALID_INPUT, "%s: %s", draft->name, error->message);
  return THUD_FAIL(error, THUD_INVALID_INPUT, "%s, line %d: %s", draft->name, origin(draft, key),
                   error->message);
}

#define REFUSE(draft, key, error, ...) (thud_describe(error, __VA_ARGS__), blame(draft, key, error))

static bool overrides(const thud_draft *draft, const thud_key *winner, const thud_key *loser) {
  return origin(draft, winner) == THUD_FROM_OVERRIDE && origin(draft, loser) > 0;
}

static thud_status drop(thud_draft *draft, const thud_key *key, const thud_key *cause,
                        thud_error *error) {
  thud_error note;
  thud_describe(&note, "the override of %s drops the scene's %s", cause->name, key->name);
  draft->origin[key - thud_keys] = THUD_NOT_GIVEN;
  thud_key_reset(key, draft->scene);
  return thud_input_note(&draft->scene->notes, &note, error);
}

static thud_status keep_one(thud_draft *draft, const thud_key *a, const thud_key *b,
                            const char *reason, thud_error *error) {
  if (origin(draft, a) == THUD_NOT_GIVEN || origin(draft, b) == THUD_NOT_GIVEN)
    return THUD_OK;
  if (overrides(draft, a, b))
    return drop(draft, b, a, error);
  if (overrides(draft, b, a))
    return drop(draft, a, b, error);
  return REFUSE(draft, b, error, "%s conflicts with %s: %s", b->name, a->name, reason);
}

static thud_status settle_alternatives(thud_draft *draft, thud_error *error) {
  thud_status status = THUD_OK;
  for (const thud_key *key = thud_keys; key < thud_keys + THUD_KEY_ROWS; key++) {
    if (status == THUD_OK && key->instead)
      status = keep_one(draft, key, named(draft, key->instead), "give one of them", error);
  }
  return status;
}

static thud_status settle_preset(thud_draft *draft, thud_error *error) {
  thud_settings *const settings = &draft->scene->settings;
  if (settings->preset != THUD_PRESET_TUTORIAL)
    return THUD_OK;
  const struct {
    const char *name;
    bool clashes;
  } others[] = {{"floor.contact", settings->floor.contact != THUD_CONTACT_PENALTY},
                {"time.integrator", settings->integrator != THUD_BACKWARD_EULER},
                {"floor.friction", settings->floor.friction > 0}};
  thud_status status = THUD_OK;
  for (size_t i = 0; status == THUD_OK && i < sizeof others / sizeof *others; i++)
    if (others[i].clashes)
      status = keep_one(draft, named(draft, "solver.preset"), named(draft, others[i].name),
                        "tutorial means Backward Euler, penalty contact and no friction", error);
  if (origin(draft, named(draft, "floor.contact")) == THUD_NOT_GIVEN)
    settings->floor.contact = THUD_CONTACT_PENALTY;
  return status;
}

bool thud_scene_uses(const thud_scene *scene, const thud_key *key) {
  if (!thud_key_suits(key, scene->kind))
    return false;
  if (key->scope == THUD_FOR_PENALTY)
    return scene->settings.floor.contact == THUD_CONTACT_PENALTY;
  return key->scope != (scene->mesh_path ? THUD_FOR_GRID : THUD_FOR_MESH);
}

/* Removes or refuses a key that was given and that the scene does not use. */
static thud_status settle_unused(thud_draft *draft, const thud_key *key, thud_error *error) {
  const thud_key *const cause = named(draft, key->scope == THUD_FOR_PENALTY ? "floor.contact"
                                             : key->scope == THUD_FOR_GRID  ? "body.mesh"
                                                                            : "body.grid");
  if (overrides(draft, cause, key))
    return drop(draft, key, cause, error);
  return REFUSE(draft, key, error, "%s applies only to %s; see %s", key->name,
                thud_key_scope_name(key->scope), cause->name);
}

static thud_status require(const thud_draft *draft, const thud_key *key, thud_error *error) {
  if (key->fallback || key->type == THUD_KEY_EVENT)
    return THUD_OK;
  if (!key->instead)
    return REFUSE(draft, key, error, "%s is missing: %s needs it", key->name,
                  thud_key_scope_name(key->scope));
  if (origin(draft, named(draft, key->instead)) == THUD_NOT_GIVEN)
    return REFUSE(draft, key, error, "%s or %s is missing", key->name, key->instead);
  return THUD_OK;
}

static thud_status settle_scopes(thud_draft *draft, thud_error *error) {
  thud_status status = THUD_OK;
  for (const thud_key *key = thud_keys; key < thud_keys + THUD_KEY_ROWS; key++) {
    const bool given = origin(draft, key) != THUD_NOT_GIVEN;
    if (status == THUD_OK && given != thud_scene_uses(draft->scene, key))
      status = given ? settle_unused(draft, key, error) : require(draft, key, error);
  }
  return status;
}

thud_status thud_scene_set_duration(thud_scene *scene, double duration, thud_error *error) {
  const double ratio = duration / scene->dt;
  const double steps = ceil(ratio * (1 - DURATION_NOISE));
  if (!(steps <= THUD_MAX_STEPS))
    return THUD_FAIL(error, THUD_TOO_LARGE,
                     "time.duration = %s takes more than the limit of %lld steps",
                     thud_number_format(duration).text, (long long)THUD_MAX_STEPS);
  scene->steps = (int64_t)steps;
  if (steps <= ratio * (1 + DURATION_NOISE))
    return THUD_OK;
  thud_error note;
  thud_describe(&note, "time.duration = %s is rounded up to %lld steps of %s s",
                thud_number_format(duration).text, (long long)scene->steps,
                thud_number_format(scene->dt).text);
  return thud_input_note(&scene->notes, &note, error);
}

static thud_status settle_duration(thud_draft *draft, thud_error *error) {
  const thud_key *const key = named(draft, "time.duration");
  if (origin(draft, key) == THUD_NOT_GIVEN)
    return THUD_OK;
  const thud_status status =
      thud_scene_set_duration(draft->scene, draft->scene->typed_duration, error);
  draft->scene->values[key - thud_keys] =
      strdup(thud_number_format(draft->scene->typed_duration).text);
  thud_key_reset(key, draft->scene);
  if (status != THUD_OK)
    blame(draft, key, error);
  return status;
}

static int compare_events(const void *left, const void *right) {
  const thud_hand_event *const a = *(const thud_hand_event *const *)left;
  const thud_hand_event *const b = *(const thud_hand_event *const *)right;
  if (a->time != b->time)
    return a->time < b->time ? -1 : 1;
  return (a > b) - (a < b);
}

/* Sorts pointers, so that events of one time keep the order in which they were given. */
static thud_status sort_hand(thud_draft *draft, thud_error *error) {
  thud_scene *const scene = draft->scene;
  if (scene->hand_count == 0)
    return THUD_OK;
  const void **const order = calloc(scene->hand_count, sizeof *order);
  thud_hand_event *const sorted = calloc(scene->hand_count, sizeof *sorted);
  if (!order || !sorted) {
    free(order);
    free(sorted);
    return THUD_FAIL_NO_MEMORY(error);
  }
  for (size_t i = 0; i < scene->hand_count; i++)
    order[i] = &scene->hand[i];
  qsort(order, scene->hand_count, sizeof *order, compare_events);
  for (size_t i = 0; i < scene->hand_count; i++)
    sorted[i] = *(const thud_hand_event *)order[i];
  free(order);
  free(scene->hand);
  scene->hand = sorted;
  return THUD_OK;
}

static thud_status check_ball(thud_draft *draft, thud_error *error) {
  const thud_scene *const scene = draft->scene;
  if (scene->kind != THUD_SCENE_BALL)
    return THUD_OK;
  if (!(scene->position.y >= scene->ball.radius))
    return REFUSE(draft, named(draft, "ball.position"), error,
                  "ball.position starts below the floor: y = %s is less than ball.radius = %s",
                  thud_number_format(scene->position.y).text,
                  thud_number_format(scene->ball.radius).text);
  bool held = false;
  for (size_t i = 0; i < scene->hand_count; i++) {
    const thud_hand_event event = scene->hand[i];
    if (!held && event.action != THUD_HAND_GRAB)
      return REFUSE(draft, NULL, error, "hand.%s at %s s needs a hand.grab before it",
                    event.action == THUD_HAND_MOVE ? "move" : "release",
                    thud_number_format(event.time).text);
    held = event.action != THUD_HAND_RELEASE;
  }
  return THUD_OK;
}

static thud_status check_body(thud_draft *draft, thud_error *error) {
  thud_scene *const scene = draft->scene;
  if (scene->kind != THUD_SCENE_BODY)
    return THUD_OK;
  scene->settings.dt = scene->dt;
  if (scene->settings.floor.normal.x == 0 && scene->settings.floor.normal.y == 0)
    return REFUSE(draft, named(draft, "floor.normal"), error, "floor.normal has no direction");
  if ((int64_t)scene->grid[0] * scene->grid[1] <= THUD_MAX_VERTICES)
    return THUD_OK;
  REFUSE(draft, named(draft, "body.grid"), error,
         "body.grid = %d %d has more vertices than the limit of %d", scene->grid[0], scene->grid[1],
         THUD_MAX_VERTICES);
  return THUD_TOO_LARGE;
}

thud_status thud_scene_resolve(thud_draft *draft, thud_error *error) {
  static thud_status (*const stages[])(thud_draft *, thud_error *) = {
      settle_alternatives, settle_preset, settle_scopes, settle_duration,
      sort_hand,           check_ball,    check_body};
  thud_error cause;
  thud_status status = THUD_OK;
  for (size_t i = 0; status == THUD_OK && i < sizeof stages / sizeof *stages; i++)
    status = stages[i](draft, &cause);
  if (status != THUD_OK && error)
    *error = cause;
  return status;
}
