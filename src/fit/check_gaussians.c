/* The check of Gaussian classes, which factors nothing and shares no sums with the fit. In one pass
 * it finds, about the means that are claimed,
 *
 *     the rows' mean deviation, which must be 0;
 *     each variance, which after pooling and shrinkage must be the diagonal of R'R;
 *     Σ v for a vector v with no pattern, which must likewise be R'R v.
 *
 * All is in the scaled features. */
#include "fit/check_gaussians.h"

#include <float.h>

#include "linalg/vector.h"

/* The relative error of a backward-stable factor, with room for sums over millions of rows. */
static const double ROUNDING = 1e-11;

typedef struct {
    const lc_training *t;
    const lc_gaussians *g;
    const double *factor;
    double pooling, freedom; /* the pooled scatter's degrees of freedom */
    double *v;               /* NULL where there are only variances */

    /* For each class, and in the last three after them for all together. */
    double *stored; /* each feature's weight among the entries that rows store */
    double *mass, *sum;
    double *square, *product;
    double *variance, *image, *row; /* of the class at hand */
} moments;

static void add_row(const moments *m, lc_training_row row) {
    const size_t d = m->g->features, first = row.label * d;
    const double *mu = m->g->means + first;
    m->mass[row.label] += row.weight;
    for (size_t c = 0; c < row.count; c++) {
        const size_t j = row.index ? row.index[c] : c;
        const double a = (row.values[c] - mu[j]) * m->factor[j];
        m->stored[first + j] += row.weight;
        m->sum[first + j] += row.weight * a;
        m->square[first + j] += row.weight * a * a;
    }
    if (!m->v)
        return;
    lc_matrix_row(&m->t->data->x, row.source, m->row);
    for (size_t j = 0; j < d; j++)
        m->row[j] = (m->row[j] - mu[j]) * m->factor[j];
    lc_axpy(d, row.weight * lc_dot(d, m->row, m->v), m->row, m->product + first);
}

static void add_gaps_and_pool(moments *m) {
    const size_t d = m->g->features, all = m->g->classes;
    for (size_t k = 0; k < all; k++) {
        for (size_t j = 0, c = k * d; j < d; j++, c++) {
            const double gaps = m->mass[k] - m->stored[c], a = -m->g->means[c] * m->factor[j];
            m->sum[c] += gaps * a;
            m->square[c] += gaps * a * a;
        }
        m->mass[all] += m->mass[k];
        m->freedom += m->mass[k] > 0 ? m->mass[k] - 1 : 0;
        lc_axpy(d, 1, m->square + k * d, m->square + all * d);
        lc_axpy(d, 1, m->product + k * d, m->product + all * d);
    }
}

static bool is_near(double claimed, double found, double size) {
    return fabs(claimed - found) <= ROUNDING * size;
}

static bool means_hold(const moments *m, size_t k) {
    bool holds = true;
    for (size_t j = 0, c = k * m->g->features; j < m->g->features; j++, c++) {
        const double last_digit = 4 * DBL_EPSILON * fabs(m->g->means[c]) * m->factor[j];
        holds &= is_near(0, m->sum[c] / m->mass[k],
                         sqrt(m->square[c] / m->mass[k]) + last_digit / ROUNDING);
    }
    return holds;
}

/* Checks the frequencies of text columns, and marks their features in m->row. */
static bool levels_hold(const moments *m, size_t k, double laplace) {
    const lc_schema *schema = &m->t->data->schema;
    const double *frequency = m->g->frequencies + k * m->g->levels;
    bool holds = true;
    for (size_t c = 0, j = 0; c < schema->column_count; c++) {
        const size_t levels = schema->columns[c].level_count;
        double total = levels ? frequency[0] : 1;
        for (size_t level = 1; level < levels; level++, j++) {
            const double count = lc_gaussian_mean(m->g, k)[j] * m->mass[k];
            holds &= is_near(frequency[level] * (m->mass[k] + laplace * (double)levels),
                             count + laplace, count + laplace);
            total += frequency[level];
            m->row[j] = 1;
        }
        holds &= is_near(total, 1, 1);
        j += levels == 0;
        frequency += levels;
    }
    return holds;
}

