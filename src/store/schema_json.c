#include "store/parts.h"

#include <math.h>

#include "data/levels.h"
#include "read/spelling.h"

static json_t *layout_json(const lc_schema *schema) {
    if (!schema->file_width)
        return json_pack("{sn}", "layout");
    json_t *places = json_array();
    for (size_t j = 0; j < schema->column_count; j++)
        places = lc_json_push(places, lc_json_count(schema->columns[j].place));
    return json_pack("{s{so so so}}", "layout", "width", lc_json_count(schema->file_width), "label",
                     lc_json_count(schema->label_place), "columns", places);
}

static const char *const source_names[] = {"table", "libsvm", "idx", "arrays", NULL};

static json_t *columns_json(const lc_schema *schema) {
    json_t *columns = json_array();
    for (size_t j = 0; j < schema->column_count; j++) {
        const lc_column *column = &schema->columns[j];
        json_t *levels = column->level_count ? lc_json_strings(column->levels, column->level_count)
                                             : json_null();
        json_t *json = json_pack("{ss so}", "name", column->name, "levels", levels);
        if (schema->filling && !column->level_count)
            json = lc_json_merge(json, json_pack("{so}", "fill", lc_json_number(column->fill)));
        columns = lc_json_push(columns, json);
    }
    return columns;
}

json_t *lc_schema_json(const lc_schema *schema) {
    const size_t d = schema->feature_count;
    /* clang-format off */
    json_t *json = json_pack("{ss ss? so so so so so so}",
        "source", source_names[schema->source],
        "label", schema->label_name,
        "columns", columns_json(schema),
        "feature_count", lc_json_count(d),
        "features", schema->feature_names ? lc_json_strings(schema->feature_names, d) : json_null(),
        "index_base", lc_json_count(schema->index_base),
        "image_height", lc_json_count(schema->image_height),
        "image_width", lc_json_count(schema->image_width));
    /* clang-format on */
    if (schema->filling)
        json = lc_json_merge(json, json_pack("{ss}", "missing", lc_filling_names[schema->filling]));
    if (schema->merged_count)
        json = lc_json_merge(json,
                             json_pack("{so so}", "labels",
                                       lc_json_strings(schema->merged, schema->merged_count),
                                       "positive_labels", lc_json_count(schema->positive_count)));
    return lc_json_merge(json, layout_json(schema));
}

static bool has_sound_places(const lc_schema *schema, lc_pool *pool) {
    lc_dictionary taken = {0};
    for (size_t j = 0; j <= schema->column_count; j++) {
        const size_t place = j ? schema->columns[j - 1].place : schema->label_place;
        const char *key = lc_pool_string(pool, lc_digits((double)place).text);
        if (place - 1 >= schema->file_width || lc_dictionary_find(&taken, key) != LC_ABSENT)
            return false;
        lc_dictionary_put(&taken, key, 0, pool);
    }
    return schema->column_count > 0;
}

/* Release 0.1.0 stored no layout, but the names that it gave to a file without a header tell all
 * of it except any unused columns at the end. */
static void layout_from_names(lc_schema *schema) {
    schema->label_place = schema->label_name ? lc_place_in_name(schema->label_name) : 0;
    schema->file_width = schema->label_place;
    for (size_t j = 0; j < schema->column_count; j++) {
        schema->columns[j].place = lc_place_in_name(schema->columns[j].name);
        schema->file_width = lc_max(schema->file_width, schema->columns[j].place);
    }
}

static bool read_layout(const json_t *root, lc_schema *schema, lc_pool *pool) {
    const json_t *layout = json_object_get(root, "layout");
    const json_t *places = json_object_get(layout, "columns");
    const bool stored = layout && !json_is_null(layout);
    schema->file_width = (size_t)json_integer_value(json_object_get(layout, "width"));
    schema->label_place = (size_t)json_integer_value(json_object_get(layout, "label"));
    for (size_t j = 0; j < schema->column_count; j++)
        schema->columns[j].place = (size_t)json_integer_value(json_array_get(places, j));
    if (!stored)
        layout_from_names(schema);
    lc_pool scratch = {0};
    if (!has_sound_places(schema, &scratch))
        schema->file_width = 0;
    pool->failed |= scratch.failed;
    lc_pool_free(&scratch);
    return !stored || (schema->file_width && json_array_size(places) == schema->column_count);
}

/* Classes, levels and columns are found by name, so no two may share one. */
static void require_distinct(lc_stored *r, const json_t *array, const char *member,
                             const char *key) {
    json_t *seen = json_object();
    for (size_t i = 0; lc_stored_is_sound(r) && i < json_array_size(array); i++) {
        const json_t *item = json_array_get(array, i);
        const char *name = json_string_value(member ? json_object_get(item, member) : item);
        lc_stored_require(r, !json_object_get(seen, name), key);
        r->pool.failed |= json_object_set_new(seen, name, json_null()) != 0;
    }
    json_decref(seen);
}

