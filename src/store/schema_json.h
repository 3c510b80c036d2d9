/* What a model file says of the training file. */
#ifndef LC_STORE_SCHEMA_JSON_H
#define LC_STORE_SCHEMA_JSON_H

#include "data/schema.h"
#include "store/stored.h"

/* All of it but the classes, which are in the file's head. */
json_t *lc_schema_json(const lc_schema *schema);

void lc_stored_schema(lc_stored *r, lc_schema *schema);

/* The oldest format that can hold the schema. Readers of format 1 merge the spellings of a number,
 * so they would misread a model that keeps two of them apart; nor do they fill gaps or merge
 * classes. 0 without memory. */
int lc_schema_format(const lc_schema *schema);

#endif
