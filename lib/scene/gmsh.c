/* From a Gmsh file's nodes and faces to a mesh. Vertices keep the order of their tags, and triangles
   the order of the file. */
#include "scene/gmsh.h"

#include "base/error.h"
#include "base/input.h"
#include "model/mesh.h"
#include "model/ranges.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FLATNESS 1.0e-9 /* The spread of z that still counts as flat, over that of x and y. */

enum { NO_VERTEX = -1 };

/* A face's vertices in rising order, which its copies share. */
typedef struct {
  int vertices[4];
  int face;
} face_key;

typedef struct {
  thud_gmsh_lists lists;
  int *vertex_of_node; /* Meaningful for corners only. */
  double *points;
  int *cells;
  int vertex_count, cell_count;
  size_t quadrangles, high_order;
} builder;

static int compare_tags(const void *left, const void *right) {
  const thud_gmsh_node *const a = left, *const b = right;
  return (a->tag > b->tag) - (a->tag < b->tag);
}

/* Turns each corner from a node's tag into its place in the sorted list. */
static thud_status find_corners(thud_gmsh_lists *lists, thud_error *error) {
  qsort(lists->nodes, lists->node_count, sizeof *lists->nodes, compare_tags);
  for (size_t i = 1; i < lists->node_count; i++)
    if (lists->nodes[i].tag == lists->nodes[i - 1].tag)
      return THUD_FAIL(error, THUD_INVALID_INPUT, "node %" PRId64 " is listed twice",
                       lists->nodes[i].tag);
  for (thud_gmsh_face *face = lists->faces; face < lists->faces + lists->face_count; face++)
    for (int k = 0; k < face->corner_count; k++) {
      const thud_gmsh_node wanted = {.tag = face->corners[k]};
      const thud_gmsh_node *const node =
          bsearch(&wanted, lists->nodes, lists->node_count, sizeof wanted, compare_tags);
      if (!node)
        return THUD_FAIL(error, THUD_INVALID_INPUT,
                         "element %" PRId64 " uses node %" PRId64 ", which the file does not list",
                         face->tag, wanted.tag);
      face->corners[k] = node - lists->nodes;
    }
  return THUD_OK;
}

static int compare_ints(const void *left, const void *right) {
  return *(const int *)left - *(const int *)right;
}

static int compare_keys(const void *left, const void *right) {
  const face_key *const a = left, *const b = right;
  const int order = memcmp(a->vertices, b->vertices, sizeof a->vertices);
  return order != 0 ? order : a->face - b->face;
}

/* Format 2 lists a face once for each physical group that holds it. Copies lose their corners. */
static thud_status drop_repeats(thud_gmsh_lists *lists, thud_error *error) {
  face_key *const keys = calloc(lists->face_count, sizeof *keys);
  if (!keys)
    return THUD_FAIL_NO_MEMORY(error);
  for (size_t i = 0; i < lists->face_count; i++) {
    const thud_gmsh_face *const face = &lists->faces[i];
    keys[i] = (face_key){.vertices[3] = NO_VERTEX, .face = (int)i};
    for (int k = 0; k < face->corner_count; k++)
      keys[i].vertices[k] = (int)face->corners[k];
    qsort(keys[i].vertices, (size_t)face->corner_count, sizeof(int), compare_ints);
  }
  qsort(keys, lists->face_count, sizeof *keys, compare_keys);
  for (size_t i = 1; i < lists->face_count; i++)
    if (memcmp(keys[i].vertices, keys[i - 1].vertices, sizeof keys->vertices) == 0)
      lists->faces[keys[i].face].corner_count = 0;
  free(keys);
  return THUD_OK;
}

