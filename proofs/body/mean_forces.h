/* Whether the forces of a step are those that the shipped kernels give, and what follows if so. */
#ifndef THUD_PROOFS_BODY_MEAN_FORCES_H
#define THUD_PROOFS_BODY_MEAN_FORCES_H

#include "proofs/body/assembly.h"
#include "proofs/body/tension.h"

/*@ predicate Inviscid{L}(thud_model *m) =
      \forall integer k; 0 <= k < m->solid_count ==> m->solids[k].damping == 0;
    logic real CornerEffect(integer dimension, effect u, thud_corners f, thud_corners from,
                            thud_corners to) =
      Effect(dimension, u, f.a, from.a, to.a) + Effect(dimension, u, f.b, from.b, to.b)
      + Effect(dimension, u, f.c, from.c, to.c) + Effect(dimension, u, f.d, from.d, to.d);
    logic real OnCell{L}(step s, effect u, thud_corners f, integer t) =
      CornerEffect(s.m->dimension, u, f, CellCorners(s.m, s.x0, t), CellCorners(s.m, s.x1, t));
*/

/*@ terminates \true;
    assigns \nothing;
    ensures same: \result != 0 <==> a == b;
*/
static bool same_vector(thud_vec3 a, thud_vec3 b) {
  return a.x == b.x && a.y == b.y && a.z == b.z;
}

/*@ terminates \true;
    assigns \nothing;
    ensures same: \result != 0 <==> f == g;
*/
static bool same_forces(thud_corners f, thud_corners g) {
  return same_vector(f.a, g.a) && same_vector(f.b, g.b) && same_vector(f.c, g.c) &&
         same_vector(f.d, g.d);
}

/*@ terminates \true;
    assigns \nothing;
    ensures parts: CornerEffect(dimension, u, f, from, to) == (u == WORK
      ? CornerWork(dimension, f, from, to) : About(u, CornerMoment(dimension, f, from, to)));
*/
static void lemma_corner_effect(int dimension, effect u, thud_corners f, thud_corners from,
                                thud_corners to) {}

/*@ // What a cell's forces give up: its energy, and the work of the tension.
    logic real Release(real volume, real tension, real psi0, real psi1, real det0, real det1) =
      volume * psi0 - volume * psi1 - tension * (volume * (det1 - 1) - volume * (det0 - 1));
    logic real CellRelease(integer dimension, thud_lame lame, real volume, real tension,
                           thud_mat3 from, thud_mat3 to) =
      Release(volume, tension, Psi(dimension, lame, from), Psi(dimension, lame, to),
              Determinant(dimension, from), Determinant(dimension, to));
*/

/*@ requires potentials: from == psi0 + tension * det0 && to == psi1 + tension * det1;
    terminates \true;
    assigns \nothing;
    ensures parts: -volume * (to - from) == Release(volume, tension, psi0, psi1, det0, det1);
*/
static void lemma_release(double volume, double tension, double from, double to, double psi0,
                          double psi1, double det0, double det1) {}

/*@ terminates \true;
    assigns \nothing;
    ensures parts: -volume * (StressPotential(dimension, lame, to, tension)
                              - StressPotential(dimension, lame, from, tension))
                   == CellRelease(dimension, lame, volume, tension, from, to);
*/
static void lemma_cell_release(int dimension, thud_lame lame, double volume, double tension,
                               thud_mat3 from, thud_mat3 to) {
  const double psi0 = thud_energy_density(dimension, lame, from);
  const double psi1 = thud_energy_density(dimension, lame, to);
  const double det0 = thud_determinant(dimension, from), det1 = thud_determinant(dimension, to);
  lemma_release(volume, tension, psi0 + tension * det0, psi1 + tension * det1, psi0, psi1, det0,
                det1);
}

