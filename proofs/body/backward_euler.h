/* What descent alone gives Backward Euler, whether or not Newton's method converges. */
#ifndef THUD_PROOFS_BODY_BACKWARD_EULER_H
#define THUD_PROOFS_BODY_BACKWARD_EULER_H

#include "core/body/descent.h"
#include "core/gate/measure.h"
#include "proofs/body/lemmas.h"

/*@ // |v - v0|^2 / 2 in the mass norm, for the velocity v = (x - x0) / h that a step to x implies.
    logic real InertiaOf(real mass, real h, thud_vec3 x0, thud_vec3 v0, thud_vec3 x) =
      KineticOf(mass, Subtract(Scale(1 / h, Subtract(x, x0)), v0));
    logic real Inertia{L}(thud_model *m, double *x0, double *v0, real h, double *x, integer n) =
      n <= 0 ? 0 : Inertia(m, x0, v0, h, x, n - 1) + InertiaOf(m->masses[n - 1], h,
                     Vertex(m, x0, n - 1), Vertex(m, v0, n - 1), Vertex(m, x, n - 1));

    logic real Objective{L}(thud_model *m, double *x0, double *v0, real h, double *x) =
      Inertia(m, x0, v0, h, x, m->vertex_count) + Potential(m, x);
*/

/*@ requires positive: h > 0 && mass > 0;
    terminates \true;
    assigns \nothing;
    ensures at_start:    InertiaOf(mass, h, x0, v0, x0) == KineticOf(mass, v0);
    ensures nonnegative: InertiaOf(mass, h, x0, v0, x) >= 0;
*/
static void lemma_vertex_inertia(double mass, double h, thud_vec3 x0, thud_vec3 v0, thud_vec3 x) {
  //@ ghost lemma_squares(mass);
}

