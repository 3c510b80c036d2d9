/* The design's single rows. */
#include "linalg/simd.h"

#include "linalg/design.h"
#include "linalg/vector.h"

enum { LOOK_AHEAD = 12 };

LC_INLINE lc_entries stored(const lc_design *design, size_t row) {
    return lc_entries_of(design->x, lc_design_source(design, row));
}

/* Inlined, since GCC drops a call that does nothing else. */
LC_INLINE void fetch(lc_entries r) {
    const size_t count = lc_min(r.count, 128); /* the hardware follows a longer row by itself */
    for (size_t e = 0; e < count; e += 8)
        __builtin_prefetch(r.values + e);
    for (size_t e = 0; r.index && e < count; e += 16)
        __builtin_prefetch(r.index + e);
}

LC_INLINE double entry(const lc_design *design, double x, size_t j) {
    return (x - design->centre[j]) * design->factor[j];
}

static LC_VECTORISED(void, dense_row,
                     (const lc_design *design, lc_entries r, double multiple, double *z),
                     (design, r, multiple, z)) {
    const double *centre = design->centre, *factor = design->factor;
#pragma omp simd
    for (size_t j = 0; j < r.count; j++)
        z[j] = multiple * ((r.values[j] - centre[j]) * factor[j]);
}

static LC_VECTORISED(double, dense_dot, (const lc_design *design, lc_entries r, const double *w),
                     (design, r, w)) {
    const double *centre = design->centre, *factor = design->factor;
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (size_t j = 0; j < r.count; j++)
        sum += (r.values[j] - centre[j]) * factor[j] * w[j];
    return sum;
}

static LC_VECTORISED(void, dense_add,
                     (const lc_design *design, lc_entries r, double multiple, double *w),
                     (design, r, multiple, w)) {
    const double *centre = design->centre, *factor = design->factor;
#pragma omp simd
    for (size_t j = 0; j < r.count; j++)
        w[j] += multiple * ((r.values[j] - centre[j]) * factor[j]);
}

size_t lc_design_entries(const lc_design *design) {
    size_t entries = 0;
    for (size_t i = 0; i < design->rows; i++)
        entries += stored(design, i).count;
    return entries;
}

void lc_design_count_entries(const lc_design *design, size_t *counts) {
    for (size_t i = 0; i < design->rows; i++) {
        const lc_entries r = stored(design, i);
        for (size_t e = 0; e < r.count; e++)
            counts[1 + lc_entry_column(r, e)]++;
    }
}

void lc_design_row(const lc_design *design, size_t row, double multiple, double *z) {
    const lc_entries r = stored(design, row);
    if (r.index) {
        lc_zero(design->cols, z);
        lc_design_add(design, row, multiple, z);
    } else {
        if (design->pick && row + LOOK_AHEAD < design->rows) /* matrices take their rows in turn */
            fetch(stored(design, row + LOOK_AHEAD));
        z[0] = multiple;
        dense_row(design, r, multiple, z + 1);
    }
}

void lc_design_column(const lc_design *design, size_t j, double *column) {
    const double centre = j ? design->centre[j - 1] : 0, factor = j ? design->factor[j - 1] : 0;
    const double *x = design->x->values;
    const size_t d = design->x->cols;
    for (size_t i = 0; i < design->rows; i++)
        column[i] = j ? (x[lc_design_source(design, i) * d + j - 1] - centre) * factor : 1;
}

double lc_design_dot(const lc_design *design, size_t row, const double *v) {
    const lc_entries r = stored(design, row);
    const double *w = v + 1;
    if (!r.index)
        return v[0] + dense_dot(design, r, w);
    double sum[4] = {v[0]};
    size_t e = 0;
    if (design->plain)
        for (; e + 4 <= r.count; e += 4) {
            sum[0] += r.values[e] * w[r.index[e]];
            sum[1] += r.values[e + 1] * w[r.index[e + 1]];
            sum[2] += r.values[e + 2] * w[r.index[e + 2]];
            sum[3] += r.values[e + 3] * w[r.index[e + 3]];
        }
    for (; e < r.count; e++)
        sum[0] +=
            (design->plain ? r.values[e] : entry(design, r.values[e], r.index[e])) * w[r.index[e]];
    return (sum[0] + sum[1]) + (sum[2] + sum[3]);
}

void lc_design_add(const lc_design *design, size_t row, double multiple, double *v) {
    const lc_entries r = stored(design, row);
    double *w = v + 1;
    v[0] += multiple;
    if (!r.index)
        dense_add(design, r, multiple, w);
    else if (design->plain)
#pragma GCC unroll 4
        for (size_t e = 0; e < r.count; e++)
            w[r.index[e]] += multiple * r.values[e];
    else
        for (size_t e = 0; e < r.count; e++)
            w[r.index[e]] += multiple * entry(design, r.values[e], r.index[e]);
}

double lc_design_row_square(const lc_design *design, size_t row) {
    const lc_entries r = stored(design, row);
    if (design->plain)
        return lc_dot(r.count, r.values, r.values);
    double sum = 0;
    for (size_t e = 0; e < r.count; e++) {
        const double z = entry(design, r.values[e], r.index ? r.index[e] : e);
        sum += z * z;
    }
    return sum;
}

void lc_design_prefetch(const lc_design *design, size_t row, size_t later) {
    if (design->x->start)
        __builtin_prefetch(design->x->start + lc_design_source(design, later));
    fetch(stored(design, row));
}

void lc_design_add_moments(const lc_design *design, size_t row, double multiple, double *sums) {
    const lc_entries r = stored(design, row);
    for (size_t e = 0; e < r.count; e++) {
        const size_t j = r.index ? r.index[e] : e;
        const double z = design->plain ? r.values[e] : entry(design, r.values[e], j);
        sums[2 * j] += multiple * z;
        sums[2 * j + 1] += multiple * z * z;
    }
}
