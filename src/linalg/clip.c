#include "linalg/simd.h"

#include "linalg/clip.h"

LC_INLINE double clip(double u, double cap) {
    const double raised = u < 0 ? 0 : u;
    return raised > cap ? cap : raised;
}

LC_VECTORISED(void, lc_clip_update,
              (size_t n, const double *u, const double *cap, const lc_sign *t, double *p,
               double *change, bool *free),
              (n, u, cap, t, p, change, free)) {
#pragma omp simd
    for (size_t i = 0; i < n; i++) {
        const double clipped = clip(u[i], cap[i]);
        change[i] = (clipped - p[i]) * t[i];
        free[i] = (u[i] > 0) & (u[i] < cap[i]);
        p[i] = clipped;
    }
}

LC_VECTORISED(lc_two_sums, lc_clip_along,
              (size_t n, const double *u, const double *cap, const double *s, double length),
              (n, u, cap, s, length)) {
    double first = 0, second = 0;
#pragma omp simd reduction(+ : first, second)
    for (size_t i = 0; i < n; i++) {
        const double moved = u[i] - length * s[i], p = clip(moved, cap[i]), square = s[i] * s[i];
        first += p * s[i];
        second += p == moved ? square : 0;
    }
    return (lc_two_sums){first, second};
}

LC_VECTORISED(lc_two_sums, lc_clip_losses,
              (size_t n, const double *r, const double *cap, const double *p), (n, r, cap, p)) {
    double first = 0, second = 0;
#pragma omp simd reduction(+ : first, second)
    for (size_t i = 0; i < n; i++) {
        first += cap[i] * (r[i] > 0 ? r[i] : 0);
        second += p[i] * r[i];
    }
    return (lc_two_sums){first, second};
}
