/* Householder's QR, a panel of columns at a time. Each function is false without memory or time. */
#ifndef LC_LINALG_QR_H
#define LC_LINALG_QR_H

#include "linalg/gram.h"
#include "linalg/product.h"

typedef struct {
    lc_team team;
    size_t rank, panel_count;
    size_t *order;              /* the caller's room for the order of the columns */
    struct lc_qr_panel *panels; /* Q is their product */
    double *work;
} lc_qr;

/* Given the `team` and `order`, replaces the first `rank` rows of A by R, where A's columns in that
 * order are QR. Column j is measured times scale[j]; none has more than `floor` left at the end. */
bool lc_qr_pivoted(lc_qr *qr, lc_array a, const double *scale, double floor, lc_pool *pool);

/* B ← Q B, or Q'B. */
bool lc_qr_apply(const lc_qr *qr, bool transposed, lc_array b);

/* Replaces the square triangle R by that of [R; A], without pivots and without storing A. */
bool lc_qr_fold(const lc_rows *a, double *r, lc_pool *pool);

#endif
