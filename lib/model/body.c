#include "model/body.h"

#include "base/error.h"
#include "base/vector.h"
#include "model/ranges.h"
#include "model/seat.h"

#include <math.h>

thud_settings thud_settings_default(void) {
  return (thud_settings){
      .material = {.model = THUD_STABLE_NEO_HOOKEAN,
                   .young = 1.0e5,
                   .poisson = 0.4,
                   .density = 1000},
      .floor = {.normal = {0, 1}, .contact = THUD_CONTACT_EXACT, .stiffness = 1.0e5},
      .gravity = 9.8,
      .dt = 0.01,
      .integrator = THUD_BACKWARD_EULER,
      .preset = THUD_PRESET_CONVERGED};
}

/* Names the first setting that is out of range, as its scene key. */
static thud_status validate(const thud_settings *settings, thud_error *error) {
  const thud_material *const m = &settings->material;
  const thud_floor *const f = &settings->floor;
  const bool penalty = f->contact == THUD_CONTACT_PENALTY;
  const struct {
    const char *key;
    double value, least, most;
  } ranges[] = {
      {"material.model", m->model, 0, THUD_MACKLIN_MUELLER_NEO_HOOKEAN},
      {"material.young", m->young, THUD_MIN_YOUNG, THUD_MAX_YOUNG},
      {"material.poisson", m->poisson, 0, THUD_MAX_POISSON},
      {"material.density", m->density, THUD_MIN_DENSITY, THUD_MAX_DENSITY},
      {"floor.point", f->point.x, -THUD_MAX_COORDINATE, THUD_MAX_COORDINATE},
      {"floor.point", f->point.y, -THUD_MAX_COORDINATE, THUD_MAX_COORDINATE},
      {"floor.normal", f->normal.x, -THUD_MAX_COORDINATE, THUD_MAX_COORDINATE},
      {"floor.normal", f->normal.y, -THUD_MAX_COORDINATE, THUD_MAX_COORDINATE},
      {"floor.contact", f->contact, 0, THUD_CONTACT_PENALTY},
      {"floor.stiffness", penalty ? f->stiffness : 1, THUD_MIN_STIFFNESS, THUD_MAX_STIFFNESS},
      {"floor.friction", f->friction, 0, THUD_MAX_FRICTION},
      {"body.velocity", settings->velocity.x, -THUD_MAX_SPEED, THUD_MAX_SPEED},
      {"body.velocity", settings->velocity.y, -THUD_MAX_SPEED, THUD_MAX_SPEED},
      {"body.angle", settings->angle, -THUD_MAX_ANGLE, THUD_MAX_ANGLE},
      {"body.spin", settings->spin, -THUD_MAX_SPEED, THUD_MAX_SPEED},
      {"world.gravity", settings->gravity, 0, THUD_MAX_GRAVITY},
      {"time.dt", settings->dt, THUD_MIN_DT, THUD_MAX_DT},
      {"time.integrator", settings->integrator, 0, THUD_CONSERVING},
      {"solver.preset", settings->preset, 0, THUD_PRESET_TUTORIAL},
  };
  for (size_t i = 0; i < sizeof ranges / sizeof ranges[0]; i++)
    if (!(ranges[i].value >= ranges[i].least && ranges[i].value <= ranges[i].most))
      return THUD_FAIL(error, THUD_INVALID_INPUT, "%s: %g is not between %g and %g", ranges[i].key,
                       ranges[i].value, ranges[i].least, ranges[i].most);
  if (m->poisson == THUD_MAX_POISSON)
    return THUD_FAIL(error, THUD_INVALID_INPUT, "material.poisson: must be below %g",
                     THUD_MAX_POISSON);
  if (f->normal.x == 0 && f->normal.y == 0)
    return THUD_FAIL(error, THUD_INVALID_INPUT, "floor.normal: must not be zero");
  if (settings->preset == THUD_PRESET_TUTORIAL &&
      !(penalty && f->friction == 0 && settings->integrator == THUD_BACKWARD_EULER))
    return THUD_FAIL(
        error, THUD_INVALID_INPUT,
        "solver.preset: the tutorial's needs Backward Euler, penalty contact and no friction");
  return THUD_OK;
}

/* Exact at quarter turns, so that a block turned onto its side still lies flat. */
static thud_mat2 rotation(double degrees) {
  const double quarters = round(degrees / 90), rest = (degrees - 90 * quarters) * (M_PI / 180);
  thud_vec2 axis = {cos(rest), sin(rest)};
  for (long turns = (long)quarters & 3; turns > 0; turns--)
    axis = (thud_vec2){-axis.y, axis.x};
  return (thud_mat2){axis.x, -axis.y, axis.y, axis.x};
}

