/* Gathers a thud_summary from the reports of a run. */
#ifndef THUD_TRAJECTORY_SUMMARY_H
#define THUD_TRAJECTORY_SUMMARY_H

#include <thud/simulation.h>
#include <thud/trajectory.h>

/* J: what the gate keeps from rising. */
double thud_total_energy(const thud_report *report);

/* Takes in `now`, which follows `before`; at step 0 both `summary` and `before` are zeros. When
   steps lie between the two, the rise is their mean, which bounds the largest from below. A ball's
   file stores only the members that mean something for it. */
void thud_summary_add(thud_summary *summary, const thud_report *before, const thud_report *now);

#endif
