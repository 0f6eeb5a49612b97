/* The signs of the sums of proofs/body/logic.h. A ghost function is a lemma that is applied by
   calling it, and its loop is the induction. */
#ifndef THUD_PROOFS_BODY_LEMMAS_H
#define THUD_PROOFS_BODY_LEMMAS_H

#include "proofs/body/logic.h"

/*@ ghost
  /@ requires signs: a >= 0 && b >= 0;
     terminates \true;
     assigns \nothing;
     ensures nonnegative: a * b >= 0;
  @/
  void lemma_nonnegative_product(double a, double b) {}

  /@ requires weight: weight >= 0;
     terminates \true;
     assigns \nothing;
     ensures nonnegative: \forall real x; HalfSquare(weight, x) >= 0;
  @/
  void lemma_squares(double weight) {}

  /@ requires Readable(m, x) && ValidIndices(m);
     requires physics: ValidPhysics(m);
     terminates \true;
     assigns \nothing;
     ensures kinetic: Kinetic(m, v, m->vertex_count) >= 0;
     ensures patches: InPatches(m, x, m->patch_count) >= 0;
     ensures springs: SpringsWithin(m, x, Contact(m, x, m->vertex_count));
  @/
  void lemma_signs(const thud_model *m, const double *x, const double *v) {
    /@ loop invariant 0 <= i <= m->vertex_count;
       loop invariant signs:   Kinetic(m, v, i) >= 0 && Contact(m, x, i) >= 0;
       loop invariant springs: \forall integer j; 0 <= j < i ==>
         VertexSpring(m, x, j) <= Contact(m, x, i);
       loop assigns i;
       loop variant m->vertex_count - i;
    @/
    for (int i = 0; i < m->vertex_count; i++) {
      lemma_squares(m->masses[i]);
      lemma_squares(m->stiffness * m->masses[i]);
      /@ assert terms: VertexKinetic(m, v, i) >= 0 && VertexSpring(m, x, i) >= 0; @/
    }
    /@ loop invariant 0 <= p <= m->patch_count;
       loop invariant sign: InPatches(m, x, p) >= 0;
       loop assigns p;
       loop variant m->patch_count - p;
    @/
    for (int p = 0; p < m->patch_count; p++)
      lemma_squares(m->patches[p].bulk * m->patches[p].volume);
  }
*/

#endif
