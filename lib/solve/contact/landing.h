/* What a constraint does once a step is solved.

   The conserving integrator reverses the velocity of a point that a constraint holds, and the point
   then chatters. So the constraint stops it instead, as far as it can without pulling or leaving
   Coulomb's cone. Stopping only removes energy, and its impulse is part of the reaction. */
#ifndef THUD_SOLVE_CONTACT_LANDING_H
#define THUD_SOLVE_CONTACT_LANDING_H

#include "solve/contact/constraint.h"
#include "solve/dynamics.h"

/* Removes from a displacement the little that the solve left of each constraint's error. */
void thud_enforce_exactly(const thud_constraint *c, const thud_domain *domain,
                          double *displacement);

/* Changes the velocities at the end of the step, and adds the reaction to `forces`. Returns the
   energy that friction removed. */
double thud_land(const thud_constraint *c, const thud_dynamics *dynamics,
                 const double *displacement, double *velocities, double *forces);

#endif
