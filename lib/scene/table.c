/* The tables of keys and of sections. */
#include "scene/keys.h"
#include "scene/text.h"

#include <stddef.h>

#define RANGE(least, most) (&(const thud_range){least, most, false})
#define EITHER_SIGN(limit) RANGE(-(limit), limit)

// clang-format off
const thud_key thud_keys[] = {
  {"ball.radius", 1, THUD_FOR_BALL, THUD_KEY_NUMBER, NULL, "m",
   "Radius of the ball", .range = RANGE(THUD_BALL_MIN_RADIUS, THUD_BALL_MAX_RADIUS)},
  {"ball.mass", 1, THUD_FOR_BALL, THUD_KEY_NUMBER, NULL, "kg",
   "Mass of the ball", .range = RANGE(THUD_BALL_MIN_MASS, THUD_BALL_MAX_MASS)},
  {"ball.position", 1, THUD_FOR_BALL, THUD_KEY_VECTOR, NULL, "m",
   "Centre at the start; the floor is y = 0, so y is at least the radius",
   .range = EITHER_SIGN(THUD_BALL_MAX_COORDINATE)},
  {"ball.velocity", 1, THUD_FOR_BALL, THUD_KEY_VECTOR, "0 0", "m/s",
   "Velocity at the start", .range = EITHER_SIGN(THUD_BALL_MAX_SPEED)},
  {"ball.restitution", 1, THUD_FOR_BALL, THUD_KEY_NUMBER, NULL, "",
   "Outgoing over incoming speed at an impact", .range = RANGE(0, 1)},
  {"ball.rest_speed", 1, THUD_FOR_BALL, THUD_KEY_NUMBER, "0", "m/s",
   "An impact no faster than this ends in rest", .range = RANGE(0, THUD_BALL_MAX_SPEED)},

  {"body.grid", 1, THUD_FOR_GRID, THUD_KEY_GRID, NULL, "",
   "Vertices along x and y of a rectangle; a third number makes a box, and the scene 3D",
   .range = RANGE(2, 0.5 * THUD_MAX_VERTICES), .instead = "body.mesh"},
  {"body.size", 1, THUD_FOR_GRID, THUD_KEY_VECTOR, NULL, "m",
   "Lengths of the grid's sides", .range = &thud_range_length},
  {"body.center", 1, THUD_FOR_GRID, THUD_KEY_VECTOR, NULL, "m",
   "Centre of the grid", .range = &thud_range_coordinate},
  {"body.mesh", 1, THUD_FOR_MESH, THUD_KEY_PATH, NULL, "",
   "Gmsh file, relative to the scene file; in an override, to the working directory",
   .instead = "body.grid"},
  {"body.scale", 1, THUD_FOR_MESH, THUD_KEY_NUMBER, "1", "m",
   "Length of the mesh file's unit", .range = &thud_range_length},
  {"body.offset", 1, THUD_FOR_MESH, THUD_KEY_VECTOR, "0 0", "m",
   "Added to each node after scaling", .range = &thud_range_coordinate},
  {"body.velocity", 1, THUD_FOR_BODY, THUD_KEY_VECTOR, "0 0", "m/s",
   "Velocity of the centre of mass at the start", .range = &thud_range_speed},
  {"body.angle", 1, THUD_FOR_BODY, THUD_KEY_NUMBER, "0", "degrees",
   "Turn at the start, counter-clockwise about the centre of mass", .range = &thud_range_angle},
  {"body.axis", 2, THUD_FOR_3D, THUD_KEY_AXIS, "0 0 1", "",
   "Axis of that turn, by the right-hand rule; of any length but 0",
   .range = &thud_range_coordinate},
  {"body.spin", 1, THUD_FOR_BODY, THUD_KEY_SPIN, "0", "rad/s",
   "Angular velocity at the start: counter-clockwise in 2D, and a vector in 3D",
   .range = &thud_range_speed},
  {"body.material", 2, THUD_FOR_BODY, THUD_KEY_NAME, NULL, "",
   "The [material.NAME] of the cells that no group gives one; by default the plain [material]",
   .names = "material"},
  {"body.plane", 2, THUD_FOR_2D, THUD_KEY_CHOICE, "strain", "",
   "Plane strain is a slice of a long prism, and plane stress a thin plate",
   .choices = {[THUD_PLANE_STRAIN] = "strain", [THUD_PLANE_STRESS] = "stress"}},
  {"body.thickness", 2, THUD_FOR_2D, THUD_KEY_NUMBER, "1", "m",
   "Depth of the body; masses, forces and energies are in proportion to it",
   .range = &thud_range_length},

  {"material.model", 1, THUD_FOR_BODY, THUD_KEY_CHOICE, "stable-neo-hookean", "",
   "Energy density; only the stable one has the stated constants",
   .choices = {[THUD_STABLE_NEO_HOOKEAN] = "stable-neo-hookean",
               [THUD_MACKLIN_MUELLER_NEO_HOOKEAN] = "macklin-mueller-neo-hookean"}},
  {"material.young", 1, THUD_FOR_BODY, THUD_KEY_NUMBER, NULL, "Pa",
   "Young's modulus", .range = &thud_range_young},
  {"material.poisson", 1, THUD_FOR_BODY, THUD_KEY_NUMBER, NULL, "",
   "Poisson's ratio", .range = &thud_range_poisson},
  {"material.density", 1, THUD_FOR_BODY, THUD_KEY_NUMBER, NULL, "kg/m^3",
   "Density", .range = &thud_range_density},
  {"material.damping", 2, THUD_FOR_BODY, THUD_KEY_NUMBER, "0", "s",
   "The viscosity is this times the stiffness", .range = &thud_range_damping},
  {"material.locking", 2, THUD_FOR_BODY, THUD_KEY_CHOICE, "prevent", "",
   "Whether cells of the stable model may grow too stiff as Poisson's ratio nears 0.5",
   .choices = {[THUD_LOCKING_PREVENT] = "prevent", [THUD_LOCKING_ALLOW] = "allow"},
   .formerly = "allow"},

  {"world.gravity", 1, THUD_FOR_BALL, THUD_KEY_NUMBER, "9.81", "m/s^2",
   "Acceleration along -y", .range = RANGE(THUD_BALL_MIN_GRAVITY, THUD_BALL_MAX_GRAVITY)},
  {"world.gravity", 1, THUD_FOR_BODY, THUD_KEY_NUMBER, "9.81", "m/s^2",
   "Acceleration along -y", .range = &thud_range_gravity},

  {"floor.point", 1, THUD_FOR_FLOOR, THUD_KEY_VECTOR, "0 0", "m",
   "A point of the floor", .range = &thud_range_coordinate},
  {"floor.normal", 1, THUD_FOR_FLOOR, THUD_KEY_VECTOR, "0 1", "",
   "Points out of the floor; of any length but 0", .range = &thud_range_coordinate},
  {"floor.contact", 1, THUD_FOR_BODY, THUD_KEY_CHOICE, "exact", "",
   "Exact contact lets no vertex below the floor, penalty uses springs, and none means no floor",
   .choices = {[THUD_CONTACT_EXACT] = "exact", [THUD_CONTACT_PENALTY] = "penalty",
               [THUD_CONTACT_NONE] = "none"},
   .choice_formats = {[THUD_CONTACT_NONE] = 2}},
  {"floor.stiffness", 1, THUD_FOR_PENALTY, THUD_KEY_NUMBER, NULL, "1/s^2",
   "A vertex's spring is this times its mass", .range = &thud_range_stiffness},
  {"floor.friction", 1, THUD_FOR_FLOOR, THUD_KEY_NUMBER, "0", "",
   "Coulomb's coefficient", .range = &thud_range_friction},

  {"clamp.body", 2, THUD_FOR_BODY, THUD_KEY_NAME, NULL, "",
   "The body that the clamp holds; by default the plain [body]", .names = "body"},
  {"clamp.group", 2, THUD_FOR_MESH, THUD_KEY_NAME, NULL, "",
   "Holds still the vertices of this physical group of the mesh", .instead = "clamp.box"},
  {"clamp.box", 2, THUD_FOR_BODY, THUD_KEY_BOX, NULL, "m",
   "Holds still the vertices that start in this box: its lower corner, then its upper",
   .range = &thud_range_coordinate, .instead = "clamp.group"},

  {"time.dt", 1, THUD_FOR_ALL, THUD_KEY_NUMBER, NULL, "s",
   "Length of a step", .range = &thud_range_dt},
  {"time.steps", 1, THUD_FOR_ALL, THUD_KEY_COUNT, NULL, "",
   "Number of steps", .range = RANGE(0, THUD_MAX_STEPS), .instead = "time.duration"},
  {"time.duration", 1, THUD_FOR_ALL, THUD_KEY_NUMBER, NULL, "s",
   "Length of the run, rounded up to whole steps", .range = RANGE(0, 1.0e15),
   .instead = "time.steps"},
  {"time.integrator", 1, THUD_FOR_BODY, THUD_KEY_CHOICE, "backward-euler", "",
   "Backward Euler is first order and damps; conserving is second order, but first in exact contact",
   .choices = {[THUD_BACKWARD_EULER] = "backward-euler", [THUD_CONSERVING] = "conserving"}},

  {"solver.preset", 1, THUD_FOR_BODY, THUD_KEY_CHOICE, "converged", "",
   "The tutorial's stops at 8 iterations: Backward Euler, springs, no friction, damping or clamps",
   .choices = {[THUD_PRESET_CONVERGED] = "converged", [THUD_PRESET_TUTORIAL] = "tutorial"}},

  {"output.every", 1, THUD_FOR_ALL, THUD_KEY_COUNT, "1", "",
   "Steps between stored frames", .range = RANGE(1, THUD_MAX_STEPS)},
  {"output.checkpoint", 1, THUD_FOR_ALL, THUD_KEY_NUMBER, "5", "s",
   "Wall time between checkpoints", .range = RANGE(0, 10)},
  {"output.compression", 2, THUD_FOR_ALL, THUD_KEY_COUNT, "0", "",
   "Level of gzip for the stored series; 0 for none", .range = RANGE(0, 9)},

  {"hand.grab", 1, THUD_FOR_BALL, THUD_KEY_EVENT, NULL, "s m m",
   "Takes hold of the ball, and puts its centre at X Y",
   .range = EITHER_SIGN(THUD_BALL_MAX_COORDINATE), .action = THUD_HAND_GRAB},
  {"hand.move", 1, THUD_FOR_BALL, THUD_KEY_EVENT, NULL, "s m m",
   "Moves the held ball to X Y",
   .range = EITHER_SIGN(THUD_BALL_MAX_COORDINATE), .action = THUD_HAND_MOVE},
  {"hand.release", 1, THUD_FOR_BALL, THUD_KEY_INSTANT, NULL, "s",
   "Lets go of the ball, with no velocity", .action = THUD_HAND_RELEASE},
  {0},
};
// clang-format on

const thud_section_kind *thud_section_kind_find(const char *name) {
  static const thud_section_kind kinds[] = {
      {"ball", 1, 0},  {"body", 1, 0},   {"material", THUD_MAX_MATERIALS, 2},
      {"world", 1, 0}, {"floor", 1, 0},  {"clamp", 1000, 2},
      {"time", 1, 0},  {"solver", 1, 0}, {"output", 1, 0},
      {"hand", 1, 0}};
  for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
    if (thud_same_word(name, kinds[i].name))
      return &kinds[i];
  return NULL;
}
