#include "data/encoding.h"

#include <math.h>
#include <string.h>

#include "base/format.h"
#include "base/text.h"

/* A pass over sparse rows costs about four times as much a value, and narrow rows gain little. */
enum { SPARSE_COST = 4, FEWEST_SPARSE_FEATURES = 48 };

typedef struct {
    const lc_schema *schema;
    const lc_matrix *cells;
    int *const *codes;
    bool omits_zeros;
    size_t *first;  /* each column's first feature */
    size_t *always; /* the columns whose 0 makes an entry, and then SIZE_MAX */

    lc_data *out; /* NULL while entries and gaps are only counted */
    size_t entries, gaps;
} encoder;

static size_t level_of(const encoder *en, size_t column, double cell) {
    const int code = en->codes && en->codes[column] ? en->codes[column][(size_t)cell] : (int)cell;
    return code > 0 ? (size_t)code : 0;
}

static void put(encoder *en, size_t row, size_t feature, double value, bool filled) {
    const lc_matrix *x = en->out ? &en->out->x : NULL;
    if (x && x->start)
        x->index[en->entries] = (uint32_t)feature;
    if (x)
        x->values[x->start ? en->entries : row * x->cols + feature] = value;
    if (x && filled)
        en->out->filled[en->gaps] = row * x->cols + feature;
    en->entries++;
    en->gaps += filled;
}

static void encode_cell(encoder *en, size_t row, size_t j, double cell) {
    const lc_column *column = &en->schema->columns[j];
    const size_t level = column->level_count ? level_of(en, j, cell) : 0;
    if (level)
        put(en, row, en->first[j] + level - 1, 1, false);
    else if (!column->level_count && (cell != 0 || !en->omits_zeros))
        put(en, row, en->first[j], isnan(cell) ? column->fill : cell, isnan(cell));
}

/* Merges each row's stored cells with the columns that make an entry even without one. */
static void encode_rows(encoder *en) {
    const lc_matrix *cells = en->cells;
    en->entries = en->gaps = 0;
    for (size_t i = 0; i < cells->rows; i++) {
        const lc_entries row = lc_entries_of(cells, i);
        const size_t *always = en->always;
        for (size_t e = 0; e < row.count || *always != SIZE_MAX;) {
            const size_t stored = e < row.count ? lc_entry_column(row, e) : SIZE_MAX;
            const size_t j = lc_min(stored, *always);
            encode_cell(en, i, j, j == stored ? row.values[e++] : 0);
            always += j == *always;
        }
        if (en->out && en->out->x.start)
            en->out->x.start[i + 1] = en->entries;
    }
}

/* A number is stored even where it is 0, since only a column without gaps can be centred. */
static void survey_columns(encoder *en) {
    size_t *always = en->always;
    for (size_t j = 0; j < en->schema->column_count; j++) {
        const lc_column *column = &en->schema->columns[j];
        en->first[j + 1] = en->first[j] + lc_features_of(column);
        if (column->level_count ? level_of(en, j, 0) > 0 : !en->omits_zeros)
            *always++ = j;
    }
    *always = SIZE_MAX;
}

static bool make_room(const encoder *en, lc_data *data, lc_pool *pool) {
    const size_t rows = en->cells->rows, cols = en->schema->feature_count;
    const size_t dense = lc_product(rows, cols);
    const bool sparse = cols >= FEWEST_SPARSE_FEATURES && en->entries < dense / SPARSE_COST;
    data->x = (lc_matrix){rows, cols, LC_NEW(pool, double, sparse ? en->entries : dense),
                          sparse ? LC_NEW(pool, size_t, rows + 1) : NULL,
                          sparse ? LC_NEW(pool, uint32_t, en->entries) : NULL};
    data->filled = en->gaps ? LC_NEW(pool, size_t, en->gaps) : NULL;
    data->filled_count = en->gaps;
    return !pool->failed;
}

