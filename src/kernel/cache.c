#include "kernel/cache.h"

#include <string.h>

#include "kernel/single.h"
#include "linalg/vector.h"

#define NONE SIZE_MAX

enum {
    BATCH = 512,
    LEAST_BATCH = 16,
    NARROW = 24, /* up to so many features, a Gaussian's value is as quick to compute as to fetch */
    COLUMNS = 512, /* of K, that a thread computes at once */
    STRETCH = 2048 /* of g, which stays in the first cache while rows are subtracted from it */
};

struct lc_kernel_cache {
    const lc_kernel *kernel;
    lc_points points;
    size_t n, d, batch;

    /* The points, scaled so that γ is not needed again, in strips. NULL where they are sparse or
     * too many, and the values come from lc_kernel_matrix(). */
    bool narrow;
    float *features, *squares;
    float *chosen, *weights; /* the features of a batch's rows, and their multiples */

    size_t slots, used, clock;
    float *values;           /* a row of K in each slot */
    size_t *slot_of;         /* for each point; or NONE */
    size_t *owner, *used_at; /* for each slot */
    size_t *missing, missing_count;
    bool evicted;
};

typedef struct {
    lc_kernel_cache *cache;
    const lc_deadline *deadline;
    const size_t *rows;
    const double *change;
    size_t count;
    double *g;
    float *k;
    lc_points missing;
    bool failed[LC_MOST_THREADS];
} job;

static size_t pieces(size_t n, size_t size) {
    return (n + size - 1) / size;
}

static float *in_strip(float *strips, size_t d, size_t point, size_t feature) {
    return strips + (point / LC_STRIP * d + feature) * LC_STRIP + point % LC_STRIP;
}

static void copy_strip(void *context, size_t index, size_t worker) {
    const job *j = context;
    const lc_kernel_cache *c = j->cache;
    const lc_kernel *kernel = c->kernel;
    const double unit = kernel->kind == LC_KERNEL_RBF    ? sqrt(kernel->gamma * M_LOG2E)
                        : kernel->kind == LC_KERNEL_POLY ? sqrt(kernel->gamma)
                                                         : 1;
    double *z = j->g + worker * c->d;
    for (size_t i = index * LC_STRIP; i < lc_min(c->n, (index + 1) * LC_STRIP); i++) {
        lc_kernel_features(kernel, c->points.x, lc_point(c->points, i), z);
        float *to = in_strip(c->features, c->d, i, 0);
        for (size_t k = 0; k < c->d; k++)
            to[k * LC_STRIP] = (float)(unit * z[k]);
        c->squares[i] = (float)(unit * unit * lc_dot(c->d, z, z));
    }
}

static void copy_features(lc_kernel_cache *c, size_t threads, lc_pool *pool) {
    job j = {.cache = c, .g = LC_NEW(pool, double, threads * c->d)};
    c->features = LC_NEW(pool, float, pieces(c->n, LC_STRIP) * LC_STRIP * c->d);
    c->squares = LC_NEW(pool, float, c->n + LC_STRIP);
    c->chosen = LC_NEW(pool, float, 2 * c->d * BATCH);
    c->weights = LC_NEW(pool, float, BATCH);
    if (!pool->failed)
        lc_share_out((lc_team){threads, NULL}, 50 * (double)(c->n * c->d), pieces(c->n, LC_STRIP),
                     copy_strip, &j);
}

size_t lc_cache_least_bytes(size_t points) {
    return lc_product(points, 2 * sizeof(float) * LEAST_BATCH);
}

lc_kernel_cache *lc_cache_new(const lc_kernel *kernel, lc_points points, size_t bytes,
                              size_t threads, lc_pool *pool) {
    lc_kernel_cache *c = LC_NEW(pool, lc_kernel_cache, 1);
    if (!c)
        return NULL;
    const size_t n = points.count, d = points.x->cols;
    const size_t copy_bytes = lc_product(n + 2 * (size_t)BATCH, d * sizeof(float));
    const bool copied = kernel->kind != LC_KERNEL_PRECOMPUTED && d > 0 &&
                        lc_kernel_prefers_dense(points.x) && copy_bytes <= bytes / 2;
    *c = (lc_kernel_cache){.kernel = kernel, .points = points, .n = n, .d = d, .batch = BATCH};
    c->narrow = copied && kernel->kind == LC_KERNEL_RBF && d <= NARROW;
    if (copied)
        copy_features(c, threads, pool);
    if (!c->narrow) {
        const size_t affordable = (bytes - (copied ? copy_bytes : 0)) / (n * sizeof(float));
        c->slots = lc_min(n, lc_max(LEAST_BATCH, affordable));
        c->batch = lc_min(BATCH, c->slots);
        c->values = LC_NEW(pool, float, c->slots *n);
        c->slot_of = LC_NEW(pool, size_t, n);
        c->owner = LC_NEW(pool, size_t, c->slots);
        c->used_at = LC_NEW(pool, size_t, c->slots);
        c->missing = LC_NEW(pool, size_t, c->batch);
        for (size_t i = 0; c->slot_of && i < n; i++)
            c->slot_of[i] = NONE;
    }
    return pool->failed ? NULL : c;
}

