/* GSL factors each panel, and two matrix products apply its reflections to the other columns.
 *
 * Strict pivoting would have to see every column after every reflection. Here the longest columns
 * compete for a place in the panel, and one wins if what the earlier winners leave of it is not
 * far shorter than the longest of all. Their Gram matrix has enough digits to tell that. */
#include "linalg/simd.h"

#include "linalg/qr.h"

#include <gsl/gsl_linalg.h>
#include <gsl/gsl_sort_double.h>

#include "linalg/cholesky.h"
#include "linalg/vector.h"

enum {
    WIDEST = 64,
    NARROWEST = 16,
    PANEL_CELLS = 1 << 19, /* a very tall panel is narrower, to stay in the cache */
    SLICE = 256,           /* the columns that a thread reflects at once */
    FOLDED_ROWS = 2048
};

/* Every pivot is at least this share of the one that strict pivoting would take. */
static const double PIVOT_SHARE = 0.25;

/* A squared length that subtraction has shrunk this much has lost half its digits. */
static const double STALE = 1e-8;

/* The reflections I − V T V'. */
typedef struct lc_qr_panel {
    size_t height, width;
    double *v, *t;
} panel;

typedef struct {
    const lc_qr *qr;
    const panel *q;
    bool transposed;
    lc_array c;
} reflection;

static void reflect_slice(void *context, size_t index, size_t worker) {
    const reflection *r = context;
    if (lc_overdue(r->qr->team.deadline))
        return;
    const size_t left = index * SLICE, right = lc_min(left + SLICE, r->c.cols);
    const size_t b = r->q->width, n = right - left;
    const lc_array v = lc_array_of(r->q->v, r->q->height, b),
                   c = lc_subarray(r->c, 0, v.rows, left, right);
    const lc_array w = lc_array_of(r->qr->work + worker * WIDEST * SLICE, b, n);
    lc_zero(b * n, w.data);
    lc_add_product(LC_ALONE, 1, lc_transposed(v), c, w);
    cblas_dtrmm(CblasRowMajor, CblasLeft, CblasUpper, r->transposed ? CblasTrans : CblasNoTrans,
                CblasNonUnit, (int)b, (int)n, 1, r->q->t, (int)b, w.data, (int)n);
    lc_add_product(LC_ALONE, -1, v, w, c);
}

static bool reflect(reflection r) {
    return lc_share_out(r.qr->team, 4 * (double)(r.c.rows * r.c.cols * r.q->width),
                        (r.c.cols + SLICE - 1) / SLICE, reflect_slice, &r);
}

/* Makes the panel from A's first columns, where it leaves their triangle. Returns the others. */
static lc_array factor_panel(lc_array a, const panel *q) {
    const size_t b = q->width;
    for (size_t i = 0; i < a.rows; i++)
        lc_copy(b, lc_at(a, i, 0), q->v + i * b);
    gsl_matrix_view v = gsl_matrix_view_array(q->v, a.rows, b);
    gsl_matrix_view t = gsl_matrix_view_array(q->t, b, b);
    gsl_linalg_QR_decomp_r(&v.matrix, &t.matrix);
    for (size_t i = 0; i < b; i++)
        for (size_t j = i; j < b; j++) {
            *lc_at(a, i, j) = q->v[i * b + j];
            q->v[i * b + j] = i == j;
        }
    return lc_subarray(a, 0, a.rows, b, a.cols);
}

/* ---- Pivoting ---- */

typedef struct {
    lc_array a;
    size_t *order;
    double *scale, *squares; /* these move with their columns */
    double *candidates, *gram, *r;
} pivoting;

static LC_VECTORISED(void, add_squares, (const pivoting *s, size_t top, size_t bottom, double sign),
                     (s, top, bottom, sign)) {
    for (size_t i = top; i < bottom; i++) {
        const double *row = lc_at(s->a, i, 0);
#pragma omp simd
        for (size_t j = top; j < s->a.cols; j++)
            s->squares[j] += sign * (row[j] * s->scale[j]) * (row[j] * s->scale[j]);
    }
}

static void swap_in(double *row, size_t count, const size_t *other) {
    for (size_t c = 0; c < count; c++) {
        const double kept = row[c];
        row[c] = row[other[c]];
        row[other[c]] = kept;
    }
}

/* Moves column k + chosen[c] to place k + c. */
static void bring_forward(const pivoting *s, size_t k, size_t count, size_t *chosen) {
    for (size_t c = 0; c < count; c++) {
        for (size_t later = c + 1; later < count; later++)
            chosen[later] = chosen[later] == c ? chosen[c] : chosen[later];
        const size_t kept = s->order[k + c];
        s->order[k + c] = s->order[k + chosen[c]];
        s->order[k + chosen[c]] = kept;
    }
    swap_in(s->scale + k, count, chosen);
    swap_in(s->squares + k, count, chosen);
    for (size_t i = 0; i < s->a.rows; i++)
        swap_in(lc_at(s->a, i, k), count, chosen);
}

