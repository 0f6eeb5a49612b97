#include "solve/domain.h"

#include "base/vector.h"
#include "solve/linear/ordering.h"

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

/* A counting sort by last corner, which also keeps a loop's reads and writes close together. Leaves
   in ends[i] how many triangles have a last corner below i. */
static void sort_elements(const thud_model *model, const int *number, int *ends,
                          thud_element *sorted) {
  for (int t = 0; t < model->element_count; t++)
    ends[renumber(model->elements[t], number).c]++;
  for (int i = 0; i < model->vertex_count; i++)
    ends[i + 1] += ends[i];
  for (int t = model->element_count - 1; t >= 0; t--) {
    const thud_element e = renumber(model->elements[t], number);
    sorted[--ends[e.c]] = e;
  }
}

static void fill_batch(thud_batch *batch, const thud_matrix *matrix, const thud_element *elements,
                       int count) {
  for (int lane = 0; lane < THUD_LANES; lane++) {
    const thud_element e = elements[lane < count ? lane : 0];
    batch->a[lane] = e.a;
    batch->b[lane] = e.b;
    batch->c[lane] = e.c;
    batch->ba[lane] = thud_matrix_find(matrix, e.b, e.a);
    batch->ca[lane] = thud_matrix_find(matrix, e.c, e.a);
    batch->cb[lane] = thud_matrix_find(matrix, e.c, e.b);
    batch->area[lane] = lane < count ? e.area : 0;
    lane_set(&batch->inverse, lane, e.inverse);
  }
}

static void fill_batches(thud_domain *d, const thud_element *sorted, const int *ends) {
  int count = 0;
  for (int part = 0; part < THUD_PARTS; part++) {
    const int end = ends[d->matrix.rows.start[part + 1]];
    for (int t = ends[d->matrix.rows.start[part]]; t < end; t += THUD_LANES)
      fill_batch(&d->batches[count++], &d->matrix, sorted + t, end - t);
    d->batch_parts.start[part + 1] = count;
  }
}

/* Two triangles run along the edge that they share in opposite directions. */
static void find_boundary(const thud_domain *d, const int *number) {
  for (int t = 0; t < d->model->element_count; t++) {
    const thud_element *const e = &d->model->elements[t];
    const int loop[] = {number[e->a], number[e->b], number[e->c], number[e->a]};
    for (int k = 0; k < 3; k++) {
      if (loop[k] > loop[k + 1])
        d->boundary[thud_matrix_find(&d->matrix, loop[k], loop[k + 1])]++;
      else
        d->boundary[thud_matrix_find(&d->matrix, loop[k + 1], loop[k])]--;
    }
  }
}

static bool connect(thud_domain *d, thud_pool *pool, thud_pool *scratch) {
  const int vertices = d->model->vertex_count, elements = d->model->element_count;
  int *const number = THUD_TAKE(scratch, int, vertices);
  int *const ends = THUD_TAKE(scratch, int, vertices + 1);
  thud_element *const sorted = THUD_TAKE(scratch, thud_element, elements);
  thud_partition parts;
  if (scratch->failed || !thud_order_vertices(d->model, d->vertex_source, &parts))
    return false;
  for (int i = 0; i < vertices; i++)
    number[d->vertex_source[i]] = i;
  sort_elements(d->model, number, ends, sorted);
  if (!thud_matrix_init(&d->matrix, pool, parts, sorted, elements))
    return false;
  d->matrix.blocks = THUD_TAKE(pool, thud_mat2, d->matrix.row_start[vertices]);
  d->boundary = THUD_TAKE(pool, int, d->matrix.row_start[vertices]);
  d->batches = THUD_TAKE(pool, thud_batch, elements / THUD_LANES + THUD_PARTS);
  if (pool->failed)
    return false;
  fill_batches(d, sorted, ends);
  find_boundary(d, number);
  return true;
}