size_t lc_cache_batch(const lc_kernel_cache *c) {
    return c->batch;
}

bool lc_cache_recomputes(const lc_kernel_cache *c) {
    return c->narrow || c->evicted;
}

static void choose_row(void *context, size_t r, size_t worker) {
    (void)worker;
    const job *j = context;
    const lc_kernel_cache *c = j->cache;
    for (size_t k = 0; k < c->d; k++)
        c->chosen[r * c->d + k] = *in_strip(c->features, c->d, j->rows[r], k);
}

/* Each feature is in a cache line of its own, which takes as long as some hundred operations. */
static void choose(lc_kernel_cache *c, lc_team team, const size_t *rows, size_t count) {
    lc_share_out(team, 300 * (double)(count * c->d), count, choose_row,
                 &(job){.cache = c, .rows = rows});
}

/* ---- Rows that are kept ---- */

static float *row_of(const lc_kernel_cache *c, size_t point) {
    return c->values + c->slot_of[point] * c->n;
}

static size_t vacate(lc_kernel_cache *c) {
    if (c->used < c->slots)
        return c->used++;
    size_t oldest = 0;
    for (size_t slot = 1; slot < c->slots; slot++)
        oldest = c->used_at[slot] < c->used_at[oldest] ? slot : oldest;
    if (c->slot_of[c->owner[oldest]] == oldest)
        c->slot_of[c->owner[oldest]] = NONE;
    c->evicted = true;
    return oldest;
}

static void multiply_columns(void *context, size_t index, size_t worker) {
    (void)worker;
    const job *j = context;
    const lc_kernel_cache *c = j->cache;
    for (size_t first = index * COLUMNS;
         first < lc_min(c->n, (index + 1) * COLUMNS) && !lc_overdue(j->deadline);
         first += LC_STRIP) {
        float dots[LC_DOT_ROWS * LC_STRIP];
        for (size_t r = 0; r < c->missing_count; r++) {
            if (r % LC_DOT_ROWS == 0)
                lc_strip_dots(c->d, c->chosen + r * c->d, c->features + first * c->d, dots);
            float *values = dots + r % LC_DOT_ROWS * LC_STRIP;
            lc_single_values(c->kernel, c->squares[c->missing[r]], c->squares + first, values);
            memcpy(row_of(c, c->missing[r]) + first, values,
                   lc_min(LC_STRIP, c->n - first) * sizeof *values);
        }
    }
}

static void round_columns(void *context, size_t index, size_t worker) {
    job *j = context;
    const lc_kernel_cache *c = j->cache;
    const size_t first = index * COLUMNS, width = lc_min(COLUMNS, c->n - first);
    size_t pick[COLUMNS];
    for (size_t k = 0; k < width; k++)
        pick[k] = lc_point(c->points, first + k);
    lc_pool pool = {0};
    double *tile = LC_NEW(&pool, double, c->missing_count *width);
    j->failed[worker] |=
        !tile || !lc_kernel_matrix(c->kernel, (lc_team){1, j->deadline}, j->missing,
                                   (lc_points){c->points.x, pick, width}, tile);
    for (size_t r = 0; tile && r < c->missing_count; r++)
        for (size_t k = 0; k < width; k++)
            row_of(c, c->missing[r])[first + k] = (float)tile[r * width + k];
    lc_pool_free(&pool);
}

