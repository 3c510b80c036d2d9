/* The softmax's Hessian as a matrix: Z'DZ = Σ weight · (diag(p) − p p') ⊗ z z', over the rows. */
#include <math.h>

#include "linalg/gram.h"
#include "linalg/vector.h"
#include "problem/hessian.h"

/* 1 − pₖ, with all its digits. */
static double others(size_t width, const double *p, size_t k) {
    double sum = 0;
    for (size_t c = 0; c < width; c++)
        sum += c == k ? 0 : p[c];
    return sum;
}

/* diag(p) − p p' = Σₖ pₖ (eₖ − p)(eₖ − p)', so each row of the data gives one for each class. */
static void root_row(const void *context, size_t index, double *a) {
    const lc_hessian *h = context;
    const lc_design *design = &h->problem->design;
    const size_t width = h->problem->width, row = index / width, k = index % width;
    const double *p = h->curvature + row * width, root = sqrt(lc_weight(h->problem, row) * p[k]);
    for (size_t c = 0; c < width; c++)
        lc_design_row(design, row, root * (c == k ? others(width, p, k) : -p[c]),
                      a + c * design->cols);
}

/* √weight · p ⊗ z */
static void coupling_row(const void *context, size_t row, double *a) {
    const lc_hessian *h = context;
    const lc_design *design = &h->problem->design;
    const size_t width = h->problem->width;
    const double *p = h->curvature + row * width, root = sqrt(lc_weight(h->problem, row));
    for (size_t k = 0; k < width; k++)
        lc_design_row(design, row, root * p[k], a + k * design->cols);
}

/* Block (k, k) of `gram` to `block`, or back. */
static void move_block(const lc_rows *a, size_t p, size_t k, double *gram, double *block,
                       bool back) {
    for (size_t r = 0; r < p; r++) {
        double *place = gram + (k * p + r) * a->cols + k * p;
        lc_copy(p, back ? block + r * p : place, back ? place : block + r * p);
    }
}

/* Block (k, l) sums −pₖ pₗ z z', which needs only one row of A's length for each row of the data.
 * Block (k, k) sums pₖ (1 − pₖ) z z' on its own, since as a difference it would lose its digits. */
static bool add_gram(const lc_rows *a, double multiple, double *gram) {
    const lc_hessian *h = a->context;
    const lc_design *design = &h->problem->design;
    const size_t width = h->problem->width, p = design->cols;
    lc_pool pool = {0};
    double *blocks = LC_NEW(&pool, double, width *p *p);
    double *weight = LC_NEW(&pool, double, design->rows);
    const lc_weighted_design weighted = {design, weight};
    const lc_rows own = lc_weighted_rows(&weighted);
    const lc_rows coupling = {design->rows,           a->cols, coupling_row, h, a->threads,
                              .deadline = a->deadline};
    bool ok = !pool.failed;
    for (size_t k = 0; ok && k < width; k++) {
        for (size_t i = 0; i < design->rows; i++) {
            const double *row = h->curvature + i * width;
            weight[i] = lc_weight(h->problem, i) * row[k] * others(width, row, k);
        }
        move_block(a, p, k, gram, blocks + k * p * p, false);
        ok = lc_gram_add(&own, multiple, blocks + k * p * p);
    }
    ok = ok && lc_gram_add(&coupling, -multiple, gram);
    for (size_t k = 0; ok && k < width; k++)
        move_block(a, p, k, gram, blocks + k * p * p, true);
    lc_pool_free(&pool);
    return ok;
}

lc_rows lc_softmax_root(const lc_hessian *h) {
    const lc_design *design = &h->problem->design;
    return (lc_rows){design->rows * h->problem->width,
                     h->problem->size,
                     root_row,
                     h,
                     design->threads,
                     design->deadline,
                     .add_gram = add_gram};
}
