/* Curtis and Reid's scaling: choose u to bring log|a_j| + u_j near its mean in every row of
 *
 *     √diag(Q)  0
 *     c         0
 *     A         b      (all constraints, bounds too)
 *     I         the start
 *
 * An iterative fit would remember the units that it started from. So a spanning forest of the
 * entries is first made exact: that removes every trace of them, since the logarithms lie on a grid
 * where sums do not round. The fit then sees the same numbers whatever the units were. */
#include "qp/equilibrate.h"

#include <math.h>

#include "linalg/vector.h"

enum { REWEIGHTINGS = 8, ROUGH_REWEIGHTINGS = 1, MOST_CG_STEPS = 100 };

/* All in binary digits: the logarithms' grid, and how closely the fit is solved. */
static const double GRID = 1.0 / 256;
static const double ACCURACY = 1e-3, ROUGH_ACCURACY = 0.03;

/* Huber's threshold. Further from its row's mean, an entry may be a rounded 0, or a 1e20 that
 * stands for no limit. */
static const double OUTLIER = 3;

/* An entry that lies further below its row's largest, as in the tail of a Gaussian, soon counts for
 * nothing. There may be many of them, all pulling one way. */
static const double NEGLIGIBLE = 16;

typedef struct {
    uint32_t column;
    float log, weight, robust_weight;
} entry;

typedef struct {
    size_t rows, columns, count;
    double accuracy;
    size_t *start; /* of each row's entries */
    entry *entries;
    size_t *tree; /* for each column: the last column of its tree */
    double *u, *correction, *residual, *direction, *product, *diagonal;
} graph;

static double on_grid(double value) {
    return GRID * round(value / GRID);
}

static double log_of(double value) {
    int exponent = 0;
    const double mantissa = frexp(fabs(value), &exponent);
    return exponent + on_grid(log2(mantissa));
}

/* Only counts, until there is room for the entries. */
static void add_entry(graph *g, size_t column, double value, double power, float weight) {
    if (value != 0 && g->entries)
        g->entries[g->count] =
            (entry){(uint32_t)column, (float)(power * log_of(value)), weight, weight};
    g->count += value != 0;
}

/* A single entry says nothing. */
static void end_row(graph *g) {
    if (g->count > g->start[g->rows] + 1)
        g->start[++g->rows] = g->count;
    g->count = g->start[g->rows];
}

static void list_entries(graph *g, const lc_qp *qp, const double *start, lc_qp_weights weights) {
    g->rows = g->count = 0;
    for (size_t j = 0; j < qp->n; j++)
        add_entry(g, j, qp->Q[j * qp->n + j], 0.5, weights.Q);
    end_row(g);
    for (size_t j = 0; j < qp->n; j++)
        add_entry(g, j, qp->c[j], 1, weights.c);
    end_row(g);
    for (size_t i = 0; i < lc_qp_constraints(qp); i++) {
        if (isinf(qp->b[i]))
            continue;
        const lc_qp_row row = lc_qp_row_at(qp, i);
        for (size_t k = 0; k < row.count; k++)
            add_entry(g, row.at[k], row.values[k], 1, 1);
        add_entry(g, qp->n, qp->b[i], 1, weights.b);
        end_row(g);
    }
    for (size_t j = 0; j < qp->n; j++) {
        add_entry(g, j, 1, 1, 1);
        add_entry(g, qp->n, isfinite(start[j]) ? start[j] : 0, 1, weights.b);
        end_row(g);
    }
}

/* ---- The spanning forest ---- */

/* Shifts one of two trees to make the two entries of a row equal, and joins them. */
static void join(graph *g, const entry *one, const entry *other) {
    const bool ordered = g->tree[one->column] < g->tree[other->column];
    const entry *moved = ordered ? one : other;
    const entry *kept = ordered ? other : one;
    const size_t tree = g->tree[moved->column];
    const double shift = (kept->log + g->u[kept->column]) - (moved->log + g->u[moved->column]);
    for (size_t j = 0; j <= tree; j++)
        if (g->tree[j] == tree) {
            g->tree[j] = g->tree[kept->column];
            g->u[j] += shift;
        }
}

/* Afterwards the logarithms are relative to u and to the first of their row. */
static void span(graph *g) {
    for (size_t j = 0; j < g->columns; j++)
        g->tree[j] = j;
    for (size_t i = 0; i < g->rows; i++)
        for (size_t k = g->start[i] + 1; k < g->start[i + 1]; k++)
            if (g->tree[g->entries[k].column] != g->tree[g->entries[k - 1].column])
                join(g, &g->entries[k - 1], &g->entries[k]);
    for (size_t i = 0; i < g->rows; i++) {
        entry *e = g->entries + g->start[i];
        const double first = e->log + g->u[e->column];
        for (; e < g->entries + g->start[i + 1]; e++)
            e->log = (float)(e->log + g->u[e->column] - first);
    }
}

/* ---- The fit ---- */

static double row_mean(const graph *g, size_t i, double with_logs, const double *v) {
    double sum = 0;
    double weight = 0;
    for (const entry *e = g->entries + g->start[i]; e < g->entries + g->start[i + 1]; e++) {
        sum += e->robust_weight * (with_logs * e->log + v[e->column]);
        weight += e->robust_weight;
    }
    return sum / weight;
}

