/* The kernels, one value at a time. */
#include "kernel/kernel.h"

lc_points lc_points_among(lc_points points, const size_t *rows, size_t count, lc_pool *pool) {
    size_t *pick = LC_NEW(pool, size_t, count);
    for (size_t i = 0; pick && i < count; i++)
        pick[i] = lc_point(points, rows[i]);
    return (lc_points){points.x, pick, count};
}

/* Walks along two rows, dense or sparse, to each column that either of them stores. */
typedef struct {
    const double *value;
    const uint32_t *index; /* NULL for a dense row */
    size_t at, count;
} cursor;

static cursor start_of(const lc_matrix *x, size_t row) {
    if (!x->start)
        return (cursor){x->values + row * x->cols, NULL, 0, x->cols};
    const size_t first = x->start[row];
    return (cursor){x->values + first, x->index + first, 0, x->start[row + 1] - first};
}

static size_t column_at(const cursor *c) {
    return c->at == c->count ? SIZE_MAX : c->index ? c->index[c->at] : c->at;
}

static double take(cursor *c, size_t column) {
    return column_at(c) == column ? c->value[c->at++] : 0;
}

double lc_kernel_distance(const lc_kernel *kernel, const lc_matrix *x, size_t i, const lc_matrix *z,
                          size_t j) {
    cursor a = start_of(x, i), b = start_of(z, j);
    double sum = 0;
    for (size_t c; (c = lc_min(column_at(&a), column_at(&b))) != SIZE_MAX;) {
        const double difference = (take(&a, c) - take(&b, c)) * kernel->factor[c];
        sum += difference * difference;
    }
    return sum;
}

static long double dot(const lc_kernel *kernel, cursor a, cursor b) {
    long double sum = 0;
    for (size_t c; (c = lc_min(column_at(&a), column_at(&b))) != SIZE_MAX;) {
        const long double origin = kernel->origin[c], factor = kernel->factor[c];
        sum += (take(&a, c) - origin) * factor * ((take(&b, c) - origin) * factor);
    }
    return sum;
}

long double lc_kernel_value(const lc_kernel *kernel, const lc_matrix *x, size_t i,
                            const lc_matrix *z, size_t j) {
    switch (kernel->kind) {
    case LC_KERNEL_RBF:
        return x == z && i == j ? 1 : expl(-kernel->gamma * lc_kernel_distance(kernel, x, i, z, j));
    case LC_KERNEL_POLY:
        return powl(kernel->gamma * dot(kernel, start_of(x, i), start_of(z, j)) + kernel->coef0,
                    (long double)kernel->degree);
    case LC_KERNEL_PRECOMPUTED:
        return lc_matrix_get(x, i, kernel->column[j]);
    default:
        return dot(kernel, start_of(x, i), start_of(z, j));
    }
}
