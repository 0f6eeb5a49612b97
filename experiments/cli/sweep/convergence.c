/* Errors and observed orders over time.dt or floor.stiffness. The small parameter h is dt, or 1/k. */
#include "experiments/cli/support.h"
#include "experiments/cli/sweep/distance.h"
#include "experiments/cli/sweep/sweep.h"
#include "experiments/cli/sweep/system.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ROUNDING 1.0e-11 /* A distance below this share of the coordinates shows no order. */
#define SETTLED 0.1      /* The last two orders are this near, relatively, to one whole number. */
#define WIDEST_ORDER 32.0

thud_status sweep_choose_study(sweep *plan, thud_error *error) {
  static const char *const keys[] = {"time.dt", "floor.stiffness"};
  for (size_t i = 0; i < sizeof keys / sizeof *keys && !plan->studied; i++) {
    const sweep_list *const list = sweep_find_list(plan, keys[i]);
    if (list && (list->count > 1 || plan->reference) &&
        (!plan->study || strcasecmp(plan->study, keys[i]) == 0))
      plan->studied = list;
  }
  if (!plan->studied && (plan->study || plan->reference))
    return FAIL(error, THUD_INVALID_INPUT, "%s applies to a list of time.dt or floor.stiffness",
                plan->study ? "--study" : "--reference");
  if (!plan->reference)
    return THUD_OK;
  thud_trajectory *file = NULL;
  const thud_status status = thud_trajectory_open(plan->reference, &file, error);
  thud_trajectory_close(file);
  return status;
}

static bool studies_dt(const sweep *plan) {
  return strcmp(plan->studied->key, "time.dt") == 0;
}

double sweep_studied_value(const sweep *plan, const sweep_case *one) {
  return studies_dt(plan) ? thud_scene_stepping(one->scene).dt
                          : thud_scene_floor(one->scene).stiffness;
}

static double fineness(const sweep *plan, const sweep_case *one) {
  const double value = sweep_studied_value(plan, one);
  return studies_dt(plan) ? value : 1 / value;
}

/* If u = u* + C h^p, successive differences stand as (h0^p - h1^p) to (h1^p - h2^p), whatever u* is.
   That ratio rises with p, so bisection finds p for any spacing of h. */
static double order_from_differences(const double h[3], double ratio) {
  const double coarse = log(h[0] / h[1]), fine = log(h[1] / h[2]);
  if (!(coarse > 0 && fine > 0))
    return NAN;
  double low = -WIDEST_ORDER, high = WIDEST_ORDER;
  while (high - low > 1e-9) {
    const double p = (low + high) / 2;
    const double expected = p == 0 ? coarse / fine : expm1(p * coarse) / -expm1(-p * fine);
    *(expected < ratio ? &low : &high) = p;
  }
  return low;
}

static thud_status distance_between(const sweep *plan, const sweep_case *one, const char *other,
                                    const shared_times *times, distance *result,
                                    thud_error *error) {
  char *const path = sweep_path(plan, one, ".h5");
  const thud_status status = measure_distance(path, other, times, result, error);
  free(path);
  return status;
}

static double above_rounding(distance gap) {
  return gap.rms > ROUNDING * gap.scale ? gap.rms : NAN;
}

/* Also fills `signals`, from which orders follow: a case's error against the user's reference, or
   else its distance from the next coarser case. Errors against the finest case would bias them. */
static thud_status measure_errors(const sweep *plan, const sweep_group *group,
                                  const shared_times *times, double *signals, thud_error *error) {
  char *const finest = sweep_path(plan, group->cases[group->count - 1], ".h5");
  const size_t count = plan->reference ? group->count : group->count - 1;
  thud_status status = THUD_OK;
  signals[0] = NAN;
  for (size_t i = 0; status == THUD_OK && i < count; i++) {
    sweep_case *const one = group->cases[i];
    distance gap;
    status =
        distance_between(plan, one, plan->reference ? plan->reference : finest, times, &gap, error);
    if (status != THUD_OK)
      break;
    one->measures[ERROR_TIME] = times->values[times->count - 1];
    one->measures[RMS_ERROR] = gap.rms;
    one->measures[MAX_ERROR] = gap.max;
    one->measures[WORST_RMS_ERROR] = gap.worst_rms;
    one->measures[WORST_MAX_ERROR] = gap.worst_max;
    if (!plan->reference && i + 1 < count) {
      char *const next = sweep_path(plan, group->cases[i + 1], ".h5");
      status = distance_between(plan, one, next, times, &gap, error);
      free(next);
    }
    signals[plan->reference ? i : i + 1] = above_rounding(gap);
  }
  free(finest);
  return status;
}

