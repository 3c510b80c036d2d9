/* A panel's Gram matrix in whole numbers of 16 bits, which a processor multiplies up to four times
 * as fast as doubles. Each column is scaled to one length and rounded. By Cauchy and Schwarz no sum
 * then overflows, so the result is the exact Gram matrix of slightly different columns.
 *
 * Each instruction set's file defines `lanes` of LANES 32-bit numbers, the tile that its registers
 * allow, rounded() and add_pairs(), and then includes this one. */
#ifndef LC_LINALG_PANEL_WHOLE_H
#define LC_LINALG_PANEL_WHOLE_H

#include <math.h>
#include <string.h>

#include "linalg/panel.h"

enum { TILE_COLS = TILE_STRIPS * LANES };

/* A column waits in single precision until its length is known, so that must be within range. */
static const double WIDEST_RANGE = 1e30;

typedef struct {
    size_t rows, cols, padded;
    double *unit;  /* what a 1 stands for in each column */
    float *scale;  /* its inverse */
    float *single; /* row by row, up to an even number of them */
    size_t height; /* of a strip: odd, so that the strips fall in different cache sets */
    lanes *strips; /* of LANES columns; a lane holds the entries of two rows */
} panel;

static panel lay_out(size_t rows, size_t cols, double *work) {
    const size_t padded = (cols + TILE_COLS - 1) / TILE_COLS * TILE_COLS, pairs = (rows + 1) / 2;
    float *scale = (float *)(work + 2 * padded), *single = scale + padded;
    return (panel){rows,  cols,   padded,    work + padded,
                   scale, single, pairs | 1, (lanes *)(single + 2 * pairs * padded)};
}

/* False where a column is out of range. */
static bool measure(const panel *p, const lc_rows *a, size_t first, double *row) {
    const size_t padded = p->padded;
    double *squares = p->unit;
    memset(row, 0, 2 * padded * sizeof *row);
    memset(p->single + p->rows * padded, 0, p->rows % 2 * padded * sizeof *p->single);
    for (size_t i = 0; i < p->rows; i++) {
        float *single = p->single + i * padded;
        a->row(a->context, first + i, row);
#pragma omp simd
        for (size_t c = 0; c < padded; c++) {
            single[c] = (float)row[c];
            squares[c] += row[c] * row[c];
        }
    }
    for (size_t c = 0; c < padded; c++) {
        const double length = sqrt(squares[c]);
        if (length != 0 && !(length > 1 / WIDEST_RANGE && length < WIDEST_RANGE))
            return false;
        p->scale[c] = length > 0 ? (float)(LC_WHOLE_LENGTH / length) : 0;
        p->unit[c] = length > 0 ? 1 / (double)p->scale[c] : 0;
    }
    return true;
}

static void round_and_pack(const panel *p) {
    const size_t padded = p->padded, height = p->height;
    for (size_t i = 0; i < p->rows; i += 2) {
        const float *upper = p->single + i * padded, *lower = upper + padded, *scale = p->scale;
        lanes *to = p->strips + i / 2;
        for (size_t c = 0; c < padded; c += LANES, to += height)
            *to = (rounded(upper + c, scale + c) & 0xffff) | rounded(lower + c, scale + c) << 16;
    }
}

LC_INLINE void add_two_rows(const lane *left, const lanes *right, size_t height,
                            lanes sum[TILE_ROWS][TILE_STRIPS]) {
    UNROLLED(size_t r = 0; r < TILE_ROWS; r++) {
        const lanes pair = (lanes){0} + left[r];
        UNROLLED(size_t s = 0; s < TILE_STRIPS; s++)
        sum[r][s] = add_pairs(sum[r][s], pair, right[s * height]);
    }
}

/* The tile whose corner is at (row, col), less what lies below the diagonal or past the edge. */
static void add_tile(const panel *p, size_t row, size_t col, double multiple, double *gram) {
    const lane *left = (const lane *)(p->strips + row / LANES * p->height) + row % LANES;
    const lanes *right = p->strips + col / LANES * p->height;
    const size_t bottom = lc_min(row + TILE_ROWS, p->cols), end = lc_min(col + TILE_COLS, p->cols);
    lanes sum[TILE_ROWS][TILE_STRIPS] = {0};
    const size_t pairs = (p->rows + 1) / 2;
    const size_t fetching = lc_min(pairs, lc_tile_lines(TILE_ROWS, TILE_COLS));
    for (size_t i = 0; i < fetching; i++) {
        lc_fetch_tile(gram, p->cols, row, col, TILE_ROWS, TILE_COLS, i);
        add_two_rows(left + i * LANES, right + i, p->height, sum);
    }
#pragma GCC unroll 4
    for (size_t i = fetching; i < pairs; i++)
        add_two_rows(left + i * LANES, right + i, p->height, sum);
    lanes tile[TILE_ROWS][TILE_STRIPS];
    UNROLLED(size_t r = 0; r < TILE_ROWS; r++) {
        UNROLLED(size_t s = 0; s < TILE_STRIPS; s++)
        tile[r][s] = sum[r][s];
    }
    for (size_t r = row; r < bottom; r++) {
        const lane *sums = (const lane *)tile[r - row];
        const double *unit = p->unit, factor = multiple * unit[r];
        double *to = gram + r * p->cols;
#pragma omp simd
        for (size_t c = lc_max(r, col); c < end; c++)
            to[c] += factor * unit[c] * (int32_t)sums[c - col];
    }
}

static void add_panel(const lc_rows *a, size_t first, size_t count, double multiple, double *work,
                      double *gram) {
    const panel p = lay_out(count, a->cols, work);
    if (!measure(&p, a, first, work)) {
        lc_panel_by_blas(a, first, count, multiple, work, gram);
        return;
    }
    round_and_pack(&p);
    for (size_t col = 0; col < p.cols; col += TILE_COLS)
        for (size_t row = 0; row < lc_min(col + TILE_COLS, p.cols); row += TILE_ROWS)
            add_tile(&p, row, col, multiple, gram);
}

#endif