/* Brings the next panel's columns to place k, and returns how many they are. */
static size_t choose_panel(const pivoting *s, size_t k, size_t most, double floor) {
    const size_t height = s->a.rows - k, rest = s->a.cols - k, count = lc_min(most, rest);
    size_t chosen[WIDEST];
    gsl_sort_largest_index(chosen, count, s->squares + k, 1, rest);
    bring_forward(s, k, count, chosen);

    double floors[WIDEST], pivots[WIDEST];
    for (size_t c = 0; c < count; c++)
        floors[c] = fmax(floor * floor, PIVOT_SHARE * PIVOT_SHARE * s->squares[k]);
    for (size_t i = 0; i < height; i++)
        for (size_t c = 0; c < count; c++)
            s->candidates[i * count + c] = *lc_at(s->a, k + i, k + c) * s->scale[k + c];
    cblas_dsyrk(CblasRowMajor, CblasUpper, CblasTrans, (int)count, (int)height, 1, s->candidates,
                (int)count, 0, s->gram, (int)count);
    const size_t won = lc_cholesky_pivoted(LC_ALONE, count, s->gram, floors, s->r, chosen, pivots);
    bring_forward(s, k, won, chosen);
    return lc_min(won, height);
}

bool lc_qr_pivoted(lc_qr *qr, lc_array a, const double *scale, double floor, lc_pool *pool) {
    const size_t side = lc_min(a.rows, a.cols);
    const size_t most = lc_min(WIDEST, NARROWEST + PANEL_CELLS / a.rows);
    const pivoting s = {.a = a,
                        .order = qr->order,
                        .scale = lc_pool_copy(pool, scale, a.cols, sizeof *scale),
                        .squares = LC_NEW(pool, double, a.cols),
                        .candidates = LC_NEW(pool, double, a.rows *lc_min(most, a.cols)),
                        .gram = LC_NEW(pool, double, most *most),
                        .r = LC_NEW(pool, double, most *most)};
    qr->panels = LC_NEW(pool, panel, side);
    qr->work = LC_NEW(pool, double, lc_max(1, qr->team.threads) * WIDEST * SLICE);
    if (pool->failed)
        return false;
    for (size_t j = 0; j < a.cols; j++)
        qr->order[j] = j;
    double measured = INFINITY;
    for (qr->rank = qr->panel_count = 0; qr->rank < side;) {
        const size_t k = qr->rank, height = a.rows - k;
        if (!(lc_largest(a.cols - k, s.squares + k) > STALE * measured)) {
            lc_zero(a.cols, s.squares);
            add_squares(&s, k, a.rows, 1);
            measured = lc_largest(a.cols - k, s.squares + k);
        }
        const size_t b = choose_panel(&s, k, most, floor);
        if (b == 0)
            break;
        panel *q = qr->panels + qr->panel_count++;
        *q = (panel){height, b, LC_NEW(pool, double, height *b), LC_NEW(pool, double, b *b)};
        if (pool->failed)
            return false;
        const lc_array rest = factor_panel(lc_subarray(a, k, a.rows, k, a.cols), q);
        qr->rank += b;
        if (!reflect((reflection){qr, q, true, rest}))
            return false;
        add_squares(&s, k, k + b, -1);
    }
    return true;
}

bool lc_qr_apply(const lc_qr *qr, bool transposed, lc_array b) {
    for (size_t k = 0; k < qr->panel_count; k++) {
        const panel *q = qr->panels + (transposed ? k : qr->panel_count - 1 - k);
        const lc_array below = lc_subarray(b, b.rows - q->height, b.rows, 0, b.cols);
        if (!reflect((reflection){qr, q, transposed, below}))
            return false;
    }
    return true;
}

/* A panel touches only its own rows of R, so those are stacked on the block of A's rows in turn. */
bool lc_qr_fold(const lc_rows *a, double *r, lc_pool *pool) {
    const size_t p = a->cols, spare = lc_min(WIDEST, p);
    const size_t tallest = spare + lc_min(FOLDED_ROWS, a->rows);
    const lc_qr qr = {{a->threads, a->deadline},
                      .work = LC_NEW(pool, double, lc_max(1, a->threads) * WIDEST * SLICE)};
    const lc_array stack = lc_array_of(LC_NEW(pool, double, tallest *p), tallest, p);
    double *v = LC_NEW(pool, double, tallest *spare), *t = LC_NEW(pool, double, spare *spare);
    for (size_t first = 0; !pool->failed && first < a->rows; first += FOLDED_ROWS) {
        const size_t count = lc_rows_fill(a, first, FOLDED_ROWS, lc_at(stack, spare, 0));
        for (size_t k = 0; k < p; k += spare) {
            const size_t b = lc_min(spare, p - k);
            const lc_array part = lc_subarray(stack, spare - b, spare + count, k, p);
            const panel q = {part.rows, b, v, t};
            for (size_t i = 0; i < b; i++)
                lc_copy(p - k, r + (k + i) * p + k, lc_at(part, i, 0));
            if (!reflect((reflection){&qr, &q, true, factor_panel(part, &q)}))
                return false;
            for (size_t i = 0; i < b; i++)
                lc_copy(p - k, lc_at(part, i, 0), r + (k + i) * p + k);
        }
    }
    return !pool->failed;
}
