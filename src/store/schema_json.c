#include "store/schema_json.h"

#include <math.h>

#include "data/levels.h"
#include "read/spelling.h"

json_t *lc_layout_json(const lc_schema *schema) {
    if (!schema->file_width)
        return json_pack("{sn}", "layout");
    json_t *places = json_array();
    for (size_t j = 0; j < schema->column_count; j++)
        places = lc_json_push(places, lc_json_count(schema->columns[j].place));
    return json_pack("{s{so so so}}", "layout", "width", lc_json_count(schema->file_width), "label",
                     lc_json_count(schema->label_place), "columns", places);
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

bool lc_layout_from_json(const json_t *root, lc_schema *schema, lc_pool *pool) {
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

/* Under either decimal mark. True also without memory, which errs on the safe side. */
static bool repeats_a_number(const char *const *names, size_t count) {
    lc_pool pool = {0};
    bool repeats = false;
    for (const char *mark = ".,"; *mark; mark++) {
        lc_levels merged = {.by_value = true};
        for (size_t k = 0; k < count; k++) {
            double number;
            const bool numeric = lc_cell_number(names[k], (lc_notation){*mark, true}, &number);
            lc_levels_declare(&merged, names[k], numeric ? number : NAN, &pool);
        }
        repeats = repeats || merged.count < count;
    }
    lc_pool_free(&pool);
    return repeats;
}

int lc_schema_format(const lc_schema *schema) {
    bool repeats = repeats_a_number(schema->classes, schema->class_count);
    for (size_t j = 0; j < schema->column_count && !repeats; j++)
        repeats = repeats_a_number(schema->columns[j].levels, schema->columns[j].level_count);
    return repeats ? 2 : 1;
}
