/* Naive Bayes: within a class the columns are taken to be independent, so its density is a product.
 * (Hastie, Tibshirani and Friedman, The Elements of Statistical Learning, section 6.6.3.)
 *
 * A number is Gaussian, with the class's own mean and variance over nₖ − 1. Each of the L levels of
 * a text column has the probability (its rows + α) / (nₖ + L α), where α is Laplace's smoothing.
 * model/bayes.c turns these into scores. */
#include "fit/gaussian.h"

static const char *title(const lc_model *model, bool brief) {
    (void)model;
    (void)brief;
    return "Naive Bayes";
}

/* Each level after the first is a feature of 0 or 1, whose mean is its share of the class. */
static void count_levels(const lc_estimation *e, size_t k, bool *is_level) {
    const lc_schema *schema = &e->training->data->schema;
    const double n = e->training->class_mass[k], alpha = e->options->laplace;
    double *frequency = e->g->frequencies + k * e->g->levels;
    for (size_t c = 0, j = 0; c < schema->column_count; c++) {
        const size_t levels = schema->columns[c].level_count;
        double rest = 1;
        for (size_t level = 1; level < levels; level++, j++) {
            is_level[j] = true;
            rest -= frequency[level] = lc_gaussian_mean(e->g, k)[j];
        }
        if (levels)
            frequency[0] = lc_is_variation(rest, 1) ? rest : 0;
        for (size_t level = 0; level < levels; level++)
            frequency[level] = (frequency[level] * n + alpha) / (n + (double)levels * alpha);
        j += levels == 0;
        frequency += levels;
    }
}

/* Leaves the sums of squares, scaled, in the roots. The zeros that sparse rows leave out are added
 * all at once. */
static bool sum_squares(lc_estimation *e) {
    const lc_training *t = e->training;
    const lc_gaussians *g = e->g;
    const size_t d = g->features;
    double *stored = LC_NEW(&e->scratch, double, g->classes *d);
    double *mass = LC_NEW(&e->scratch, double, g->classes);
    if (e->scratch.failed)
        return false;
    for (size_t i = 0; i < t->count; i++) {
        if (i % LC_BLOCK_ROWS == 0 && lc_overdue(&e->deadline))
            return false;
        const lc_training_row row = lc_training_row_at(t, i);
        mass[row.label] += row.weight;
        for (size_t entry = 0; entry < row.count; entry++) {
            const size_t j = row.index ? row.index[entry] : entry, c = row.label * d + j;
            const double a = (row.values[entry] - g->means[c]) * e->factor[j];
            g->roots[c] += row.weight * a * a;
            stored[c] += row.weight;
        }
    }
    for (size_t c = 0; c < g->classes * d; c++)
        g->roots[c] += (mass[c / d] - stored[c]) * pow(g->means[c] * e->factor[c % d], 2);
    return true;
}

/* A shrinkage γ moves the variances towards their mean, as it does a covariance. */
static bool find_deviations(const lc_estimation *e, size_t k, const bool *is_level) {
    const lc_data *data = e->training->data;
    const double gamma = e->g->shrinkages[k];
    double *sigma = lc_gaussian_root(e->g, k), total = 0, numbers = 0;
    for (size_t j = 0; j < e->g->features; j++) {
        sigma[j] = is_level[j] ? 0 : sigma[j];
        total += sigma[j];
        numbers += !is_level[j];
    }
    if (numbers > 0 && !lc_class_has_spread(e, k, "leave the class out with --classes"))
        return false;
    for (size_t j = 0; j < e->g->features; j++) {
        if (is_level[j])
            continue;
        const double squares = (1 - gamma) * sigma[j] + gamma * total / numbers;
        sigma[j] = sqrt(squares / (e->training->class_mass[k] - 1)) / e->factor[j];
        sigma[j] = hypot(sigma[j], sqrt(e->options->added_variance));
        char buffer[LC_NAME_BUFFER];
        if (!lc_is_variation(sigma[j], lc_gaussian_mean(e->g, k)[j]))
            return lc_fail(
                e->error, LC_ERROR_INPUT,
                "%s: '%s' is constant in class '%s', so it has no variance there; %s%s", data->name,
                lc_feature_name(&data->schema, j, buffer), data->schema.classes[k],
                total > 0 ? "--shrinkage 0.01 lends it some" : "nor has any other number",
                data->schema.column_count
                    ? ". --categorical counts its values, and --ignore leaves it out"
                    : "");
    }
    return true;
}

static bool estimate(lc_estimation *e) {
    lc_gaussians *g = e->g;
    g->levels = lc_level_count(&e->training->data->schema);
    g->frequencies = LC_NEW(e->results, double, lc_product(g->classes, g->levels));
    g->roots = LC_NEW(e->results, double, g->classes * g->features);
    bool *is_level = LC_NEW(&e->scratch, bool, g->features);
    if (e->results->failed || !sum_squares(e))
        return false;
    for (size_t k = 0; k < g->classes; k++) {
        if (isnan(g->shrinkages[k]))
            return lc_fail(e->error, LC_ERROR_USAGE,
                           "--shrinkage auto is for lda and qda; give naive-bayes a number");
        if (g->priors[k] == 0)
            continue;
        count_levels(e, k, is_level);
        if (!find_deviations(e, k, is_level))
            return false;
    }
    return true;
}

static bool fit(const lc_training *training, void **state, const lc_options *options,
                lc_model *model, lc_error *error) {
    (void)state;
    return lc_fit_gaussians(training, LC_OWN_VARIANCES, estimate, options, model, error);
}

const lc_model_type lc_naive_bayes = {
    .name = "naive-bayes",
    .title = title,
    .options = (const char *const[]){"priors", "shrinkage", "laplace", "added-variance", NULL},
    .method = &(const lc_fit_method){.fit = fit},
    .losses = {&lc_fisher_criterion},
    .joint = true,
    .link = &lc_logistic_loss};
