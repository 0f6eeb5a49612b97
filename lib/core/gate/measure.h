/* The energies of a state, computed from its positions and velocities alone. */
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

/*@ predicate Measures{L}(thud_measure s, thud_model *m, double *x, double *v) =
      s.kinetic == Kinetic(m, v, m->vertex_count) && s.elastic == Elastic(m, x) &&
      s.contact == Contact(m, x, m->vertex_count) && s.gravity == Gravity(m, x, m->vertex_count) &&
      s.total == TotalEnergy(m, x, v) && s.slack == Slack(m, x, v) &&
      s.penetration == Penetration(m, x, m->plane_count) &&
      s.min_det_f == LeastDeterminant(m, x, m->cell_count);
*/

/*@ requires Readable(model, x) && Readable(model, v) && ValidIndices(model);
    requires physics: ValidPhysics(model);
    terminates \true;
    assigns \nothing;
    ensures sums:    Measures(\result, model, x, v);
    ensures signs:   \result.kinetic >= 0 && \result.elastic >= 0;
    ensures springs: SpringsWithin(model, x, \result.contact);
*/
thud_measure thud_measure_state(const thud_model *model, const double *x, const double *v);

#endif
