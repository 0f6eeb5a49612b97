/* The solver's own copy of a body: renumbered for the factorization, and turned so that the floor
   is level. There, y is the floor's normal and x its tangent, so contact and friction each act on one
   coordinate. The elastic energy does not notice the turn. */
#ifndef THUD_SOLVE_DOMAIN_H
#define THUD_SOLVE_DOMAIN_H

#include "core/body/model.h"
#include "solve/batch.h"
#include "solve/linear/matrix.h"

typedef struct {
  const thud_model *model;
  thud_team *team;
  thud_mat2 to_floor; /* The rotation from the world. */
  thud_vec2 gravity;  /* m/s^2 */
  thud_matrix matrix;

  int *vertex_source; /* The model's number of each vertex. */
  double mass, *masses, *inverse_masses;
  double *spacing; /* m: the size of a vertex's share of the body. */

  thud_partition batch_parts; /* A triangle is in the part of its last corner. */
  thud_batch *batches;
  /* For each block of the matrix: 1 if its edge runs counter-clockwise round the boundary from row to
     column, -1 if clockwise, 0 inside. */
  int *boundary;

  /* The state that a step starts from. Positions enter only through gaps and deformations, so a
     body far from the origin is solved as accurately as one near it. */
  double *gaps;
  thud_vec2 *velocities;
  double elastic;       /* J */
  thud_vec2 *positions; /* As loaded, and in the world's frame. */
} thud_domain;

bool thud_domain_init(thud_domain *domain, thud_pool *pool, const thud_model *model,
                      thud_team *team);

/* Takes a state in the model's numbering and the world's frame. */
void thud_domain_load(thud_domain *domain, const thud_vec2 *positions, const thud_vec2 *velocities);

/* Updates the deformations and the elastic energy. */
void thud_domain_deform(thud_domain *domain, const thud_vec2 *displacement);

/* Marks the boundary vertices that faced the floor when loaded. `normals` is scratch. */
void thud_domain_find_exposed(const thud_domain *domain, thud_vec2 *normals, bool *exposed);

#endif
