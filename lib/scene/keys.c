#include "scene/keys.h"

#include "base/error.h"
#include "base/number.h"
#include "model/ranges.h"

#include <string.h>

#define AT(member) offsetof(thud_scene, member)
#define RANGE(from, to) .least = (from), .most = (to)
#define EITHER_SIGN(limit) RANGE(-(limit), limit)

#define LEAST_LENGTH 1.0e-12 /* m; also the least scale of a mesh */

/* A section's rows stand together, in the order in which a scene is stored. */
// clang-format off
const thud_key thud_keys[] = {
  {"ball.radius", THUD_FOR_BALL, THUD_KEY_REAL, AT(ball.radius), NULL, "m",
   "Radius of the ball", RANGE(THUD_BALL_MIN_RADIUS, THUD_BALL_MAX_RADIUS)},
  {"ball.mass", THUD_FOR_BALL, THUD_KEY_REAL, AT(ball.mass), NULL, "kg",
   "Mass of the ball", RANGE(THUD_BALL_MIN_MASS, THUD_BALL_MAX_MASS)},
  {"ball.position", THUD_FOR_BALL, THUD_KEY_VECTOR, AT(position), NULL, "m",
   "Centre at the start; the floor is y = 0, so y is at least the radius",
   EITHER_SIGN(THUD_BALL_MAX_COORDINATE)},
  {"ball.velocity", THUD_FOR_BALL, THUD_KEY_VECTOR, AT(velocity), "0 0", "m/s",
   "Velocity at the start", EITHER_SIGN(THUD_BALL_MAX_SPEED)},
  {"ball.restitution", THUD_FOR_BALL, THUD_KEY_REAL, AT(ball.restitution), NULL, "",
   "Outgoing over incoming speed at an impact", RANGE(0, 1)},
  {"ball.rest_speed", THUD_FOR_BALL, THUD_KEY_REAL, AT(ball.rest_speed), "0", "m/s",
   "An impact no faster than this ends in rest", RANGE(0, THUD_BALL_MAX_SPEED)},

  {"body.grid", THUD_FOR_GRID, THUD_KEY_GRID, AT(grid), NULL, "",
   "Columns and rows of vertices of a rectangle", RANGE(2, 0.5 * THUD_MAX_VERTICES),
   .instead = "body.mesh"},
  {"body.size", THUD_FOR_GRID, THUD_KEY_VECTOR, AT(size), NULL, "m",
   "Width and height of the rectangle", RANGE(LEAST_LENGTH, THUD_MAX_COORDINATE)},
  {"body.center", THUD_FOR_GRID, THUD_KEY_VECTOR, AT(center), NULL, "m",
   "Centre of the rectangle", EITHER_SIGN(THUD_MAX_COORDINATE)},
  {"body.mesh", THUD_FOR_MESH, THUD_KEY_PATH, AT(mesh_path), NULL, "",
   "Gmsh file, relative to the scene file; in an override, to the working directory",
   .instead = "body.grid"},
  {"body.scale", THUD_FOR_MESH, THUD_KEY_REAL, AT(scale), "1", "m",
   "Length of the mesh file's unit", RANGE(LEAST_LENGTH, THUD_MAX_COORDINATE)},
  {"body.offset", THUD_FOR_MESH, THUD_KEY_VECTOR, AT(offset), "0 0", "m",
   "Added to each node after scaling", EITHER_SIGN(THUD_MAX_COORDINATE)},
  {"body.velocity", THUD_FOR_BODY, THUD_KEY_VECTOR, AT(settings.velocity), "0 0", "m/s",
   "Velocity of the centre of mass at the start", EITHER_SIGN(THUD_MAX_SPEED)},
  {"body.angle", THUD_FOR_BODY, THUD_KEY_REAL, AT(settings.angle), "0", "degrees",
   "Turn at the start, counter-clockwise about the centre of mass", EITHER_SIGN(THUD_MAX_ANGLE)},
  {"body.spin", THUD_FOR_BODY, THUD_KEY_REAL, AT(settings.spin), "0", "rad/s",
   "Angular velocity at the start, counter-clockwise", EITHER_SIGN(THUD_MAX_SPEED)},

  {"material.model", THUD_FOR_BODY, THUD_KEY_CHOICE, AT(settings.material.model),
   "stable-neo-hookean", "", "Energy density; only the stable one has the stated constants",
   .choices = {[THUD_STABLE_NEO_HOOKEAN] = "stable-neo-hookean",
               [THUD_MACKLIN_MUELLER_NEO_HOOKEAN] = "macklin-mueller-neo-hookean"}},
  {"material.young", THUD_FOR_BODY, THUD_KEY_REAL, AT(settings.material.young), NULL, "Pa",
   "Young's modulus", RANGE(THUD_MIN_YOUNG, THUD_MAX_YOUNG)},
  {"material.poisson", THUD_FOR_BODY, THUD_KEY_REAL, AT(settings.material.poisson), NULL, "",
   "Poisson's ratio, in plane strain", RANGE(0, THUD_MAX_POISSON), .below_most = true},
  {"material.density", THUD_FOR_BODY, THUD_KEY_REAL, AT(settings.material.density), NULL, "kg/m^3",
   "Density; a body is 1 m thick", RANGE(THUD_MIN_DENSITY, THUD_MAX_DENSITY)},

  {"world.gravity", THUD_FOR_BALL, THUD_KEY_REAL, AT(ball.gravity), "9.81", "m/s^2",
   "Acceleration along -y", RANGE(THUD_BALL_MIN_GRAVITY, THUD_BALL_MAX_GRAVITY)},
  {"world.gravity", THUD_FOR_BODY, THUD_KEY_REAL, AT(settings.gravity), "9.81", "m/s^2",
   "Acceleration along -y", RANGE(0, THUD_MAX_GRAVITY)},

  {"floor.point", THUD_FOR_BODY, THUD_KEY_VECTOR, AT(settings.floor.point), "0 0", "m",
   "A point of the floor", EITHER_SIGN(THUD_MAX_COORDINATE)},
  {"floor.normal", THUD_FOR_BODY, THUD_KEY_VECTOR, AT(settings.floor.normal), "0 1", "",
   "Points out of the floor; of any length but 0", EITHER_SIGN(THUD_MAX_COORDINATE)},
  {"floor.contact", THUD_FOR_BODY, THUD_KEY_CHOICE, AT(settings.floor.contact), "exact", "",
   "Exact contact lets no vertex below the floor; penalty contact pushes back with springs",
   .choices = {[THUD_CONTACT_EXACT] = "exact", [THUD_CONTACT_PENALTY] = "penalty"}},
  {"floor.stiffness", THUD_FOR_PENALTY, THUD_KEY_REAL, AT(settings.floor.stiffness), NULL, "1/s^2",
   "A vertex's spring is this times its mass", RANGE(THUD_MIN_STIFFNESS, THUD_MAX_STIFFNESS)},
  {"floor.friction", THUD_FOR_BODY, THUD_KEY_REAL, AT(settings.floor.friction), "0", "",
   "Coulomb's coefficient", RANGE(0, THUD_MAX_FRICTION)},

  {"time.dt", THUD_FOR_ALL, THUD_KEY_REAL, AT(dt), NULL, "s",
   "Length of a step", RANGE(THUD_MIN_DT, THUD_MAX_DT)},
  {"time.steps", THUD_FOR_ALL, THUD_KEY_COUNT, AT(steps), NULL, "",
   "Number of steps", RANGE(0, THUD_MAX_STEPS), .instead = "time.duration"},
  {"time.duration", THUD_FOR_ALL, THUD_KEY_REAL, AT(typed_duration), NULL, "s",
   "Length of the run, rounded up to whole steps", RANGE(0, THUD_MAX_STEPS * THUD_MAX_DT),
   .instead = "time.steps"},
  {"time.integrator", THUD_FOR_BODY, THUD_KEY_CHOICE, AT(settings.integrator), "backward-euler", "",
   "Backward Euler is first order and damps; the conserving one is second order",
   .choices = {[THUD_BACKWARD_EULER] = "backward-euler", [THUD_CONSERVING] = "conserving"}},

  {"solver.preset", THUD_FOR_BODY, THUD_KEY_CHOICE, AT(settings.preset), "converged", "",
   "The tutorial's stops at 8 iterations, and means Backward Euler, penalty and no friction",
   .choices = {[THUD_PRESET_CONVERGED] = "converged", [THUD_PRESET_TUTORIAL] = "tutorial"}},

  {"output.every", THUD_FOR_ALL, THUD_KEY_COUNT, AT(every), "1", "",
   "Steps between stored frames", RANGE(1, THUD_MAX_STEPS)},
  {"output.checkpoint", THUD_FOR_ALL, THUD_KEY_REAL, AT(checkpoint), "5", "s",
   "Wall time between checkpoints", RANGE(0, 10)},

  {"hand.grab", THUD_FOR_BALL, THUD_KEY_EVENT, THUD_HAND_GRAB, NULL, "s m m",
   "Takes hold of the ball, and puts its centre at X Y", EITHER_SIGN(THUD_BALL_MAX_COORDINATE)},
  {"hand.move", THUD_FOR_BALL, THUD_KEY_EVENT, THUD_HAND_MOVE, NULL, "s m m",
   "Moves the held ball to X Y", EITHER_SIGN(THUD_BALL_MAX_COORDINATE)},
  {"hand.release", THUD_FOR_BALL, THUD_KEY_EVENT, THUD_HAND_RELEASE, NULL, "s",
   "Lets go of the ball, with no velocity", RANGE(0, 0)},
};
// clang-format on

