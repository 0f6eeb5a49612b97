/* The conserving integrator's balance of angular momentum, over a whole mesh. angular_momentum
   tells whether the cells' forces are those of the shipped kernels, and its clauses hold if so. */
#ifndef THUD_PROOFS_BODY_MOMENTUM_H
#define THUD_PROOFS_BODY_MOMENTUM_H

#include "proofs/body/mean_forces.h"

/*@ // About an axis through the origin: that of the first n vertices, and the moment on them of
    // springs, weights and reactions.
    logic real SpinOf(integer dimension, effect axis, real mass, thud_vec3 x, thud_vec3 v) =
      About(axis, Moment(dimension, Scale(mass, v), x, x));
    logic real AngularMomentum{L}(thud_model *m, effect axis, double *x, double *v, integer n) =
      n <= 0 ? 0 : AngularMomentum(m, axis, x, v, n - 1)
      + SpinOf(m->dimension, axis, m->masses[n - 1], Vertex(m, x, n - 1), Vertex(m, v, n - 1));
    logic real ExternalMoment{L}(step s, effect axis, integer n) =
      n <= 0 ? 0 : ExternalMoment(s, axis, n - 1) + EffectOn(s, axis, n - 1, External(s, n - 1));
    logic real SpinGained{L}(step s, effect axis, integer n) =
      AngularMomentum(s.m, axis, s.x1, s.v1, n) - AngularMomentum(s.m, axis, s.x0, s.v0, n);
    predicate Free{L}(step s) =
      \forall integer i; 0 <= i < s.m->vertex_count ==> External(s, i) == Origin;
*/

/*@ // One component of a moment, from the two other axes a and b.
    logic real Lever(real a0, real b0, real a1, real b1, real fa, real fb) =
      0.5 * (a0 + a1) * fb - 0.5 * (b0 + b1) * fa;
*/

/*@ terminates \true;
    assigns \nothing;
    ensures parts: \forall thud_vec3 f, p, q; \let m = Moment(dimension, f, p, q);
      m.x == (dimension == 2 ? 0 : Lever(p.y, p.z, q.y, q.z, f.y, f.z)) &&
      m.y == (dimension == 2 ? 0 : Lever(p.z, p.x, q.z, q.x, f.z, f.x)) &&
      m.z == Lever(p.x, p.y, q.x, q.y, f.x, f.y);
*/
static void lemma_levers(int dimension) {}

/* u and w are the velocities along a and b. */
/*@ terminates \true;
    assigns \nothing;
    ensures impulse: a1 - a0 == 0.5 * h * (u0 + u1) && b1 - b0 == 0.5 * h * (w0 + w1) ==>
      Lever(a1, b1, a1, b1, mass * u1, mass * w1) - Lever(a0, b0, a0, b0, mass * u0, mass * w0)
      == Lever(a0, b0, a1, b1, mass * (u1 - u0), mass * (w1 - w0));
    ensures scales: \forall real fa, fb;
      Lever(a0, b0, a1, b1, h * fa, h * fb) == h * Lever(a0, b0, a1, b1, fa, fb);
*/
static void lemma_lever(double mass, double h, double a0, double b0, double u0, double w0,
                        double a1, double b1, double u1, double w1) {}

/*@ terminates \true;
    assigns \nothing;
    ensures moment: \forall real fa, fb;
      AdvancesAlong(mass, h, fa, a0, u0, a1, u1) && AdvancesAlong(mass, h, fb, b0, w0, b1, w1) ==>
      Lever(a1, b1, a1, b1, mass * u1, mass * w1) - Lever(a0, b0, a0, b0, mass * u0, mass * w0)
      == h * Lever(a0, b0, a1, b1, fa, fb);
*/
static void lemma_component(double mass, double h, double a0, double b0, double u0, double w0,
                            double a1, double b1, double u1, double w1) {
  lemma_lever(mass, h, a0, b0, u0, w0, a1, b1, u1, w1);
}

/*@ terminates \true;
    assigns \nothing;
    ensures moment: \forall thud_vec3 force; Advances(dimension, mass, h, force, x0, v0, x1, v1) ==>
      SpinOf(dimension, axis, mass, x1, v1) - SpinOf(dimension, axis, mass, x0, v0)
      == h * About(axis, Moment(dimension, force, x0, x1));
*/
static void lemma_turning(int dimension, effect axis, double mass, double h, thud_vec3 x0,
                          thud_vec3 v0, thud_vec3 x1, thud_vec3 v1) {
  lemma_levers(dimension);
  lemma_component(mass, h, x0.y, x0.z, v0.y, v0.z, x1.y, x1.z, v1.y, v1.z);
  lemma_component(mass, h, x0.z, x0.x, v0.z, v0.x, x1.z, x1.x, v1.z, v1.x);
  lemma_component(mass, h, x0.x, x0.y, v0.x, v0.y, x1.x, x1.y, v1.x, v1.y);
}

/*@ requires ValidStep(s) && 0 <= i < s.m->vertex_count;
    requires solved: Solved(s) && s.h > 0 && axis != WORK;
    terminates \true;
    assigns \nothing;
    ensures moment:
      SpinGained(s, axis, i + 1)
      == SpinGained(s, axis, i) + s.h * EffectOn(s, axis, i, Force(s, i));
*/
static void lemma_vertex_moment(step s, effect axis, int i) {
  const int dimension = s.m->dimension;
  //@ assert solved: SolvedAt(s, i);
  lemma_turning(dimension, axis, s.m->masses[i], s.h, thud_vector_at(dimension, s.x0, i),
                thud_vector_at(dimension, s.v0, i), thud_vector_at(dimension, s.x1, i),
                thud_vector_at(dimension, s.v1, i));
}

/*@ requires ValidStep(s);
    requires physics: ValidPhysics(s.m) && s.h > 0;
    requires solved:  Solved(s) && axis != WORK;
    terminates \true;
    assigns \nothing;
    ensures balance: \result != 0 ==> \let n = s.m->vertex_count;
      SpinGained(s, axis, n) == s.h * ExternalMoment(s, axis, n);
    ensures conserves: \result != 0 && Free(s) ==> SpinGained(s, axis, s.m->vertex_count) == 0;
*/
static bool angular_momentum(step s, effect axis) {
  /*@ loop invariant 0 <= i <= s.m->vertex_count;
      loop invariant balance: \let n = s.m->cell_count;
        SpinGained(s, axis, i) == s.h * (ExternalMoment(s, axis, i)
          + MeshEffect(s, axis, s.elastic, n, i) + MeshEffect(s, axis, s.viscous, n, i));
      loop invariant free: Free(s) ==> ExternalMoment(s, axis, i) == 0;
      loop assigns i;
      loop variant s.m->vertex_count - i;
  */
  for (int i = 0; i < s.m->vertex_count; i++) {
    lemma_vertex_moment(s, axis, i);
    lemma_force(s, axis, i);
    lemma_linear(s, axis, i);
  }
  return has_cell_forces(s, axis);
}

#endif
