/* The work and moment of each force along a step, as functions that call the shipped kernels. */
#ifndef THUD_PROOFS_BODY_WORK_H
#define THUD_PROOFS_BODY_WORK_H

#include "core/body/cell.h"
#include "core/body/spring.h"
#include "core/plane.h"
#include "proofs/body/step_theorems.h"

/*@ logic real Work(integer dimension, thud_vec3 force, thud_vec3 from, thud_vec3 to) =
      Dot(dimension, force, Subtract(to, from));
    logic real CornerWork(integer dimension, thud_corners f, thud_corners from, thud_corners to) =
      Work(dimension, f.a, from.a, to.a) + Work(dimension, f.b, from.b, to.b)
      + Work(dimension, f.c, from.c, to.c) + Work(dimension, f.d, from.d, to.d);

    // Of a force that acts halfway along a step. In two dimensions it has only a z component.
    logic thud_vec3 Moment(integer dimension, thud_vec3 force, thud_vec3 from, thud_vec3 to) =
      \let m = Cross(Scale(0.5, AddScaled(from, 1, to)), force);
      Vector(dimension == 2 ? 0 : m.x, dimension == 2 ? 0 : m.y, m.z);
    logic thud_vec3 CornerMoment(integer dimension, thud_corners f, thud_corners from,
                                 thud_corners to) =
      Sum(Moment(dimension, f.a, from.a, to.a), Moment(dimension, f.b, from.b, to.b),
          Moment(dimension, f.c, from.c, to.c), Moment(dimension, f.d, from.d, to.d));

    predicate Balanced(integer dimension, thud_corners f) =
      Sum(f.a, f.b, f.c, f.d) == Origin && (dimension == 2 ==> f.d == Origin);
*/

/*@ terminates \true;
    assigns \nothing;
    ensures balanced:     Balanced(dimension, \result);
    ensures virtual_work: CornerWork(dimension, \result, from, to) == -shape.volume *
      Contract(dimension, stress,
               Change(Deformation(dimension, shape, from), Deformation(dimension, shape, to)));
    ensures moment: CornerMoment(dimension, \result, from, to) == Scale(-shape.volume,
      Torque(dimension, stress,
             Midpoint(Deformation(dimension, shape, from), Deformation(dimension, shape, to))));
*/
static thud_corners forces_of_stress(int dimension, thud_rest_shape shape, thud_mat3 stress,
                                     thud_corners from, thud_corners to) {
  return thud_cell_forces(dimension, shape, stress);
}

/*@ requires signs: a >= 0 && b >= 0;
    terminates \true;
    assigns \nothing;
    ensures sign: a * b >= 0;
*/
static void lemma_product(double a, double b) {}

/*@ requires divisor: HasMeanStress(dimension, Deformation(dimension, shape, from),
                                    Deformation(dimension, shape, to));
    terminates \true;
    assigns \nothing;
    ensures work: CornerWork(dimension, \result, from, to) == -shape.volume *
      (StressPotential(dimension, lame, Deformation(dimension, shape, to), tension)
       - StressPotential(dimension, lame, Deformation(dimension, shape, from), tension));
    ensures balanced:  Balanced(dimension, \result);
    ensures no_moment: CornerMoment(dimension, \result, from, to) == Origin;
*/
static thud_corners mean_cell_forces(int dimension, thud_lame lame, thud_rest_shape shape,
                                     thud_corners from, thud_corners to, double tension) {
  const thud_mat3 f0 = thud_deformation(dimension, shape, from);
  const thud_mat3 f1 = thud_deformation(dimension, shape, to);
  return forces_of_stress(dimension, shape, mean_stress(dimension, lame, f0, f1, tension), from,
                          to);
}

