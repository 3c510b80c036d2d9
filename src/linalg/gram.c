#include "linalg/gram.h"

#include <gsl/gsl_cblas.h>

#include "base/threads.h"
#include "linalg/panel.h"

enum {
    FLOPS_PER_THREAD = 1 << 22, /* below this, waking a thread costs more than it saves */
    PARTIAL_BYTES = 1 << 28,    /* for the threads' own sums */
    FEWEST_ROUGH_COLUMNS = 48,  /* with fewer, the rounding costs more than it saves */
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
    double multiple;
    lc_panel_adder *add;
    size_t panel_rows, share_count;
    double **panels, **sums;
    size_t *places; /* for each share, where a row is not zero */
} job;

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
                row[count++] = row[c];
            }
        spent += SCATTER_COST * count * count;
        if (spent > (i + 1 - first) * p * p)
            return i;
        for (size_t r = 0; r < count; r++)
            for (size_t c = r; c < count; c++)
                j->sums[share][place[r] * p + place[c]] += j->multiple * row[r] * row[c];
    }
    return end;
}

static void add_share(void *context, size_t index, size_t worker) {
    (void)worker;
    const job *j = context;
    const size_t end = j->a->rows * (index + 1) / j->share_count;
    for (size_t first = j->a->rows * index / j->share_count;
         first < end && !lc_overdue(j->a->deadline); first += j->panel_rows) {
        const size_t last = lc_min(first + j->panel_rows, end);
        const size_t dense = add_sparse_rows(j, index, first, last);
        if (dense < last)
            j->add(j->a, dense, last - dense, j->multiple, j->panels[index], j->sums[index]);
    }
}

/* The first share adds into `gram` itself. */
static bool add_shares(job j, double *gram) {
    const size_t n = j.a->rows, p = j.a->cols;
    const size_t worthwhile = lc_min(n * p * p / FLOPS_PER_THREAD, n / 32);
    const size_t affordable = 1 + PARTIAL_BYTES / lc_max(1, p * p * sizeof *gram);
    lc_pool pool = {0};
    j.share_count = lc_max(1, lc_min(j.a->threads, lc_min(worthwhile, affordable)));
    j.panels = LC_NEW(&pool, double *, j.share_count);
    j.sums = LC_NEW(&pool, double *, j.share_count);
    j.places = LC_NEW(&pool, size_t, j.share_count * p);
    for (size_t s = 0; !pool.failed && s < j.share_count; s++) {
        j.panels[s] = LC_NEW(&pool, double, lc_panel_size(lc_min(j.panel_rows, n), p));
        j.sums[s] = s == 0 ? gram : LC_NEW(&pool, double, p *p);
    }
    if (!pool.failed)
        lc_parallel(j.share_count, j.share_count, add_share, &j);
    const bool ok = !pool.failed && !lc_overdue(j.a->deadline);
    for (size_t s = 1; ok && s < j.share_count; s++)
        for (size_t r = 0; r < p; r++)
            cblas_daxpy((int)(p - r), 1, j.sums[s] + r * p + r, 1, gram + r * p + r, 1);
    lc_pool_free(&pool);
    return ok;
}

bool lc_gram_add(const lc_rows *a, double multiple, double *gram) {
    if (a->add_gram)
        return a->add_gram(a, multiple, gram);
    lc_panel_adder *add = lc_panel_by_avx512() ? lc_panel_by_avx512() : lc_panel_by_blas;
    return add_shares((job){a, multiple, add, .panel_rows = LC_PANEL_ROWS}, gram);
}

bool lc_gram_add_roughly(const lc_rows *a, double multiple, double *gram) {
    lc_panel_adder *add =
        lc_whole_panel_by_avx512() ? lc_whole_panel_by_avx512() : lc_whole_panel_by_avx2();
    if (!add || a->cols < FEWEST_ROUGH_COLUMNS)
        return lc_gram_add(a, multiple, gram);
    return add_shares((job){a, multiple, add, .panel_rows = LC_WHOLE_PANEL_ROWS}, gram);
}
