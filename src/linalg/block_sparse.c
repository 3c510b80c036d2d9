/* Sparse rows. One vector is the common case, and has loops of its own. */
#include "linalg/simd.h"

#include "linalg/block.h"

LC_INLINE double plain_dot(const lc_matrix *x, size_t row, const double *w) {
    double sum[4] = {0};
    size_t e = x->start[row];
    const size_t end = x->start[row + 1];
    for (; e + 4 <= end; e += 4) {
        sum[0] += x->values[e] * w[x->index[e]];
        sum[1] += x->values[e + 1] * w[x->index[e + 1]];
        sum[2] += x->values[e + 2] * w[x->index[e + 2]];
        sum[3] += x->values[e + 3] * w[x->index[e + 3]];
    }
    for (; e < end; e++)
        sum[0] += x->values[e] * w[x->index[e]];
    return (sum[0] + sum[1]) + (sum[2] + sum[3]);
}

LC_INLINE double centred_dot(const lc_design *design, size_t row, const double *w) {
    const lc_matrix *x = design->x;
    double sum = 0;
    for (size_t e = x->start[row], end = x->start[row + 1]; e < end; e++)
        sum += (x->values[e] - design->centre[x->index[e]]) * w[x->index[e]];
    return sum;
}

static LC_VECTORISED(void, sparse_scores, (const lc_block *block, const double *w, double *scores),
                     (block, w, scores)) {
    const lc_design *design = block->design;
    const lc_matrix *x = design->x;
    const size_t width = block->width;
    for (size_t i = 0; i < block->count; i++, scores += width) {
        const size_t row = lc_design_source(design, block->first + i);
        if (width == 1) {
            *scores = design->plain ? plain_dot(x, row, w) : centred_dot(design, row, w);
            continue;
        }
        for (size_t k = 0; k < width; k++)
            scores[k] = 0;
        for (size_t e = x->start[row]; e < x->start[row + 1]; e++) {
            const double z = x->values[e] - design->centre[x->index[e]];
            const double *weights = w + x->index[e] * width;
#pragma omp simd
            for (size_t k = 0; k < width; k++)
                scores[k] += z * weights[k];
        }
    }
}

static LC_VECTORISED(void, sparse_combine, (const lc_block *block, const double *u, double *sums),
                     (block, u, sums)) {
    const lc_design *design = block->design;
    const double *values = design->x->values;
    const uint32_t *index = design->x->index;
    const size_t width = block->width;
    for (size_t i = 0; i < block->count; i++, u += width) {
        const size_t row = lc_design_source(design, block->first + i);
        const size_t begin = design->x->start[row], end = design->x->start[row + 1];
        const double only = *u;
        if (width == 1 && only == 0)
            continue;
        if (width == 1 && design->plain) {
#pragma GCC unroll 4
            for (size_t e = begin; e < end; e++)
                sums[index[e]] += only * values[e];
            continue;
        }
        for (size_t e = begin; width == 1 && e < end; e++)
            sums[index[e]] += only * (values[e] - design->centre[index[e]]);
        for (size_t e = begin; width > 1 && e < end; e++) {
            const double z = values[e] - design->centre[index[e]];
            double *sum = sums + index[e] * width;
#pragma omp simd
            for (size_t k = 0; k < width; k++)
                sum[k] += z * u[k];
        }
    }
}

const lc_block_kernels lc_sparse_kernels = {sparse_scores, sparse_combine, true};
