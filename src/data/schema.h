/* How a file's columns become features and its labels classes: all that reading a second file the
 * same way needs. A model keeps a copy. */
#ifndef LC_DATA_SCHEMA_H
#define LC_DATA_SCHEMA_H

#include "base/pool.h"

typedef enum { LC_SOURCE_TABLE, LC_SOURCE_LIBSVM, LC_SOURCE_IDX, LC_SOURCE_ARRAYS } lc_source;

/* A numeric column has no levels and is one feature. A text column is one feature for each level
 * after its first. */
typedef struct {
    const char *name;
    size_t level_count;
    const char **levels;
} lc_column;

typedef struct {
    lc_source source;
    size_t feature_count;
    const char **feature_names; /* NULL where features are only numbered, from `index_base` */
    size_t index_base;
    size_t column_count; /* of a table: the columns that give features */
    lc_column *columns;
    const char *label_name; /* or NULL */
    size_t class_count;
    const char **classes;
    size_t image_height, image_width; /* 0 unless the rows are images */
} lc_schema;

/* Without memory the pool is left failed. */
void lc_schema_copy(lc_schema *copy, const lc_schema *schema, lc_pool *pool);

/* A numbered feature's name is written in `buffer`. */
enum { LC_NAME_BUFFER = 24 };
const char *lc_feature_name(const lc_schema *schema, size_t feature, char buffer[LC_NAME_BUFFER]);

#endif
