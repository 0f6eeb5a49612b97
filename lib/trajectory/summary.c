#include "trajectory/summary.h"

#include <math.h>

double thud_total_energy(const thud_report *report) {
  return report->kinetic + report->elastic + report->contact + report->gravity;
}

void thud_summary_add(thud_summary *summary, const thud_report *before, const thud_report *now) {
  summary->peak_kinetic = fmax(summary->peak_kinetic, now->kinetic);
  summary->max_penetration = fmax(summary->max_penetration, now->penetration);
  if (now->step == 0 || now->min_det_f < summary->min_det_f)
    summary->min_det_f = now->min_det_f;
  if (now->min_det_f <= 0 && summary->first_inverted_step == 0)
    summary->first_inverted_step = now->step;
  /* The counts may come from a damaged file, and must not overflow. */
  summary->iterations = (int64_t)((uint64_t)summary->iterations + (uint64_t)now->iterations);
  const double steps = (double)now->step - (double)before->step;
  const double rise = thud_total_energy(now) - thud_total_energy(before);
  if (steps > 0 && rise / steps > summary->largest_rise)
    summary->largest_rise = rise / steps;
}
