/* Allocations that are made together, checked once and freed together. */
#ifndef THUD_BASE_POOL_H
#define THUD_BASE_POOL_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  struct thud_pool_block *last;
  bool failed; /* Stays set once any allocation has failed. */
} thud_pool;

/* Zeroed memory, aligned for any type, or NULL. */
void *thud_pool_take(thud_pool *pool, size_t count, size_t size);
void thud_pool_release(thud_pool *pool);

#define THUD_TAKE(pool, type, count) ((type *)thud_pool_take(pool, (size_t)(count), sizeof(type)))

#endif
