/* From the groups that a Gmsh file's elements name to lists of cells and of vertices. */
#include "base/error.h"
#include "scene/gmsh.h"
#include "scene/text.h"

#include <stdlib.h>
#include <string.h>

static int compare_pairs(int a_dimension, int a_tag, int b_dimension, int b_tag) {
  return a_dimension != b_dimension ? a_dimension - b_dimension : (a_tag > b_tag) - (a_tag < b_tag);
}

static int compare_elements(const void *left, const void *right) {
  const thud_gmsh_element *const a = left, *const b = right;
  return compare_pairs(a->dimension, a->group, b->dimension, b->group);
}

static int compare_names(const void *left, const void *right) {
  const thud_gmsh_name *const a = left, *const b = right;
  return compare_pairs(a->dimension, a->tag, b->dimension, b->tag);
}

static const thud_gmsh_name *find_name(const thud_gmsh_lists *lists, int dimension, int tag) {
  const thud_gmsh_name wanted = {.tag = tag, .dimension = dimension};
  return lists->names
             ? bsearch(&wanted, lists->names, lists->name_count, sizeof wanted, compare_names)
             : NULL;
}

/* NULL when memory runs out. */
static const char *copy_name(const thud_gmsh_lists *lists, const thud_group *group,
                             thud_pool *pool) {
  const thud_gmsh_name *name = find_name(lists, group->dimension, group->tag);
  name = name ? name : find_name(lists, -1, group->tag);
  if (!name)
    return "";
  char *const copy = THUD_TAKE(pool, char, name->length + 1);
  return copy ? thud_plain_name(memcpy(copy, name->text, name->length)) : NULL;
}

/* Writes an element's cells, or else its vertices, and returns their number. */
static size_t list_members(const thud_gmsh_lists *lists, const thud_gmsh_element *element,
                           int *members) {
  size_t count = 0;
  for (int i = 0; i < element->cell_count; i++)
    members[count++] = element->first_cell + i;
  for (int k = 0; element->cell_count == 0 && k < element->corner_count; k++)
    if (lists->corners[element->first_corner + k] >= 0)
      members[count++] = (int)lists->corners[element->first_corner + k];
  return count;
}

thud_status thud_gmsh_gather_groups(thud_gmsh_lists *lists, thud_groups *groups,
                                    thud_error *error) {
  groups->fault = lists->group_fault;
  if (*groups->fault.message)
    return THUD_OK;
  thud_gmsh_element *const elements = lists->elements;
  qsort(elements, lists->element_count, sizeof *elements, compare_elements);
  if (lists->names)
    qsort(lists->names, lists->name_count, sizeof *lists->names, compare_names);
  size_t group_count = 0, member_count = 0;
  for (size_t i = 0; i < lists->element_count; i++)
    if (elements[i].group != 0) {
      group_count += i == 0 || compare_elements(&elements[i - 1], &elements[i]) != 0;
      member_count +=
          elements[i].cell_count > 0 ? elements[i].cell_count : elements[i].corner_count;
    }
  groups->items = THUD_TAKE(&groups->pool, thud_group, group_count);
  int *members = THUD_TAKE(&groups->pool, int, member_count);
  for (size_t i = 0; !groups->pool.failed && i < lists->element_count; i++) {
    if (elements[i].group == 0)
      continue;
    if (i == 0 || compare_elements(&elements[i - 1], &elements[i]) != 0) {
      thud_group *const group = &groups->items[groups->count++];
      *group = (thud_group){elements[i].dimension, elements[i].group, .members = members};
      group->name = copy_name(lists, group, &groups->pool);
    }
    const size_t count = list_members(lists, &elements[i], members);
    groups->items[groups->count - 1].member_count += count;
    members += count;
  }
  return groups->pool.failed ? THUD_FAIL_NO_MEMORY(error) : THUD_OK;
}