bool thud_key_suits(const thud_key *key, thud_scene_kind kind) {
  return key->scope == THUD_FOR_ALL || (key->scope == THUD_FOR_BALL) == (kind == THUD_SCENE_BALL);
}

const char *thud_key_scope_name(thud_key_scope scope) {
  static const char *const names[] = {
      [THUD_FOR_ALL] = "any scene", [THUD_FOR_BALL] = "a ball",
      [THUD_FOR_BODY] = "a body",   [THUD_FOR_GRID] = "a grid",
      [THUD_FOR_MESH] = "a mesh",   [THUD_FOR_PENALTY] = "penalty contact"};
  return names[scope];
}

static int lower(char c) {
  return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool thud_same_word(const char *a, const char *b) {
  for (; *a && lower(*a) == lower(*b); a++)
    b++;
  return *a == *b;
}

const thud_key *thud_key_find(const char *name, thud_scene_kind kind) {
  for (const thud_key *key = thud_keys; key < thud_keys + THUD_KEY_ROWS; key++)
    if (thud_key_suits(key, kind) && thud_same_word(key->name, name))
      return key;
  return NULL;
}

static size_t smaller(size_t a, size_t b) {
  return a < b ? a : b;
}

/* Levenshtein's distance, over the first LONGEST characters of each. */
static size_t edit_distance(const char *known, const char *typed) {
  enum { LONGEST = 64 };
  const size_t length = strnlen(known, LONGEST);
  size_t row[LONGEST + 1];
  for (size_t j = 0; j <= LONGEST; j++)
    row[j] = j;
  for (size_t i = 0; i < LONGEST && typed[i]; i++) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= length; j++) {
      const size_t replaced = diagonal + (known[j - 1] != lower(typed[i]));
      diagonal = row[j];
      row[j] = smaller(replaced, 1 + smaller(row[j], row[j - 1]));
    }
  }
  return row[length];
}

