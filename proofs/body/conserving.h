/* The identity that makes the conserving integrator conserve, over a whole mesh: a step changes
   the energy by the work of the reactions (exact contact's multipliers, friction) alone. */
#ifndef THUD_PROOFS_BODY_CONSERVING_H
#define THUD_PROOFS_BODY_CONSERVING_H

#include "proofs/body/lemmas.h"
#include "proofs/body/work.h"

/* A step of length h from (x0, v0) to (x1, v1), and its mean forces. */
typedef struct {
  const thud_model *m;
  double h;
  const thud_vec2 *x0, *v0, *x1, *v1;
  const thud_corner_forces *elastic; /* Of each triangle. */
  const double *spring;              /* On each vertex, along the normal. */
  const thud_vec2 *reaction;         /* On each vertex. */
} step;

/*@ logic real WorkOn{L}(step s, integer i, real fx, real fy) = Work(fx, fy, s.x0[i], s.x1[i]);
    logic real At(integer corner, integer i, real value) = corner == i ? value : 0.0;

    // Assembly: the force on vertex i of triangle t, and of the first n triangles.
    logic real ShareX{L}(step s, integer i, integer t) =
      \let e = s.m->elements + t; \let f = s.elastic + t;
      At(e->a, i, f->a.x) + At(e->b, i, f->b.x) + At(e->c, i, f->c.x);
    logic real ShareY{L}(step s, integer i, integer t) =
      \let e = s.m->elements + t; \let f = s.elastic + t;
      At(e->a, i, f->a.y) + At(e->b, i, f->b.y) + At(e->c, i, f->c.y);
    logic real ElasticX{L}(step s, integer i, integer n) =
      n <= 0 ? 0.0 : ElasticX(s, i, n - 1) + ShareX(s, i, n - 1);
    logic real ElasticY{L}(step s, integer i, integer n) =
      n <= 0 ? 0.0 : ElasticY(s, i, n - 1) + ShareY(s, i, n - 1);

    // The work on the first n vertices: of the first t triangles, and of the reactions.
    logic real ElasticWork{L}(step s, integer t, integer n) = n <= 0 ? 0.0 :
      ElasticWork(s, t, n - 1) + WorkOn(s, n - 1, ElasticX(s, n - 1, t), ElasticY(s, n - 1, t));
    logic real ReactionOn{L}(step s, integer i) = WorkOn(s, i, s.reaction[i].x, s.reaction[i].y);
    logic real ReactionWork{L}(step s, integer n) =
      n <= 0 ? 0.0 : ReactionWork(s, n - 1) + ReactionOn(s, n - 1);

    // The work of triangle t on those of its corners that are among the first n vertices.
    logic real Among{L}(step s, integer n, integer corner, real fx, real fy) =
      corner < n ? WorkOn(s, corner, fx, fy) : 0.0;
    logic real TriangleWork{L}(step s, integer t, integer n) =
      \let e = s.m->elements + t; \let f = s.elastic + t;
      Among(s, n, e->a, f->a.x, f->a.y) + Among(s, n, e->b, f->b.x, f->b.y)
      + Among(s, n, e->c, f->c.x, f->c.y);

    // What mean_element_forces and mean_spring_force prove of the shipped kernels.
    predicate MeanElasticForce{L}(step s, integer t) =
      TriangleWork(s, t, s.m->vertex_count)
      == TriangleEnergy(s.m, s.x0, t) - TriangleEnergy(s.m, s.x1, t);
    predicate MeanSpringForce{L}(step s, integer i) =
      WorkOn(s, i, s.spring[i] * s.m->floor.normal.x, s.spring[i] * s.m->floor.normal.y)
      == VertexSpring(s.m, s.x0, i) - VertexSpring(s.m, s.x1, i);

    // The method, on one axis and on one vertex.
    predicate Advances(real mass, real h, real force, real x0, real v0, real x1, real v1) =
      mass * (v1 - v0) == h * force && x1 - x0 == 0.5 * h * (v0 + v1);
    logic real ForceX{L}(step s, integer i) =
      ElasticX(s, i, s.m->element_count) + s.spring[i] * s.m->floor.normal.x + s.reaction[i].x;
    logic real ForceY{L}(step s, integer i) =
      ElasticY(s, i, s.m->element_count) + s.spring[i] * s.m->floor.normal.y + s.reaction[i].y
      - Weight(s.m, i);
    predicate Solved{L}(step s, integer i) =
      Advances(s.m->masses[i], s.h, ForceX(s, i), s.x0[i].x, s.v0[i].x, s.x1[i].x, s.v1[i].x) &&
      Advances(s.m->masses[i], s.h, ForceY(s, i), s.x0[i].y, s.v0[i].y, s.x1[i].y, s.v1[i].y);
*/

/*@ predicate ReadableStep{L}(step s) =
      Readable(s.m, s.x0) && Readable(s.m, s.v0) && Readable(s.m, s.x1) && Readable(s.m, s.v1) &&
      Readable(s.m, s.reaction) && \valid_read(s.spring + (0 .. s.m->vertex_count - 1)) &&
      \valid_read(s.elastic + (0 .. s.m->element_count - 1));
*/

