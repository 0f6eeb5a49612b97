#include "solve/newton.h"

#include "base/vector.h"
#include "core/body/descent.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { MAX_HALVINGS = 100, MAX_PINNING_ROUNDS = 8 };

/* How far a linear solve reduces the residual: at least, and when it stands for exact. */
static const double LOOSEST_FORCING = 1.0e-2;
static const double EXACT_FORCING = 1.0e-12;

bool thud_newton_init(thud_newton *newton, thud_pool *pool, const thud_problem *problem,
                      thud_linear *linear) {
  const int size = problem->matrix->size;
  *newton = (thud_newton){.problem = *problem, .linear = linear};
  thud_vec2 **const vectors[] = {
      &newton->point,          &newton->gradient,  &newton->residual,       &newton->trial,
      &newton->trial_gradient, &newton->direction, &newton->plain_direction};
  for (size_t v = 0; v < sizeof vectors / sizeof vectors[0]; v++)
    *vectors[v] = THUD_TAKE(pool, thud_vec2, size);
  newton->pins = THUD_TAKE(pool, thud_pin, 2 * (size_t)size);
  return !pool->failed;
}

void thud_newton_start(thud_newton *newton) {
  newton->level =
      newton->problem.evaluate(newton->problem.context, newton->point, newton->gradient);
}

static size_t vector_bytes(const thud_newton *n) {
  return (size_t)n->problem.matrix->size * sizeof(thud_vec2);
}

static void pin(thud_newton *n, int vertex, thud_axis axis) {
  n->pins[n->pin_count++] = (thud_pin){vertex, axis};
}

/* Pins the unknowns that their bound or their grip holds, and returns the residual's norm. */
static double find_residual(thud_newton *n) {
  const thud_problem p = n->problem;
  double sum = 0;
  n->pin_count = 0;
  for (int i = 0; i < p.matrix->size; i++) {
    const thud_vec2 u = n->point[i];
    thud_vec2 r = n->gradient[i];
    if (p.lower && u.y == p.lower[i] && r.y >= 0) {
      r.y = 0;
      pin(n, i, THUD_AXIS_Y);
    }
    if (p.grip && p.grip[i] > 0) {
      if (u.x == 0 && fabs(r.x) <= p.grip[i]) {
        r.x = 0;
        pin(n, i, THUD_AXIS_X);
      } else {
        r.x += copysign(p.grip[i], u.x != 0 ? u.x : -r.x);
      }
    }
    n->residual[i] = r;
    sum += p.weights[i] * vec_dot(r, r);
  }
  return sqrt(sum);
}

static void linearize(thud_newton *n, bool convex) {
  const thud_problem p = n->problem;
  p.linearize(p.context, n->point, convex);
  double sum = 0;
  for (int i = 0; i < p.matrix->size; i++) {
    const thud_mat2 *const diagonal = thud_matrix_diagonal(p.matrix, i);
    const double length = fabs(n->point[i].x) + fabs(n->point[i].y) + p.spacing[i];
    const double force = (diagonal->xx + diagonal->yy) * length;
    sum += p.weights[i] * force * force;
  }
  n->resolution = 4 * DBL_EPSILON * sqrt(sum);
}

static bool crosses_bound(const thud_newton *n, int i, double move) {
  return n->problem.lower && move < n->problem.lower[i] - n->point[i].y;
}

/* The residual was formed for one sign of u.x, and holds only until that changes. */
static bool crosses_kink(const thud_newton *n, int i, double move) {
  const double from = n->point[i].x;
  return n->problem.grip && n->problem.grip[i] > 0 &&
         (from + move) * (from != 0 ? from : -n->residual[i].x) < 0;
}

/* Stops at its bound or kink each unknown that the direction takes beyond, and says if any did.
   Exposed bounds go first: once they hold, the rest is seldom crossed any more. */
static bool pin_crossings(thud_newton *n) {
  const int before = n->pin_count;
  for (int pass = 0; pass < 2 && n->pin_count == before; pass++) {
    for (int i = 0; i < n->problem.matrix->size; i++) {
      if (crosses_bound(n, i, n->direction[i].y) && (pass > 0 || n->problem.exposed[i])) {
        n->direction[i].y = n->problem.lower[i] - n->point[i].y;
        pin(n, i, THUD_AXIS_Y);
      }
      if (crosses_kink(n, i, n->direction[i].x)) {
        n->direction[i].x = -n->point[i].x;
        pin(n, i, THUD_AXIS_X);
      }
    }
  }
  return n->pin_count > before;
}

static double slope_along(const thud_newton *n, const thud_vec2 *direction) {
  double slope = 0;
  for (int i = 0; i < n->problem.matrix->size; i++)
    slope += vec_dot(n->residual[i], direction[i]);
  return slope;
}

/* Cutting a step off at the bounds would crush the triangles there, and the line search would then
   find the contacts one at a time. So the step is solved again with what it crosses held at the
   crossing. That need not descend; the plain step always does. */