static void place(const thud_prepared_body *body, const thud_vec2 *rest,
                  const thud_settings *settings) {
  const int count = body->model.vertex_count;
  thud_vec2 moment = {0, 0};
  double mass = 0;
  for (int i = 0; i < count; i++) {
    moment = vec_add(moment, body->masses[i], vec_add(rest[i], -1, rest[0]));
    mass += body->masses[i];
  }
  const thud_vec2 center = vec_add(rest[0], 1 / mass, moment);
  const thud_mat2 turn = rotation(settings->angle);
  for (int i = 0; i < count; i++) {
    const thud_vec2 arm = mat_apply(turn, vec_add(rest[i], -1, center));
    body->start[i] = settings->angle == 0 ? rest[i] : vec_add(center, 1, arm);
    body->start_velocity[i] =
        vec_add(settings->velocity, settings->spin, (thud_vec2){-arm.y, arm.x});
  }
}

/* A body that was meant to rest on the floor may be a rounding error inside it. */
static thud_status settle(const thud_prepared_body *body, thud_error *error) {
  const thud_plane floor = body->model.floor;
  double reach = fabs(floor.normal.x * floor.point.x) + fabs(floor.normal.y * floor.point.y),
         gap = 0;
  int deepest = 0;
  for (int i = 0; i < body->model.vertex_count; i++) {
    reach = larger(reach, fabs(body->start[i].x) + fabs(body->start[i].y));
    if (thud_gap(floor, body->start[i]) < gap) {
      gap = thud_gap(floor, body->start[i]);
      deepest = i;
    }
  }
  if (gap < -0x1p-49 * reach) {
    const thud_element *e = body->elements;
    while (e->a != deepest && e->b != deepest && e->c != deepest)
      e++;
    return THUD_FAIL(
        error, THUD_INVALID_INPUT,
        "the body starts %g m below the exact floor, at vertex %d (%g, %g) of triangle %d; "
        "raise the body or lower floor.point",
        -gap, deepest, body->start[deepest].x, body->start[deepest].y, (int)(e - body->elements));
  }
  for (int i = 0; i < body->model.vertex_count; i++)
    if (thud_gap(floor, body->start[i]) < 0)
      body->start[i] = thud_seat(floor, body->start[i]);
  return THUD_OK;
}

static thud_status derive(thud_prepared_body *body, const thud_mesh *mesh,
                          const thud_settings *settings, thud_error *error) {
  const thud_material *const m = &settings->material;
  const thud_model_input input = {.vertex_count = thud_mesh_vertex_count(mesh),
                                  .element_count = thud_mesh_cell_count(mesh),
                                  .rest = (const thud_vec2 *)thud_mesh_points(mesh),
                                  .start = body->start,
                                  .corners = thud_mesh_cells(mesh),
                                  .lame = m->model == THUD_STABLE_NEO_HOOKEAN
                                              ? thud_lame_stable(m->young, m->poisson)
                                              : thud_lame_tutorial(m->young, m->poisson),
                                  .density = m->density,
                                  .gravity = settings->gravity,
                                  .floor = {settings->floor.point, settings->floor.normal},
                                  .exact = settings->floor.contact == THUD_CONTACT_EXACT,
                                  .stiffness = settings->floor.stiffness};
  if (!thud_model_init(&body->model, &input, body->elements, body->masses))
    return THUD_FAIL(error, THUD_INVALID_INPUT,
                     "the mesh's triangles are too small or too large to compute with");
  place(body, input.rest, settings);
  return input.exact ? settle(body, error) : THUD_OK;
}

thud_status thud_body_init(thud_prepared_body *body, const thud_mesh *mesh,
                           const thud_settings *settings, thud_error *error) {
  *body = (thud_prepared_body){0};
  thud_status status = validate(settings, error);
  if (status != THUD_OK)
    return status;
  const int vertices = thud_mesh_vertex_count(mesh);
  body->elements = THUD_TAKE(&body->pool, thud_element, thud_mesh_cell_count(mesh));
  body->masses = THUD_TAKE(&body->pool, double, vertices);
  body->start = THUD_TAKE(&body->pool, thud_vec2, vertices);
  body->start_velocity = THUD_TAKE(&body->pool, thud_vec2, vertices);
  status = body->pool.failed ? THUD_FAIL_NO_MEMORY(error) : derive(body, mesh, settings, error);
  if (status != THUD_OK)
    thud_body_release(body);
  return status;
}

void thud_body_release(thud_prepared_body *body) {
  thud_pool_release(&body->pool);
}