/*@ requires divisor: HasMeanStress(dimension, Deformation(dimension, shape, from),
                                    Deformation(dimension, shape, to));
    terminates \true;
    assigns \nothing;
    ensures moment: u != WORK ==> CornerEffect(dimension, u, \result, from, to) == 0;
    ensures work:   u == WORK ==> CornerEffect(dimension, u, \result, from, to)
      == CellRelease(dimension, lame, shape.volume, tension, Deformation(dimension, shape, from),
                     Deformation(dimension, shape, to));
*/
static thud_corners elastic_forces(int dimension, effect u, thud_lame lame, thud_rest_shape shape,
                                   thud_corners from, thud_corners to, double tension) {
  const thud_corners forces = mean_cell_forces(dimension, lame, shape, from, to, tension);
  lemma_corner_effect(dimension, u, forces, from, to);
  lemma_cell_release(dimension, lame, shape.volume, tension,
                     thud_deformation(dimension, shape, from),
                     thud_deformation(dimension, shape, to));
  return forces;
}

/*@ requires signs: ValidSolid(dimension, solid) && h > 0 && shape.volume > 0;
    terminates \true;
    assigns \nothing;
    ensures dissipates: CornerEffect(dimension, u, \result, from, to) <= 0;
    ensures idle: u != WORK || solid.damping == 0 ==>
      CornerEffect(dimension, u, \result, from, to) == 0;
*/
static thud_corners viscous_forces(int dimension, effect u, thud_solid solid, double h,
                                   thud_rest_shape shape, thud_corners from, thud_corners to) {
  if (solid.damping == 0.0) {
    const thud_vec3 none = {0.0, 0.0, 0.0};
    //@ assert none: none == Origin;
    lemma_effects_add(dimension, u);
    return (thud_corners){none, none, none, none};
  }
  const thud_corners forces =
      viscous_cell_forces(dimension, solid.lame, solid.damping / h, shape, from, to);
  lemma_corner_effect(dimension, u, forces, from, to);
  return forces;
}

/*@ requires ValidStep(s) && 0 <= t < s.m->cell_count;
    terminates \true;
    assigns \nothing;
    ensures whole: CellEffect(s, u, forces, t, s.m->vertex_count) == OnCell(s, u, forces[t], t);
*/
static void lemma_whole_cell(step s, effect u, const thud_corners *forces, int t) {
  //@ assert corners: ValidCell(s.m->cells[t], s.m->vertex_count, s.m->solid_count);
}

/*@ terminates \true;
    assigns \nothing;
    ensures parts: CellRelease(s.m->dimension, s.m->solids[s.m->cells[t].solid].lame,
                               s.m->cells[t].shape.volume, tension, CellDeformation(s.m, s.x0, t),
                               CellDeformation(s.m, s.x1, t))
                   == CellEnergy(s.m, s.x0, t) - CellEnergy(s.m, s.x1, t) - tension * Growth(s, t);
*/
static void lemma_energy_release(step s, int t, double tension) {}

/* In three dimensions a cell whose mean determinant is 0 has no mean stress. */
/*@ requires ValidStep(s) && 0 <= t < s.m->cell_count;
    requires physics: ValidPhysics(s.m);
    terminates \true;
    assigns \nothing;
    ensures effect: \result != 0 ==> OnCell(s, u, s.elastic[t], t) == (u != WORK ? 0 :
      CellEnergy(s.m, s.x0, t) - CellEnergy(s.m, s.x1, t)
      - CellTension(s, t, s.m->patch_count) * Growth(s, t));
*/
static bool has_elastic_forces(step s, effect u, int t) {
  const int dimension = s.m->dimension;
  const thud_cell cell = s.m->cells[t];
  //@ assert always_cell: ValidCell(cell, s.m->vertex_count, s.m->solid_count);
  if (dimension != 2 && thud_mean_determinant(dimension, thud_cell_deformation(s.m, s.x0, t),
                                              thud_cell_deformation(s.m, s.x1, t)) == 0.0)
    return false;
  const double tension = cell_tension(s, t);
  const thud_corners forces =
      elastic_forces(dimension, u, s.m->solids[cell.solid].lame, cell.shape,
                     thud_cell_corners(s.m, s.x0, t), thud_cell_corners(s.m, s.x1, t), tension);
  lemma_energy_release(s, t, tension);
  /*@ assert effect: OnCell(s, u, forces, t) == (u != WORK ? 0 :
        CellEnergy(s.m, s.x0, t) - CellEnergy(s.m, s.x1, t) - tension * Growth(s, t)); */
  return same_forces(s.elastic[t], forces);
}

