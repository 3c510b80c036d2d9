/* Linear discriminant analysis: each class is a Gaussian with its own mean μₖ and prior πₖ, and all
 * share the pooled covariance Σ. The log of the posterior is then, up to a constant,
 *
 *     yₖ(x) = wₖ·x + bₖ,   with wₖ = Σ⁺μₖ and bₖ = log πₖ − ½ wₖ·μₖ.
 *
 * Where Σ is singular, the pseudoinverse is taken with each feature in units of its own deviation,
 * so that the classifier does not depend on the file's units. */
#include "solver/discriminant.h"

#include <float.h>
#include <gsl/gsl_linalg.h>
#include <math.h>

#include "linalg/vector.h"
#include "problem/hessian.h"
#include "solver/solver.h"

typedef struct {
    const lc_problem *problem;
    size_t classes;
    double *means; /* for each class: its mass, then μ less the mean of all */
    double *centre, *unit;
    bool done;
} discriminant;

static bool measure_means(discriminant *s, const lc_problem *problem, lc_pool *pool) {
    const size_t p = problem->design.cols;
    *s = (discriminant){.problem = problem, .classes = lc_max(2, problem->width)};
    s->means = LC_NEW(pool, double, s->classes *p);
    s->centre = LC_NEW(pool, double, p);
    s->unit = LC_NEW(pool, double, p);
    if (pool->failed)
        return false;
    for (size_t i = 0; i < problem->design.rows; i++)
        lc_design_add(&problem->design, i, lc_weight(problem, i),
                      s->means + lc_class_of(problem, i) * p);
    for (size_t k = 0; k < s->classes; k++)
        lc_axpy(p - 1, 1 / problem->mass, s->means + k * p + 1, s->centre + 1);
    for (size_t k = 0; k < s->classes; k++) {
        lc_scale(p - 1, 1 / s->means[k * p], s->means + k * p + 1);
        lc_axpy(p - 1, -1, s->centre + 1, s->means + k * p + 1);
    }
    return true;
}

/* A row less its class's mean. Column 0 stays empty, so that indices are the design's. */
static void deviation(const void *context, size_t i, double *a) {
    const discriminant *s = context;
    const size_t p = s->problem->design.cols;
    const double *mean = s->means + lc_class_of(s->problem, i) * p;
    const double root = sqrt(lc_weight(s->problem, i));
    lc_design_row(&s->problem->design, i, 1, a);
    for (size_t j = 0; j < p; j++)
        a[j] = root * (a[j] - s->centre[j] - mean[j]) * s->unit[j];
}

/* Factors the scatter within classes, in units that give it a diagonal of ones. */
static bool factor_scatter(discriminant *s, const lc_run *run) {
    const lc_design *design = &s->problem->design;
    const size_t p = design->cols;
    double *a = LC_NEW(run->pool, double, p), *scatter = LC_NEW(run->pool, double, p);
    if (run->pool->failed)
        return false;
    for (size_t j = 1; j < p; j++)
        s->unit[j] = 1;
    for (size_t i = 0; i < design->rows; i++) {
        deviation(s, i, a);
        for (size_t j = 0; j < p; j++)
            scatter[j] += a[j] * a[j];
    }
    size_t perfect = 0;
    for (size_t j = 1; j < p; j++) {
        const double noise = 1e3 * DBL_EPSILON * design->magnitude[j];
        const bool varies = sqrt(scatter[j] / s->problem->mass) > noise;
        for (size_t k = 0; !varies && k < s->classes; k++)
            perfect += fabs(s->means[k * p + j]) > noise;
        s->unit[j] = varies ? 1 / sqrt(scatter[j]) : 0;
        a[j] = design->magnitude[j] * s->unit[j];
    }
    if (perfect)
        lc_notify(run->options, LC_WARNING,
                  "some feature differs between classes but never within one; LDA cannot weigh it "
                  "and leaves it out, where svm or logistic would use it");
    const lc_factor_input input = {.a = {design->rows, p, deviation, s, design->threads},
                                   .magnitude = a,
                                   .mass = s->problem->mass};
    *lc_design_rows_read(design) += 3 * (double)design->rows;
    return lc_factor_compute(&s->problem->cache->factor, &input, LC_BY_EITHER);
}

