#include "solver/band.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "linalg/vector.h"

enum { OUTSIDE, INSIDE, IN_BAND };

enum { SURVEYED_ROWS = 4096 };

typedef struct {
    const lc_band *band;
    double width, sign;
} sorting;

double lc_band_width(const lc_problem *problem, const double *theta, double share) {
    const size_t n = problem->design.rows, count = lc_min(n, SURVEYED_ROWS);
    double distances[SURVEYED_ROWS];
    for (size_t k = 0; k < count; k++) {
        const size_t i = k * n / count;
        distances[k] = fabs(1 - problem->t[i] * lc_design_dot(&problem->design, i, theta));
    }
    return gsl_stats_select(distances, 1, count, (size_t)(share * (double)(count - 1)));
}

/* Leaves the weights of one class's inside rows, for the pass to sum. */
static double weigh_inside(const void *context, size_t first, size_t count, double *y) {
    const sorting *s = context;
    const lc_problem *whole = s->band->whole;
    const unsigned char *place = s->band->place + first;
    double in_band = 0;
    for (size_t i = 0; i < count; i++) {
        y[i] =
            lc_weight(whole, first + i) * ((place[i] == INSIDE) & (whole->t[first + i] == s->sign));
        in_band += place[i] == IN_BAND;
    }
    return in_band;
}

static double sort_rows(const void *context, size_t first, size_t count, double *y) {
    const sorting *s = context;
    const lc_sign *t = s->band->whole->t + first;
    unsigned char *place = s->band->place + first;
    const double width = s->width;
    for (size_t i = 0; i < count; i++) {
        const double shortfall = 1 - t[i] * y[i];
        const unsigned char side = shortfall > 0 ? INSIDE : OUTSIDE;
        place[i] = ((place[i] == IN_BAND) | (fabs(shortfall) <= width)) ? IN_BAND : side;
    }
    return weigh_inside(context, first, count, y);
}

static bool make_room(lc_band *band, size_t rows, lc_pool *pool) {
    const size_t d = band->whole->size - 1;
    double *factor = LC_NEW(pool, double, d);
    for (size_t j = 0; factor && j < d; j++)
        factor[j] = 1;
    band->x = (lc_matrix){.rows = rows, .cols = d, .values = LC_NEW(pool, double, rows *d)};
    band->lambda = LC_NEW(pool, double, rows);
    band->problem = *band->whole;
    lc_design *design = &band->problem.design;
    design->x = &band->x;
    design->pick = NULL;
    design->rows = 0;
    design->centre = LC_NEW(pool, double, d);
    design->factor = factor;
    return !pool->failed;
}

/* Appends z / z[0], and returns its place. */
static size_t append(lc_band *band, const double *z) {
    const size_t k = band->problem.design.rows++, d = band->x.cols;
    for (size_t j = 0; j < d; j++)
        band->x.values[k * d + j] = z[0] == 1 ? z[j + 1] : z[j + 1] / z[0];
    return k;
}

bool lc_band_gather(lc_band *band, const double *theta, double width, lc_pool *pool) {
    const lc_problem *whole = band->whole;
    const lc_design *design = &whole->design;
    const size_t p = whole->size;
    double *sums = LC_NEW(pool, double, 2 * p), *z = LC_NEW(pool, double, p);
    band->place = band->place ? band->place : LC_NEW(pool, unsigned char, design->rows);
    if (pool->failed)
        return false;
    const size_t rows =
        2 + (size_t)lc_design_pass(design, 1, theta, sort_rows, &(sorting){band, width, -1}, sums);
    lc_design_pass(design, 1, NULL, weigh_inside, &(sorting){band, width, 1}, sums + p);

    lc_sign *t = LC_NEW(pool, lc_sign, rows);
    double *weight = LC_NEW(pool, double, rows);
    if (!make_room(band, rows, pool))
        return false;
    band->problem.t = t;
    band->problem.weight = weight;
    for (size_t i = 0; i < design->rows; i++)
        if (band->place[i] == IN_BAND) {
            lc_design_row(design, i, 1, z);
            const size_t k = append(band, z);
            t[k] = whole->t[i];
            weight[k] = lc_weight(whole, i);
        }
    for (const double *sum = sums; sum <= sums + p; sum += p)
        if (sum[0] > 0) {
            const size_t k = append(band, sum);
            t[k] = sum == sums ? -1 : 1;
            weight[k] = sum[0];
        }

    band->problem.mass = 0;
    for (size_t k = 0; k < band->problem.design.rows; k++) {
        band->problem.mass += weight[k];
        if (t[k] * lc_design_dot(&band->problem.design, k, theta) < 1)
            band->lambda[k] = lc_cap(&band->problem, k);
    }
    return true;
}

static double count_strays(const void *context, size_t first, size_t count, double *y) {
    const lc_band *band = context;
    const lc_sign *t = band->whole->t + first;
    const unsigned char *place = band->place + first;
    size_t strays = 0;
    for (size_t i = 0; i < count; i++) {
        y[i] *= t[i];
        strays += place[i] == (y[i] < 1 ? OUTSIDE : INSIDE);
    }
    return (double)strays;
}

bool lc_band_holds(const lc_band *band, const double *theta) {
    return lc_design_pass(&band->whole->design, 1, theta, count_strays, band, NULL) == 0;
}

void lc_band_spread(const lc_band *band, double *lambda) {
    for (size_t i = 0, k = 0; i < band->whole->design.rows; i++)
        lambda[i] =
            band->place[i] == IN_BAND ? band->lambda[k++] : lc_cap(band->whole, i) * band->place[i];
}