static thud_status check_flat(const thud_gmsh_lists *lists, thud_error *error) {
  const thud_gmsh_node *const first = &lists->nodes[lists->faces[0].corners[0]];
  double extent = 0, greatest_rise = 0;
  int64_t element = 0;
  for (const thud_gmsh_face *face = lists->faces; face < lists->faces + lists->face_count; face++)
    for (int k = 0; k < face->corner_count; k++) {
      const thud_gmsh_node *const node = &lists->nodes[face->corners[k]];
      extent = fmax(extent, fmax(fabs(node->x - first->x), fabs(node->y - first->y)));
      if (fabs(node->z - first->z) > greatest_rise) {
        greatest_rise = fabs(node->z - first->z);
        element = face->tag;
      }
    }
  if (!(greatest_rise <= FLATNESS * extent))
    return THUD_FAIL(
        error, THUD_INVALID_INPUT,
        "element %" PRId64 " leaves the x-y plane: this is a 3D mesh, and bodies are 2D", element);
  return THUD_OK;
}

static thud_status place_vertices(builder *mesh, double scale, thud_vec2 offset,
                                  thud_error *error) {
  const thud_gmsh_lists *const lists = &mesh->lists;
  int *const is_corner = mesh->vertex_of_node;
  for (const thud_gmsh_face *face = lists->faces; face < lists->faces + lists->face_count; face++)
    for (int k = 0; k < face->corner_count; k++)
      is_corner[face->corners[k]] = true;
  for (size_t i = 0; i < lists->node_count; i++) {
    if (!is_corner[i])
      continue;
    double *const point = &mesh->points[2 * (size_t)mesh->vertex_count];
    point[0] = scale * lists->nodes[i].x + offset.x;
    point[1] = scale * lists->nodes[i].y + offset.y;
    if (!(fabs(point[0]) <= THUD_MAX_COORDINATE && fabs(point[1]) <= THUD_MAX_COORDINATE))
      return THUD_FAIL(error, THUD_INVALID_INPUT, "node %" PRId64 " lands over %g m from an axis",
                       lists->nodes[i].tag, THUD_MAX_COORDINATE);
    mesh->vertex_of_node[i] = mesh->vertex_count++;
  }
  return THUD_OK;
}

static void add_triangle(builder *mesh, int a, int b, int c) {
  const int cell[3] = {a, b, c};
  memcpy(&mesh->cells[3 * (size_t)mesh->cell_count++], cell, sizeof cell);
}

/* The length of the diagonal from corner k, or infinity when the halves would overlap or be flat. */
static double diagonal(const double *const corners[4], int k) {
  const double *const a = corners[k], *const c = corners[k + 2];
  const int halves = thud_cell_orientation(2, (const double *[]){a, corners[k + 1], c}) +
                     thud_cell_orientation(2, (const double *[]){a, c, corners[(k + 3) % 4]});
  return abs(halves) == 2 ? hypot(a[0] - c[0], a[1] - c[1]) : INFINITY;
}

/* Returns false for a degenerate face. A quadrangle is cut along its shorter inner diagonal. */
static bool add_face(builder *mesh, const thud_gmsh_face *face) {
  int vertices[4];
  const double *corners[4];
  for (int k = 0; k < 4; k++) {
    vertices[k] = mesh->vertex_of_node[face->corners[k % face->corner_count]];
    corners[k] = &mesh->points[2 * (size_t)vertices[k]];
  }
  mesh->high_order += face->high_order;
  if (face->corner_count == 3) {
    add_triangle(mesh, vertices[0], vertices[1], vertices[2]);
    return thud_cell_orientation(2, corners) != 0;
  }
  mesh->quadrangles++;
  const int k = diagonal(corners, 1) < diagonal(corners, 0);
  add_triangle(mesh, vertices[k], vertices[k + 1], vertices[k + 2]);
  add_triangle(mesh, vertices[k], vertices[k + 2], vertices[(k + 3) % 4]);
  return isfinite(diagonal(corners, k));
}

static thud_status add_faces(builder *mesh, thud_error *error) {
  const thud_gmsh_lists *const lists = &mesh->lists;
  for (const thud_gmsh_face *face = lists->faces; face < lists->faces + lists->face_count; face++)
    if (face->corner_count > 0 && !add_face(mesh, face))
      return THUD_FAIL(error, THUD_INVALID_INPUT, "element %" PRId64 " is degenerate: it %s",
                       face->tag,
                       face->corner_count == 3 ? "has no area" : "is flat or crosses itself");
  return THUD_OK;
}

