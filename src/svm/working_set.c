#include "svm/working_set.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "linalg/vector.h"

enum {
    FACTOR_CELLS = 1 << 25,  /* 256 MB for each of A and Q */
    MANY_ROWS = 32,          /* from here on, building the factors at once is faster */
    EXTENDED_CELLS = 1 << 14 /* long double is too slow for a larger working set */
};

/* `fixed_sum` keeps the rounding of all that has passed through it. */
static const double STALE_TURNOVER = 100;

size_t lc_working_set_capacity(const lc_design *design) {
    return lc_max(1, lc_min(lc_min(design->rows, design->cols), FACTOR_CELLS / design->cols));
}

bool lc_working_set_is_precise(const lc_working_set *set) {
    return set->insists || set->basis.count * set->basis.length <= EXTENDED_CELLS;
}

static void load_row(const lc_working_set *set, size_t row, double *a) {
    lc_design_row(set->qp.design, row, set->qp.t[row], a);
    a[0] *= set->bias_unit;
}

static void add_to_fixed_sum(lc_working_set *set, size_t row, long double multiple) {
    if (multiple == 0)
        return;
    set->turnover += fabs((double)multiple);
    load_row(set, row, set->row);
    const lc_entries stored =
        lc_entries_of(set->qp.design->x, lc_design_source(set->qp.design, row));
    set->fixed_sum[0] += multiple * set->row[0];
    for (size_t e = 0; e < stored.count; e++) {
        const size_t j = 1 + lc_entry_column(stored, e);
        set->fixed_sum[j] += multiple * set->row[j];
    }
}

void lc_working_set_fix(lc_working_set *set, size_t row, double lambda) {
    add_to_fixed_sum(set, row, (long double)lambda - set->lambda[row]);
    set->lambda[row] = lambda;
}

/* Whether what is left of a row, after its combination of the working rows, could be rounding. */
static bool is_dependent(const lc_working_set *set) {
    double terms = 1, noise = 0;
    for (size_t k = 0; k < set->basis.count; k++)
        terms += fabs(set->combination[k]);
    for (size_t j = 0; j < set->basis.length; j++)
        noise += fabs(set->rest[j]) * set->noise[j];
    return lc_dot(set->basis.length, set->rest, set->rest) <= terms * noise;
}

static lc_row_fate append(lc_working_set *set, size_t row) {
    lc_basis *basis = &set->basis;
    load_row(set, row, set->row);
    lc_copy(basis->length, set->row, set->rest);
    lc_basis_split(basis, set->rest, set->c);
    lc_copy(basis->count, set->c, set->combination);
    lc_basis_solve_r(basis, set->combination);
    if (is_dependent(set))
        return LC_ROW_DEPENDENT;
    if (basis->count == basis->capacity)
        return LC_ROW_NO_ROOM;
    set->rows[basis->count] = row;
    set->holds[row] = true;
    lc_basis_append(basis, set->row, set->rest, set->c);
    return LC_ROW_ADDED;
}

lc_row_fate lc_working_set_add(lc_working_set *set, size_t row) {
    const lc_row_fate fate = append(set, row);
    if (fate == LC_ROW_ADDED)
        add_to_fixed_sum(set, row, -set->lambda[row]);
    return fate;
}

static void equilibrate(const lc_working_set *set, double *a) {
    const double *reach = set->qp.design->reach;
    a[0] /= set->bias_unit;
    for (size_t j = 1; j < set->basis.length; j++)
        a[j] = reach[j] > 0 ? a[j] / reach[j] : 0;
}

size_t lc_working_set_conflict(lc_working_set *set, double *weights) {
    lc_basis *basis = &set->basis;
    const size_t p = basis->length;
    size_t count = 0;
    for (size_t k = 0; k < basis->count; k++)
        if (weights[k] > 0) {
            load_row(set, set->rows[k], basis->a + count * p);
            equilibrate(set, basis->a + count * p);
            weights[count] = weights[k];
            set->rows[count++] = set->rows[k];
        }
    basis->count = 0;
    if (count >= MANY_ROWS)
        (void)lc_basis_adopt(basis, count);
    while (basis->count < count) {
        if (lc_overdue(basis->deadline))
            return count;
        lc_copy(p, basis->a + basis->count * p, set->x);
        lc_copy(p, set->x, set->rest);
        lc_basis_split(basis, set->rest, set->c);
        lc_basis_append(basis, set->x, set->rest, set->c);
    }
    equilibrate(set, set->row);
    lc_basis_split(basis, set->row, weights);
    lc_basis_solve_r(basis, weights);
    for (size_t k = 0; k < count; k++)
        weights[k] = fmax(0, -weights[k]);
    return count;
}

