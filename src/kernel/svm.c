/* The kernel SVM, in rounds of three phases. Most problems need one round.
 *
 *  1. The decomposition method finds, in single precision, which rows are near the margin.
 *  2. The active-set method solves the problem of those rows exactly.
 *  3. The check computes all scores afresh. If it refuses, they are where the next round starts. */
#include <float.h>
#include <gsl/gsl_sort_double.h>

#include "kernel/active_set.h"
#include "kernel/decomposition.h"
#include "kernel/solve.h"
#include "linalg/vector.h"

enum {
    SMALL = 400,      /* up to so many rows, the active-set method takes them all from the start */
    SPARE_ROWS = 128, /* it is given at least so many more than seem to need it */
    MOST_VIOLATORS = 1024,
    ROWS_PER_STEP = 32,  /* the decomposition is given one step for so many rows, */
    LEAST_STEPS = 30,    /* and this many more */
    STEPS_PER_ROW = 100, /* of the active-set method, beyond which it is taken to cycle */
    PATIENCE = 3         /* rounds without progress */
};

/* The rows' disagreement on the bias at which the sets are nearly right. */
static const double SETS_FOUND = 2e-3;

/* A row this far on its own side of the margin will hardly cross it in the finish. */
static const double NEAR = 1e-2;

/* Single precision leaves no digit of a score whose terms are much larger than this. */
static const double LARGEST_TERM = 1e5;

/* Nor does it hold kernels whose √Kᵢᵢ are beyond this or its inverse. */
static const double SINGLE_RANGE = 1e12;

typedef struct {
    lc_kernel_solve *solve;
    lc_dual dual;
    size_t capacity; /* the most rows whose matrix and factor fit */
    double tolerance;
    double *scratch;

    lc_decomposition decomposition;
    lc_kernel_active_set finish;
    size_t *rows; /* of the finish, first of all rows */
} svm;

static void set_bounds(svm *s, double most) {
    const lc_kernel_problem *problem = &s->solve->problem;
    const bool squared = problem->loss == LC_DUAL_SQUARED_HINGE;
    for (size_t i = 0; i < s->dual.count; i++) {
        const double cap = lc_cap(problem->posed, i), t = problem->posed->t[i];
        const double bound = fmin(squared ? INFINITY : cap, fmax(most, fabs(s->dual.beta[i])));
        s->dual.low[i] = fmin(0, t * bound);
        s->dual.high[i] = fmax(0, t * bound);
        s->dual.ridge[i] = squared ? 1 / (2 * cap) : 0;
    }
}

/* Turns f into g, or g into f. */
static void convert(const svm *s, const double *from, double *to) {
    for (size_t i = 0; i < s->dual.count; i++)
        to[i] = s->solve->problem.posed->t[i] - s->dual.ridge[i] * s->dual.beta[i] - from[i];
}

/* What the free rows want, trusting short rows more, whose scores are rounded less. Without free
 * rows, any bias in a range is optimal. */
static double best_bias(const svm *s) {
    const double *length = s->solve->problem.length;
    const double mass = lc_dual_mass(&s->solve->problem, s->dual.beta);
    long double sum = 0, weights = 0;
    for (size_t i = 0; i < s->dual.count; i++) {
        const long double noise = 1 + length[i] * mass;
        sum += lc_is_free(&s->dual, i) ? s->dual.g[i] / (noise * noise) : 0;
        weights += lc_is_free(&s->dual, i) ? 1 / (noise * noise) : 0;
    }
    const lc_bias_range range = lc_dual_bias_range(&s->dual);
    return weights > 0 ? (double)(sum / weights) : (range.low + range.high) / 2;
}

static size_t count_free(const svm *s) {
    size_t count = 0;
    for (size_t i = 0; i < s->dual.count; i++)
        count += lc_is_free(&s->dual, i);
    return count;
}

static void trace(svm *s, size_t entered, size_t left) {
    const double bias = best_bias(s);
    convert(s, s->dual.g, s->scratch);
    lc_kernel_trace(s->solve,
                    lc_kernel_objective(&s->solve->problem, s->dual.beta, &bias, s->scratch),
                    entered, left);
}

/* ---- Phase 1 ---- */

