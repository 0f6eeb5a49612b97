/* The energies of a state of a body, computed from its positions and velocities alone. */
#ifndef THUD_CORE_GATE_MEASURE_H
#define THUD_CORE_GATE_MEASURE_H

#include "core/body/kinematics.h"
#ifdef __FRAMAC__
#include "proofs/body/logic.h"
#endif

/* Energies are in J. */
typedef struct {
  double kinetic, elastic, contact, gravity, total;
  double penetration; /* Of the deepest vertex, m; 0 if none is behind a plane. */
  double min_det_f;
  double slack; /* This state's share of the energy that a step may gain. */
} thud_measure;

/*@ predicate Measures{L}(thud_measure s, thud_model *m, thud_vec2 *x, thud_vec2 *v) =
      s.kinetic == Kinetic(m, v, m->vertex_count) && s.elastic == Elastic(m, x, m->element_count) &&
      s.contact == Contact(m, x, m->vertex_count) && s.gravity == Gravity(m, x, m->vertex_count) &&
      s.total == TotalEnergy(m, x, v) && s.slack == Slack(m, x, v);
*/

/*@ requires Readable(model, x) && Readable(model, v);
    requires always_indices: ValidIndices(model);
    requires physics:        ValidPhysics(model);
    terminates \true;
    assigns \nothing;
    ensures sums:    Measures(\result, model, x, v);
    ensures springs: SpringsWithin(model, x, \result.total - \result.gravity);
*/
thud_measure thud_measure_state(const thud_model *model, const double *x, const double *v);

#endif
