/* What stays constant in a run: the mesh at rest, its masses, its solids and its supports. */
#ifndef THUD_CORE_BODY_MODEL_H
#define THUD_CORE_BODY_MODEL_H

#include "core/body/cell.h"
#include "core/body/solid.h"
#include "core/plane.h"
#include <thud/mesh.h>
#include <thud/world.h>

typedef struct {
  int a, b, c, d; /* Vertex numbers, with a positive volume at rest. In a triangle d repeats a. */
  int solid;
  thud_rest_shape shape;
} thud_cell;

/* The cells of one solid around one vertex. They share a pressure (Bonet and Burton): the patch
   stores bulk volume (J - 1)^2 / 2, where J is the mean of their det F, weighted by rest volume. */
typedef struct {
  int first, end; /* In the model's `patch_cells`. */
  double volume;  /* m^3: the vertex's share of each cell, 1 / (dimension + 1), summed. */
  double bulk;    /* Pa: that of the cells' solid. */
} thud_patch;

/* Arrays of vectors hold `dimension` components for each vertex. */
typedef struct {
  int dimension, vertex_count, cell_count, solid_count, patch_count, plane_count;
  const double *rest;
  const double *start; /* Not read before thud_gate_open. */
  const int *corners;  /* dimension + 1 for each cell */
  const int *cell_solids;
  const thud_solid *solids;
  const int *patch_start; /* patch_count + 1 places in `patch_cells`, rising from 0 */
  const int *patch_cells;
  const bool *clamped;      /* One for each vertex. */
  const thud_plane *planes; /* A normal may have any length but 0. */
  const double *frictions;  /* One for each plane. */
  double stiffness, gravity;
} thud_model_input;

/* Room for what is derived: as many of each as the input has. */
typedef struct {
  thud_cell *cells;
  double *masses;
  thud_patch *patches;
  thud_plane *planes;
} thud_model_storage;

typedef struct {
  int dimension, vertex_count, cell_count, solid_count, patch_count, plane_count;
  const thud_cell *cells;
  const thud_solid *solids;
  const thud_patch *patches;
  const int *patch_cells;
  const double *masses; /* kg, lumped. */
  const double *start;  /* Where each vertex has no gravitational energy, and a clamp holds it. */
  const bool *clamped;
  const thud_plane *planes; /* With unit normals. There may be none. */
  const double *frictions;
  double
      stiffness; /* Of the first plane's springs, per kg of a vertex; 0 when it is exact, as the others are. */
  double gravity;  /* m/s^2, along -y. */
  double rigidity; /* J: the sum over the cells of (mu + lambda + bulk) volume. */
} thud_model;

bool thud_model_init(thud_model *model, const thud_model_input *input,
                     const thud_model_storage *storage);

#endif
