/* Fisher's linear discriminant, or linear discriminant analysis (LDA).
 * (Hastie, Tibshirani and Friedman, The Elements of Statistical Learning, sections 4.3 and 4.3.3.)
 *
 * Each of the K classes is a Gaussian with its own mean μₖ and prior πₖ = nₖ / n. All share one
 * covariance, Σ = S / (n − K), where S = Σᵢ (xᵢ − μ)(xᵢ − μ)' is the scatter of the rows about
 * their own classes' means. In the log of the posterior the term x'Σ⁻¹x is then the same for every
 * class, and what is left is linear:
 *
 *     yₖ(x) = wₖ·x + bₖ,   wₖ = Σ⁻¹μₖ,   bₖ = log πₖ − ½ wₖ·μₖ.
 *
 * Here x and μₖ are measured from the mean of all rows. Where Σ is singular its pseudoinverse is
 * taken, with each feature in units of its own deviation, so that the file's units do not matter.
 */
#include "solver/fisher.h"

#include <float.h>
#include <gsl/gsl_cblas.h>

#include "linalg/eigen.h"
#include "linalg/vector.h"
#include "problem/hessian.h"
#include "solver/solver.h"

/* A variation below this share of a column's magnitude may be the rounding of the file. */
static const double DATA_NOISE = 1e3 * DBL_EPSILON;

/* Vectors have the design's length p, and place 0, the bias's, stays 0. */
typedef struct {
    const lc_problem *problem;
    size_t classes, p;
    double *n, *centre, *mu; /* nₖ; the mean of all rows; μₖ for each class */
    double *unit;            /* 1 / √Sⱼⱼ; 0 for a feature that varies in no class */
    bool done;
} fisher;

/* ---- The discriminant ---- */

static bool measure_means(fisher *s, const lc_problem *problem, lc_pool *pool) {
    const size_t p = problem->design.cols, classes = lc_max(2, problem->width);
    *s = (fisher){problem,
                  classes,
                  p,
                  LC_NEW(pool, double, classes),
                  LC_NEW(pool, double, p),
                  LC_NEW(pool, double, classes *p),
                  LC_NEW(pool, double, p),
                  false};
    if (pool->failed)
        return false;
    for (size_t i = 0; i < problem->design.rows; i++)
        lc_design_add(&problem->design, i, lc_weight(problem, i),
                      s->mu + lc_class_of(problem, i) * p);
    for (size_t k = 0; k < classes; k++) {
        s->n[k] = s->mu[k * p];
        s->mu[k * p] = 0;
        lc_axpy(p, 1 / problem->mass, s->mu + k * p, s->centre);
    }
    for (size_t k = 0; k < classes; k++) {
        lc_scale(p, 1 / s->n[k], s->mu + k * p);
        lc_axpy(p, -1, s->centre, s->mu + k * p);
    }
    return true;
}

/* Row i of the matrix A with A'A = S: the row less its class's mean. */
static void deviation(const void *context, size_t i, double *a) {
    const fisher *s = context;
    const double *mu = s->mu + lc_class_of(s->problem, i) * s->p;
    const double root = sqrt(lc_weight(s->problem, i));
    lc_design_row(&s->problem->design, i, 1, a);
#pragma omp simd
    for (size_t j = 0; j < s->p; j++)
        a[j] = root * (a[j] - s->centre[j] - mu[j]) * s->unit[j];
}

/* S = A'A = R'R, in the units that give S a diagonal of ones. */
static bool factor_scatter(fisher *s, lc_factor *r, lc_pool *pool) {
    const lc_design *design = &s->problem->design;
    const size_t p = s->p;
    double *a = LC_NEW(pool, double, p), *diagonal = LC_NEW(pool, double, p);
    if (pool->failed)
        return false;
    for (size_t j = 1; j < p; j++)
        s->unit[j] = 1;
    for (size_t i = 0; i < design->rows; i++) {
        deviation(s, i, a);
        for (size_t j = 0; j < p; j++)
            diagonal[j] += a[j] * a[j];
    }
    for (size_t j = 1; j < p; j++) {
        const bool varies =
            sqrt(diagonal[j] / s->problem->mass) > DATA_NOISE * design->magnitude[j];
        s->unit[j] = varies ? 1 / sqrt(diagonal[j]) : 0;
        a[j] = design->magnitude[j] * s->unit[j];
    }
    const lc_factor_input scatter = {
        .a = {design->rows, p, deviation, s, design->threads, design->deadline},
        .magnitude = a,
        .mass = s->problem->mass};
    *lc_design_rows_read(design) += 3 * (double)design->rows;
    return lc_factor_compute(r, &scatter, LC_BY_EITHER);
}

/* wₖ = (n − K) S⁺μₖ: project μₖ on the range of S, solve R'R w = μₖ, and project again. */
static bool solve_for_weights(const fisher *s, const lc_factor *r, double *w) {
    const size_t p = s->p;
    for (size_t c = 0; c < s->classes * p; c++)
        w[c] = s->mu[c] * s->unit[c % p];
    if (!lc_factor_shorten(r, NULL, s->classes, w) || !lc_factor_solve_many(r, s->classes, w) ||
        !lc_factor_shorten(r, NULL, s->classes, w))
        return false;
    for (size_t c = 0; c < s->classes * p; c++)
        w[c] *= s->unit[c % p] * (s->problem->mass - (double)s->classes);
    return true;
}

static bool set(void *state, lc_run *run) {
    return measure_means(state, run->problem, run->pool);
}

