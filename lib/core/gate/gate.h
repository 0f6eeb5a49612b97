/* The gate: the solver proposes a state, and only these functions accept one. */
#ifndef THUD_CORE_GATE_GATE_H
#define THUD_CORE_GATE_GATE_H

#include "core/gate/measure.h"
#ifdef __FRAMAC__
#include "proofs/body/gate_logic.h"
#endif

/* All that the gate remembers of a run. */
typedef struct {
  thud_measure last; /* Of the last accepted state. */
  double start_total;
  double summed_slack;
} thud_ledger;

/* A state with several faults gets the first. THUD_TOO_DEEP is a rise of energy too. */
typedef enum {
  THUD_ACCEPTED,
  THUD_NOT_FINITE,
  THUD_BEHIND_WALL,
  THUD_CLAMP_MOVED,
  THUD_TOO_DEEP, /* The springs alone hold more than the start and the fall can supply. */
  THUD_ENERGY_ROSE,
  THUD_ENERGY_ABOVE_START,
  THUD_BAD_HISTORY /* A step count below 1, or a negative summed slack. */
} thud_verdict;

/* Starts a ledger from the first state. */
/*@ requires Readable(model, positions) && Readable(model, velocities) && \valid(ledger);
    requires always_indices: ValidIndices(model);
    requires physics:        ValidPhysics(model);
    terminates \true;
    assigns *ledger;
    ensures always_untouched: \result != THUD_ACCEPTED ==> *ledger == \old(*ledger);
    ensures binary64_finite: \result == THUD_ACCEPTED ==>
      \old(FiniteState(model, positions, velocities)) && FiniteMeasure(ledger->last);
    ensures binary64_nonpenetration: \result == THUD_ACCEPTED ==>
      \old(NoneBehindWalls(model, positions));
    ensures always_clamps: \result == THUD_ACCEPTED ==>
      \old(ClampsHold(model, positions, velocities, model->vertex_count));
    ensures supported: \result == THUD_ACCEPTED ==> \old(Supported(model, positions, velocities));
    ensures true_energy: \result == THUD_ACCEPTED ==>
      Measures{Old}(ledger->last, model, positions, velocities);
    ensures complete: \old(Admissible(model, positions, velocities)) ==> \result == THUD_ACCEPTED;
    ensures starts: \result == THUD_ACCEPTED ==>
      ledger->start_total == ledger->last.total && ledger->summed_slack == 0;
*/
thud_verdict thud_gate_open(const thud_model *model, const double *positions,
                            const double *velocities, thud_ledger *ledger);

/* Judges the state that comes `steps` steps after the last accepted one. */
/*@ requires Readable(model, positions) && Readable(model, velocities) && \valid(ledger);
    requires always_indices: ValidIndices(model);
    requires physics:        ValidPhysics(model);
    terminates \true;
    assigns ledger->last, ledger->summed_slack;
    ensures always_untouched: \result != THUD_ACCEPTED ==> *ledger == \old(*ledger);
    ensures binary64_finite: \result == THUD_ACCEPTED ==>
      \old(FiniteState(model, positions, velocities)) && FiniteMeasure(ledger->last);
    ensures binary64_nonpenetration: \result == THUD_ACCEPTED ==>
      \old(NoneBehindWalls(model, positions));
    ensures always_clamps: \result == THUD_ACCEPTED ==>
      \old(ClampsHold(model, positions, velocities, model->vertex_count));
    ensures supported: \result == THUD_ACCEPTED ==> \old(Supported(model, positions, velocities));
    ensures binary64_no_rise: \result == THUD_ACCEPTED ==>
      \let slack = StepSlack((double)steps, \old(ledger->last.slack), ledger->last);
      AtMost(ledger->last, \old(ledger->last.total), slack) &&
      Identical(ledger->summed_slack, \add_double(\old(ledger->summed_slack), slack));
    ensures binary64_below_start: \result == THUD_ACCEPTED ==>
      WithinBudget(ledger->last, ledger->start_total, ledger->summed_slack);
    ensures true_energy: \result == THUD_ACCEPTED ==>
      Measures{Old}(ledger->last, model, positions, velocities);
    ensures no_rise: \result == THUD_ACCEPTED ==>
      \let slack = \old(steps * (ledger->last.slack + Slack(model, positions, velocities)));
      \old(TotalEnergy(model, positions, velocities)) <= \old(ledger->last.total) + slack &&
      ledger->summed_slack == \old(ledger->summed_slack) + slack;
    ensures below_start: \result == THUD_ACCEPTED ==>
      \old(TotalEnergy(model, positions, velocities)) <= ledger->start_total + ledger->summed_slack;
    ensures complete:
      \let slack = \old(steps * (ledger->last.slack + Slack(model, positions, velocities)));
      \let budget = \old(ledger->start_total + ledger->summed_slack) + slack;
      \let energy = \old(TotalEnergy(model, positions, velocities));
      steps >= 1 && \old(Admissible(model, positions, velocities)) && Bounded(budget) &&
      energy <= \old(ledger->last.total) + slack && energy <= budget ==> \result == THUD_ACCEPTED;
    ensures depth_bound: \result == THUD_ACCEPTED ==> SpringsWithin{Old}(model, positions,
      ledger->start_total + ledger->summed_slack - ledger->last.gravity);
*/
thud_verdict thud_gate_accept(const thud_model *model, const double *positions,
                              const double *velocities, int steps, thud_ledger *ledger);

/* After thud_gate_open, takes up a stored state and the slack that its run had summed. The state
   before it is gone, so its energy is judged against the start alone. */
/*@ requires Readable(model, positions) && Readable(model, velocities) && \valid(ledger);
    requires always_indices: ValidIndices(model);
    requires physics:        ValidPhysics(model);
    terminates \true;
    assigns ledger->last, ledger->summed_slack;
    ensures always_untouched: \result != THUD_ACCEPTED ==> *ledger == \old(*ledger);
    ensures binary64_finite: \result == THUD_ACCEPTED ==>
      \old(FiniteState(model, positions, velocities)) && FiniteMeasure(ledger->last);
    ensures binary64_nonpenetration: \result == THUD_ACCEPTED ==>
      \old(NoneBehindWalls(model, positions));
    ensures always_clamps: \result == THUD_ACCEPTED ==>
      \old(ClampsHold(model, positions, velocities, model->vertex_count));
    ensures supported: \result == THUD_ACCEPTED ==> \old(Supported(model, positions, velocities));
    ensures binary64_below_start: \result == THUD_ACCEPTED ==>
      Identical(ledger->summed_slack, summed_slack) &&
      WithinBudget(ledger->last, ledger->start_total, ledger->summed_slack);
    ensures true_energy: \result == THUD_ACCEPTED ==>
      Measures{Old}(ledger->last, model, positions, velocities);
    ensures complete: \let budget = \old(ledger->start_total) + summed_slack;
      summed_slack >= 0 && \old(Admissible(model, positions, velocities)) && Bounded(budget) &&
      \old(TotalEnergy(model, positions, velocities)) <= budget ==> \result == THUD_ACCEPTED;
    ensures depth_bound: \result == THUD_ACCEPTED ==> SpringsWithin{Old}(model, positions,
      ledger->start_total + ledger->summed_slack - ledger->last.gravity);
*/
thud_verdict thud_gate_resume(const thud_model *model, const double *positions,
                              const double *velocities, double summed_slack, thud_ledger *ledger);

#endif
