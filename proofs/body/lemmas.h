/* The sums of proofs/body/logic.h, one term at a time, and the signs that follow by induction. A
   ghost function is a lemma that is applied by calling it, and its loop is the induction. */
#ifndef THUD_PROOFS_BODY_LEMMAS_H
#define THUD_PROOFS_BODY_LEMMAS_H

#include "proofs/body/logic.h"

/*@ ghost
  /@ terminates \true;
     assigns \nothing;
     ensures zero: Kinetic(m, v, 0) == 0 && Elastic(m, x, 0) == 0 && Contact(m, x, 0) == 0 &&
                   Gravity(m, x, 0) == 0 && Travel(m, x, 0) == 0 && Altitude(m, x, 0) == 0;
  @/
  void lemma_empty_sums(const thud_model *m, const thud_vec2 *x, const thud_vec2 *v) {}

  /@ requires i >= 0;
     terminates \true;
     assigns \nothing;
     ensures kinetic: Kinetic(m, v, i + 1) == Kinetic(m, v, i) + VertexKinetic(m, v, i);
     ensures contact: Contact(m, x, i + 1) == Contact(m, x, i) + VertexSpring(m, x, i);
     ensures gravity: Gravity(m, x, i + 1) == Gravity(m, x, i) + Weight(m, i) * Rise(m, x, i);
     ensures travel:
       Travel(m, x, i + 1) == Travel(m, x, i) + Weight(m, i) * Magnitude(Rise(m, x, i));
     ensures altitude:
       Altitude(m, x, i + 1) == Altitude(m, x, i) + Weight(m, i) * Magnitude(x[i].y);
  @/
  void lemma_next_vertex(const thud_model *m, const thud_vec2 *x, const thud_vec2 *v, int i) {}

  /@ requires 0 <= t < m->element_count;
     requires always_indices: ValidIndices(m);
     terminates \true;
     assigns \nothing;
     ensures always_corners: ValidCorners(m->elements + t, m->vertex_count);
     ensures elastic: Elastic(m, x, t + 1) == Elastic(m, x, t) + TriangleEnergy(m, x, t);
  @/
  void lemma_next_element(const thud_model *m, const thud_vec2 *x, int t) {}

  /@ requires weight: weight >= 0;
     terminates \true;
     assigns \nothing;
     ensures nonnegative: HalfSquare(weight, x) >= 0;
  @/
  void lemma_square(double weight, double x) {}

  /@ requires lame: ValidLame(lame) && area > 0;
     terminates \true;
     assigns \nothing;
     ensures nonnegative: area * PsiOf(lame, xx, xy, yx, yy) >= 0;
  @/
  void lemma_psi_sign(thud_lame lame, double area, double xx, double xy, double yx, double yy) {
    lemma_square(area * lame.mu, xx - yy);
    lemma_square(area * lame.mu, xy + yx);
    lemma_square(area * lame.lambda, xx * yy - xy * yx - 1.0);
  }

  /@ requires Readable(m, x) && 0 <= t < m->element_count;
     requires always_corners: ValidCorners(m->elements + t, m->vertex_count);
     requires positive: ValidLame(m->lame) && m->elements[t].area > 0;
     terminates \true;
     assigns \nothing;
     ensures nonnegative: TriangleEnergy(m, x, t) >= 0;
  @/
  void lemma_element_sign(const thud_model *m, const thud_vec2 *x, int t) {
    const thud_element *e = &m->elements[t];
    const thud_vec2 a = x[e->a], b = x[e->b], c = x[e->c];
    lemma_psi_sign(m->lame, e->area, (b.x - a.x) * e->inverse.xx + (c.x - a.x) * e->inverse.yx,
                   (b.x - a.x) * e->inverse.xy + (c.x - a.x) * e->inverse.yy,
                   (b.y - a.y) * e->inverse.xx + (c.y - a.y) * e->inverse.yx,
                   (b.y - a.y) * e->inverse.xy + (c.y - a.y) * e->inverse.yy);
  }

  /@ requires positive: m->masses[i] > 0 && m->stiffness >= 0;
     terminates \true;
     assigns \nothing;
     ensures kinetic: VertexKinetic(m, v, i) >= 0;
     ensures spring:  VertexSpring(m, x, i) >= 0;
  @/
  void lemma_vertex_signs(const thud_model *m, const thud_vec2 *x, const thud_vec2 *v, int i) {}

  /@ requires Readable(m, x);
     requires always_indices: ValidIndices(m);
     requires physics:        ValidPhysics(m);
     terminates \true;
     assigns \nothing;
     ensures kinetic: Kinetic(m, v, m->vertex_count) >= 0;
     ensures elastic: Elastic(m, x, m->element_count) >= 0;
     ensures springs: SpringsWithin(m, x, Contact(m, x, m->vertex_count));
  @/
  void lemma_signs(const thud_model *m, const thud_vec2 *x, const thud_vec2 *v) {
    lemma_empty_sums(m, x, v);
    /@ loop invariant 0 <= i <= m->vertex_count;
       loop invariant signs:   Kinetic(m, v, i) >= 0 && Contact(m, x, i) >= 0;
       loop invariant springs: \forall integer j; 0 <= j < i ==>
         VertexSpring(m, x, j) <= Contact(m, x, i);
       loop assigns i;
       loop variant m->vertex_count - i;
    @/
    for (int i = 0; i < m->vertex_count; i++) {
      lemma_vertex_signs(m, x, v, i);
      lemma_next_vertex(m, x, v, i);
    }
    /@ loop invariant 0 <= t <= m->element_count;
       loop invariant sign: Elastic(m, x, t) >= 0;
       loop assigns t;
       loop variant m->element_count - t;
    @/
    for (int t = 0; t < m->element_count; t++) {
      lemma_next_element(m, x, t);
      lemma_element_sign(m, x, t);
    }
  }
*/

#endif
