/* From a caller's definition to the core's model. */
#include "model/world.h"

#include "base/error.h"
#include "model/definition.h"
#include "model/patches.h"
#include "model/placement.h"

#include <stdlib.h>

static thud_solid solid_of(const thud_material *material, const thud_body *body) {
  const thud_lame lame =
      thud_lame_of(material->young, material->poisson, body->plane == THUD_PLANE_STRESS);
  thud_solid solid = {.lame = lame,
                      .damping = material->damping,
                      .density = material->density,
                      .thickness = body->thickness};
  if (material->model == THUD_MACKLIN_MUELLER_NEO_HOOKEAN)
    return solid;
  if (material->locking == THUD_LOCKING_PREVENT && material->poisson > THUD_LOCKING_POISSON)
    solid.bulk = thud_locking_modulus(lame);
  solid.lame = thud_lame_stable(lame, solid.bulk);
  return solid;
}

static void describe_solids(const thud_world_definition *d, thud_model_input *in, thud_pool *pool,
                            thud_pool *scratch) {
  const thud_body *const body = &d->bodies[0];
  thud_solid *const solids = THUD_TAKE(pool, thud_solid, d->material_count);
  int *const cell_solids = THUD_TAKE(scratch, int, in->cell_count);
  if (!solids || !cell_solids)
    return;
  for (int s = 0; s < d->material_count; s++)
    solids[s] = solid_of(&d->materials[s], body);
  for (int t = 0; t < in->cell_count; t++)
    cell_solids[t] = body->cell_materials ? body->cell_materials[t] : body->material;
  in->solid_count = d->material_count;
  in->solids = solids;
  in->cell_solids = cell_solids;
  thud_find_patches(in, pool);
}

static void describe_supports(const thud_world_definition *d, thud_model_input *in,
                              thud_pool *pool) {
  thud_plane *const planes = THUD_TAKE(pool, thud_plane, d->wall_count);
  double *const frictions = THUD_TAKE(pool, double, d->wall_count);
  bool *const clamped = THUD_TAKE(pool, bool, in->vertex_count);
  if (pool->failed)
    return;
  for (int w = 0; w < d->wall_count; w++) {
    const thud_wall *const wall = &d->walls[w];
    if (wall->contact == THUD_CONTACT_NONE)
      continue;
    if (wall->contact == THUD_CONTACT_PENALTY)
      in->stiffness = wall->stiffness;
    planes[in->plane_count] = (thud_plane){wall->point, wall->normal};
    frictions[in->plane_count++] = wall->friction;
  }
  for (int c = 0; c < d->clamp_count; c++)
    for (int i = 0; i < d->clamps[c].vertex_count; i++)
      clamped[d->clamps[c].vertices[i]] = true;
  in->planes = planes;
  in->frictions = frictions;
  in->clamped = clamped;
}

static thud_status build_model(thud_world *world, const thud_world_definition *definition,
                               thud_pool *scratch, thud_error *error) {
  thud_pool *const pool = &world->pool;
  thud_model_input in = {.dimension = thud_mesh_dimension(world->mesh),
                         .vertex_count = thud_mesh_vertex_count(world->mesh),
                         .cell_count = thud_mesh_cell_count(world->mesh),
                         .rest = thud_mesh_points(world->mesh),
                         .corners = thud_mesh_cells(world->mesh),
                         .gravity = definition->gravity};
  in.start = world->start = THUD_TAKE(pool, double, in.dimension *in.vertex_count);
  world->start_velocity = THUD_TAKE(pool, double, in.dimension *in.vertex_count);
  describe_solids(definition, &in, pool, scratch);
  describe_supports(definition, &in, pool);
  const thud_model_storage storage = {.cells = THUD_TAKE(pool, thud_cell, in.cell_count),
                                      .masses = THUD_TAKE(pool, double, in.vertex_count),
                                      .patches = THUD_TAKE(pool, thud_patch, in.patch_count),
                                      .planes = THUD_TAKE(pool, thud_plane, in.plane_count)};
  if (pool->failed || scratch->failed)
    return THUD_FAIL_NO_MEMORY(error);
  if (!thud_model_init(&world->model, &in, &storage))
    return THUD_FAIL(error, THUD_INVALID_INPUT,
                     "the mesh's cells are too small or too large to compute with");
  return THUD_OK;
}

static thud_status build(thud_world *world, const thud_world_definition *definition,
                         thud_error *error) {
  const thud_mesh *const mesh = definition->bodies[0].mesh;
  thud_status status = thud_mesh_create(thud_mesh_dimension(mesh), thud_mesh_vertex_count(mesh),
                                        thud_mesh_points(mesh), thud_mesh_cell_count(mesh),
                                        thud_mesh_cells(mesh), &world->mesh, error);
  thud_pool scratch = {0};
  if (!status)
    status = build_model(world, definition, &scratch, error);
  thud_pool_release(&scratch);
  return status ? status : thud_place_body(world, &definition->bodies[0], error);
}

thud_status thud_world_create(const thud_world_definition *definition, thud_world **world,
                              thud_error *error) {
  if (world)
    *world = NULL;
  if (!definition || !world)
    return THUD_FAIL_NULL(error);
  thud_status status = thud_definition_check(definition, error);
  if (status)
    return status;
  thud_world *const made = calloc(1, sizeof *made);
  if (!made)
    return THUD_FAIL_NO_MEMORY(error);
  made->self = made;
  atomic_init(&made->holders, 1);
  status = build(made, definition, error);
  if (status)
    thud_world_free(made);
  else
    *world = made;
  return status;
}

thud_world *thud_world_share(const thud_world *world) {
  atomic_fetch_add(&world->self->holders, 1);
  return world->self;
}

void thud_world_free(thud_world *world) {
  if (!world || atomic_fetch_sub(&world->holders, 1) > 1)
    return;
  thud_mesh_free(world->mesh);
  thud_pool_release(&world->pool);
  free(world);
}

const thud_mesh *thud_world_mesh(const thud_world *world) {
  return world->mesh;
}

const double *thud_world_masses(const thud_world *world) {
  return world->model.masses;
}

const double *thud_world_positions(const thud_world *world) {
  return world->start;
}

const double *thud_world_velocities(const thud_world *world) {
  return world->start_velocity;
}
