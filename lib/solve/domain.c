#include "solve/domain.h"

#include "solve/ordering.h"
#include "solve/vector.h"

#include <math.h>
#include <string.h>

typedef struct {
  int vertex;
  thud_vec2 gradient; /* Of its shape function. */
} corner;

static void sort_pair(corner *low, corner *high) {
  if (low->vertex > high->vertex) {
    const corner first = *low;
    *low = *high;
    *high = first;
  }
}

/* The rows of `inverse` are the shape gradients of b and c, and all three sum to zero. */
static thud_element renumber(thud_element e, const int *number) {
  const thud_mat2 r = e.inverse;
  corner a = {number[e.a], {-r.xx - r.yx, -r.xy - r.yy}};
  corner b = {number[e.b], {r.xx, r.xy}}, c = {number[e.c], {r.yx, r.yy}};
  sort_pair(&a, &b);
  sort_pair(&b, &c);
  sort_pair(&a, &b);
  return (thud_element){a.vertex,
                        b.vertex,
                        c.vertex,
                        e.area,
                        {b.gradient.x, b.gradient.y, c.gradient.x, c.gradient.y}};
}

/* A counting sort by last corner, which also keeps a loop's reads and writes close together. */
static bool sort_elements(thud_domain *d, thud_partition parts) {
  const thud_model *const model = d->model;
  thud_pool scratch = {0};
  int *const number = THUD_TAKE(&scratch, int, model->vertex_count);
  int *const cursor = THUD_TAKE(&scratch, int, model->vertex_count + 1);
  if (!scratch.failed) {
    for (int i = 0; i < model->vertex_count; i++)
      number[d->vertex_source[i]] = i;
    for (int t = 0; t < model->element_count; t++)
      cursor[renumber(model->elements[t], number).c + 1]++;
    for (int i = 0; i < model->vertex_count; i++)
      cursor[i + 1] += cursor[i];
    for (int part = 0; part <= THUD_PARTS; part++)
      d->element_parts.start[part] = cursor[parts.start[part]];
    for (int t = 0; t < model->element_count; t++) {
      const thud_element e = renumber(model->elements[t], number);
      d->element_source[cursor[e.c]] = t;
      d->elements[cursor[e.c]++] = e;
    }
  }
  thud_pool_release(&scratch);
  return !scratch.failed;
}

bool thud_domain_init(thud_domain *domain, thud_pool *pool, const thud_model *model,
                      thud_team *team) {
  const int vertices = model->vertex_count, elements = model->element_count;
  const thud_vec2 n = model->floor.normal;
  *domain = (thud_domain){.model = model,
                          .team = team,
                          .to_floor = {n.y, -n.x, n.x, n.y},
                          .vertex_source = THUD_TAKE(pool, int, vertices),
                          .masses = THUD_TAKE(pool, double, vertices),
                          .inverse_masses = THUD_TAKE(pool, double, vertices),
                          .spacing = THUD_TAKE(pool, double, vertices),
                          .element_source = THUD_TAKE(pool, int, elements),
                          .elements = THUD_TAKE(pool, thud_element, elements),
                          .slots = THUD_TAKE(pool, thud_edge_slots, elements),
                          .gaps = THUD_TAKE(pool, double, vertices),
                          .velocities = THUD_TAKE(pool, thud_vec2, vertices),
                          .deformations = THUD_TAKE(pool, thud_mat2, elements)};
  domain->gravity = mat_apply(domain->to_floor, (thud_vec2){0, -model->gravity});
  thud_matrix *const matrix = &domain->matrix;
  thud_partition parts;
  if (pool->failed || !thud_order_vertices(model, domain->vertex_source, &parts) ||
      !sort_elements(domain, parts) ||
      !thud_matrix_init(matrix, pool, parts, domain->elements, elements))
    return false;
  matrix->blocks = THUD_TAKE(pool, thud_mat2, matrix->row_start[vertices]);

  double mass = 0;
  for (int i = 0; i < vertices; i++)
    mass += model->masses[i];
  for (int i = 0; i < vertices; i++) {
    domain->masses[i] = model->masses[domain->vertex_source[i]];
    domain->inverse_masses[i] = 1 / domain->masses[i];
    domain->spacing[i] = sqrt(model->area * domain->masses[i] / mass);
  }
  for (int t = 0; t < elements; t++) {
    const thud_element *const e = &domain->elements[t];
    domain->slots[t] = (thud_edge_slots){thud_matrix_find(matrix, e->b, e->a),
                                         thud_matrix_find(matrix, e->c, e->a),
                                         thud_matrix_find(matrix, e->c, e->b)};
  }
  return !pool->failed;
}

typedef struct {
  const thud_domain *domain;
  const thud_vec2 *positions, *velocities;
} loading;

static void load_part(void *context, thud_part part) {
  const loading job = *(const loading *)context;
  const thud_domain d = *job.domain;
  const thud_vec2 *const x = job.positions;
  for (int i = d.matrix.rows.start[part]; i < d.matrix.rows.start[part + 1]; i++) {
    d.gaps[i] = thud_gap(d.model->floor, x[d.vertex_source[i]]);
    d.velocities[i] = mat_apply(d.to_floor, job.velocities[d.vertex_source[i]]);
  }
  for (int t = d.element_parts.start[part]; t < d.element_parts.start[part + 1]; t++) {
    const thud_element *const e = &d.model->elements[d.element_source[t]];
    d.deformations[t] = mat_multiply(d.to_floor, thud_domain_strain(e, x));
  }
}

void thud_domain_load(thud_domain *domain, const thud_vec2 *positions,
                      const thud_vec2 *velocities) {
  thud_team_all(domain->team, load_part, &(loading){domain, positions, velocities});
}

/* Unit pressure pushes a boundary vertex along its outward normal, and cancels at an inner one. */
void thud_domain_find_exposed(const thud_domain *domain, thud_vec2 *normals, bool *exposed) {
  memset(normals, 0, (size_t)domain->matrix.size * sizeof *normals);
  for (int t = 0; t < domain->model->element_count; t++) {
    const thud_element *const e = &domain->elements[t];
    const thud_mat2 f = domain->deformations[t];
    const thud_corner_forces push = thud_element_forces(e, (thud_mat2){-f.yy, f.yx, f.xy, -f.xx});
    normals[e->a] = vec_add(normals[e->a], 1, push.a);
    normals[e->b] = vec_add(normals[e->b], 1, push.b);
    normals[e->c] = vec_add(normals[e->c], 1, push.c);
  }
  for (int i = 0; i < domain->matrix.size; i++)
    exposed[i] = -normals[i].y > 0.5 * fabs(normals[i].x) + 1.0e-6 * domain->spacing[i];
}
