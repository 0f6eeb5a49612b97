/* The assembled forces do the same work on the vertices as the cells do on their corners, and have
   the same moment. */
#ifndef THUD_PROOFS_BODY_ASSEMBLY_H
#define THUD_PROOFS_BODY_ASSEMBLY_H

#include "proofs/body/step.h"
#include "proofs/body/work.h"

/* What a force does to a vertex along a step. Each is linear in the force. */
typedef enum { WORK, MOMENT_X, MOMENT_Y, MOMENT_Z } effect;

/*@ logic real About(effect u, thud_vec3 moment) =
      u == MOMENT_X ? moment.x : u == MOMENT_Y ? moment.y : moment.z;
    logic real Effect(integer dimension, effect u, thud_vec3 force, thud_vec3 from, thud_vec3 to) =
      u == WORK ? Work(dimension, force, from, to) : About(u, Moment(dimension, force, from, to));
    logic real EffectOn{L}(step s, effect u, integer i, thud_vec3 force) =
      Effect(s.m->dimension, u, force, Vertex(s.m, s.x0, i), Vertex(s.m, s.x1, i));

    // Of the first t cells, on the first n vertices.
    logic real MeshEffect{L}(step s, effect u, thud_corners *forces, integer t, integer n) =
      n <= 0 ? 0 : MeshEffect(s, u, forces, t, n - 1)
                   + EffectOn(s, u, n - 1, Assembled(s.m, forces, n - 1, t));

    // Of cell t, on those of its corners that are among the first n vertices.
    logic real Among{L}(step s, effect u, integer n, integer corner, thud_vec3 force) =
      corner < n ? EffectOn(s, u, corner, force) : 0;
    logic real CellEffect{L}(step s, effect u, thud_corners *forces, integer t, integer n) =
      \let c = s.m->cells + t; \let f = forces[t];
      Among(s, u, n, c->a, f.a) + Among(s, u, n, c->b, f.b) + Among(s, u, n, c->c, f.c)
      + Among(s, u, n, c->d, f.d);
    logic real CellsEffect{L}(step s, effect u, thud_corners *forces, integer n) =
      n <= 0 ? 0 : CellsEffect(s, u, forces, n - 1)
                   + CellEffect(s, u, forces, n - 1, s.m->vertex_count);
*/

/*@ terminates \true;
    assigns \nothing;
    ensures none: \forall thud_vec3 from, to; Effect(dimension, u, Origin, from, to) == 0;
    ensures adds: \forall thud_vec3 a, b, from, to;
      Effect(dimension, u, AddScaled(a, 1, b), from, to)
      == Effect(dimension, u, a, from, to) + Effect(dimension, u, b, from, to);
*/
static void lemma_effects_add(int dimension, effect u) {}

/*@ requires \valid_read(s.m);
    terminates \true;
    assigns \nothing;
    ensures none: EffectOn(s, u, i, Origin) == 0;
    ensures adds: \forall thud_vec3 a, b;
      EffectOn(s, u, i, AddScaled(a, 1, b)) == EffectOn(s, u, i, a) + EffectOn(s, u, i, b);
*/
static void lemma_linear(step s, effect u, int i) {
  lemma_effects_add(s.m->dimension, u);
}

/*@ requires \valid_read(s.m);
    terminates \true;
    assigns \nothing;
    ensures corner: Among(s, u, i + 1, corner, force)
                    == Among(s, u, i, corner, force) + EffectOn(s, u, i, At(corner, i, force));
*/
static void lemma_corner(step s, effect u, int i, int corner, thud_vec3 force) {
  lemma_linear(s, u, i);
}

/*@ requires ValidStep(s) && 0 <= t < s.m->cell_count && \valid_read(forces + t);
    terminates \true;
    assigns \nothing;
    ensures corners: CellEffect(s, u, forces, t, i + 1)
      == CellEffect(s, u, forces, t, i) + EffectOn(s, u, i, Share(s.m, forces, i, t));
*/
static void lemma_corners(step s, effect u, const thud_corners *forces, int t, int i) {
  const thud_cell *const c = &s.m->cells[t];
  const thud_corners f = forces[t];
  lemma_linear(s, u, i);
  lemma_corner(s, u, i, c->a, f.a);
  lemma_corner(s, u, i, c->b, f.b);
  lemma_corner(s, u, i, c->c, f.c);
  lemma_corner(s, u, i, c->d, f.d);
}

/*@ requires ValidStep(s) && 0 <= t < s.m->cell_count && \valid_read(forces + t);
    terminates \true;
    assigns \nothing;
    ensures cell: \let n = s.m->vertex_count;
      MeshEffect(s, u, forces, t + 1, n)
      == MeshEffect(s, u, forces, t, n) + CellEffect(s, u, forces, t, n);
*/
static void lemma_next_cell(step s, effect u, const thud_corners *forces, int t) {
  //@ assert corners: ValidCell(s.m->cells[t], s.m->vertex_count, s.m->solid_count);
  /*@ loop invariant 0 <= i <= s.m->vertex_count;
      loop invariant cell: MeshEffect(s, u, forces, t + 1, i)
                           == MeshEffect(s, u, forces, t, i) + CellEffect(s, u, forces, t, i);
      loop assigns i;
      loop variant s.m->vertex_count - i;
  */
  for (int i = 0; i < s.m->vertex_count; i++) {
    lemma_linear(s, u, i);
    /*@ assert share: EffectOn(s, u, i, Assembled(s.m, forces, i, t + 1))
          == EffectOn(s, u, i, Assembled(s.m, forces, i, t))
             + EffectOn(s, u, i, Share(s.m, forces, i, t)); */
    lemma_corners(s, u, forces, t, i);
  }
}

/*@ requires ValidStep(s) && \valid_read(forces + (0 .. s.m->cell_count - 1));
    terminates \true;
    assigns \nothing;
    ensures work: MeshEffect(s, u, forces, s.m->cell_count, s.m->vertex_count)
                  == CellsEffect(s, u, forces, s.m->cell_count);
*/
static void lemma_assembly(step s, effect u, const thud_corners *forces) {
  /*@ loop invariant 0 <= i <= s.m->vertex_count;
      loop invariant none: MeshEffect(s, u, forces, 0, i) == 0;
      loop assigns i;
      loop variant s.m->vertex_count - i;
  */
  for (int i = 0; i < s.m->vertex_count; i++)
    lemma_linear(s, u, i);
  /*@ loop invariant 0 <= t <= s.m->cell_count;
      loop invariant work:
        MeshEffect(s, u, forces, t, s.m->vertex_count) == CellsEffect(s, u, forces, t);
      loop assigns t;
      loop variant s.m->cell_count - t;
  */
  for (int t = 0; t < s.m->cell_count; t++)
    lemma_next_cell(s, u, forces, t);
}

/*@ requires ValidStep(s) && 0 <= i < s.m->vertex_count;
    terminates \true;
    assigns \nothing;
    ensures parts: \let n = s.m->cell_count;
      EffectOn(s, u, i, Force(s, i)) == EffectOn(s, u, i, External(s, i))
      + MeshEffect(s, u, s.elastic, n, i + 1) - MeshEffect(s, u, s.elastic, n, i)
      + MeshEffect(s, u, s.viscous, n, i + 1) - MeshEffect(s, u, s.viscous, n, i);
*/
static void lemma_force(step s, effect u, int i) {
  lemma_linear(s, u, i);
}

#endif