/*@ requires signs: ValidLame(dimension, lame) && rate >= 0 && shape.volume >= 0;
    terminates \true;
    assigns \nothing;
    ensures dissipates: CornerWork(dimension, \result, from, to) <= 0;
    ensures balanced:   Balanced(dimension, \result);
    ensures no_moment:  CornerMoment(dimension, \result, from, to) == Origin;
*/
static thud_corners viscous_cell_forces(int dimension, thud_lame lame, double rate,
                                        thud_rest_shape shape, thud_corners from, thud_corners to) {
  const thud_mat3 f0 = thud_deformation(dimension, shape, from);
  const thud_mat3 f1 = thud_deformation(dimension, shape, to);
  const thud_mat3 change = thud_matrix_add_scaled(f1, -1.0, f0);
  const thud_mat3 stress = viscous_stress(dimension, lame, rate, f0, f1);
  lemma_product(shape.volume, thud_contract(dimension, stress, change));
  return forces_of_stress(dimension, shape, stress, from, to);
}

/*@ terminates \true;
    assigns \nothing;
    ensures along_normal: Work(dimension, Scale(force, plane.normal), from, to)
                          == force * (Gap(dimension, plane, to) - Gap(dimension, plane, from));
*/
static void lemma_normal_work(int dimension, double force, thud_plane plane, thud_vec3 from,
                              thud_vec3 to) {}

/*@ terminates \true;
    assigns \nothing;
    ensures work: Work(dimension, Scale(\result, plane.normal), from, to) ==
      Spring(stiffness, Gap(dimension, plane, from)) - Spring(stiffness, Gap(dimension, plane, to));
*/
static double mean_spring_force(int dimension, double stiffness, thud_plane plane, thud_vec3 from,
                                thud_vec3 to) {
  const double force = thud_spring_mean_force(stiffness, thud_gap(dimension, plane, from),
                                              thud_gap(dimension, plane, to));
  lemma_normal_work(dimension, force, plane, from, to);
  return force;
}

/*@ requires complementary: from >= 0 && multiplier >= 0 && (multiplier == 0 || to == 0);
    terminates \true;
    assigns \nothing;
    ensures sign: multiplier * (to - from) <= 0;
*/
static void lemma_complementary(double multiplier, double from, double to) {}

/* Exact contact's multiplier pushes along the normal, only on a vertex that ends on the plane. */
/*@ requires above:         Gap(dimension, plane, from) >= 0;
    requires complementary: multiplier >= 0 && (multiplier == 0 || Gap(dimension, plane, to) == 0);
    terminates \true;
    assigns \nothing;
    ensures no_work: Work(dimension, Scale(multiplier, plane.normal), from, to) <= 0;
*/
static void exact_contact(int dimension, double multiplier, thud_plane plane, thud_vec3 from,
                          thud_vec3 to) {
  lemma_normal_work(dimension, multiplier, plane, from, to);
  lemma_complementary(multiplier, thud_gap(dimension, plane, from), thud_gap(dimension, plane, to));
}

/*@ terminates \true;
    assigns \nothing;
    ensures expansion: \let speed = Dot(dimension, v, n); \let after = AddScaled(v, -speed, n);
      0.5 * mass * Dot(dimension, after, after)
      == 0.5 * mass * Dot(dimension, v, v) + HalfSquare(mass, speed) * (Dot(dimension, n, n) - 2);
*/
static void lemma_landing(int dimension, double mass, thud_vec3 v, thud_vec3 n) {}

/* A vertex that has landed loses its velocity along the normal. */
/*@ requires unit: Dot(dimension, normal, normal) == 1;
    terminates \true;
    assigns \nothing;
    ensures loses: 0.5 * mass * Dot(dimension, \result, \result)
      == 0.5 * mass * Dot(dimension, v, v) - HalfSquare(mass, Dot(dimension, v, normal));
*/
static thud_vec3 land(int dimension, double mass, thud_vec3 v, thud_vec3 normal) {
  lemma_landing(dimension, mass, v, normal);
  return thud_add_scaled(v, -thud_dot(dimension, v, normal), normal);
}

#endif
