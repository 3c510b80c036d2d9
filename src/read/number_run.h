/* A run of cells that are each a bare number and a delimiter, as most of a table is. */
#ifndef LC_READ_NUMBER_RUN_H
#define LC_READ_NUMBER_RUN_H

#include "read/number.h"

enum { LC_RUN_PADDING = 64 }; /* bytes past the line's end that must be readable */

/* Reads up to `count` such cells of a line, just as lc_scan_number would, and moves *text past
 * them. Returns how many; the values after those may have been overwritten. */
typedef size_t lc_run_scanner(const char **text, size_t count, char delimiter, char mark,
                              double *values);

lc_run_scanner *lc_best_run_scanner(void);

lc_run_scanner lc_scan_singly;

/* NULL where the processor or the compiler lacks the instructions. */
lc_run_scanner *lc_scan_by_avx512(void);
lc_run_scanner *lc_scan_by_avx2(void);

/* Returns the start of the next cell, or NULL. */
__attribute__((always_inline)) static inline const char *
lc_scan_cell(const char *text, char delimiter, char mark, double *value) {
    const char *end = lc_scan_number(text, mark, value);
    return end && *end == delimiter ? end + 1 : NULL;
}

#endif
