/* Projection of a ball's centre onto valid positions. It moves the centre and takes no time. */
#ifndef THUD_CORE_BALL_PROJECTION_H
#define THUD_CORE_BALL_PROJECTION_H

#include "core/plane.h"

/*@ logic real SquaredNormal(thud_plane plane) = Dot(2, plane.normal, plane.normal);

    predicate UnitNormal(thud_plane plane) = SquaredNormal(plane) == 1;

    logic real Clearance(thud_plane plane, real radius, thud_vec2 centre) =
      Gap(2, plane, Vector(centre.x, centre.y, 0)) - radius;

    predicate Clears(thud_plane plane, real radius, thud_vec2 centre) =
      UnitNormal(plane) && Clearance(plane, radius, centre) >= 0;

    predicate ClearsAll(thud_plane *planes, integer count, real radius, thud_vec2 centre) =
      \forall integer i; 0 <= i < count ==> Clears(planes[i], radius, centre);

    logic real SquaredDistance(real x, real y, thud_vec2 p) =
      (x - p.x) * (x - p.x) + (y - p.y) * (y - p.y);

    predicate NoFarther(thud_vec2 a, thud_vec2 b, thud_vec2 p) =
      SquaredDistance(a.x, a.y, p) <= SquaredDistance(b.x, b.y, p);
*/

/* max(radius, height): the nearest valid height above the floor y = 0. NaN gives the radius. */
/*@ terminates \true;
    assigns \nothing;
    ensures maximum:        \result == \max(radius, height);
    ensures binary64_above: \is_finite(radius) ==> \ge_double(\result, radius);
    ensures binary64_kept:  \ge_double(height, radius) ==> \eq_double(\result, height);
*/
static inline double thud_project_height(double radius, double height) {
  return height >= radius ? height : radius;
}

/* The depth of the ball in the plane that it enters most, or 0. */
/*@ requires always_planes: count >= 0 && \valid_read(planes + (0 .. count - 1));
    terminates \true;
    assigns \nothing;
    ensures bounds_all:
      \forall integer i; 0 <= i < count ==> -Clearance(planes[i], radius, centre) <= \result;
    ensures attained: \result == 0 ||
      \exists integer i; 0 <= i < count && -Clearance(planes[i], radius, centre) == \result > 0;
*/
double thud_projection_violation(const thud_plane *planes, int count, double radius,
                                 thud_vec2 centre);

/* Projects onto each plane in turn. A later correction can undo an earlier one, so call this until
   the violation is small enough. */
/*@ requires always_planes: count >= 0 && \valid_read(planes + (0 .. count - 1));
    terminates \true;
    assigns \nothing;
    ensures solves_last: count > 0 && UnitNormal(planes[count - 1]) ==>
      Clearance(planes[count - 1], radius, \result) >= 0;
    ensures approaches: \forall thud_vec2 valid; ClearsAll(planes, count, radius, valid) ==>
      NoFarther(\result, centre, valid);
*/
thud_vec2 thud_projection_pass(const thud_plane *planes, int count, double radius,
                               thud_vec2 centre);

#endif