static void measure_orders(const sweep *plan, const sweep_group *group, const double *signals) {
  for (size_t i = 1; i < group->count; i++) {
    const double ratio = signals[i - 1] / signals[i];
    const double h[3] = {i > 1 ? fineness(plan, group->cases[i - 2]) : NAN,
                         fineness(plan, group->cases[i - 1]), fineness(plan, group->cases[i])};
    if (!isnan(ratio) && h[1] > h[2])
      group->cases[i]->measures[ORDER] =
          plan->reference ? log(ratio) / log(h[1] / h[2]) : order_from_differences(h, ratio);
  }
}

static char *judge(const sweep_group *group, const double *signals) {
  double last = NAN, before = NAN;
  bool any_signal = false;
  for (size_t i = 0; i < group->count; i++) {
    any_signal |= !isnan(signals[i]);
    if (!isnan(group->cases[i]->measures[ORDER])) {
      before = last;
      last = group->cases[i]->measures[ORDER];
    }
  }
  if (!any_signal)
    return sweep_text("the cases agree to rounding, so there is no order to observe");
  if (isnan(before))
    return sweep_text("too few cases to tell whether the orders have settled; add finer ones");
  const double whole = fmax(1, round(last));
  if (fabs(last - whole) <= SETTLED * whole && fabs(before - whole) <= SETTLED * whole)
    return sweep_text("observed order %.2f, settled", last);
  return sweep_text("the orders have not settled (%.2f, then %.2f); add finer cases", before, last);
}

static thud_status find_times(const sweep *plan, const sweep_group *group, shared_times *times,
                              thud_error *error) {
  if (group->count < (plan->reference ? 1 : 2))
    return FAIL(error, THUD_INVALID_INPUT, "too few cases are complete");
  thud_status status = THUD_OK;
  for (size_t i = 0; status == THUD_OK && i < group->count; i++) {
    char *const path = sweep_path(plan, group->cases[i], ".h5");
    status = share_times(times, path, error);
    free(path);
  }
  if (status == THUD_OK && plan->reference)
    status = share_times(times, plan->reference, error);
  if (status == THUD_OK && times->count < 2)
    return FAIL(error, THUD_INVALID_INPUT,
                "the files share no time after the start; choose steps that divide the duration");
  return status;
}

static void study_group(const sweep *plan, sweep_group *group) {
  shared_times times = {0};
  double *const signals = sweep_allocate(group->count, sizeof *signals);
  thud_error error;
  if (find_times(plan, group, &times, &error) == THUD_OK &&
      measure_errors(plan, group, &times, signals, &error) == THUD_OK) {
    measure_orders(plan, group, signals);
    group->verdict = judge(group, signals);
    sweep_append(&group->verdict, " (at t = %g s)", times.values[times.count - 1]);
  } else {
    group->verdict = sweep_text("no errors: %s", error.message);
  }
  free(signals);
  free(times.values);
}

static int coarse_first(const void *left, const void *right, void *plan) {
  const double a = fineness(plan, *(sweep_case *const *)left);
  const double b = fineness(plan, *(sweep_case *const *)right);
  return (a < b) - (a > b);
}

static char *label_of(const sweep *plan, size_t index) {
  char *label = sweep_text("%s", "");
  for (const sweep_list *list = plan->lists; list < plan->lists + plan->list_count; list++)
    if (!plan->zip && list != plan->studied && list->count > 1)
      sweep_append(&label, "%s%s=%s", *label ? ", " : "", list->key,
                   sweep_value(plan, index, list));
  return label;
}

/* In a product, the cases of a group lie `stride` apart. Zipped lists make one group. */
void sweep_study(sweep *plan) {
  if (!plan->studied)
    return;
  const size_t length = plan->zip ? plan->case_count : plan->studied->count;
  size_t stride = 1;
  for (const sweep_list *list = plan->studied + 1;
       !plan->zip && list < plan->lists + plan->list_count; list++)
    stride *= list->count;
  plan->group_count = plan->case_count / length;
  plan->groups = sweep_allocate(plan->group_count, sizeof *plan->groups);
  for (size_t g = 0; g < plan->group_count; g++) {
    const size_t first = g / stride * stride * length + g % stride;
    sweep_group *const group = &plan->groups[g];
    group->label = label_of(plan, first);
    group->cases = sweep_allocate(length, sizeof(sweep_case *));
    for (size_t i = 0; i < length; i++)
      if (plan->cases[first + i * stride].status == CASE_COMPLETE)
        group->cases[group->count++] = &plan->cases[first + i * stride];
    qsort_r(group->cases, group->count, sizeof(sweep_case *), coarse_first, plan);
    study_group(plan, group);
  }
}
