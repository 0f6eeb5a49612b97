/* The work of each force along a step, as functions that call the shipped kernels. */
#ifndef THUD_PROOFS_BODY_WORK_H
#define THUD_PROOFS_BODY_WORK_H

#include "proofs/body/logic.h"

/*@ // The work of a constant force along a step.
    logic real Work(real fx, real fy, thud_vec2 from, thud_vec2 to) =
      fx * (to.x - from.x) + fy * (to.y - from.y);
    logic real CornerWork(thud_corner_forces f, thud_vec2 a0, thud_vec2 b0, thud_vec2 c0,
                          thud_vec2 a1, thud_vec2 b1, thud_vec2 c1) =
      Work(f.a.x, f.a.y, a0, a1) + Work(f.b.x, f.b.y, b0, b1) + Work(f.c.x, f.c.y, c0, c1);
*/

/*@ requires forces: AreForces(e, px, py, fa, fb, fc);
    requires change: x1 - x0 == AlongX(e, a1 - a0, b1 - b0, c1 - c0) &&
                     y1 - y0 == AlongY(e, a1 - a0, b1 - b0, c1 - c0);
    terminates \true;
    assigns \nothing;
    ensures work: fa * (a1 - a0) + fb * (b1 - b0) + fc * (c1 - c0)
                  == -e->area * (px * (x1 - x0) + py * (y1 - y0));
*/
static void lemma_row_work(const thud_element *e, double px, double py, double fa, double fb,
                           double fc, double a0, double b0, double c0, double a1, double b1,
                           double c1, double x0, double y0, double x1, double y1) {}

/*@ requires \valid_read(e);
    requires from: IsDeformation(e, a0, b0, c0, from.xx, from.xy, from.yx, from.yy);
    requires to:   IsDeformation(e, a1, b1, c1, to.xx, to.xy, to.yx, to.yy);
    terminates \true;
    assigns \nothing;
    ensures virtual_work: CornerWork(\result, a0, b0, c0, a1, b1, c1)
                          == -e->area * (Contract(p, to) - Contract(p, from));
*/
static thud_corner_forces forces_of_stress(const thud_element *e, thud_mat2 p, thud_mat2 from,
                                           thud_mat2 to, thud_vec2 a0, thud_vec2 b0, thud_vec2 c0,
                                           thud_vec2 a1, thud_vec2 b1, thud_vec2 c1) {
  const thud_corner_forces f = thud_element_forces(e, p);
  lemma_row_work(e, p.xx, p.xy, f.a.x, f.b.x, f.c.x, a0.x, b0.x, c0.x, a1.x, b1.x, c1.x, from.xx,
                 from.xy, to.xx, to.xy);
  lemma_row_work(e, p.yx, p.yy, f.a.y, f.b.y, f.c.y, a0.y, b0.y, c0.y, a1.y, b1.y, c1.y, from.yx,
                 from.yy, to.yx, to.yy);
  return f;
}

/*@ requires work: Contract(p, to) - Contract(p, from) == Psi(lame, to) - Psi(lame, from);
    terminates \true;
    assigns \nothing;
    ensures scaled: area * (Contract(p, to) - Contract(p, from))
                    == area * Psi(lame, to) - area * Psi(lame, from);
*/
static void lemma_times_area(thud_lame lame, double area, thud_mat2 p, thud_mat2 from,
                             thud_mat2 to) {}

/*@ requires \valid_read(e);
    terminates \true;
    assigns \nothing;
    ensures work: CornerWork(\result, a0, b0, c0, a1, b1, c1)
                  == ElementEnergy(lame, e, a0, b0, c0) - ElementEnergy(lame, e, a1, b1, c1);
*/
static thud_corner_forces mean_element_forces(thud_lame lame, const thud_element *e, thud_vec2 a0,
                                              thud_vec2 b0, thud_vec2 c0, thud_vec2 a1,
                                              thud_vec2 b1, thud_vec2 c1) {
  const thud_mat2 from = thud_deformation(e, a0, b0, c0), to = thud_deformation(e, a1, b1, c1);
  const thud_mat2 p = thud_mean_stress(lame, from, to);
  //@ ghost lemma_element_energy(lame, e, a0, b0, c0, from.xx, from.xy, from.yx, from.yy);
  //@ ghost lemma_element_energy(lame, e, a1, b1, c1, to.xx, to.xy, to.yx, to.yy);
  lemma_times_area(lame, e->area, p, from, to);
  return forces_of_stress(e, p, from, to, a0, b0, c0, a1, b1, c1);
}

/*@ terminates \true;
    assigns \nothing;
    ensures work: Work(\result * floor.normal.x, \result * floor.normal.y, from, to)
                  == Spring(stiffness, Gap(floor, from)) - Spring(stiffness, Gap(floor, to));
*/
static double mean_spring_force(double stiffness, thud_plane floor, thud_vec2 from, thud_vec2 to) {
  return thud_spring_mean_force(stiffness, thud_gap(floor, from), thud_gap(floor, to));
}

/*@ requires signs: a >= 0 && b >= 0;
    terminates \true;
    assigns \nothing;
    ensures sign: a * b >= 0;
*/
static void lemma_product(double a, double b) {}

/* Exact contact's multiplier pushes along the normal, only on a vertex that ends on the floor. */
/*@ requires above:         Gap(floor, from) >= 0;
    requires complementary: multiplier >= 0 && (multiplier == 0 || Gap(floor, to) == 0);
    terminates \true;
    assigns \nothing;
    ensures no_work: Work(multiplier * floor.normal.x, multiplier * floor.normal.y, from, to) <= 0;
*/
static void exact_contact(double multiplier, thud_plane floor, thud_vec2 from, thud_vec2 to) {
  /*@ assert along_normal: Work(multiplier * floor.normal.x, multiplier * floor.normal.y, from, to)
                           == multiplier * Gap(floor, to) - multiplier * Gap(floor, from); */
  lemma_product(multiplier, thud_gap(floor, from));
}

/* A vertex that has landed loses its velocity along the normal n. */
/*@ requires unit:  nx * nx + ny * ny == 1;
    requires along: speed == vx * nx + vy * ny;
    terminates \true;
    assigns \nothing;
    ensures loses: HalfSquare(mass, vx - speed * nx) + HalfSquare(mass, vy - speed * ny)
                   == HalfSquare(mass, vx) + HalfSquare(mass, vy) - HalfSquare(mass, speed);
*/
static void land(double mass, double vx, double vy, double nx, double ny, double speed) {}

#endif
