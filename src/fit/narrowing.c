#include "fit/narrowing.h"

#include <string.h>

#include "fit/linear.h"

/* A fit keeps some thirty numbers for each column. With fewer columns, or more non-zeros for each,
 * that is little beside its passes. */
enum { FEWEST_COLUMNS = 300, MOST_ENTRIES_A_COLUMN = 4, WORD_BITS = 64 };

static bool pays(const lc_data *data, const lc_model_type *type, const lc_fit_options *options) {
    const lc_matrix *x = &data->x;
    const bool minimises_a_loss =
        type->method == &lc_linear_method && type->losses[0]->family <= LC_HINGE;
    const bool has_plain_columns = !data->schema.feature_names && !data->schema.filling;
    return x->start && x->cols >= FEWEST_COLUMNS &&
           lc_matrix_entries(x) < MOST_ENTRIES_A_COLUMN * x->cols && minimises_a_loss &&
           has_plain_columns && !options->kernel && !options->start && !options->inference &&
           strcmp(options->basis, "none") == 0;
}

/* Of 64 columns: which are in use, and how many before them are. */
typedef struct {
    uint64_t used;
    uint32_t before;
} word;

static uint32_t place_of(const word *words, uint32_t column) {
    const word *w = words + column / WORD_BITS;
    const uint64_t earlier = ((uint64_t)1 << column % WORD_BITS) - 1;
    return w->before + (uint32_t)__builtin_popcountll(w->used & earlier);
}

const lc_data *lc_narrow(const lc_data *data, const lc_model_type *type,
                         const lc_fit_options *options, lc_pool *pool) {
    if (!pays(data, type, options))
        return data;
    const lc_matrix *x = &data->x;
    const size_t entries = lc_matrix_entries(x), word_count = x->cols / WORD_BITS + 1;
    word *words = LC_NEW(pool, word, word_count);
    if (!words)
        return NULL;
    for (size_t e = 0; e < entries; e++)
        words[x->index[e] / WORD_BITS].used |= (uint64_t)1 << x->index[e] % WORD_BITS;
    uint32_t used = 0;
    for (word *w = words; w < words + word_count; w++) {
        w->before = used;
        used += (uint32_t)__builtin_popcountll(w->used);
    }
    if (used == x->cols)
        return data;
    lc_data *view = lc_pool_copy(pool, data, 1, sizeof *data);
    uint32_t *index = LC_NEW(pool, uint32_t, entries), *features = LC_NEW(pool, uint32_t, used);
    if (pool->failed)
        return NULL;
    for (size_t e = 0; e < entries; e++) {
        index[e] = place_of(words, x->index[e]);
        features[index[e]] = x->index[e];
    }
    view->x.cols = (size_t)used + 1;
    view->x.index = index;
    view->feature_of_column = features;
    view->pool = (lc_pool){0};
    return view;
}

static void scatter(const lc_data *view, const double *narrow, double *whole) {
    for (size_t j = 0; j + 1 < view->x.cols; j++)
        whole[view->feature_of_column[j]] = narrow[j];
}

/* The unused features are scaled as the empty column was. */
static double *widen_scaling(const lc_data *view, const double *narrow, lc_pool *pool) {
    double *whole = narrow ? LC_NEW(pool, double, view->schema.feature_count) : NULL;
    for (size_t j = 0; whole && j < view->schema.feature_count; j++)
        whole[j] = narrow[view->x.cols - 1];
    if (whole)
        scatter(view, narrow, whole);
    return whole;
}

bool lc_widen(const lc_data *view, lc_model *model) {
    if (!view->feature_of_column)
        return true;
    const lc_linear *narrow = lc_as_linear(model->predictor);
    lc_linear *whole = lc_linear_new(view->schema.feature_count, model->score_count, &model->pool);
    model->pipeline.origin = widen_scaling(view, model->pipeline.origin, &model->pool);
    model->pipeline.factor = widen_scaling(view, model->pipeline.factor, &model->pool);
    if (model->pool.failed)
        return false;
    for (size_t k = 0; k < model->score_count; k++) {
        *lc_linear_theta(whole, k) = *lc_linear_theta(narrow, k);
        scatter(view, lc_linear_theta(narrow, k) + 1, lc_linear_theta(whole, k) + 1);
    }
    model->predictor = &whole->predictor;
    /* A trace keeps only a few weights, and these are many. */
    for (lc_part *part = model->parts; part < model->parts + model->part_count; part++)
        for (lc_trace_point *point = part->trace.first; point; point = point->next)
            point->theta = NULL;
    return true;
}