static bool variances_hold(const moments *m, size_t k, double added) {
    const size_t d = m->g->features, all = m->g->classes;
    const double own = m->pooling < 1 ? (1 - m->pooling) / (m->mass[k] - 1) : 0;
    const double pooled = m->pooling > 0 ? m->pooling / m->freedom : 0, gamma = m->g->shrinkages[k];
    double trace = 0, numbers = 0;
    for (size_t j = 0; j < d; j++) {
        m->variance[j] =
            m->row[j] != 0 ? 0 : own * m->square[k * d + j] + pooled * m->square[all * d + j];
        m->image[j] = own * m->product[k * d + j] + pooled * m->product[all * d + j];
        trace += m->variance[j];
        numbers += m->row[j] == 0;
    }
    bool holds = true;
    for (size_t j = 0; j < d; j++) {
        const double sphere = m->row[j] != 0 ? 0 : gamma * trace / numbers;
        m->variance[j] = (1 - gamma) * m->variance[j] + sphere;
        m->variance[j] += m->row[j] != 0 ? 0 : added * m->factor[j] * m->factor[j];
        m->image[j] = (1 - gamma) * m->image[j] + (m->v ? sphere * m->v[j] : 0);
        const double *r = lc_gaussian_root(m->g, k);
        double claimed = 0;
        for (size_t i = 0; i <= (m->v ? j : 0); i++)
            claimed = hypot(claimed, r[i * d + j] * m->factor[j]);
        holds &= is_near(claimed * claimed, m->variance[j], m->variance[j]);
    }
    return holds;
}

static bool covariances_hold(const moments *m, size_t k) {
    const size_t d = m->g->features;
    const double *r = lc_gaussian_root(m->g, k);
    double size = 0;
    for (size_t i = 0; i < d; i++) {
        double along = 0; /* (R v)ᵢ */
        for (size_t j = i; j < d; j++)
            along += r[i * d + j] * m->factor[j] * m->v[j];
        for (size_t j = i; j < d; j++)
            m->image[j] -= r[i * d + j] * m->factor[j] * along;
        size += sqrt(m->variance[i]) * fabs(m->v[i]);
    }
    bool holds = true;
    for (size_t j = 0; j < d; j++)
        holds &= is_near(0, m->image[j], sqrt(m->variance[j]) * size);
    return holds;
}

static bool class_holds(const moments *m, size_t k, const lc_fit_options *options) {
    const double prior = m->g->priors[k], share = m->mass[k] / m->mass[m->g->classes];
    if (share == 0)
        return prior == 0;
    lc_zero(m->g->features, m->row);
    return (options->priors || is_near(prior, share, share)) && means_hold(m, k) &&
           (!m->g->levels || levels_hold(m, k, options->laplace)) &&
           variances_hold(m, k, options->added_variance) && (!m->v || covariances_hold(m, k));
}

bool lc_check_gaussians(const lc_training *t, const lc_fit_options *options, const lc_gaussians *g,
                        const lc_deadline *deadline, bool *holds) {
    const size_t d = g->features, size = (g->classes + 1) * d;
    lc_pool pool = {0};
    moments m = {.t = t,
                 .g = g,
                 .factor = t->scaling.design.factor,
                 .pooling = options->pooling,
                 .v = g->shape == LC_OWN_VARIANCES ? NULL : LC_NEW(&pool, double, d),
                 .stored = LC_NEW(&pool, double, size),
                 .mass = LC_NEW(&pool, double, g->classes + 1),
                 .sum = LC_NEW(&pool, double, size),
                 .square = LC_NEW(&pool, double, size),
                 .product = LC_NEW(&pool, double, size),
                 .variance = LC_NEW(&pool, double, d),
                 .image = LC_NEW(&pool, double, d),
                 .row = LC_NEW(&pool, double, d)};
    bool ok = !pool.failed;
    for (size_t j = 0; ok && m.v && j < d; j++) {
        const double spread = t->scaling.design.spread[j + 1];
        m.v[j] = spread > 0 ? (1 + sin((double)(j * j)) / 2) / spread : 0;
    }
    for (size_t i = 0; ok && i < t->count; i++) {
        add_row(&m, lc_training_row_at(t, i));
        ok = i % LC_BLOCK_ROWS || !lc_overdue(deadline);
    }
    if (ok)
        add_gaps_and_pool(&m);
    *holds = ok;
    for (size_t k = 0; *holds && k < g->classes; k++) {
        ok = !lc_overdue(deadline);
        *holds = ok && class_holds(&m, k, options);
    }
    lc_pool_free(&pool);
    return ok;
}
