#include "core/gate/measure.h"

#include "core/body/material.h"
#include "core/body/spring.h"
#ifdef __FRAMAC__
#include "proofs/body/lemmas.h"
#endif

/* A sum that carries its rounding errors along. A plain sum of a million equal terms can drift by
   as much as the slack. */
typedef struct {
  double value, error;
} sum;

/*@ logic real Total(sum s) = s.value + s.error; */

/*@ terminates \true;
    assigns \nothing;
    ensures adds: Total(\result) == Total(s) + term;
*/
static sum add(sum s, double term) {
  const double value = s.value + term;
  return (sum){value, s.error + ((s.value - value) + term)};
}

/*@ requires Readable(model, v) && ValidIndices(model);
    terminates \true;
    assigns \nothing;
    ensures kinetic: \result == Kinetic(model, v, model->vertex_count);
*/
static double sum_kinetic(const thud_model *model, const double *v) {
  sum kinetic = {0.0, 0.0};
  /*@ loop invariant 0 <= i <= model->vertex_count;
      loop invariant kinetic: Total(kinetic) == Kinetic(model, v, i);
      loop assigns i, kinetic;
      loop variant model->vertex_count - i;
  */
  for (int i = 0; i < model->vertex_count; i++) {
    const double mass = model->masses[i];
    const thud_vec3 u = thud_vector_at(model->dimension, v, i);
    const double in_plane = thud_half_square(mass, u.x) + thud_half_square(mass, u.y);
    kinetic = add(kinetic, in_plane + thud_half_square(mass, u.z));
  }
  return kinetic.value + kinetic.error;
}

typedef struct {
  double gravity, travel, altitude;
} height_sums;

/*@ requires Readable(model, x) && ValidIndices(model);
    terminates \true;
    assigns \nothing;
    ensures gravity: \result.gravity == Gravity(model, x, model->vertex_count);
    ensures sizes:   \result.travel == Travel(model, x, model->vertex_count) &&
                     \result.altitude == Altitude(model, x, model->vertex_count);
*/
static height_sums sum_heights(const thud_model *model, const double *x) {
  sum gravity = {0.0, 0.0};
  double travel = 0.0, altitude = 0.0;
  /*@ loop invariant 0 <= i <= model->vertex_count;
      loop invariant gravity:  Total(gravity) == Gravity(model, x, i);
      loop invariant travel:   travel == Travel(model, x, i);
      loop invariant altitude: altitude == Altitude(model, x, i);
      loop assigns i, gravity, travel, altitude;
      loop variant model->vertex_count - i;
  */
  for (int i = 0; i < model->vertex_count; i++) {
    const double weight = model->masses[i] * model->gravity;
    const double height = thud_vector_at(model->dimension, x, i).y;
    const double rise = height - thud_vector_at(model->dimension, model->start, i).y;
    //@ assert terms: weight == Weight(model, i) && rise == Rise(model, x, i);
    gravity = add(gravity, weight * rise);
    travel += weight * thud_magnitude(rise);
    altitude += weight * thud_magnitude(height);
  }
  return (height_sums){gravity.value + gravity.error, travel, altitude};
}

/*@ requires Readable(model, x) && ValidIndices(model);
    requires 0 <= plane < model->plane_count && 0 <= i < model->vertex_count;
    terminates \true;
    assigns \nothing;
    ensures gap: \result == VertexGap(model, x, plane, i);
*/
static inline double vertex_gap(const thud_model *model, const double *x, int plane, int i) {
  return thud_gap(model->dimension, model->planes[plane], thud_vector_at(model->dimension, x, i));
}

/*@ requires Readable(model, x) && ValidIndices(model);
    requires physics: ValidPhysics(model);
    terminates \true;
    assigns \nothing;
    ensures contact: \result == Contact(model, x, model->vertex_count);
*/
static double sum_springs(const thud_model *model, const double *x) {
  const bool sprung = model->plane_count > 0 && model->stiffness > 0.0;
  sum contact = {0.0, 0.0};
  /*@ loop invariant 0 <= i <= model->vertex_count;
      loop invariant contact: Total(contact) == Contact(model, x, i);
      loop assigns i, contact;
      loop variant model->vertex_count - i;
  */
  for (int i = 0; i < model->vertex_count; i++)
    if (sprung)
      contact = add(contact, thud_spring_energy(model->stiffness * model->masses[i],
                                                vertex_gap(model, x, 0, i)));
  return contact.value + contact.error;
}

