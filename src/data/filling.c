/* A row of weight 2 counts as two rows, so a table of counts is filled as its long form is. */
#include "data/filling.h"

#include <math.h>
#include <stdlib.h>

#include "base/error.h"

typedef struct {
    double value, weight;
} observation;

/* Of one column. Its zeros are one observation, since sparse cells leave them out. */
typedef struct {
    observation *seen;
    size_t count, nonzero_rows;
    long double nonzero_mass; /* both with the missing cells */
} sample;

static double mean_of(const sample *s, long double mass) {
    long double shift = 0; /* from the first value, so that a constant's mean is exactly itself */
    for (size_t i = 0; i < s->count; i++)
        shift += s->seen[i].weight / mass * ((long double)s->seen[i].value - s->seen->value);
    return (double)(s->seen->value + shift);
}

static int by_value(const void *left, const void *right) {
    const double a = ((const observation *)left)->value, b = ((const observation *)right)->value;
    return (a > b) - (a < b);
}

static double median_of(const sample *s, long double mass) {
    qsort(s->seen, s->count, sizeof *s->seen, by_value);
    const observation *middle = s->seen, *last = s->seen + s->count - 1;
    long double below = middle->weight;
    while (middle < last && 2 * below < mass)
        below += (++middle)->weight;
    return middle < last && 2 * below == mass ? middle[0].value / 2 + middle[1].value / 2
                                              : middle->value;
}

/* Sorts a row's cells into their columns' samples or, before those have room, counts them. */
static void observe(sample *samples, const lc_schema *schema, lc_entries row, double weight) {
    for (size_t e = 0; e < row.count; e++) {
        const size_t j = lc_entry_column(row, e);
        sample *s = &samples[j];
        if (schema->columns[j].level_count || row.values[e] == 0)
            continue;
        if (!s->seen) {
            s->nonzero_rows++;
            s->nonzero_mass += weight;
        } else if (!isnan(row.values[e])) {
            s->seen[s->count++] = (observation){row.values[e], weight};
        }
    }
}

static sample *gather(const lc_schema *schema, const lc_matrix *cells, const size_t *rows,
                      size_t count, const double *weights, lc_pool *pool) {
    sample *samples = LC_NEW(pool, sample, cells->cols);
    for (int pass = 0; pass < 2 && !pool->failed; pass++) {
        size_t weighted_rows = 0;
        long double mass = 0;
        for (size_t i = 0; i < count; i++) {
            const size_t row = rows ? rows[i] : i;
            const double weight = weights ? weights[row] : 1;
            if (weight > 0)
                observe(samples, schema, lc_entries_of(cells, row), weight);
            weighted_rows += weight > 0;
            mass += weight;
        }
        for (sample *s = samples; pass == 0 && s < samples + cells->cols; s++) {
            s->seen = LC_NEW(pool, observation, s->nonzero_rows + 1);
            if (s->seen && s->nonzero_rows < weighted_rows && mass > s->nonzero_mass)
                s->seen[s->count++] = (observation){0, (double)(mass - s->nonzero_mass)};
        }
    }
    return pool->failed ? NULL : samples;
}

bool lc_learn_fills(lc_schema *schema, const lc_matrix *cells, const size_t *rows, size_t count,
                    const lc_data *data, lc_error *error) {
    lc_pool pool = {0};
    const sample *samples = gather(schema, cells, rows, count, data->weight, &pool);
    bool ok = samples || lc_fail_memory(error);
    for (size_t j = 0; ok && j < schema->column_count; j++) {
        lc_column *column = &schema->columns[j];
        long double mass = 0;
        for (size_t i = 0; i < samples[j].count; i++)
            mass += samples[j].seen[i].weight;
        if (samples[j].count)
            column->fill =
                (schema->filling == LC_FILL_MEAN ? mean_of : median_of)(&samples[j], mass);
        else if (!column->level_count)
            ok = lc_fail(error, LC_ERROR_INPUT,
                         "%s: the rows to learn from have no value of '%s' to fill its gaps with; "
                         "leave it out with --ignore",
                         data->name, column->name);
    }
    lc_pool_free(&pool);
    return ok;
}
