/* What stays constant in a run of a body: the mesh at rest, its masses, the material, the world. */
#ifndef THUD_CORE_MODEL_H
#define THUD_CORE_MODEL_H

#include "core/element.h"
#include "core/floor.h"
#include "core/material.h"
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

bool thud_model_init(thud_model *model, const thud_model_input *input, thud_element *elements,
                     double *masses);

#endif
