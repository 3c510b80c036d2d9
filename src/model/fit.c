#include "model/fit.h"

#include <math.h>
#include <stdatomic.h>

#include "base/clock.h"
#include "base/text.h"
#include "base/threads.h"
#include "linalg/vector.h"
#include "model/findings.h"
#include "model/part.h"

struct lc_fitter {
    lc_training training;
    lc_part_fitter *parts;
    size_t threads;
    double setup_seconds; /* charged to the first fit */
    lc_pool pool;
};

lc_fitter *lc_fitter_new(lc_kind kind, const lc_data *data, const size_t *rows, size_t count,
                         const lc_options *options, lc_error *error) {
    const double began = lc_clock();
    lc_pool pool = {0};
    lc_fitter *fitter = LC_NEW(&pool, lc_fitter, 1);
    if (!fitter) {
        (void)lc_fail_memory(error);
        return NULL;
    }
    if (!lc_training_prepare(&fitter->training, kind, data, rows, count, &options->fit, &pool,
                             error) ||
        !((fitter->parts = LC_NEW(&pool, lc_part_fitter, fitter->training.part_count)) ||
          lc_fail_memory(error))) {
        lc_pool_free(&pool);
        return NULL;
    }
    fitter->threads = lc_thread_count(options->fit.threads);
    fitter->setup_seconds = lc_clock() - began;
    fitter->pool = pool;
    return fitter;
}

void lc_fitter_free(lc_fitter *fitter) {
    if (!fitter)
        return;
    for (size_t index = 0; index < fitter->training.part_count; index++)
        lc_part_fitter_free(&fitter->parts[index]);
    lc_pool_free(&fitter->pool);
}

static const char *misuse(const lc_training *training, const lc_fit_options *options) {
    const lc_kind kind = training->kind;
    const bool has_c = !isnan(options->C), l1 = options->penalty == LC_PENALTY_L1;
    if ((kind == LC_PERCEPTRON || kind == LC_LDA) && (has_c || l1))
        return "-C and --penalty are for lsq, logistic and svm";
    if (l1 && kind == LC_SVM)
        return "--penalty l1 is for lsq and logistic";
    if (l1 && !has_c)
        return "--penalty l1 needs -C, the weight of the loss against it";
    if (options->inference && kind != LC_LOGISTIC)
        return "--inference is for logistic regression";
    if (options->inference && has_c)
        return "--inference needs a fit without -C: a penalty biases the estimates";
    if (options->inference && training->rule != LC_RULE_SIGN)
        return "--inference needs two classes; choose them with --classes";
    return NULL;
}

static bool parse_start(lc_part_order *order, lc_pool *pool, lc_error *error) {
    const char *text = order->options->fit.start;
    if (!text)
        return true;
    char **items = lc_split(pool, text, ',', &order->start_count);
    double *start = items ? LC_NEW(pool, double, order->start_count) : NULL;
    if (!start)
        return lc_fail_memory(error);
    for (size_t j = 0; j < order->start_count; j++)
        if (!lc_parse_number(items[j], &start[j]))
            return lc_fail(error, LC_ERROR_USAGE, "--start: '%s' is not a number", items[j]);
    order->start = start;
    return true;
}

static lc_model *new_model(const lc_training *training, const lc_fit_options *options) {
    const lc_data *data = training->data;
    lc_pool pool = {0};
    lc_model *model = LC_NEW(&pool, lc_model, 1);
    if (!model)
        return NULL;
    *model = (lc_model){
        .kind = training->kind,
        .rule = training->rule,
        .C = options->C,
        .penalty = options->penalty,
        .score_count = training->score_count,
        .theta = LC_NEW(&pool, double, lc_product(training->score_count, data->x.cols + 1)),
        .rows = training->count,
        .read_seconds = data->read_seconds,
        .part_count = training->part_count,
        .parts = LC_NEW(&pool, lc_part, training->part_count)};
    lc_schema_copy(&model->schema, &data->schema, &pool);
    model->pool = pool;
    if (!pool.failed)
        return model;
    lc_pool_free(&pool);
    return NULL;
}

typedef struct {
    lc_fitter *fitter;
    lc_part_order order;
    lc_model *model;
    atomic_bool failed;
    lc_error *error;
} fitting;

