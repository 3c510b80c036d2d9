/* One panel's share of a Gram matrix: the inner step of gram.c, for each instruction set. */
#ifndef LC_LINALG_PANEL_H
#define LC_LINALG_PANEL_H

#include "linalg/rows.h"

enum {
    LC_PANEL_ROWS = 192, /* enough for the products to reach their peak, and still in the cache */
    LC_PANEL_PADDING = 24
};

/* Adds multiple · A'A, over `count` rows of A from `first` on, to the upper triangle of `gram`.
 * `work` starts a cache line and holds lc_panel_size() doubles. */
typedef void lc_panel_adder(const lc_rows *a, size_t first, size_t count, double multiple,
                            double *work, double *gram);

static inline size_t lc_panel_size(const lc_rows *a) {
    return (lc_min(LC_PANEL_ROWS, a->rows) + 2) * (a->cols + LC_PANEL_PADDING);
}

lc_panel_adder lc_panel_by_blas;

/* NULL where the processor or the compiler lacks AVX-512. */
lc_panel_adder *lc_panel_by_avx512(void);

#endif
