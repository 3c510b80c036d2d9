/* The check of a linear discriminant, which factors nothing. Against class 0, class k must have
 *
 *     Σ (wₖ − w₀) = μₖ − μ₀,   and   yₖ − y₀ = log(πₖ / π₀) halfway between the two means.
 *
 * The first equations are tried in one mixture with no pattern, so that two passes serve any number
 * of classes. Where Σ is singular they can hold only up to a residual that Σ maps to 0: a direction
 * in which the classes differ and none varies. */
#include <float.h>
#include <math.h>

#include "linalg/vector.h"
#include "problem/checks.h"

/* The relative error of a backward-stable solve, with room for sums over millions of rows. */
static const double ROUNDING = 1e-11;

/* A variation below this share of a column's magnitude may be the rounding of the file. */
static const double DATA_NOISE = 1e3 * DBL_EPSILON;

typedef struct {
    const lc_problem *problem;
    size_t classes;
    double *means; /* for each class: its mass, then μ */
    double *unit;  /* 1 / the deviation within classes; 0 where there is none */
    double *row;
} moments;

static void load_deviation(const moments *m, size_t i) {
    const size_t p = m->problem->design.cols;
    lc_design_row(&m->problem->design, i, 1, m->row);
    lc_axpy(p - 1, -1, m->means + lc_class_of(m->problem, i) * p + 1, m->row + 1);
    m->row[0] = 0;
}

/* out = Σ v, and Σ's diagonal, after shrinkage. False without time. */
static bool multiply(const moments *m, const double *v, double *out, double *diagonal) {
    const lc_problem *problem = m->problem;
    const size_t p = problem->design.cols;
    lc_zero(p, out);
    lc_zero(p, diagonal);
    for (size_t i = 0; i < problem->design.rows; i++) {
        if (i % LC_BLOCK_ROWS == 0 && lc_overdue(problem->design.deadline))
            return false;
        const double share = lc_weight(problem, i) / (problem->mass - (double)m->classes);
        load_deviation(m, i);
        lc_axpy(p, share * lc_dot(p, m->row, v), m->row, out);
#pragma omp simd
        for (size_t j = 0; j < p; j++)
            diagonal[j] += share * m->row[j] * m->row[j];
    }
    double sphere = 0;
    for (size_t j = 1; j < p; j++)
        sphere += diagonal[j] / (double)(p - 1);
    for (size_t j = 1; j < p; j++) {
        out[j] = (1 - problem->shrinkage) * out[j] + problem->shrinkage * sphere * v[j];
        diagonal[j] = (1 - problem->shrinkage) * diagonal[j] + problem->shrinkage * sphere;
    }
    return true;
}

/* Without memory the pool is left failed. */
static moments measure_means(const lc_problem *problem, lc_pool *pool) {
    const lc_design *design = &problem->design;
    const size_t p = design->cols, classes = lc_max(2, problem->width);
    const moments m = {problem, classes, LC_NEW(pool, double, classes *p), LC_NEW(pool, double, p),
                       LC_NEW(pool, double, p)};
    for (size_t i = 0; !pool->failed && i < design->rows; i++)
        lc_design_add(design, i, lc_weight(problem, i), m.means + lc_class_of(problem, i) * p);
    for (size_t k = 0; !pool->failed && k < classes; k++)
        lc_scale(p - 1, 1 / m.means[k * p], m.means + k * p + 1);
    return m;
}

/* Mixes the classes' contrasts into v and δ, and returns whether each one's bias is right. */
static bool mix_contrasts(const moments *m, const double *theta, double *v, double *delta) {
    const size_t p = m->problem->design.cols;
    const bool log_odds = m->problem->width == 1;
    bool holds = true;
    for (size_t k = 1; k < m->classes; k++) {
        const double *mean = m->means + k * p, share = 1 + sin((double)(k * k)) / 2;
        double excess = -log(mean[0] / m->means[0]), terms = 1 + fabs(excess);
        for (size_t j = 0; j < p; j++) {
            const double own = theta[log_odds ? j : k * p + j], base = log_odds ? 0 : theta[j];
            excess += (own - base) * (j ? (mean[j] + m->means[j]) / 2 : 1);
            terms += (fabs(own) + fabs(base)) * m->problem->design.reach[j];
            v[j] += j ? share * (own - base) : 0;
            delta[j] += j ? share * (mean[j] - m->means[j]) : 0;
        }
        holds &= fabs(excess) <= 100 * ROUNDING * terms;
    }
    return holds;
}

