#include "kernel/face.h"

#include <float.h>
#include <gsl/gsl_cblas.h>
#include <string.h>

#include "linalg/cholesky.h"
#include "linalg/vector.h"

/* At the start a row joins only if so much of it is new. The others may join later, one by one. */
static const double CLEARLY_NEW = 1e-8;

/* The rounding in a pivot, relative to the terms that cancel in it. */
static const double PIVOT_NOISE = 8 * DBL_EPSILON;

static double entry(const lc_face *face, size_t i, size_t j) {
    return face->k[i * face->size + j] + face->rho;
}

static double *at(const lc_face *face, size_t i, size_t j) {
    return face->r + i * face->size + j;
}

/* v ← R⁻ᵀv */
static void solve_down(const lc_face *face, double *v) {
    for (size_t i = 0; i < face->count; i++) {
        v[i] /= *at(face, i, i);
        lc_axpy(face->count - i - 1, -v[i], at(face, i, i + 1), v + i + 1);
    }
}

/* v ← R⁻¹v */
static void solve_up(const lc_face *face, double *v) {
    for (size_t i = face->count; i-- > 0;)
        v[i] =
            (v[i] - lc_dot(face->count - i - 1, at(face, i, i + 1), v + i + 1)) / *at(face, i, i);
}

/* The factor was made with its rows `count` apart, and a row of zeros for each dependent row. */
static void spread_factor(lc_face *face, const size_t *rows, size_t count) {
    size_t *kept = face->rows;
    for (size_t i = 0; i < count; i++)
        if (face->r[i * count + i] > 0)
            kept[face->count++] = i;
    for (size_t i = 0; face->count < count && i < face->count; i++)
        for (size_t j = i; j < face->count; j++)
            face->r[i * count + j] = face->r[kept[i] * count + kept[j]];
    for (size_t i = face->count; i-- > 0;) {
        memmove(at(face, i, i), face->r + i * count + i, (face->count - i) * sizeof *face->r);
        kept[i] = rows[kept[i]];
        face->ones[i] = 1;
    }
    solve_down(face, face->ones);
}

bool lc_face_start(lc_face *face, const double *k, size_t size, const size_t *rows, size_t count,
                   lc_team team, lc_pool *pool) {
    double length = 0; /* ρ is a typical entry, so that neither part of M drowns the other */
    for (size_t i = 0; i < size; i++)
        length += sqrt(fmax(0, k[i * size + i])) / (double)size;
    *face = (lc_face){.k = k,
                      .size = size,
                      .rows = LC_NEW(pool, size_t, size),
                      .rho = length > 0 ? length * length : 1,
                      .r = LC_NEW(pool, double, size *size),
                      .ones = LC_NEW(pool, double, size),
                      .work = LC_NEW(pool, double, size)};
    if (pool->failed)
        return false;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = i; j < count; j++)
            face->r[i * count + j] = entry(face, rows[i], rows[j]);
        face->work[i] = CLEARLY_NEW * face->r[i * count + i];
    }
    if (!lc_cholesky_within(count, face->r, face->work, team.threads, team.deadline))
        return false;
    spread_factor(face, rows, count);
    return true;
}

bool lc_face_add(lc_face *face, size_t row) {
    const size_t n = face->count;
    double *v = face->work, terms = entry(face, row, row);
    for (size_t i = 0; i < n; i++)
        v[i] = entry(face, row, face->rows[i]);
    solve_down(face, v);
    const double pivot = terms - lc_dot(n, v, v), one = 1 - lc_dot(n, v, face->ones);
    for (size_t i = 0; i < n; i++)
        *at(face, i, n) = v[i];
    solve_up(face, v); /* the combination of the face's rows that is nearest to this one */
    for (size_t i = 0; i < n; i++)
        terms += v[i] * v[i] * entry(face, face->rows[i], face->rows[i]);
    if (!(pivot > PIVOT_NOISE * terms))
        return false;
    *at(face, n, n) = sqrt(pivot);
    face->ones[n] = one / sqrt(pivot);
    face->rows[face->count++] = row;
    return true;
}

/* Without its column, R has one entry below the diagonal in each later one. Rotations clear them.
 */
void lc_face_remove(lc_face *face, size_t place) {
    const size_t n = --face->count;
    memmove(face->rows + place, face->rows + place + 1, (n - place) * sizeof *face->rows);
    for (size_t i = 0; i <= n; i++) {
        const size_t from = lc_max(i, place + 1);
        memmove(at(face, i, from - 1), at(face, i, from), (n + 1 - from) * sizeof *face->r);
        if (i <= place)
            continue;
        double *above = at(face, i - 1, i - 1), *below = at(face, i, i - 1);
        const double length = hypot(*above, *below), c = *above / length, s = *below / length;
        cblas_drot((int)(n + 1 - i), above, 1, below, 1, c, s);
        cblas_drot(1, face->ones + i - 1, 1, face->ones + i, 1, c, s);
    }
}

/* M d + (b − ρs) 1 = r, and Σ d = s settles the multiple of 1. */
double lc_face_solve(const lc_face *face, double *r, double s) {
    const size_t n = face->count;
    solve_down(face, r);
    const double multiple = (lc_dot(n, face->ones, r) - s) / lc_dot(n, face->ones, face->ones);
    lc_axpy(n, -multiple, face->ones, r);
    solve_up(face, r);
    return multiple + face->rho * s;
}