/*@ requires ValidStep(s) && 0 <= t < s.m->cell_count;
    requires physics: ValidPhysics(s.m) && s.h > 0;
    terminates \true;
    assigns \nothing;
    ensures dissipates: \result != 0 ==> OnCell(s, u, s.viscous[t], t) <= 0;
    ensures idle: \result != 0 && (u != WORK || Inviscid(s.m)) ==>
      OnCell(s, u, s.viscous[t], t) == 0;
*/
static bool has_viscous_forces(step s, effect u, int t) {
  const thud_cell cell = s.m->cells[t];
  //@ assert always_cell: ValidCell(cell, s.m->vertex_count, s.m->solid_count);
  return same_forces(s.viscous[t], viscous_forces(s.m->dimension, u, s.m->solids[cell.solid], s.h,
                                                  cell.shape, thud_cell_corners(s.m, s.x0, t),
                                                  thud_cell_corners(s.m, s.x1, t)));
}

/*@ logic real OnMesh{L}(step s, effect u, thud_corners *forces) =
      MeshEffect(s, u, forces, s.m->cell_count, s.m->vertex_count);
*/

/* The answer does not depend on u, which only chooses what is proved. */
/*@ requires ValidStep(s);
    requires physics: ValidPhysics(s.m) && s.h > 0;
    terminates \true;
    assigns \nothing;
    ensures elastic: \result != 0 ==>
      OnMesh(s, u, s.elastic) == (u != WORK ? 0 : Elastic(s.m, s.x0) - Elastic(s.m, s.x1));
    ensures dissipates: \result != 0 ==> OnMesh(s, u, s.viscous) <= 0;
    ensures idle: \result != 0 && (u != WORK || Inviscid(s.m)) ==> OnMesh(s, u, s.viscous) == 0;
*/
static bool has_cell_forces(step s, effect u) {
  /*@ loop invariant 0 <= t <= s.m->cell_count;
      loop invariant elastic: CellsEffect(s, u, s.elastic, t) == (u != WORK ? 0 :
        InCells(s.m, s.x0, t) - InCells(s.m, s.x1, t) - TensionWork(s, s.m->patch_count, t));
      loop invariant dissipates: CellsEffect(s, u, s.viscous, t) <= 0;
      loop invariant idle: u != WORK || Inviscid(s.m) ==> CellsEffect(s, u, s.viscous, t) == 0;
      loop assigns t;
      loop variant s.m->cell_count - t;
  */
  for (int t = 0; t < s.m->cell_count; t++) {
    if (!has_elastic_forces(s, u, t) || !has_viscous_forces(s, u, t))
      return false;
    lemma_whole_cell(s, u, s.elastic, t);
    lemma_whole_cell(s, u, s.viscous, t);
  }
  lemma_assembly(s, u, s.elastic);
  lemma_assembly(s, u, s.viscous);
  patch_work(s);
  return true;
}

/*@ requires ValidStep(s) && 0 <= i < s.m->vertex_count;
    requires physics: ValidPhysics(s.m);
    terminates \true;
    assigns \nothing;
    ensures work: \result != 0 ==> EffectOn(s, WORK, i, SpringForce(s, i))
                                   == VertexSpring(s.m, s.x0, i) - VertexSpring(s.m, s.x1, i);
*/
static bool has_spring_force(step s, int i) {
  const int dimension = s.m->dimension;
  if (s.m->plane_count == 0 || !(s.m->stiffness > 0.0)) {
    lemma_linear(s, WORK, i);
    return true;
  }
  const double force =
      mean_spring_force(dimension, s.m->stiffness * s.m->masses[i], s.m->planes[0],
                        thud_vector_at(dimension, s.x0, i), thud_vector_at(dimension, s.x1, i));
  /*@ assert work: EffectOn(s, WORK, i, Scale(force, s.m->planes[0].normal))
                   == VertexSpring(s.m, s.x0, i) - VertexSpring(s.m, s.x1, i); */
  return s.spring[i] == force;
}

#endif
