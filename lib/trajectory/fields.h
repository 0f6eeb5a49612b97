/* The fields that a viewer shows on each triangle. */
#ifndef THUD_TRAJECTORY_FIELDS_H
#define THUD_TRAJECTORY_FIELDS_H

#include "core/body/model.h"

/* For each triangle: the energy per rest volume (J/m^3), and the Cauchy stress xx, yy, xy (Pa). */
void thud_cell_fields(const thud_model *model, const double *positions, double *energy_density,
                      double *stress);

#endif
