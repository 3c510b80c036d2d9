#include "linalg/simd.h"

#include "linalg/gram.h"

#include <gsl/gsl_cblas.h>
#include <math.h>

#include "base/threads.h"
#include "linalg/panel.h"

enum {
    FLOPS_PER_THREAD = 1 << 22, /* below this, waking a thread costs more than it saves */
    PARTIAL_BYTES = 1 << 28,    /* for the threads' own sums */
    SCATTER_COST = 200          /* of a product added on its own, against one in a panel */
};

void lc_panel_by_blas(const lc_rows *a, size_t first, size_t count, double multiple, double *work,
                      double *gram) {
    const int p = (int)a->cols;
    lc_rows_fill(a, first, count, work);
    cblas_dsyrk(CblasRowMajor, CblasUpper, CblasTrans, p, (int)count, multiple, work, p, 1, gram,
                p);
}

typedef struct {
    const lc_rows *a;
    size_t share_count;
    double multiple;
    const double *shrink; /* single precision: 1 / size */
    double **panels;
    size_t *places; /* for each share, where a row is not zero */
    void **sums;
} job;

static LC_VECTORISED(void, narrow, (size_t p, const double *row, const double *shrink, float *out),
                     (p, row, shrink, out)) {
#pragma omp simd
    for (size_t c = 0; c < p; c++)
        out[c] = (float)(row[c] * shrink[c]);
}

static void add_panel_roughly(const job *j, size_t first, size_t count, double *row, float *sums) {
    const size_t p = j->a->cols;
    float *panel = (float *)(row + p);
    for (size_t i = 0; i < count; i++) {
        j->a->row(j->a->context, first + i, row);
        narrow(p, row, j->shrink, panel + i * p);
    }
    cblas_ssyrk(CblasRowMajor, CblasUpper, CblasTrans, (int)p, (int)count, 1, panel, (int)p, 1,
                sums, (int)p);
}

/* Adds rows by their non-zeros, for as long as that costs less than a panel would have, and
 * returns the first row that it did not add. */
static size_t add_sparse_rows(const job *j, size_t share, size_t first, size_t end) {
    const size_t p = j->a->cols;
    size_t *place = j->places + share * p, spent = 0;
    double *row = j->panels[share];
    for (size_t i = first; i < end; i++) {
        j->a->row(j->a->context, i, row);
        size_t count = 0;
        for (size_t c = 0; c < p; c++)
            if (row[c] != 0) {
                place[count] = c;
                row[count++] = j->shrink ? row[c] * j->shrink[c] : row[c];
            }
        spent += SCATTER_COST * count * count;
        if (spent > (i + 1 - first) * p * p)
            return i;
        for (size_t r = 0; r < count; r++)
            for (size_t c = r; c < count; c++) {
                const size_t cell = place[r] * p + place[c];
                if (j->shrink)
                    ((float *)j->sums[share])[cell] += (float)(row[r] * row[c]);
                else
                    ((double *)j->sums[share])[cell] += j->multiple * row[r] * row[c];
            }
    }
    return end;
}

static void add_share(void *context, size_t index, size_t worker) {
    (void)worker;
    const job *j = context;
    lc_panel_adder *add = lc_panel_by_avx512() ? lc_panel_by_avx512() : lc_panel_by_blas;
    const size_t end = j->a->rows * (index + 1) / j->share_count;
    for (size_t first = j->a->rows * index / j->share_count;
         first < end && !lc_overdue(j->a->deadline); first += LC_PANEL_ROWS) {
        const size_t last = lc_min(first + LC_PANEL_ROWS, end);
        const size_t dense = add_sparse_rows(j, index, first, last);
        if (dense < last && j->shrink)
            add_panel_roughly(j, dense, last - dense, j->panels[index], j->sums[index]);
        else if (dense < last)
            add(j->a, dense, last - dense, j->multiple, j->panels[index], j->sums[index]);
    }
}

/* The first share adds into `gram` itself, where that is given. */
static bool add_shares(job *j, double *gram, size_t number_size, lc_pool *pool) {
    const size_t cells = j->a->cols * j->a->cols;
    const size_t worthwhile = lc_min(j->a->rows * cells / FLOPS_PER_THREAD, j->a->rows / 32);
    const size_t affordable = 1 + PARTIAL_BYTES / lc_max(1, cells * number_size);
    j->share_count = lc_max(1, lc_min(j->a->threads, lc_min(worthwhile, affordable)));
    j->panels = LC_NEW(pool, double *, j->share_count);
    j->places = LC_NEW(pool, size_t, j->share_count * j->a->cols);
    j->sums = LC_NEW(pool, void *, j->share_count);
    for (size_t s = 0; !pool->failed && s < j->share_count; s++) {
        j->panels[s] = LC_NEW(pool, double, lc_panel_size(j->a));
        j->sums[s] = s == 0 && gram ? gram : lc_pool_alloc(pool, cells, number_size);
    }
    if (!pool->failed)
        lc_parallel(j->share_count, j->share_count, add_share, j);
    return !pool->failed && !lc_overdue(j->a->deadline);
}

bool lc_gram_add(const lc_rows *a, double multiple, double *gram) {
    lc_pool pool = {0};
    job j = {.a = a, .multiple = multiple};
    const size_t p = a->cols;
    const bool ok = add_shares(&j, gram, sizeof(double), &pool);
    for (size_t s = 1; ok && s < j.share_count; s++)
        for (size_t r = 0; r < p; r++)
            cblas_daxpy((int)(p - r), 1, (double *)j.sums[s] + r * p + r, 1, gram + r * p + r, 1);
    lc_pool_free(&pool);
    return ok;
}

bool lc_gram_add_roughly(const lc_rows *a, const double *size, double multiple, double *gram) {
    lc_pool pool = {0};
    const size_t p = a->cols;
    double *shrink = LC_NEW(&pool, double, p);
    job j = {.a = a, .shrink = shrink};
    for (size_t c = 0; shrink && c < p; c++)
        shrink[c] = size[c] > 0 ? 1 / size[c] : 0;
    const bool ok = add_shares(&j, NULL, sizeof(float), &pool);
    for (size_t s = 0; ok && s < j.share_count; s++)
        for (size_t r = 0; r < p; r++) {
            const float *sums = (float *)j.sums[s] + r * p;
#pragma omp simd
            for (size_t c = r; c < p; c++)
                gram[r * p + c] += multiple * size[r] * size[c] * sums[c];
        }
    lc_pool_free(&pool);
    return ok;
}