/*@ requires Readable(model, x) && ValidIndices(model);
    terminates \true;
    assigns \nothing;
    ensures deepest: \result == Penetration(model, x, model->plane_count);
*/
static double penetration(const thud_model *model, const double *x) {
  double deepest = 0.0;
  /*@ loop invariant 0 <= p <= model->plane_count;
      loop invariant deepest: deepest == Penetration(model, x, p);
      loop assigns p, deepest;
      loop variant model->plane_count - p;
  */
  for (int p = 0; p < model->plane_count; p++) {
    double depth = 0.0;
    /*@ loop invariant 0 <= i <= model->vertex_count;
        loop invariant depth: depth == DepthBehind(model, x, p, i);
        loop assigns i, depth;
        loop variant model->vertex_count - i;
    */
    for (int i = 0; i < model->vertex_count; i++)
      depth = thud_larger(depth, thud_depth(vertex_gap(model, x, p, i)));
    deepest = thud_larger(deepest, depth);
  }
  return deepest;
}

typedef struct {
  double energy, min_det_f;
} cell_measure;

/*@ requires Readable(model, x) && ValidIndices(model) && 0 <= t < model->cell_count;
    requires physics: ValidPhysics(model);
    terminates \true;
    assigns \nothing;
    ensures energy:      \result.energy == CellEnergy(model, x, t);
    ensures nonnegative: \result.energy >= 0;
    ensures determinant: \result.min_det_f == CellDeterminant(model, x, t);
*/
static inline cell_measure measure_cell(const thud_model *model, const double *x, int t) {
  const thud_cell *const cell = &model->cells[t];
  //@ assert always_cell: ValidCell(*cell, model->vertex_count, model->solid_count);
  //@ assert solid: ValidSolid(model->dimension, model->solids[cell->solid]);
  const thud_mat3 f = thud_cell_deformation(model, x, t);
  const double psi = thud_energy_density(model->dimension, model->solids[cell->solid].lame, f);
  //@ ghost lemma_nonnegative_product(cell->shape.volume, psi);
  return (cell_measure){cell->shape.volume * psi, thud_determinant(model->dimension, f)};
}

/*@ requires Readable(model, x) && ValidIndices(model);
    requires physics: ValidPhysics(model);
    terminates \true;
    assigns \nothing;
    ensures energy: \result.energy == InCells(model, x, model->cell_count) && \result.energy >= 0;
    ensures least:  \result.min_det_f == LeastDeterminant(model, x, model->cell_count);
*/
static cell_measure measure_cells(const thud_model *model, const double *x) {
  sum energy = {0.0, 0.0};
  double least = 0.0;
  /*@ loop invariant 0 <= t <= model->cell_count;
      loop invariant energy: Total(energy) == InCells(model, x, t) && Total(energy) >= 0;
      loop invariant least:  t > 0 ==> least == LeastDeterminant(model, x, t);
      loop assigns t, energy, least;
      loop variant model->cell_count - t;
  */
  for (int t = 0; t < model->cell_count; t++) {
    const cell_measure cell = measure_cell(model, x, t);
    energy = add(energy, cell.energy);
    least = t > 0 && least < cell.min_det_f ? least : cell.min_det_f;
  }
  return (cell_measure){energy.value + energy.error, least};
}

/*@ requires Readable(model, x) && ValidIndices(model);
    requires physics: ValidPhysics(model);
    terminates \true;
    assigns \nothing;
    ensures energy: \result == InPatches(model, x, model->patch_count);
*/
static double sum_patches(const thud_model *model, const double *x) {
  sum energy = {0.0, 0.0};
  /*@ loop invariant 0 <= p <= model->patch_count;
      loop invariant energy: Total(energy) == InPatches(model, x, p);
      loop assigns p, energy;
      loop variant model->patch_count - p;
  */
  for (int p = 0; p < model->patch_count; p++)
    energy = add(energy, thud_half_square(model->patches[p].bulk * model->patches[p].volume,
                                          thud_patch_dilation(model, x, p)));
  return energy.value + energy.error;
}

thud_measure thud_measure_state(const thud_model *model, const double *x, const double *v) {
  const height_sums heights = sum_heights(model, x);
  const cell_measure cells = measure_cells(model, x);
  const double kinetic = sum_kinetic(model, v), contact = sum_springs(model, x);
  const double elastic = cells.energy + sum_patches(model, x);
  //@ ghost lemma_signs(model, x, v);
  const double stored = kinetic + elastic + contact;
  /* What the solver may be off by, then what binary64 cannot resolve of heights and of strains. */
  const double slack =
      0x1p-34 * (stored + heights.travel) + 0x1p-49 * heights.altitude + 0x1p-61 * model->rigidity;
  return (thud_measure){.kinetic = kinetic,
                        .elastic = elastic,
                        .contact = contact,
                        .gravity = heights.gravity,
                        .total = stored + heights.gravity,
                        .penetration = penetration(model, x),
                        .min_det_f = cells.min_det_f,
                        .slack = slack};
}
