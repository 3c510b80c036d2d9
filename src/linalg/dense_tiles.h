/* Dense rows, in tiles whose sums stay in registers. Each instruction set's file defines the vector
 * type `lanes` with its LANES, load(), store() and totals(), and the TILE_WIDTH that its registers
 * allow, and then includes this one.
 *
 * Memory is the limit, so while a block is worked on, the next is fetched: in a pass that has both
 * halves, one half of it in each. */
#ifndef LC_LINALG_DENSE_TILES_H
#define LC_LINALG_DENSE_TILES_H

#include "linalg/block.h"

enum { TILE_ROWS = 4, TILE_VECTORS = 4, TILE_COLS = TILE_VECTORS * LANES };

/* Those of a block, each with what is fetched beside it. */
typedef struct {
    size_t count, cols, width;
    const double *centre, *x[LC_BLOCK_ROWS], *next[LC_BLOCK_ROWS];
    const double *u[LC_BLOCK_ROWS]; /* only for combining */
} listed_rows;

/* Past the design's end, its last row again. */
LC_INLINE void find_rows(const lc_design *design, size_t first, size_t count, const double **x) {
    const double *values = design->x->values;
    const size_t d = design->x->cols, *pick = design->pick;
    const size_t real = lc_min(count, design->rows - first);
    for (size_t i = 0; pick && i < real; i++)
        x[i] = values + pick[first + i] * d;
#pragma omp simd
    for (size_t i = 0; i < (pick ? 0 : real); i++)
        x[i] = values + (first + i) * d;
    for (size_t i = real; i < count; i++)
        x[i] = values + lc_design_source(design, design->rows - 1) * d;
}

/* Lists whole tiles of rows. `half` is 0 for scoring and 1 for combining. */
LC_INLINE void list_rows(const lc_block *block, size_t half, listed_rows *rows) {
    const lc_design *design = block->design;
    const size_t d = design->x->cols, next = block->first + block->count;
    const size_t count = (block->count + TILE_ROWS - 1) / TILE_ROWS * TILE_ROWS;
    rows->count = block->count;
    rows->cols = d;
    rows->width = block->width;
    rows->centre = design->centre;
    find_rows(design, block->first, count, rows->x);
    if (!block->both_halves) {
        find_rows(design, half ? block->first : next, count, rows->next);
        return;
    }
    const double *ahead = design->x->values + next * d + half * block->count * d / 2;
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        rows->next[i] = ahead + i * d / 2;
}

/* Rows from i on, times `width` vectors from k on. */
LC_INLINE void score_tile(const listed_rows *rows, size_t halves, size_t i, size_t k,
                          const size_t width, const double *w, double *scores) {
    const size_t d = rows->cols;
    const double *centre = rows->centre, *const *x = rows->x + i, *const *next = rows->next + i;
    lanes sum[TILE_WIDTH][TILE_ROWS] = {0};
    w += k * d;
    size_t j = 0;
    for (; j + LANES <= d; j += LANES)
        UNROLLED(size_t r = 0; r < TILE_ROWS; r++) {
            const lanes z = load(x[r] + j, LANES) - load(centre + j, LANES);
            __builtin_prefetch(next[r] + (j >> halves), 0, 2);
            UNROLLED(size_t c = 0; c < width; c++)
            sum[c][r] += z * load(w + c * d + j, LANES);
        }
    if (j < d)
        UNROLLED(size_t r = 0; r < TILE_ROWS; r++) {
            const lanes z = load(x[r] + j, d - j) - load(centre + j, d - j);
            __builtin_prefetch(next[r] + (j >> halves), 0, 2);
            UNROLLED(size_t c = 0; c < width; c++)
            sum[c][r] += z * load(w + c * d + j, d - j);
        }
    UNROLLED(size_t c = 0; c < width; c++) {
        const lc_quad four = totals(sum[c]);
        if (rows->width == 1 && i + TILE_ROWS <= rows->count) {
            *(lc_quad *)(scores + i) = four;
            continue;
        }
        UNROLLED(size_t r = 0; r < TILE_ROWS; r++)
        if (i + r < rows->count)
            scores[(i + r) * rows->width + k + c] = four[r];
    }
}

LC_INLINE void score_tiles(const lc_block *block, const double *w, double *scores) {
    const size_t count = block->count, width = block->width, halves = block->both_halves;
    listed_rows rows;
    list_rows(block, 0, &rows);
    for (size_t i = 0; width == 1 && i < count; i += TILE_ROWS)
        score_tile(&rows, halves, i, 0, 1, w, scores);
    for (size_t i = 0; width > 1 && i < count; i += TILE_ROWS) {
        size_t k = 0;
        for (; k + TILE_WIDTH <= width; k += TILE_WIDTH)
            score_tile(&rows, halves, i, k, TILE_WIDTH, w, scores);
        for (; k + 2 <= width; k += 2)
            score_tile(&rows, halves, i, k, 2, w, scores);
        if (k < width)
            score_tile(&rows, halves, i, k, 1, w, scores);
    }
}

/* `vectors` registers of columns from j on, the last with `last` lanes; `width` vectors from k on.
 */
LC_INLINE void combine_tile(const listed_rows *rows, size_t j, const size_t vectors,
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
                __builtin_prefetch(rows->next[i] + (j + v * LANES) / 2, 0, 2);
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

LC_INLINE void combine_columns(const listed_rows *rows, size_t j, const size_t vectors,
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
    listed_rows rows;
    list_rows(block, 1, &rows);
    size_t count = block->count, zeros = 0;
#pragma omp simd reduction(+ : zeros)
    for (size_t i = 0; i < count; i++) {
        rows.u[i] = u + i * width;
        zeros += u[i] == 0;
    }
    if (width == 1 && zeros) { /* such rows are not read */
        count = 0;
        for (size_t i = 0; i < rows.count; i++) {
            rows.x[count] = rows.x[i];
            rows.next[count] = rows.next[i];
            rows.u[count] = u + i;
            count += u[i] != 0;
        }
        rows.count = count;
    }
    size_t j = 0;
    for (; count && j + TILE_COLS <= d; j += TILE_COLS)
        combine_columns(&rows, j, TILE_VECTORS, LANES, width, sums);
    const size_t vectors = count ? (d - j + LANES - 1) / LANES : 0, last = (d - 1) % LANES + 1;
    UNROLLED(size_t v = 1; v <= TILE_VECTORS; v++)
    if (v == vectors)
        combine_columns(&rows, j, v, last, width, sums);
}

#endif
