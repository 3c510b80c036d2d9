/* Linear discriminant analysis: Gaussian classes with one covariance. solver/fisher.c derives it,
 * and solver/fisher_directions.c its reduced rank. */
#include "fit/gaussian.h"
#include "fit/linear.h"
#include "fit/shrinkage.h"
#include "linalg/cholesky.h"
#include "linalg/vector.h"
#include "problem/checks.h"
#include "solver/fisher_directions.h"

static const char *title(const lc_model *model, bool brief) {
    (void)model;
    return brief ? "LDA" : "Linear discriminant analysis";
}

static bool pose(lc_problem *problem, const lc_fit_options *options, lc_error *error) {
    return lc_parse_shrinkage(options, &problem->shrinkage, error) &&
           (problem->mass > (double)lc_max(2, problem->width) ||
            lc_fail(
                error, LC_ERROR_INPUT,
                "lda needs more rows than classes to estimate a covariance, and a row counts by "
                "its weight"));
}

/* The problem has only the classes that have rows. Returns their priors. */
static double *keep_means(const lc_scatter *s, lc_gaussians *g, lc_pool *pool) {
    const lc_design *design = &s->problem->design;
    double *priors = LC_NEW(pool, double, s->classes);
    for (size_t k = 0, present = 0; priors && k < g->classes; k++) {
        if (g->priors[k] == 0)
            continue;
        const double *mu = s->mu + present * s->p;
        for (size_t j = 1; j < s->p; j++)
            lc_gaussian_mean(g, k)[j - 1] =
                design->centre[j - 1] + (s->centre[j] + mu[j]) / design->factor[j - 1];
        priors[present++] = g->priors[k];
    }
    return priors;
}

static bool keep_covariance(const lc_scatter *s, lc_gaussians *g, lc_pool *pool) {
    static const double LEAST_PIVOT = 1e-14; /* of a variance; less is the rounding of the sums */
    const lc_problem *problem = s->problem;
    const size_t d = g->features;
    const double gamma = problem->shrinkage, freedom = problem->mass - (double)s->classes;
    double *r = g->roots = LC_NEW(pool, double, d *d), *floor = LC_NEW(pool, double, d);
    if (!r || !floor)
        return false;
    for (size_t i = 0; i < d; i++) {
        for (size_t j = i; j < d; j++) {
            const double units = s->unit[i + 1] * s->unit[j + 1];
            r[i * d + j] = units > 0 ? (1 - gamma) * s->matrix[(i + 1) * s->p + j + 1] / units : 0;
        }
        r[i * d + i] += gamma * s->trace / (double)d;
        floor[i] = LEAST_PIVOT * r[i * d + i];
    }
    lc_cholesky(d, r, floor);
    for (size_t c = 0; c < d * d; c++)
        r[c] /= sqrt(freedom) * problem->design.factor[c % d];
    return true;
}

/* The solver took each class's share of the rows for its prior. */
static void change_priors(const lc_scatter *s, const double *priors, double *theta) {
    const bool log_odds = s->problem->width == 1;
    for (size_t k = 0; k < s->classes; k++) {
        const double change = log(priors[k] * s->problem->mass / s->n[k]);
        theta[log_odds ? 0 : k * s->p] += log_odds && k == 0 ? -change : change;
    }
}

static bool keep_directions(const lc_scatter *s, const lc_directions *found, lc_linear *linear,
                            lc_pool *pool) {
    const size_t d = s->p - 1;
    if (!(linear->directions = LC_NEW(pool, double, found->count *d)))
        return false;
    linear->direction_count = found->count;
    for (size_t r = 0; r < found->count; r++)
        for (size_t j = 0; j < d; j++)
            linear->directions[r * d + j] =
                found->v[r * s->p + j + 1] * s->problem->design.factor[j];
    return true;
}