static void fit_part(void *context, size_t index, size_t worker) {
    fitting *f = context;
    lc_part_order order = f->order;
    lc_options options = *order.options;
    if (worker > 0) /* the listener belongs to the calling thread */
        options.listener = NULL;
    order.index = index;
    order.options = &options;
    lc_error error;
    if (!f->failed && !lc_part_fit(&f->fitter->parts[index], &order, f->model, &error) &&
        !atomic_exchange(&f->failed, true) && f->error)
        *f->error = error;
}

static void sum_up(lc_model *model) {
    model->objective = model->gap = NAN;
    bool gaps_known = true;
    for (size_t index = 0; index < model->part_count; index++) {
        const lc_part *part = &model->parts[index];
        const lc_verdict *verdict = &part->verdict;
        if (!model->solver || part->iterations > 0)
            model->solver = part->solver;
        model->status = verdict->status > model->status ? verdict->status : model->status;
        model->iterations += part->iterations;
        model->passes += part->passes;
        if (!isnan(verdict->objective))
            model->objective = verdict->objective + fmax(0, model->objective);
        model->gap = fmax(model->gap, verdict->gap);
        gaps_known &= verdict->status == LC_OPTIMAL || !isnan(verdict->gap);
    }
    if (!gaps_known)
        model->gap = NAN;
    if (model->status == LC_INFEASIBLE) {
        model->theta = NULL;
        model->objective = NAN;
    }
}

static lc_part_order order_for(const lc_fitter *fitter, const lc_options *options) {
    const double limit = options->fit.time_limit;
    return (lc_part_order){.training = &fitter->training,
                           .threads = fitter->training.part_count > 1 ? 1 : fitter->threads,
                           .options = options,
                           .deadline = isnan(limit) ? INFINITY : lc_clock() + limit};
}

lc_model *lc_fitter_fit(lc_fitter *fitter, const lc_options *options, lc_error *error) {
    const double began = lc_clock() - fitter->setup_seconds;
    const size_t parts = fitter->training.part_count, workers = lc_min(fitter->threads, parts);
    const char *objection = misuse(&fitter->training, &options->fit);
    if (objection) {
        lc_error_set(error, LC_ERROR_USAGE, "%s", objection);
        return NULL;
    }
    lc_model *model = new_model(&fitter->training, &options->fit);
    fitting f = {fitter, order_for(fitter, options), model, false, error};
    if (!(model || lc_fail_memory(error)) || !parse_start(&f.order, &model->pool, error)) {
        lc_model_free(model);
        return NULL;
    }

    lc_parallel(workers, parts, fit_part, &f);

    double tracing = 0;
    for (size_t index = 0; index < parts; index++) {
        lc_pool_absorb(&model->pool, &fitter->parts[index].results);
        tracing += fitter->parts[index].trace_seconds / (double)workers;
    }
    if (f.failed) {
        lc_model_free(model);
        return NULL;
    }
    sum_up(model);
    model->solve_seconds = lc_clock() - began - tracing;
    fitter->setup_seconds = 0;
    lc_explain(&fitter->training, model, options);
    return model;
}

double lc_fitter_objective(lc_fitter *fitter, const lc_options *options, const double *theta) {
    lc_part_fitter *part = fitter->parts;
    const lc_part_order order = order_for(fitter, options);
    if (fitter->training.rule != LC_RULE_SIGN || !lc_part_pose(part, &order))
        return NAN;
    part->solved = false;
    lc_copy(part->problem.size, theta, part->theta);
    lc_from_file_units(&part->problem.design, part->theta);
    return lc_evaluate(&part->problem, part->theta, NULL, NULL);
}

lc_model *lc_fit(const char *model, const lc_data *data, const lc_options *options,
                 lc_error *error) {
    lc_options storage;
    lc_kind kind;
    options = lc_options_or_defaults(options, &storage);
    lc_fitter *fitter = lc_kind_parse(model, &kind, error)
                            ? lc_fitter_new(kind, data, NULL, 0, options, error)
                            : NULL;
    lc_model *fitted = fitter ? lc_fitter_fit(fitter, options, error) : NULL;
    lc_fitter_free(fitter);
    return fitted;
}

void lc_model_free(lc_model *model) {
    if (model)
        lc_pool_free(&model->pool);
}
