/* Fisher's linear discriminant, or linear discriminant analysis (LDA).
 * (Hastie, Tibshirani and Friedman, The Elements of Statistical Learning, section 4.3; Bishop,
 * Pattern Recognition and Machine Learning, section 4.1.4.)
 *
 * Each of the K classes is a Gaussian with its own mean μₖ and prior πₖ = nₖ / n. All share one
 * covariance, Σ = S / (n − K), where S = Σᵢ (xᵢ − μ)(xᵢ − μ)' = A'A is the scatter of the rows
 * about their own classes' means, and A has those differences as its rows. In the log of the
 * posterior the term x'Σ⁻¹x is then the same for every class, and what is left is linear:
 *
 *     yₖ(x) = wₖ·x + bₖ,   wₖ = Σ⁻¹μₖ,   bₖ = log πₖ − ½ wₖ·μₖ.
 *
 * For two classes the boundary's normal, w₁ − w₀ ∝ S⁻¹(μ₁ − μ₀), is Fisher's direction: it has the
 * largest (w·(μ₁ − μ₀))² / w'Sw, which sets the projected means against their scatter. So:
 *
 *  1. Find each nₖ and μₖ.
 *  2. Form S, and factor it as R'R.
 *  3. Solve R'R w = μₖ for each class.
 *  4. Multiply by n − K, which gives wₖ, and work out bₖ.
 *
 * Here x and μₖ are measured from the mean of all rows. Where Σ is singular its pseudoinverse is
 * taken, with each feature in units of its own deviation, so that the file's units do not matter.
 *
 * A shrinkage γ moves S towards a sphere of the same size, which is never singular:
 *
 *     S ← (1 − γ) S + ρ I,   ρ = γ trace(S) / features.
 */
#include <float.h>

#include "linalg/cholesky.h"
#include "linalg/vector.h"
#include "problem/hessian.h"
#include "problem/scatter.h"
#include "solver/solver.h"

/* A variation below this share of a column's magnitude may be the rounding of the file. */
static const double DATA_NOISE = 1e3 * DBL_EPSILON;

/* With up to so many features S is small enough to keep, so that figures can draw it. */
enum { MOST_FEATURES_KEPT = 100 };

typedef struct {
    lc_scatter *s;
    double gamma, rho;
    bool done;
} fisher;

/* 1 / √Sⱼⱼ after shrinkage; 0 for a feature that varies in no class. */
static double unit_of(const fisher *f, size_t j) {
    const lc_problem *problem = f->s->problem;
    const double square = (1 - f->gamma) * f->s->diagonal[j] + f->rho;
    const bool varies = sqrt(square / problem->mass) > DATA_NOISE * problem->design.magnitude[j];
    return j && varies ? 1 / sqrt(square) : 0;
}

/* ---- Steps 2 and 3 ---- */

/* S = A'A = R'R, in the units that give S a diagonal of ones. An S that is too large to keep is
 * left to lc_factor_compute to form. */
static bool factor_scatter(const fisher *f, lc_factor *r, lc_run *run) {
    lc_scatter *s = f->s;
    const lc_design *design = &s->problem->design;
    double *magnitude = LC_NEW(run->pool, double, s->p), *ridge = LC_NEW(run->pool, double, s->p);
    if (run->pool->failed)
        return false;
    for (size_t j = 0; j < s->p; j++) {
        const double unit = unit_of(f, j);
        s->unit[j] = sqrt(1 - f->gamma) * unit;
        ridge[j] = f->rho * unit * unit;
        magnitude[j] = design->magnitude[j] * s->unit[j];
    }
    const lc_rows a = lc_scatter_rows(s);
    if (s->p <= MOST_FEATURES_KEPT + 1) {
        s->matrix = LC_NEW(&run->memo->pool, double, s->p * s->p);
        if (!s->matrix || !lc_gram_add(&a, 1, s->matrix)) /* S = A'A */
            return false;
    }
    *lc_design_rows_read(design) += (double)design->rows;
    const lc_factor_input scatter = {a, f->rho > 0 ? ridge : NULL, magnitude, s->problem->mass,
                                     s->matrix};
    return lc_factor_compute(r, &scatter, LC_BY_EITHER);
}

static void change_units(const fisher *f, double *w) {
    for (size_t j = 0; j < f->s->p; j++) {
        const double unit = unit_of(f, j);
        for (size_t k = 0; k < f->s->classes; k++)
            w[k * f->s->p + j] *= unit;
    }
}

