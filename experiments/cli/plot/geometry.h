/* Points, boxes and the camera. A point of a body in two dimensions has z = 0. */
#ifndef THUD_CLI_PLOT_GEOMETRY_H
#define THUD_CLI_PLOT_GEOMETRY_H

#include <math.h>
#include <thud/base.h>

/* a + s b */
static inline thud_vec3 add_scaled(thud_vec3 a, double s, thud_vec3 b) {
  return (thud_vec3){a.x + s * b.x, a.y + s * b.y, a.z + s * b.z};
}

static inline thud_vec3 difference(thud_vec3 a, thud_vec3 b) {
  return add_scaled(a, -1, b);
}

static inline double dot(thud_vec3 a, thud_vec3 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline thud_vec3 cross(thud_vec3 a, thud_vec3 b) {
  return (thud_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double length(thud_vec3 a) {
  return hypot(hypot(a.x, a.y), a.z);
}

static inline thud_vec3 unit(thud_vec3 a) {
  const double size = length(a);
  return (thud_vec3){a.x / size, a.y / size, a.z / size};
}

/* Three orthonormal directions, right-handed. As a camera it is orthographic, and looks along
   minus `toward`. */
typedef struct {
  thud_vec3 right, up, toward;
} basis;

/* `up` is as near to the hint as it can be. */
static inline basis basis_facing(thud_vec3 toward, thud_vec3 hint) {
  const thud_vec3 right = unit(cross(hint, toward));
  return (basis){right, cross(unit(toward), right), unit(toward)};
}

static inline thud_vec3 project(const basis *onto, thud_vec3 p) {
  return (thud_vec3){dot(p, onto->right), dot(p, onto->up), dot(p, onto->toward)};
}

typedef struct {
  double left, right, bottom, top; /* m */
} box;

#define EMPTY_BOX ((box){INFINITY, -INFINITY, INFINITY, -INFINITY})

static inline box box_union(box a, box b) {
  return (box){fmin(a.left, b.left), fmax(a.right, b.right), fmin(a.bottom, b.bottom),
               fmax(a.top, b.top)};
}

/* Grows the box to hold a point's x and y. */
static inline box box_with(box b, thud_vec3 p) {
  return box_union(b, (box){p.x, p.x, p.y, p.y});
}

static inline box box_grown(box b, double margin) {
  return (box){b.left - margin, b.right + margin, b.bottom - margin, b.top + margin};
}

/* Its longer side. */
static inline double box_size(box b) {
  return fmax(b.right - b.left, b.top - b.bottom);
}

#endif
