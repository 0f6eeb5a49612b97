/* The proved gate, for a solver of your own. It needs -lm alone.

   It accepts a state that is finite, has no vertex behind an exact wall and no clamped vertex moved,
   and whose computed energy has not risen beyond the slack. It does not test that one state follows
   from the last by the equations of motion. */
#ifndef THUD_GATE_H
#define THUD_GATE_H

#include <thud/base.h>
#include <thud/simulation.h>
#include <thud/world.h>

typedef struct thud_gate thud_gate;

/* Opens the gate on the world's first state. The world may be freed at once. */
THUD_API thud_status thud_gate_create(const thud_world *world, thud_gate **gate, thud_error *error);
THUD_API void thud_gate_free(thud_gate *gate);

/* A state has `dimension` components for each of the world's vertices, in m and m/s. THUD_REJECTED
   comes with a message that gives the place and size of the fault, and changes nothing. */

/* Starts again from this state, whatever its energy. */
THUD_API thud_status thud_gate_set_state(thud_gate *gate, const double *positions,
                                         const double *velocities, thud_error *error);

/* Judges the state that comes after the last accepted one. */
THUD_API thud_status thud_gate_accept_state(thud_gate *gate, const double *positions,
                                            const double *velocities, thud_error *error);

/* Of the last accepted state. `step` counts the states since the start, and `numerical_loss` is all
   the energy lost. The time, and what only a solver knows, are 0. */
THUD_API const thud_report *thud_gate_report(const thud_gate *gate);

#endif
