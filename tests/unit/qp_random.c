/* Thousands of small QPs whose outcome is known by construction: a solution with its multipliers,
 * a contradiction or a ray is planted first, and the data are built around it. */
#include <math.h>
#include <string.h>

#include "../support/check.h"
#include "../support/sample.h"
#include "base/random.h"
#include "solver/qp_result.h"

enum { SMALL_N = 24, LARGE_N = 50, MAX_N = 56, MAX_ROWS = 4 * MAX_N };

typedef struct {
    gsl_rng *rng;
    size_t seed, n, m, equalities; /* the equalities are the last of the m rows */
    size_t blocks;                 /* no row joins variables whose numbers differ modulo this */
    double Q[MAX_N * MAX_N], c[MAX_N], A[MAX_ROWS * MAX_N], b[MAX_ROWS], lb[MAX_N], ub[MAX_N];
    double x[MAX_N], ray[MAX_N]; /* the ray is 0 unless the problem is unbounded */
    double start[MAX_N];
    bool large; /* and without a start, so that the interior-point method takes it */
    lc_status status;
    double objective, objective_unit;
} planted;

static size_t below(planted *p, size_t count) {
    return gsl_rng_uniform_int(p->rng, count);
}

static double grid(planted *p, size_t reach) {
    return (double)below(p, 2 * reach + 1) - (double)reach;
}

static double dot(const double *a, const double *b, size_t n) {
    double sum = 0;
    for (size_t j = 0; j < n; j++)
        sum += a[j] * b[j];
    return sum;
}

/* Small integers, often zeros, with row·ray = slope. The ray's first entry is 1. */
static void draw_row(planted *p, double *row, double slope) {
    const size_t sparsity = 1 + below(p, 4);
    const size_t block = below(p, p->blocks);
    for (size_t j = 0; j < p->n; j++)
        row[j] = j % p->blocks != block || below(p, sparsity) ? 0 : grid(p, 3);
    if (p->status == LC_UNBOUNDED)
        row[0] += slope - dot(row, p->ray, p->n);
}

static void plant_objective(planted *p) {
    const size_t n = p->n;
    const size_t rank = below(p, 3) ? below(p, n + 3) : 0;
    for (size_t r = 0; r < rank; r++) {
        double row[MAX_N] = {0};
        draw_row(p, row, 0);
        for (size_t k = 0; k < n * n; k++)
            p->Q[k] += row[k / n] * row[k % n];
    }
    for (size_t j = 0; j < n; j++)
        p->c[j] = -dot(p->Q + j * n, p->x, n);
}

/* Most rows are active at x, many of those with a multiplier of 0, and some are multiples. */
static void plant_rows(planted *p) {
    const size_t n = p->n;
    for (size_t i = 0; i < p->m; i++) {
        double *row = p->A + i * n;
        const bool equality = i + p->equalities >= p->m;
        draw_row(p, row, equality ? 0 : -(double)below(p, 2));
        const double *twin = p->A + below(p, i + 1) * n;
        const double factor = grid(p, 2);
        if (below(p, 4) == 0 && dot(twin, p->ray, n) == 0)
            for (size_t j = 0; j < n; j++)
                row[j] = factor * twin[j];
        const bool active = equality || below(p, 3);
        const double y = equality ? grid(p, 2) : (double)(active * below(p, 3));
        p->b[i] = dot(row, p->x, n) + (active ? 0 : 1 + (double)below(p, 3));
        for (size_t j = 0; j < n; j++)
            p->c[j] -= y * row[j];
    }
}

static void plant_bounds(planted *p) {
    for (size_t j = 0; j < p->n; j++) {
        p->lb[j] = below(p, 2) || p->ray[j] < 0 ? -INFINITY : p->x[j] - (double)below(p, 2);
        p->ub[j] = below(p, 2) || p->ray[j] > 0 ? INFINITY : p->x[j] + (double)below(p, 2);
        p->c[j] += (p->lb[j] == p->x[j] ? (double)below(p, 3) : 0);
        p->c[j] -= (p->ub[j] == p->x[j] ? (double)below(p, 3) : 0);
    }
}

/* The first row becomes the opposite of a sum of others, less a little. */
static void plant_contradiction(planted *p) {
    for (size_t j = 0; j < p->n; j++)
        p->A[j] = 0;
    p->b[0] = below(p, 2) ? -1 : -1e-6;
    for (size_t i = 1; i < p->m; i++) {
        const double weight = (double)below(p, 2);
        for (size_t j = 0; j < p->n; j++)
            p->A[j] -= weight * p->A[i * p->n + j];
        p->b[0] -= weight * p->b[i];
    }
}

