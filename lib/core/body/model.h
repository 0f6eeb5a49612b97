/* What stays constant in a run of a body: the mesh at rest, its masses, the material, the world. */
#ifndef THUD_CORE_BODY_MODEL_H
#define THUD_CORE_BODY_MODEL_H

#include "core/body/element.h"
#include "core/body/floor.h"
#include "core/body/material.h"
#include <thud/mesh.h>

typedef struct {
  int vertex_count, element_count;
  const thud_vec2 *rest;
  const thud_vec2 *start; /* Not read before thud_gate_open. */
  const int *corners;     /* Three a triangle, counter-clockwise. */
  thud_lame lame;
  double density, gravity;
  thud_plane floor; /* The normal may have any length but 0. */
  bool exact;
  double stiffness; /* Ignored with exact contact. */
} thud_model_input;

typedef struct {
  int vertex_count, element_count;
  const thud_element *elements;
  const double *masses;   /* kg, lumped. */
  const thud_vec2 *start; /* Where each vertex has no gravitational energy. */
  thud_lame lame;
  double gravity;   /* m/s^2, along -y. */
  thud_plane floor; /* With a unit normal. */
  bool exact;       /* Exact contact, or else penalty springs. */
  double stiffness; /* Of a spring, per kg of its vertex; 0 with exact contact. */
  double area;      /* Of the whole body at rest, m^2. */
} thud_model;

/*@ predicate ValidCounts(integer vertices, integer elements) =
      3 <= vertices <= THUD_MAX_VERTICES && 1 <= elements <= THUD_MAX_CELLS;
    predicate ValidCorners{L}(thud_element *e, integer vertices) =
      0 <= e->a < vertices && 0 <= e->b < vertices && 0 <= e->c < vertices;

    // The gate's preconditions: the first two follow from thud_model_init, and the last is trusted.
    predicate ValidIndices{L}(thud_model *m) =
      ValidCounts(m->vertex_count, m->element_count) &&
      \forall integer t; 0 <= t < m->element_count ==>
        ValidCorners(m->elements + t, m->vertex_count);
    predicate ValidPhysics{L}(thud_model *m) =
      m->lame.mu > 0 && m->lame.lambda >= 0 && m->gravity >= 0 && m->stiffness >= 0 &&
      m->area > 0 &&
      (\forall integer i; 0 <= i < m->vertex_count ==> m->masses[i] > 0) &&
      (\forall integer t; 0 <= t < m->element_count ==> m->elements[t].area > 0);
    predicate PositiveMasses{L}(thud_model *m, integer n) =
      \forall integer i; 0 <= i < n ==>
        \is_finite(m->masses[i]) && \gt_double(m->masses[i], (double)0);
    predicate Readable{L}(thud_model *m, thud_vec2 *points) =
      \valid_read(m) && \valid_read(m->elements + (0 .. m->element_count - 1)) &&
      \valid_read(m->masses + (0 .. m->vertex_count - 1)) &&
      \valid_read(m->start + (0 .. m->vertex_count - 1)) &&
      \valid_read(points + (0 .. m->vertex_count - 1));

    logic real Area(thud_vec2 a, thud_vec2 b, thud_vec2 c) =
      0.5 * ((b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y));
    // F is the identity at rest.
    predicate Inverts(thud_mat2 r, thud_vec2 a, thud_vec2 b, thud_vec2 c) =
      (b.x - a.x) * r.xx + (c.x - a.x) * r.yx == 1 &&
      (b.x - a.x) * r.xy + (c.x - a.x) * r.yy == 0 &&
      (b.y - a.y) * r.xx + (c.y - a.y) * r.yx == 0 &&
      (b.y - a.y) * r.xy + (c.y - a.y) * r.yy == 1;
    logic real RestArea{L}(thud_vec2 *rest, int *corners, integer t) =
      Area(rest[corners[3 * t]], rest[corners[3 * t + 1]], rest[corners[3 * t + 2]]);

    // A third of the mass of each of the first n triangles, for each of its corners at vertex i.
    logic real Lumped{L}(real density, thud_vec2 *rest, int *corners, integer i, integer n) =
      n <= 0 ? 0.0 :
      \let share = density * RestArea(rest, corners, n - 1) / 3;
      Lumped(density, rest, corners, i, n - 1) + (corners[3 * n - 3] == i ? share : 0.0)
      + (corners[3 * n - 2] == i ? share : 0.0) + (corners[3 * n - 1] == i ? share : 0.0);
*/

/* Checks every number and index, and derives the rest shapes and masses into the caller's arrays.
   Every vertex must belong to a triangle. On failure the outputs hold nothing of use. */
/*@ requires \valid(model) && \valid_read(input);
    requires \valid_read(input->rest + (0 .. input->vertex_count - 1));
    requires \valid_read(input->corners + (0 .. 3 * input->element_count - 1));
    requires \valid(elements + (0 .. input->element_count - 1));
    requires \valid(masses + (0 .. input->vertex_count - 1));
    requires \separated(model, input, input->rest + (0 .. input->vertex_count - 1),
                        input->corners + (0 .. 3 * input->element_count - 1),
                        elements + (0 .. input->element_count - 1),
                        masses + (0 .. input->vertex_count - 1));
    terminates \true;
    assigns *model, elements[0 .. input->element_count - 1], masses[0 .. input->vertex_count - 1];
    ensures always_indices: \result != 0 ==> ValidIndices(model);
    ensures physics:        \result != 0 ==> ValidPhysics(model);
    ensures binary64_masses: \result != 0 ==> PositiveMasses(model, model->vertex_count);
    ensures always_arrays:  \result != 0 ==>
      model->vertex_count == \old(input->vertex_count) && model->masses == masses &&
      model->element_count == \old(input->element_count) && model->elements == elements;
*/
bool thud_model_init(thud_model *model, const thud_model_input *input, thud_element *elements,
                     double *masses);

#endif
