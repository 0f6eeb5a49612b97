#include "core/gate/measure.h"
#ifdef __FRAMAC__
#include "proofs/body/lemmas.h"
#endif

/* A sum that carries its rounding errors along. A plain sum of a million equal terms can drift by
   as much as the slack. */
typedef struct {
  double value, error;
} sum;

/*@ logic real Total(sum s) = s.value + s.error; */

/*@ terminates \true;
    assigns \nothing;
    ensures adds: Total(\result) == Total(s) + term;
*/
static sum add(sum s, double term) {
  const double value = s.value + term;
  return (sum){value, s.error + ((s.value - value) + term)};
}

typedef struct {
  double kinetic, contact, gravity, travel, altitude, penetration;
} vertex_sums;

/*@ requires Readable(model, x) && Readable(model, v) && model->vertex_count >= 0;
    terminates \true;
    assigns \nothing;
    ensures kinetic: \result.kinetic == Kinetic(model, v, model->vertex_count);
    ensures contact: \result.contact == Contact(model, x, model->vertex_count);
    ensures gravity: \result.gravity == Gravity(model, x, model->vertex_count);
    ensures sizes:   \result.travel == Travel(model, x, model->vertex_count) &&
                     \result.altitude == Altitude(model, x, model->vertex_count);
*/
static vertex_sums sum_vertices(const thud_model *model, const thud_vec2 *x, const thud_vec2 *v) {
  sum kinetic = {0.0, 0.0}, contact = {0.0, 0.0}, gravity = {0.0, 0.0};
  double travel = 0.0, altitude = 0.0, penetration = 0.0;
  //@ ghost lemma_empty_sums(model, x, v);
  /*@ loop invariant 0 <= i <= model->vertex_count;
      loop invariant kinetic: Total(kinetic) == Kinetic(model, v, i);
      loop invariant contact: Total(contact) == Contact(model, x, i);
      loop invariant gravity: Total(gravity) == Gravity(model, x, i);
      loop invariant sizes:   travel == Travel(model, x, i) && altitude == Altitude(model, x, i);
      loop assigns i, kinetic, contact, gravity, travel, altitude, penetration;
      loop variant model->vertex_count - i;
  */
  for (int i = 0; i < model->vertex_count; i++) {
    //@ ghost lemma_next_vertex(model, x, v, i);
    const double mass = model->masses[i], weight = mass * model->gravity;
    const double gap = thud_gap(model->floor, x[i]), rise = x[i].y - model->start[i].y;
    kinetic = add(kinetic, thud_half_square(mass, v[i].x) + thud_half_square(mass, v[i].y));
    contact = add(contact, thud_spring_energy(model->stiffness * mass, gap));
    gravity = add(gravity, weight * rise);
    travel += weight * thud_magnitude(rise);
    altitude += weight * thud_magnitude(x[i].y);
    penetration = thud_larger(penetration, thud_depth(gap));
  }
  return (vertex_sums){.kinetic = kinetic.value + kinetic.error,
                       .contact = contact.value + contact.error,
                       .gravity = gravity.value + gravity.error,
                       .travel = travel,
                       .altitude = altitude,
                       .penetration = penetration};
}

typedef struct {
  double elastic, min_det_f;
} element_sums;

/*@ requires Readable(model, x);
    requires always_indices: ValidIndices(model);
    terminates \true;
    assigns \nothing;
    ensures elastic: \result.elastic == Elastic(model, x, model->element_count);
*/
static element_sums sum_elements(const thud_model *model, const thud_vec2 *x) {
  sum elastic = {0.0, 0.0};
  double min_det_f = DBL_MAX;
  //@ ghost lemma_empty_sums(model, x, x);
  /*@ loop invariant 0 <= t <= model->element_count;
      loop invariant elastic: Total(elastic) == Elastic(model, x, t);
      loop assigns t, elastic, min_det_f;
      loop variant model->element_count - t;
  */
  for (int t = 0; t < model->element_count; t++) {
    //@ ghost lemma_next_element(model, x, t);
    const thud_element *e = &model->elements[t];
    const thud_mat2 f = thud_deformation(e, x[e->a], x[e->b], x[e->c]);
    /*@ ghost lemma_element_energy(model->lame, e, x[e->a], x[e->b], x[e->c],
                                   f.xx, f.xy, f.yx, f.yy); */
    elastic = add(elastic, e->area * thud_energy_density(model->lame, f));
    const double det = thud_det(f);
    min_det_f = min_det_f < det ? min_det_f : det;
  }
  return (element_sums){elastic.value + elastic.error, min_det_f};
}

thud_measure thud_measure_state(const thud_model *model, const thud_vec2 *x, const thud_vec2 *v) {
  const vertex_sums vertices = sum_vertices(model, x, v);
  const element_sums elements = sum_elements(model, x);
  //@ ghost lemma_signs(model, x, v);
  const double stored = vertices.kinetic + elements.elastic + vertices.contact;
  /* What the solver may be off by, then what binary64 cannot resolve of heights and of strains. */
  const double slack = 0x1p-34 * (stored + vertices.travel) + 0x1p-49 * vertices.altitude +
                       0x1p-61 * (model->lame.mu + model->lame.lambda) * model->area;
  return (thud_measure){.kinetic = vertices.kinetic,
                        .elastic = elements.elastic,
                        .contact = vertices.contact,
                        .gravity = vertices.gravity,
                        .total = stored + vertices.gravity,
                        .penetration = vertices.penetration,
                        .min_det_f = elements.min_det_f,
                        .slack = slack};
}
