/* A run of cells that are each a bare number and a delimiter, as most of a table is. */
#ifndef LC_READ_NUMBER_RUN_H
#define LC_READ_NUMBER_RUN_H

#include <stddef.h>

enum { LC_RUN_PADDING = 64 }; /* bytes past the line's end that must be readable */

/* Reads up to `count` such cells of a line, just as lc_scan_number would, and moves *text past
 * them. Returns how many; the values after those may have been overwritten. */
size_t lc_scan_run(const char **text, size_t count, char delimiter, char mark, double *values);

#endif
