#include "base/pool.h"

#include <stdint.h>
#include <stdlib.h>

struct thud_pool_block {
  struct thud_pool_block *previous;
  max_align_t data[];
};

void *thud_pool_take(thud_pool *pool, size_t count, size_t size) {
  const bool fits = count <= (SIZE_MAX - sizeof(struct thud_pool_block)) / size;
  struct thud_pool_block *const block = fits ? calloc(1, sizeof *block + count * size) : NULL;
  if (!block) {
    pool->failed = true;
    return NULL;
  }
  block->previous = pool->last;
  pool->last = block;
  return block->data;
}

void thud_pool_release(thud_pool *pool) {
  while (pool->last) {
    struct thud_pool_block *const block = pool->last;
    pool->last = block->previous;
    free(block);
  }
}
