#include "core/gate/gate.h"

static bool all_finite(const double *values, int count) {
  for (int k = 0; k < count; k++)
    if (!thud_finite(values[k]))
      return false;
  return true;
}

/* The first test makes a level floor's guarantee independent of how the gap rounds. */
static bool is_clear_of(int dimension, thud_plane plane, thud_vec3 x) {
  const bool level =
      plane.normal.x == 0.0 && plane.normal.y > 0.0 && (dimension == 2 || plane.normal.z == 0.0);
  if (level && !(x.y >= plane.point.y))
    return false;
  return thud_gap(dimension, plane, x) >= 0.0;
}

static bool walls_hold(const thud_model *model, const double *x) {
  for (int p = model->stiffness > 0.0 ? 1 : 0; p < model->plane_count; p++)
    for (int i = 0; i < model->vertex_count; i++)
      if (!is_clear_of(model->dimension, model->planes[p], thud_vector_at(model->dimension, x, i)))
        return false;
  return true;
}

static bool coincide(thud_vec3 a, thud_vec3 b) {
  return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool clamps_hold(const thud_model *model, const double *x, const double *v) {
  const int dimension = model->dimension;
  const thud_vec3 still = {0.0, 0.0, 0.0};
  for (int i = 0; i < model->vertex_count; i++)
    if (model->clamped[i] &&
        !(coincide(thud_vector_at(dimension, x, i), thud_vector_at(dimension, model->start, i)) &&
          coincide(thud_vector_at(dimension, v, i), still)))
      return false;
  return true;
}

static thud_verdict judge_vertices(const thud_model *model, const double *x, const double *v) {
  const int count = model->dimension * model->vertex_count;
  if (!all_finite(x, count) || !all_finite(v, count))
    return THUD_NOT_FINITE;
  if (!walls_hold(model, x))
    return THUD_BEHIND_WALL;
  return clamps_hold(model, x, v) ? THUD_ACCEPTED : THUD_CLAMP_MOVED;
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

thud_verdict thud_gate_open(const thud_model *model, const double *positions,
                            const double *velocities, thud_ledger *ledger) {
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

thud_verdict thud_gate_accept(const thud_model *model, const double *positions,
                              const double *velocities, int steps, thud_ledger *ledger) {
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

thud_verdict thud_gate_resume(const thud_model *model, const double *positions,
                              const double *velocities, double summed_slack, thud_ledger *ledger) {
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
