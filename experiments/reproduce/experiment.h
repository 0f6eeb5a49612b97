/* The experiments that are no trajectory. Each takes its constants from a scene. */
#ifndef THUD_REPRODUCE_EXPERIMENT_H
#define THUD_REPRODUCE_EXPERIMENT_H

#include "experiments/reproduce/stored.h"
#include "trajectory/hdf5/h5.h"

void store(thud_h5_output *output, const char *dataset, const char *units, series values);

void run_projection(thud_scene *scene, thud_h5_output *output);
void run_rk4(thud_scene *scene, thud_h5_output *output);
void run_root(thud_scene *scene, thud_h5_output *output);
void run_clamp(thud_scene *scene, thud_h5_output *output);
void run_gradient(thud_scene *scene, thud_h5_output *output);

#endif
