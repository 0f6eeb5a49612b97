#include "model/fields.h"

#include "core/body/material.h"
#include "core/gate/measure.h"
#include "model/world.h"

#include <math.h>

/* P F^T / det F. A cell pressed flat has no volume to bear a stress, and gets 0. */
static void store_cauchy_stress(int dimension, thud_mat3 p, thud_mat3 f, double *out) {
  const double det = thud_determinant(dimension, f);
  const thud_mat3 s = thud_matrix_scale(fabs(det) > 1e-100 ? 1 / det : 0,
                                        thud_multiply(dimension, p, thud_transpose(f)));
  *out++ = s.x.x;
  *out++ = s.y.y;
  if (dimension == 3)
    *out++ = s.z.z;
  *out++ = s.x.y;
  if (dimension == 3) {
    *out++ = s.y.z;
    *out = s.x.z;
  }
}

void thud_cell_fields(const thud_world *world, const double *positions, double *energy_density,
                      double *stress) {
  const thud_model *const model = &world->model;
  const int dimension = model->dimension;
  const ptrdiff_t width = dimension == 2 ? 3 : 6;
  /* Until its turn, the first of a cell's stresses holds the tension of its patches. */
  for (int t = 0; t < model->cell_count; t++)
    energy_density[t] = stress[width * t] = 0;
  for (int p = 0; p < model->patch_count; p++) {
    const thud_patch patch = model->patches[p];
    const double dilation = thud_patch_dilation(model, positions, p);
    const double tension = patch.bulk * dilation / (dimension + 1);
    for (int k = patch.first; k < patch.end; k++) {
      energy_density[model->patch_cells[k]] += 0.5 * tension * dilation;
      stress[width * model->patch_cells[k]] += tension;
    }
  }
  for (int t = 0; t < model->cell_count; t++) {
    const thud_lame lame = model->solids[model->cells[t].solid].lame;
    const thud_mat3 f = thud_cell_deformation(model, positions, t);
    energy_density[t] += thud_energy_density(dimension, lame, f);
    store_cauchy_stress(dimension, thud_stress(dimension, lame, f, stress[width * t]), f,
                        &stress[width * t]);
  }
}
