/* One panel's share of a Gram matrix: the inner step of gram.c, for each instruction set. */
#ifndef LC_LINALG_PANEL_H
#define LC_LINALG_PANEL_H

#include "linalg/rows.h"

enum {
    LC_PANEL_ROWS = 256, /* enough for the products to reach their peak, and still in the cache */
    LC_WHOLE_PANEL_ROWS = 256,
    LC_WHOLE_LENGTH = 32000, /* of a column of 16-bit numbers */
    LC_PANEL_PADDING = 48    /* the widest tile */
};

/* Adds multiple · A'A, over `count` rows of A from `first` on, to the upper triangle of `gram`.
 * `work` starts a cache line and holds lc_panel_size() doubles. */
typedef void lc_panel_adder(const lc_rows *a, size_t first, size_t count, double multiple,
                            double *work, double *gram);

static inline size_t lc_panel_size(size_t rows, size_t cols) {
    return (rows + 4) * (cols + LC_PANEL_PADDING);
}

static inline size_t lc_tile_lines(size_t rows, size_t cols) {
    return rows * (cols / 8 + 1);
}

/* Fetches a tile of `gram` a line at each step of its sums; all at once would stall them. */
static inline __attribute__((always_inline)) void lc_fetch_tile(const double *gram, size_t p,
                                                                size_t row, size_t col, size_t rows,
                                                                size_t cols, size_t step) {
    if (step < lc_tile_lines(rows, cols))
        __builtin_prefetch(gram + lc_min(row + step % rows, p - 1) * p + col + step / rows * 8, 1,
                           2);
}

lc_panel_adder lc_panel_by_blas;

/* NULL where the processor or the compiler lacks the instructions. The panels of whole numbers
 * round A first. */
lc_panel_adder *lc_panel_by_avx512(void);
lc_panel_adder *lc_whole_panel_by_avx512(void);
lc_panel_adder *lc_whole_panel_by_avx2(void);

#endif
