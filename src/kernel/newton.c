/* Least squares and logistic regression with a kernel, by Newton's method. (Without the bias:
 * Rasmussen and Williams, Gaussian Processes for Machine Learning, sections 3.4 and 3.5.)
 *
 * At the optimum each β equals its row's pull, −C ∂ℓ/∂y, and Σ β = 0. Let r = β − pull, and let
 * H = SS' be the Hessian of the losses in the scores y = Kβ + b. A step solves
 *
 *     Δβ + H (KΔβ + Δb) = −r,   Σ (β + Δβ) = 0.
 *
 * With Δβ = Sz − r the equations are symmetric, and no eigenvalue is below 1:
 *
 *     (I + S'KS) z + S'1 Δb = S'K r.
 *
 * For least squares H is constant, so that one step would do if it were exact. Inexact steps leave
 * a usable point whenever the time runs out. */
#include <float.h>

#include "kernel/newton_system.h"

#include "linalg/vector.h"

enum {
    MOST_STEPS = 300,
    MOST_HALVINGS = 60,
    PATIENCE = 5, /* steps without progress */
    SMALL = 1000  /* so few rows are polished, whatever the tolerance */
};

/* The share of the last step's gain that the next one's equations may leave unsolved. */
static const double FORCING = 1e-3;

/* A gap is a square, so at this one the scores have about twelve digits. */
static const double POLISHED = 1e-24;

typedef struct {
    lc_kernel_solve *solve;
    lc_newton_system system;
    size_t n, width, size;
    double *r, *z, *rhs;
    double *beta, *f, *bias; /* a trial point */
    double *d_beta, *d_f, *d_bias;
    double objective, gap, best_gap, gain;
    size_t idle;
} newton;

/* ---- r and S ---- */

static void differentiate_softmax(newton *s, size_t i) {
    const lc_kernel_solve *solve = s->solve;
    const size_t n = s->n, own = solve->problem.posed->label[i];
    const double cap = lc_cap(solve->problem.posed, i);
    double *p = s->bias, highest = -INFINITY, sum = 0, wrong = 0;
    for (size_t k = 0; k < s->width; k++)
        highest = fmax(highest, p[k] = solve->f[k * n + i] + solve->bias[k]);
    for (size_t k = 0; k < s->width; k++)
        sum += p[k] = exp(p[k] - highest);
    for (size_t k = 0; k < s->width; k++) {
        p[k] /= sum;
        wrong += k == own ? 0 : p[k];
        s->r[k * n + i] = solve->beta[k * n + i] + cap * p[k];
        s->system.root[k * n + i] = sqrt(cap * p[k]);
    }
    s->r[own * n + i] = solve->beta[own * n + i] - cap * wrong;
}

static void differentiate(newton *s) {
    const lc_kernel_solve *solve = s->solve;
    const lc_kernel_problem *problem = &solve->problem;
    const lc_loss *loss = problem->loss == LC_DUAL_SQUARED ? &lc_squared_loss : &lc_logistic_loss;
    for (size_t i = 0; s->system.coupled > 1 && i < s->n; i++)
        differentiate_softmax(s, i);
    for (size_t e = 0; s->system.coupled == 1 && e < s->size; e++) {
        const size_t i = e % s->n, k = e / s->n;
        const double t = lc_target(problem, i, k), cap = lc_cap(problem->posed, i);
        double margin = t * (solve->f[e] + solve->bias[k]), value, a, curvature;
        loss->terms(1, &margin, &value, &a, &curvature);
        s->r[e] = solve->beta[e] - cap * t * a;
        s->system.root[e] = sqrt(cap * curvature);
    }
}

/* ---- The step ---- */

/* d_bias = −Σ (sign β + v), for each vector. */
static void sum_against(newton *s, double sign, const double *v) {
    for (size_t k = 0; k < s->width; k++) {
        long double sum = 0;
        for (size_t e = k * s->n; e < (k + 1) * s->n; e++)
            sum -= (long double)sign * s->solve->beta[e] + v[e];
        s->d_bias[k] = (double)sum;
    }
}

