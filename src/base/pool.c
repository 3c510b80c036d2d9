#include "base/pool.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { CACHE_LINE = 64, HUGE_PAGE = 1 << 21, SURELY_AVAILABLE = 1 << 26 };

struct lc_pool_block {
    struct lc_pool_block *next;
    void *adopted;
};

size_t lc_product(size_t a, size_t b) {
    return b && a > SIZE_MAX / b ? SIZE_MAX : a * b;
}

bool lc_memory_holds(size_t bytes) {
    return bytes < SURELY_AVAILABLE ||
           bytes < lc_product((size_t)sysconf(_SC_PHYS_PAGES), (size_t)sysconf(_SC_PAGESIZE));
}

/* Touching a large array for the first time otherwise costs more than a pass over it. */
static void ask_for_huge_pages(char *start, size_t bytes) {
#ifdef MADV_HUGEPAGE
    const size_t skipped = HUGE_PAGE - (uintptr_t)start % HUGE_PAGE;
    if (bytes >= skipped + HUGE_PAGE)
        (void)madvise(start + skipped, (bytes - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#else
    (void)start, (void)bytes;
#endif
}

void *lc_pool_alloc(lc_pool *pool, size_t count, size_t size) {
    const size_t bytes = lc_product(count, size);
    struct lc_pool_block *block = lc_memory_holds(bytes) ? calloc(1, bytes + CACHE_LINE) : NULL;
    if (!block) {
        pool->failed = true;
        return NULL;
    }
    ask_for_huge_pages((char *)block, bytes);
    block->next = pool->blocks;
    pool->blocks = block;
    return (char *)block + (CACHE_LINE - (uintptr_t)block % CACHE_LINE);
}

void *lc_pool_copy(lc_pool *pool, const void *source, size_t count, size_t size) {
    void *copy = lc_pool_alloc(pool, count, size);
    if (copy && count)
        memcpy(copy, source, count * size);
    return copy;
}

char *lc_pool_string(lc_pool *pool, const char *text) {
    return lc_pool_copy(pool, text, strlen(text) + 1, 1);
}

void *lc_pool_adopt(lc_pool *pool, void *memory) {
    if (!lc_pool_alloc(pool, 0, 0)) {
        free(memory);
        return NULL;
    }
    return pool->blocks->adopted = memory;
}

void lc_pool_absorb(lc_pool *pool, lc_pool *other) {
    struct lc_pool_block **end = &other->blocks;
    while (*end)
        end = &(*end)->next;
    *end = pool->blocks;
    *pool = (lc_pool){other->blocks, pool->failed || other->failed};
    *other = (lc_pool){0};
}

void lc_pool_free(lc_pool *pool) {
    struct lc_pool_block *block = pool->blocks;
    *pool = (lc_pool){0};
    while (block) {
        struct lc_pool_block *next = block->next;
        free(block->adopted);
        free(block);
        block = next;
    }
}