static thud_status find_direction(thud_newton *n, double target, bool same_matrix) {
  memset(n->direction, 0, vector_bytes(n));
  thud_system system = {n->residual, n->pins, n->pin_count, true, target, same_matrix};
  thud_status status = thud_linear_solve(n->linear, &system, n->direction);
  if (status != THUD_OK || !(n->problem.lower || n->problem.grip))
    return status;
  const int held = n->pin_count;
  memcpy(n->plain_direction, n->direction, vector_bytes(n));
  for (int round = 0; status == THUD_OK && round < MAX_PINNING_ROUNDS && pin_crossings(n);
       round++) {
    system.pin_count = n->pin_count;
    system.from_zero = false;
    status = thud_linear_solve(n->linear, &system, n->direction);
  }
  if (n->pin_count > held && !(status == THUD_OK && slope_along(n, n->direction) < 0))
    memcpy(n->direction, n->plain_direction, vector_bytes(n));
  n->pin_count = held;
  return status == THUD_NOT_CONVERGED ? THUD_OK : status;
}

typedef struct {
  double predicted;   /* The objective's change to first order. */
  double grip_change; /* That of its nonsmooth term. */
  double length;
} move;

static move place_trial(const thud_newton *n, double fraction) {
  const thud_problem p = n->problem;
  move m = {0, 0, 0};
  for (int i = 0; i < p.matrix->size; i++) {
    const thud_vec2 from = n->point[i], step = vec_scale(fraction, n->direction[i]);
    thud_vec2 to = vec_add(from, 1, step);
    if (p.lower && (step.y <= p.lower[i] - from.y || to.y < p.lower[i]))
      to.y = p.lower[i];
    if (p.grip) {
      to.x = crosses_kink(n, i, step.x) ? 0 : to.x;
      m.grip_change += p.grip[i] * (fabs(to.x) - fabs(from.x));
    }
    const thud_vec2 change = vec_add(to, -1, from);
    m.predicted += vec_dot(n->residual[i], change);
    m.length += vec_dot(change, change);
    n->trial[i] = to;
  }
  m.length = sqrt(m.length);
  return m;
}

static void swap(thud_vec2 **a, thud_vec2 **b) {
  thud_vec2 *const first = *a;
  *a = *b;
  *b = first;
}

static bool search_line(thud_newton *n, double slack, double *length) {
  for (int halvings = 0; halvings <= MAX_HALVINGS; halvings++) {
    const move m = place_trial(n, ldexp(1, -halvings));
    const thud_level level = n->problem.evaluate(n->problem.context, n->trial, n->trial_gradient);
    if (thud_descent_accepts(n->level.value, level.value + m.grip_change, m.predicted, slack)) {
      swap(&n->point, &n->trial);
      swap(&n->gradient, &n->trial_gradient);
      n->level = level;
      *length = m.length;
      return true;
    }
  }
  return false;
}

/* Eisenstat and Walker's second choice: a solve is as accurate as Newton's progress can use. */
static double linear_target(const thud_stopping *stopping, double residual, double previous) {
  if (stopping->least_update > 0)
    return EXACT_FORCING * residual;
  const double ratio = residual / previous;
  const double forcing =
      previous == HUGE_VAL ? LOOSEST_FORCING : smaller(LOOSEST_FORCING, ratio * ratio);
  return larger(forcing * residual, 0.5 * stopping->tolerance);
}

thud_status thud_newton_minimize(thud_newton *newton, const thud_stopping *stopping) {
  const bool by_update = stopping->least_update > 0;
  double residual = find_residual(newton), previous = HUGE_VAL, length = HUGE_VAL;
  const double enough = stopping->reduction * residual;
  for (newton->iterations = 0; isfinite(residual); newton->iterations++) {
    const bool stalled = residual > 0.25 * previous && residual <= newton->resolution;
    const bool capped = newton->iterations == stopping->max_iterations;
    newton->converged =
        by_update ? length < stopping->least_update : residual <= stopping->tolerance || stalled;
    if (newton->converged || (by_update ? capped : residual <= enough))
      return THUD_OK;
    if (capped)
      break;

    const double target = linear_target(stopping, residual, previous);
    /* The matrix that gave the last gain would give about as much again, which may be enough. */
    const bool keep = !by_update && previous != HUGE_VAL &&
                      4 * residual * (residual / previous) <= stopping->tolerance;
    if (!keep)
      linearize(newton, by_update);
    thud_status status = find_direction(newton, target, keep);
    if (status == THUD_NOT_CONVERGED && !by_update) {
      linearize(newton, true);
      status = find_direction(newton, target, false);
    }
    if (status != THUD_OK)
      return status;
    if (!search_line(newton, by_update ? stopping->slack : newton->level.noise, &length))
      break;
    previous = residual;
    residual = find_residual(newton);
  }
  return THUD_NOT_CONVERGED;
}
