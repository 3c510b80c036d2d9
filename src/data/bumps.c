#include "data/bumps.h"

#include <float.h>
#include <gsl/gsl_randist.h>
#include <gsl/gsl_sf_gamma.h>
#include <math.h>

#include "base/options.h"
#include "linalg/cholesky.h"
#include "linalg/vector.h"

bool lc_bumps_read_means(lc_bumps *bumps, const char *text, lc_pool *pool, lc_error *error) {
    char **points = lc_split(pool, text, ';', &bumps->count);
    if (!points)
        return lc_fail_memory(error);
    for (size_t b = 0; b < bumps->count; b++) {
        size_t dims;
        const double *mean = lc_parse_numbers(pool, "--means", points[b], &dims, error);
        if (!mean)
            return false;
        if (b == 0) {
            bumps->dims = dims;
            bumps->means = LC_NEW(pool, double, lc_product(bumps->count, dims));
        }
        if (!bumps->means)
            return lc_fail_memory(error);
        if (dims != bumps->dims)
            return lc_fail(error, LC_ERROR_USAGE, "--means: '%s' and '%s' differ in length",
                           points[0], points[b]);
        lc_copy(dims, mean, bumps->means + b * dims);
    }
    return true;
}

static bool read_root(size_t d, const char *text, double *root, lc_pool *pool, lc_error *error) {
    size_t count;
    const double *given = lc_parse_numbers(pool, "--covariances", text, &count, error);
    double *floor = LC_NEW(pool, double, d);
    if (!given || !floor)
        return given && lc_fail_memory(error);
    if (count != 1 && count != d && count != d * d)
        return lc_fail(error, LC_ERROR_USAGE,
                       "--covariances: '%s' is not one variance, %zu of them, or a %zu by %zu "
                       "matrix row by row",
                       text, d, d, d);
    bool symmetric = true;
    for (size_t i = 0; i < d; i++) {
        root[i * d + i] = given[count == d * d ? i * d + i : i % count];
        floor[i] = (double)d * DBL_EPSILON * fabs(root[i * d + i]);
        for (size_t j = i + 1; count == d * d && j < d; j++) {
            root[i * d + j] = given[i * d + j];
            symmetric &= given[i * d + j] == given[j * d + i];
        }
    }
    return (symmetric && lc_cholesky(d, root, floor) == d) ||
           lc_fail(error, LC_ERROR_USAGE, "--covariances: '%s' is not %s", text,
                   symmetric ? "positive definite" : "symmetric");
}

bool lc_bumps_read_covariances(lc_bumps *bumps, const char *text, lc_pool *pool, lc_error *error) {
    const size_t d = bumps->dims;
    char **matrices = lc_split(pool, text, ';', &bumps->root_count);
    if (!matrices)
        return lc_fail_memory(error);
    if (bumps->root_count != 1 && bumps->root_count != bumps->count)
        return lc_fail(error, LC_ERROR_USAGE,
                       "--covariances needs one for all the means or one for each of the %zu, "
                       "with semicolons between, not %zu",
                       bumps->count, bumps->root_count);
    bumps->roots = LC_NEW(pool, double, lc_product(bumps->root_count, lc_product(d, d)));
    bool ok = bumps->roots || lc_fail_memory(error);
    for (size_t b = 0; ok && b < bumps->root_count; b++)
        ok = read_root(d, matrices[b], bumps->roots + b * d * d, pool, error);
    return ok;
}

static const double *root_of(const lc_bumps *bumps, size_t bump) {
    return bumps->root_count ? bumps->roots + bump % bumps->root_count * bumps->dims * bumps->dims
                             : NULL;
}

static size_t bumps_of(const lc_bumps *bumps, size_t label) {
    return bumps->count / bumps->classes + (label < bumps->count % bumps->classes);
}

/* x = μ + R'z for a standard normal z, which Student's t divides by √(χ²/ν). */
void lc_bumps_draw(const lc_bumps *bumps, size_t label, gsl_rng *rng, double *x) {
    const size_t d = bumps->dims, own = bumps_of(bumps, label);
    const size_t bump = label + (own > 1 ? bumps->classes * gsl_rng_uniform_int(rng, own) : 0);
    const double *root = root_of(bumps, bump);
    for (size_t j = 0; j < d; j++)
        x[j] = gsl_ran_gaussian_ziggurat(rng, 1);
    if (!isnan(bumps->tails))
        lc_scale(d, sqrt(bumps->tails / gsl_ran_chisq(rng, bumps->tails)), x);
    for (size_t j = d; root && j-- > 0;) {
        x[j] *= root[j * d + j];
        for (size_t i = 0; i < j; i++)
            x[j] += root[i * d + j] * x[i];
    }
    lc_axpy(d, 1, bumps->means + bump * d, x);
}

static double log_density_of_bump(const lc_bumps *bumps, size_t bump, const double *x) {
    const size_t d = bumps->dims;
    const double *root = root_of(bumps, bump), nu = bumps->tails, half_d = (double)d / 2;
    double *z = bumps->work, log_volume = 0;
    for (size_t j = 0; j < d; j++) {
        z[j] = x[j] - bumps->means[bump * d + j];
        if (!root)
            continue;
        for (size_t i = 0; i < j; i++)
            z[j] -= root[i * d + j] * z[i];
        z[j] /= root[j * d + j];
        log_volume += log(root[j * d + j]);
    }
    const double square = lc_dot(d, z, z);
    if (isnan(nu))
        return -square / 2 - half_d * log(2 * M_PI) - log_volume;
    return gsl_sf_lngamma(nu / 2 + half_d) - gsl_sf_lngamma(nu / 2) - half_d * log(nu * M_PI) -
           (nu / 2 + half_d) * log1p(square / nu) - log_volume;
}

double lc_bumps_log_density(const lc_bumps *bumps, size_t label, const double *x) {
    double sum = -INFINITY;
    for (size_t bump = label; bump < bumps->count; bump += bumps->classes)
        sum = lc_log_add(sum, log_density_of_bump(bumps, bump, x));
    return sum - log((double)bumps_of(bumps, label));
}

double lc_log_add(double a, double b) {
    const double larger = a > b ? a : b, apart = fabs(a - b); /* NaN where both are −∞ */
    return apart < -log(DBL_EPSILON) ? larger + log1p(exp(-apart)) : larger;
}
