/* Quadratic discriminant analysis: each class is a Gaussian with a covariance of its own,
 * Σₖ = Sₖ / (nₖ − 1), where Sₖ = A'A is the scatter of its rows A about their mean.
 * (Hastie, Tibshirani and Friedman, The Elements of Statistical Learning, sections 4.3 and 4.3.1.)
 *
 * Small classes estimate that badly, so it may be pooled with lda's covariance Σ, and then shrunk
 * (Friedman, "Regularized discriminant analysis", JASA 84, 1989):
 *
 *     Σₖ ← (1 − λ) Σₖ + λ Σ,   Σₖ ← (1 − γ) Σₖ + γ (trace Σₖ / features) I.
 *
 * No covariance is ever formed. Each is kept as a triangle with R'R = Σₖ: the R of A = QR, and for
 * a sum of two, the R of one's rows stacked on the other's. model/bayes.c turns that into scores.
 */

#include "fit/gaussian.h"
#include "fit/shrinkage.h"
#include "linalg/qr.h"
#include "linalg/vector.h"

static const char *const REMEDY =
    "--shrinkage 0.1 mends that, or leave its column out with --ignore";

static const char *title(const lc_model *model, bool brief) {
    (void)model;
    return brief ? "QDA" : "Quadratic discriminant analysis";
}

/* ---- Triangles ---- */

/* R'R ← R'R + A'A. */
static bool add_rows(const lc_estimation *e, size_t count,
                     void (*row)(const void *, size_t, double *), const void *context, double *r) {
    const lc_rows a = {count,   e->g->features,       row,
                       context, e->training->threads, .deadline = &e->deadline};
    lc_pool pool = {0};
    const bool added = !lc_overdue(&e->deadline) && lc_qr_fold(&a, r, &pool);
    lc_pool_free(&pool);
    return added;
}

typedef struct {
    size_t d;
    double root;
    const double *r; /* NULL for the identity */
} triangle;

static void triangle_row(const void *context, size_t i, double *a) {
    const triangle *t = context;
    for (size_t j = 0; j < t->d; j++)
        a[j] = t->root * (t->r ? t->r[i * t->d + j] : i == j);
}

/* R'R ← keep · R'R + add · T'T. */
static bool blend(const lc_estimation *e, double keep, double *r, double add, const double *t) {
    const size_t d = e->g->features;
    lc_scale(d * d, sqrt(keep), r);
    return add == 0 || add_rows(e, d, triangle_row, &(triangle){d, sqrt(add), t}, r);
}

/* ---- The covariances, in the scaled features ---- */

typedef struct {
    const lc_estimation *e;
    size_t k;
    const size_t *rows;
    size_t count;
} class_rows;

static class_rows rows_of(const lc_estimation *e, size_t k) {
    const size_t *start = e->training->class_start;
    return (class_rows){e, k, e->training->by_class + start[k], start[k + 1] - start[k]};
}

static void deviation(const void *context, size_t i, double *a) {
    const class_rows *c = context;
    const double *mu = lc_gaussian_mean(c->e->g, c->k);
    const double root = sqrt(lc_training_weight(c->e->training, c->rows[i]));
    lc_matrix_row(&c->e->training->data->x, c->rows[i], a);
    for (size_t j = 0; j < c->e->g->features; j++)
        a[j] = root * (a[j] - mu[j]) * c->e->factor[j];
}

