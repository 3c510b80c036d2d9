#include "kernel/operator.h"

#include <stdatomic.h>

#include "linalg/vector.h"

enum {
    SIDE = 320,       /* a tile stays in the cache between its two uses */
    FETCH_COST = 40,  /* of a value from memory */
    FORMULA_COST = 80 /* of a value from its dot product */
};

struct lc_kernel_operator {
    const lc_kernel *kernel;
    lc_points points;
    size_t side, tiles, kept;
    double *values;
    bool *ready; /* for each tile that is kept */
};

typedef struct {
    lc_kernel_operator *k;
    lc_team team;
    lc_array v;
    double *sums, *spare; /* each share's */
    atomic_bool failed;
} job;

lc_kernel_operator *lc_kernel_operator_new(const lc_kernel *kernel, lc_points points, size_t bytes,
                                           lc_pool *pool) {
    const size_t side = lc_min(SIDE, points.count), across = (points.count + side - 1) / side;
    const size_t tiles = across * (across + 1) / 2;
    const size_t kept = lc_min(tiles, bytes / (side * side * sizeof(double)));
    size_t *pick = LC_NEW(pool, size_t, points.count);
    for (size_t i = 0; pick && i < points.count; i++)
        pick[i] = lc_point(points, i);
    const lc_kernel_operator k = {kernel,
                                  {points.x, pick, points.count},
                                  side,
                                  tiles,
                                  kept,
                                  LC_NEW(pool, double, kept *side *side),
                                  LC_NEW(pool, bool, kept)};
    return pool->failed ? NULL : lc_pool_copy(pool, &k, 1, sizeof k);
}

static bool add_tile(const job *j, size_t share, size_t index, size_t top, size_t left) {
    const lc_kernel_operator *k = j->k;
    const size_t n = k->points.count, width = j->v.rows, area = k->side * k->side;
    const size_t bottom = lc_min(n, top + k->side), right = lc_min(n, left + k->side);
    const lc_team alone = {1, j->team.deadline};
    const bool kept = index < k->kept;
    const lc_array tile = lc_array_of(kept ? k->values + index * area : j->spare + share * area,
                                      bottom - top, right - left);
    if (!(kept && k->ready[index]) &&
        !lc_kernel_matrix(k->kernel, alone,
                          (lc_points){k->points.x, k->points.pick + top, tile.rows},
                          (lc_points){k->points.x, k->points.pick + left, tile.cols}, tile.data))
        return false;
    if (kept)
        k->ready[index] = true;
    double *sums = j->sums + share * width * n;
    for (size_t s = 0; width == 1 && s < tile.rows; s++) {
        const double *row = lc_at(tile, s, 0);
        sums[top + s] += lc_dot(tile.cols, row, j->v.data + left);
        if (top != left)
            lc_axpy(tile.cols, j->v.data[top + s], row, sums + left);
    }
    const lc_array out = lc_array_of(sums, width, n);
    if (width == 1)
        return !lc_overdue(alone.deadline);
    return lc_add_product(alone, 1, lc_subarray(j->v, 0, width, top, bottom), tile,
                          lc_subarray(out, 0, width, left, right)) &&
           (top == left ||
            lc_add_product(alone, 1, lc_subarray(j->v, 0, width, left, right), lc_transposed(tile),
                           lc_subarray(out, 0, width, top, bottom)));
}

/* Each share has its own tiles and sums, so that the same thread count gives the same bits. */
static void add_share(void *context, size_t share, size_t worker) {
    (void)worker;
    job *j = context;
    const size_t n = j->k->points.count;
    for (size_t top = 0, index = 0; top < n; top += j->k->side)
        for (size_t left = top; left < n && !j->failed; left += j->k->side, index++)
            if (index % j->team.threads == share && !add_tile(j, share, index, top, left))
                j->failed = true;
}

bool lc_kernel_apply(lc_kernel_operator *k, lc_team team, size_t width, const double *v,
                     double *out) {
    const size_t n = k->points.count;
    team.threads = lc_min(team.threads, k->tiles);
    lc_pool pool = {0};
    job j = {.k = k,
             .team = team,
             .v = lc_array_of(lc_pool_copy(&pool, v, width * n, sizeof *v), width, n),
             .sums = LC_NEW(&pool, double, team.threads *width *n),
             .spare = LC_NEW(&pool, double, k->kept < k->tiles ? team.threads * SIDE * SIDE : 0)};
    const bool ok =
        !pool.failed &&
        lc_share_out(team, lc_kernel_apply_cost(k, width), team.threads, add_share, &j) &&
        !j.failed;
    lc_zero(width * n, out);
    for (size_t share = 0; ok && share < team.threads; share++)
        lc_axpy(width * n, 1, j.sums + share * width * n, out);
    lc_pool_free(&pool);
    return ok;
}

double lc_kernel_apply_cost(const lc_kernel_operator *k, size_t width) {
    const lc_matrix *x = k->points.x;
    const double row_length = (double)lc_matrix_entries(x) / (double)x->rows;
    return (double)(k->side * k->side) *
           ((double)k->tiles * (double)(FETCH_COST + 4 * width) +
            (double)(k->tiles - k->kept) * (2 * row_length + FORMULA_COST));
}
