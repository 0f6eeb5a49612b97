/* Arrays that hold `dimension` components for each vertex. The core reads them with
   thud_vector_at; these write them. */
#ifndef THUD_MODEL_VECTORS_H
#define THUD_MODEL_VECTORS_H

#include "core/space.h"

#include <math.h>

static inline void thud_vector_set(int dimension, double *vectors, int i, thud_vec3 value) {
  double *const components = vectors + (ptrdiff_t)dimension * i;
  components[0] = value.x;
  components[1] = value.y;
  if (dimension == 3)
    components[2] = value.z;
}

/* vectors[i] += s value */
static inline void thud_vector_add(int dimension, double *vectors, int i, double s,
                                   thud_vec3 value) {
  thud_vector_set(dimension, vectors, i,
                  thud_add_scaled(thud_vector_at(dimension, vectors, i), s, value));
}

static inline double thud_length(thud_vec3 v) {
  return sqrt(thud_dot(3, v, v));
}

#endif
