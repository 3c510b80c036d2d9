#include "study/path.h"

#include <string.h>

#include "classifier/fitter.h"
#include "study/plan.h"

static bool keep_weights(lc_path *path, size_t step, lc_pool *pool, lc_error *error) {
    const lc_model *model = path->model;
    const size_t d = lc_model_terms(model)->feature_count, size = model->score_count * d;
    if (!lc_model_weights(model, 0))
        return lc_fail(error, LC_ERROR_USAGE, "a coefficient path needs a model with weights");
    if (!path->weights) {
        path->weights = LC_NEW(pool, double, lc_product(path->length, size));
        path->theta = LC_NEW(pool, double, lc_product(path->length, size + model->score_count));
    }
    if (!path->weights || !path->theta)
        return lc_fail_memory(error);
    for (size_t k = 0; k < model->score_count; k++) {
        const double *w = lc_model_weights(model, k);
        double *theta = path->theta + (step * model->score_count + k) * (d + 1);
        theta[0] = lc_model_bias(model, k);
        memcpy(theta + 1, w, d * sizeof *w);
        for (size_t j = 0; j < d; j++)
            path->weights[step * size + k * d + j] = lc_scaled_weight(&model->pipeline, j, w[j]);
    }
    return true;
}

static bool walk(const lc_sweep *sweep, lc_setup *setup, lc_path *path, lc_pool *pool,
                 lc_error *error) {
    const lc_data *data = setup->data;
    const lc_options *options = setup->options;
    lc_fitter *fitter = lc_fitter_new(setup->type, data, NULL, 0, options, error);
    bool ok = fitter != NULL;
    size_t short_fits = 0;
    for (size_t step = 0; ok && step < path->length; step++) {
        lc_setup_move(setup, sweep, sweep->plan->order[step * sweep->plan->thresholds]);
        setup->options->fit.threshold = NAN; /* it moves no weight */
        path->c[step] = options->fit.C;
        lc_model_free(path->model);
        path->model = lc_fitter_fit(fitter, options, error);
        ok = path->model && keep_weights(path, step, pool, error);
        short_fits += ok && path->model->status != LC_OPTIMAL;
    }
    lc_fitter_free(fitter);
    if (short_fits)
        lc_notify(sweep->plan->options, LC_WARNING, "%zu of the path's %zu fits are not optimal",
                  short_fits, path->length);
    return ok;
}

bool lc_sweep_path(const lc_sweep *sweep, lc_path *path, lc_pool *pool, lc_error *error) {
    *path = (lc_path){0};
    if (!lc_sweep_can_refit(sweep, "a coefficient path", error))
        return false;
    path->length = sweep->plan->path_length / sweep->plan->thresholds;
    if (!(path->c = LC_NEW(pool, double, path->length)))
        return lc_fail_memory(error);
    lc_setup setup;
    const bool ok =
        lc_setup_make(&setup, sweep, lc_sweep_best(sweep), 0, error) &&
        ((path->length > 1 && lc_type_takes(setup.type, "C")) ||
         lc_fail(error, LC_ERROR_USAGE,
                 "a coefficient path needs several values of C, and a model with one")) &&
        walk(sweep, &setup, path, pool, error);
    lc_setup_free(&setup);
    return ok;
}
