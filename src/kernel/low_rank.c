/* The pivots come in blocks, so that the work is in matrix products. The largest missing entries
 * would often be neighbours that say the same, so a block is a sample in proportion to them. (After
 * Chen, Epperly, Tropp and Webber, "Randomly pivoted Cholesky", 2022.) */
#include "kernel/low_rank.h"

#include <float.h>

#include "linalg/vector.h"

enum { BLOCK = 48 };

/* Less than this share of Kᵢᵢ may be rounding. */
static const double MISSING_NOISE = 256 * DBL_EPSILON;

/* A pivot that its block has left with less than this share of what it had would magnify errors. */
static const double WORTHWHILE = 0.05;

lc_low_rank lc_low_rank_new(const lc_kernel_problem *problem, size_t most, lc_pool *pool) {
    const size_t n = problem->points.count;
    const lc_low_rank factor = {0, most, LC_NEW(pool, double, most *n), LC_NEW(pool, double, n)};
    for (size_t i = 0; factor.missing && i < n; i++)
        factor.missing[i] = problem->length[i] * problem->length[i];
    return factor;
}

/* Evenly spaced along the running sum. Returns how many differ. */
static size_t sample(size_t n, const double *missing, size_t wanted, size_t *pivots) {
    double total = 0, sum = 0;
    for (size_t i = 0; i < n; i++)
        total += missing[i];
    size_t count = 0;
    for (size_t i = 0; total > 0 && i < n && count < wanted; i++) {
        const double before = round(sum / total * (double)wanted);
        sum += missing[i];
        if (round(sum / total * (double)wanted) > before)
            pivots[count++] = i;
    }
    return count;
}

/* `rows` are the pivots' rows of K − L'L. They lie where L's next rows go. */
static void eliminate(lc_low_rank *factor, const lc_kernel_problem *problem, const size_t *pivots,
                      size_t count, double *rows) {
    const size_t n = problem->points.count, first = factor->rank;
    double had[BLOCK];
    for (size_t p = 0; p < count; p++)
        had[p] = factor->missing[pivots[p]];
    for (size_t p = 0; p < count; p++) {
        double *row = rows + p * n, *l = factor->l + factor->rank * n;
        if (factor->missing[pivots[p]] <= WORTHWHILE * had[p])
            continue;
        for (const double *above = factor->l + first * n; above < l; above += n)
            lc_axpy(n, -above[pivots[p]], above, row);
        const double scale = 1 / sqrt(factor->missing[pivots[p]]);
        for (size_t i = 0; i < n; i++) {
            l[i] = scale * row[i];
            const double left = factor->missing[i] - l[i] * l[i], length = problem->length[i];
            factor->missing[i] = left > MISSING_NOISE * length * length ? left : 0;
        }
        factor->rank++;
    }
}

bool lc_low_rank_grow(lc_low_rank *factor, const lc_kernel_problem *problem, lc_team team,
                      size_t wanted) {
    const size_t n = problem->points.count;
    bool ok = true;
    while (ok && factor->rank < lc_min(wanted, factor->most)) {
        const size_t rank = factor->rank;
        size_t pivots[BLOCK];
        const size_t count =
            sample(n, factor->missing, lc_min(BLOCK, lc_min(wanted, factor->most) - rank), pivots);
        factor->most = count ? factor->most : rank;
        lc_pool pool = {0};
        double *rows = factor->l + rank * n, *known = LC_NEW(&pool, double, count *rank);
        for (size_t e = 0; known && e < count * rank; e++)
            known[e] = factor->l[e % rank * n + pivots[e / rank]];
        const lc_points chosen = lc_points_among(problem->points, pivots, count, &pool);
        ok = !pool.failed &&
             lc_kernel_matrix(problem->kernel, team, chosen, problem->points, rows) &&
             lc_add_product(team, -1, lc_array_of(known, count, rank),
                            lc_array_of(factor->l, rank, n), lc_array_of(rows, count, n));
        if (ok)
            eliminate(factor, problem, pivots, count, rows);
        lc_pool_free(&pool);
    }
    return ok;
}