static bool compute_missing(lc_kernel_cache *c, lc_team team) {
    size_t pick[BATCH];
    for (size_t r = 0; r < c->missing_count; r++)
        pick[r] = lc_point(c->points, c->missing[r]);
    job j = {
        .cache = c, .deadline = team.deadline, .missing = {c->points.x, pick, c->missing_count}};
    if (c->features)
        choose(c, team, c->missing, c->missing_count);
    bool ok =
        lc_share_out(team, (double)(c->missing_count * c->n) * (double)(c->d + 20),
                     pieces(c->n, COLUMNS), c->features ? multiply_columns : round_columns, &j);
    for (size_t t = 0; t < team.threads; t++)
        ok &= !j.failed[t];
    return ok;
}

/* Afterwards the rows, which are at most a batch, are all in the cache. */
static bool fetch(lc_kernel_cache *c, lc_team team, const size_t *rows, size_t count) {
    c->clock++;
    c->missing_count = 0;
    for (size_t r = 0; r < count; r++)
        if (c->slot_of[rows[r]] == NONE)
            c->missing[c->missing_count++] = rows[r];
        else
            c->used_at[c->slot_of[rows[r]]] = c->clock;
    for (size_t r = 0; r < c->missing_count; r++) {
        const size_t slot = vacate(c);
        c->slot_of[c->owner[slot] = c->missing[r]] = slot;
        c->used_at[slot] = c->clock;
    }
    const bool ok = c->missing_count == 0 || compute_missing(c, team);
    for (size_t r = 0; !ok && r < c->missing_count; r++)
        c->slot_of[c->missing[r]] = NONE;
    return ok;
}

/* ---- The two uses ---- */

static void square_row(void *context, size_t r, size_t worker) {
    (void)worker;
    const job *j = context;
    const lc_kernel_cache *c = j->cache;
    float *to = j->k + r * j->count, values[LC_STRIP];
    if (!c->narrow) {
        const float *row = row_of(c, j->rows[r]);
        for (size_t k = 0; k < j->count; k++)
            to[k] = row[j->rows[k]];
        return;
    }
    for (size_t first = 0; first < j->count; first += LC_STRIP) {
        lc_strip_values(c->d, c->chosen + r * c->d, c->chosen + (BATCH + first) * c->d, values);
        memcpy(to + first, values, lc_min(LC_STRIP, j->count - first) * sizeof *to);
    }
}

bool lc_cache_square(lc_kernel_cache *c, lc_team team, const size_t *rows, size_t count, float *k) {
    if (c->narrow) {
        choose(c, team, rows, count);
        for (size_t r = 0; r < count; r++)
            for (size_t j = 0; j < c->d; j++)
                *in_strip(c->chosen + BATCH * c->d, c->d, r, j) = c->chosen[r * c->d + j];
    }
    return (c->narrow || fetch(c, team, rows, count)) &&
           lc_share_out(team, (double)(count * count) * (c->narrow ? 1 : 100), count, square_row,
                        &(job){.cache = c, .rows = rows, .count = count, .k = k});
}

static void subtract_strip(void *context, size_t index, size_t worker) {
    (void)worker;
    const job *j = context;
    const lc_kernel_cache *c = j->cache;
    const size_t first = index * LC_STRIP;
    lc_strip_subtract(c->d, j->count, c->chosen, c->weights, c->features + first * c->d,
                      lc_min(LC_STRIP, c->n - first), j->g + first);
}

static void subtract_stretch(void *context, size_t index, size_t worker) {
    (void)worker;
    const job *j = context;
    const size_t first = index * STRETCH, width = lc_min(STRETCH, j->cache->n - first);
    for (size_t r = 0; r < j->count; r++)
        lc_single_subtract(width, j->change[r], row_of(j->cache, j->rows[r]) + first, j->g + first);
}

bool lc_cache_subtract(lc_kernel_cache *c, lc_team team, const size_t *rows, const double *change,
                       size_t count, double *g) {
    bool ok = true;
    for (size_t first = 0; ok && first < count; first += c->batch) {
        job j = {.cache = c,
                 .rows = rows + first,
                 .change = change + first,
                 .count = lc_min(c->batch, count - first)};
        j.g = g;
        const double flops = 40 * (double)(j.count * c->n);
        if (c->narrow)
            choose(c, team, j.rows, j.count);
        for (size_t r = 0; c->narrow && r < j.count; r++)
            c->weights[r] = (float)j.change[r];
        ok = c->narrow ? lc_share_out(team, flops, pieces(c->n, LC_STRIP), subtract_strip, &j)
                       : fetch(c, team, j.rows, j.count) &&
                             lc_share_out(team, flops, pieces(c->n, STRETCH), subtract_stretch, &j);
    }
    return ok;
}