void lc_working_set_remove(lc_working_set *set, size_t index) {
    const size_t row = set->rows[index];
    lc_basis_remove(&set->basis, index);
    for (size_t k = index; k < set->basis.count; k++)
        set->rows[k] = set->rows[k + 1];
    set->holds[row] = false;
    add_to_fixed_sum(set, row, set->lambda[row]);
    set->updates++;
}

/* Builds the factors anew, row by row. A row that proves dependent leaves the set, as do
 * those that there is no time for. */
static void refactor(lc_working_set *set, size_t count) {
    set->basis.count = set->updates = 0;
    for (size_t k = 0; k < count; k++) {
        const size_t row = set->rows[k];
        set->holds[row] = false;
        if ((k > 0 && lc_overdue(set->qp.design->deadline)) || append(set, row) != LC_ROW_ADDED)
            add_to_fixed_sum(set, row, set->lambda[row]);
    }
}

static void sum_fixed_rows(lc_working_set *set) {
    const lc_design *design = set->qp.design;
    const bool extended = design->rows * design->cols <= (size_t)EXTENDED_CELLS * 16;
    for (size_t j = 0; j < design->cols; j++)
        set->fixed_sum[j] = 0;
    set->turnover = 0;
    for (size_t i = 0; i < design->rows; i++) {
        const double lambda = set->holds[i] ? 0 : set->lambda[i];
        set->per_row[i] = lambda * set->qp.t[i];
        if (extended)
            add_to_fixed_sum(set, i, lambda);
        else
            set->turnover += lambda;
    }
    if (extended)
        return;
    lc_design_combine(design, 1, set->per_row, set->row);
    set->row[0] *= set->bias_unit;
    for (size_t j = 0; j < design->cols; j++)
        set->fixed_sum[j] = set->row[j];
}

bool lc_working_set_refresh(lc_working_set *set) {
    double mass = 0;
    for (size_t i = 0; i < set->qp.design->rows; i++)
        mass += set->lambda[i];
    const bool stale = set->turnover > STALE_TURNOVER * mass;
    if (stale)
        sum_fixed_rows(set);
    return stale;
}

typedef struct {
    double room;
    size_t row;
} free_row;

static int by_falling_room(const void *a, const void *b) {
    const free_row *x = a, *y = b;
    return x->room != y->room ? (x->room < y->room ? 1 : -1)
                              : (x->row > y->row) - (x->row < y->row);
}

/* A row costs more to remove the more there are after it, so those nearest a bound come last. */
static bool order_by_room(lc_working_set *set, size_t count, lc_pool *pool) {
    free_row *rows = LC_NEW(pool, free_row, count);
    if (!rows)
        return false;
    for (size_t k = 0; k < count; k++) {
        const size_t i = set->rows[k];
        rows[k] = (free_row){fmin(set->lambda[i], lc_svm_cap(&set->qp, i) - set->lambda[i]), i};
    }
    qsort(rows, count, sizeof *rows, by_falling_room);
    for (size_t k = 0; k < count; k++)
        set->rows[k] = rows[k].row;
    return true;
}

