/* Copies of a data set with only some of its rows or columns. */
#ifndef LC_DATA_SUBSET_H
#define LC_DATA_SUBSET_H

#include "data/data.h"

/* A flag for each of a table's columns: is it among "a+b+c", by name or number, or is that "all"?
 */
bool *lc_columns_named(const lc_data *data, const char *names, lc_pool *pool, lc_error *error);

/* NULL for `rows` or `chosen` is all of them. Rows keep their numbers. */
lc_data *lc_data_subset(const lc_data *data, const size_t *rows, size_t count, const bool *chosen,
                        lc_error *error);

#endif
