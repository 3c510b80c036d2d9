#include "linalg/simd.h"

#include "linalg/sketch.h"

#include "base/threads.h"
#include "linalg/block.h"

enum {
    FEWEST_ENTRIES = 1 << 21,
    FEWEST_FEATURES = 128,
    ROWS_AT_ONCE = 4,
    ROWS_AHEAD = 4,
    LINE = 32
};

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

/* A sum for each place in a cache line: GCC gives a plain reduction only half-width vectors. */
static LC_VECTORISED(void, sketch_scores, (const lc_block *block, const double *w, double *scores),
                     (block, w, scores)) {
    const lc_design *design = block->design;
    const size_t d = design->x->cols, whole = d / LINE * LINE;
    for (size_t i = 0; i < block->count; i++) {
        const size_t row = block->first + i;
        const int16_t *z = row_of(design, row);
        const int16_t *next = row_of(design, lc_min(row + ROWS_AHEAD, design->rows - 1));
        double sums[LINE] = {0}, sum = 0;
        for (size_t j = 0; j < whole; j += LINE) {
            __builtin_prefetch(next + j, 0, 2);
#pragma omp simd
            for (size_t k = 0; k < LINE; k++)
                sums[k] += w[j + k] * z[j + k];
        }
#pragma omp simd reduction(+ : sum)
        for (size_t j = whole; j < d; j++)
            sum += w[j] * z[j];
#pragma omp simd reduction(+ : sum)
        for (size_t k = 0; k < LINE; k++)
            sum += sums[k];
        scores[i] = sum;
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
