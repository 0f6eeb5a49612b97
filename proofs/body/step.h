/* A step of the conserving integrator, over a whole mesh. */
#ifndef THUD_PROOFS_BODY_STEP_H
#define THUD_PROOFS_BODY_STEP_H

#include "proofs/body/logic.h"

/* A step of length h from (x0, v0) to (x1, v1), and its mean forces. */
typedef struct {
  const thud_model *m;
  double h;
  const double *x0, *v0, *x1, *v1;
  const thud_corners *elastic, *viscous; /* Of each cell. */
  const double *spring;                  /* On each vertex, along the first plane's normal. */
  const thud_vec3 *reaction;             /* On each vertex: exact contact, friction and clamps. */
} step;

/*@ predicate ValidStep{L}(step s) =
      ValidIndices(s.m) && Readable(s.m, s.x0) && Readable(s.m, s.v0) && Readable(s.m, s.x1) &&
      Readable(s.m, s.v1) && \valid_read(s.elastic + (0 .. s.m->cell_count - 1)) &&
      \valid_read(s.viscous + (0 .. s.m->cell_count - 1)) &&
      \valid_read(s.spring + (0 .. s.m->vertex_count - 1)) &&
      \valid_read(s.reaction + (0 .. s.m->vertex_count - 1));

    // Assembly: the force on vertex i of cell t, and of the first n cells.
    logic thud_vec3 At(integer corner, integer i, thud_vec3 force) = corner == i ? force : Origin;
    logic thud_vec3 Share{L}(thud_model *m, thud_corners *forces, integer i, integer t) =
      \let c = m->cells + t; \let f = forces[t];
      Sum(At(c->a, i, f.a), At(c->b, i, f.b), At(c->c, i, f.c), At(c->d, i, f.d));
    logic thud_vec3 Assembled{L}(thud_model *m, thud_corners *forces, integer i, integer n) =
      n <= 0 ? Origin
             : AddScaled(Assembled(m, forces, i, n - 1), 1, Share(m, forces, i, n - 1));

    // All that acts on vertex i from outside the body, and with the cells' forces.
    logic thud_vec3 SpringForce{L}(step s, integer i) =
      s.m->stiffness > 0 ? Scale(s.spring[i], s.m->planes[0].normal) : Origin;
    logic thud_vec3 External{L}(step s, integer i) =
      AddScaled(AddScaled(SpringForce(s, i), 1, Vector(0, -Weight(s.m, i), 0)), 1, s.reaction[i]);
    logic thud_vec3 Force{L}(step s, integer i) =
      AddScaled(AddScaled(Assembled(s.m, s.elastic, i, s.m->cell_count), 1,
                          Assembled(s.m, s.viscous, i, s.m->cell_count)), 1, External(s, i));

    // The method: m (v1 - v0) = h f, and x1 - x0 = h (v0 + v1) / 2.
    predicate AdvancesAlong(real mass, real h, real force, real x0, real v0, real x1, real v1) =
      mass * (v1 - v0) == h * force && x1 - x0 == 0.5 * h * (v0 + v1);
    predicate Advances(integer dimension, real mass, real h, thud_vec3 force, thud_vec3 x0,
                       thud_vec3 v0, thud_vec3 x1, thud_vec3 v1) =
      AdvancesAlong(mass, h, force.x, x0.x, v0.x, x1.x, v1.x) &&
      AdvancesAlong(mass, h, force.y, x0.y, v0.y, x1.y, v1.y) &&
      (dimension == 2 || AdvancesAlong(mass, h, force.z, x0.z, v0.z, x1.z, v1.z));
    predicate SolvedAt{L}(step s, integer i) =
      Advances(s.m->dimension, s.m->masses[i], s.h, Force(s, i), Vertex(s.m, s.x0, i),
               Vertex(s.m, s.v0, i), Vertex(s.m, s.x1, i), Vertex(s.m, s.v1, i));
    predicate Solved{L}(step s) = \forall integer i; 0 <= i < s.m->vertex_count ==> SolvedAt(s, i);
*/

#endif
