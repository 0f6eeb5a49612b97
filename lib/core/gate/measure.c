#include "core/gate/measure.h"

#include "core/body/material.h"
#include "core/body/spring.h"

/* A sum that carries its rounding errors along. A plain sum of a million equal terms can drift by
   as much as the slack. */
typedef struct {
  double value, error;
} sum;

static sum add(sum s, double term) {
  const double value = s.value + term;
  return (sum){value, s.error + ((s.value - value) + term)};
}

static double sum_kinetic(const thud_model *model, const double *v) {
  sum kinetic = {0.0, 0.0};
  for (int i = 0; i < model->vertex_count; i++) {
    const double mass = model->masses[i];
    const thud_vec3 u = thud_vector_at(model->dimension, v, i);
    kinetic = add(kinetic, thud_half_square(mass, u.x) + thud_half_square(mass, u.y) +
                               thud_half_square(mass, u.z));
  }
  return kinetic.value + kinetic.error;
}

typedef struct {
  double gravity, travel, altitude;
} height_sums;

static height_sums sum_heights(const thud_model *model, const double *x) {
  sum gravity = {0.0, 0.0};
  double travel = 0.0, altitude = 0.0;
  for (int i = 0; i < model->vertex_count; i++) {
    const double weight = model->masses[i] * model->gravity;
    const double height = thud_vector_at(model->dimension, x, i).y;
    const double rise = height - thud_vector_at(model->dimension, model->start, i).y;
    gravity = add(gravity, weight * rise);
    travel += weight * thud_magnitude(rise);
    altitude += weight * thud_magnitude(height);
  }
  return (height_sums){gravity.value + gravity.error, travel, altitude};
}

static double vertex_gap(const thud_model *model, const double *x, int plane, int i) {
  return thud_gap(model->dimension, model->planes[plane], thud_vector_at(model->dimension, x, i));
}

static double sum_springs(const thud_model *model, const double *x) {
  sum contact = {0.0, 0.0};
  for (int i = 0; i < model->vertex_count; i++)
    contact = add(contact, thud_spring_energy(model->stiffness * model->masses[i],
                                              vertex_gap(model, x, 0, i)));
  return contact.value + contact.error;
}

static double deepest(const thud_model *model, const double *x) {
  double penetration = 0.0;
  for (int p = 0; p < model->plane_count; p++)
    for (int i = 0; i < model->vertex_count; i++)
      penetration = thud_larger(penetration, thud_depth(vertex_gap(model, x, p, i)));
  return penetration;
}

typedef struct {
  double energy, min_det_f;
} cell_sums;

static cell_sums sum_cells(const thud_model *model, const double *x) {
  sum energy = {0.0, 0.0};
  double min_det_f = DBL_MAX;
  for (int t = 0; t < model->cell_count; t++) {
    const thud_cell *const cell = &model->cells[t];
    const thud_mat3 f = thud_cell_deformation(model, x, t);
    const thud_lame lame = model->solids[cell->solid].lame;
    energy = add(energy, cell->shape.volume * thud_energy_density(model->dimension, lame, f));
    const double det = thud_determinant(model->dimension, f);
    min_det_f = min_det_f < det ? min_det_f : det;
  }
  return (cell_sums){energy.value + energy.error, min_det_f};
}

static double sum_patches(const thud_model *model, const double *x) {
  sum energy = {0.0, 0.0};
  for (int p = 0; p < model->patch_count; p++)
    energy = add(energy, thud_half_square(model->patches[p].bulk * model->patches[p].volume,
                                          thud_patch_dilation(model, x, p)));
  return energy.value + energy.error;
}

thud_measure thud_measure_state(const thud_model *model, const double *x, const double *v) {
  const height_sums heights = sum_heights(model, x);
  const cell_sums cells = sum_cells(model, x);
  const double kinetic = sum_kinetic(model, v), elastic = cells.energy + sum_patches(model, x);
  const double contact =
      model->plane_count > 0 && model->stiffness > 0.0 ? sum_springs(model, x) : 0.0;
  const double stored = kinetic + elastic + contact;
  /* What the solver may be off by, then what binary64 cannot resolve of heights and of strains. */
  const double slack =
      0x1p-34 * (stored + heights.travel) + 0x1p-49 * heights.altitude + 0x1p-61 * model->rigidity;
  return (thud_measure){.kinetic = kinetic,
                        .elastic = elastic,
                        .contact = contact,
                        .gravity = heights.gravity,
                        .total = stored + heights.gravity,
                        .penetration = deepest(model, x),
                        .min_det_f = cells.min_det_f,
                        .slack = slack};
}
