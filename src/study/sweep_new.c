/* The life of a sweep that has its data. */
#include "study/shares.h"

static lc_sweep *new_sweep(const char *models, lc_sweep_plan plan, const lc_options *options,
                           lc_error *error) {
    lc_sweep *sweep = lc_sweep_alloc(error);
    if (!sweep)
        return NULL;
    if (plan.generator)
        plan.generator = lc_pool_string(&sweep->pool, plan.generator);
    sweep->plan = lc_pool_copy(&sweep->pool, &plan, 1, sizeof plan);
    if ((!sweep->pool.failed || lc_fail_memory(error)) &&
        (sweep->plan->options = lc_options_copy(options, error)) &&
        lc_plan_make(sweep, models, error) && lc_plan_shard(sweep, error))
        return sweep;
    lc_sweep_free(sweep);
    return NULL;
}

lc_sweep *lc_sweep_new(const char *models, const lc_data *data, const lc_data *test,
                       const lc_options *options, lc_error *error) {
    return new_sweep(models, (lc_sweep_plan){.data = data, .test = test}, options, error);
}

lc_sweep *lc_sweep_new_generated(const char *models, const char *generator, const lc_data *test,
                                 const lc_options *options, lc_error *error) {
    return new_sweep(models, (lc_sweep_plan){.generator = generator, .test = test}, options, error);
}

void lc_sweep_free(lc_sweep *sweep) {
    if (!sweep)
        return;
    if (sweep->plan) {
        lc_data_free(sweep->plan->sample);
        lc_options_free(sweep->plan->options);
    }
    lc_pool_free(&sweep->pool);
}