/* The gradient of the weighted squares at v; without the logarithms, the Hessian times v. */
static void differentiate(const graph *g, double with_logs, const double *v, double *result) {
    lc_zero(g->columns, result);
    for (size_t i = 0; i < g->rows; i++) {
        const double mean = row_mean(g, i, with_logs, v);
        for (const entry *e = g->entries + g->start[i]; e < g->entries + g->start[i + 1]; e++)
            result[e->column] += e->robust_weight * (with_logs * e->log + v[e->column] - mean);
    }
}

/* Conjugate gradients, preconditioned by each column's total weight. */
static void fit(graph *g, const lc_deadline *deadline) {
    const size_t n = g->columns;
    lc_zero(n, g->diagonal);
    for (size_t k = 0; k < g->count; k++)
        g->diagonal[g->entries[k].column] += g->entries[k].robust_weight;
    differentiate(g, 1, g->correction, g->residual);
    double previous = INFINITY;
    for (int step = 0; step < MOST_CG_STEPS && !lc_overdue(deadline); step++) {
        for (size_t j = 0; j < n; j++)
            g->product[j] = g->diagonal[j] > 0 ? g->residual[j] / g->diagonal[j] : 0;
        if (lc_largest(n, g->product) < g->accuracy)
            return;
        const double square = lc_dot(n, g->residual, g->product);
        lc_scale(n, square / previous, g->direction);
        lc_axpy(n, -1, g->product, g->direction);
        differentiate(g, 0, g->direction, g->product);
        const double length = square / lc_dot(n, g->direction, g->product);
        lc_axpy(n, length, g->direction, g->correction);
        lc_axpy(n, length, g->product, g->residual);
        previous = square;
    }
}

static void reweight(graph *g) {
    for (size_t i = 0; i < g->rows; i++) {
        const double mean = row_mean(g, i, 1, g->correction);
        double top = -INFINITY;
        for (const entry *e = g->entries + g->start[i]; e < g->entries + g->start[i + 1]; e++)
            if (e->column + 1 < g->columns)
                top = fmax(top, e->log + g->correction[e->column]);
        for (entry *e = g->entries + g->start[i]; e < g->entries + g->start[i + 1]; e++) {
            const double distance = fabs(e->log + g->correction[e->column] - mean);
            const double depth =
                e->column + 1 < g->columns
                    ? fmax(1, (top - e->log - g->correction[e->column]) / NEGLIGIBLE)
                    : 1;
            e->robust_weight =
                (float)(e->weight / fmax(1, distance / OUTLIER) / (depth * depth * depth));
        }
    }
}

/* A tree without the column of b has no size yet. That matters only to the ratio of c to Q, so
 * such a tree is shifted to bring their largest entries together. */
static void balance_objective(const graph *g, const lc_qp *qp, int *exponent) {
    const size_t n = qp->n;
    int top_c = INT32_MIN;
    int top_Q = INT32_MIN;
    size_t tree_c = LC_QP_NONE;
    size_t tree_Q = LC_QP_NONE;
    for (size_t j = 0; j < n; j++) {
        if (qp->c[j] != 0 && ilogb(qp->c[j]) + exponent[j] > top_c) {
            top_c = ilogb(qp->c[j]) + exponent[j];
            tree_c = g->tree[j];
        }
        if (qp->Q[j * n + j] != 0 && ilogb(qp->Q[j * n + j]) + 2 * exponent[j] > top_Q) {
            top_Q = ilogb(qp->Q[j * n + j]) + 2 * exponent[j];
            tree_Q = g->tree[j];
        }
    }
    const size_t tree = tree_c != n ? tree_c : tree_Q;
    if (tree == n || tree_c == LC_QP_NONE || tree_Q == LC_QP_NONE)
        return;
    const double power = 2 * (tree == tree_Q) - (tree == tree_c);
    for (size_t j = 0; j < n; j++)
        if (g->tree[j] == tree)
            exponent[j] += (int)floor((top_c - top_Q) / power);
}

bool lc_qp_equilibrate(const lc_qp *qp, const double *start, lc_qp_weights weights,
                       const lc_deadline *deadline, int *exponent) {
    lc_pool pool = {0};
    graph g = {.columns = qp->n + 1,
               .accuracy = weights.rough ? ROUGH_ACCURACY : ACCURACY,
               .start = LC_NEW(&pool, size_t, lc_qp_constraints(qp) + qp->n + 3)};
    if (g.start)
        list_entries(&g, qp, start, weights);
    g.entries = LC_NEW(&pool, entry, g.count + 1);
    g.tree = LC_NEW(&pool, size_t, g.columns);
    double **vectors[] = {&g.u, &g.correction, &g.residual, &g.direction, &g.product, &g.diagonal};
    for (size_t k = 0; k < LC_COUNT(vectors); k++)
        *vectors[k] = LC_NEW(&pool, double, g.columns);
    const bool allocated = !pool.failed;
    if (allocated && !lc_overdue(deadline)) {
        list_entries(&g, qp, start, weights);
        span(&g);
        fit(&g, deadline);
        const int passes = weights.rough ? ROUGH_REWEIGHTINGS : REWEIGHTINGS;
        for (int pass = 0; pass < passes && !lc_overdue(deadline); pass++) {
            reweight(&g);
            fit(&g, deadline);
        }
        for (size_t j = 0; j < qp->n; j++)
            exponent[j] =
                (int)floor(g.u[j] + on_grid(g.correction[j] - g.correction[g.tree[j]]) + 0.5);
        balance_objective(&g, qp, exponent);
    }
    lc_pool_free(&pool);
    return allocated;
}
