#include "trajectory/fields.h"

#include <math.h>

void thud_cell_fields(const thud_model *model, const double *positions, double *energy_density,
                      double *stress) {
  const thud_vec2 *const x = (const thud_vec2 *)positions;
  const thud_lame lame = model->lame;
  for (int i = 0; i < model->element_count; i++, stress += 3) {
    const thud_element *const element = &model->elements[i];
    const thud_mat2 f = thud_deformation(element, x[element->a], x[element->b], x[element->c]);
    const thud_mat2 p = thud_stress(lame, f);
    energy_density[i] = thud_energy_density(lame, f);
    /* P F^T / det F. A triangle pressed flat has no area to bear a stress, and gets 0. */
    const double det = thud_det(f);
    const double scale = fabs(det) > 1e-100 ? 1 / det : 0;
    stress[0] = scale * (p.xx * f.xx + p.xy * f.xy);
    stress[1] = scale * (p.yx * f.yx + p.yy * f.yy);
    stress[2] = scale * (p.xx * f.yx + p.xy * f.yy);
  }
}
