/* What descent alone gives Backward Euler, whether or not Newton's method converges. */
#ifndef THUD_PROOFS_BODY_BACKWARD_EULER_H
#define THUD_PROOFS_BODY_BACKWARD_EULER_H

#include "core/body/descent.h"
#include "proofs/body/lemmas.h"

/*@ // |v - v0|^2 / 2 in the mass norm, for the velocity v = (x - x0) / h that a step to x implies.
    logic real VertexInertia{L}(thud_model *m, thud_vec2 *x0, thud_vec2 *v0, real h, thud_vec2 *x,
        integer i) =
      HalfSquare(m->masses[i], (x[i].x - x0[i].x) / h - v0[i].x) +
      HalfSquare(m->masses[i], (x[i].y - x0[i].y) / h - v0[i].y);
    logic real Inertia{L}(thud_model *m, thud_vec2 *x0, thud_vec2 *v0, real h, thud_vec2 *x,
        integer n) =
      n <= 0 ? 0 : Inertia(m, x0, v0, h, x, n - 1) + VertexInertia(m, x0, v0, h, x, n - 1);

    logic real Objective{L}(thud_model *m, thud_vec2 *x0, thud_vec2 *v0, real h, thud_vec2 *x) =
      Inertia(m, x0, v0, h, x, m->vertex_count) + Potential(m, x);
*/

/*@ requires \valid_read(m) && 0 <= i < m->vertex_count && \valid_read(m->masses + i);
    requires \valid_read(x0 + i) && \valid_read(v0 + i) && \valid_read(x + i);
    requires positive: h > 0 && m->masses[i] > 0;
    terminates \true;
    assigns \nothing;
    ensures at_start:    VertexInertia(m, x0, v0, h, x0, i) == VertexKinetic(m, v0, i);
    ensures nonnegative: VertexInertia(m, x0, v0, h, x, i) >= 0;
*/
static void lemma_vertex_inertia(const thud_model *m, const thud_vec2 *x0, const thud_vec2 *v0,
                                 double h, const thud_vec2 *x, int i) {
  //@ ghost lemma_square(m->masses[i], (x[i].x - x0[i].x) / h - v0[i].x);
  //@ ghost lemma_square(m->masses[i], (x[i].y - x0[i].y) / h - v0[i].y);
}

/*@ requires Readable(m, x0) && Readable(m, v0) && Readable(m, x) && m->vertex_count >= 0;
    requires physics: ValidPhysics(m) && h > 0;
    terminates \true;
    assigns \nothing;
    ensures at_start:
      Inertia(m, x0, v0, h, x0, m->vertex_count) == Kinetic(m, v0, m->vertex_count);
    ensures nonnegative: Inertia(m, x0, v0, h, x, m->vertex_count) >= 0;
*/
static void lemma_inertia(const thud_model *m, const thud_vec2 *x0, const thud_vec2 *v0, double h,
                          const thud_vec2 *x) {
  /*@ loop invariant 0 <= i <= m->vertex_count;
      loop invariant at_start:    Inertia(m, x0, v0, h, x0, i) == Kinetic(m, v0, i);
      loop invariant nonnegative: Inertia(m, x0, v0, h, x, i) >= 0;
      loop assigns i;
      loop variant m->vertex_count - i;
  */
  for (int i = 0; i < m->vertex_count; i++)
    lemma_vertex_inertia(m, x0, v0, h, x, i);
}

/* Whether the shipped test accepts each of `count` moves through the given values. */
/*@ requires count >= 0 && \valid_read(values + (0 .. count)) &&
      \valid_read(predicted + (0 .. count - 1));
    terminates \true;
    assigns \nothing;
    ensures descends: \result != 0 ==> values[count] <= values[0] + count * slack;
*/
static bool all_accepted(const double *values, const double *predicted, int count, double slack) {
  /*@ loop invariant 0 <= k <= count;
      loop invariant descends: values[k] <= values[0] + k * slack;
      loop assigns k;
      loop variant count - k;
  */
  for (int k = 0; k < count; k++)
    if (!thud_descent_accepts(values[k], values[k + 1], predicted[k], slack))
      return false;
  return true;
}

