/* Dense rows times many vectors, as a matrix product whose lanes run across the vectors. No lanes
 * are then added up, which is most of the work on short rows. Included as dense_tiles.h is. */
#ifndef LC_LINALG_DENSE_ACROSS_H
#define LC_LINALG_DENSE_ACROSS_H

#include "linalg/dense_tiles.h"

/* So many rows of a strip of B stay in the first-level cache. */
enum { CACHED_DEPTH = 64 };

/* A narrow tile is higher, or its few sums would wait for each other. */
enum { NARROW_HEIGHT = 6 };

/* C = A B or C += A B, where B and C have rows of `width`. */
typedef struct {
    const double *a, *b;
    size_t rows, depth, width;
    size_t row_step, depth_step; /* of A */
    bool adds;
} product;

/* `height` rows of C from i on, and `vectors` vectors from column k on, each with `filled` lanes.
 */
LC_INLINE void multiply_tile(const product *p, size_t i, const size_t height, size_t k,
                             const size_t vectors, const size_t filled, double *c) {
    const double *a[NARROW_HEIGHT], *b = p->b + k;
    lanes sum[NARROW_HEIGHT][TILE_VECTORS] = {0};
    UNROLLED(size_t r = 0; r < height; r++)
    a[r] = p->a + lc_min(i + r, p->rows - 1) * p->row_step;
    for (size_t j = 0; j < p->depth; j++, b += p->width) {
        lanes right[TILE_VECTORS];
        UNROLLED(size_t v = 0; v < vectors; v++)
        right[v] = load(b + v * LANES, filled);
        UNROLLED(size_t r = 0; r < height; r++) {
            UNROLLED(size_t v = 0; v < vectors; v++)
            sum[r][v] += a[r][j * p->depth_step] * right[v];
        }
    }
    UNROLLED(size_t r = 0; r < height; r++)
    if (i + r < p->rows)
        UNROLLED(size_t v = 0; v < vectors; v++) {
            double *to = c + (i + r) * p->width + k + v * LANES;
            if (p->adds)
                sum[r][v] += load(to, filled);
            store(to, filled, sum[r][v]);
        }
}

LC_INLINE void multiply(const product p, double *c) {
    size_t k = 0;
    for (; k + TILE_COLS <= p.width; k += TILE_COLS)
        for (size_t i = 0; i < p.rows; i += TILE_WIDTH)
            multiply_tile(&p, i, TILE_WIDTH, k, TILE_VECTORS, LANES, c);
    for (; k + 2 * (size_t)LANES <= p.width; k += 2 * (size_t)LANES)
        for (size_t i = 0; i < p.rows; i += NARROW_HEIGHT)
            multiply_tile(&p, i, NARROW_HEIGHT, k, 2, LANES, c);
    for (; k < p.width; k += LANES) {
        const size_t left = lc_min(LANES, p.width - k);
        UNROLLED(size_t filled = 1; filled <= LANES; filled++) { /* to make it a constant */
            for (size_t i = 0; filled == left && i < p.rows; i += NARROW_HEIGHT)
                multiply_tile(&p, i, NARROW_HEIGHT, k, 1, filled, c);
        }
    }
}

/* Returns the number of features. */
LC_INLINE size_t centre_block(const lc_block *block) {
    const size_t d = block->design->x->cols;
    const double *centre = block->design->centre;
    for (size_t i = 0; i < block->count; i++) {
        const size_t row = lc_design_source(block->design, block->first + i);
        const double *x = block->design->x->values + row * block->design->x->cols;
        double *z = block->centred + i * d;
        size_t j = 0;
        for (; j + LANES <= d; j += LANES)
            store(z + j, LANES, load(x + j, LANES) - load(centre + j, LANES));
        for (; j < d; j++)
            z[j] = x[j] - centre[j];
    }
    return d;
}

LC_INLINE void score_across(const lc_block *block, const double *w, double *scores) {
    const size_t d = centre_block(block);
    multiply((product){block->centred, w, block->count, d, block->width, d, 1, false}, scores);
}

LC_INLINE void combine_across(const lc_block *block, const double *u, double *sums) {
    const size_t d = centre_block(block);
    const size_t width = block->width;
    for (size_t i = 0; i < block->count; i += CACHED_DEPTH) {
        const size_t depth = lc_min(CACHED_DEPTH, block->count - i);
        multiply((product){block->centred + i * d, u + i * width, d, depth, width, 1, d, true},
                 sums);
    }
}

#endif