bool thud_domain_init(thud_domain *domain, thud_pool *pool, const thud_model *model,
                      thud_team *team) {
  const int vertices = model->vertex_count;
  const thud_vec2 n = model->floor.normal;
  *domain = (thud_domain){.model = model,
                          .team = team,
                          .to_floor = {n.y, -n.x, n.x, n.y},
                          .vertex_source = THUD_TAKE(pool, int, vertices),
                          .masses = THUD_TAKE(pool, double, vertices),
                          .inverse_masses = THUD_TAKE(pool, double, vertices),
                          .spacing = THUD_TAKE(pool, double, vertices),
                          .gaps = THUD_TAKE(pool, double, vertices),
                          .velocities = THUD_TAKE(pool, thud_vec2, vertices),
                          .positions = THUD_TAKE(pool, thud_vec2, vertices)};
  domain->gravity = mat_apply(domain->to_floor, (thud_vec2){0, -model->gravity});
  thud_pool scratch = {0};
  const bool connected = !pool->failed && connect(domain, pool, &scratch);
  thud_pool_release(&scratch);
  if (!connected)
    return false;
  for (int i = 0; i < vertices; i++)
    domain->mass += model->masses[i];
  for (int i = 0; i < vertices; i++) {
    domain->masses[i] = model->masses[domain->vertex_source[i]];
    domain->inverse_masses[i] = 1 / domain->masses[i];
    domain->spacing[i] = sqrt(model->area * domain->masses[i] / domain->mass);
  }
  return true;
}

/* F becomes keep F + turn grad(field). */
typedef struct {
  const thud_domain *domain;
  double keep;
  thud_mat2 turn;
  const thud_vec2 *field;
  double elastic[THUD_PARTS];
} deforming;

THUD_HOT static void deform_part(void *context, thud_part part) {
  deforming *const job = context;
  const thud_domain *const d = job->domain;
  const thud_lame lame = d->model->lame;
  const thud_mat2 turn = job->turn;
  const double keep = job->keep;
  double elastic[THUD_LANES] = {0};
  for (int k = d->batch_parts.start[part]; k < d->batch_parts.start[part + 1]; k++) {
    thud_batch *const batch = &d->batches[k];
    thud_batch_edges edges;
    gather_edges(batch, job->field, &edges);
    for (int lane = 0; lane < THUD_LANES; lane++) {
      const thud_mat2 f = mat_add(mat_multiply(turn, lane_gradient(batch, &edges, lane)), keep,
                                  lane_get(&batch->deformation, lane));
      lane_set(&batch->deformation, lane, f);
      elastic[lane] += batch->area[lane] * thud_energy_density(lame, f);
    }
  }
  job->elastic[part] = sum_lanes(elastic);
}

static void deform(thud_domain *domain, double keep, thud_mat2 turn, const thud_vec2 *field) {
  deforming job = {.domain = domain, .keep = keep, .turn = turn, .field = field};
  thud_team_all(domain->team, deform_part, &job);
  domain->elastic = thud_sum_parts(job.elastic);
}

void thud_domain_load(thud_domain *domain, const thud_vec2 *positions,
                      const thud_vec2 *velocities) {
  const thud_domain d = *domain;
  const thud_plane floor = d.model->floor;
  for (int i = 0; i < d.matrix.size; i++) {
    d.positions[i] = positions[d.vertex_source[i]];
    d.gaps[i] = thud_gap(floor, d.positions[i]);
    d.velocities[i] = mat_apply(d.to_floor, velocities[d.vertex_source[i]]);
  }
  deform(domain, 0, d.to_floor, d.positions);
}

void thud_domain_deform(thud_domain *domain, const thud_vec2 *displacement) {
  deform(domain, 1, (thud_mat2){1, 0, 0, 1}, displacement);
}

void thud_domain_find_exposed(const thud_domain *domain, thud_vec2 *normals, bool *exposed) {
  const thud_matrix *const a = &domain->matrix;
  memset(normals, 0, (size_t)a->size * sizeof *normals);
  for (int row = 0; row < a->size; row++) {
    for (int k = a->row_start[row]; k < a->row_start[row + 1]; k++) {
      if (domain->boundary[k] == 0)
        continue;
      const int column = a->columns[k];
      const thud_vec2 edge = mat_apply(
          domain->to_floor, vec_add(domain->positions[column], -1, domain->positions[row]));
      const thud_vec2 outward = vec_scale(domain->boundary[k], (thud_vec2){edge.y, -edge.x});
      normals[row] = vec_add(normals[row], 1, outward);
      normals[column] = vec_add(normals[column], 1, outward);
    }
  }
  for (int i = 0; i < a->size; i++)
    exposed[i] = -normals[i].y > 0.5 * fabs(normals[i].x);
}
