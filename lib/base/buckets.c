#include "base/buckets.h"

thud_buckets thud_sort_into_buckets(thud_pool *pool, const int *keys, int count, int key_count) {
  const thud_buckets buckets = {THUD_TAKE(pool, int, key_count + 1), THUD_TAKE(pool, int, count)};
  if (pool->failed)
    return buckets;
  for (int i = 0; i < count; i++)
    if (keys[i] >= 0)
      buckets.start[keys[i]]++;
  for (int key = 0; key < key_count; key++)
    buckets.start[key + 1] += buckets.start[key];
  for (int i = count - 1; i >= 0; i--)
    if (keys[i] >= 0)
      buckets.items[--buckets.start[keys[i]]] = i;
  return buckets;
}
