#include "core/gate/gate.h"

/* The first test makes the level floor's guarantee independent of how the gap rounds. */
/*@ terminates \true;
    assigns \nothing;
    ensures binary64_above: \result != 0 ==> OnOrAbove(floor, x);
*/
static bool is_on_or_above(thud_plane floor, thud_vec2 x) {
  const bool level = floor.normal.x == 0.0 && floor.normal.y > 0.0;
  if (level && !(x.y >= floor.point.y))
    return false;
  return thud_gap(floor, x) >= 0.0;
}

/*@ requires Readable(model, x) && Readable(model, v) && model->vertex_count >= 0;
    terminates \true;
    assigns \nothing;
    ensures binary64_finite:         \result == THUD_ACCEPTED ==> FiniteState(model, x, v);
    ensures binary64_nonpenetration: \result == THUD_ACCEPTED ==> NoneBelowFloor(model, x);
*/
static thud_verdict judge_vertices(const thud_model *model, const thud_vec2 *x,
                                   const thud_vec2 *v) {
  /*@ loop invariant 0 <= i <= model->vertex_count;
      loop invariant binary64_finite: AllFinite(x, i) && AllFinite(v, i);
      loop invariant binary64_above:
        model->exact != 0 ==> \forall integer j; 0 <= j < i ==> OnOrAbove(model->floor, x[j]);
      loop assigns i;
      loop variant model->vertex_count - i;
  */
  for (int i = 0; i < model->vertex_count; i++) {
    if (!thud_finite_point(x[i]) || !thud_finite_point(v[i]))
      return THUD_NOT_FINITE;
    if (model->exact && !is_on_or_above(model->floor, x[i]))
      return THUD_BELOW_FLOOR;
  }
  return THUD_ACCEPTED;
}

/*@ terminates \true;
    assigns \nothing;
    ensures binary64_finite: \result != 0 ==> FiniteMeasure(m);
*/
static bool is_finite(thud_measure m) {
  return thud_finite(m.kinetic) && thud_finite(m.elastic) && thud_finite(m.contact) &&
         thud_finite(m.gravity) && thud_finite(m.total) && thud_finite(m.penetration) &&
         thud_finite(m.min_det_f) && thud_finite(m.slack);
}

/* `ceiling` is what the last state allows, and `budget` what the start allows. */
/*@ terminates \true;
    assigns \nothing;
    ensures within_budget:   \result == THUD_ACCEPTED ==> m.total <= budget;
    ensures binary64_finite: \result == THUD_ACCEPTED ==> FiniteMeasure(m) && \is_finite(budget);
    ensures binary64_within: \result == THUD_ACCEPTED ==>
      \le_double(m.total, ceiling) && \le_double(m.total, budget);
*/
static thud_verdict judge_energy(thud_measure m, double ceiling, double budget) {
  if (!is_finite(m) || !thud_finite(budget))
    return THUD_NOT_FINITE;
  if (m.contact > 0.0 && m.contact + m.gravity > budget)
    return THUD_TOO_DEEP;
  if (!(m.total <= ceiling))
    return THUD_ENERGY_ROSE;
  return m.total <= budget ? THUD_ACCEPTED : THUD_ENERGY_ABOVE_START;
}

thud_verdict thud_gate_open(const thud_model *model, const thud_vec2 *positions,
                            const thud_vec2 *velocities, thud_ledger *ledger) {
  const thud_verdict verdict = judge_vertices(model, positions, velocities);
  if (verdict != THUD_ACCEPTED)
    return verdict;
  /* A start that is not finite shows in the gravitational energy. */
  const thud_measure m = thud_measure_state(model, positions, velocities);
  if (!is_finite(m))
    return THUD_NOT_FINITE;
  ledger->start_total = m.total;
  ledger->summed_slack = 0.0;
  ledger->last = m;
  return THUD_ACCEPTED;
}

thud_verdict thud_gate_accept(const thud_model *model, const thud_vec2 *positions,
                              const thud_vec2 *velocities, int steps, thud_ledger *ledger) {
  if (steps < 1)
    return THUD_BAD_HISTORY;
  thud_verdict verdict = judge_vertices(model, positions, velocities);
  if (verdict != THUD_ACCEPTED)
    return verdict;
  const thud_measure m = thud_measure_state(model, positions, velocities);
  const double slack = steps * (ledger->last.slack + m.slack);
  const double summed_slack = ledger->summed_slack + slack;
  verdict = judge_energy(m, ledger->last.total + slack, ledger->start_total + summed_slack);
  if (verdict != THUD_ACCEPTED)
    return verdict;
  ledger->summed_slack = summed_slack;
  ledger->last = m;
  return THUD_ACCEPTED;
}

thud_verdict thud_gate_resume(const thud_model *model, const thud_vec2 *positions,
                              const thud_vec2 *velocities, double summed_slack,
                              thud_ledger *ledger) {
  if (summed_slack < 0.0)
    return THUD_BAD_HISTORY;
  thud_verdict verdict = judge_vertices(model, positions, velocities);
  if (verdict != THUD_ACCEPTED)
    return verdict;
  const thud_measure m = thud_measure_state(model, positions, velocities);
  verdict = judge_energy(m, m.total, ledger->start_total + summed_slack);
  if (verdict != THUD_ACCEPTED)
    return verdict;
  ledger->summed_slack = summed_slack;
  ledger->last = m;
  return THUD_ACCEPTED;
}
