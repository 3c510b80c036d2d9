#include "linalg/simd.h"

#include "linalg/sketch.h"

#include <math.h>

#include "base/threads.h"
#include "linalg/block.h"
#include "linalg/vector.h"

enum {
    FEWEST_ENTRIES = 1 << 21,
    FEWEST_FEATURES = 128,
    ROWS_AT_ONCE = 8,
    ROWS_AHEAD = 4,
    LINE = 16,        /* words */
    WIDENED = 1 << 16 /* what UPPER and LOWER multiply a value by */
};

/* Beside the largest multiplier, a smaller share is lost in the rounding, and might be subnormal.
 */
static const double NEGLIGIBLE = 1e-15;

bool lc_sketch_pays(const lc_design *design) {
    const lc_matrix *x = design->x;
    return !x->start && x->cols >= FEWEST_FEATURES && design->rows * x->cols >= FEWEST_ENTRIES;
}

/* Eight of each, at any address. Macros, since not every instruction set can pass them. */
typedef float floats __attribute__((vector_size(32), aligned(4), may_alias));
typedef uint32_t packed __attribute__((vector_size(32), aligned(4), may_alias));
typedef int32_t wholes __attribute__((vector_size(32)));
#define UPPER(v) __builtin_convertvector((wholes)((v)&0xffff0000U), floats)
#define LOWER(v) __builtin_convertvector((wholes)((v) << 16), floats)

LC_INLINE uint32_t *row_of(const lc_design *design, size_t i) {
    return design->sketch->values + lc_design_source(design, i) * design->sketch->words;
}

typedef struct {
    const lc_design *design;
    const double *scale; /* value = (x − centre) · scale */
} rounding;

/* A cast rounds down only what is positive. */
LC_INLINE uint32_t rounded(double value) {
    return (uint16_t)((int)(value + (INT16_MAX + 1.5)) + INT16_MIN);
}

static LC_VECTORISED(void, round_share, (void *context, size_t index, size_t worker),
                     (context, index, worker)) {
    (void)worker;
    const rounding *r = context;
    const lc_design *design = r->design;
    const size_t d = design->x->cols, n = design->rows, words = design->sketch->words;
    const double *centre = design->centre, *scale = r->scale;
    for (size_t i = n * index / design->threads; i < n * (index + 1) / design->threads; i++) {
        const double *x = design->x->values + lc_design_source(design, i) * d;
        uint32_t *to = row_of(design, i);
#pragma omp simd
        for (size_t j = 0; j < lc_min(words, d); j++)
            to[j] = rounded((x[j] - centre[j]) * scale[j]) << 16;
#pragma omp simd
        for (size_t j = words; j < d; j++)
            to[j - words] |= rounded((x[j] - centre[j]) * scale[j]);
    }
}

bool lc_design_sketch(lc_design *design, lc_pool *pool) {
    const size_t d = design->x->cols, words = ((d + 1) / 2 + LINE - 1) / LINE * LINE;
    lc_sketch *sketch = LC_NEW(pool, lc_sketch, 1);
    uint32_t *values = LC_NEW(pool, uint32_t, design->x->rows * words);
    double *unit = LC_NEW(pool, double, d), *scale = LC_NEW(pool, double, d);
    float *w = LC_NEW(pool, float, 2 * words);
    if (pool->failed)
        return false;
    for (size_t j = 0; j < d; j++) {
        unit[j] = design->reach[j + 1] / INT16_MAX;
        scale[j] = unit[j] > 0 ? design->factor[j] / unit[j] : 0;
    }
    *sketch = (lc_sketch){values, words, unit, w, 0};
    design->sketch = sketch;
    lc_parallel(design->threads, design->threads, round_share, &(rounding){design, scale});
    *lc_design_rows_read(design) += (double)design->rows;
    return true;
}

LC_INLINE float share_of(double value, double largest) {
    return fabs(value) <= NEGLIGIBLE * largest ? 0 : (float)(value / largest);
}

