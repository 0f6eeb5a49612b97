#include <stddef.h>
#include <thud/world.h>

/* Sums offsets from the first vector, so that a body far from the origin keeps its digits. */
thud_vec3 thud_center_of_mass(int dimension, int count, const double *masses,
                              const double *vectors) {
  double center[3] = {0, 0, 0};
  for (int axis = 0; count > 0 && axis < dimension && axis < 3; axis++) {
    double moment = 0, mass = 0;
    for (int i = 0; i < count; i++) {
      moment += masses[i] * (vectors[(ptrdiff_t)i * dimension + axis] - vectors[axis]);
      mass += masses[i];
    }
    center[axis] = vectors[axis] + 1 / mass * moment;
  }
  return (thud_vec3){center[0], center[1], center[2]};
}
