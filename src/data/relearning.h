/* What reading learnt from a whole table, its levels and fills, learnt again from some of its rows:
 * so a split is fitted and scored as if its training rows were a file of their own. */
#ifndef LC_DATA_RELEARNING_H
#define LC_DATA_RELEARNING_H

#include "data/data.h"

/* All of the data, encoded as the given rows would have it, or as it is if they are NULL.
 * The result shares the labels and weights, and belongs to the pool. NULL after an error. */
const lc_data *lc_data_relearn(const lc_data *data, const size_t *rows, size_t count, lc_pool *pool,
                               lc_error *error);

/* Whether the data have the schema's columns, but other levels or other values in their gaps. */
bool lc_needs_recoding(const lc_data *data, const lc_schema *schema);

/* Sets out->x and out->filled to the given rows (NULL: the first `count`) as the schema encodes
 * them. False without memory. */
bool lc_recode(lc_data *out, const lc_data *data, const size_t *rows, size_t count,
               const lc_schema *schema, lc_pool *pool);

#endif
