#include "fit/gaussian.h"

#include <float.h>
#include <string.h>

#include "fit/check_gaussians.h"
#include "fit/findings.h"
#include "fit/shrinkage.h"
#include "linalg/vector.h"
#include "model/bayes.h"
#include "model/linear.h"

/* A variation below this share of a column's magnitude may be the rounding of the file. */
static const double DATA_NOISE = 1e3 * DBL_EPSILON;

/* Priors may be typed to two places, as 0.33 three times. */
static const double TYPED_PRIOR = 0.0051;

/* The classes that are not named share what is left, in proportion to their rows. */
static bool complete_priors(const lc_training *t, double *priors, lc_error *error) {
    const lc_schema *schema = &t->data->schema;
    double named = 0, others = 0, sum = 0, slack = 0;
    bool complete = true;
    for (size_t k = 0; k < schema->class_count; k++) {
        if (priors[k] == 0)
            return lc_fail(error, LC_ERROR_USAGE,
                           "--priors must be above 0; leave '%s' out with --classes",
                           schema->classes[k]);
        complete &= !isnan(priors[k]);
        named += isnan(priors[k]) ? 0 : priors[k];
        others += isnan(priors[k]) ? t->class_mass[k] : 0;
        slack += TYPED_PRIOR;
    }
    if (complete ? fabs(named - 1) > slack : named >= 1)
        return lc_fail(error, LC_ERROR_USAGE, "--priors sum to %g, %s", named,
                       complete ? "not to 1" : "which leaves nothing for the other classes");
    for (size_t k = 0; k < schema->class_count; k++) {
        const double mass = t->class_mass[k];
        sum += priors[k] = mass == 0          ? 0
                           : isnan(priors[k]) ? (1 - named) * mass / others
                                              : priors[k];
    }
    lc_scale(schema->class_count, 1 / sum, priors);
    return true;
}

lc_gaussians *lc_gaussians_start(const lc_training *t, lc_gaussian_shape shape,
                                 const lc_fit_options *options, lc_pool *pool, lc_error *error) {
    const lc_schema *schema = &t->data->schema;
    lc_gaussians *g = lc_gaussians_new(shape, schema->class_count, t->data->x.cols, pool);
    double shrinkage;
    if (!(g || lc_fail_memory(error)) || !lc_parse_shrinkage(options, &shrinkage, error))
        return NULL;
    for (size_t k = 0; k < g->classes; k++) {
        g->priors[k] = NAN;
        g->shrinkages[k] = t->class_mass[k] > 0 ? shrinkage : 0;
    }
    const bool sound =
        (!options->priors || lc_parse_class_values(schema, "--priors", "CLASS=PRIOR,...",
                                                   options->priors, g->priors, pool, error)) &&
        complete_priors(t, g->priors, error);
    return sound ? g : NULL;
}

bool lc_is_variation(double deviation, double mean) {
    return deviation > DATA_NOISE * fabs(mean);
}

bool lc_class_has_spread(const lc_estimation *e, size_t k, const char *remedy) {
    const lc_training *t = e->training;
    return t->class_mass[k] > 1 ||
           lc_fail(e->error, LC_ERROR_INPUT,
                   "%s: %s needs more than one row of class '%s' to estimate its spread%s; %s",
                   t->data->name, t->type->name, t->data->schema.classes[k],
                   t->weighted ? ", and a row counts by its weight" : "", remedy);
}

/* In extended precision, which a timestamp's last digits need. */
static bool measure_means(lc_estimation *e) {
    const lc_training *t = e->training;
    const size_t d = e->g->features;
    long double *sums = LC_NEW(&e->scratch, long double, e->g->classes *(d + 1));
    for (size_t i = 0; sums && i < t->count; i++) {
        if (i % LC_BLOCK_ROWS == 0 && lc_overdue(&e->deadline))
            return false;
        const lc_training_row row = lc_training_row_at(t, i);
        long double *sum = sums + row.label * (d + 1);
        for (size_t c = 0; c < row.count; c++)
            sum[row.index ? row.index[c] : c] += (long double)row.weight * row.values[c];
        sum[d] += row.weight;
    }
    for (size_t k = 0; sums && k < e->g->classes; k++)
        for (size_t j = 0; e->g->priors[k] > 0 && j < d; j++)
            lc_gaussian_mean(e->g, k)[j] = (double)(sums[k * (d + 1) + j] / sums[k * (d + 1) + d]);
    return sums;
}

static bool refuse_misuse(const lc_training *t, const lc_fit_options *options, lc_error *error) {
    if (options->multiclass != LC_MULTICLASS_AUTO)
        return lc_fail(error, LC_ERROR_USAGE,
                       "%s weighs all classes at once, so it takes no --multiclass", t->type->name);
    return strcmp(options->solver, "auto") == 0 || strcmp(options->solver, "direct") == 0 ||
           lc_fail(error, LC_ERROR_USAGE, "the solver %s does not exist; use one of auto, direct",
                   options->solver);
}

/* Where time ran out, a model that knows only the priors. */
static lc_predictor *priors_alone(const lc_gaussians *g, lc_model *model) {
    lc_linear *linear = lc_linear_new(g->features, model->score_count, &model->pool);
    for (size_t s = 0; linear && s < model->score_count; s++)
        *lc_linear_theta(linear, s) =
            log(g->classes == 2 ? g->priors[1] / g->priors[0] : g->priors[s]);
    return linear ? &linear->predictor : NULL;
}

bool lc_fit_gaussians(const lc_training *training, lc_gaussian_shape shape, lc_estimator *estimate,
                      const lc_options *options, lc_model *model, lc_error *error) {
    lc_error refusal = {0};
    lc_estimation e = {.training = training,
                       .options = &options->fit,
                       .factor = training->scaling.design.factor,
                       .deadline = {lc_time_limit_at(options), options->stop_flag},
                       .results = &model->pool,
                       .error = &refusal};
    if (!refuse_misuse(training, e.options, error) ||
        !(e.g = lc_gaussians_start(training, shape, e.options, &model->pool, error)))
        return false;
    bool holds = false;
    const bool estimated = measure_means(&e) && estimate(&e);
    const bool checked =
        estimated && lc_check_gaussians(training, e.options, e.g, &e.deadline, &holds);
    lc_pool_free(&e.scratch);
    if (refusal.code)
        return lc_fail(error, refusal.code, "%s", refusal.message);
    if (!lc_may_continue(options, error) ||
        !(checked || lc_overdue(&e.deadline) || lc_fail_memory(error)))
        return false;

    lc_part *part = model->parts;
    *part = lc_unsolved_part(holds);
    part->reason = checked ? NULL : part->reason;
    part->iterations = estimated;
    part->passes = 1 + estimated + checked;
    lc_solver_list_add(&part->solvers, "direct");
    model->gaussians = estimated ? e.g : NULL;
    model->predictor = estimated ? lc_bayes_new(e.g, &training->data->schema, &model->pool)
                                 : priors_alone(e.g, model);
    return model->predictor || lc_fail_memory(error);
}
