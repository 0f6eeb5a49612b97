#include "core/ball/projection.h"

/*@ terminates \true;
    assigns \nothing;
    ensures formula: \result == Clearance(plane, radius, centre);
*/
static double clearance(thud_plane plane, double radius, thud_vec2 centre) {
  return thud_gap(2, plane, (thud_vec3){centre.x, centre.y, 0.0}) - radius;
}

/*@ terminates \true;
    assigns \nothing;
    ensures solves:      UnitNormal(plane) ==>
      Clearance(plane, radius, \result) == \max(0, Clearance(plane, radius, centre));
    ensures keeps_valid: Clearance(plane, radius, centre) >= 0 ==> \result == centre;
    ensures approaches:  \forall thud_vec2 valid; Clears(plane, radius, valid) ==>
      NoFarther(\result, centre, valid);
*/
static thud_vec2 project_onto(thud_plane plane, double radius, thud_vec2 centre) {
  const double gap = clearance(plane, radius, centre);
  if (gap >= 0.0)
    return centre;
  const double x = centre.x - gap * plane.normal.x, y = centre.y - gap * plane.normal.y;
  /*@ assert expanded: \forall thud_vec2 p;
        SquaredDistance(x, y, p) - SquaredDistance(centre.x, centre.y, p) ==
          gap * gap * SquaredNormal(plane) -
          2 * gap * (Clearance(plane, radius, centre) - Clearance(plane, radius, p)); */
  return (thud_vec2){x, y};
}

double thud_projection_violation(const thud_plane *planes, int count, double radius,
                                 thud_vec2 centre) {
  double deepest = 0.0;
  /*@ loop invariant always_index: 0 <= i <= count;
      loop invariant bounds_all:
        \forall integer j; 0 <= j < i ==> -Clearance(planes[j], radius, centre) <= deepest;
      loop invariant attained: deepest == 0 ||
        \exists integer j; 0 <= j < i && -Clearance(planes[j], radius, centre) == deepest > 0;
      loop assigns i, deepest;
      loop variant count - i;
  */
  for (int i = 0; i < count; i++) {
    const double depth = -clearance(planes[i], radius, centre);
    if (!(depth <= deepest))
      deepest = depth;
  }
  return deepest;
}

thud_vec2 thud_projection_pass(const thud_plane *planes, int count, double radius,
                               thud_vec2 centre) {
  thud_vec2 moved = centre;
  /*@ loop invariant always_index: 0 <= i <= count;
      loop invariant solves_last:
        i > 0 && UnitNormal(planes[i - 1]) ==> Clearance(planes[i - 1], radius, moved) >= 0;
      loop invariant approaches: \forall thud_vec2 valid;
        ClearsAll(planes, count, radius, valid) ==> NoFarther(moved, centre, valid);
      loop assigns i, moved;
      loop variant count - i;
  */
  for (int i = 0; i < count; i++)
    moved = project_onto(planes[i], radius, moved);
  return moved;
}