bool lc_encode(lc_data *data, const lc_schema *schema, const lc_matrix *cells, int *const *codes,
               lc_pool *pool) {
    lc_pool scratch = {0};
    encoder en = {.schema = schema,
                  .cells = cells,
                  .codes = codes,
                  .omits_zeros = data->omits_zeros,
                  .first = LC_NEW(&scratch, size_t, schema->column_count + 1),
                  .always = LC_NEW(&scratch, size_t, schema->column_count + 1)};
    if (!scratch.failed) {
        survey_columns(&en);
        encode_rows(&en);
    }
    const bool ok = !scratch.failed && make_room(&en, data, pool);
    en.out = data;
    if (ok)
        encode_rows(&en);
    lc_pool_free(&scratch);
    return ok;
}

/* Where a feature comes from: a column and, unless that is numeric, a level above 0. */
typedef struct {
    uint32_t column, level;
} origin;

static origin *origins_of(const lc_schema *schema, lc_pool *pool) {
    origin *origins = LC_NEW(pool, origin, schema->feature_count), *next = origins;
    for (uint32_t j = 0; origins && j < schema->column_count; j++)
        for (uint32_t k = 0; k < lc_features_of(&schema->columns[j]); k++)
            *next++ = (origin){j, schema->columns[j].level_count ? k + 1 : 0};
    return origins;
}

bool lc_decode(const lc_data *data, const size_t *rows, size_t count, lc_matrix *cells,
               lc_pool *pool) {
    const size_t columns = data->schema.column_count;
    size_t room = 0;
    for (size_t i = 0; i < count; i++)
        room += lc_min(columns, lc_entries_of(&data->x, rows ? rows[i] : i).count);
    *cells = (lc_matrix){count, columns, LC_NEW(pool, double, room),
                         LC_NEW(pool, size_t, count + 1), LC_NEW(pool, uint32_t, room)};
    const origin *origins = origins_of(&data->schema, pool);
    for (size_t i = 0, kept = 0; !pool->failed && i < count; cells->start[++i] = kept) {
        const size_t source = rows ? rows[i] : i;
        const lc_entries row = lc_entries_of(&data->x, source);
        const size_t *gap = lc_filled_from(data, source, 0);
        for (size_t e = 0; e < row.count; e++) {
            const size_t feature = lc_entry_column(row, e);
            const bool missing = gap && gap < data->filled + data->filled_count &&
                                 *gap == source * data->x.cols + feature;
            if (missing)
                gap++;
            else if (row.values[e] == 0)
                continue;
            const origin from = origins[feature];
            cells->index[kept] = from.column;
            cells->values[kept++] = missing ? NAN : from.level ? from.level : row.values[e];
        }
    }
    return !pool->failed;
}

bool lc_name_features(lc_schema *schema, lc_pool *pool) {
    schema->feature_count = 0;
    for (size_t j = 0; j < schema->column_count; j++)
        schema->feature_count += lc_features_of(&schema->columns[j]);
    const char **name = schema->feature_names = LC_NEW(pool, const char *, schema->feature_count);
    for (size_t j = 0; name && j < schema->column_count; j++) {
        const lc_column *column = &schema->columns[j];
        if (!column->level_count)
            *name++ = column->name;
        for (size_t k = 1; k < column->level_count; k++)
            *name++ = lc_pool_printf(pool, "%s%s", column->name, column->levels[k]);
    }
    return !pool->failed;
}

/* A cell that is not stored has the first level, so each row starts there and is then moved. */
void lc_count_levels(const lc_matrix *cells, const size_t *rows, size_t count,
                     size_t *const *counts) {
    for (size_t j = 0; j < cells->cols; j++)
        if (counts[j])
            counts[j][0] += count;
    for (size_t i = 0; i < count; i++) {
        const lc_entries row = lc_entries_of(cells, rows ? rows[i] : i);
        for (size_t e = 0; e < row.count; e++) {
            size_t *of_level = counts[lc_entry_column(row, e)];
            if (of_level) {
                of_level[0]--;
                of_level[(size_t)row.values[e]]++;
            }
        }
    }
}
