/* What a model file says of the training file, beyond the names of its columns. */
#ifndef LC_STORE_SCHEMA_JSON_H
#define LC_STORE_SCHEMA_JSON_H

#include "data/schema.h"
#include "file/json.h"

/* An object with the key "layout": where the training file had each column. */
json_t *lc_layout_json(const lc_schema *schema);

/* Adds that to a schema whose columns have been read. False where it is damaged. */
bool lc_layout_from_json(const json_t *root, lc_schema *schema, lc_pool *pool);

/* The oldest format that can hold the schema. Readers of format 1 merge the spellings of a number,
 * so they would misread a model that keeps two of them apart. */
int lc_schema_format(const lc_schema *schema);

#endif
