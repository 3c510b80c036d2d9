#include "linalg/factor.h"

#include <gsl/gsl_cblas.h>

#include "linalg/vector.h"

void lc_factor_free(lc_factor *factor) {
    lc_pool_free(&factor->pool);
    *factor = (lc_factor){0};
}

void lc_factor_solve(const lc_factor *factor, double *v) {
    const int rank = (int)factor->rank, stride = (int)factor->size;
    double *basic = factor->scratch;
    for (size_t i = 0; i < factor->rank; i++)
        basic[i] = v[factor->order[i]];
    cblas_dtrsv(CblasRowMajor, CblasUpper, CblasTrans, CblasNonUnit, rank, factor->r, stride, basic,
                1);
    cblas_dtrsv(CblasRowMajor, CblasUpper, CblasNoTrans, CblasNonUnit, rank, factor->r, stride,
                basic, 1);
    for (size_t i = 0; i < factor->size; i++)
        v[factor->order[i]] = i < factor->rank ? basic[i] : 0;
}

bool lc_factor_solve_many(const lc_factor *factor, size_t count, double *v) {
    const size_t p = factor->size, rank = factor->rank;
    lc_pool pool = {0};
    const lc_array r = lc_factor_triangle(factor);
    const lc_array basic = lc_array_of(LC_NEW(&pool, double, rank *count), rank, count);
    for (size_t k = 0; basic.data && k < count; k++)
        for (size_t i = 0; i < rank; i++)
            *lc_at(basic, i, k) = v[k * p + factor->order[i]];
    const bool ok = basic.data && lc_solve_triangle(factor->team, lc_transposed(r), basic) &&
                    lc_solve_triangle(factor->team, r, basic);
    for (size_t k = 0; ok && k < count; k++)
        for (size_t i = 0; i < p; i++)
            v[k * p + factor->order[i]] = i < rank ? *lc_at(basic, i, k) : 0;
    lc_pool_free(&pool);
    return ok;
}

void lc_factor_null_vector(const lc_factor *factor, size_t index, double *v) {
    const size_t column = factor->rank + index;
    lc_zero(factor->size, v);
    v[factor->order[column]] = 1;
    for (size_t i = 0; i < factor->rank; i++)
        v[factor->order[i]] = -factor->r[i * factor->size + column];
}
