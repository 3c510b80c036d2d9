#include "linalg/simd.h"

#include "linalg/sigmoid.h"

#include <math.h>

#if defined(HAVE_VECTOR_MATH) && defined(LC_GCC)
/* math.h announces glibc's vector versions only under fast-math. */
__attribute__((simd("notinbranch"), const)) double vector_exp(double) __asm__("exp");
__attribute__((simd("notinbranch"), const)) double vector_log1p(double) __asm__("log1p");
#else
#define vector_exp exp
#define vector_log1p log1p
#endif

/* e^−300 is nothing in any sum, yet its square is no subnormal number, which would be slow. */
static const double LOWEST_EXPONENT = -300;

LC_KERNEL static void exp_negative(size_t count, double *x) {
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        x[i] = x[i] < LOWEST_EXPONENT ? LOWEST_EXPONENT : x[i];
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        x[i] = vector_exp(x[i]);
}

LC_KERNEL static void logistic_terms(size_t count, const double *m, double *loss, double *miss,
                                     double *curvature) {
    double e[LC_SIGMOID_BLOCK];
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        e[i] = -fabs(m[i]);
    exp_negative(count, e);
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        loss[i] = vector_log1p(e[i]);
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const double likelier = 1 / (1 + e[i]), other = e[i] * likelier;
        loss[i] += m[i] < 0 ? -m[i] : 0;
        miss[i] = m[i] < 0 ? likelier : other;
        curvature[i] = likelier * other;
    }
}

void lc_logistic_terms(size_t count, const double *m, double *loss, double *miss,
                       double *curvature) {
    logistic_terms(count, m, loss, miss, curvature);
}

void lc_exp_negative(size_t count, double *x) {
    exp_negative(count, x);
}
