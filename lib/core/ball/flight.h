/* The formulas of a ball's vertical motion: y is the height of its centre, v its velocity and g
   gravity. `make prove` hands the one-line bodies to Gappa, which bounds their rounding errors. */
#ifndef THUD_CORE_BALL_FLIGHT_H
#define THUD_CORE_BALL_FLIGHT_H

#include "core/root.h"

#include <stdbool.h>

#ifdef __FRAMAC__
#include "proofs/ball/logic.h"
#endif

/*@ terminates \true;
    assigns \nothing;
    ensures formula: \result == Height(y, v, g, t);
*/
static inline double thud_flight_height(double y, double v, double g, double t) {
  return y + t * (v - 0.5 * (g * t));
}

/*@ terminates \true;
    assigns \nothing;
    ensures formula: \result == Velocity(v, g, t);
*/
static inline double thud_flight_velocity(double v, double g, double t) {
  return v - g * t;
}

/* J/kg, measured from y = 0. No term is negative, so its rounding error is relative. */
/*@ terminates \true;
    assigns \nothing;
    ensures formula:          \result == Energy(y, v, g);
    ensures binary64_formula: Identical(\result, RoundedEnergy(y, v, g));
*/
static inline double thud_flight_energy(double y, double v, double g) {
  return 0.5 * (v * v) + g * y;
}

/* Taken from the energy, and not from the time of impact, whose error then cannot add energy. */
/*@ requires above: y >= radius && g > 0;
    terminates \true;
    assigns \nothing;
    ensures nonnegative: \result >= 0;
    ensures square:      \result * \result == v * v + 2 * g * (y - radius);
*/
static inline double thud_impact_speed(double radius, double y, double v, double g) {
  return thud_sqrt(v * v + 2.0 * (g * (y - radius)));
}

/*@ terminates \true;
    assigns \nothing;
    ensures formula: \result == restitution * speed;
*/
static inline double thud_rebound_speed(double restitution, double speed) {
  return restitution * speed;
}

/* On the way down, v + speed would cancel at a small gap, so the other form of the root is used. */
/*@ requires above: y >= radius && g > 0;
    terminates \true;
    assigns \nothing;
    ensures root:  Lands(radius, y, v, g, \result);
    ensures first: \forall real t; 0 < t < \result ==> Height(y, v, g, t) > radius;
    ensures formulas_agree: \forall real s; s >= 0 && s * s == v * v + 2 * g * (y - radius) ==>
      \result == (v + s) / g && (v < 0 ==> \result == 2 * (y - radius) / (s - v));
    ensures touching: y == radius ==> g * \result == (v <= 0 ? 0 : 2 * v);
*/
static inline double thud_time_of_impact(double radius, double y, double v, double g) {
  const double speed = thud_impact_speed(radius, y, v, g);
  return v < 0.0 ? 2.0 * (y - radius) / (speed - v) : (v + speed) / g;
}

/* Whether an impact comes within the duration. A flight is concave, so its end decides that. */
/*@ requires above: y >= radius && g > 0 && duration >= 0;
    terminates \true;
    assigns \nothing;
    ensures soon:  \result ==> \forall real t; Lands(radius, y, v, g, t) ==> t <= duration;
    ensures clear: !\result ==> Height(y, v, g, duration) >= radius;
*/
static inline bool thud_flight_lands(double radius, double y, double v, double g, double duration) {
  return thud_flight_height(y, v, g, duration) <= radius &&
         thud_flight_velocity(v, g, duration) <= 0.0;
}

#endif
