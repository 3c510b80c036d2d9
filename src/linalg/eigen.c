/* Reflections make the matrix tridiagonal, and QR steps with Wilkinson's shift make it diagonal.
 * Its largest entry is scaled to about 1 first, so that what is below ε is only rounding. */
#include "linalg/eigen.h"

#include <float.h>
#include <gsl/gsl_linalg.h>

#include "base/pool.h"
#include "linalg/vector.h"

enum { MOST_STEPS = 30 }; /* for each eigenvalue, which usually takes two */

/* Leaves the diagonal in d and its neighbour in e, and replaces A by the reflections' product. */
static bool tridiagonalise(size_t n, double *a, double *d, double *e, double *w,
                           const lc_deadline *deadline) {
    for (size_t k = 0; k < n && !lc_overdue(deadline); k++) {
        const size_t m = n - k - 1;
        double *tau = a + k * n + k, *v = tau + 1;
        d[k] = *tau;
        *tau = 0;
        if (lc_largest(m, v) <= DBL_EPSILON * DBL_EPSILON)
            continue;
        gsl_vector_view reflector = gsl_vector_view_array(v, m);
        *tau = gsl_linalg_householder_transform(&reflector.vector);
        e[k] = v[0];
        v[0] = 1;
        cblas_dsymv(CblasRowMajor, CblasUpper, (int)m, *tau, v + n, (int)n, v, 1, 0, w, 1);
        lc_axpy(m, -*tau / 2 * lc_dot(m, w, v), v, w);
        cblas_dsyr2(CblasRowMajor, CblasUpper, (int)m, -1, v, 1, w, 1, v + n, (int)n);
    }
    for (size_t k = n; k-- > 0 && !lc_overdue(deadline);) {
        double *tau = a + k * n + k, *v = tau + 1;
        for (size_t i = k + 1; i < n; i++) {
            double *row = a + i * n + k + 1;
            lc_axpy(n - k - 1, -*tau * lc_dot(n - k - 1, row, v), v, row);
        }
        lc_zero(n, a + k * n);
        *tau = 1;
    }
    return !lc_overdue(deadline);
}

/* Chases a bulge from row `first` down to row `last`. */
static void qr_step(size_t n, double *a, double *d, double *e, size_t first, size_t last) {
    const double half = (d[last - 1] - d[last]) / 2, corner = e[last - 1];
    const double shift = d[last] - corner * corner / (half + copysign(hypot(half, corner), half));
    double x = d[first] - shift, bulge = e[first];
    for (size_t k = first; k < last; k++) {
        const double r = hypot(x, bulge), c = r > 0 ? x / r : 1, s = r > 0 ? bulge / r : 0;
        const double t = s * (d[k + 1] - d[k]) + 2 * c * e[k];
        if (k > first)
            e[k - 1] = r;
        d[k] += s * t;
        d[k + 1] -= s * t;
        x = e[k] = c * t - e[k];
        bulge = s * e[k + 1];
        e[k + 1] *= c;
        cblas_drot((int)n, a + k * n, 1, a + (k + 1) * n, 1, c, s);
    }
}

static bool diagonalise(size_t n, double *a, double *d, double *e, const lc_deadline *deadline) {
    for (size_t last = n, steps = 0; last-- > 0;)
        while (last > 0 && fabs(e[last - 1]) > DBL_EPSILON) {
            if (lc_overdue(deadline) || ++steps > MOST_STEPS * n)
                return false;
            size_t first = last - 1;
            while (first > 0 && fabs(e[first - 1]) > DBL_EPSILON)
                first--;
            qr_step(n, a, d, e, first, last);
        }
    return true;
}

bool lc_symmetric_eigen(size_t n, double *a, double *values, const lc_deadline *deadline) {
    if (!lc_all_finite(n * n, a))
        return false;
    int exponent = 0;
    (void)frexp(fmax(DBL_MIN, lc_largest(n * n, a)), &exponent);
    lc_scale(n * n, ldexp(1, -exponent), a);
    lc_pool pool = {0};
    double *e = LC_NEW(&pool, double, 2 * n);
    const bool ok = e && tridiagonalise(n, a, values, e, e + n, deadline) &&
                    diagonalise(n, a, values, e, deadline);
    lc_pool_free(&pool);
    for (size_t k = 0; ok && k < n; k++) {
        size_t top = k;
        for (size_t j = k + 1; j < n; j++)
            top = values[j] > values[top] ? j : top;
        cblas_dswap((int)n, a + k * n, 1, a + top * n, 1);
        cblas_dswap(1, values + k, 1, values + top, 1);
        values[k] = ldexp(values[k], exponent);
    }
    return ok && lc_all_finite(n, values);
}
