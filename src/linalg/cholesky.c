#include "linalg/cholesky.h"

#include <gsl/gsl_cblas.h>
#include <math.h>

#include "base/pool.h"
#include "linalg/vector.h"

enum { STRIP_ROWS = 8, PANEL_ROWS = 96 };

/* A few rows of R, one by one, all the way to the last column. */
static size_t factor_strip(size_t n, double *h, const double *floor, size_t begin, size_t end) {
    size_t rank = 0;
    for (size_t k = begin; k < end; k++) {
        double *row = h + k * n + k;
        for (size_t above = begin; above < k; above++)
            lc_axpy(n - k, -h[above * n + k], h + above * n + k, row);
        if (*row > floor[k]) {
            lc_scale(n - k, 1 / sqrt(*row), row);
            rank++;
        } else {
            lc_zero(n - k, row);
        }
    }
    return rank;
}

/* Nearly all the work is in the two matrix products. */
size_t lc_cholesky(size_t n, double *h, const double *floor) {
    const int stride = (int)n;
    size_t rank = 0;
    for (size_t panel = 0; panel < n; panel += PANEL_ROWS) {
        const size_t end = lc_min(n, panel + PANEL_ROWS);
        for (size_t strip = panel; strip < end; strip += STRIP_ROWS) {
            const size_t rows = lc_min(STRIP_ROWS, end - strip);
            const double *above = h + panel * n + strip;
            if (strip > panel)
                cblas_dgemm(CblasRowMajor, CblasTrans, CblasNoTrans, (int)rows, (int)(n - strip),
                            (int)(strip - panel), -1, above, stride, above, stride, 1,
                            h + strip * n + strip, stride);
            rank += factor_strip(n, h, floor, strip, strip + rows);
        }
        if (end < n)
            cblas_dsyrk(CblasRowMajor, CblasUpper, CblasTrans, (int)(n - end), (int)(end - panel),
                        -1, h + panel * n + end, stride, 1, h + end * n + end, stride);
    }
    return rank;
}

void lc_cholesky_solve(size_t n, const double *r, double *v) {
    for (size_t k = 0; k < n; k++) {
        const double *row = r + k * n + k;
        v[k] = *row > 0 ? v[k] / *row : 0;
        lc_axpy(n - k - 1, -v[k], row + 1, v + k + 1);
    }
    for (size_t k = n; k-- > 0;) {
        const double *row = r + k * n + k;
        v[k] = *row > 0 ? (v[k] - lc_dot(n - k - 1, row + 1, v + k + 1)) / *row : 0;
    }
}
