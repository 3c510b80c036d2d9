#include "data/growing.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    SMALLEST = 256,
    HUGE_PAGE = 1 << 21,
    LARGE = 2 * HUGE_PAGE,
    ALWAYS_MAPPED = 1 << 25, /* by glibc's malloc, which keeps smaller arrays in its heap */
    MALLOC_OVERHEAD = 64     /* asking for this much less makes the mapping whole huge pages */
};

/* realloc moves a large array without copying it only while the array is a single mapping, so the
 * advice must cover its first and last pages too. */
static void advise_whole_mapping(char *items, size_t bytes) {
#ifdef MADV_HUGEPAGE
    const size_t offset = (uintptr_t)items % (size_t)sysconf(_SC_PAGESIZE);
    (void)madvise(items - offset, offset + bytes, MADV_HUGEPAGE);
#endif
}

/* An array should leave the heap while it is short to copy. But a limit on address space also
 * counts what is never touched. */
static size_t least_large_capacity(void) {
    struct rlimit space;
    return getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur == RLIM_INFINITY ? ALWAYS_MAPPED : 0;
}

/* The advice comes before the copy touches the pages. */
static void *map_anew(lc_growing *array, size_t capacity) {
    void *items = malloc(capacity);
    if (!items)
        return NULL;
    advise_whole_mapping(items, capacity);
    if (array->items)
        memcpy(items, array->items, array->capacity);
    free(array->items);
    return items;
}

bool lc_growing_enlarge(lc_growing *array, size_t bytes) {
    if (!lc_memory_holds(bytes))
        return false;
    size_t capacity = bytes + bytes / 4 + SMALLEST; /* modest steps, for the same limit */
    const bool large = capacity > LARGE;
    if (large)
        capacity = (lc_max(capacity, least_large_capacity()) / HUGE_PAGE + 1) * HUGE_PAGE -
                   MALLOC_OVERHEAD;
    void *items = large && array->capacity <= LARGE ? map_anew(array, capacity)
                                                    : realloc(array->items, capacity);
    if (!items)
        return false;
    if (large)
        advise_whole_mapping(items, capacity);
    *array = (lc_growing){items, capacity};
    return true;
}

void lc_growing_touch_ahead(const lc_growing *array, size_t first, size_t end, size_t size) {
    const size_t last = lc_min((2 * end - first) * size, array->capacity - 1);
    for (size_t back = 0; array->capacity > LARGE && back + end * size < last; back += HUGE_PAGE)
        ((volatile char *)array->items)[last - back] = 0;
}

void *lc_growing_finish(lc_growing *array, size_t count, size_t size, lc_pool *pool) {
    void *items = array->items;
    *array = (lc_growing){0};
    if (!items)
        return NULL;
    void *trimmed = realloc(items, lc_max(count * size, 1));
    return lc_pool_adopt(pool, trimmed ? trimmed : items);
}

void lc_growing_free(lc_growing *array) {
    free(array->items);
    *array = (lc_growing){0};
}