static lc_step step_decomposition(void *context) {
    return lc_decomposition_step(&((svm *)context)->decomposition);
}

static void observe_decomposition(void *context) {
    svm *s = context;
    if (lc_kernel_trace_is_due(s->solve) && !s->decomposition.shrunken)
        trace(s, LC_NO_ROW, LC_NO_ROW);
}

static lc_step decompose(svm *s) {
    lc_kernel_solve *solve = s->solve;
    const lc_kernel_problem *problem = &solve->problem;
    const double longest = lc_largest(s->dual.count, problem->length);
    lc_kernel_memo *memo = solve->memo;
    if (longest > SINGLE_RANGE || longest < 1 / SINGLE_RANGE)
        return LC_STOPPED;
    if (!memo->cache &&
        !(memo->cache = lc_cache_new(problem->kernel, problem->points, solve->bytes / 2,
                                     solve->threads, &memo->pool)))
        return LC_GAVE_UP;
    s->decomposition = (lc_decomposition){.dual = s->dual,
                                          .kernel = problem->kernel,
                                          .points = problem->points,
                                          .cache = memo->cache,
                                          .team = lc_team_of(solve),
                                          .spare_bytes = solve->bytes / 2,
                                          .tolerance = s->tolerance};
    const lc_method method = {.name = "decomposition",
                              .max_iter = LEAST_STEPS + s->dual.count / ROWS_PER_STEP,
                              .step = step_decomposition,
                              .observe = observe_decomposition};
    lc_solver_list_add(&solve->solvers, method.name);
    set_bounds(s, LARGEST_TERM / (longest * longest));
    const lc_step step = lc_decomposition_start(&s->decomposition)
                             ? lc_drive(&solve->driver, &method, s)
                             : LC_GAVE_UP;
    const bool whole = lc_decomposition_end(&s->decomposition);
    set_bounds(s, INFINITY);
    return whole ? step : LC_GAVE_UP;
}

/* ---- Phase 2 ---- */

/* Sorts the rows: the free ones, and then by how far they are on the wrong side of the margin.
 * Returns how many the finish takes. */
static size_t choose_rows(svm *s) {
    const lc_dual *dual = &s->dual;
    const double bias = best_bias(s);
    const size_t free_count = count_free(s);
    size_t near = 0;
    for (size_t i = 0; i < dual->count; i++) {
        const double pull = dual->g[i] - bias;
        s->scratch[i] = lc_is_free(dual, i) ? -1 - fabs(pull) : lc_can_rise(dual, i) ? -pull : pull;
        s->rows[i] = i;
        near += s->scratch[i] < NEAR;
    }
    const size_t wanted = lc_min(near, free_count + MOST_VIOLATORS) + SPARE_ROWS;
    const size_t count = lc_min(lc_max(wanted, SMALL), lc_min(s->capacity, dual->count));
    if (count < dual->count)
        gsl_sort_index(s->rows, s->scratch, 1, dual->count);
    return count;
}

static lc_step step_finish(void *context) {
    svm *s = context;
    return lc_kernel_active_set_step(&s->finish, s->scratch);
}

static void copy_back(svm *s) {
    for (size_t r = 0; r < s->finish.dual.count; r++) {
        s->dual.beta[s->rows[r]] = s->finish.dual.beta[r];
        s->dual.g[s->rows[r]] = s->finish.dual.g[r];
    }
}

/* The objective is known only where the finish has all the rows. */
static void observe_finish(void *context) {
    svm *s = context;
    if (!lc_kernel_trace_is_due(s->solve) || s->finish.dual.count < s->dual.count)
        return;
    copy_back(s);
    trace(s, s->finish.entered, s->finish.left);
}

