/* Checked allocation. A pool owns many arrays and frees them together, so a function allocates all
 * that it needs and tests `failed` once. Start one as {0}. A pool belongs to one thread. */
#ifndef LC_BASE_POOL_H
#define LC_BASE_POOL_H

#include <stdbool.h>
#include <stddef.h>

#define LC_COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef struct {
    struct lc_pool_block *blocks;
    bool failed;
} lc_pool;

/* Zeroed and aligned to a cache line. NULL, with `failed` set, where the size overflows or
 * exceeds the machine's memory. A count of 0 is fine. */
void *lc_pool_alloc(lc_pool *pool, size_t count, size_t size);
#define LC_NEW(pool, type, count) ((type *)lc_pool_alloc(pool, count, sizeof(type)))

void *lc_pool_copy(lc_pool *pool, const void *source, size_t count, size_t size);
char *lc_pool_string(lc_pool *pool, const char *text);

/* Takes over memory from malloc and returns it; on failure frees it and returns NULL. */
void *lc_pool_adopt(lc_pool *pool, void *memory);

/* Makes `pool` the owner of all that `other` held. */
void lc_pool_absorb(lc_pool *pool, lc_pool *other);

/* The pool may itself live in one of its own blocks. */
void lc_pool_free(lc_pool *pool);

/* a · b, or SIZE_MAX, which no allocation grants, where that overflows. */
size_t lc_product(size_t a, size_t b);

static inline size_t lc_min(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t lc_max(size_t a, size_t b) {
    return a > b ? a : b;
}

/* Whether `bytes` fit in physical memory: beyond that, malloc succeeds and the process is killed.
 */
bool lc_memory_holds(size_t bytes);

#endif
