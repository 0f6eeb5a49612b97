/* The conserving integrator's balance of energy, over a whole mesh. conserving_step tells whether
   the step's forces are those of the shipped kernels, and its clauses hold if so. */
#ifndef THUD_PROOFS_BODY_CONSERVING_H
#define THUD_PROOFS_BODY_CONSERVING_H

#include "proofs/body/mean_forces.h"

/*@ requires in_plane: dimension == 2 ==> v0.z == 0 && v1.z == 0;
    terminates \true;
    assigns \nothing;
    ensures work: \forall thud_vec3 force; Advances(dimension, mass, h, force, x0, v0, x1, v1) ==>
      KineticOf(mass, v1) - KineticOf(mass, v0) == Work(dimension, force, x0, x1);
*/
static void lemma_kinetic(int dimension, double mass, double h, thud_vec3 x0, thud_vec3 v0,
                          thud_vec3 x1, thud_vec3 v1) {
  /*@ assert along: \forall real force, from, u0, to, u1;
        AdvancesAlong(mass, h, force, from, u0, to, u1) ==>
        HalfSquare(mass, u1) - HalfSquare(mass, u0) == force * (to - from); */
}

/*@ terminates \true;
    assigns \nothing;
    ensures work: Work(dimension, Vector(0, -weight, 0), from, to)
                  == weight * (from.y - start.y) - weight * (to.y - start.y);
*/
static void lemma_weight(int dimension, double weight, thud_vec3 start, thud_vec3 from,
                         thud_vec3 to) {}

/*@ requires ValidStep(s) && 0 <= i < s.m->vertex_count;
    requires solved: Solved(s);
    terminates \true;
    assigns \nothing;
    ensures kinetic: VertexKinetic(s.m, s.v1, i) - VertexKinetic(s.m, s.v0, i)
                     == EffectOn(s, WORK, i, Force(s, i));
    ensures external: EffectOn(s, WORK, i, External(s, i))
      == EffectOn(s, WORK, i, SpringForce(s, i)) + EffectOn(s, WORK, i, s.reaction[i])
      + Weight(s.m, i) * Rise(s.m, s.x0, i) - Weight(s.m, i) * Rise(s.m, s.x1, i);
*/
static void lemma_vertex_work(step s, int i) {
  const int dimension = s.m->dimension;
  const double mass = s.m->masses[i], weight = mass * s.m->gravity;
  const thud_vec3 from = thud_vector_at(dimension, s.x0, i),
                  to = thud_vector_at(dimension, s.x1, i);
  //@ assert solved: SolvedAt(s, i) && weight == Weight(s.m, i);
  lemma_linear(s, WORK, i);
  lemma_kinetic(dimension, mass, s.h, from, thud_vector_at(dimension, s.v0, i), to,
                thud_vector_at(dimension, s.v1, i));
  lemma_weight(dimension, weight, thud_vector_at(dimension, s.m->start, i), from, to);
  /*@ assert weight: EffectOn(s, WORK, i, Vector(0, -Weight(s.m, i), 0))
                     == weight * Rise(s.m, s.x0, i) - weight * Rise(s.m, s.x1, i); */
}

/*@ logic real ReactionOn{L}(step s, integer i) = EffectOn(s, WORK, i, s.reaction[i]);
    logic real ReactionWork{L}(step s, integer n) =
      n <= 0 ? 0 : ReactionWork(s, n - 1) + ReactionOn(s, n - 1);
    logic real ViscousWork{L}(step s) = OnMesh(s, WORK, s.viscous);
    predicate Idle{L}(step s, integer n) = \forall integer i; 0 <= i < n ==> ReactionOn(s, i) == 0;
    predicate Resist{L}(step s, integer n) =
      \forall integer i; 0 <= i < n ==> ReactionOn(s, i) <= 0;

    // What the first n vertices gain beyond the work of the cells and the reactions.
    logic real Surplus{L}(step s, integer n) =
      Kinetic(s.m, s.v1, n) + Contact(s.m, s.x1, n) + Gravity(s.m, s.x1, n)
      - Kinetic(s.m, s.v0, n) - Contact(s.m, s.x0, n) - Gravity(s.m, s.x0, n) - ReactionWork(s, n)
      - MeshEffect(s, WORK, s.elastic, s.m->cell_count, n)
      - MeshEffect(s, WORK, s.viscous, s.m->cell_count, n);
*/

/*@ requires ValidStep(s);
    requires physics: ValidPhysics(s.m) && s.h > 0;
    requires solved:  Solved(s);
    terminates \true;
    assigns \nothing;
    ensures identity: \result != 0 ==> TotalEnergy(s.m, s.x1, s.v1) - TotalEnergy(s.m, s.x0, s.v0)
                                       == ReactionWork(s, s.m->vertex_count) + ViscousWork(s);
    ensures dissipates: \result != 0 ==> ViscousWork(s) <= 0;
    ensures conserves: \result != 0 && Idle(s, s.m->vertex_count) && Inviscid(s.m) ==>
      TotalEnergy(s.m, s.x1, s.v1) == TotalEnergy(s.m, s.x0, s.v0);
    ensures never_gains: \result != 0 && Resist(s, s.m->vertex_count) ==>
      TotalEnergy(s.m, s.x1, s.v1) <= TotalEnergy(s.m, s.x0, s.v0);
*/
static bool conserving_step(step s) {
  /*@ loop invariant 0 <= i <= s.m->vertex_count;
      loop invariant balance: Surplus(s, i) == 0;
      loop invariant idle:    Idle(s, s.m->vertex_count) ==> ReactionWork(s, i) == 0;
      loop invariant resist:  Resist(s, s.m->vertex_count) ==> ReactionWork(s, i) <= 0;
      loop assigns i;
      loop variant s.m->vertex_count - i;
  */
  for (int i = 0; i < s.m->vertex_count; i++) {
    if (!has_spring_force(s, i))
      return false;
    lemma_vertex_work(s, i);
    lemma_force(s, WORK, i);
  }
  return has_cell_forces(s, WORK);
}

/* The gate holds a clamped vertex at its start, at both ends of a step. */
/*@ requires held: to == from;
    terminates \true;
    assigns \nothing;
    ensures no_work: Work(dimension, reaction, from, to) == 0;
*/
static void clamp(int dimension, thud_vec3 reaction, thud_vec3 from, thud_vec3 to) {}

#endif
