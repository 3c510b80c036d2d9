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
    size_t place;  /* in the training file, from 1; 0 where that is not known */
    double fill;   /* stands in for a missing number, where the schema fills them */
    bool declared; /* the file gave the order of the levels; no model file keeps this */
} lc_column;

static inline size_t lc_features_of(const lc_column *column) {
    return column->level_count ? column->level_count - 1 : 1;
}

typedef enum { LC_FILL_NONE, LC_FILL_MEAN, LC_FILL_MEDIAN } lc_filling;
extern const char *const lc_filling_names[];

/* The level that filling gives to a missing text cell. It comes last. */
#define LC_MISSING_LEVEL "(missing)"

typedef struct {
    lc_source source;
    size_t feature_count;
    const char **feature_names; /* NULL where features are only numbered, from `index_base` */
    size_t index_base;
    size_t column_count; /* of a table: the columns that give features */
    lc_column *columns;
    lc_filling filling;
    const char *label_name;         /* or NULL */
    size_t label_place, file_width; /* in columns of the training file; 0 where not known */
    size_t class_count, excluded_count;
    const char **classes;
    const char **excluded; /* the labels that --classes left out; no model file keeps them */
    /* With --positive, the labels behind the two classes; the positive ones come first. */
    size_t merged_count, positive_count;
    const char **merged;
    size_t image_height, image_width; /* 0 unless the rows are images */
} lc_schema;

/* Without memory the pool is left failed. */
void lc_schema_copy(lc_schema *copy, const lc_schema *schema, lc_pool *pool);

/* How many of a table's columns give the features. */
static inline size_t lc_columns_needed(const lc_schema *schema) {
    return schema->column_count ? schema->column_count : schema->feature_count;
}

/* 7 for V7, the name of the seventh column where there is no header; 0 for other names. */
size_t lc_place_in_name(const char *name);

/* A numbered feature's name is written in `buffer`. */
enum { LC_NAME_BUFFER = 24 };
const char *lc_feature_name(const lc_schema *schema, size_t feature, char buffer[LC_NAME_BUFFER]);

/* A copy of that name in `pool`. */
const char *lc_feature_text(const lc_schema *schema, size_t feature, lc_pool *pool);

#endif
