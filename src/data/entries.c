#include "data/entries.h"

static void swap(uint32_t *index, double *values, size_t a, size_t b) {
    const uint32_t kept_index = index[a];
    const double kept_value = values[a];
    index[a] = index[b];
    values[a] = values[b];
    index[b] = kept_index;
    values[b] = kept_value;
}

static void sift_down(uint32_t *index, double *values, size_t parent, size_t count) {
    for (size_t child; (child = 2 * parent + 1) < count; parent = child) {
        child += child + 1 < count && index[child + 1] > index[child];
        if (index[parent] >= index[child])
            return;
        swap(index, values, parent, child);
    }
}

/* qsort cannot move two arrays together, and this needs no memory. */
static void heapsort_entries(uint32_t *index, double *values, size_t count) {
    for (size_t parent = count / 2; parent-- > 0;)
        sift_down(index, values, parent, count);
    while (count-- > 1) {
        swap(index, values, 0, count);
        sift_down(index, values, 0, count);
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
    heapsort_entries(index, values, count);
    const size_t length = rising_length(index, count);
    if (length < count)
        *twice = index[length];
    return length == count;
}
