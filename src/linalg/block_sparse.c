/* Sparse rows. One vector is the common case, and has loops of its own. */
#include "linalg/simd.h"

#include "linalg/block.h"

enum { STRIP = 8 };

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

/* One row's work for many vectors: `to` is its scores, or the sums. */
typedef struct {
    lc_entries row;
    const double *centre, *from;
    size_t width;
    bool combines;
} crossing;

/* `size` vectors from k on. Being a constant, it keeps them in registers. */
LC_INLINE void cross_strip(const crossing c, size_t k, const size_t size, double *restrict to) {
    double own[STRIP];
    UNROLLED(size_t s = 0; s < size; s++)
    own[s] = c.combines ? c.from[k + s] : 0;
    for (size_t e = 0; e < c.row.count; e++) {
        const size_t j = c.row.index[e], first = j * c.width + k;
        const double z = c.row.values[e] - c.centre[j];
#pragma omp simd
        for (size_t s = 0; s < size; s++)
            if (c.combines)
                to[first + s] += z * own[s];
            else
                own[s] += z * c.from[first + s];
    }
    if (c.combines)
        return;
    UNROLLED(size_t s = 0; s < size; s++)
    to[k + s] = own[s];
}

LC_INLINE void cross(const crossing c, double *to) {
    size_t k = 0;
    for (; k + STRIP <= c.width; k += STRIP)
        cross_strip(c, k, STRIP, to);
    if (c.width & 4)
        cross_strip(c, k, 4, to);
    if (c.width & 2)
        cross_strip(c, k + (c.width & 4), 2, to);
    if (c.width & 1)
        cross_strip(c, c.width - 1, 1, to);
}

static LC_VECTORISED(void, sparse_scores, (const lc_block *block, const double *w, double *scores),
                     (block, w, scores)) {
    const lc_design *design = block->design;
    const lc_matrix *x = design->x;
    const size_t width = block->width;
    for (size_t i = 0; i < block->count; i++, scores += width) {
        const size_t row = lc_design_source(design, block->first + i);
        if (width == 1)
            *scores = design->plain ? plain_dot(x, row, w) : centred_dot(design, row, w);
        else
            cross((crossing){lc_entries_of(x, row), design->centre, w, width, false}, scores);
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
        if (width > 1)
            cross((crossing){lc_entries_of(design->x, row), design->centre, u, width, true}, sums);
    }
}

const lc_block_kernels lc_sparse_kernels = {sparse_scores, sparse_combine, true};
