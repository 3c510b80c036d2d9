/* Between a table's cells and its features.
 *
 * Cells are a matrix with one column for each of the schema's. They hold a number, or NaN where
 * that is missing, or the index of a level. Each text column becomes an indicator for every level
 * after its first, as in R. */
#ifndef LC_DATA_ENCODING_H
#define LC_DATA_ENCODING_H

#include "data/data.h"

/* Sets data->x and data->filled, stored sparse where most features are 0. Where `codes` has an
 * array for a column, that turns its cells into the schema's levels; a code below 0 stands for the
 * first. False without memory. */
bool lc_encode(lc_data *data, const lc_schema *schema, const lc_matrix *cells, int *const *codes,
               lc_pool *pool);

/* The cells of the given rows, or of the first `count` where `rows` is NULL, stored sparse. */
bool lc_decode(const lc_data *data, const size_t *rows, size_t count, lc_matrix *cells,
               lc_pool *pool);

/* Counts the features of the schema's columns, and names them. False without memory. */
bool lc_name_features(lc_schema *schema, lc_pool *pool);

/* Adds to each level's count the given rows that have it. `counts` is NULL for numeric columns. */
void lc_count_levels(const lc_matrix *cells, const size_t *rows, size_t count,
                     size_t *const *counts);

#endif