static thud_status build(builder *mesh, double scale, thud_vec2 offset, thud_error *error) {
  thud_gmsh_lists *const lists = &mesh->lists;
  if (lists->face_count == 0 || lists->node_count == 0)
    return THUD_FAIL(error, THUD_INVALID_INPUT,
                     "the file has no %s; mesh it with gmsh -2, and if it has physical groups, put "
                     "the surface in one",
                     lists->face_count == 0 ? "triangles or quadrangles" : "nodes");
  mesh->vertex_of_node = calloc(lists->node_count, sizeof *mesh->vertex_of_node);
  mesh->points = calloc(2 * lists->node_count, sizeof *mesh->points);
  mesh->cells = calloc(6 * lists->face_count, sizeof *mesh->cells);
  if (!mesh->vertex_of_node || !mesh->points || !mesh->cells)
    return THUD_FAIL_NO_MEMORY(error);
  thud_status status = find_corners(lists, error);
  if (status == THUD_OK)
    status = drop_repeats(lists, error);
  if (status == THUD_OK)
    status = check_flat(lists, error);
  if (status == THUD_OK)
    status = place_vertices(mesh, scale, offset, error);
  return status == THUD_OK ? add_faces(mesh, error) : status;
}

static thud_status add_notes(const builder *mesh, const char *name, char **notes,
                             thud_error *error) {
  const struct {
    const char *text;
    size_t count;
  } changes[] = {
      {"quadrangles split into two triangles", mesh->quadrangles},
      {"high-order elements of which only the corners are kept", mesh->high_order},
      {"nodes dropped because no triangle uses them",
       mesh->lists.node_count - (size_t)mesh->vertex_count},
  };
  thud_status status = THUD_OK;
  for (size_t i = 0; status == THUD_OK && i < sizeof changes / sizeof *changes; i++)
    if (changes[i].count > 0) {
      thud_error note;
      thud_describe(&note, "%s: %s: %zu", name, changes[i].text, changes[i].count);
      status = thud_input_note(notes, &note, error);
    }
  return status;
}

thud_status thud_gmsh_parse(const char *data, size_t size, const char *name, double scale,
                            thud_vec2 offset, thud_mesh **mesh, char **notes, thud_error *error) {
  *mesh = NULL;
  if (!(scale > 0))
    return THUD_FAIL(error, THUD_INVALID_INPUT, "%s: the scale must be above 0", name);
  builder parts = {0};
  thud_status status = thud_gmsh_list(data, size, name, &parts.lists, error);
  if (status == THUD_OK) {
    thud_error cause;
    status = build(&parts, scale, offset, &cause);
    if (status == THUD_OK)
      status = add_notes(&parts, name, notes, &cause);
    if (status == THUD_OK)
      status = thud_mesh_create(2, parts.vertex_count, parts.points, parts.cell_count, parts.cells,
                                mesh, &cause);
    if (status != THUD_OK)
      thud_describe(error, "%s: %s", name, cause.message);
  }
  free(parts.lists.nodes);
  free(parts.lists.faces);
  free(parts.vertex_of_node);
  free(parts.points);
  free(parts.cells);
  return status;
}

thud_status thud_gmsh_read(const char *path, double scale, thud_vec2 offset, thud_mesh **mesh,
                           char **notes, thud_error *error) {
  *mesh = NULL;
  char *data = NULL;
  size_t size = 0;
  thud_status status = thud_input_read(path, THUD_MAX_MESH_BYTES, &data, &size, error);
  if (status == THUD_OK)
    status = thud_gmsh_parse(data, size, path, scale, offset, mesh, notes, error);
  free(data);
  return status;
}

thud_status thud_mesh_read_gmsh(const char *path, double scale, thud_vec2 offset, thud_mesh **mesh,
                                thud_error *error) {
  return thud_gmsh_read(path, scale, offset, mesh, NULL, error);
}
