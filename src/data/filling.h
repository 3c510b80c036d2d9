/* The values that stand in for missing numbers. */
#ifndef LC_DATA_FILLING_H
#define LC_DATA_FILLING_H

#include "data/data.h"

/* Sets each numeric column's `fill` to the mean or median, as the schema says, of its cells in the
 * given rows (NULL: the first `count`). `data` gives the rows' weights, and the name for errors. */
bool lc_learn_fills(lc_schema *schema, const lc_matrix *cells, const size_t *rows, size_t count,
                    const lc_data *data, lc_error *error);

#endif