/* A search from the previous position x0 that reaches x in `count` accepted moves. */
/*@ requires Readable(m, x0) && Readable(m, v0) && Readable(m, x);
    requires count >= 0 && \valid_read(values + (0 .. count)) &&
      \valid_read(predicted + (0 .. count - 1));
    requires always_indices: ValidIndices(m);
    requires physics: ValidPhysics(m) && h > 0;
    requires ends:
      values[0] == Objective(m, x0, v0, h, x0) && values[count] == Objective(m, x0, v0, h, x);
    terminates \true;
    assigns \nothing;
    ensures potential_bound: \result != 0 ==>
      Potential(m, x) <= Objective(m, x0, v0, h, x) <= TotalEnergy(m, x0, v0) + count * slack;
    ensures depth_bound: \result != 0 ==>
      SpringsWithin(m, x, TotalEnergy(m, x0, v0) + count * slack - Gravity(m, x, m->vertex_count));
*/
static bool backward_euler_step(const thud_model *m, const thud_vec2 *x0, const thud_vec2 *v0,
                                double h, const thud_vec2 *x, const double *values,
                                const double *predicted, int count, double slack) {
  lemma_inertia(m, x0, v0, h, x);
  //@ ghost lemma_signs(m, x, v0);
  return all_accepted(values, predicted, count, slack);
}

/*@ // What gravity gives from the start down to `sag` below a level floor.
    logic real VertexFall{L}(thud_model *m, real sag, integer i) =
      Weight(m, i) * (m->start[i].y - m->floor.point.y + sag);
    logic real Fall{L}(thud_model *m, real sag, integer n) =
      n <= 0 ? 0 : Fall(m, sag, n - 1) + VertexFall(m, sag, n - 1);
*/

/*@ requires level: floor.normal.x == 0 && floor.normal.y == 1;
    terminates \true;
    assigns \nothing;
    ensures height: \result == Gap(floor, x) && \result == x.y - floor.point.y;
*/
static double level_gap(thud_plane floor, thud_vec2 x) {
  return x.y - floor.point.y;
}

/* A square: k m (depth - 2 sag)^2 / 4 >= 0. */
/*@ requires signs: mass > 0 && stiffness > 0 && sag >= 0 && gravity == stiffness * sag;
    requires level: gap == y - floor;
    terminates \true;
    assigns \nothing;
    ensures outweighs: 0.5 * Spring(stiffness * mass, gap) + mass * gravity * (y - start)
                       + mass * gravity * (start - floor + sag) >= 0;
*/
static void lemma_sag(double mass, double stiffness, double gravity, double sag, double gap,
                      double y, double start, double floor) {}

/* On a level floor the depth bound closes: it no longer depends on the state. */
/*@ requires Readable(m, x);
    requires always_indices: ValidIndices(m);
    requires physics: ValidPhysics(m);
    requires level:   m->floor.normal.x == 0 && m->floor.normal.y == 1;
    requires sag:     m->stiffness > 0 && sag >= 0 && m->gravity == m->stiffness * sag;
    requires bounded: Potential(m, x) <= energy;
    terminates \true;
    assigns \nothing;
    ensures depth_bound: SpringsWithin(m, x, 2 * (energy + Fall(m, sag, m->vertex_count)));
*/
static void level_floor(const thud_model *m, const thud_vec2 *x, double sag, double energy) {
  /*@ loop invariant 0 <= i <= m->vertex_count;
      loop invariant outweighs: 0.5 * Contact(m, x, i) + Gravity(m, x, i) + Fall(m, sag, i) >= 0;
      loop assigns i;
      loop variant m->vertex_count - i;
  */
  for (int i = 0; i < m->vertex_count; i++) {
    //@ ghost lemma_next_vertex(m, x, x, i);
    //@ assert next: Fall(m, sag, i + 1) == Fall(m, sag, i) + VertexFall(m, sag, i);
    lemma_sag(m->masses[i], m->stiffness, m->gravity, sag, level_gap(m->floor, x[i]), x[i].y,
              m->start[i].y, m->floor.point.y);
  }
  //@ ghost lemma_signs(m, x, x);
}

#endif