/*@ requires Readable(m, x0) && Readable(m, v0) && Readable(m, x) && ValidIndices(m);
    requires physics: ValidPhysics(m) && h > 0;
    terminates \true;
    assigns \nothing;
    ensures at_start:
      Inertia(m, x0, v0, h, x0, m->vertex_count) == Kinetic(m, v0, m->vertex_count);
    ensures nonnegative: Inertia(m, x0, v0, h, x, m->vertex_count) >= 0;
*/
static void lemma_inertia(const thud_model *m, const double *x0, const double *v0, double h,
                          const double *x) {
  const int dimension = m->dimension;
  /*@ loop invariant 0 <= i <= m->vertex_count;
      loop invariant at_start:    Inertia(m, x0, v0, h, x0, i) == Kinetic(m, v0, i);
      loop invariant nonnegative: Inertia(m, x0, v0, h, x, i) >= 0;
      loop assigns i;
      loop variant m->vertex_count - i;
  */
  for (int i = 0; i < m->vertex_count; i++)
    lemma_vertex_inertia(m->masses[i], h, thud_vector_at(dimension, x0, i),
                         thud_vector_at(dimension, v0, i), thud_vector_at(dimension, x, i));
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

/* A search from the previous position x0 that reaches x in `count` accepted moves. Its objective
   may hold one more term that is 0 at x0, such as viscosity's: `dissipation` is its value at x. */
/*@ requires Readable(m, x0) && Readable(m, v0) && Readable(m, x) && ValidIndices(m);
    requires count >= 0 && \valid_read(values + (0 .. count)) &&
      \valid_read(predicted + (0 .. count - 1));
    requires physics: ValidPhysics(m) && h > 0 && dissipation >= 0;
    requires ends:    values[0] == Objective(m, x0, v0, h, x0) &&
                      values[count] == Objective(m, x0, v0, h, x) + dissipation;
    terminates \true;
    assigns \nothing;
    ensures potential_bound: \result != 0 ==>
      Potential(m, x) <= Objective(m, x0, v0, h, x) <= TotalEnergy(m, x0, v0) + count * slack;
    ensures depth_bound: \result != 0 ==>
      SpringsWithin(m, x, TotalEnergy(m, x0, v0) + count * slack - Gravity(m, x, m->vertex_count));
*/
static bool backward_euler_step(const thud_model *m, const double *x0, const double *v0, double h,
                                const double *x, double dissipation, const double *values,
                                const double *predicted, int count, double slack) {
  lemma_inertia(m, x0, v0, h, x);
  thud_measure_state(m, x, v0); /* For the signs that it proves. */
  return all_accepted(values, predicted, count, slack);
}

/*@ // What gravity gives from the start down to `sag` below a level floor.
    logic real VertexFall{L}(thud_model *m, real sag, integer i) =
      Weight(m, i) * (Vertex(m, m->start, i).y - m->planes[0].point.y + sag);
    logic real Fall{L}(thud_model *m, real sag, integer n) =
      n <= 0 ? 0 : Fall(m, sag, n - 1) + VertexFall(m, sag, n - 1);
*/

/*@ requires level: floor.normal == Vector(0, 1, 0);
    terminates \true;
    assigns \nothing;
    ensures height: \result == Gap(dimension, floor, x) && \result == x.y - floor.point.y;
*/
static double level_gap(int dimension, thud_plane floor, thud_vec3 x) {
  return x.y - floor.point.y;
}

/* A square: k m (depth - 2 sag)^2 / 4 >= 0. */
/*@ requires signs: mass > 0 && stiffness > 0 && sag >= 0 && gravity == stiffness * sag;
    requires level: gap == y - floor && weight == mass * gravity;
    terminates \true;
    assigns \nothing;
    ensures outweighs: 0.5 * Spring(stiffness * mass, gap) + weight * (y - start)
                       + weight * (start - floor + sag) >= 0;
*/
static void lemma_sag(double mass, double stiffness, double gravity, double weight, double sag,
                      double gap, double y, double start, double floor) {}

/*@ predicate SagsOnLevelFloor{L}(thud_model *m, real sag) =
      m->planes[0].normal == Vector(0, 1, 0) && m->stiffness > 0 && sag >= 0 &&
      m->gravity == m->stiffness * sag;
*/

/*@ requires Readable(m, x) && ValidIndices(m) && m->plane_count > 0 && 0 <= i < m->vertex_count;
    requires physics: m->masses[i] > 0 && SagsOnLevelFloor(m, sag);
    terminates \true;
    assigns \nothing;
    ensures outweighs:
      0.5 * VertexSpring(m, x, i) + Weight(m, i) * Rise(m, x, i) + VertexFall(m, sag, i) >= 0;
*/
static void lemma_vertex_sag(const thud_model *m, const double *x, double sag, int i) {
  const thud_vec3 here = thud_vector_at(m->dimension, x, i);
  lemma_sag(m->masses[i], m->stiffness, m->gravity, m->masses[i] * m->gravity, sag,
            level_gap(m->dimension, m->planes[0], here), here.y,
            thud_vector_at(m->dimension, m->start, i).y, m->planes[0].point.y);
}

/* On a level floor the depth bound closes: it no longer depends on the state. */
/*@ requires Readable(m, x) && ValidIndices(m) && m->plane_count > 0;
    requires physics: ValidPhysics(m) && SagsOnLevelFloor(m, sag);
    requires bounded: Potential(m, x) <= energy;
    terminates \true;
    assigns \nothing;
    ensures depth_bound: SpringsWithin(m, x, 2 * (energy + Fall(m, sag, m->vertex_count)));
*/
static void level_floor(const thud_model *m, const double *x, double sag, double energy) {
  /*@ loop invariant 0 <= i <= m->vertex_count;
      loop invariant outweighs: 0.5 * Contact(m, x, i) + Gravity(m, x, i) + Fall(m, sag, i) >= 0;
      loop assigns i;
      loop variant m->vertex_count - i;
  */
  for (int i = 0; i < m->vertex_count; i++)
    lemma_vertex_sag(m, x, sag, i);
  thud_measure_state(m, x, x); /* For the signs that it proves. */
}

#endif