static void read_columns(lc_stored *r, lc_schema *schema) {
    const json_t *columns = lc_stored_get(r, "columns");
    schema->column_count = json_array_size(columns);
    schema->columns = LC_NEW(&r->pool, lc_column, schema->column_count);
    size_t features = 0;
    for (size_t j = 0; schema->columns && j < schema->column_count; j++) {
        lc_column *column = &schema->columns[j];
        const json_t *json = json_array_get(columns, j), *levels = json_object_get(json, "levels");
        column->name = lc_stored_string(r, json_object_get(json, "name"), "columns");
        if (json_is_null(levels)) {
            const json_t *fill = json_object_get(json, "fill");
            lc_stored_require(r, json_is_number(fill) == (schema->filling != LC_FILL_NONE),
                              "columns");
            column->fill = json_number_value(fill);
            features++;
        } else if (lc_stored_require(r, json_array_size(levels) > 0, "columns")) {
            column->level_count = json_array_size(levels);
            column->levels = lc_stored_strings(r, levels, "columns");
            require_distinct(r, levels, NULL, "columns");
            features += column->level_count - 1;
        }
    }
    require_distinct(r, columns, "name", "columns");
    const bool is_table = schema->source == LC_SOURCE_TABLE;
    lc_stored_require(
        r, json_is_array(columns) && features == (is_table ? schema->feature_count : 0), "columns");
}

static void read_merged_labels(lc_stored *r, lc_schema *schema) {
    const json_t *labels = lc_stored_get(r, "labels");
    if (!labels)
        return;
    schema->merged_count = json_array_size(labels);
    schema->merged = lc_stored_strings(r, labels, "labels");
    require_distinct(r, labels, NULL, "labels");
    schema->positive_count = lc_stored_count(r, "positive_labels");
    lc_stored_require(r,
                      schema->class_count == 2 && schema->positive_count > 0 &&
                          schema->positive_count < schema->merged_count,
                      "positive_labels");
}

void lc_stored_schema(lc_stored *r, lc_schema *schema) {
    const json_t *classes = lc_stored_get(r, "classes"), *features = lc_stored_get(r, "features");
    schema->class_count = json_array_size(classes);
    schema->classes = lc_stored_strings(r, classes, "classes");
    lc_stored_require(r, schema->class_count >= 2, "classes");
    require_distinct(r, classes, NULL, "classes");
    read_merged_labels(r, schema);

    schema->source = (lc_source)lc_stored_choice(r, "source", source_names);
    if (!json_is_null(lc_stored_get(r, "label")))
        schema->label_name = lc_stored_string(r, lc_stored_get(r, "label"), "label");
    const size_t d = schema->feature_count = lc_stored_count(r, "feature_count");
    if (!json_is_null(features) && lc_stored_require(r, json_array_size(features) == d, "features"))
        schema->feature_names = lc_stored_strings(r, features, "features");
    if (lc_stored_get(r, "missing") &&
        lc_stored_require(r, schema->source == LC_SOURCE_TABLE, "missing"))
        schema->filling = (lc_filling)lc_stored_choice(r, "missing", lc_filling_names);
    read_columns(r, schema);
    lc_stored_require(r, !lc_stored_is_sound(r) || read_layout(r->root, schema, &r->pool),
                      "layout");

    schema->index_base = lc_stored_count(r, "index_base");
    lc_stored_require(r, schema->index_base <= 1, "index_base");
    schema->image_height = lc_stored_count(r, "image_height");
    schema->image_width = lc_stored_count(r, "image_width");
    const bool is_image = schema->image_height || schema->image_width;
    lc_stored_require(
        r, !is_image || (d && lc_product(schema->image_height, schema->image_width) == d),
        "image_height");
}

/* Under either decimal mark. */
static bool repeats_a_number(const char *const *names, size_t count, lc_pool *pool) {
    bool repeats = false;
    for (const char *mark = ".,"; *mark; mark++) {
        lc_levels merged = {.by_value = true};
        for (size_t k = 0; k < count; k++) {
            double number;
            const bool numeric = lc_cell_number(names[k], (lc_notation){*mark, true}, &number);
            lc_levels_declare(&merged, names[k], numeric ? number : NAN, pool);
        }
        repeats = repeats || merged.count < count;
    }
    return repeats;
}

int lc_schema_format(const lc_schema *schema) {
    lc_pool pool = {0};
    bool repeats = repeats_a_number(schema->classes, schema->class_count, &pool);
    for (size_t j = 0; j < schema->column_count && !repeats; j++)
        repeats =
            repeats_a_number(schema->columns[j].levels, schema->columns[j].level_count, &pool);
    const bool failed = pool.failed;
    lc_pool_free(&pool);
    return failed ? 0 : repeats || schema->filling || schema->merged_count ? 2 : 1;
}