/* Replaces each μₖ by S⁺μₖ: project it on the range of S, solve R'R w = μₖ, and project again. */
static bool solve_tall(const fisher *f, double *w, lc_run *run) {
    const size_t classes = f->s->classes;
    lc_factor r = {0};
    change_units(f, w);
    const bool solved = factor_scatter(f, &r, run) && lc_factor_shorten(&r, NULL, classes, w) &&
                        lc_factor_solve_many(&r, classes, w) &&
                        lc_factor_shorten(&r, NULL, classes, w);
    change_units(f, w);
    run->rank = solved ? r.rank + 1 : 0;
    lc_factor_free(&r);
    return solved;
}

/* ---- The same with shrinkage and fewer rows than features, by a matrix of rows × rows ----
 * By Woodbury's identity, ((1 − γ) A'A + ρ I)⁻¹μ = (μ − (1 − γ) A'G⁻¹A μ) / ρ,
 * with G = (1 − γ) AA' + ρ I. */

static bool is_wide(const lc_problem *problem) {
    const lc_design *design = &problem->design;
    return problem->shrinkage > 0 && design->cols > lc_max(design->rows, MOST_FEATURES_KEPT + 1);
}

static void store_columns(void *context, size_t first, size_t width, const double *columns) {
    const lc_array *g = context;
    for (size_t i = 0; i < g->rows; i++)
        lc_copy(width, columns + i * width, lc_at(*g, i, first));
}

static bool solve_wide(const fisher *f, double *w, lc_run *run) {
    const lc_scatter *s = f->s;
    const lc_team team = {s->problem->design.threads, s->problem->design.deadline};
    const size_t n = s->problem->design.rows, classes = s->classes, size = classes * s->p;
    lc_array g = lc_array_of(LC_NEW(run->pool, double, n *n), n, n);
    const lc_array u = lc_array_of(LC_NEW(run->pool, double, n *classes), n, classes);
    double *floor = LC_NEW(run->pool, double, n), *within = LC_NEW(run->pool, double, size);
    if (run->pool->failed || !lc_scatter_row_products(s, store_columns, &g))
        return false;
    lc_scale(n * n, 1 - f->gamma, g.data);
    for (size_t i = 0; i < n; i++)
        *lc_at(g, i, i) += f->rho;
    if (!lc_cholesky_within(n, g.data, floor, team.threads, team.deadline) ||
        !lc_scatter_times(s, classes, w, u.data) || !lc_solve_triangle(team, lc_transposed(g), u) ||
        !lc_solve_triangle(team, g, u) || !lc_scatter_combine(s, classes, u.data, within))
        return false;
    for (size_t c = 0; c < size; c++)
        w[c] = unit_of(f, c % s->p) > 0 ? (w[c] - (1 - f->gamma) * within[c]) / f->rho : 0;
    run->rank = s->p;
    return true;
}

/* ---- The discriminant ---- */

static bool fits(const lc_problem *problem) {
    const size_t n = problem->design.rows;
    return is_wide(problem) ? lc_memory_holds(lc_product(n * sizeof(double), n))
                            : lc_hessian_fits(problem);
}

static bool set(void *state, lc_run *run) {
    fisher *f = state;
    f->s = run->memo->scatter = LC_NEW(&run->memo->pool, lc_scatter, 1);
    if (!f->s || !lc_scatter_measure(f->s, run->problem, &run->memo->pool)) /* step 1 */
        return false;
    f->gamma = run->problem->shrinkage;
    f->rho = f->gamma * f->s->trace / (double)lc_max(1, f->s->p - 1);
    return true;
}

static lc_step iterate(void *state, lc_run *run) {
    fisher *f = state;
    if (f->done)
        return LC_STOPPED;
    const lc_problem *problem = run->problem;
    const lc_scatter *s = f->s;
    const size_t p = s->p;
    double *theta = lc_pool_copy(run->pool, s->mu, s->classes * p, sizeof *theta);
    f->done = theta && (is_wide(problem) && f->rho > 0 ? solve_wide : solve_tall)(f, theta, run);
    if (!f->done)
        return LC_GAVE_UP;

    /* Step 4. Each w has the bias in its place 0; the last term moves that back from the mean. */
    for (size_t k = 0; k < s->classes; k++) {
        double *w = theta + k * p;
        lc_scale(p, problem->mass - (double)s->classes, w); /* from S⁻¹ to Σ⁻¹ */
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
                             .fits = fits,
                             .state_size = sizeof(fisher),
                             .set = set,
                             .iterate = iterate};
