#include "linalg/cholesky.h"

#include <math.h>

#include "base/pool.h"
#include "linalg/vector.h"

enum { STRIP_ROWS = 8, PANEL_ROWS = 96, SLICE_COLS = 192 };

/* Rows of R from `top` to `bottom`, in an n × n matrix. */
typedef struct {
    size_t n, top, bottom;
    double *h;
    const double *floor;
} row_panel;

/* A few rows, one by one, in the columns from `left` to `right`. */
static void factor_strip(const row_panel *p, size_t begin, size_t end, size_t left, size_t right) {
    for (size_t k = begin; k < end; k++) {
        const size_t from = lc_max(k, left), count = right - from;
        double *row = p->h + k * p->n + from, *pivot = p->h + k * p->n + k;
        for (size_t above = begin; above < k; above++)
            lc_axpy(count, -p->h[above * p->n + k], p->h + above * p->n + from, row);
        if (from == k ? *pivot > p->floor[k] : *pivot > 0)
            lc_scale(count, 1 / (from == k ? sqrt(*pivot) : *pivot), row);
        else
            lc_zero(count, row);
    }
}

/* The panel's own square must come first. The columns beyond it are then independent. */
static void factor_columns(const row_panel *p, size_t left, size_t right) {
    const lc_array whole = lc_array_of(p->h, p->n, p->n);
    for (size_t strip = p->top; strip < p->bottom; strip += STRIP_ROWS) {
        const size_t end = lc_min(strip + STRIP_ROWS, p->bottom), from = lc_max(strip, left);
        lc_add_product(LC_ALONE, -1, lc_transposed(lc_subarray(whole, p->top, strip, strip, end)),
                       lc_subarray(whole, p->top, strip, from, right),
                       lc_subarray(whole, strip, end, from, right));
        factor_strip(p, strip, end, left, right);
    }
}

static void factor_slice(void *context, size_t index, size_t worker) {
    (void)worker;
    const row_panel *p = context;
    const size_t left = p->bottom + index * SLICE_COLS;
    factor_columns(p, left, lc_min(left + SLICE_COLS, p->n));
}

/* Nearly all the work is in the two matrix products. */
bool lc_cholesky_within(size_t n, double *h, const double *floor, size_t threads,
                        const lc_deadline *deadline) {
    const lc_team team = {threads, deadline};
    const lc_array whole = lc_array_of(h, n, n);
    for (size_t top = 0; top < n; top += PANEL_ROWS) {
        const size_t end = lc_min(n, top + PANEL_ROWS);
        row_panel p = {n, top, end, h, floor};
        factor_columns(&p, top, end);
        lc_parallel(threads, (n - end + SLICE_COLS - 1) / SLICE_COLS, factor_slice, &p);
        const lc_array done = lc_subarray(whole, top, end, end, n);
        if (!lc_add_square(team, -1, lc_transposed(done), lc_subarray(whole, end, n, end, n)))
            return false;
    }
    return true;
}

size_t lc_cholesky_rank(size_t n, const double *r) {
    size_t rank = 0;
    for (size_t k = 0; k < n; k++)
        rank += r[k * n + k] > 0;
    return rank;
}

size_t lc_cholesky(size_t n, double *h, const double *floor) {
    lc_cholesky_within(n, h, floor, 1, NULL);
    return lc_cholesky_rank(n, h);
}

/* Moves the best of the columns order[k], order[k + 1], … to place k. False if all are dependent.
 */
static bool choose_pivot(size_t n, const double *pivots, const double *floor, size_t k,
                         size_t *order) {
    size_t best = n;
    double furthest = 1;
    for (size_t place = k; place < n; place++) {
        const size_t j = order[place];
        const double height = j == 0 && pivots[j] > floor[j] ? INFINITY : pivots[j] / floor[j];
        if (height > furthest) {
            furthest = height;
            best = place;
        }
    }
    if (best == n)
        return false;
    const size_t column = order[best];
    order[best] = order[k];
    order[k] = column;
    return true;
}

size_t lc_cholesky_pivoted(lc_team team, size_t n, double *h, const double *floor, double *r,
                           size_t *order, double *pivots) {
    for (size_t j = 0; j < n; j++) {
        order[j] = j;
        pivots[j] = h[j * n + j];
    }
    size_t k = 0;
    for (size_t panel = 0; k < n && choose_pivot(n, pivots, floor, k, order); k++) {
        if (k == panel + PANEL_ROWS) {
            const lc_array done = lc_array_of(r + panel * n, PANEL_ROWS, n);
            if (!lc_add_square(team, -1, lc_transposed(done), lc_array_of(h, n, n)))
                break;
            panel = k;
        }
        const size_t column = order[k];
        double *row = r + k * n;
        for (size_t j = 0; j < n; j++)
            row[j] = h[lc_min(j, column) * n + lc_max(j, column)];
        for (size_t above = panel; above < k; above++)
            lc_axpy(n, -r[above * n + column], r + above * n, row);
        row[column] = pivots[column];
        lc_scale(n, 1 / sqrt(pivots[column]), row);
        for (size_t j = 0; j < n; j++)
            pivots[j] -= row[j] * row[j];
    }
    return k;
}

void lc_cholesky_solve(size_t n, const double *r, double *v) {
    for (size_t k = 0; k < n; k++) {
        const double *row = r + k * n + k;
        v[k] = *row > 0 ? v[k] / *row : 0;
        lc_axpy(n - k - 1, -v[k], row + 1, v + k + 1);
    }
    for (size_t k = n; k-- > 0;) {
        const double *row = r + k * n + k;
        v[k] = *row > 0 ? (v[k] - lc_dot(n - k - 1, row + 1, v + k + 1)) / *row : 0;
    }
}
