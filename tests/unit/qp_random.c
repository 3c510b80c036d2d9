/* Thousands of small QPs whose outcome is known by construction: a solution with its multipliers,
 * a contradiction or a ray is planted first, and the data are built around it. */
#include <math.h>
#include <stdlib.h>

#include "../support/check.h"
#include "base/random.h"

enum { MAX_N = 24, MAX_ROWS = 4 * MAX_N, DRAWS = 1500 };

typedef struct {
    gsl_rng *rng;
    size_t seed, n, m, equalities; /* the equalities are the last of the m rows */
    double Q[MAX_N * MAX_N], c[MAX_N], A[MAX_ROWS * MAX_N], b[MAX_ROWS], lb[MAX_N], ub[MAX_N];
    double x[MAX_N], ray[MAX_N]; /* the ray is 0 unless the problem is unbounded */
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
    for (size_t j = 0; j < p->n; j++)
        row[j] = below(p, sparsity) ? 0 : grid(p, 3);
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
    const size_t n = p->n = 1 + below(p, below(p, 8) ? 7 : MAX_N);
    p->m = below(p, 4 * n) + (p->status == LC_INFEASIBLE);
    p->equalities = below(p, 2) * below(p, 1 + lc_min(p->m, n));
    for (size_t j = 0; j < n; j++) {
        p->x[j] = below(p, 3) ? grid(p, 4) : 0;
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

static double draw_unit(planted *p, double decades) {
    return pow(10, decades * (gsl_rng_uniform(p->rng) - 0.5));
}

/* The same problem in other units, which also rounds every number: ties become near ties. */
static void change_units(planted *p, double decades) {
    const size_t n = p->n;
    double unit[MAX_N] = {0};
    p->objective_unit = draw_unit(p, decades);
    for (size_t j = 0; j < n; j++) {
        unit[j] = draw_unit(p, decades);
        p->c[j] *= unit[j] * p->objective_unit;
        p->x[j] /= unit[j];
        p->lb[j] /= unit[j];
        p->ub[j] /= unit[j];
    }
    for (size_t k = 0; k < n * n; k++)
        p->Q[k] *= unit[k / n] * unit[k % n] * p->objective_unit;
    for (size_t i = 0; i < p->m; i++) {
        const double row_unit = draw_unit(p, decades);
        p->b[i] *= row_unit;
        for (size_t j = 0; j < n; j++)
            p->A[i * n + j] *= row_unit * unit[j];
    }
}

static bool solves_as_planted(const planted *p, const double *start) {
    const size_t m = p->m - p->equalities;
    const lc_qp_arrays arrays = {p->n, m,    p->equalities,   p->Q,     p->c,  0,
                                 p->A, p->b, p->A + m * p->n, p->b + m, p->lb, p->ub};
    lc_error error;
    lc_qp *qp = lc_qp_new(&arrays, &error);
    lc_qp_result *result = qp ? lc_qp_solve(qp, start, NULL, &error) : NULL;
    if (!result)
        fail_msg("seed %zu: %s", p->seed, error.message);
    const double objective = lc_qp_objective(result) / p->objective_unit;
    const bool right = lc_qp_status(result) == p->status &&
                       (p->status != LC_OPTIMAL ||
                        fabs(objective - p->objective) <= 1e-9 * fmax(1, fabs(p->objective)));
    if (!right)
        print_error("seed %zu, %zu x %zu: %s %.12g after %zu iterations; expected %s %.12g\n",
                    p->seed, p->m, p->n, lc_status_name(lc_qp_status(result)), objective,
                    lc_qp_iterations(result), lc_status_name(p->status), p->objective);
    lc_qp_result_free(result);
    lc_qp_free(qp);
    return right;
}

/* Every other draw starts from a random point. */
static void check_draws(lc_status status, double decades) {
    const char *asked = getenv("QP_DRAWS");
    const size_t draws = asked ? strtoul(asked, NULL, 10) : DRAWS;
    size_t wrong = 0;
    for (size_t seed = 0; seed < draws; seed++) {
        lc_pool pool = {0};
        planted p = {.rng = lc_random_new(&pool, seed), .seed = seed, .status = status};
        plant(&p);
        change_units(&p, decades);
        for (size_t j = 0; j < p.n; j++)
            p.x[j] *= grid(&p, 2);
        wrong += !solves_as_planted(&p, seed % 2 ? p.x : NULL);
        lc_pool_free(&pool);
    }
    assert_int_equal(wrong, 0);
}

static void check_outcomes(double decades) {
    check_draws(LC_OPTIMAL, decades);
    check_draws(LC_INFEASIBLE, decades);
    check_draws(LC_UNBOUNDED, decades);
}

static void integer_grids(void **state) {
    (void)state;
    check_outcomes(0);
}

static void rounded_data(void **state) {
    (void)state;
    check_outcomes(1);
}

static void units_that_differ_by_twelve_decades(void **state) {
    (void)state;
    check_outcomes(12);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(integer_grids),
                                       cmocka_unit_test(rounded_data),
                                       cmocka_unit_test(units_that_differ_by_twelve_decades)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
