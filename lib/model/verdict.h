/* What the gate has found, for a reader. */
#ifndef THUD_MODEL_VERDICT_H
#define THUD_MODEL_VERDICT_H

#include "core/gate/gate.h"

#include <thud/simulation.h>

/* A state as it was put to the gate, `steps` steps after the last one of the ledger. No steps stand
   for a first state, or a resumed one. */
typedef struct {
  const double *positions, *velocities;
  int steps;
} thud_proposal;

/* Why a state was refused: where, by how much, and what was allowed. */
thud_error thud_explain_verdict(const thud_model *model, const thud_ledger *ledger,
                                thud_proposal state, thud_verdict verdict);

/* Sets the members that the ledger gives. The losses to friction and damping must be there. */
void thud_report_ledger(thud_report *report, const thud_ledger *ledger);

#endif
