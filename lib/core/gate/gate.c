#include "core/gate/gate.h"

/*@ requires count >= 0 && \valid_read(values + (0 .. count - 1));
    terminates \true;
    assigns \nothing;
    ensures binary64_finite: \result != 0 ==> AllFinite(values, count);
    ensures complete:        AllBounded(values, count) ==> \result != 0;
*/
static bool all_finite(const double *values, int count) {
  /*@ loop invariant 0 <= k <= count;
      loop invariant binary64_finite: AllFinite(values, k);
      loop assigns k;
      loop variant count - k;
  */
  for (int k = 0; k < count; k++)
    if (!thud_finite(values[k]))
      return false;
  return true;
}

/* The first test makes a level floor's guarantee independent of how the gap rounds. */
/*@ terminates \true;
    assigns \nothing;
    ensures binary64_clear: \result != 0 ==> ClearOf(dimension, plane, x);
    ensures gap:            \result != 0 <==> Gap(dimension, plane, x) >= 0;
*/
static bool is_clear_of(int dimension, thud_plane plane, thud_vec3 x) {
  const thud_vec3 n = plane.normal;
  const bool level = n.x == 0.0 && n.y > 0.0 && (dimension == 2 || n.z == 0.0);
  if (level && !(x.y >= plane.point.y))
    return false;
  return thud_gap(dimension, plane, x) >= 0.0;
}

/*@ requires Readable(model, x) && ValidIndices(model) && 0 <= p < model->plane_count;
    terminates \true;
    assigns \nothing;
    ensures binary64_clear: \result != 0 ==> AllClearOf(model, x, p, model->vertex_count);
    ensures gaps:           \result != 0 <==> GapsHold(model, x, p, model->vertex_count);
*/
static bool wall_holds(const thud_model *model, const double *x, int p) {
  /*@ loop invariant 0 <= i <= model->vertex_count;
      loop invariant binary64_clear: AllClearOf(model, x, p, i);
      loop invariant gaps:           GapsHold(model, x, p, i);
      loop assigns i;
      loop variant model->vertex_count - i;
  */
  for (int i = 0; i < model->vertex_count; i++) {
    const bool clear =
        is_clear_of(model->dimension, model->planes[p], thud_vector_at(model->dimension, x, i));
    //@ assert gap: clear != 0 <==> VertexGap(model, x, p, i) >= 0;
    if (!clear)
      return false;
  }
  return true;
}

/*@ requires Readable(model, x) && ValidIndices(model);
    terminates \true;
    assigns \nothing;
    ensures binary64_clear: \result != 0 ==> NoneBehindWalls(model, x);
    ensures gaps:           \result != 0 <==> WallsHold(model, x);
*/
static bool walls_hold(const thud_model *model, const double *x) {
  const int first = model->stiffness > 0.0 ? 1 : 0;
  /*@ loop invariant first <= p;
      loop invariant binary64_clear:
        \forall integer q; first <= q < p ==> AllClearOf(model, x, q, model->vertex_count);
      loop invariant gaps:
        \forall integer q; first <= q < p ==> GapsHold(model, x, q, model->vertex_count);
      loop assigns p;
      loop variant model->plane_count - p;
  */
  for (int p = first; p < model->plane_count; p++)
    if (!wall_holds(model, x, p))
      return false;
  return true;
}

/*@ terminates \true;
    assigns \nothing;
    ensures always_held: \result != 0 <==> Coincide(x, start) && Still(v);
*/
static bool is_held(thud_vec3 start, thud_vec3 x, thud_vec3 v) {
  return x.x == start.x && x.y == start.y && x.z == start.z && v.x == 0.0 && v.y == 0.0 &&
         v.z == 0.0;
}

/*@ requires Readable(model, x) && Readable(model, v) && ValidIndices(model);
    terminates \true;
    assigns \nothing;
    ensures always_held: \result != 0 <==> ClampsHold(model, x, v, model->vertex_count);
*/
static bool clamps_hold(const thud_model *model, const double *x, const double *v) {
  const int dimension = model->dimension;
  /*@ loop invariant 0 <= i <= model->vertex_count;
      loop invariant always_held: ClampsHold(model, x, v, i);
      loop assigns i;
      loop variant model->vertex_count - i;
  */
  for (int i = 0; i < model->vertex_count; i++)
    if (model->clamped[i] &&
        !is_held(thud_vector_at(dimension, model->start, i), thud_vector_at(dimension, x, i),
                 thud_vector_at(dimension, v, i)))
      return false;
  return true;
}

/*@ requires Readable(model, x) && Readable(model, v) && ValidIndices(model);
    terminates \true;
    assigns \nothing;
    ensures binary64_finite:         \result == THUD_ACCEPTED ==> FiniteState(model, x, v);
    ensures binary64_nonpenetration: \result == THUD_ACCEPTED ==> NoneBehindWalls(model, x);
    ensures always_clamps: \result == THUD_ACCEPTED ==>
      ClampsHold(model, x, v, model->vertex_count);
    ensures supported:     \result == THUD_ACCEPTED ==> Supported(model, x, v);
    ensures complete:      Supported(model, x, v) && BoundedState(model, x, v) ==>
      \result == THUD_ACCEPTED;
*/
static thud_verdict judge_vertices(const thud_model *model, const double *x, const double *v) {
  const int count = model->dimension == 2 ? 2 * model->vertex_count : 3 * model->vertex_count;
  if (!all_finite(x, count) || !all_finite(v, count))
    return THUD_NOT_FINITE;
  if (!walls_hold(model, x))
    return THUD_BEHIND_WALL;
  return clamps_hold(model, x, v) ? THUD_ACCEPTED : THUD_CLAMP_MOVED;
}

/*@ terminates \true;
    assigns \nothing;
    ensures binary64_finite: \result != 0 ==> FiniteMeasure(m);
    ensures complete:        BoundedMeasure(m) ==> \result != 0;
*/
static bool is_finite(thud_measure m) {
  return thud_finite(m.kinetic) && thud_finite(m.elastic) && thud_finite(m.contact) &&
         thud_finite(m.gravity) && thud_finite(m.total) && thud_finite(m.penetration) &&
         thud_finite(m.min_det_f) && thud_finite(m.slack);
}

/* `ceiling` is what the last state allows, and `budget` what the start allows. */
/*@ terminates \true;
    assigns \nothing;
    ensures within:          \result == THUD_ACCEPTED ==> m.total <= ceiling && m.total <= budget;
    ensures complete:        BoundedMeasure(m) && Bounded(budget) &&
      m.contact + m.gravity <= m.total <= ceiling && m.total <= budget ==> \result == THUD_ACCEPTED;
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
