/* The gate: the solver proposes a state of a body, and only these functions accept one. */
#ifndef THUD_CORE_GATE_H
#define THUD_CORE_GATE_H

#include "core/model.h"

/* What the core computes from a state. Energies are in J. */
typedef struct {
  double kinetic, elastic, contact, gravity, total;
  double penetration; /* Of the deepest vertex, m; 0 if none is below the floor. */
  double min_det_f;
  double slack; /* This state's share of the energy that a step may gain. */
} thud_measure;

/* All that the gate remembers of a run. */
typedef struct {
  thud_measure last; /* Of the last accepted state. */
  double start_total;
  double summed_slack;
} thud_ledger;

typedef enum {
  THUD_ACCEPTED,
  THUD_NOT_FINITE,
  THUD_BELOW_FLOOR,
  THUD_TOO_DEEP,
  THUD_ENERGY_ROSE,
  THUD_ENERGY_ABOVE_START,
  THUD_BAD_HISTORY /* A step count below 1, or a negative summed slack. */
} thud_verdict;

thud_verdict thud_gate_open(const thud_model *model, const thud_vec2 *positions,
                            const thud_vec2 *velocities, thud_ledger *ledger);

thud_verdict thud_gate_accept(const thud_model *model, const thud_vec2 *positions,
                              const thud_vec2 *velocities, int steps, thud_ledger *ledger);

thud_verdict thud_gate_resume(const thud_model *model, const thud_vec2 *positions,
                              const thud_vec2 *velocities, double summed_slack,
                              thud_ledger *ledger);

#endif