static bool set(void *state, lc_run *run) {
    return measure_means(state, run->problem, run->pool) && factor_scatter(state, run);
}

static lc_step iterate(void *state, lc_run *run) {
    discriminant *s = state;
    if (s->done)
        return LC_STOPPED;
    const lc_problem *problem = run->problem;
    const lc_factor *scatter = &problem->cache->factor;
    const size_t p = problem->design.cols, cells = s->classes * p;
    double *theta = LC_NEW(run->pool, double, cells);
    if (!theta)
        return LC_OUT_OF_MEMORY;

    /* Σ⁺μ: project on the range of Σ, solve, and project again. */
    for (size_t c = 0; c < cells; c++)
        theta[c] = s->means[c] * s->unit[c % p];
    if (!lc_factor_shorten(scatter, NULL, s->classes, theta))
        return LC_OUT_OF_MEMORY;
    for (size_t k = 0; k < s->classes; k++)
        lc_factor_solve(scatter, theta + k * p);
    if (!lc_factor_shorten(scatter, NULL, s->classes, theta))
        return LC_OUT_OF_MEMORY;
    for (size_t c = 0; c < cells; c++)
        theta[c] *= s->unit[c % p] * (problem->mass - (double)s->classes);

    for (size_t k = 0; k < s->classes; k++) {
        const double *w = theta + k * p + 1, *mean = s->means + k * p + 1;
        theta[k * p] = log(s->means[k * p] / problem->mass) - lc_dot(p - 1, w, mean) / 2 -
                       lc_dot(p - 1, w, s->centre + 1);
    }
    if (problem->width == 1) /* two classes need only the log odds */
        lc_axpy(p, -1, theta, theta + p);
    lc_copy(problem->size, theta + cells - problem->size, run->theta);
    s->done = true;
    return LC_STEPPED;
}

/* The directions lie in the span of the wₖ, so they come from the eigenvectors of the small matrix
 * √(nₖ nₗ) μₖ'Σ⁺μₗ. */
size_t lc_fisher_directions(const lc_problem *problem, const double *theta, double *directions,
                            lc_pool *pool) {
    discriminant s;
    if (!measure_means(&s, problem, pool))
        return 0;
    const size_t p = problem->design.cols, classes = s.classes;
    double *w = LC_NEW(pool, double, classes *p), *values = LC_NEW(pool, double, classes);
    double *between = LC_NEW(pool, double, classes *classes);
    double *vectors = LC_NEW(pool, double, classes *classes), *work = LC_NEW(pool, double, classes);
    if (pool->failed)
        return 0;
    for (size_t k = 0; k < classes; k++) {
        const double share = problem->width > 1 ? 1 : (double)k - s.means[p] / problem->mass;
        lc_axpy(p, share * sqrt(s.means[k * p]), theta + k * p % problem->size, w + k * p);
        for (size_t l = 0; l < classes; l++)
            between[k * classes + l] =
                sqrt(s.means[l * p]) * lc_dot(p - 1, w + k * p + 1, s.means + l * p + 1);
    }
    gsl_matrix_view b = gsl_matrix_view_array(between, classes, classes);
    gsl_matrix_view v = gsl_matrix_view_array(vectors, classes, classes);
    gsl_vector_view eigenvalues = gsl_vector_view_array(values, classes);
    gsl_vector_view scratch = gsl_vector_view_array(work, classes);
    gsl_linalg_SV_decomp(&b.matrix, &v.matrix, &eigenvalues.vector, &scratch.vector);

    size_t count = 0;
    for (; count < lc_min(classes, p) - 1 && values[count] > 1e-12 * values[0]; count++) {
        double *direction = directions + count * (p - 1);
        for (size_t k = 0; k < classes; k++)
            lc_axpy(p - 1, vectors[k * classes + count], w + k * p + 1, direction);
        const double last = lc_dot(p - 1, direction, s.means + (classes - 1) * p + 1);
        lc_scale(p - 1, copysign(1 / sqrt(values[count]), last), direction);
    }
    return count;
}

const lc_solver lc_discriminant = {.name = "direct",
                                   .kinds = 1 << LC_LDA,
                                   .solves = LC_SOLVES_SMOOTH,
                                   .max_iter = 2,
                                   .fits = lc_hessian_fits,
                                   .state_size = sizeof(discriminant),
                                   .set = set,
                                   .iterate = iterate};
