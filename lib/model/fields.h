/* The fields that a viewer shows on each cell. */
#ifndef THUD_MODEL_FIELDS_H
#define THUD_MODEL_FIELDS_H

#include <thud/world.h>

/* For each cell: the elastic energy per rest volume (J/m^3), and the elastic Cauchy stress (Pa) as
   xx, yy, xy, or in three dimensions xx, yy, zz, xy, yz, xz. Both include the cell's share of its
   patches. */
void thud_cell_fields(const thud_world *world, const double *positions, double *energy_density,
                      double *stress);

#endif
