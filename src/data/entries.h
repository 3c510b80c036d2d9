/* Puts a sparse row's entries in order. */
#ifndef LC_DATA_ENTRIES_H
#define LC_DATA_ENTRIES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Sorts them by index, in place. False, with that index in `twice`, where one is repeated. */
bool lc_sort_entries(uint32_t *index, double *values, size_t count, uint32_t *twice);

#endif