/* Δβ += Sz, and Δf = KΔβ. Spoils z. */
static bool extend_direction(newton *s) {
    lc_apply_root(&s->system, false, s->z);
    lc_axpy(s->size, 1, s->z, s->d_beta);
    return lc_kernel_apply(s->solve->memo->matrix, lc_team_of(s->solve), s->width, s->d_beta,
                           s->d_f);
}

/* Where H is large Sz nearly cancels r, so the first guess at z is r / S there. Then it is moved to
 * meet Σ (β + Δβ) = 0. */
static void guess(newton *s) {
    const double *length = s->solve->problem.length, *root = s->system.root;
    const double small = 1 / fmax(DBL_MIN, lc_dot(s->n, length, length));
    for (size_t e = 0; e < s->size; e++)
        s->z[e] = s->d_f[e] = s->r[e] * root[e] / (root[e] * root[e] + small);
    lc_apply_root(&s->system, false, s->d_f);
    lc_copy(s->size, s->r, s->d_beta);
    lc_scale(s->size, -1, s->d_beta);
    lc_axpy(s->size, -1, s->r, s->d_f);
    sum_against(s, 1, s->d_f);
    lc_raise_sums(&s->system, s->d_bias, s->z);
}

static bool find_direction(newton *s, double enough) {
    lc_newton_system *system = &s->system;
    lc_newton_system_update(system);
    guess(s);
    lc_copy(s->size, s->z, s->rhs);
    if (!extend_direction(s))
        return false;
    lc_apply_root(system, true, s->d_f); /* what the guess leaves: −z − S'KΔβ */
    lc_axpy(s->size, 1, s->d_f, s->rhs);
    lc_scale(s->size, -1, s->rhs);
    if (!lc_newton_system_solve(system, s->rhs, enough, s->z) || !extend_direction(s))
        return false;

    lc_copy(s->size, s->d_f, s->z); /* the sum of the first equations gives Δb */
    lc_apply_root(system, true, s->z);
    lc_apply_root(system, false, s->z);
    lc_axpy(s->size, 1, s->r, s->z);
    sum_against(s, -1, s->z);
    lc_solve_for_bias(system, s->d_bias);
    if (system->coupled > 1)
        lc_subtract_mean(s->width, 1, s->d_bias);
    return true;
}

static void add(size_t count, const double *x, double length, const double *d, double *out) {
    for (size_t e = 0; e < count; e++)
        out[e] = x[e] + length * d[e];
}

/* Halves the step until the objective is no higher, as far as rounding lets it be known. */
static bool search_line(newton *s) {
    lc_kernel_solve *solve = s->solve;
    double noise = s->objective;
    for (size_t k = 0; k < s->width; k++)
        noise += pow(lc_dual_mass(&solve->problem, solve->beta + k * s->n), 2);
    for (int halvings = 0; halvings < MOST_HALVINGS; halvings++) {
        const double length = ldexp(1, -halvings);
        add(s->size, solve->beta, length, s->d_beta, s->beta);
        add(s->size, solve->f, length, s->d_f, s->f);
        add(s->width, solve->bias, length, s->d_bias, s->bias);
        const double objective = lc_kernel_objective(&solve->problem, s->beta, s->bias, s->f);
        if (objective <= s->objective + 16 * DBL_EPSILON * fmin(noise, 1e8 * s->objective)) {
            lc_copy(s->size, s->beta, solve->beta);
            lc_copy(s->size, s->f, solve->f);
            lc_copy(s->width, s->bias, solve->bias);
            s->gain = fabs(s->objective - objective);
            return true;
        }
    }
    return false;
}

