/* Dense rows, in tiles whose sums stay in registers. Each instruction set's file defines the vector
 * type `lanes` with its LANES, load(), store() and total(), and the TILE_WIDTH that its registers
 * allow, and then includes this one.
 *
 * Memory is the limit, so while a block is worked on, the next is fetched: in a pass that has both
 * halves, one half of each row in each. */
#ifndef LC_LINALG_DENSE_TILES_H
#define LC_LINALG_DENSE_TILES_H

#include "linalg/block.h"

enum { TILE_ROWS = 4, TILE_VECTORS = 4, TILE_COLS = TILE_VECTORS * LANES };

LC_INLINE const double *row_of(const lc_block *block, size_t i) {
    const lc_design *design = block->design;
    const size_t row = lc_design_source(design, lc_min(block->first + i, design->rows - 1));
    return design->x->values + row * design->x->cols;
}

/* Rows from i on, times `width` vectors from k on. */
LC_INLINE void score_tile(const lc_block *block, size_t i, size_t k, const size_t width,
                          const double *w, double *scores) {
    const size_t d = block->design->x->cols, halves = block->both_halves;
    const double *centre = block->design->centre, *x[TILE_ROWS], *next[TILE_ROWS];
    lanes sum[TILE_ROWS][TILE_WIDTH] = {0};
    UNROLLED(size_t r = 0; r < TILE_ROWS; r++) {
        x[r] = row_of(block, i + r);
        next[r] = row_of(block, i + r + block->count);
    }
    w += k * d;
    size_t j = 0;
    for (; j + LANES <= d; j += LANES)
        UNROLLED(size_t r = 0; r < TILE_ROWS; r++) {
            const lanes z = load(x[r] + j, LANES) - load(centre + j, LANES);
            __builtin_prefetch(next[r] + (j >> halves), 0, 2);
            UNROLLED(size_t c = 0; c < width; c++)
            sum[r][c] += z * load(w + c * d + j, LANES);
        }
    if (j < d)
        UNROLLED(size_t r = 0; r < TILE_ROWS; r++) {
            const lanes z = load(x[r] + j, d - j) - load(centre + j, d - j);
            __builtin_prefetch(next[r] + (j >> halves), 0, 2);
            UNROLLED(size_t c = 0; c < width; c++)
            sum[r][c] += z * load(w + c * d + j, d - j);
        }
    UNROLLED(size_t r = 0; r < TILE_ROWS; r++)
    if (i + r < block->count)
        UNROLLED(size_t c = 0; c < width; c++)
    scores[(i + r) * block->width + k + c] = total(sum[r][c]);
}

LC_INLINE void score_tiles(const lc_block *block, const double *w, double *scores) {
    for (size_t i = 0; i < block->count; i += TILE_ROWS) {
        size_t k = 0;
        for (; k + TILE_WIDTH <= block->width; k += TILE_WIDTH)
            score_tile(block, i, k, TILE_WIDTH, w, scores);
        for (; k + 2 <= block->width; k += 2)
            score_tile(block, i, k, 2, w, scores);
        if (k < block->width)
            score_tile(block, i, k, 1, w, scores);
    }
}

typedef struct {
    size_t count, cols;
    size_t ahead; /* from a row to what is fetched beside it */
    const double *centre, *x[LC_BLOCK_ROWS], *u[LC_BLOCK_ROWS];
} used_rows;

/* `vectors` registers of columns from j on, the last with `last` lanes; `width` vectors from k on.
 */
LC_INLINE void combine_tile(const used_rows *rows, size_t j, const size_t vectors,
                            const size_t last, size_t k, const size_t width, double *sums) {
    lanes sum[TILE_WIDTH][TILE_VECTORS] = {0}, centre[TILE_VECTORS];
    size_t filled[TILE_VECTORS];
    UNROLLED(size_t v = 0; v < vectors; v++) {
        filled[v] = v + 1 < vectors ? LANES : last;
        centre[v] = load(rows->centre + j + v * LANES, filled[v]);
    }
    for (size_t i = 0; i < rows->count; i++)
        UNROLLED(size_t v = 0; v < vectors; v++) {
            if (v * LANES % 16 == 0)
                __builtin_prefetch(rows->x[i] + rows->ahead + (j + v * LANES) / 2, 0, 2);
            const lanes z = load(rows->x[i] + j + v * LANES, filled[v]) - centre[v];
            UNROLLED(size_t c = 0; c < width; c++)
            sum[c][v] += rows->u[i][k + c] * z;
        }
    UNROLLED(size_t c = 0; c < width; c++)
    UNROLLED(size_t v = 0; v < vectors; v++) {
        double *to = sums + (k + c) * rows->cols + j + v * LANES;
        store(to, filled[v], load(to, filled[v]) + sum[c][v]);
    }
}

LC_INLINE void combine_columns(const used_rows *rows, size_t j, const size_t vectors,
                               const size_t last, size_t width, double *sums) {
    size_t k = 0;
    for (; k + TILE_WIDTH <= width; k += TILE_WIDTH)
        combine_tile(rows, j, vectors, last, k, TILE_WIDTH, sums);
    for (; k + 2 <= width; k += 2)
        combine_tile(rows, j, vectors, last, k, 2, sums);
    if (k < width)
        combine_tile(rows, j, vectors, last, k, 1, sums);
}

LC_INLINE void combine_tiles(const lc_block *block, const double *u, double *sums) {
    const size_t d = block->design->x->cols, width = block->width;
    used_rows rows;
    size_t count = 0;
    for (size_t i = 0; i < block->count; i++) {
        rows.x[count] = row_of(block, i);
        rows.u[count] = u + i * width;
        count += width > 1 || u[i] != 0;
    }
    rows.count = count;
    rows.cols = d;
    rows.ahead = block->both_halves ? block->count * d + d / 2 : 0;
    rows.centre = block->design->centre;
    size_t j = 0;
    for (; count && j + TILE_COLS <= d; j += TILE_COLS)
        combine_columns(&rows, j, TILE_VECTORS, LANES, width, sums);
    const size_t vectors = count ? (d - j + LANES - 1) / LANES : 0, last = (d - 1) % LANES + 1;
    UNROLLED(size_t v = 1; v <= TILE_VECTORS; v++)
    if (v == vectors)
        combine_columns(&rows, j, v, last, width, sums);
}

#endif
