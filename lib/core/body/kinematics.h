/* How the cells and patches of a model are deformed when its vertices are at x. */
#ifndef THUD_CORE_BODY_KINEMATICS_H
#define THUD_CORE_BODY_KINEMATICS_H

#include "core/body/model.h"

static inline thud_corners thud_cell_corners(const thud_model *model, const double *x, int cell) {
  const int dimension = model->dimension;
  const thud_cell *const c = &model->cells[cell];
  return (thud_corners){thud_vector_at(dimension, x, c->a), thud_vector_at(dimension, x, c->b),
                        thud_vector_at(dimension, x, c->c), thud_vector_at(dimension, x, c->d)};
}

/* F. It is linear in x, so displacements give its change. */
static inline thud_mat3 thud_cell_deformation(const thud_model *model, const double *x, int cell) {
  return thud_deformation(model->dimension, model->cells[cell].shape,
                          thud_cell_corners(model, x, cell));
}

/* The mean of det F - 1 over the patch, weighted by rest volume. */
static inline double thud_patch_dilation(const thud_model *model, const double *x, int patch) {
  const thud_patch *const p = &model->patches[patch];
  double swelling = 0.0;
  for (int k = p->first; k < p->end; k++) {
    const int cell = model->patch_cells[k];
    const double det = thud_determinant(model->dimension, thud_cell_deformation(model, x, cell));
    swelling += model->cells[cell].shape.volume * (det - 1.0);
  }
  return swelling / ((model->dimension + 1) * p->volume);
}

#endif
