/* The sections of formats 2.x and 4.1. Lists grow as records arrive, never on a header's word. */
#include "base/input.h"
#include "scene/gmsh.h"
#include "scene/gmsh_cursor.h"

#include <inttypes.h>
#include <string.h>

enum { INT_WIDTH = 4, LONGEST_SECTION_NAME = 64 };

typedef struct {
  thud_cursor cursor;
  int version;       /* 2 or 4; 0 before $MeshFormat */
  size_t size_width; /* Bytes in a binary tag or count. */
  thud_gmsh_lists *lists;
} mesh_file;

typedef struct {
  unsigned char type, corners, nodes;
} element_type;

/* Gmsh's points, lines, triangles and quadrangles, up to order 10. Corners come first. */
static const element_type element_types[] = {
    {2, 3, 3},   {3, 4, 4},   {15, 1, 1},  {1, 2, 2},   {8, 2, 3},    {26, 2, 4},   {27, 2, 5},
    {28, 2, 6},  {62, 2, 7},  {63, 2, 8},  {64, 2, 9},  {65, 2, 10},  {66, 2, 11},  {9, 3, 6},
    {20, 3, 9},  {21, 3, 10}, {22, 3, 12}, {23, 3, 15}, {24, 3, 15},  {25, 3, 21},  {42, 3, 28},
    {43, 3, 36}, {44, 3, 45}, {45, 3, 55}, {46, 3, 66}, {52, 3, 18},  {53, 3, 21},  {54, 3, 24},
    {55, 3, 27}, {56, 3, 30}, {10, 4, 9},  {16, 4, 8},  {36, 4, 16},  {37, 4, 25},  {38, 4, 36},
    {39, 4, 12}, {40, 4, 16}, {41, 4, 20}, {47, 4, 49}, {48, 4, 64},  {49, 4, 81},  {57, 4, 24},
    {58, 4, 28}, {59, 4, 32}, {60, 4, 36}, {61, 4, 40}, {50, 4, 100}, {51, 4, 121},
};
static const unsigned char volume_types[] = {4,  5,  6,  7,  11, 12, 13, 14, 17,
                                             18, 19, 29, 30, 31, 90, 91, 92, 93};

static bool reading(const mesh_file *file) {
  return file->cursor.status == THUD_OK;
}

static int64_t read_int(mesh_file *file) {
  return thud_cursor_integer(&file->cursor, INT_WIDTH);
}

static int64_t read_size(mesh_file *file) {
  return thud_cursor_integer(&file->cursor, file->size_width);
}

/* A count of things that each take at least two bytes. */
static int64_t read_count(mesh_file *file, const char *things, int64_t limit) {
  thud_cursor *const cursor = &file->cursor;
  const int64_t count = read_size(file);
  if (count < 0 || count > (cursor->end - cursor->at) / 2)
    thud_cursor_fail(cursor, THUD_INVALID_INPUT,
                     "%" PRId64 " %s are promised, but the file is truncated or too short for them",
                     count, things);
  else if (count > limit)
    thud_cursor_fail(cursor, THUD_TOO_LARGE, "%" PRId64 " %s are more than the limit of %" PRId64,
                     count, things, limit);
  return reading(file) ? count : 0;
}

/* Returns the list with room for one more item, or as it was after a failure. */
static void *make_room(mesh_file *file, void *items, size_t count, size_t size, size_t limit) {
  if (count >= limit)
    thud_cursor_fail(&file->cursor, THUD_TOO_LARGE, "the list passes the limit of %zu", limit);
  void *const larger = reading(file) ? thud_input_grow(items, count, size) : NULL;
  if (!larger)
    thud_cursor_fail(&file->cursor, THUD_NO_MEMORY, "out of memory");
  return larger ? larger : items;
}

static void read_node_tag(mesh_file *file) {
  thud_gmsh_lists *const lists = file->lists;
  const thud_gmsh_node node = {.tag = read_size(file)};
  lists->nodes = make_room(file, lists->nodes, lists->node_count, sizeof node, THUD_MAX_GMSH_NODES);
  if (reading(file))
    lists->nodes[lists->node_count++] = node;
}

static void read_coordinates(mesh_file *file, size_t index) {
  if (!reading(file))
    return;
  thud_gmsh_node *const node = &file->lists->nodes[index];
  node->x = thud_cursor_real(&file->cursor);
  node->y = thud_cursor_real(&file->cursor);
  node->z = thud_cursor_real(&file->cursor);
}

static void skip_reals(mesh_file *file, int64_t count) {
  for (int64_t i = 0; i < count && reading(file); i++)
    thud_cursor_real(&file->cursor);
}