/* Ledoit and Wolf's γ for one class's scatter R'R, which is taken over its trace. */
static bool choose_shrinkage(const class_rows *c, const double *r, double *gamma) {
    const lc_estimation *e = c->e;
    const size_t d = e->g->features;
    const double trace = lc_dot(d * d, r, r);
    lc_scatter_sums sums = {e->training->class_mass[c->k], (double)d, 1, 0, 0};
    lc_pool pool = {0};
    double *a = LC_NEW(&pool, double, d), *s = LC_NEW(&pool, double, d *d);
    const lc_rows rows = {
        d, d, triangle_row, &(triangle){d, 1, r}, e->training->threads, .deadline = &e->deadline};
    const bool ok = a && s && (trace == 0 || lc_gram_add(&rows, 1 / trace, s));
    for (size_t i = 0; ok && i < d; i++)
        sums.square +=
            2 * lc_dot(d - i, s + i * d + i, s + i * d + i) - s[i * d + i] * s[i * d + i];
    for (size_t i = 0; ok && trace > 0 && i < c->count; i++) {
        deviation(c, i, a);
        sums.fourth +=
            pow(lc_dot(d, a, a) / trace, 2) / lc_training_weight(e->training, c->rows[i]);
    }
    *gamma = lc_ledoit_wolf(sums);
    lc_pool_free(&pool);
    return ok;
}

/* Leaves each Sₖ in its class's root, and with pooling Σ in `pooled`. An automatic γ is pooled as
 * the covariance is, so that λ = 1 gives lda. */
static bool measure_scatters(lc_estimation *e, double *pooled) {
    const lc_gaussians *g = e->g;
    const double lambda = e->options->pooling;
    double freedom = 0, pooled_gamma = NAN;
    for (size_t k = 0; k < g->classes; k++)
        freedom += g->priors[k] > 0 ? e->training->class_mass[k] - 1 : 0;
    if (freedom <= 0)
        return lc_fail(e->error, LC_ERROR_INPUT,
                       "qda needs more rows than classes, and a row counts by its weight");
    for (size_t k = 0; k < g->classes; k++) {
        const class_rows c = rows_of(e, k);
        double *r = lc_gaussian_root(g, k), *gamma = &g->shrinkages[k];
        if (!add_rows(e, c.count, deviation, &c, r) ||
            (lambda > 0 && !blend(e, 1, pooled, 1 / freedom, r)))
            return false;
        if (!isnan(*gamma))
            continue;
        if (!choose_shrinkage(&c, r, gamma) ||
            (lambda > 0 && isnan(pooled_gamma) &&
             !lc_pooled_shrinkage(e->training, &e->deadline, &pooled_gamma)))
            return false;
        *gamma += lambda > 0 ? lambda * (pooled_gamma - *gamma) : 0;
    }
    return true;
}

static bool regularise(const lc_estimation *e, size_t k, const double *pooled) {
    const size_t d = e->g->features;
    const double lambda = e->options->pooling, gamma = e->g->shrinkages[k];
    const double own = lambda < 1 ? (1 - lambda) / (e->training->class_mass[k] - 1) : 0;
    double *r = lc_gaussian_root(e->g, k);
    return blend(e, own, r, lambda, pooled) &&
           blend(e, 1 - gamma, r, d ? gamma * lc_dot(d * d, r, r) / (double)d : 0, NULL);
}

/* Also makes the diagonal positive, which changes no R'R. */
static void to_file_units(const lc_estimation *e, double *r) {
    const size_t d = e->g->features;
    for (size_t i = 0; i < d; i++) {
        const double sign = copysign(1, r[i * d + i]);
        for (size_t j = 0; j < d; j++)
            r[i * d + j] = j < i ? 0 : sign * r[i * d + j] / e->factor[j];
    }
}

/* ---- What cannot be estimated ---- */

static bool has_enough_rows(const lc_estimation *e, size_t k) {
    const size_t rows = rows_of(e, k).count, d = e->g->features;
    const lc_data *data = e->training->data;
    if (e->options->pooling < 1 &&
        !lc_class_has_spread(e, k, "use --pooling 1, or leave the class out with --classes"))
        return false;
    char buffer[LC_NAME_BUFFER];
    return rows > d || e->options->pooling > 0 || e->g->shrinkages[k] != 0 ||
           lc_fail(e->error, LC_ERROR_INPUT,
                   "%s: the covariance of class '%s' is singular: its %zu rows are too few for %zu "
                   "features, from '%s' on; --shrinkage 0.1 mends that",
                   data->name, data->schema.classes[k], rows, d,
                   lc_feature_name(&data->schema, rows - 1, buffer));
}

