/* A mesh and its settings, turned into the core's model and the first state. No solver is involved,
   so checking or drawing a stored trajectory uses this alone. */
#ifndef THUD_MODEL_BODY_H
#define THUD_MODEL_BODY_H

#include "base/pool.h"
#include "core/body/model.h"

#include <thud/simulation.h>

typedef struct {
  thud_model model; /* Points into the arrays below. */
  thud_element *elements;
  double *masses;
  thud_vec2 *start, *start_velocity;
  thud_pool pool;
} thud_prepared_body;

/* On failure there is nothing to release. */
thud_status thud_body_init(thud_prepared_body *body, const thud_mesh *mesh,
                           const thud_settings *settings, thud_error *error);
void thud_body_release(thud_prepared_body *body);

#endif