static lc_step iterate(void *state, lc_run *run) {
    fisher *s = state;
    if (s->done)
        return LC_STOPPED;
    const lc_problem *problem = run->problem;
    const size_t p = s->p;
    double *theta = LC_NEW(run->pool, double, s->classes *p);
    lc_factor r = {0};
    s->done = theta && factor_scatter(s, &r, run->pool) && solve_for_weights(s, &r, theta);
    run->rank = s->done ? r.rank + 1 : 0;
    lc_factor_free(&r);
    if (!s->done)
        return LC_GAVE_UP;

    for (size_t k = 0; k < s->classes; k++) {
        double *w = theta + k * p;
        w[0] = log(s->n[k] / problem->mass) - lc_dot(p, w, s->mu + k * p) / 2 -
               lc_dot(p, w, s->centre);
    }
    if (problem->width == 1) /* two classes need only the log odds, y₁ − y₀ */
        lc_axpy(p, -1, theta, theta + p);
    lc_copy(problem->size, theta + s->classes * p - problem->size, run->theta);
    return LC_STEPPED;
}

const lc_solver lc_fisher = {.name = "direct",
                             .losses = 1 << LC_FISHER,
                             .solves = LC_SOLVES_SMOOTH,
                             .max_iter = 2,
                             .fits = lc_hessian_fits,
                             .state_size = sizeof(fisher),
                             .set = set,
                             .iterate = iterate};

/* ---- Fisher's directions ----
 * They maximise v'Bv / v'Σv, where B = M'M is the scatter between classes and M has the rows √nₖ
 * μₖ. So Σ⁻¹B v = λ v. With W = M Σ⁻¹, whose rows are √nₖ wₖ, they are v = W'u / √λ for the
 * eigenvectors u of the K × K matrix W M'. */

static void multiply(size_t rows, size_t cols, size_t inner, const double *a,
                     enum CBLAS_TRANSPOSE a_as, const double *b, enum CBLAS_TRANSPOSE b_as,
                     double *product) {
    cblas_dgemm(CblasRowMajor, a_as, b_as, (int)rows, (int)cols, (int)inner, 1, a,
                (int)(a_as == CblasTrans ? rows : inner), b,
                (int)(b_as == CblasTrans ? inner : cols), 0, product, (int)cols);
}

/* Any M with the same M'M serves, so many classes are first rotated into p rows. */
static bool keep_few_rows(const fisher *s, double **m, double **w, lc_pool *pool) {
    const size_t k = s->classes, p = s->p;
    double *scaled = LC_NEW(pool, double, k *p), *v = LC_NEW(pool, double, p *p);
    double *values = LC_NEW(pool, double, p), *rotation = LC_NEW(pool, double, p *k);
    double *few_m = LC_NEW(pool, double, p *p), *few_w = LC_NEW(pool, double, p *p);
    if (pool->failed)
        return false;
    for (size_t c = 0; c < k * p; c++)
        scaled[c] = (*m)[c] != 0 ? (*m)[c] / s->problem->design.reach[c % p] : 0;
    multiply(p, p, k, scaled, CblasTrans, scaled, CblasNoTrans, v);
    if (!lc_symmetric_eigen(p, v, values, s->problem->design.deadline))
        return false;
    for (size_t j = 0; j < p; j++)
        lc_scale(p, values[j] > 1e-14 * values[0] ? 1 / sqrt(values[j]) : 0, v + j * p);
    multiply(p, k, p, v, CblasNoTrans, scaled, CblasTrans, rotation);
    multiply(p, p, k, rotation, CblasNoTrans, *m, CblasNoTrans, few_m);
    multiply(p, p, k, rotation, CblasNoTrans, *w, CblasNoTrans, few_w);
    *m = few_m;
    *w = few_w;
    return true;
}

static bool find_directions(const fisher *s, const double *theta, double *directions, size_t *count,
                            lc_pool *pool) {
    const lc_problem *problem = s->problem;
    const size_t p = s->p, rows = lc_min(s->classes, p);
    double *m = LC_NEW(pool, double, s->classes *p), *w = LC_NEW(pool, double, s->classes *p);
    double *u = LC_NEW(pool, double, rows *rows), *lambda = LC_NEW(pool, double, rows);
    double *v = LC_NEW(pool, double, rows *p);
    if (pool->failed)
        return false;
    for (size_t k = 0; k < s->classes; k++) {
        const double share = problem->width > 1 ? 1 : (double)k - s->n[1] / problem->mass;
        lc_axpy(p, sqrt(s->n[k]), s->mu + k * p, m + k * p);
        lc_axpy(p - 1, sqrt(s->n[k]) * share, theta + k * p % problem->size + 1, w + k * p + 1);
    }
    if (rows < s->classes && !keep_few_rows(s, &m, &w, pool))
        return false;
    multiply(rows, rows, p, w, CblasNoTrans, m, CblasTrans, u);
    if (!lc_symmetric_eigen(rows, u, lambda, problem->design.deadline))
        return false;
    multiply(rows, p, rows, u, CblasNoTrans, w, CblasNoTrans, v);
    for (*count = 0; *count + 1 < rows && lambda[*count] > 1e-12 * lambda[0]; ++*count, v += p) {
        const double last = lc_dot(p, v, s->mu + (s->classes - 1) * p); /* which fixes the sign */
        lc_scale(p, copysign(1 / sqrt(lambda[*count]), last), v);
        lc_copy(p - 1, v + 1, directions + *count * (p - 1));
    }
    return true;
}

bool lc_fisher_directions(const lc_problem *problem, const double *theta, double *directions,
                          size_t *count) {
    lc_pool pool = {0};
    fisher s;
    const bool ok =
        measure_means(&s, problem, &pool) && find_directions(&s, theta, directions, count, &pool);
    lc_pool_free(&pool);
    return ok;
}
