/* The inside of a simulation, for the run driver, tests and benchmarks. */
#ifndef THUD_SOLVE_SIMULATION_H
#define THUD_SOLVE_SIMULATION_H

#include "core/gate/gate.h"
#include "model/world.h"
#include "solve/solver.h"

struct thud_simulation {
  thud_pool pool;
  thud_world *world;
  thud_stepping stepping;
  thud_solver solver;
  /* Only the accepted state is shown to a caller. The two swap when a step ends. */
  thud_state accepted;
  thud_state proposed;
  thud_ledger ledger;
  thud_report report;
  double weight; /* N: the norm of the vertices' weights, which scales the reported residual. */
};

#endif