static double goal(const newton *s) {
    const double tol = s->solve->driver.options->fit.tol;
    return s->n <= SMALL ? fmin(tol, POLISHED) : tol / 2;
}

static lc_step step(void *context) {
    newton *s = context;

    const double least = goal(s) * s->objective / 10;
    differentiate(s);
    if (!find_direction(s, fmax(least, FORCING * fmin(s->gain, s->gap * s->objective))))
        return LC_GAVE_UP;
    return search_line(s) ? LC_STEPPED : LC_STOPPED;
}

/* ---- When to stop. The check's formula serves for an estimate, with the solver's own f. ---- */

static lc_verdict judge(newton *s) {
    const lc_kernel_solve *solve = s->solve;
    const lc_verdict verdict = lc_kernel_check(&solve->problem, solve->beta, solve->bias, solve->f,
                                               solve->driver.options->fit.tol);
    s->objective = verdict.objective;
    s->gap = verdict.gap;
    return verdict;
}

static void observe(void *context) {
    newton *s = context;
    const lc_kernel_solve *solve = s->solve;
    if (lc_kernel_trace_is_due(solve))
        lc_kernel_trace(s->solve,
                        lc_kernel_objective(&solve->problem, solve->beta, solve->bias, solve->f),
                        LC_NO_ROW, LC_NO_ROW);
}

static lc_step assess(void *context) {
    newton *s = context;
    const bool optimal = judge(s).status == LC_OPTIMAL;
    const bool progress = s->gap < s->best_gap / 2 || s->gain > sqrt(DBL_EPSILON) * s->objective;
    s->idle = progress ? 0 : s->idle + 1;
    s->best_gap = fmin(s->best_gap, s->gap);
    return s->gap <= goal(s) || s->idle >= (optimal ? 1 : PATIENCE) ? LC_STOPPED : LC_STEPPED;
}

/* The solver's f gathers rounding from step to step. If the check refuses, its f is a new start. */
static bool run(newton *s, lc_error *error) {
    lc_kernel_solve *solve = s->solve;
    lc_driver *driver = &solve->driver;
    const lc_method method = {"newton", MOST_STEPS, true, &s->gap, step, observe, assess};
    lc_solver_list_add(&solve->solvers, method.name);
    judge(s);
    for (size_t round = 0; round < PATIENCE; round++) {
        s->gain = s->best_gap = INFINITY;
        s->idle = 0;
        if (lc_drive(driver, &method, s) == LC_GAVE_UP && !lc_driver_excuses(driver, error))
            return false;
        if (!lc_kernel_scores(&solve->problem, lc_team_of(solve), solve->problem.points,
                              solve->beta, solve->f)) {
            solve->verdict = lc_no_verdict();
            return lc_driver_excuses(driver, error);
        }
        solve->verdict = judge(s);
        if (solve->verdict.status == LC_OPTIMAL || driver->reason)
            return lc_may_continue(driver->options, error);
    }
    driver->reason = "the scores are sums of terms so large that rounding hides the optimum";
    return true;
}

bool lc_solve_kernel_newton(lc_kernel_solve *solve, lc_error *error) {
    const size_t n = solve->problem.points.count, width = solve->problem.posed->width;
    newton s = {.solve = solve, .n = n, .width = width, .size = n * width};
    lc_pool pool = {0};
    double **vectors[] = {&s.r, &s.z, &s.rhs, &s.beta, &s.f, &s.d_beta, &s.d_f};
    for (size_t v = 0; v < LC_COUNT(vectors); v++)
        *vectors[v] = LC_NEW(&pool, double, s.size);
    s.bias = LC_NEW(&pool, double, width);
    s.d_bias = LC_NEW(&pool, double, width);
    const bool ok = lc_newton_system_start(&s.system, solve) && !pool.failed
                        ? run(&s, error)
                        : lc_fail_memory(error);
    lc_newton_system_free(&s.system);
    lc_pool_free(&pool);
    return ok;
}
