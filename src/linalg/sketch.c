#include "linalg/simd.h"

#include "linalg/sketch.h"

#include "base/threads.h"
#include "linalg/block.h"

enum { FEWEST_ENTRIES = 1 << 21, FEWEST_FEATURES = 128, ROWS_AT_ONCE = 4 };

bool lc_sketch_pays(const lc_design *design) {
    const lc_matrix *x = design->x;
    return !x->start && x->cols >= FEWEST_FEATURES && design->rows * x->cols >= FEWEST_ENTRIES;
}

typedef struct {
    const lc_design *design;
    const double *scale; /* value = (x − centre) · scale */
} rounding;

static int16_t *row_of(const lc_design *design, size_t i) {
    return design->sketch->values + lc_design_source(design, i) * design->x->cols;
}

static LC_VECTORISED(void, round_share, (void *context, size_t index, size_t worker),
                     (context, index, worker)) {
    (void)worker;
    const rounding *r = context;
    const lc_design *design = r->design;
    const size_t d = design->x->cols, n = design->rows;
    const double *centre = design->centre, *scale = r->scale;
    for (size_t i = n * index / design->threads; i < n * (index + 1) / design->threads; i++) {
        const double *x = design->x->values + lc_design_source(design, i) * d;
        int16_t *to = row_of(design, i);
#pragma omp simd
        for (size_t j = 0; j < d; j++) /* a cast rounds down only what is positive */
            to[j] = (int16_t)((int)((x[j] - centre[j]) * scale[j] + (INT16_MAX + 1.5)) + INT16_MIN);
    }
}

bool lc_design_sketch(lc_design *design, lc_pool *pool) {
    const size_t d = design->x->cols;
    lc_sketch *sketch = LC_NEW(pool, lc_sketch, 1);
    int16_t *values = LC_NEW(pool, int16_t, design->x->rows * d);
    double *unit = LC_NEW(pool, double, d), *scale = LC_NEW(pool, double, d);
    if (pool->failed)
        return false;
    for (size_t j = 0; j < d; j++) {
        unit[j] = design->reach[j + 1] / INT16_MAX;
        scale[j] = unit[j] > 0 ? design->factor[j] / unit[j] : 0;
    }
    *sketch = (lc_sketch){values, unit};
    design->sketch = sketch;
    lc_parallel(design->threads, design->threads, round_share, &(rounding){design, scale});
    *lc_design_rows_read(design) += (double)design->rows;
    return true;
}

static LC_VECTORISED(void, sketch_scores, (const lc_block *block, const double *w, double *scores),
                     (block, w, scores)) {
    const size_t d = block->design->x->cols, last = block->count - 1;
    for (size_t i = 0; i <= last; i += ROWS_AT_ONCE) {
        const int16_t *z[ROWS_AT_ONCE];
        for (size_t r = 0; r < ROWS_AT_ONCE; r++)
            z[r] = row_of(block->design, block->first + lc_min(i + r, last));
        double a = 0, b = 0, c = 0, e = 0;
#pragma omp simd reduction(+ : a, b, c, e)
        for (size_t j = 0; j < d; j++) {
            a += w[j] * z[0][j];
            b += w[j] * z[1][j];
            c += w[j] * z[2][j];
            e += w[j] * z[3][j];
        }
        const double sums[] = {a, b, c, e};
        for (size_t r = 0; r < ROWS_AT_ONCE && i + r <= last; r++)
            scores[i + r] = sums[r];
    }
}

static LC_VECTORISED(void, sketch_combine, (const lc_block *block, const double *u, double *sums),
                     (block, u, sums)) {
    const size_t d = block->design->x->cols;
    for (size_t i = 0; i < block->count;) {
        const int16_t *any = row_of(block->design, block->first + i);
        const int16_t *z[ROWS_AT_ONCE] = {any, any, any, any};
        double by[ROWS_AT_ONCE] = {0};
        size_t used = 0;
        for (; i < block->count && used < ROWS_AT_ONCE; i++) {
            z[used] = row_of(block->design, block->first + i);
            by[used] = u[i];
            used += u[i] != 0;
        }
        if (!used)
            return;
#pragma omp simd
        for (size_t j = 0; j < d; j++)
            sums[j] += by[0] * z[0][j] + by[1] * z[1][j] + by[2] * z[2][j] + by[3] * z[3][j];
    }
}

const lc_block_kernels lc_sketch_kernels = {sketch_scores, sketch_combine, false};
