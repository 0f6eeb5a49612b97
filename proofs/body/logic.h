/* The energies of a body, as sums over the first n vertices or triangles. */
#ifndef THUD_PROOFS_BODY_LOGIC_H
#define THUD_PROOFS_BODY_LOGIC_H

#include "core/body/model.h"

/*@ logic real VertexKinetic{L}(thud_model *m, thud_vec2 *v, integer i) =
      HalfSquare(m->masses[i], v[i].x) + HalfSquare(m->masses[i], v[i].y);
    logic real VertexSpring{L}(thud_model *m, thud_vec2 *x, integer i) =
      Spring(m->stiffness * m->masses[i], Gap(m->floor, x[i]));
    logic real Weight{L}(thud_model *m, integer i) = m->masses[i] * m->gravity;
    logic real Rise{L}(thud_model *m, thud_vec2 *x, integer i) = x[i].y - m->start[i].y;
    logic real ElementEnergy{L}(thud_lame lame, thud_element *e, thud_vec2 a, thud_vec2 b,
        thud_vec2 c) =
      e->area * PsiOf(lame, AlongX(e, a.x, b.x, c.x), AlongY(e, a.x, b.x, c.x),
                            AlongX(e, a.y, b.y, c.y), AlongY(e, a.y, b.y, c.y));
    logic real TriangleEnergy{L}(thud_model *m, thud_vec2 *x, integer t) =
      \let e = m->elements + t; ElementEnergy(m->lame, e, x[e->a], x[e->b], x[e->c]);

    logic real Kinetic{L}(thud_model *m, thud_vec2 *v, integer n) =
      n <= 0 ? 0 : Kinetic(m, v, n - 1) + VertexKinetic(m, v, n - 1);
    logic real Elastic{L}(thud_model *m, thud_vec2 *x, integer n) =
      n <= 0 ? 0 : Elastic(m, x, n - 1) + TriangleEnergy(m, x, n - 1);
    logic real Contact{L}(thud_model *m, thud_vec2 *x, integer n) =
      n <= 0 ? 0 : Contact(m, x, n - 1) + VertexSpring(m, x, n - 1);
    logic real Gravity{L}(thud_model *m, thud_vec2 *x, integer n) =
      n <= 0 ? 0 : Gravity(m, x, n - 1) + Weight(m, n - 1) * Rise(m, x, n - 1);

    logic real Potential{L}(thud_model *m, thud_vec2 *x) =
      Elastic(m, x, m->element_count) + Contact(m, x, m->vertex_count)
      + Gravity(m, x, m->vertex_count);
    logic real TotalEnergy{L}(thud_model *m, thud_vec2 *x, thud_vec2 *v) =
      Kinetic(m, v, m->vertex_count) + Potential(m, x);

    // The depth bound: k m_i depth_i^2 / 2 <= room, for every vertex.
    predicate SpringsWithin{L}(thud_model *m, thud_vec2 *x, real room) =
      \forall integer i; 0 <= i < m->vertex_count ==> VertexSpring(m, x, i) <= room;

    // Rounding scales with the size of each term, not with their total, which starts at 0.
    logic real Travel{L}(thud_model *m, thud_vec2 *x, integer n) =
      n <= 0 ? 0 : Travel(m, x, n - 1) + Weight(m, n - 1) * Magnitude(Rise(m, x, n - 1));
    logic real Altitude{L}(thud_model *m, thud_vec2 *x, integer n) =
      n <= 0 ? 0 : Altitude(m, x, n - 1) + Weight(m, n - 1) * Magnitude(x[n - 1].y);
    logic real Slack{L}(thud_model *m, thud_vec2 *x, thud_vec2 *v) =
      \let n = m->vertex_count;
      0x1p-34 * (Kinetic(m, v, n) + Elastic(m, x, m->element_count) + Contact(m, x, n)
                 + Travel(m, x, n))
      + 0x1p-49 * Altitude(m, x, n) + 0x1p-61 * (m->lame.mu + m->lame.lambda) * m->area;
*/

/*@ ghost
  /@ requires deformation: IsDeformation(e, a, b, c, xx, xy, yx, yy);
     terminates \true;
     assigns \nothing;
     ensures energy: e->area * PsiOf(lame, xx, xy, yx, yy) == ElementEnergy(lame, e, a, b, c);
  @/
  void lemma_element_energy(thud_lame lame, const thud_element *e, thud_vec2 a, thud_vec2 b,
                            thud_vec2 c, double xx, double xy, double yx, double yy) {}
*/

#endif
