/* An array whose final size is not known. Start one as {0}. */
#ifndef LC_DATA_GROWING_H
#define LC_DATA_GROWING_H

#include "base/pool.h"

typedef struct {
    void *items;
    size_t capacity; /* in bytes */
} lc_growing;

bool lc_growing_enlarge(lc_growing *array, size_t bytes);

/* Makes room for `count` items in all, keeping those that are there. False without memory. */
static inline bool lc_grow(lc_growing *array, size_t count, size_t size) {
    size_t bytes;
    return !__builtin_mul_overflow(count, size, &bytes) &&
           ((array->items && bytes < array->capacity) || lc_growing_enlarge(array, bytes));
}

/* While the items from `first` to `end` are filled, one thread may ready the pages for as many
 * more. Threads that came upon a huge page together would each clear one. */
void lc_growing_touch_ahead(const lc_growing *array, size_t first, size_t end, size_t size);

/* Hands the first `count` items to the pool; NULL where the array never grew. */
void *lc_growing_finish(lc_growing *array, size_t count, size_t size, lc_pool *pool);
void lc_growing_free(lc_growing *array);

#endif
