/* The gate: the solver proposes a state of a body, and only these functions accept one. */
#ifndef THUD_CORE_GATE_GATE_H
#define THUD_CORE_GATE_GATE_H

#include "core/gate/measure.h"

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

/*@ predicate AllFinite{L}(thud_vec2 *points, integer n) =
      \forall integer i; 0 <= i < n ==> FiniteVector(points[i]);
    predicate FiniteMeasure(thud_measure m) =
      \is_finite(m.kinetic) && \is_finite(m.elastic) && \is_finite(m.contact) &&
      \is_finite(m.gravity) && \is_finite(m.total) && \is_finite(m.penetration) &&
      \is_finite(m.min_det_f) && \is_finite(m.slack);
    predicate FiniteState{L}(thud_model *m, thud_vec2 *x, thud_vec2 *v) =
      AllFinite(x, m->vertex_count) && AllFinite(v, m->vertex_count);

    predicate OnOrAbove(thud_plane floor, thud_vec2 x) =
      \ge_double(ComputedGap(floor, x), (double)0) &&
      (Level(floor) ==> \ge_double(x.y, floor.point.y));
    predicate NoneBelowFloor{L}(thud_model *m, thud_vec2 *x) =
      m->exact != 0 ==> \forall integer i; 0 <= i < m->vertex_count ==> OnOrAbove(m->floor, x[i]);

    logic double StepSlack(double steps, double last_slack, thud_measure m) =
      \mul_double(steps, \add_double(last_slack, m.slack));
    predicate AtMost(thud_measure m, double total, double slack) =
      \le_double(m.total, \add_double(total, slack));
    predicate WithinBudget(thud_measure m, double start_total, double summed_slack) =
      \is_finite(\add_double(start_total, summed_slack)) && AtMost(m, start_total, summed_slack);
*/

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
      \old(NoneBelowFloor(model, positions));
    ensures true_energy: \result == THUD_ACCEPTED ==>
      Measures{Old}(ledger->last, model, positions, velocities);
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
      \old(NoneBelowFloor(model, positions));
    ensures binary64_no_rise: \result == THUD_ACCEPTED ==>
      \let slack = StepSlack((double)steps, \old(ledger->last.slack), ledger->last);
      AtMost(ledger->last, \old(ledger->last.total), slack) &&
      Identical(ledger->summed_slack, \add_double(\old(ledger->summed_slack), slack));
    ensures binary64_below_start: \result == THUD_ACCEPTED ==>
      WithinBudget(ledger->last, ledger->start_total, ledger->summed_slack);
    ensures true_energy: \result == THUD_ACCEPTED ==>
      Measures{Old}(ledger->last, model, positions, velocities);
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
      \old(NoneBelowFloor(model, positions));
    ensures binary64_below_start: \result == THUD_ACCEPTED ==>
      Identical(ledger->summed_slack, summed_slack) &&
      WithinBudget(ledger->last, ledger->start_total, ledger->summed_slack);
    ensures true_energy: \result == THUD_ACCEPTED ==>
      Measures{Old}(ledger->last, model, positions, velocities);
    ensures depth_bound: \result == THUD_ACCEPTED ==> SpringsWithin{Old}(model, positions,
      ledger->start_total + ledger->summed_slack - ledger->last.gravity);
*/
thud_verdict thud_gate_resume(const thud_model *model, const double *positions,
                              const double *velocities, double summed_slack, thud_ledger *ledger);

#endif