/*@ requires i >= 0 && t >= 0;
    terminates \true;
    assigns \nothing;
    ensures none: ElasticX(s, i, 0) == 0.0 && ElasticY(s, i, 0) == 0.0;
    ensures work: ElasticWork(s, t, i + 1)
                  == ElasticWork(s, t, i) + WorkOn(s, i, ElasticX(s, i, t), ElasticY(s, i, t));
    ensures force: ElasticX(s, i, t + 1) == ElasticX(s, i, t) + ShareX(s, i, t) &&
                   ElasticY(s, i, t + 1) == ElasticY(s, i, t) + ShareY(s, i, t);
*/
static void lemma_unfold(step s, int t, int i) {}

/*@ requires i >= 0 && 0 <= t < THUD_MAX_CELLS;
    terminates \true;
    assigns \nothing;
    ensures share: ElasticWork(s, t + 1, i + 1) - ElasticWork(s, t, i + 1)
                   == ElasticWork(s, t + 1, i) - ElasticWork(s, t, i)
                      + WorkOn(s, i, ShareX(s, i, t), ShareY(s, i, t));
*/
static void lemma_share(step s, int t, int i) {
  lemma_unfold(s, t, i);
  lemma_unfold(s, t + 1, i);
  /*@ assert linear: WorkOn(s, i, ElasticX(s, i, t + 1), ElasticY(s, i, t + 1))
        == WorkOn(s, i, ElasticX(s, i, t), ElasticY(s, i, t))
        + WorkOn(s, i, ShareX(s, i, t), ShareY(s, i, t)); */
}

/*@ terminates \true;
    assigns \nothing;
    ensures corner: Among(s, i + 1, corner, fx, fy)
                    == Among(s, i, corner, fx, fy)
                    + WorkOn(s, i, At(corner, i, fx), At(corner, i, fy));
*/
static void lemma_corner(step s, int i, int corner, double fx, double fy) {}

/*@ requires \valid_read(s.m) && \valid_read(s.m->elements + t) && \valid_read(s.elastic + t);
    terminates \true;
    assigns \nothing;
    ensures corners: TriangleWork(s, t, i + 1)
                     == TriangleWork(s, t, i) + WorkOn(s, i, ShareX(s, i, t), ShareY(s, i, t));
*/
static void lemma_corners(step s, int t, int i) {
  lemma_corner(s, i, s.m->elements[t].a, s.elastic[t].a.x, s.elastic[t].a.y);
  lemma_corner(s, i, s.m->elements[t].b, s.elastic[t].b.x, s.elastic[t].b.y);
  lemma_corner(s, i, s.m->elements[t].c, s.elastic[t].c.x, s.elastic[t].c.y);
}

/* Summing over vertices and then triangles is summing over triangles and then corners. */
/*@ requires ReadableStep(s);
    requires always_indices: ValidIndices(s.m);
    requires elastic: \forall integer t; 0 <= t < s.m->element_count ==> MeanElasticForce(s, t);
    terminates \true;
    assigns \nothing;
    ensures work: \let n = s.m->element_count;
      ElasticWork(s, n, s.m->vertex_count) == Elastic(s.m, s.x0, n) - Elastic(s.m, s.x1, n);
*/
static void lemma_assembly(step s) {
  const int vertices = s.m->vertex_count;
  /*@ loop invariant 0 <= i <= vertices;
      loop invariant none: ElasticWork(s, 0, i) == 0.0;
      loop assigns i;
      loop variant vertices - i;
  */
  for (int i = 0; i < vertices; i++)
    lemma_unfold(s, 0, i);
  /*@ loop invariant 0 <= t <= s.m->element_count;
      loop invariant work:
        ElasticWork(s, t, vertices) == Elastic(s.m, s.x0, t) - Elastic(s.m, s.x1, t);
      loop assigns t;
      loop variant s.m->element_count - t;
  */
  for (int t = 0; t < s.m->element_count; t++) {
    //@ ghost lemma_next_element(s.m, s.x0, t); lemma_next_element(s.m, s.x1, t);
    /*@ loop invariant 0 <= i <= vertices;
        loop invariant corners:
          ElasticWork(s, t + 1, i) == ElasticWork(s, t, i) + TriangleWork(s, t, i);
        loop assigns i;
        loop variant vertices - i;
    */
    for (int i = 0; i < vertices; i++) {
      lemma_share(s, t, i);
      lemma_corners(s, t, i);
    }
    //@ assert mean: MeanElasticForce(s, t);
  }
}

/*@ terminates \true;
    assigns \nothing;
    ensures theorem: \forall real force; Advances(mass, h, force, x0, v0, x1, v1) ==>
      HalfSquare(mass, v1) - HalfSquare(mass, v0) == force * (x1 - x0);
*/
static void lemma_axis(double mass, double h, double x0, double v0, double x1, double v1) {}