void lc_sketch_take_weights(const lc_design *design, const double *w) {
    lc_sketch *sketch = design->sketch;
    sketch->w_unit = lc_largest(design->x->cols, w);
    for (size_t j = 0; j < design->x->cols; j++)
        sketch->w[j] = share_of(w[j], sketch->w_unit);
}

/* Two rows at once, with a sum for each place in a cache line, so that no product waits. */
static LC_VECTORISED(void, sketch_scores, (const lc_block *block, const double *w, double *scores),
                     (block, w, scores)) {
    (void)w;
    const lc_design *design = block->design;
    const size_t words = design->sketch->words, last = design->rows - 1;
    const float *w_upper = design->sketch->w, *w_lower = w_upper + words;
    for (size_t i = 0; i < block->count; i += 2) {
        const size_t row = block->first + i;
        const uint32_t *z[2], *next[2];
        floats sums[2][2][LINE / 8] = {0};
        UNROLLED(size_t r = 0; r < 2; r++) {
            z[r] = row_of(design, lc_min(row + r, last));
            next[r] = row_of(design, lc_min(row + r + ROWS_AHEAD, last));
        }
        for (size_t j = 0; j < words; j += LINE)
            UNROLLED(size_t r = 0; r < 2; r++) {
                __builtin_prefetch(next[r] + j, 0, 2);
                UNROLLED(size_t k = 0; k < LINE / 8; k++) {
                    const packed v = *(const packed *)(z[r] + j + 8 * k);
                    sums[r][0][k] += *(const floats *)(w_upper + j + 8 * k) * UPPER(v);
                    sums[r][1][k] += *(const floats *)(w_lower + j + 8 * k) * LOWER(v);
                }
            }
        UNROLLED(size_t r = 0; r < 2; r++) {
            const floats s = (sums[r][0][0] + sums[r][0][1]) + (sums[r][1][0] + sums[r][1][1]);
            const float sum = ((s[0] + s[4]) + (s[1] + s[5])) + ((s[2] + s[6]) + (s[3] + s[7]));
            if (i + r < block->count)
                scores[i + r] = design->sketch->w_unit / WIDENED * sum;
        }
    }
}

LC_INLINE void add_eight(double multiple, const float *x, double *sums) {
#pragma omp simd
    for (size_t k = 0; k < 8; k++)
        sums[k] += multiple * x[k];
}

/* `sums` has room for the padding too, to which this adds zeros. */
static LC_VECTORISED(void, sketch_combine, (const lc_block *block, const double *u, double *sums),
                     (block, u, sums)) {
    const size_t words = block->design->sketch->words;
    const double largest = lc_largest(block->count, u), unit = largest / WIDENED;
    for (size_t i = 0; i < block->count;) {
        const uint32_t *z[ROWS_AT_ONCE];
        UNROLLED(size_t r = 0; r < ROWS_AT_ONCE; r++) /* a place left over adds 0 times this row */
        z[r] = row_of(block->design, block->first + i);
        float by[ROWS_AT_ONCE] = {0};
        size_t used = 0;
        for (; i < block->count && used < ROWS_AT_ONCE; i++) {
            z[used] = row_of(block->design, block->first + i);
            by[used] = share_of(u[i], largest);
            used += by[used] != 0;
        }
        if (!used)
            return;
        for (size_t j = 0; j < words; j += 8) {
            floats upper = {0}, lower = {0};
            UNROLLED(size_t r = 0; r < ROWS_AT_ONCE; r++) {
                const packed v = *(const packed *)(z[r] + j);
                upper += by[r] * UPPER(v);
                lower += by[r] * LOWER(v);
            }
            add_eight(unit, (const float *)&upper, sums + j);
            add_eight(unit, (const float *)&lower, sums + words + j);
        }
    }
}

const lc_block_kernels lc_sketch_kernels = {sketch_scores, sketch_combine, false};
