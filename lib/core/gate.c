#include "core/gate.h"

typedef struct {
  double value, error;
} sum;

static sum add(sum s, double term) {
  const double value = s.value + term;
  return (sum){value, s.error + ((s.value - value) + term)};
}

static bool is_finite(double x) {
  return thud_in_range(-DBL_MAX, x, DBL_MAX);
}

static thud_measure measure(const thud_model *model, const thud_vec2 *x, const thud_vec2 *v) {
  sum kinetic = {0.0, 0.0}, contact = kinetic, gravity = kinetic, elastic = kinetic;
  double travel = 0.0, height = 0.0, penetration = 0.0, min_det_f = DBL_MAX;
  for (int i = 0; i < model->vertex_count; i++) {
    const double mass = model->masses[i], weight = mass * model->gravity;
    const double gap = thud_gap(model->floor, x[i]), rise = x[i].y - model->start[i].y;
    kinetic = add(kinetic, thud_half_square(mass, v[i].x) + thud_half_square(mass, v[i].y));
    contact = add(contact, thud_spring_energy(model->stiffness * mass, gap));
    gravity = add(gravity, weight * rise);
    travel += weight * thud_magnitude(rise);
    height += weight * thud_magnitude(x[i].y);
    penetration = thud_larger(penetration, thud_depth(gap));
  }
  for (int t = 0; t < model->element_count; t++) {
    const thud_element *e = &model->elements[t];
    const thud_mat2 f = thud_deformation(e, x[e->a], x[e->b], x[e->c]);
    elastic = add(elastic, e->area * thud_energy_density(model->lame, f));
    min_det_f = min_det_f < thud_det(f) ? min_det_f : thud_det(f);
  }
  thud_measure m = {.kinetic = kinetic.value + kinetic.error,
                    .elastic = elastic.value + elastic.error,
                    .contact = contact.value + contact.error,
                    .gravity = gravity.value + gravity.error,
                    .penetration = penetration,
                    .min_det_f = min_det_f};
  m.total = m.kinetic + m.elastic + m.contact + m.gravity;
  m.slack = 0x1p-34 * (m.kinetic + m.elastic + m.contact + travel) + 0x1p-49 * height +
            0x1p-61 * (model->lame.mu + model->lame.lambda) * model->area;
  return m;
}

static thud_verdict inspect(const thud_model *model, const thud_vec2 *x, const thud_vec2 *v,
                            thud_measure *m) {
  const thud_plane floor = model->floor;
  for (int i = 0; i < model->vertex_count; i++) {
    if (!is_finite(x[i].x) || !is_finite(x[i].y) || !is_finite(v[i].x) || !is_finite(v[i].y))
      return THUD_NOT_FINITE;
    if (model->exact && !(thud_gap(floor, x[i]) >= 0.0))
      return THUD_BELOW_FLOOR;
  }
  *m = measure(model, x, v);
  return is_finite(m->total) && is_finite(m->slack) ? THUD_ACCEPTED : THUD_NOT_FINITE;
}

static thud_verdict enter(thud_measure m, double ceiling, double summed_slack,
                          thud_ledger *ledger) {
  const double budget = ledger->start_total + summed_slack;
  if (!is_finite(budget))
    return THUD_NOT_FINITE;
  if (m.contact > 0.0 && !(m.contact + m.gravity <= budget))
    return THUD_TOO_DEEP;
  if (!(m.total <= ceiling))
    return THUD_ENERGY_ROSE;
  if (!(m.total <= budget))
    return THUD_ENERGY_ABOVE_START;
  ledger->last = m;
  ledger->summed_slack = summed_slack;
  return THUD_ACCEPTED;
}

thud_verdict thud_gate_open(const thud_model *model, const thud_vec2 *positions,
                            const thud_vec2 *velocities, thud_ledger *ledger) {
  thud_measure m;
  const thud_verdict verdict = inspect(model, positions, velocities, &m);
  if (verdict == THUD_ACCEPTED)
    *ledger = (thud_ledger){m, m.total, 0.0};
  return verdict;
}

thud_verdict thud_gate_accept(const thud_model *model, const thud_vec2 *positions,
                              const thud_vec2 *velocities, int steps, thud_ledger *ledger) {
  if (steps < 1)
    return THUD_BAD_HISTORY;
  thud_measure m;
  const thud_verdict verdict = inspect(model, positions, velocities, &m);
  if (verdict != THUD_ACCEPTED)
    return verdict;
  const double slack = steps * (ledger->last.slack + m.slack);
  return enter(m, ledger->last.total + slack, ledger->summed_slack + slack, ledger);
}

thud_verdict thud_gate_resume(const thud_model *model, const thud_vec2 *positions,
                              const thud_vec2 *velocities, double summed_slack,
                              thud_ledger *ledger) {
  if (summed_slack < 0.0)
    return THUD_BAD_HISTORY;
  thud_measure m;
  const thud_verdict verdict = inspect(model, positions, velocities, &m);
  if (verdict != THUD_ACCEPTED)
    return verdict;
  return enter(m, m.total, summed_slack, ledger);
}
