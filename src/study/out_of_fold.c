#include "study/out_of_fold.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/threads.h"
#include "data/growing.h"
#include "model/predict.h"
#include "study/shortcut.h"
#include "study/split.h"

typedef struct {
    const lc_sweep *sweep;
    size_t point, place, fit_threads;
    lc_shortcuts shortcuts;
    atomic_bool failed;

    pthread_mutex_t lock; /* guards all below */
    lc_out_of_fold *out;
    lc_growing rows;
    lc_error *error;
} job;

static bool keep(job *j, size_t index, const lc_model *model, const lc_data *data,
                 const lc_fold *fold, const double *scores) {
    lc_out_of_fold *out = j->out;
    const lc_split_place place = lc_split_place_of(j->sweep, index);
    const size_t count = fold->test_count, width = model->score_count;
    const size_t classes = lc_model_has_probabilities(model) ? model->schema.class_count : 0;
    if (!out->names.score_count) {
        out->names = (lc_model){.rule = model->rule, .score_count = width};
        lc_schema_copy(&out->names.schema, &model->schema, &out->pool);
    }
    double *kept = lc_pool_copy(&out->pool, scores, count * width, sizeof *scores);
    double *p = classes ? LC_NEW(&out->pool, double, count *classes) : NULL;
    if (out->pool.failed || !lc_grow(&j->rows, out->count + count, sizeof *out->rows))
        return false;
    for (size_t i = 0; i < count; i++, kept += width) {
        const size_t row = fold->test ? fold->test[i] : i;
        if (p)
            lc_probabilities_of_scores(model, kept, p + i * classes);
        ((lc_row_prediction *)j->rows.items)[out->count++] =
            (lc_row_prediction){place.repeat,
                                lc_row_number(data, row),
                                place.fold,
                                data->label[row],
                                lc_class_of_scores(model, kept),
                                kept,
                                p ? p + i * classes : NULL};
    }
    return true;
}

static void predict_split(void *context, size_t index, size_t worker) {
    job *j = context;
    (void)worker;
    if (j->failed)
        return;
    lc_sweep_split split = {.sweep = j->sweep, .index = index, .threads = j->fit_threads};
    lc_error why = {0};
    const lc_model *model = NULL;
    const lc_data *data = j->shortcuts.setup.data;
    const double *scores = lc_shortcut_scores(&j->shortcuts, j->place, index, &model);
    if (scores) {
        split.fold = (lc_fold){.test = &j->shortcuts.row_of_split[index], .test_count = 1};
    } else if (lc_may_continue(j->sweep->plan->options, &why) &&
               (model = lc_split_model(&split, j->point, false, &why))) {
        data = split.setup.test ? split.setup.test : split.setup.data;
        scores =
            lc_score_rows(model, data, split.fold.test, split.fold.test_count, &split.pool, &why);
    }
    pthread_mutex_lock(&j->lock);
    if (!(scores && (keep(j, index, model, data, &split.fold, scores) || lc_fail_memory(&why))))
        j->failed = !lc_fail(j->error, why.code, "%s", why.message);
    pthread_mutex_unlock(&j->lock);
    lc_split_free(&split);
}

static int by_repeat_and_row(const void *left, const void *right) {
    const lc_row_prediction *a = left, *b = right;
    return a->repeat != b->repeat
               ? (a->repeat > b->repeat) - (a->repeat < b->repeat)
               : (a->row_number > b->row_number) - (a->row_number < b->row_number);
}

bool lc_sweep_out_of_fold(const lc_sweep *sweep, lc_out_of_fold *out, lc_error *error) {
    *out = (lc_out_of_fold){0};
    if (!lc_sweep_can_refit(sweep, "predicting", error))
        return false;
    const size_t threads = lc_thread_count(sweep->plan->options->fit.threads);
    job j = {.sweep = sweep,
             .point = lc_sweep_best(sweep),
             .fit_threads = sweep->splits == 1 ? threads : 1,
             .lock = PTHREAD_MUTEX_INITIALIZER,
             .out = out,
             .error = error};
    while (sweep->plan->order[j.place] != j.point)
        j.place++;
    if (lc_may_take_shortcuts(sweep))
        lc_shortcuts_make(&j.shortcuts, sweep, j.place, j.place + 1);
    lc_parallel(lc_min(threads, sweep->splits), sweep->splits, predict_split, &j);
    lc_shortcuts_free(&j.shortcuts);
    pthread_mutex_destroy(&j.lock);
    out->rows = lc_growing_finish(&j.rows, out->count, sizeof *out->rows, &out->pool);
    lc_growing_free(&j.rows);
    if (j.failed || !(out->rows || lc_fail_memory(error)))
        return false;
    qsort(out->rows, out->count, sizeof *out->rows, by_repeat_and_row);
    return true;
}
