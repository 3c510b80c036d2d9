#include "qp/factors.h"

#include <gsl/gsl_cblas.h>
#include <string.h>

/* Stands for a zero on U's diagonal, relative to √‖Q‖. Solves then return the flat direction,
 * hugely magnified, where they would divide by zero. The line search uses Q itself. */
static const double FLAT_PIVOT = 1e-14;

/* Since no scaled constraint is longer than √2. */
static const double SHORTEST_EDGE_SQUARE = 0.5;

typedef struct {
    double cosine, sine;
} rotation;

/* The rotation that turns (keep, clear) into (length, 0). `clear` is not 0. */
static rotation rotation_for(double keep, double clear) {
    const double length = hypot(keep, clear);
    return (rotation){keep / length, clear / length};
}

static void rotate(rotation g, size_t count, double *keep, double *clear, size_t stride) {
    cblas_drot((int)count, keep, (int)stride, clear, (int)stride, g.cosine, g.sine);
}

static void solve(const lc_qp_factors *f, const double *triangle, enum CBLAS_TRANSPOSE transpose,
                  size_t order, double *v) {
    cblas_dtrsv(CblasRowMajor, CblasUpper, transpose, CblasNonUnit, (int)order, triangle, (int)f->n,
                v, 1);
}

static size_t freedom(const lc_qp_factors *f) {
    return f->n - f->count;
}

static double *z_column(const lc_qp_factors *f, size_t j) {
    return f->basis + (f->n - 1 - j) * f->n;
}

/* u = U⁻ᵀZ'v, on the first `columns` of Z. */
static void reduce(const lc_qp_factors *f, size_t columns, const double *v, double *u) {
    for (size_t j = 0; j < columns; j++)
        u[j] = cblas_ddot((int)f->n, z_column(f, j), 1, v, 1);
    solve(f, f->U, CblasTrans, columns, u);
}

/* p −= Z U⁻¹u, on the first `columns` of Z. */
static void subtract_expanded(const lc_qp_factors *f, size_t columns, double *u, double *p) {
    solve(f, f->U, CblasNoTrans, columns, u);
    for (size_t j = 0; j < columns; j++)
        cblas_daxpy((int)f->n, -u[j], z_column(f, j), 1, p, 1);
}

/* Column j of Z, made conjugate to those before it. */
static void conjugate(lc_qp_factors *f, size_t j, double *p) {
    cblas_dcopy((int)j, f->U + j, (int)f->n, f->work, 1);
    cblas_dcopy((int)f->n, z_column(f, j), 1, p, 1);
    subtract_expanded(f, j, f->work, p);
}

static double flat_pivot(const lc_qp_factors *f) {
    return f->qp->Q_norm > 0 ? FLAT_PIVOT * sqrt(f->qp->Q_norm) : 1;
}

/* One step of Cholesky's method. The pivot is measured along the conjugate direction, because the
 * usual difference of squares would hide whether it is zero. */
static double append_to_hessian(lc_qp_factors *f, size_t j) {
    for (size_t i = 0; i < f->n; i++)
        f->direction[i] = j ? lc_qp_dot(&f->qp->Q[i], z_column(f, j)) : 0;
    reduce(f, j, f->direction, f->work);
    cblas_dcopy((int)j, f->work, 1, f->U + j, (int)f->n);
    conjugate(f, j, f->direction);
    const double curvature = lc_qp_curvature(f->qp, f->direction);
    f->U[j * f->n + j] = fmax(sqrt(curvature), flat_pivot(f));
    return curvature / cblas_ddot((int)f->n, f->direction, 1, f->direction, 1);
}

/* Follows a rotation of Z's columns j + 1 and j, then makes U triangular again. */
static void rotate_hessian(lc_qp_factors *f, rotation g, size_t j) {
    const size_t n = f->n;
    rotate(g, j + 2, f->U + j + 1, f->U + j, n);
    double *diagonal = f->U + j * n + j;
    if (diagonal[n] != 0)
        rotate(rotation_for(diagonal[0], diagonal[n]), freedom(f) - j, diagonal, diagonal + n, 1);
    diagonal[n] = 0;
    if (fabs(*diagonal) < flat_pivot(f))
        *diagonal = flat_pivot(f);
}

/* The edges' squared lengths are the diagonal of (R'R)⁻¹. `column` is about to join R. */
static void lengthen_edges(lc_qp_factors *f, size_t constraint, double *column) {
    const double pivot_square = column[f->count] * column[f->count];
    solve(f, f->R, CblasNoTrans, f->count, column);
    for (size_t k = 0; k < f->count; k++)
        f->edge_square[f->members[k]] += column[k] * column[k] / pivot_square;
    f->edge_square[constraint] = 1 / pivot_square;
}

/* The member at `place` is about to leave. Rounding here can only spoil the choice of later ones.
 */
static void shorten_edges(lc_qp_factors *f, size_t place) {
    double *v = f->work;
    memset(v, 0, f->count * sizeof *v);
    v[place] = 1;
    solve(f, f->R + place * f->n + place, CblasTrans, f->count - place, v + place);
    solve(f, f->R, CblasNoTrans, f->count, v);
    for (size_t k = 0; k < f->count; k++) {
        double *square = &f->edge_square[f->members[k]];
        *square = fmax(*square - v[k] * v[k] / v[place], SHORTEST_EDGE_SQUARE);
    }
}

/* Rotates Z until only its last column sees the constraint; that column then joins Y. U can follow
 * only rotations of neighbours. Without it, columns that do not see the constraint are left alone.
 */
