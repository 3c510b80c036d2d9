/* Dense rows, in tiles of four rows by up to three vectors, whose sums stay in registers. */
#include "linalg/simd.h"

#include "linalg/block.h"

enum { TILE_ROWS = 4, TILE_WIDTH = 3 };
#define UNROLLED _Pragma("GCC unroll 4") for

LC_INLINE const double *row_of(const lc_block *block, size_t i) {
    const lc_matrix *x = block->design->x;
    return x->values + lc_design_source(block->design, block->first + i) * x->cols;
}

LC_INLINE void score_tile(size_t d, const double *const x[TILE_ROWS], const double *centre,
                          const double *w, const size_t width, double s[TILE_ROWS][TILE_WIDTH]) {
    lc_quad sum[TILE_ROWS][TILE_WIDTH] = {0};
    size_t j = 0;
    for (; j + 4 <= d; j += 4)
        UNROLLED(size_t r = 0; r < TILE_ROWS; r++) {
            const lc_quad z = LC_QUAD(x[r] + j) - LC_QUAD(centre + j);
            UNROLLED(size_t k = 0; k < width; k++)
            sum[r][k] += z * LC_QUAD(w + k * d + j);
        }
    UNROLLED(size_t r = 0; r < TILE_ROWS; r++)
    UNROLLED(size_t k = 0; k < width; k++) {
        s[r][k] = (sum[r][k][0] + sum[r][k][2]) + (sum[r][k][1] + sum[r][k][3]);
        for (size_t tail = j; tail < d; tail++)
            s[r][k] += (x[r][tail] - centre[tail]) * w[k * d + tail];
    }
}

LC_INLINE void score_rows(const lc_block *block, size_t i, size_t k, const size_t width,
                          const double *w, double *scores) {
    const size_t d = block->design->x->cols;
    const double *x[TILE_ROWS];
    double s[TILE_ROWS][TILE_WIDTH];
    UNROLLED(size_t r = 0; r < TILE_ROWS; r++)
    x[r] = row_of(block, lc_min(i + r, block->count - 1));
    score_tile(d, x, block->design->centre, w + k * d, width, s);
    UNROLLED(size_t r = 0; r < TILE_ROWS; r++)
    if (i + r < block->count)
        UNROLLED(size_t c = 0; c < width; c++)
    scores[(i + r) * block->width + k + c] = s[r][c];
}

LC_KERNEL static void dense_scores(const lc_block *block, const double *w, double *scores) {
    for (size_t i = 0; i < block->count; i += TILE_ROWS) {
        size_t k = 0;
        for (; k + TILE_WIDTH <= block->width; k += TILE_WIDTH)
            score_rows(block, i, k, TILE_WIDTH, w, scores);
        for (; k < block->width; k++)
            score_rows(block, i, k, 1, w, scores);
    }
}

LC_INLINE void combine_tile(size_t d, const double *const x[TILE_ROWS], const double *centre,
                            const double *const u[TILE_ROWS], size_t from, const size_t width,
                            size_t rows, double *sums) {
    double a[TILE_ROWS][TILE_WIDTH];
    UNROLLED(size_t r = 0; r < TILE_ROWS; r++)
    UNROLLED(size_t k = 0; k < width; k++)
    a[r][k] = r < rows ? u[r][from + k] : 0;
    sums += from * d;
    size_t j = 0;
    for (; j + 4 <= d; j += 4) {
        lc_quad z[TILE_ROWS];
        UNROLLED(size_t r = 0; r < TILE_ROWS; r++)
        z[r] = LC_QUAD(x[r] + j) - LC_QUAD(centre + j);
        UNROLLED(size_t k = 0; k < width; k++)
        *(lc_quad *)(sums + k * d + j) = LC_QUAD(sums + k * d + j) + a[0][k] * z[0] +
                                         a[1][k] * z[1] + a[2][k] * z[2] + a[3][k] * z[3];
    }
    for (; j < d; j++)
        UNROLLED(size_t k = 0; k < width; k++)
    UNROLLED(size_t r = 0; r < TILE_ROWS; r++)
    sums[k * d + j] += a[r][k] * (x[r][j] - centre[j]);
}

LC_KERNEL static void dense_combine(const lc_block *block, const double *u, double *sums) {
    const size_t d = block->design->x->cols, width = block->width;
    size_t used[LC_BLOCK_ROWS], count = 0;
    for (size_t i = 0; i < block->count; i++) {
        used[count] = i;
        count += width > 1 || u[i] != 0;
    }
    for (size_t i = 0; i < count; i += TILE_ROWS) {
        const double *x[TILE_ROWS], *coefficients[TILE_ROWS];
        UNROLLED(size_t r = 0; r < TILE_ROWS; r++) {
            const size_t row = used[lc_min(i + r, count - 1)];
            x[r] = row_of(block, row);
            coefficients[r] = u + row * width;
        }
        size_t k = 0;
        for (; k + TILE_WIDTH <= width; k += TILE_WIDTH)
            combine_tile(d, x, block->design->centre, coefficients, k, TILE_WIDTH, count - i, sums);
        for (; k < width; k++)
            combine_tile(d, x, block->design->centre, coefficients, k, 1, count - i, sums);
    }
}

const lc_block_kernels lc_dense_kernels = {dense_scores, dense_combine, false};