static void plant(planted *p) {
    const size_t n = p->n =
        p->large ? LARGE_N + below(p, MAX_N - LARGE_N) : 1 + below(p, below(p, 8) ? 7 : SMALL_N);
    p->m = below(p, 4 * n) + (p->status == LC_INFEASIBLE);
    p->equalities = below(p, 2) * below(p, 1 + lc_min(p->m, n));
    p->blocks = below(p, 3) ? 1 : 2 + below(p, 2);
    const bool at_origin = below(p, 8) == 0; /* then most right-hand sides are 0 */
    for (size_t j = 0; j < n; j++) {
        p->x[j] = !at_origin && below(p, 3) ? grid(p, 4) : 0;
        if (p->status == LC_UNBOUNDED)
            p->ray[j] = j ? grid(p, 1) : 1;
    }
    plant_objective(p);
    plant_rows(p);
    plant_bounds(p);
    if (p->status == LC_INFEASIBLE)
        plant_contradiction(p);
    if (p->status == LC_UNBOUNDED)
        p->c[0] -= 1 + dot(p->c, p->ray, n);
    for (size_t j = 0; j < n; j++)
        p->objective += p->x[j] * (dot(p->Q + j * n, p->x, n) / 2 + p->c[j]);
}

typedef struct {
    double decades; /* on either side of 1 */
    bool exact;     /* powers of two; others round every number, so that ties become near ties */
} units;

static double draw_unit(planted *p, units u) {
    const double power = u.decades * log2(10) * (2 * gsl_rng_uniform(p->rng) - 1);
    return exp2(u.exact ? round(power) : power);
}

static void change_units(planted *p, units u) {
    const size_t n = p->n;
    double unit[MAX_N] = {0};
    p->objective_unit = draw_unit(p, u);
    for (size_t j = 0; j < n; j++) {
        unit[j] = draw_unit(p, u);
        p->c[j] *= unit[j] * p->objective_unit;
        p->x[j] /= unit[j];
        p->start[j] /= unit[j];
        p->lb[j] /= unit[j];
        p->ub[j] /= unit[j];
    }
    for (size_t k = 0; k < n * n; k++)
        p->Q[k] *= unit[k / n] * unit[k % n] * p->objective_unit;
    for (size_t i = 0; i < p->m; i++) {
        const double row_unit = draw_unit(p, u);
        p->b[i] *= row_unit;
        for (size_t j = 0; j < n; j++)
            p->A[i * n + j] *= row_unit * unit[j];
    }
}

/* The seed decides the outcome, and whether the start is the origin or a random point. */
static void draw(planted *p, size_t seed, bool large, lc_pool *pool) {
    static const lc_status outcomes[] = {LC_OPTIMAL, LC_INFEASIBLE, LC_UNBOUNDED};
    *p = (planted){.rng = lc_random_new(pool, seed),
                   .seed = seed,
                   .large = large,
                   .status = outcomes[seed % LC_COUNT(outcomes)],
                   .objective_unit = 1};
    plant(p);
    for (size_t j = 0; seed % 2 && j < p->n; j++)
        p->start[j] = p->x[j] * grid(p, 2);
}

static lc_qp *pose(const planted *p) {
    const size_t m = p->m - p->equalities;
    const lc_qp_arrays arrays = {p->n, m,    p->equalities,   p->Q,     p->c,  0,
                                 p->A, p->b, p->A + m * p->n, p->b + m, p->lb, p->ub};
    lc_error error;
    lc_qp *qp = lc_qp_new(&arrays, &error);
    if (!qp)
        fail_msg("seed %zu: %s", p->seed, error.message);
    return qp;
}

typedef struct {
    lc_status status;
    size_t iterations;
    double objective; /* in the planted units */
    bool by_interior;
} outcome;

/* Fails on any outcome but the planted one and `limit`. */
static outcome solve(const planted *p) {
    const size_t seed = p->seed;
    lc_qp *qp = pose(p);
    lc_qp_result *result = lc_qp_solve(qp, p->large ? NULL : p->start, NULL, NULL);
    require(result);
    const outcome found = {lc_qp_status(result), lc_qp_iterations(result),
                           lc_qp_objective(result) / p->objective_unit,
                           strcmp(result->solver, "interior-point") == 0};
    lc_qp_result_free(result);
    lc_qp_free(qp);
    require(found.status == p->status || found.status == LC_LIMIT);
    if (found.status == LC_OPTIMAL)
        require(fabs(found.objective - p->objective) <= 1e-9 * fmax(1, fabs(p->objective)));
    return found;
}