static const element_type *find_type(mesh_file *file, int64_t type, int64_t tag) {
  for (size_t i = 0; i < sizeof element_types / sizeof *element_types; i++)
    if (element_types[i].type == type)
      return &element_types[i];
  for (size_t i = 0; i < sizeof volume_types; i++)
    if (volume_types[i] == type)
      thud_cursor_fail(&file->cursor, THUD_INVALID_INPUT,
                       "element %" PRId64 " is a volume: this is a 3D mesh, and bodies are 2D",
                       tag);
  thud_cursor_fail(&file->cursor, THUD_INVALID_INPUT,
                   "element %" PRId64 " has type %" PRId64
                   ", which is not a point, line, triangle or quadrangle of a 2D mesh",
                   tag, type);
  return NULL;
}

static void read_element_nodes(mesh_file *file, int64_t type_number, int64_t tag) {
  const element_type *const type = find_type(file, type_number, tag);
  if (!type)
    return;
  thud_gmsh_face face = {tag, {0}, type->corners, type->nodes > type->corners};
  for (int i = 0; i < type->nodes; i++) {
    const int64_t node = read_size(file);
    if (i < type->corners)
      face.corners[i] = node;
  }
  thud_cursor_end_record(&file->cursor);
  if (type->corners < 3)
    return;
  thud_gmsh_lists *const lists = file->lists;
  lists->faces =
      make_room(file, lists->faces, lists->face_count, sizeof face, THUD_MAX_GMSH_ELEMENTS);
  if (reading(file))
    lists->faces[lists->face_count++] = face;
}

/* In format 2, a section's count is a line of text even in a binary file. */
static int64_t read_header_2(mesh_file *file, const char *things, int64_t limit) {
  thud_cursor_skip_space(&file->cursor);
  const int64_t count = read_count(file, things, limit);
  thud_cursor_end_line(&file->cursor);
  file->cursor.binary = file->cursor.binary_file;
  thud_cursor_skip_space(&file->cursor);
  return count;
}

static void read_nodes_2(mesh_file *file, bool parametric) {
  const int64_t count = read_header_2(file, "nodes", THUD_MAX_GMSH_NODES);
  for (int64_t i = 0; i < count && reading(file); i++) {
    read_node_tag(file);
    read_coordinates(file, file->lists->node_count - 1);
    if (parametric) {
      const int64_t dimension = read_int(file);
      read_int(file); /* The entity. */
      skip_reals(file, dimension < 3 ? dimension : 0);
    }
    thud_cursor_end_record(&file->cursor);
  }
}

/* Binary elements come in runs that share a type and a number of labels; a line has its own. */
static void read_elements_2(mesh_file *file) {
  int64_t type = 0, run = 0, labels = 0;
  int64_t left = read_header_2(file, "elements", THUD_MAX_GMSH_ELEMENTS);
  while (left > 0 && reading(file)) {
    if (file->cursor.binary && run == 0) {
      type = read_int(file);
      run = read_count(file, "elements", THUD_MAX_GMSH_ELEMENTS);
      labels = read_int(file);
      continue;
    }
    const int64_t tag = read_int(file);
    if (!file->cursor.binary) {
      type = read_int(file);
      labels = read_int(file);
    }
    for (int64_t i = 0; i < labels && reading(file); i++)
      read_int(file);
    read_element_nodes(file, type, tag);
    run--;
    left--;
  }
}

static void read_node_block_4(mesh_file *file, int64_t dimension, int64_t parametric,
                              int64_t count) {
  const size_t first = file->lists->node_count;
  for (int64_t i = 0; i < count && reading(file); i++) {
    read_node_tag(file);
    thud_cursor_skip_space(&file->cursor);
  }
  for (size_t i = first; i < file->lists->node_count && reading(file); i++) {
    read_coordinates(file, i);
    skip_reals(file, parametric ? dimension : 0);
    thud_cursor_end_record(&file->cursor);
  }
}

static void read_blocks_4(mesh_file *file, bool of_nodes) {
  const char *const things = of_nodes ? "nodes" : "elements";
  const int64_t limit = of_nodes ? THUD_MAX_GMSH_NODES : THUD_MAX_GMSH_ELEMENTS;
  file->cursor.binary = file->cursor.binary_file;
  thud_cursor_skip_space(&file->cursor);
  const int64_t blocks = read_count(file, "blocks", limit);
  const int64_t promised = read_count(file, things, limit);
  read_size(file); /* The least tag, */
  read_size(file); /* and the greatest. */
  thud_cursor_end_record(&file->cursor);
  int64_t found = 0;
  for (int64_t block = 0; block < blocks && reading(file); block++) {
    const int64_t dimension = read_int(file);
    read_int(file); /* The entity. */
    const int64_t type = read_int(file);
    const int64_t count = read_count(file, things, limit);
    thud_cursor_end_record(&file->cursor);
    found += count;
    if (of_nodes)
      read_node_block_4(file, dimension, type, count);
    for (int64_t i = 0; !of_nodes && i < count && reading(file); i++)
      read_element_nodes(file, type, read_size(file));
  }
  if (found != promised)
    thud_cursor_fail(&file->cursor, THUD_INVALID_INPUT,
                     "the section promises %" PRId64 " %s and holds %" PRId64, promised, things,
                     found);
}

