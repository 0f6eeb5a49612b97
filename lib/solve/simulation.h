/* The inside of a simulation, for tests and benchmarks. */
#ifndef THUD_SOLVE_SIMULATION_H
#define THUD_SOLVE_SIMULATION_H

#include "core/gate.h"
#include "solve/body.h"
#include "solve/solver.h"

struct thud_simulation {
  thud_pool pool;
  thud_settings settings;
  thud_body body;
  thud_solver *solver;
  thud_state accepted; /* The only state that a caller sees. */
  thud_state proposed;
  thud_ledger ledger;
  thud_report report;
  double weight; /* N: the norm of the vertices' weights, which scales the reported residual. */
};

#endif
