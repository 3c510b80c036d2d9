/* Fisher's directions, and reduced-rank LDA.
 * (Hastie, Tibshirani and Friedman, The Elements of Statistical Learning, section 4.3.3.)
 *
 * They maximise v'Bv / v'Σv, where B = M'M is the covariance between classes: M has the rows
 * √πₖ (μₖ − μ̄), with μ̄ = Σ πₖ μₖ. So Σ⁻¹B v = λ v. The discriminant already has W = M Σ⁻¹, whose
 * rows are √πₖ (wₖ − w̄), and then v = W'u / √λ for the eigenvectors u of the K × K matrix W M'. */
#include "solver/fisher_directions.h"

#include "linalg/eigen.h"
#include "linalg/product.h"
#include "linalg/vector.h"

/* An eigenvalue below this share of the largest is mostly rounding. */
static const double LEAST_LAMBDA = 1e-12, LEAST_SQUARE = 1e-14;

/* In the pool; the data are NULL without memory or time. */
static lc_array product(const lc_scatter *s, lc_array a, lc_array b, lc_pool *pool) {
    const lc_design *design = &s->problem->design;
    lc_array c = lc_array_of(LC_NEW(pool, double, a.rows *b.cols), a.rows, b.cols);
    if (!a.data || !b.data || !c.data ||
        !lc_add_product((lc_team){design->threads, design->deadline}, 1, a, b, c))
        c.data = NULL;
    return c;
}

/* Replaces each row r by √π (r − the rows' mean under the priors). */
static void weigh_by_priors(const double *priors, lc_array rows) {
    for (size_t j = 0; j < rows.cols; j++) {
        double mean = 0;
        for (size_t k = 0; k < rows.rows; k++)
            mean += priors[k] * *lc_at(rows, k, j);
        for (size_t k = 0; k < rows.rows; k++)
            *lc_at(rows, k, j) = j ? sqrt(priors[k]) * (*lc_at(rows, k, j) - mean) : 0;
    }
}

/* Any M with the same M'M serves, so many classes are first rotated into p rows. */
static bool keep_few_rows(const lc_scatter *s, lc_array *m, lc_array *w, lc_pool *pool) {
    const size_t p = s->p;
    const lc_array scaled = lc_array_of(LC_NEW(pool, double, m->rows *p), m->rows, p);
    double *values = LC_NEW(pool, double, p);
    if (pool->failed)
        return false;
    for (size_t c = 0; c < m->rows * p; c++)
        scaled.data[c] = m->data[c] != 0 ? m->data[c] / s->problem->design.reach[c % p] : 0;
    const lc_array v = product(s, lc_transposed(scaled), scaled, pool);
    if (!v.data || !lc_symmetric_eigen(p, v.data, values, s->problem->design.deadline))
        return false;
    for (size_t j = 0; j < p; j++)
        lc_scale(p, values[j] > LEAST_SQUARE * values[0] ? 1 / sqrt(values[j]) : 0, v.data + j * p);
    const lc_array rotation = product(s, v, lc_transposed(scaled), pool);
    *m = product(s, rotation, *m, pool);
    *w = product(s, rotation, *w, pool);
    return true;
}

bool lc_fisher_directions(const lc_scatter *s, const double *priors, const double *theta,
                          lc_directions *directions, lc_pool *pool) {
    const size_t p = s->p, size = s->classes * p, rows = lc_min(s->classes, p);
    lc_array m = lc_array_of(lc_pool_copy(pool, s->mu, size, sizeof(double)), s->classes, p);
    lc_array w = lc_array_of(LC_NEW(pool, double, size), s->classes, p);
    double *lambda = LC_NEW(pool, double, rows);
    if (pool->failed)
        return false;
    lc_copy(s->problem->size, theta, w.data + size - s->problem->size); /* log odds have w₀ = 0 */
    weigh_by_priors(priors, m);
    weigh_by_priors(priors, w);
    const double *last = lc_at(m, s->classes - 1, 0); /* which fixes the signs */
    if (rows < s->classes && !keep_few_rows(s, &m, &w, pool))
        return false;
    const lc_array u = product(s, w, lc_transposed(m), pool);
    if (!u.data || !lc_symmetric_eigen(rows, u.data, lambda, s->problem->design.deadline))
        return false;
    *directions = (lc_directions){0, product(s, u, w, pool).data, lambda};
    for (size_t r = 0; directions->v && r + 1 < rows && lambda[r] > LEAST_LAMBDA * lambda[0]; r++) {
        double *v = directions->v + directions->count++ * p;
        lc_scale(p, copysign(1 / sqrt(lambda[r]), lc_dot(p, v, last)), v);
    }
    return directions->v;
}

/* With z = v·(x − μ̄) along each direction, and class k's mean at zₖ, the score is
 * log πₖ + Σ (z zₖ − ½ zₖ²). */
void lc_fisher_reduce(const lc_scatter *s, const double *priors, const lc_directions *directions,
                      double *theta) {
    const size_t p = s->p;
    lc_zero(s->classes * p, theta);
    for (size_t k = 0; k < s->classes; k++)
        theta[k * p] = log(priors[k]);
    for (const double *v = directions->v; v < directions->v + directions->count * p; v += p) {
        double mean = 0;
        for (size_t k = 0; k < s->classes; k++)
            mean += priors[k] * lc_dot(p, v, s->mu + k * p);
        const double origin = mean + lc_dot(p, v, s->centre);
        for (size_t k = 0; k < s->classes; k++) {
            const double z = lc_dot(p, v, s->mu + k * p) - mean;
            lc_axpy(p, z, v, theta + k * p);
            theta[k * p] -= z * (origin + z / 2);
        }
    }
}
