#include "data/data.h"

#include "base/error.h"

lc_data *lc_data_new(const char *name, lc_source source, lc_error *error) {
    lc_pool pool = {0};
    lc_data *data = LC_NEW(&pool, lc_data, 1);
    const char *kept = lc_pool_string(&pool, name);
    if (!data || !kept) {
        lc_pool_free(&pool);
        return lc_null_memory(error);
    }
    *data = (lc_data){.name = kept, .schema = {.source = source, .index_base = 1}, .pool = pool};
    return data;
}

lc_data *lc_data_or_free(lc_data *data, bool ok) {
    if (ok)
        return data;
    lc_data_free(data);
    return NULL;
}

void lc_data_free(lc_data *data) {
    if (data)
        lc_pool_free(&data->pool);
}

const size_t *lc_filled_from(const lc_data *data, size_t row, size_t feature) {
    const size_t *first = data->filled, place = row * data->x.cols + feature;
    for (size_t count = data->filled_count; count;) {
        const size_t half = count / 2;
        const bool later = first[half] < place;
        first += later ? half + 1 : 0;
        count = later ? count - half - 1 : half;
    }
    return first;
}

bool lc_is_filled(const lc_data *data, size_t row, size_t feature) {
    const size_t *found = lc_filled_from(data, row, feature);
    return found && found < data->filled + data->filled_count &&
           *found == row * data->x.cols + feature;
}

size_t lc_data_rows(const lc_data *data) {
    return data->x.rows;
}

size_t lc_data_features(const lc_data *data) {
    return data->x.cols;
}

bool lc_data_has_labels(const lc_data *data) {
    return data->label != NULL;
}
