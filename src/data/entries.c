#include "data/entries.h"

enum { INDEX_BITS = 32 };

static void swap(uint32_t *index, double *values, size_t a, size_t b) {
    const uint32_t kept_index = index[a];
    const double kept_value = values[a];
    index[a] = index[b];
    values[a] = values[b];
    index[b] = kept_index;
    values[b] = kept_value;
}

/* Parts the entries by the highest bit in which their indices differ, and returns how many lack it:
 * 0 where all are equal. */
static size_t partition(uint32_t *index, double *values, size_t count) {
    uint32_t differing = 0;
    for (size_t e = 1; e < count; e++)
        differing |= index[e] ^ index[0];
    const uint32_t bit = differing ? (uint32_t)1 << (INDEX_BITS - 1 - __builtin_clz(differing)) : 0;
    size_t lower = 0;
    for (size_t e = 0; bit && e < count; e++) {
        swap(index, values, lower, e);
        lower += !(index[lower] & bit);
    }
    return lower;
}

/* Radix exchange. qsort cannot move two arrays together, and heapsort takes seconds, deaf to the
 * stop flag, on a line of millions. */
static void radix_sort(uint32_t *index, double *values, size_t count) {
    size_t ends[INDEX_BITS + 1] = {count}, depth = 1;
    for (size_t first = 0; depth;) {
        const size_t lower = partition(index + first, values + first, ends[depth - 1] - first);
        if (lower)
            ends[depth++] = first + lower;
        else
            first = ends[--depth];
    }
}

static size_t rising_length(const uint32_t *index, size_t count) {
    size_t length = 1;
    while (length < count && index[length - 1] < index[length])
        length++;
    return length;
}

bool lc_sort_entries(uint32_t *index, double *values, size_t count, uint32_t *twice) {
    if (rising_length(index, count) >= count)
        return true;
    radix_sort(index, values, count);
    const size_t length = rising_length(index, count);
    if (length < count)
        *twice = index[length];
    return length == count;
}
