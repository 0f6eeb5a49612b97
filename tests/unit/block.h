/* The tutorial's block, for the suites that step a body. */
#ifndef THUD_TESTS_BLOCK_H
#define THUD_TESTS_BLOCK_H

#include "harness.h"
#include "solve/simulation.h"

typedef struct {
  int columns, rows;
  thud_vec2 size, center;
  thud_settings settings;
} block;

/* With the converged preset. */
block tutorial_block(void);

thud_simulation *start_block(const block *scene);

/* Ends the test if a step fails. Returns the report. */
const thud_report *step_block(thud_simulation *simulation, int steps);

double total_energy(const thud_report *report);

/* Sums over the vertices, with and without their masses. */
thud_vec2 weighted_sum(const thud_simulation *simulation, const thud_vec2 *values);
thud_vec2 floor_force(const thud_simulation *simulation);

#endif