static void append_constraint(lc_qp_factors *f, size_t constraint, bool with_hessian) {
    const size_t n = f->n;
    double *w = f->work;
    for (size_t i = 0; i < n; i++)
        w[i] = lc_qp_dot(&f->qp->constraints[constraint].a, f->basis + i * n);
    for (size_t i = n - 1; i > f->count; i--) {
        if (w[i] == 0)
            continue;
        size_t kept = i - 1;
        while (!with_hessian && kept > f->count && w[kept] == 0)
            kept--;
        const rotation g = rotation_for(w[kept], w[i]);
        w[kept] = hypot(w[kept], w[i]);
        rotate(g, n, f->basis + kept * n, f->basis + i * n, 1);
        if (with_hessian)
            rotate_hessian(f, g, n - 1 - i);
    }
    cblas_dcopy((int)f->count + 1, w, 1, f->R + f->count, (int)n);
    lengthen_edges(f, constraint, w);
    f->members[f->count++] = constraint;
    f->contains[constraint] = true;
}

static void clear(lc_qp_factors *f) {
    memset(f->basis, 0, f->n * f->n * sizeof *f->basis);
    for (size_t i = 0; i < f->n; i++)
        f->basis[i * f->n + i] = 1;
    f->count = f->updates = 0;
}

bool lc_qp_factors_init(lc_qp_factors *f, const lc_qp_scaled *qp, lc_pool *pool) {
    const size_t n = qp->n;
    *f = (lc_qp_factors){.qp = qp,
                         .n = n,
                         .members = LC_NEW(pool, size_t, n),
                         .contains = LC_NEW(pool, bool, qp->m + n),
                         .edge_square = LC_NEW(pool, double, qp->m + n),
                         .basis = LC_NEW(pool, double, lc_product(n, n)),
                         .R = LC_NEW(pool, double, lc_product(n, n)),
                         .U = LC_NEW(pool, double, lc_product(n, n)),
                         .work = LC_NEW(pool, double, n),
                         .direction = LC_NEW(pool, double, n)};
    if (!pool->failed)
        clear(f);
    return !pool->failed;
}

void lc_qp_refactor(lc_qp_factors *f) {
    const size_t count = f->count;
    clear(f);
    for (size_t k = 0; k < count && !lc_overdue(f->qp->deadline); k++)
        append_constraint(f, f->members[k], false);
    for (size_t j = 0; j < freedom(f) && !lc_overdue(f->qp->deadline); j++)
        append_to_hessian(f, j);
}

void lc_qp_enter(lc_qp_factors *f, size_t constraint) {
    append_constraint(f, constraint, f->has_hessian);
    f->updates++;
}

double lc_qp_leave(lc_qp_factors *f, size_t constraint) {
    const size_t n = f->n;
    size_t place = 0;
    while (f->members[place] != constraint)
        place++;
    shorten_edges(f, place);
    f->has_hessian = true;
    const size_t later = --f->count - place;
    memmove(f->members + place, f->members + place + 1, later * sizeof *f->members);
    for (size_t i = 0; i <= f->count; i++)
        memmove(f->R + i * n + place, f->R + i * n + place + 1, later * sizeof *f->R);
    f->contains[constraint] = false;
    f->updates++;

    /* Without that column R has entries just below its diagonal. */
    for (size_t i = place; i < f->count; i++) {
        double *diagonal = f->R + i * n + i;
        const rotation g = rotation_for(diagonal[0], diagonal[n]);
        rotate(g, f->count - i, diagonal, diagonal + n, 1);
        rotate(g, n, f->basis + i * n, f->basis + (i + 1) * n, 1);
        diagonal[n] = 0;
    }
    return append_to_hessian(f, freedom(f) - 1);
}

double lc_qp_independence(lc_qp_factors *f, size_t constraint) {
    for (size_t j = 0; j < freedom(f); j++)
        f->work[j] = lc_qp_dot(&f->qp->constraints[constraint].a, z_column(f, j));
    return cblas_dnrm2((int)freedom(f), f->work, 1);
}

size_t lc_qp_free_variable(const lc_qp_factors *f, const double *weights) {
    const double *z = z_column(f, freedom(f) - 1);
    size_t best = cblas_idamax((int)f->n, z, 1);
    const double least = LC_QP_CLEARLY_INDEPENDENT * fabs(z[best]);
    for (size_t j = 0; weights && j < f->n; j++)
        if (fabs(z[j]) > least && fabs(z[j]) * weights[j] > fabs(z[best]) * weights[best])
            best = j;
    return best;
}

void lc_qp_combine(const lc_qp_factors *f, const double *v, double *weights) {
    for (size_t k = 0; k < f->count; k++)
        weights[k] = cblas_ddot((int)f->n, f->basis + k * f->n, 1, v, 1);
    solve(f, f->R, CblasNoTrans, f->count, weights);
}

void lc_qp_shift(const lc_qp_factors *f, double *changes, double *x) {
    solve(f, f->R, CblasTrans, f->count, changes);
    memset(f->direction, 0, f->n * sizeof *f->direction);
    for (size_t k = 0; k < f->count; k++)
        cblas_daxpy((int)f->n, changes[k], f->basis + k * f->n, 1, f->direction, 1);
    cblas_daxpy((int)f->n, 1, f->direction, 1, x, 1); /* at once, so that x is rounded once */
}

void lc_qp_newton(lc_qp_factors *f, const double *g, double *p) {
    reduce(f, freedom(f), g, f->work);
    memset(p, 0, f->n * sizeof *p);
    subtract_expanded(f, freedom(f), f->work, p);
}

void lc_qp_edge(lc_qp_factors *f, double *p) {
    conjugate(f, freedom(f) - 1, p);
}