static const char *without_section(const char *name) {
  const char *const dot = strrchr(name, '.');
  return dot ? dot + 1 : name;
}

/* The part after the dot counts most, so that a key in the wrong section finds its own. */
static const thud_key *nearest_key(const char *name, thud_scene_kind kind) {
  const thud_key *nearest = thud_keys;
  size_t least = SIZE_MAX;
  for (const thud_key *key = thud_keys; key < thud_keys + THUD_KEY_ROWS; key++) {
    const size_t distance = edit_distance(key->name, name) +
                            3 * edit_distance(without_section(key->name), without_section(name));
    if (thud_key_suits(key, kind) && distance < least) {
      least = distance;
      nearest = key;
    }
  }
  return nearest;
}

thud_status thud_key_require(const char *name, thud_scene_kind kind, const thud_key **key,
                             thud_error *error) {
  *key = thud_key_find(name, kind);
  if (*key)
    return THUD_OK;
  const bool ball = kind == THUD_SCENE_BALL;
  const char *const nearest = nearest_key(name, kind)->name;
  const char *const foreign = nearest_key(name, ball ? THUD_SCENE_BODY : THUD_SCENE_BALL)->name;
  if (thud_same_word(without_section(foreign), without_section(name)) &&
      !thud_key_find(foreign, kind))
    return THUD_FAIL(error, THUD_INVALID_INPUT,
                     "%.80s does not apply to a %s; the nearest valid key is %s", name,
                     ball ? "ball" : "body", nearest);
  return THUD_FAIL(error, THUD_INVALID_INPUT, "unknown key %.80s; the nearest valid key is %s",
                   name, nearest);
}

/* Writes 1e+09 for 1000000000, whose zeros a reader would have to count. */
static thud_number format_bound(double bound) {
  thud_number number = thud_number_format(bound);
  char *const digits = number.text + (bound < 0);
  const size_t zeros = strspn(digits + 1, "0");
  if (zeros >= 6 && digits[1 + zeros] == '\0')
    snprintf(digits + 1, zeros + 1, "e+%02zu", zeros);
  return number;
}

thud_key_range thud_key_describe_range(const thud_key *key) {
  thud_key_range range;
  const thud_number least = format_bound(key->least), most = format_bound(key->most);
  if (key->type == THUD_KEY_CHOICE)
    snprintf(range.text, sizeof range.text, "%s or %s", key->choices[0], key->choices[1]);
  else if (key->type == THUD_KEY_PATH)
    snprintf(range.text, sizeof range.text, "a path");
  else if (key->type == THUD_KEY_EVENT && key->place == THUD_HAND_RELEASE)
    snprintf(range.text, sizeof range.text, "TIME from 0");
  else
    snprintf(range.text, sizeof range.text, "%s%s to %s%s",
             key->type == THUD_KEY_EVENT ? "TIME from 0, X and Y " : "", least.text,
             key->below_most ? "below " : "", most.text);
  return range;
}