static bool pose_finish(svm *s, bool rounded, lc_pool *pool) {
    const lc_kernel_problem *problem = &s->solve->problem;
    const lc_team team = lc_team_of(s->solve);
    const size_t count = choose_rows(s);
    const lc_points points = lc_points_among(problem->points, s->rows, count, pool);
    const lc_dual dual = lc_dual_among(&s->dual, s->rows, count, pool);
    double *k = LC_NEW(pool, double, count *count), *length = LC_NEW(pool, double, count);
    double *outside = lc_pool_copy(pool, s->dual.beta, s->dual.count, sizeof *outside);
    if (pool->failed || !lc_kernel_square(problem->kernel, team, points, k))
        return false;
    for (size_t r = 0; r < count; r++) {
        k[r * count + r] += dual.ridge[r];
        length[r] = problem->length[s->rows[r]];
        outside[s->rows[r]] = 0;
    }
    if (rounded && !lc_kernel_scores(problem, team, points, outside, dual.g))
        return false;
    for (size_t r = 0; rounded && r < count; r++)
        dual.g[r] =
            problem->posed->t[s->rows[r]] - dual.g[r] - lc_dot(count, k + r * count, dual.beta);
    long double excess = 0;
    for (size_t i = 0; i < s->dual.count; i++)
        excess += s->dual.beta[i];
    s->finish = (lc_kernel_active_set){.dual = dual,
                                       .k = k,
                                       .length = length,
                                       .other_mass = lc_dual_mass(problem, outside),
                                       .excess = (double)excess};
    return lc_kernel_active_set_start(&s->finish, team, pool);
}

/* Takes the ray, if the check accepts it as a certificate. It is scaled in place. */
static bool accept_ray(svm *s, double *ray) {
    const size_t n = s->dual.count;
    long double mass[2] = {0, 0};
    for (size_t i = 0; i < n; i++)
        mass[ray[i] > 0] += fabs(ray[i]);
    for (size_t i = 0; i < n; i++)
        ray[i] = (double)(ray[i] / (2 * mass[ray[i] > 0]));
    if (!lc_kernel_proves_infeasible(&s->solve->problem, ray, &s->solve->driver.deadline))
        return false;
    lc_copy(n, ray, s->dual.beta);
    s->solve->verdict = lc_no_verdict();
    s->solve->verdict.status = LC_INFEASIBLE;
    return true;
}

/* `rounded` says that g is known only to single precision. */
static lc_step finish(svm *s, bool rounded) {
    lc_pool pool = {0};
    lc_step step = LC_GAVE_UP;
    double *ray = LC_NEW(&pool, double, s->dual.count);
    if (pose_finish(s, rounded, &pool)) {
        const lc_method method = {.name = "active-set",
                                  .max_iter = STEPS_PER_ROW * s->finish.dual.count,
                                  .step = step_finish,
                                  .observe = observe_finish};
        lc_solver_list_add(&s->solve->solvers, method.name);
        step = lc_drive(&s->solve->driver, &method, s);
        copy_back(s);
    }
    for (size_t r = 0; step == LC_FOUND_INFEASIBLE && r < s->finish.dual.count; r++)
        ray[s->rows[r]] = s->scratch[r];
    if (step == LC_FOUND_INFEASIBLE)
        accept_ray(s, ray);
    lc_pool_free(&pool);
    return step;
}

/* ---- Phase 3 ---- */

static bool check(svm *s) {
    lc_kernel_solve *solve = s->solve;
    const lc_kernel_problem *problem = &solve->problem;
    const bool scored =
        lc_kernel_scores(problem, lc_team_of(solve), problem->points, solve->beta, solve->f);
    if (scored)
        convert(s, solve->f, s->dual.g);
    *solve->bias = best_bias(s);
    solve->verdict = scored ? lc_kernel_check(problem, solve->beta, solve->bias, solve->f,
                                              solve->driver.options->fit.tol)
                            : lc_no_verdict();
    lc_kernel_trace(solve, solve->verdict.objective, LC_NO_ROW, LC_NO_ROW);
    const lc_bias_range range = lc_dual_bias_range(&s->dual);
    const double noise =
        64 * DBL_EPSILON *
        (1 + lc_largest(s->dual.count, problem->length) * lc_dual_mass(problem, solve->beta));
    if (solve->verdict.status == LC_OPTIMAL && range.high - range.low > noise) {
        solve->verdict.bias_interval[0] = range.low;
        solve->verdict.bias_interval[1] = range.high;
    }
    return scored;
}

/* ---- The rounds ---- */

/* Equal rows of opposite classes are the commonest bar to a hard margin, and the plainest proof.
 * Sorting by any one function of the rows brings them together. */
