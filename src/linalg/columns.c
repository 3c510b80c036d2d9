#include "linalg/simd.h"

#include "linalg/columns.h"

#include <math.h>

#include "base/threads.h"

enum { ENTRIES_PER_THREAD = 1 << 17 };

/* Of one column's stored entries. Sums are of x − pivot, so that an offset costs no digits. */
typedef struct {
    double pivot, sum, squares, low, high, mass, count, unused;
} tally;

typedef struct {
    const lc_matrix *x;
    const size_t *pick;
    const double *weight, *pivot;
    size_t rows, share_count;
    tally *tallies;  /* for each share, one a column */
    double *scratch; /* dense: for each share, four arrays of columns, a cache line apart */
    double *masses;
} survey;

static size_t scratch_size(const lc_matrix *x) {
    return 4 * x->cols + 16;
}

LC_KERNEL static void tally_dense(const survey *s, size_t begin, size_t end, double *scratch,
                                  tally *tallies) {
    const size_t d = s->x->cols;
    const double *pivot = s->pivot;
    double *sum = scratch, *squares = sum + d, *low = squares + d, *high = low + d;
    for (size_t j = 0; j < d; j++)
        low[j] = high[j] = pivot[j];
    for (size_t i = begin; i < end; i += 2) {
        const size_t next = lc_min(i + 1, end - 1);
        const size_t a = s->pick ? s->pick[i] : i, b = s->pick ? s->pick[next] : next;
        const double *xa = s->x->values + a * d, *xb = s->x->values + b * d;
        const double wa = s->weight ? s->weight[a] : 1;
        const double wb = (s->weight ? s->weight[b] : 1) * (next > i);
#pragma omp simd simdlen(4)
        for (size_t j = 0; j < d; j++) {
            const double za = xa[j] - pivot[j], zb = xb[j] - pivot[j];
            const double least = xa[j] < xb[j] ? xa[j] : xb[j];
            const double most = xa[j] > xb[j] ? xa[j] : xb[j];
            sum[j] += wa * za + wb * zb;
            squares[j] += wa * za * za + wb * zb * zb;
            low[j] = least < low[j] ? least : low[j];
            high[j] = most > high[j] ? most : high[j];
        }
    }
    for (size_t j = 0; j < d; j++)
        tallies[j] = (tally){pivot[j], sum[j], squares[j], low[j], high[j], 0, 0, 0};
}

static void tally_sparse(const survey *s, size_t begin, size_t end, tally *tallies) {
    const lc_matrix *x = s->x;
    for (size_t j = 0; j < x->cols; j++)
        tallies[j].pivot = tallies[j].low = tallies[j].high = s->pivot[j];
    for (size_t i = begin; i < end; i++) {
        const size_t row = s->pick ? s->pick[i] : i;
        const double weight = s->weight ? s->weight[row] : 1;
        for (size_t e = x->start[row]; e < x->start[row + 1]; e++) {
            tally *t = &tallies[x->index[e]];
            const double value = x->values[e], z = value - t->pivot;
            t->sum += weight * z;
            t->squares += weight * z * z;
            t->low = value < t->low ? value : t->low;
            t->high = value > t->high ? value : t->high;
            t->mass += weight;
            t->count++;
        }
    }
}

static void tally_share(void *context, size_t index, size_t worker) {
    (void)worker;
    const survey *s = context;
    const size_t begin = s->rows * index / s->share_count;
    const size_t end = s->rows * (index + 1) / s->share_count;
    tally *tallies = s->tallies + index * s->x->cols;
    double mass = s->weight ? 0 : (double)(end - begin);
    for (size_t i = begin; s->weight && i < end; i++)
        mass += s->weight[s->pick ? s->pick[i] : i];
    s->masses[index] = mass;
    if (s->x->start)
        tally_sparse(s, begin, end, tallies);
    else
        tally_dense(s, begin, end, s->scratch + index * scratch_size(s->x), tallies);
}

static void summarise(const survey *s, size_t j, lc_columns *columns) {
    tally all = s->tallies[j];
    double mass = s->masses[0];
    for (size_t index = 1; index < s->share_count; index++) {
        const tally *t = &s->tallies[index * s->x->cols + j];
        all = (tally){all.pivot,
                      all.sum + t->sum,
                      all.squares + t->squares,
                      fmin(all.low, t->low),
                      fmax(all.high, t->high),
                      all.mass + t->mass,
                      all.count + t->count,
                      0};
        mass += s->masses[index];
    }
    const bool full = !s->x->start || all.count == (double)s->rows;
    const double gaps = full ? 0 : mass - all.mass;
    const double shift = (all.sum - gaps * all.pivot) / mass;
    const double square = (all.squares + gaps * all.pivot * all.pivot) / mass;
    columns->full[j] = full;
    columns->mean[j] = all.pivot + shift;
    columns->sd[j] = sqrt(fmax(0, square - shift * shift));
    columns->low[j] = full ? all.low : fmin(all.low, 0);
    columns->high[j] = full ? all.high : fmax(all.high, 0);
}

bool lc_columns_measure(const lc_matrix *x, const size_t *pick, size_t rows, const double *weight,
                        size_t threads, lc_columns *columns, lc_pool *pool) {
    const size_t d = x->cols, entries = rows * (lc_matrix_entries(x) / x->rows);
    const size_t shares = lc_max(1, lc_min(lc_min(threads, rows), entries / ENTRIES_PER_THREAD));
    *columns =
        (lc_columns){LC_NEW(pool, double, d), LC_NEW(pool, double, d), LC_NEW(pool, double, d),
                     LC_NEW(pool, double, d), LC_NEW(pool, bool, d)};
    lc_pool scratch = {0};
    double *pivot = LC_NEW(&scratch, double, d);
    survey s = {x,
                pick,
                weight,
                pivot,
                rows,
                shares,
                LC_NEW(&scratch, tally, shares * d),
                LC_NEW(&scratch, double, x->start ? 0 : shares *scratch_size(x)),
                LC_NEW(&scratch, double, shares)};
    const bool ok = !pool->failed && !scratch.failed;
    if (ok) {
        lc_matrix_row(x, pick ? pick[0] : 0, pivot);
        lc_parallel(shares, shares, tally_share, &s);
        for (size_t j = 0; j < d; j++)
            summarise(&s, j, columns);
    }
    lc_pool_free(&scratch);
    return ok;
}
