#include "linalg/simd.h"

#include "linalg/columns.h"

#include <math.h>

#include "base/threads.h"
#include "linalg/vector.h"

enum { ENTRIES_PER_THREAD = 1 << 17, LOOK_AHEAD = 24, GROUP = 8, FETCHED_AHEAD = 1024 };

/* Sums are of x − pivot, so that an offset costs no digits. The pivot is the first row's entry in a
 * full column, and 0 in one with gaps, whose deviation is never small beside its mean. */
enum { SUM, SQUARES, LOW, HIGH, TALLIES };

typedef struct {
    const lc_matrix *x;
    const size_t *pick;
    const double *weight, *pivot;
    bool any_pivot;
    size_t rows, share_count;
    double *tallies; /* for each share: column j's tally k is at j · column_step + k · tally_step */
    size_t share_step, column_step, tally_step;
} survey;

static size_t row_at(const survey *s, size_t i) {
    return s->pick ? s->pick[i] : i;
}

static double weight_at(const survey *s, size_t i) {
    return s->weight ? s->weight[row_at(s, i)] : 1;
}

/* Several rows at a time, which saves stores. Past the end, the last again with no weight. */
static LC_VECTORISED(void, tally_dense,
                     (const survey *s, size_t begin, size_t end, double *tallies),
                     (s, begin, end, tallies)) {
    const size_t d = s->x->cols;
    const double *pivot = s->pivot;
    double *sum = tallies, *squares = sum + d, *low = squares + d, *high = low + d;
    for (size_t i = begin; i < end; i += GROUP) {
        const double *x[GROUP];
        double w[GROUP];
        UNROLLED(size_t r = 0; r < GROUP; r++) {
            x[r] = s->x->values + row_at(s, lc_min(i + r, end - 1)) * d;
            w[r] = i + r < end ? weight_at(s, i + r) : 0;
        }
        for (size_t at = 0; !s->pick && GROUP * d < FETCHED_AHEAD && at < GROUP * d; at += 8)
            __builtin_prefetch(s->x->values + lc_min(i * d + FETCHED_AHEAD + at, end * d));
#pragma omp simd
        for (size_t j = 0; j < d; j++) {
            double first = sum[j], second = squares[j], least = low[j], most = high[j];
            UNROLLED(size_t r = 0; r < GROUP; r++) {
                const double value = x[r][j], z = value - pivot[j];
                first += w[r] * z;
                second += w[r] * z * z;
                least = value < least ? value : least;
                most = value > most ? value : most;
            }
            sum[j] = first;
            squares[j] = second;
            low[j] = least;
            high[j] = most;
        }
    }
}

static LC_VECTORISED(void, tally_sparse,
                     (const survey *s, size_t begin, size_t end, double *tallies),
                     (s, begin, end, tallies)) {
    const double *values = s->x->values;
    const uint32_t *index = s->x->index;
    const size_t *start = s->x->start, last = start[s->x->rows] - 1;
    for (size_t i = begin; i < end; i++) {
        const size_t row = row_at(s, i);
        const double weight = weight_at(s, i);
        for (size_t e = start[row]; e < start[row + 1]; e++) {
            __builtin_prefetch(tallies + (size_t)TALLIES * index[lc_min(e + LOOK_AHEAD, last)]);
            double *t = tallies + (size_t)TALLIES * index[e];
            const double x = values[e], z = s->any_pivot ? x - s->pivot[index[e]] : x;
            t[SUM] += weight * z;
            t[SQUARES] += weight * z * z;
            t[LOW] = x < t[LOW] ? x : t[LOW];
            t[HIGH] = x > t[HIGH] ? x : t[HIGH];
        }
    }
}

static void tally_share(void *context, size_t index, size_t worker) {
    (void)worker;
    const survey *s = context;
    double *tallies = s->tallies + index * s->share_step;
    for (size_t j = 0; j < s->x->cols; j++) {
        double *t = tallies + j * s->column_step;
        t[LOW * s->tally_step] = t[HIGH * s->tally_step] = s->pivot[j];
    }
    (s->x->start ? tally_sparse : tally_dense)(s, s->rows * index / s->share_count,
                                               s->rows * (index + 1) / s->share_count, tallies);
}

static void summarise(const survey *s, size_t j, double mass, lc_columns *columns) {
    double sum = 0, squares = 0, low = INFINITY, high = -INFINITY;
    for (size_t index = 0; index < s->share_count; index++) {
        const double *t = s->tallies + index * s->share_step + j * s->column_step;
        sum += t[SUM * s->tally_step];
        squares += t[SQUARES * s->tally_step];
        low = -lc_larger(-low, -t[LOW * s->tally_step]);
        high = lc_larger(high, t[HIGH * s->tally_step]);
    }
    columns->mean[j] = s->pivot[j] + sum / mass;
    columns->sd[j] = sqrt(lc_larger(0, squares / mass - (sum / mass) * (sum / mass)));
    columns->low[j] = low;
    columns->high[j] = high;
}

/* Counts down the columns of the first row, and stops once none is left. */
static void find_full_columns(const survey *s, bool *full, uint32_t *candidates) {
    const lc_matrix *x = s->x;
    size_t count = 0;
    for (size_t e = x->start[row_at(s, 0)]; e < x->start[row_at(s, 0) + 1]; e++)
        candidates[count++] = x->index[e];
    for (size_t i = 1; count && i < s->rows; i++) {
        const size_t before = count, end = x->start[row_at(s, i) + 1];
        count = 0;
        for (size_t c = 0, e = x->start[row_at(s, i)]; c < before; c++) {
            while (e < end && x->index[e] < candidates[c])
                e++;
            if (e < end && x->index[e] == candidates[c])
                candidates[count++] = candidates[c];
        }
    }
    for (size_t c = 0; c < count; c++)
        full[candidates[c]] = true;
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
    const size_t share_step = TALLIES * d + 16; /* the shares lie a cache line apart */
    survey s = {.x = x,
                .pick = pick,
                .weight = weight,
                .pivot = pivot,
                .rows = rows,
                .share_count = shares,
                .tallies = LC_NEW(&scratch, double, shares *share_step),
                .share_step = share_step,
                .column_step = x->start ? TALLIES : 1,
                .tally_step = x->start ? 1 : d};
    uint32_t *candidates = LC_NEW(&scratch, uint32_t, d);
    const bool ok = !pool->failed && !scratch.failed;
    if (ok) {
        lc_matrix_row(x, row_at(&s, 0), pivot);
        if (x->start)
            find_full_columns(&s, columns->full, candidates);
        for (size_t j = 0; j < d; j++) {
            s.any_pivot |= columns->full[j] |= !x->start;
            pivot[j] = columns->full[j] ? pivot[j] : 0;
        }
        lc_parallel(shares, shares, tally_share, &s);
        double mass = weight ? 0 : (double)rows;
        for (size_t i = 0; weight && i < rows; i++)
            mass += weight_at(&s, i);
        for (size_t j = 0; j < d; j++)
            summarise(&s, j, mass, columns);
    }
    lc_pool_free(&scratch);
    return ok;
}
