/* A stable counting sort, in linear time. */
#ifndef THUD_BASE_BUCKETS_H
#define THUD_BASE_BUCKETS_H

#include "base/pool.h"

/* The items with key k are items[start[k]] up to items[start[k + 1]], in rising order. */
typedef struct {
  int *start, *items;
} thud_buckets;

/* Sorts the numbers below `count` by their keys, which are below `key_count`. An item with a
   negative key is left out. The pool says whether memory ran out. */
thud_buckets thud_sort_into_buckets(thud_pool *pool, const int *keys, int count, int key_count);

#endif