/* A twin takes the very same steps. */
static void powers_of_two_change_nothing(void **state) {
    (void)state;
    for (size_t seed = 0; seed < trials(10000); seed++) {
        lc_pool pool = {0};
        planted p;
        draw(&p, seed, false, &pool);
        const outcome plain = solve(&p);
        change_units(&p, (units){12, true});
        const outcome twin = solve(&p);
        require(plain.status == p.status && twin.status == p.status);
        require(twin.iterations == plain.iterations);
        require(p.status != LC_OPTIMAL || twin.objective == plain.objective);
        lc_pool_free(&pool);
    }
}

static void other_factors_only_round(void **state) {
    (void)state;
    const size_t draws = trials(4000);
    size_t limits = 0;
    for (size_t seed = 0; seed < draws; seed++) {
        lc_pool pool = {0};
        planted p;
        draw(&p, seed, false, &pool);
        change_units(&p, (units){seed % 5 ? 12 : 0.5, false});
        limits += solve(&p).status == LC_LIMIT;
        lc_pool_free(&pool);
    }
    print_message("%zu of %zu ended at a limit\n", limits, draws);
    assert_true(limits <= draws / 1000);
}

/* The interior-point method finishes most that have a solution, and hands on all the others. */
static void large_problems_in_any_units(void **state) {
    (void)state;
    size_t solvable = 0;
    size_t finished = 0;
    for (size_t seed = 0; seed < trials(90); seed++) {
        lc_pool pool = {0};
        planted p;
        draw(&p, seed, true, &pool);
        const outcome plain = solve(&p);
        change_units(&p, (units){12, true});
        const outcome twin = solve(&p);
        require(plain.status == p.status && twin.status == p.status);
        require(twin.iterations == plain.iterations);
        draw(&p, seed, true, &pool);
        change_units(&p, (units){12, false});
        require(solve(&p).status == p.status);
        solvable += p.status == LC_OPTIMAL;
        finished += plain.by_interior;
        lc_pool_free(&pool);
    }
    print_message("the interior-point method finished %zu of %zu\n", finished, solvable);
    assert_true(4 * finished >= 3 * solvable);
}

static void limits_and_traces_in_the_interior(void **state) {
    (void)state;
    const size_t seed = 0;
    lc_pool pool = {0};
    planted p;
    draw(&p, seed, true, &pool);
    const outcome plain = solve(&p);
    require(plain.by_interior);
    lc_qp *qp = pose(&p);
    lc_options *options = options_of("");
    options->fit.keep_trace = true;
    lc_qp_result *traced = lc_qp_solve(qp, NULL, options, NULL);
    size_t events = 0;
    for (const lc_qp_event *event = traced->trace; event; event = event->next)
        require(event->phase == 0 && event->iteration == events++);
    require(events == plain.iterations + 1 && lc_qp_objective(traced) == plain.objective);
    options->fit.max_iter = 2;
    lc_qp_result *limited = lc_qp_solve(qp, NULL, options, NULL);
    require(lc_qp_status(limited) == LC_LIMIT && lc_qp_iterations(limited) == 2);
    lc_qp_result_free(limited);
    lc_qp_result_free(traced);
    lc_options_free(options);
    lc_qp_free(qp);
    lc_pool_free(&pool);
}

/* More iterations never lose a feasible point, nor raise its objective. */
static void a_limit_returns_the_best_point(void **state) {
    (void)state;
    for (size_t seed = 0; seed < trials(600); seed++) {
        lc_pool pool = {0};
        planted p;
        draw(&p, seed, false, &pool);
        change_units(&p, (units){12, true});
        lc_qp *qp = pose(&p);
        lc_options *options = options_of("");
        double best = INFINITY;
        for (bool limited = true; limited;) {
            options->fit.max_iter++;
            lc_qp_result *result = lc_qp_solve(qp, p.start, options, NULL);
            limited = lc_qp_status(result) == LC_LIMIT;
            if (limited && (result->verdict.feasible || isfinite(best))) {
                const double objective = lc_qp_objective_at(qp, lc_qp_x(result));
                require(result->verdict.feasible && objective == lc_qp_objective(result));
                require(objective / p.objective_unit <= best + 1e-9 + 1e-13 * fabs(best));
                best = objective / p.objective_unit;
            }
            require(!limited || lc_qp_iterations(result) == options->fit.max_iter);
            lc_qp_result_free(result);
        }
        lc_options_free(options);
        lc_qp_free(qp);
        lc_pool_free(&pool);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(powers_of_two_change_nothing),
                                       cmocka_unit_test(other_factors_only_round),
                                       cmocka_unit_test(large_problems_in_any_units),
                                       cmocka_unit_test(limits_and_traces_in_the_interior),
                                       cmocka_unit_test(a_limit_returns_the_best_point)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
