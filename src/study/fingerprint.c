/* Hashes of a sweep's data and options. Stored sweeps hold them, so they must never change: they
 * depend on the values alone, not on file names, dense or sparse storage, the order of the table of
 * options, or options left at their defaults. They guard against mistakes, not forgery. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/text.h"
#include "study/plan.h"

/* A bijection that keeps 0 and spreads every bit. */
static uint64_t mix(uint64_t x) {
    x = (x ^ (x >> 32)) * 0xd6e8feb86659fd93U;
    x = (x ^ (x >> 32)) * 0xd6e8feb86659fd93U;
    return x ^ (x >> 32);
}

static uint64_t chain(uint64_t hash, uint64_t next) {
    return mix(hash + 1) ^ next;
}

static uint64_t bits(double value) {
    uint64_t word = 0;
    value += 0.0; /* −0 becomes 0 */
    memcpy(&word, &value, sizeof word);
    return word;
}

static uint64_t chain_text(uint64_t hash, const char *text) {
    for (; *text; text++)
        hash = chain(hash, (unsigned char)*text);
    return chain(hash, 0);
}

/* A sum to which zeros add nothing. */
static uint64_t hash_row(lc_entries row) {
    uint64_t sum = 0;
    for (size_t e = 0; e < row.count; e++) {
        const uint64_t column = lc_entry_column(row, e), word = bits(row.values[e]);
        sum += mix((word ^ (word >> 32)) * (2 * column + 1));
    }
    return sum;
}

static uint64_t chain_data(uint64_t hash, const lc_data *data) {
    for (size_t k = 0; k < data->schema.class_count; k++)
        hash = chain_text(hash, data->schema.classes[k]);
    for (size_t row = 0; row < data->x.rows; row++) {
        hash = chain(hash, hash_row(lc_entries_of(&data->x, row)));
        hash = chain(hash, (uint64_t)data->label[row]);
        hash = chain(hash, bits(data->weight ? data->weight[row] : 1));
    }
    /* Each split fills the gaps anew, so the values that fill them here do not tell all. */
    for (size_t i = 0; i < data->filled_count; i++)
        hash = chain(chain(hash, data->schema.filling), data->filled[i]);
    return hash;
}

/* What cannot be read adds nothing: the fits will say why. */
static uint64_t chain_file(uint64_t hash, const char *path) {
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    if (!file)
        return hash;
    for (int byte; (byte = getc(file)) != EOF;)
        hash = chain(hash, (uint64_t)byte);
    (void)fclose(file);
    return hash;
}

/* 1e-6 and 0.000001 are one value. */
static uint64_t chain_value(uint64_t hash, const char *value) {
    double number;
    return lc_parse_number(value, &number) ? chain(hash, bits(number)) : chain_text(hash, value);
}

static uint64_t chain_setting(uint64_t hash, const char *name, const char *value) {
    return strcmp(name, "centres") == 0 ? chain_file(hash, value) : chain_value(hash, value);
}

static uint64_t hash_settings(const lc_options *options) {
    uint64_t sum = 0;
    const lc_option_info *info;
    for (size_t i = 0; (info = lc_option_at(i)); i++) {
        const char *value = lc_options_get(options, info->name);
        if (value && (lc_option_shapes_fit(info) || lc_option_shapes_draw(info)) &&
            !(info->initial && chain_value(0, value) == chain_value(0, info->initial)))
            sum += mix(chain_setting(chain_text(0, info->name), info->name, value));
    }
    return sum;
}

/* What 0.1.0 had no option for adds nothing where it is absent. */
static uint64_t chain_study(uint64_t hash, const lc_sweep *sweep) {
    const lc_data *data = sweep->plan->data, *test = sweep->plan->test;
    const double holdout = sweep->plan->options->study.holdout;
    for (size_t i = 1; i < sweep->metrics.count; i++)
        hash = chain_text(hash, lc_metric_key(sweep->metrics.at[i]));
    if (!isnan(holdout))
        hash = chain(chain_text(hash, "holdout"), bits(holdout));
    if (sweep->outer_folds)
        hash = chain(chain_text(hash, "outer-folds"), sweep->outer_folds);
    if (data->counted)
        hash = chain(chain_text(hash, "counts"), test && test->counted);
    for (size_t row = 0; data->group.count && row < data->x.rows; row++)
        hash = chain(chain(hash, 'g'), (uint64_t)data->group.of_row[row]);
    for (size_t row = 0; data->fold.count && row < data->x.rows; row++)
        hash = chain(chain(hash, 'f'), (uint64_t)data->fold.of_row[row]);
    return hash;
}

static uint64_t hash_options(const lc_sweep *sweep) {
    const lc_sweep_plan *plan = sweep->plan;
    const lc_study_options *study = &plan->options->study;
    uint64_t hash = hash_settings(plan->options);
    hash = chain_text(hash, plan->model_list.types[0]->name);
    hash = chain_text(hash, lc_metric_key(sweep->metric));
    const size_t scoring[] = {plan->folds, plan->repeats, study->test_rows, study->train_score,
                              study->cold};
    for (size_t i = 0; i < LC_COUNT(scoring); i++)
        hash = chain(hash, scoring[i]);
    for (size_t a = 0; a < sweep->grid.axis_count; a++) {
        const lc_grid_axis *axis = &sweep->grid.axes[a];
        hash = chain_text(hash, axis->name);
        for (size_t i = 0; i < axis->count; i++)
            hash = chain_setting(hash, axis->name, axis->values[i]);
    }
    return chain_study(hash, sweep);
}

lc_fingerprint lc_fingerprint_of(const lc_sweep *sweep) {
    const lc_sweep_plan *plan = sweep->plan;
    uint64_t data = plan->generator ? chain_text(0, plan->generator) : chain_data(0, plan->data);
    if (plan->test)
        data = chain_data(data, plan->test);

    const bool by_class = sweep->metric == LC_BALANCED_ACCURACY && plan->lacks_class;

    /* The leading letters keep a spreadsheet from taking either for a number. */
    lc_fingerprint print;
    lc_format(print.data, sizeof print.data, "d%012" PRIx64, mix(data) >> 16);
    lc_format(print.options, sizeof print.options, "%c%012" PRIx64,
              by_class ? LC_SCORED_BY_CLASS : LC_SCORED_BY_SPLIT, mix(hash_options(sweep)) >> 16);
    return print;
}
