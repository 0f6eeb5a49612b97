/* One step as a minimization over the displacement d, from the state (x, v) of a domain.

     Backward Euler   |d - h v|^2_M / (2 h^2) + V(x + d)
     conserving       |d - h v|^2_M / h^2     + the integral over s in [0, 1] of V(x + s d) / s

   The second, the average vector field method, has the mean of grad V along the step as its force;
   constants are dropped. Either gradient is M (v' - v) / h less the forces, in N. */
#ifndef THUD_SOLVE_OBJECTIVE_H
#define THUD_SOLVE_OBJECTIVE_H

#include "solve/domain.h"
#include "solve/newton.h"

typedef struct {
  const thud_domain *domain;
  double dt;
  bool conserving;
} thud_objective;

/* As thud_problem wants them; `context` is a thud_objective, and the matrix is its domain's. */
thud_level thud_objective_evaluate(void *context, const thud_vec2 *displacement,
                                   thud_vec2 *gradient);
void thud_objective_linearize(void *context, const thud_vec2 *displacement, bool convex);

/* The value at d = 0, for less than an evaluation costs. */
double thud_objective_at_rest(const thud_objective *objective);

/* The force of a vertex's floor spring over a step that moves it up by `rise`. */
double thud_objective_spring_force(const thud_objective *objective, int vertex, double rise);

#endif