static bool find_twins(svm *s) {
    const lc_kernel_problem *problem = &s->solve->problem;
    const lc_matrix *x = problem->points.x;
    const size_t n = s->dual.count;
    double *key = s->scratch;
    for (size_t i = 0; i < n; i++) {
        const lc_entries row = lc_entries_of(x, lc_point(problem->points, i));
        key[i] = 0;
        for (size_t e = 0; e < row.count; e++)
            key[i] += row.values[e] / (M_PI + (double)lc_entry_column(row, e));
    }
    gsl_sort_index(s->rows, key, 1, n);
    for (size_t r = 1; r < n; r++) {
        const size_t i = s->rows[r - 1], j = s->rows[r];
        if (key[i] != key[j] || problem->posed->t[i] == problem->posed->t[j] ||
            lc_kernel_distance(problem->kernel, x, lc_point(problem->points, i), x,
                               lc_point(problem->points, j)) > 0)
            continue;
        lc_zero(n, key);
        key[i] = problem->posed->t[i];
        key[j] = problem->posed->t[j];
        return accept_ray(s, key);
    }
    return false;
}

static double dual_objective(const svm *s) {
    long double sum = 0;
    for (size_t i = 0; i < s->dual.count; i++)
        sum += (long double)s->dual.beta[i] * (s->solve->problem.posed->t[i] + s->dual.g[i]) / 2;
    return (double)sum;
}

/* Phases 1 and 2. Where the free rows are too many to finish with, the decomposition goes on alone,
 * and each check's scores give it new digits. */
static lc_step improve(svm *s, bool first) {
    const bool decomposes = s->dual.count > SMALL && (first || count_free(s) > s->capacity);
    const lc_step step = decomposes ? decompose(s) : LC_STOPPED;
    if (step == LC_GAVE_UP || s->solve->driver.exhausted)
        return step;
    const bool converged = decomposes && s->decomposition.violation <= s->tolerance;
    if (!converged || count_free(s) <= s->capacity)
        return finish(s, decomposes);
    s->tolerance /= 100;
    return step;
}

static bool run_rounds(svm *s, lc_error *error) {
    lc_kernel_solve *solve = s->solve;
    lc_driver *driver = &solve->driver;
    double best_dual = -INFINITY, best_gap = INFINITY;
    for (size_t round = 0, idle = 0;; round++) {
        const lc_step step = improve(s, round == 0);
        if (solve->verdict.status == LC_INFEASIBLE)
            return true;
        if ((step == LC_GAVE_UP && !lc_driver_excuses(driver, error)) ||
            (!check(s) && !lc_driver_excuses(driver, error)))
            return false;
        if (solve->verdict.status == LC_OPTIMAL || lc_driver_is_exhausted(driver))
            return lc_may_continue(driver->options, error);
        const double dual = dual_objective(s), gap = solve->verdict.gap;
        const bool rose = dual - best_dual > driver->options->fit.tol * fabs(dual) / 100;
        idle = (rose && s->finish.dual.count < s->dual.count) || gap < best_gap / 2 ? 0 : idle + 1;
        best_dual = fmax(best_dual, dual);
        best_gap = fmin(best_gap, gap);
        if (step == LC_FOUND_INFEASIBLE || idle == PATIENCE) {
            driver->reason = "the scores are sums of terms so large that rounding hides the margin";
            return true;
        }
    }
}

bool lc_solve_kernel_svm(lc_kernel_solve *solve, lc_error *error) {
    const size_t n = solve->problem.points.count;
    lc_pool pool = {0};
    svm s = {.solve = solve,
             .dual = lc_dual_new(n, &pool),
             .capacity = lc_max(2 * (size_t)SMALL, (size_t)sqrt((double)solve->bytes / 2 / 16)),
             .tolerance = SETS_FOUND,
             .scratch = LC_NEW(&pool, double, n),
             .rows = LC_NEW(&pool, size_t, n)};
    s.dual.beta = solve->beta;
    bool ok = !pool.failed || lc_fail_memory(error);
    if (ok && isinf(solve->problem.posed->cost) && find_twins(&s)) {
        lc_solver_list_add(&solve->solvers, "equal-rows");
    } else if (ok) {
        set_bounds(&s, INFINITY);
        convert(&s, solve->f, s.dual.g);
        ok = run_rounds(&s, error);
    }
    lc_pool_free(&pool);
    return ok;
}