void lc_check_fisher(const lc_answer *answer, lc_verdict *verdict, lc_pool *pool) {
    const lc_problem *problem = answer->problem;
    const lc_design *design = &problem->design;
    const size_t p = design->cols, classes = lc_max(2, problem->width);
    const moments m = measure_means(problem, pool);
    double *v = LC_NEW(pool, double, p), *delta = LC_NEW(pool, double, p);
    double *r = LC_NEW(pool, double, p);
    if (pool->failed)
        return;
    bool holds = mix_contrasts(&m, answer->theta, v, delta);

    /* Lengths are taken in units of each feature's deviation, where ‖Σ‖ ≤ p. */
    if (!multiply(&m, v, r, m.unit))
        return;
    double length = 0, coarseness = 0;
    for (size_t j = 1; j < p; j++) {
        const double deviation = sqrt(m.unit[j]), noise = DATA_NOISE * design->magnitude[j];
        const bool varies = deviation * sqrt(1 - (double)classes / problem->mass) > noise;
        m.unit[j] = varies ? 1 / deviation : 0;
        holds &= varies || v[j] == 0;
        verdict->ignores_a_difference |= !varies && fabs(delta[j]) > (double)classes * noise;
        r[j] = (r[j] - delta[j]) * m.unit[j];
        length = hypot(length, varies ? (double)p * v[j] * deviation : 0);
        length = hypot(length, delta[j] * m.unit[j]);
        coarseness = hypot(coarseness, noise * m.unit[j]);
    }
    const double residual = lc_norm(p, r), allowed = ROUNDING * length;
    if (residual > allowed + (double)classes * coarseness) {
        verdict->ignores_a_difference = true;
        for (size_t j = 1; j < p; j++)
            v[j] = r[j] * m.unit[j];
        holds &= multiply(&m, v, r, delta);
        for (size_t j = 1; j < p; j++)
            r[j] *= m.unit[j];
        holds &= lc_norm(p, r) <= (double)p * (allowed + coarseness * residual);
    }
    verdict->status = holds ? LC_OPTIMAL : LC_LIMIT;
}

bool lc_check_directions(const lc_problem *problem, const double *priors, size_t count,
                         const double *v, const double *lambda, lc_pool *pool) {
    const size_t p = problem->design.cols;
    const moments m = measure_means(problem, pool);
    double *mixture = LC_NEW(pool, double, p), *image = LC_NEW(pool, double, p);
    double within = 0, between = 0, mean = 0, length = 0;
    for (size_t r = 0; !pool->failed && r < count; r++) {
        const double share = 1 + sin((double)(r * r)) / 2;
        lc_axpy(p, share, v + r * p, mixture);
        within -= share * share;
        between -= share * share * lambda[r];
    }
    if (pool->failed || !multiply(&m, mixture, image, m.unit))
        return false;
    within += lc_dot(p, mixture, image);
    for (size_t k = 0; k < m.classes; k++)
        mean += priors[k] * lc_dot(p, mixture, m.means + k * p);
    for (size_t k = 0; k < m.classes; k++)
        between += priors[k] * pow(lc_dot(p, mixture, m.means + k * p) - mean, 2);
    for (size_t j = 1; j < p; j++)
        length += fabs(mixture[j]) * sqrt(m.unit[j]);
    /* An eigenvalue is known only to a share of the largest. */
    const double allowed = ROUNDING * length * length * lambda[0];
    return fabs(within) * lambda[count - 1] <= allowed && fabs(between) <= allowed;
}