static bool describe(lc_solve *solve, lc_part *part, lc_model *model) {
    if (model->part_count > 1 || part->verdict.status != LC_OPTIMAL)
        return true;
    const lc_fit_options *options = &solve->driver.options->fit;
    const lc_scatter *s = solve->memo.scatter;
    lc_pool pool = {0};
    lc_directions directions;
    const double *priors = keep_means(s, model->gaussians, &pool);
    bool ok = priors && (!s->matrix || keep_covariance(s, model->gaussians, &solve->results)) &&
              lc_fisher_directions(s, priors, solve->theta, &directions, &pool) &&
              keep_directions(s, &directions, lc_as_linear(model->predictor), &solve->results);
    if (options->rank) /* which the report then has in place of Σ's */
        part->verdict.rank = 0;
    if (ok && options->rank && options->rank < directions.count) {
        directions.count = options->rank;
        lc_fisher_reduce(s, priors, &directions, solve->theta);
        if (!lc_check_directions(&solve->problem, priors, directions.count, directions.v,
                                 directions.lambda, &pool))
            part->verdict.status = LC_LIMIT;
        ok = !pool.failed &&
             (part->verdict.status == LC_OPTIMAL || !lc_overdue(&solve->driver.deadline));
    } else if (ok && options->priors) {
        change_priors(s, priors, solve->theta);
    }
    lc_pool_free(&pool);
    return ok;
}

static bool refuse_misuse(const lc_training *training, const lc_fit_options *options,
                          lc_error *error) {
    const size_t classes = training->data->schema.class_count, d = training->data->x.cols;
    if (training->part_count > 1 && (options->rank || options->priors))
        return lc_fail(
            error, LC_ERROR_USAGE,
            "--rank and --priors weigh all classes at once, so they take no --multiclass");
    return options->rank <= lc_min(classes - 1, d) ||
           lc_fail(error, LC_ERROR_USAGE,
                   "--rank can be at most %zu with %zu classes and %zu features",
                   lc_min(classes - 1, d), classes, d);
}

/* Settles the shrinkage, and hands the solver a number and the time that is left. */
static bool fit(const lc_training *training, void **state, const lc_options *options,
                lc_model *model, lc_error *error) {
    const lc_deadline deadline = {lc_time_limit_at(options), options->stop_flag};
    lc_gaussians *g =
        lc_gaussians_start(training, LC_ONE_COVARIANCE, &options->fit, &model->pool, error);
    double gamma;
    if (!g || !refuse_misuse(training, &options->fit, error) ||
        !lc_parse_shrinkage(&options->fit, &gamma, error))
        return false;
    lc_options settled = *options;
    if (isnan(gamma) && !lc_pooled_shrinkage(training, &deadline, &gamma)) {
        if (!lc_overdue(&deadline))
            return lc_fail_memory(error);
        gamma = 1; /* the solver will stop before it is used */
    }
    const lc_number_text number = lc_digits(gamma);
    settled.fit.shrinkage = number.text;
    if (isfinite(deadline.at))
        settled.fit.time_limit = deadline.at - lc_clock();
    for (size_t k = 0; k < g->classes; k++)
        g->shrinkages[k] = g->priors[k] > 0 ? gamma : 0;
    model->gaussians = g;
    const bool fitted = lc_linear_method.fit(training, state, &settled, model, error);
    if (model->part_count > 1 || model->parts->verdict.status != LC_OPTIMAL)
        model->gaussians = NULL;
    return fitted;
}

static void release(void *state) {
    lc_linear_method.release(state);
}

/* The scores are the logarithms of the posteriors, but for a common term. */
const lc_model_type lc_lda = {.name = "lda",
                              .title = title,
                              .options = (const char *const[]){"priors", "shrinkage", "rank", NULL},
                              .method = &(const lc_fit_method){.fit = fit, .release = release},
                              .losses = {&lc_fisher_criterion},
                              .joint = true,
                              .link = &lc_logistic_loss,
                              .pose = pose,
                              .reports = LC_REPORTS_RANK | LC_REPORTS_DIRECTIONS,
                              .describe = describe};
