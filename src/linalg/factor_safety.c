#include "linalg/factor_safety.h"

#include <float.h>
#include <gsl/gsl_cblas.h>
#include <math.h>

#include "base/threads.h"
#include "linalg/vector.h"

enum { BLOCK_ROWS = 64, ENTRIES_PER_THREAD = 1 << 18 };

/* Inverse iteration overestimates the least singular value, and refinement needs room to converge.
 */
static const double ROUGH_MARGIN = 4;

double lc_column_noise(const lc_factor_input *input) {
    return 64 * DBL_EPSILON * sqrt((double)input->a.cols * input->mass);
}

double lc_smallest_eigenvalue(const lc_factor *f, const double *length, double *v) {
    for (size_t j = 0; j < f->size; j++)
        v[j] = sin((double)(j * j + 1)); /* a start with no pattern */
    for (int round = 0; round < 3; round++) {
        const double norm = lc_norm(f->size, v);
        for (size_t j = 0; j < f->size; j++)
            v[j] *= length[j] / norm;
        lc_factor_solve(f, v);
        for (size_t j = 0; j < f->size; j++)
            v[j] *= length[j];
    }
    return 1 / lc_norm(f->size, v);
}

/* For `count` vectors v: squares = v'H v, as a sum of squares, and products = H v. Each share of
 * the rows has its own part of every array but v. */
typedef struct {
    const lc_factor_input *input;
    size_t count, shares;
    double *v, *squares, *products, *blocks, *av;
} trial;

static void multiply_share(void *context, size_t share, size_t worker) {
    (void)worker;
    const trial *t = context;
    const lc_rows *a = &t->input->a;
    const size_t p = a->cols, count = t->count, end = a->rows * (share + 1) / t->shares;
    double *squares = t->squares + share * count, *products = t->products + share * count * p;
    double *block = t->blocks + share * BLOCK_ROWS * p, *av = t->av + share * count * BLOCK_ROWS;
    lc_zero(count, squares);
    lc_zero(count * p, products);
    for (size_t first = a->rows * share / t->shares; first < end && !lc_overdue(a->deadline);
         first += BLOCK_ROWS) {
        const size_t rows = lc_rows_fill(a, first, lc_min(BLOCK_ROWS, end - first), block);
        cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int)count, (int)rows, (int)p, 1, t->v,
                    (int)p, block, (int)p, 0, av, (int)rows);
        cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, (int)count, (int)p, (int)rows, 1, av,
                    (int)rows, block, (int)p, 1, products, (int)p);
        for (size_t c = 0; c < count; c++)
            squares[c] += lc_dot(rows, av + c * rows, av + c * rows);
    }
}

static bool multiply(trial *t) {
    const size_t p = t->input->a.cols, cells = t->count * p;
    lc_parallel(t->shares, t->shares, multiply_share, t);
    if (lc_overdue(t->input->a.deadline))
        return false;
    for (size_t share = 1; share < t->shares; share++) {
        lc_axpy(t->count, 1, t->squares + share * t->count, t->squares);
        lc_axpy(cells, 1, t->products + share * cells, t->products);
    }
    for (size_t c = 0; t->input->ridge && c < t->count; c++)
        for (size_t j = 0; j < p; j++) {
            const double v = t->v[c * p + j];
            t->products[c * p + j] += t->input->ridge[j] * v;
            t->squares[c] += t->input->ridge[j] * v * v;
        }
    return true;
}

/* The Gram matrix cannot tell a dependent column from one that is dependent to six digits, so the
 * null vectors are refined and tried on A itself. */
static bool null_vectors_hold(lc_factor *f, const lc_factor_input *input, const double *length,
                              lc_pool *pool) {
    const size_t p = f->size;
    size_t *doubtful = LC_NEW(pool, size_t, p), count = 0;
    for (size_t j = f->rank; doubtful && j < p; j++)
        if (length[f->order[j]] > 0)
            doubtful[count++] = j;
    if (count == 0)
        return true;
    const size_t shares =
        lc_max(1, lc_min(input->a.threads, input->a.rows * p / ENTRIES_PER_THREAD));
    trial t = {.input = input,
               .count = count,
               .shares = shares,
               .v = LC_NEW(pool, double, count *p),
               .squares = LC_NEW(pool, double, shares *count),
               .products = LC_NEW(pool, double, shares *count *p),
               .blocks = LC_NEW(pool, double, shares *BLOCK_ROWS *p),
               .av = LC_NEW(pool, double, shares *count *BLOCK_ROWS)};
    for (int round = 0; round < 2 && !pool->failed; round++) {
        for (size_t c = 0; c < count; c++)
            lc_factor_null_vector(f, doubtful[c] - f->rank, t.v + c * p);
        if (!multiply(&t))
            return false;
        if (!lc_factor_solve_many(f, count, t.products)) {
            pool->failed = true;
            return false;
        }
        bool hold = true;
        for (size_t c = 0; c < count; c++) {
            const double noise = lc_column_noise(input) * input->magnitude[f->order[doubtful[c]]];
            hold = hold && sqrt(t.squares[c]) <= noise;
            for (size_t i = 0; i < f->rank; i++)
                f->r[i * p + doubtful[c]] += t.products[c * p + f->order[i]];
        }
        if (hold)
            return true;
    }
    return false;
}

bool lc_factor_proves_safe(lc_factor *factor, const lc_factor_input *input, const double *length,
                           lc_pool *pool) {
    double *v = LC_NEW(pool, double, factor->size);
    return v && lc_smallest_eigenvalue(factor, length, v) > LC_SAFE_EIGENVALUE &&
           null_vectors_hold(factor, input, length, pool);
}

/* The factor is that of columns which have each moved by LC_ROUGHNESS at most. By Weyl's inequality
 * no singular value has then moved by more than √size times that. */
double lc_least_rough_eigenvalue(size_t size) {
    return pow(ROUGH_MARGIN * LC_ROUGHNESS, 2) * (double)size;
}

bool lc_rough_factor_proves_safe(const lc_factor *factor, const double *length, lc_pool *pool) {
    for (size_t j = factor->rank; j < factor->size; j++)
        if (length[factor->order[j]] != 0)
            return false;
    double *v = LC_NEW(pool, double, factor->size);
    return v && lc_smallest_eigenvalue(factor, length, v) > lc_least_rough_eigenvalue(factor->rank);
}