/* Rⱼⱼ is the deviation that is left of feature j after its regression on those before it. That is
 * none where the rounding of the regression's terms could explain it. */
static bool is_regular(const lc_estimation *e, size_t k, double *size, double *t) {
    const size_t d = e->g->features;
    const double *r = lc_gaussian_root(e->g, k), *mu = lc_gaussian_mean(e->g, k);
    const lc_data *data = e->training->data;
    for (size_t j = 0; j < d && !lc_overdue(&e->deadline); j++) {
        for (size_t i = 0; i <= j; i++)
            t[i] = r[i * d + j];
        double spread = 0;
        for (size_t i = 0; i <= j; i++)
            spread = hypot(spread, t[i]);
        double terms = size[j] = fabs(mu[j]) + spread;
        for (size_t i = j; i-- > 0;) {
            t[i] = (t[i] - lc_dot(j - i - 1, r + i * d + i + 1, t + i + 1)) / r[i * d + i];
            terms += fabs(t[i]) * size[i];
        }
        char buffer[LC_NAME_BUFFER];
        if (!lc_is_variation(r[j * d + j], terms))
            return lc_fail(e->error, LC_ERROR_INPUT,
                           "%s: the covariance of class '%s' is singular: there, '%s' is %s; %s",
                           data->name, data->schema.classes[k],
                           lc_feature_name(&data->schema, j, buffer),
                           lc_is_variation(spread, mu[j]) ? "determined by the features before it"
                                                          : "constant",
                           e->g->shrinkages[k] > 0 || e->options->shrinkage
                               ? "raise --shrinkage, or add --pooling 0.5"
                               : REMEDY);
    }
    return !lc_overdue(&e->deadline);
}

static bool estimate(lc_estimation *e) {
    lc_gaussians *g = e->g;
    const size_t d = g->features, size = lc_gaussian_root_size(g);
    for (size_t k = 0; k < g->classes; k++)
        if (g->priors[k] > 0 && !has_enough_rows(e, k))
            return false;
    if (!lc_memory_holds(lc_product(size, (g->classes + 2) * sizeof(double))))
        return lc_fail(
            e->error, LC_ERROR_USAGE,
            "qda needs %.3g GB for %zu covariances of %zu features, more than the memory; "
            "use naive-bayes, or lda with --shrinkage",
            (double)size * (double)(g->classes + 2) * 8e-9, g->classes, d);
    g->roots = LC_NEW(e->results, double, g->classes *size);
    double *pooled = LC_NEW(&e->scratch, double, size), *work = LC_NEW(&e->scratch, double, 2 * d);
    if (!g->roots || e->scratch.failed || !measure_scatters(e, pooled))
        return false;
    for (size_t k = 0; k < g->classes; k++) {
        if (g->priors[k] == 0)
            continue;
        if (!regularise(e, k, pooled))
            return false;
        to_file_units(e, lc_gaussian_root(g, k));
        if (!is_regular(e, k, work, work + d))
            return false;
    }
    return true;
}

static bool fit(const lc_training *training, void **state, const lc_options *options,
                lc_model *model, lc_error *error) {
    (void)state;
    lc_training grouped = *training;
    lc_pool pool = {0};
    const bool fitted =
        (lc_group_by_class(&grouped, &pool) || lc_fail_memory(error)) &&
        lc_fit_gaussians(&grouped, LC_OWN_COVARIANCES, estimate, options, model, error);
    lc_pool_free(&pool);
    return fitted;
}

const lc_model_type lc_qda = {.name = "qda",
                              .title = title,
                              .options =
                                  (const char *const[]){"priors", "shrinkage", "pooling", NULL},
                              .method = &(const lc_fit_method){.fit = fit},
                              .losses = {&lc_fisher_criterion},
                              .joint = true,
                              .link = &lc_logistic_loss};
