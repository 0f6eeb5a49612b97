/* The solver's own copy of a body: renumbered for the factorization, and turned so that the floor
   is level. There, y is the floor's normal and x its tangent, so contact and friction each act on one
   coordinate. The elastic energy does not notice the turn. */
#ifndef THUD_SOLVE_DOMAIN_H
#define THUD_SOLVE_DOMAIN_H

#include "core/model.h"
#include "solve/matrix.h"

/* Where a triangle's edges are in the matrix. */
typedef struct {
  int ba, ca, cb;
} thud_edge_slots;

typedef struct {
  const thud_model *model;
  thud_team *team;
  thud_mat2 to_floor; /* The rotation from the world. */
  thud_vec2 gravity;  /* m/s^2 */
  thud_matrix matrix;

  int *vertex_source; /* The model's number of each vertex. */
  double *masses, *inverse_masses;
  double *spacing; /* m: the size of a vertex's share of the body. */

  thud_partition element_parts; /* A triangle is in the part of its last corner. */
  int *element_source;
  thud_element *elements; /* With a < b < c, so not all counter-clockwise. */
  thud_edge_slots *slots;

  /* The state that a step starts from. Positions enter only through gaps and deformations, so a
     body far from the origin is solved as accurately as one near it. */
  double *gaps;
  thud_vec2 *velocities;
  thud_mat2 *deformations;
} thud_domain;

bool thud_domain_init(thud_domain *domain, thud_pool *pool, const thud_model *model,
                      thud_team *team);

/* Takes a state in the model's numbering and the world's frame. */
void thud_domain_load(thud_domain *domain, const thud_vec2 *positions, const thud_vec2 *velocities);

/* The change of a triangle's deformation under a displacement of all vertices. */
static inline thud_mat2 thud_domain_strain(const thud_element *e, const thud_vec2 *displacement) {
  return thud_deformation(e, displacement[e->a], displacement[e->b], displacement[e->c]);
}

/* Marks the boundary vertices that face the floor. `normals` is scratch. */
void thud_domain_find_exposed(const thud_domain *domain, thud_vec2 *normals, bool *exposed);

#endif
