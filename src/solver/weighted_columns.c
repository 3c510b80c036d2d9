#include "solver/weighted_columns.h"

#include "base/threads.h"
#include "linalg/transpose.h"
#include "linalg/vector.h"

enum {
    ENTRIES_PER_THREAD = 1 << 16, /* below this, waking a thread costs more than it saves */
    MOST_SHARES = 16
};

static size_t column_entries(const lc_weighted_columns *c, size_t j) {
    return lc_entries_of(&c->z, j).count;
}

size_t lc_columns_entries(const lc_weighted_columns *c, const size_t *members, size_t count) {
    size_t entries = 0;
    for (size_t m = 0; m < count; m++)
        entries += column_entries(c, members[m]);
    return entries;
}

/* A share also clears and adds up a whole image. */
static size_t shares_for(const lc_weighted_columns *c, size_t entries, size_t threads) {
    const size_t worthwhile = entries / lc_max(ENTRIES_PER_THREAD, 2 * c->z.cols);
    return lc_max(1, lc_min(lc_min(threads, MOST_SHARES), worthwhile));
}

bool lc_weighted_columns_prepare(lc_weighted_columns *c, const lc_hessian *hessian, lc_pool *pool) {
    const lc_design *design = &hessian->problem->design;
    *c = (lc_weighted_columns){.hessian = hessian,
                               .curvature = LC_NEW(pool, double, design->rows),
                               .mean = LC_NEW(pool, double, design->cols),
                               .diagonal = LC_NEW(pool, double, design->cols)};
    if (!lc_design_transpose(design, &c->z, pool))
        return false;
    /* Several classes have a thread each instead. */
    c->threads =
        shares_for(c, lc_matrix_entries(&c->z), hessian->problem->width == 1 ? design->threads : 1);
    c->partial = LC_NEW(pool, double, (c->threads - 1) * design->rows);
    return !pool->failed;
}

static void measure_block(void *context, size_t block, size_t worker) {
    (void)worker;
    const lc_weighted_columns *c = context;
    const size_t first = 1 + block * LC_BLOCK_ROWS;
    for (size_t j = first; j < lc_min(c->z.rows, first + LC_BLOCK_ROWS); j++) {
        const lc_entries z = lc_entries_of(&c->z, j);
        double sum = 0, squares = 0;
#pragma omp simd reduction(+ : sum, squares)
        for (size_t e = 0; e < z.count; e++) {
            const double weighted = c->curvature[lc_entry_column(z, e)] * z.values[e];
            sum += weighted;
            squares += weighted * z.values[e];
        }
        c->mean[j] = sum / c->mass;
        c->diagonal[j] = lc_larger(squares - sum * c->mean[j], 1e-12 * squares) +
                         c->hessian->problem->penalty.l2;
    }
}

void lc_weighted_columns_measure(lc_weighted_columns *c) {
    const lc_problem *problem = c->hessian->problem;
    double mass = 0;
    for (size_t i = 0; i < problem->design.rows; i++)
        mass += c->curvature[i] = problem->cost * lc_row_curvature(c->hessian, i, 0);
    c->diagonal[0] = c->mass = mass;
    lc_parallel(c->threads, 1 + c->z.rows / LC_BLOCK_ROWS, measure_block, c);
    *lc_design_rows_read(&problem->design) += (double)problem->design.rows;
}

typedef struct {
    const lc_weighted_columns *columns;
    const size_t *members;
    const double *v;
    lc_image *image;
    double *out;
    size_t shares, first[MOST_SHARES + 1]; /* member of each */
} product;

static double *rows_of_share(const product *p, size_t share) {
    return share ? p->columns->partial + (share - 1) * p->columns->z.cols : p->image->rows;
}

static void add_up_columns(void *context, size_t share, size_t worker) {
    (void)worker;
    const product *p = context;
    double *rows = rows_of_share(p, share);
    lc_zero(p->columns->z.cols, rows);
    for (size_t m = p->first[share]; m < p->first[share + 1]; m++) {
        const lc_entries z = lc_entries_of(&p->columns->z, p->members[m]);
        const double multiple = p->v[m];
        if (!z.index) {
            lc_axpy(z.count, multiple, z.values, rows);
            continue;
        }
#pragma GCC unroll 2
        for (size_t e = 0; e < z.count; e++)
            rows[z.index[e]] += multiple * z.values[e];
    }
}

static void weigh_rows(void *context, size_t share, size_t worker) {
    (void)worker;
    const product *p = context;
    const size_t n = p->columns->z.cols, first = n * share / p->shares,
                 end = n * (share + 1) / p->shares;
    const double *curvature = p->columns->curvature;
    double *rows = p->image->rows;
    for (size_t other = 1; other < p->shares; other++)
        lc_axpy(end - first, 1, rows_of_share(p, other) + first, rows + first);
#pragma omp simd
    for (size_t i = first; i < end; i++)
        rows[i] *= curvature[i];
}

static void take_dots(void *context, size_t share, size_t worker) {
    (void)worker;
    const product *p = context;
    const double ridge = p->columns->hessian->problem->penalty.l2;
    for (size_t m = p->first[share]; m < p->first[share + 1]; m++)
        p->out[m] = lc_column_dot(p->columns, p->members[m], p->image) + ridge * p->v[m];
}

void lc_columns_multiply(const lc_weighted_columns *c, const size_t *members, size_t count,
                         const double *v, lc_image *image, double *out) {
    const size_t entries = c->threads > 1 ? lc_columns_entries(c, members, count) : 0;
    product p = {c, members, v, image, .shares = shares_for(c, entries, c->threads)};
    p.out = out;
    for (size_t share = 1, m = 0, passed = 0; share < p.shares; share++) {
        while (passed < entries / p.shares * share)
            passed += column_entries(c, members[m++]);
        p.first[share] = m;
    }
    p.first[p.shares] = count;
    double offset = 0;
    for (size_t m = 0; m < count; m++)
        offset += v[m] * c->mean[members[m]];
    image->offset = offset;
    lc_parallel(p.shares, p.shares, add_up_columns, &p);
    lc_parallel(p.shares, p.shares, weigh_rows, &p);
    lc_parallel(p.shares, p.shares, take_dots, &p);
}
