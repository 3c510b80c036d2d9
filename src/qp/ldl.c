#include "qp/ldl.h"

#include "qp/ordering.h"

enum {
    PANEL_ROWS = 64,
    SHORTEST_FOR_BLAS = 24,
    BLAS_ADVANTAGE = 4 /* a row this many times longer costs the BLAS what one costs our loop */
};

static double sign_of(const lc_qp_ldl *f, size_t k) {
    return f->order[k] < f->positive ? 1 : -1;
}

static lc_array dense_part(const lc_qp_ldl *f, double *entries) {
    return lc_array_of(entries + f->start[f->sparse], f->size - f->sparse, f->size - f->sparse);
}

/* ---- The layout ---- */

/* Going by columns leaves each row sorted. */
static void lay_out(lc_qp_ldl *f, const lc_qp_ordering *o, size_t *list) {
    for (size_t k = 0, listed = 0; k < f->size; k++) {
        const size_t count = lc_qp_neighbours(o, f->order[k], list);
        for (size_t e = 0; e < count; e++) {
            const size_t row = o->place[list[e]];
            if (row >= lc_min(k, f->sparse))
                continue;
            f->column[f->start[row] + f->next[row]++] = (uint32_t)k;
            if (k < f->sparse)
                f->above[listed++] = (uint32_t)row;
        }
        f->above_start[k + 1] = listed;
    }
}

static double *given_at(const lc_qp_ldl *f, size_t row, size_t column) {
    if (row >= f->sparse)
        return lc_at(dense_part(f, f->given), row - f->sparse, column - f->sparse);
    size_t e = f->start[row];
    for (size_t count = f->start[row + 1] - e; count > 1; count -= count / 2)
        e += f->column[e + count / 2] <= column ? count / 2 : 0;
    return f->given + e;
}

bool lc_qp_ldl_init(lc_qp_ldl *f, size_t size, size_t positive, const lc_qp_vector *rows,
                    lc_team team, lc_pool *pool) {
    lc_qp_ordering o;
    size_t *start = LC_NEW(pool, size_t, size + 1);
    if (!lc_qp_order(&o, size, rows, team.deadline, pool))
        return false;
    for (size_t k = 0; k < o.sparse; k++)
        start[k + 1] = start[k] + o.degree[o.order[k]];
    const size_t dense = size - o.sparse;
    *f = (lc_qp_ldl){.team = team,
                     .size = size,
                     .positive = positive,
                     .sparse = o.sparse,
                     .order = o.order,
                     .start = start,
                     .column = LC_NEW(pool, uint32_t, start[o.sparse]),
                     .above_start = LC_NEW(pool, size_t, size + 1),
                     .above = LC_NEW(pool, uint32_t, start[o.sparse]),
                     .given = LC_NEW(pool, double, start[o.sparse] + dense * dense),
                     .R = LC_NEW(pool, double, start[o.sparse] + dense * dense),
                     .inverse_pivot = LC_NEW(pool, double, size),
                     .work = LC_NEW(pool, double, size),
                     .panel = LC_NEW(pool, double, dense *PANEL_ROWS),
                     .next = LC_NEW(pool, size_t, size)};
    if (pool->failed)
        return false;
    lay_out(f, &o, o.degree);
    for (size_t i = 0; i < size; i++) {
        if (i % PANEL_ROWS == 0 && lc_overdue(team.deadline))
            return false;
        for (size_t k = 0; k < rows[i].count && rows[i].at[k] < i; k++) {
            const size_t j = o.place[rows[i].at[k]];
            if (rows[i].values[k] != 0)
                *given_at(f, lc_min(o.place[i], j), lc_max(o.place[i], j)) = rows[i].values[k];
        }
    }
    return true;
}

/* ---- The factor ---- */

/* Returns what turns the rest of row k into R's. */
static double take_pivot(lc_qp_ldl *f, size_t k, double pivot) {
    const double size = sign_of(f, k) * pivot;
    const bool lost = !(size > f->least[f->order[k]] / 2);
    f->lost += lost;
    f->inverse_pivot[k] = lost ? 0 : 1 / sqrt(size);
    return sign_of(f, k) * f->inverse_pivot[k];
}

/* Afterwards next[j] is the first entry of row j in a later column. */
static void factor_sparse_row(lc_qp_ldl *f, size_t k, double diagonal) {
    double *row = f->work;
    row[k] = sign_of(f, k) * diagonal;
    for (size_t e = f->start[k]; e < f->start[k + 1]; e++)
        row[f->column[e]] = f->given[e];
    for (size_t a = f->above_start[k]; a < f->above_start[k + 1]; a++) {
        const size_t j = f->above[a];
        const double multiple = sign_of(f, j) * f->R[f->next[j]];
        for (size_t e = f->next[j]++; e < f->start[j + 1]; e++)
            row[f->column[e]] -= multiple * f->R[e];
    }
    const double scale = take_pivot(f, k, row[k]);
    for (size_t e = f->next[k] = f->start[k]; e < f->start[k + 1]; e++)
        f->R[e] = scale * row[f->column[e]];
}

