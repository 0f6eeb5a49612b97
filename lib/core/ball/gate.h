/* The ball's energies, and the gate that judges them. Every tick ends here, and so does
   `thud check`. Any values may be passed, NaN included. */
#ifndef THUD_CORE_BALL_GATE_H
#define THUD_CORE_BALL_GATE_H

#include "core/ball/flight.h"
#include "core/ball/validation.h"

/* J */
/*@ terminates \true;
    assigns \nothing;
    ensures formula: \result == Kinetic(ball.mass, velocity.x) + Kinetic(ball.mass, velocity.y);
*/
static inline double thud_ball_kinetic_energy(thud_ball ball, thud_vec2 velocity) {
  return 0.5 * ball.mass * (velocity.x * velocity.x + velocity.y * velocity.y);
}

/* J, relative to a centre at the reference height. */
/*@ terminates \true;
    assigns \nothing;
    ensures formula: \result == ball.mass * ball.gravity * (height - reference);
*/
static inline double thud_ball_gravity_energy(thud_ball ball, double height, double reference) {
  return ball.mass * ball.gravity * (height - reference);
}

/* In units of 2^-53 of the energy, a flight errs by at most 24, a flight that ends in an impact by
   9 and a computed energy by 4. A tick is its impacts and one last flight, and the gate computes
   two energies. Twice the sum covers compounding and the limit's rounding; see proofs/gappa. */
#define THUD_TICK_SLACK (32.0 * 0x1p-52)
#define THUD_IMPACT_SLACK (9.0 * 0x1p-52)

/* The most that rounding can make of an energy over that many ticks and impacts. */
/*@ terminates \true;
    assigns \nothing;
    ensures formula:          \result == EnergyLimit(energy, ticks, impacts);
    ensures allows:           energy >= 0 && ticks >= 0 && impacts >= 0 ==> \result >= energy;
    ensures binary64_formula: Identical(\result, RoundedEnergyLimit(energy, ticks, impacts));
*/
static inline double thud_ball_energy_limit(double energy, double ticks, double impacts) {
  return energy * (1.0 + (ticks * THUD_TICK_SLACK + impacts * THUD_IMPACT_SLACK));
}

/* Judges a state that comes that many ticks and impacts after a valid one, with no use of the hand
   between them. Returns THUD_OK, THUD_OUT_OF_RANGE (NaN too) or THUD_REJECTED. */
/*@ terminates \true;
    assigns \nothing;
    ensures sound: \result == THUD_OK ==>
      ValidState(ball, after) && after.velocity.x == before.velocity.x &&
      StateEnergy(ball, after) <= EnergyLimit(StateEnergy(ball, before), ticks, impacts);
    ensures complete:
      Consistent(ball, after) && after.velocity.x == before.velocity.x && ticks >= 0 &&
      impacts >= 0 && StateEnergy(ball, before) >= 0 &&
      StateEnergy(ball, after) <= StateEnergy(ball, before) ==>
        \result == THUD_OK || (\result == THUD_OUT_OF_RANGE && !InRange(after));
    ensures always_status:   \result \in {THUD_OK, THUD_OUT_OF_RANGE, THUD_REJECTED};
    ensures binary64_safe:   \result == THUD_OK ==> Safe(ball, after);
    ensures binary64_energy: \result == THUD_OK ==>
      WithinRoundedLimit(ball, before, after, ticks, impacts);
*/
static inline thud_status thud_ball_accept(thud_ball ball, thud_ball_state before,
                                           thud_ball_state after, double ticks, double impacts) {
  if (!thud_ball_is_in_range(after))
    return THUD_OUT_OF_RANGE;
  const double start = thud_flight_energy(before.position.y, before.velocity.y, ball.gravity);
  const double end = thud_flight_energy(after.position.y, after.velocity.y, ball.gravity);
  const double limit = thud_ball_energy_limit(start, ticks, impacts);
  if (thud_ball_is_consistent(ball, after) && after.velocity.x == before.velocity.x && end <= limit)
    return THUD_OK;
  return THUD_REJECTED;
}

#endif