bool lc_working_set_prepare(lc_working_set *set, const lc_svm_qp *qp, double *lambda,
                            lc_pool *pool) {
    const lc_design *design = qp->design;
    const size_t p = design->cols, capacity = lc_working_set_capacity(design);
    *set = (lc_working_set){.qp = *qp,
                            .rows = LC_NEW(pool, size_t, capacity),
                            .holds = LC_NEW(pool, bool, design->rows),
                            .per_row = LC_NEW(pool, double, design->rows),
                            .fixed_sum = LC_NEW(pool, long double, p),
                            .combination = LC_NEW(pool, double, capacity),
                            .row = LC_NEW(pool, double, p),
                            .rest = LC_NEW(pool, double, p),
                            .noise = LC_NEW(pool, double, p),
                            .x = LC_NEW(pool, double, p),
                            .primal = LC_NEW(pool, double, capacity),
                            .c = LC_NEW(pool, double, capacity),
                            .q0 = LC_NEW(pool, double, capacity)};
    set->lambda = lambda;
    if (!lc_basis_prepare(&set->basis, capacity, p, pool))
        return false;
    set->basis.threads = design->threads;
    set->basis.deadline = design->deadline;
    /* Any unit is exact; one as long as a typical row keeps the bias's pivot away from zero. */
    const double typical = lc_norm(p - 1, design->spread + 1);
    set->bias_unit = typical > 0 ? typical : 1;
    for (size_t j = 0; j < p; j++)
        set->noise[j] = DBL_EPSILON * (16 * design->reach[j] + design->magnitude[j] / 2);
    set->noise[0] *= set->bias_unit;

    size_t count = 0;
    for (size_t i = 0; i < design->rows && count < capacity; i++)
        if (lambda[i] > 0 && lambda[i] < lc_svm_cap(qp, i)) {
            set->holds[i] = true;
            set->rows[count++] = i;
        }
    if (count >= MANY_ROWS && !order_by_room(set, count, pool))
        return false;
    for (size_t k = 0; k < count; k++)
        load_row(set, set->rows[k], set->basis.a + k * p);
    sum_fixed_rows(set);
    if (count >= MANY_ROWS && lc_basis_adopt(&set->basis, count))
        set->updates = 1;
    else
        refactor(set, count);
    return true;
}

/* start + Σ aᵢ xᵢ, with the aᵢ `stride` apart. Long doubles are slow to store and to wait for, so
 * two sums stay in registers. */
static long double extended_dot(long double start, size_t count, const double *a, size_t stride,
                                const double *x) {
    long double even = start,
                odd = count % 2 ? (long double)a[(count - 1) * stride] * x[count - 1] : 0;
    for (size_t i = 0; i + 1 < count; i += 2) {
        even += (long double)a[i * stride] * x[i];
        odd += (long double)a[(i + 1) * stride] * x[i + 1];
    }
    return even + odd;
}

double lc_working_set_residuals(lc_working_set *set, const double *multipliers) {
    const size_t k = set->basis.count, p = set->basis.length;
    const double *reach = set->qp.design->reach;
    const bool extended = lc_working_set_is_precise(set);
    double mass = 0;
    lc_zero(p, set->rest);
    for (size_t i = 0; i < k; i++) {
        const double *a = set->basis.a + i * p;
        set->primal[i] =
            extended ? (double)-extended_dot(-1, p, a, 1, set->x) : 1 - lc_dot(p, a, set->x);
        if (!extended)
            lc_axpy(p, multipliers[i], a, set->rest);
        mass += fabs(multipliers[i]);
    }
    double terms = 0, worst = 0;
    for (size_t j = 0; j < p; j++) {
        const double size = j ? reach[j] : set->bias_unit;
        const long double fixed = set->fixed_sum[j] - (j ? set->x[j] : 0);
        set->rest[j] = (double)(extended ? extended_dot(fixed, k, set->basis.a + j, p, multipliers)
                                         : fixed + set->rest[j]);
        const double noise = 2 * DBL_EPSILON * (mass * size + (j ? fabs(set->x[j]) : 0));
        worst = fabs(set->rest[j]) > worst * noise ? fabs(set->rest[j]) / noise : worst;
        terms += size * fabs(set->x[j]);
    }
    return fmax(worst, lc_largest(k, set->primal) / (DBL_EPSILON * terms));
}

bool lc_working_set_refactor(lc_working_set *set) {
    const bool drifted = set->updates > 0;
    if (drifted)
        refactor(set, set->basis.count);
    return drifted;
}

void lc_working_set_snap_to_bounds(lc_working_set *set, double noise) {
    for (size_t k = 0; k < set->basis.count; k++) {
        const size_t row = set->rows[k];
        if (set->lambda[row] <= noise)
            set->lambda[row] = 0;
        else if (set->lambda[row] >= lc_svm_cap(&set->qp, row) - noise)
            set->lambda[row] = lc_svm_cap(&set->qp, row);
    }
}