/* A binary file shows its byte order by storing the integer 1. */
static void read_byte_order(thud_cursor *cursor) {
  cursor->binary_file = cursor->binary = true;
  cursor->big_endian = *cursor->at == '\0';
  if (thud_cursor_integer(cursor, INT_WIDTH) != 1)
    thud_cursor_fail(cursor, THUD_INVALID_INPUT, "the mark of byte order is damaged");
}

static void read_format(mesh_file *file) {
  thud_cursor *const cursor = &file->cursor;
  thud_cursor_skip_space(cursor);
  const double version = thud_cursor_real(cursor);
  const int64_t binary = read_int(file), width = read_int(file);
  if (!(version >= 2 && version < 3) && version != 4.1)
    thud_cursor_fail(cursor, THUD_INVALID_INPUT,
                     "only Gmsh formats 2.x and 4.1 are read; save with gmsh -format msh41");
  file->version = version < 3 ? 2 : 4;
  if (binary && width != 8 && (width != 4 || file->version == 2))
    thud_cursor_fail(cursor, THUD_INVALID_INPUT, "a data size of %" PRId64 " is not read", width);
  file->size_width = file->version == 4 && width == 8 ? 8 : INT_WIDTH;
  thud_cursor_end_line(cursor);
  if (binary && reading(file))
    read_byte_order(cursor);
}

/* Returns whether the section is one that a body needs. */
static bool read_content(mesh_file *file, const char *name) {
  const bool nodes = strcmp(name, "Nodes") == 0, parametric = strcmp(name, "ParametricNodes") == 0;
  if (strcmp(name, "MeshFormat") == 0)
    read_format(file);
  else if (!nodes && !parametric && strcmp(name, "Elements") != 0)
    return false;
  else if (file->version == 0)
    thud_cursor_fail(&file->cursor, THUD_INVALID_INPUT, "$%s comes before $MeshFormat", name);
  else if (file->version == 4)
    read_blocks_4(file, nodes);
  else if (nodes || parametric)
    read_nodes_2(file, parametric);
  else
    read_elements_2(file);
  file->cursor.binary = false;
  return true;
}

static void read_section(mesh_file *file) {
  thud_cursor *const cursor = &file->cursor;
  const size_t length = thud_cursor_word(cursor);
  if (*cursor->at != '$' || length > LONGEST_SECTION_NAME || strncmp(cursor->at, "$NOD", 4) == 0) {
    thud_cursor_fail(cursor, THUD_INVALID_INPUT,
                     file->version ? "expected a section, such as $Nodes"
                                   : "this is not a Gmsh mesh of format 2.x or 4.1");
    return;
  }
  char closing[sizeof "$End" + LONGEST_SECTION_NAME] = "$End";
  const char *const name = strncat(closing, cursor->at + 1, length - 1) + strlen("$End");
  cursor->at += length;
  thud_cursor_end_line(cursor);
  const bool needed = reading(file) && read_content(file, name);
  thud_cursor_skip_space(cursor);
  const char *const found =
      memmem(cursor->at, (size_t)(cursor->end - cursor->at), closing, strlen(closing));
  if (!found)
    thud_cursor_fail(cursor, THUD_INVALID_INPUT, "the file is truncated: it has no %s", closing);
  else if (needed && found != cursor->at)
    thud_cursor_fail(cursor, THUD_INVALID_INPUT, "$%s holds more than its header says", name);
  else
    cursor->at = found + strlen(closing);
}

thud_status thud_gmsh_list(const char *data, size_t size, const char *name, thud_gmsh_lists *lists,
                           thud_error *error) {
  mesh_file file = {{.start = data, .at = data, .end = data + size, .name = name, .error = error},
                    .lists = lists};
  if (strncmp(data, "\xEF\xBB\xBF", 3) == 0)
    file.cursor.at += 3;
  thud_cursor_skip_space(&file.cursor);
  do {
    read_section(&file);
    thud_cursor_skip_space(&file.cursor);
  } while (reading(&file) && file.cursor.at < file.cursor.end);
  return file.cursor.status;
}