static void subtract_short_row(lc_qp_ldl *f, size_t k, lc_array dense) {
    const size_t end = f->start[k + 1];
    for (size_t e = f->next[k]; e < end; e++) {
        double *row = lc_at(dense, f->column[e] - f->sparse, 0);
        const double multiple = sign_of(f, k) * f->R[e];
        for (size_t other = e; other < end; other++)
            row[f->column[other] - f->sparse] -= multiple * f->R[other];
    }
}

/* Takes the sparse rows of one sign out of the dense part; long ones a panel at a time. */
static bool subtract_sparse_rows(lc_qp_ldl *f, double sign, lc_array dense) {
    lc_array panel = lc_array_of(f->panel, 0, dense.cols);
    for (size_t k = 0; k < f->sparse; k++) {
        const size_t count = sign_of(f, k) == sign ? f->start[k + 1] - f->next[k] : 0;
        if (count >= SHORTEST_FOR_BLAS && BLAS_ADVANTAGE * count >= dense.cols) {
            double *row = lc_at(panel, panel.rows++, 0);
            lc_zero(dense.cols, row);
            for (size_t e = f->next[k]; e < f->start[k + 1]; e++)
                row[f->column[e] - f->sparse] = f->R[e];
        } else if (count) {
            subtract_short_row(f, k, dense);
        }
        if (panel.rows == PANEL_ROWS || (panel.rows && k + 1 == f->sparse)) {
            lc_add_square(f->team, -sign, lc_transposed(panel), dense);
            panel.rows = 0;
        }
        if (k % PANEL_ROWS == 0 && lc_overdue(f->team.deadline))
            return false;
    }
    return true;
}

/* A panel of rows with one sign at a time. */
static bool factor_dense(lc_qp_ldl *f, lc_array dense) {
    const size_t n = dense.rows;
    for (size_t top = 0, k = 0; top < n; top = k) {
        const double sign = sign_of(f, f->sparse + top);
        for (; k < lc_min(n, top + PANEL_ROWS) && sign_of(f, f->sparse + k) == sign; k++) {
            double *row = lc_at(dense, k, k);
            const double *above = lc_at(dense, top, k);
            cblas_dgemv(CblasRowMajor, CblasTrans, (int)(k - top), (int)(n - k), -sign, above,
                        (int)n, above, (int)n, 1, row, 1);
            lc_scale(n - k, take_pivot(f, f->sparse + k, *row), row);
        }
        if (k < n && !lc_add_square(f->team, -sign, lc_transposed(lc_subarray(dense, top, k, k, n)),
                                    lc_subarray(dense, k, n, k, n)))
            return false;
    }
    return true;
}

bool lc_qp_ldl_factor(lc_qp_ldl *f, const double *diagonal, const double *least) {
    f->least = least;
    f->lost = 0;
    for (size_t k = 0; k < f->sparse; k++) {
        if (k % PANEL_ROWS == 0 && lc_overdue(f->team.deadline))
            return false;
        factor_sparse_row(f, k, diagonal[f->order[k]]);
    }
    const lc_array dense = dense_part(f, f->R);
    lc_copy(dense.rows * dense.cols, dense_part(f, f->given).data, dense.data);
    for (size_t k = f->sparse; k < f->size; k++)
        *lc_at(dense, k - f->sparse, k - f->sparse) = sign_of(f, k) * diagonal[f->order[k]];
    return subtract_sparse_rows(f, 1, dense) && subtract_sparse_rows(f, -1, dense) &&
           factor_dense(f, dense);
}

void lc_qp_ldl_solve(const lc_qp_ldl *f, double *v) {
    const lc_array dense = dense_part(f, f->R);
    double *u = f->work;
    for (size_t k = 0; k < f->size; k++)
        u[k] = v[f->order[k]];
    for (size_t k = 0; k < f->size; k++) {
        const double solved = u[k] * f->inverse_pivot[k];
        u[k] = sign_of(f, k) * solved;
        if (k >= f->sparse)
            lc_axpy(f->size - k - 1, -solved, lc_at(dense, k - f->sparse, k - f->sparse) + 1,
                    u + k + 1);
        else
            for (size_t e = f->start[k]; e < f->start[k + 1]; e++)
                u[f->column[e]] -= solved * f->R[e];
    }
    for (size_t k = f->size; k-- > 0;) {
        double known = 0;
        if (k >= f->sparse)
            known =
                lc_dot(f->size - k - 1, lc_at(dense, k - f->sparse, k - f->sparse) + 1, u + k + 1);
        else
            for (size_t e = f->start[k]; e < f->start[k + 1]; e++)
                known += f->R[e] * u[f->column[e]];
        v[f->order[k]] = u[k] = (u[k] - known) * f->inverse_pivot[k];
    }
}