/*@ requires ReadableStep(s) && 0 <= i < s.m->vertex_count;
    requires solved: \forall integer j; 0 <= j < s.m->vertex_count ==> Solved(s, j);
    terminates \true;
    assigns \nothing;
    ensures work: VertexKinetic(s.m, s.v1, i) - VertexKinetic(s.m, s.v0, i)
                  == WorkOn(s, i, ForceX(s, i), ForceY(s, i));
*/
static void lemma_kinetic(step s, int i) {
  const thud_vec2 from = s.x0[i], to = s.x1[i];
  lemma_axis(s.m->masses[i], s.h, from.x, s.v0[i].x, to.x, s.v1[i].x);
  lemma_axis(s.m->masses[i], s.h, from.y, s.v0[i].y, to.y, s.v1[i].y);
  //@ assert solved: Solved(s, i);
}

/*@ requires heights: y0 == from.y && y1 == to.y;
    terminates \true;
    assigns \nothing;
    ensures work: Work(0.0, weight, from, to) == weight * (y1 - start) - weight * (y0 - start);
*/
static void lemma_weight(double weight, thud_vec2 from, thud_vec2 to, double y0, double y1,
                         double start) {}

/*@ requires ReadableStep(s) && 0 <= i < s.m->vertex_count;
    terminates \true;
    assigns \nothing;
    ensures work: WorkOn(s, i, 0.0, Weight(s.m, i))
                  == Weight(s.m, i) * Rise(s.m, s.x1, i) - Weight(s.m, i) * Rise(s.m, s.x0, i);
*/
static void lemma_gravity(step s, int i) {
  lemma_weight(s.m->masses[i] * s.m->gravity, s.x0[i], s.x1[i], s.x0[i].y, s.x1[i].y,
               s.m->start[i].y);
}

/*@ // What the first n vertices gain beyond the work of the triangles and the reactions.
    logic real Surplus{L}(step s, integer n) =
      Kinetic(s.m, s.v1, n) + Contact(s.m, s.x1, n) + Gravity(s.m, s.x1, n)
      - Kinetic(s.m, s.v0, n) - Contact(s.m, s.x0, n) - Gravity(s.m, s.x0, n)
      - ElasticWork(s, s.m->element_count, n) - ReactionWork(s, n);
*/

/*@ requires ReadableStep(s) && 0 <= i < s.m->vertex_count;
    requires triangles == s.m->element_count && triangles >= 0;
    requires springs: \forall integer j; 0 <= j < s.m->vertex_count ==> MeanSpringForce(s, j);
    requires solved:  \forall integer j; 0 <= j < s.m->vertex_count ==> Solved(s, j);
    terminates \true;
    assigns \nothing;
    ensures reaction: ReactionWork(s, i + 1) == ReactionWork(s, i) + ReactionOn(s, i);
    ensures balance:  Surplus(s, i + 1) == Surplus(s, i);
*/
static void lemma_vertex(step s, int triangles, int i) {
  //@ assert next: ReactionWork(s, i + 1) == ReactionWork(s, i) + ReactionOn(s, i);
  //@ assert spring: MeanSpringForce(s, i);
  //@ ghost lemma_next_vertex(s.m, s.x0, s.v0, i); lemma_next_vertex(s.m, s.x1, s.v1, i);
  lemma_unfold(s, triangles, i);
  lemma_kinetic(s, i);
  lemma_gravity(s, i);
}

/*@ requires ReadableStep(s);
    requires always_indices: ValidIndices(s.m);
    requires elastic: \forall integer t; 0 <= t < s.m->element_count ==> MeanElasticForce(s, t);
    requires springs: \forall integer i; 0 <= i < s.m->vertex_count ==> MeanSpringForce(s, i);
    requires solved:  \forall integer i; 0 <= i < s.m->vertex_count ==> Solved(s, i);
    terminates \true;
    assigns \nothing;
    ensures identity: TotalEnergy(s.m, s.x1, s.v1) - TotalEnergy(s.m, s.x0, s.v0)
                      == ReactionWork(s, s.m->vertex_count);
    ensures conserves:
      (\forall integer i; 0 <= i < s.m->vertex_count ==> ReactionOn(s, i) == 0.0) ==>
      TotalEnergy(s.m, s.x1, s.v1) == TotalEnergy(s.m, s.x0, s.v0);
    ensures never_gains:
      (\forall integer i; 0 <= i < s.m->vertex_count ==> ReactionOn(s, i) <= 0.0) ==>
      TotalEnergy(s.m, s.x1, s.v1) <= TotalEnergy(s.m, s.x0, s.v0);
*/
static void conserving_step(step s) {
  lemma_assembly(s);
  /*@ loop invariant 0 <= i <= s.m->vertex_count;
      loop invariant balance: Surplus(s, i) == 0.0;
      loop invariant idle:    (\forall integer j; 0 <= j < i ==> ReactionOn(s, j) == 0.0) ==>
        ReactionWork(s, i) == 0.0;
      loop invariant resists: (\forall integer j; 0 <= j < i ==> ReactionOn(s, j) <= 0.0) ==>
        ReactionWork(s, i) <= 0.0;
      loop assigns i;
      loop variant s.m->vertex_count - i;
  */
  for (int i = 0; i < s.m->vertex_count; i++)
    lemma_vertex(s, s.m->element_count, i);
}

#endif
