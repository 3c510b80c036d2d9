/* The decomposition method for the dual of kernel/dual.h. (After Osuna, Freund and Girosi, 1997;
 * the pairs are Platt's, 1998, chosen as by Fan, Chen and Lin, JMLR 6, 2005.)
 *
 *  1. Choose a working set: the rows that disagree most on the bias, and the newest of the last
 * set.
 *  2. Improve their β, with all others fixed. Σ β = 0 lets no β move alone, but a pair can: raising
 *     βᵢ and lowering βⱼ by s gains  s (gᵢ − gⱼ) − ½ s² (Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ).
 *  3. Bring every row's g up to date, which takes the rows of K whose β changed.
 *
 * Most β soon settle on a bound. Shrinking sets those rows aside for a while. */
#include "kernel/decomposition.h"

#include <float.h>
#include <gsl/gsl_sort_double.h>
#include <string.h>

/* A working set is worth solving only until the rows outside it are the worse ones. */
static const float PAIRS_PROGRESS = 0.1F;

/* Likewise for a shrunken problem. */
static const double SHRUNKEN_PROGRESS = 0.1;

enum { PAIRS_PER_ROW = 8, STEPS_BETWEEN_SHRINKING = 4, LEAST_TO_SHRINK = 2048 };

/* ---- Step 1 ---- */

/* Appends up to `wanted` rows: those with the highest g that can rise (side 1), or with the lowest
 * that can fall (side −1), as far as they are on the wrong side of `limit`. */
static size_t add_violators(lc_decomposition *s, double side, double limit, size_t wanted,
                            size_t *rows) {
    const lc_dual *dual = &s->dual;
    const double *bound = side > 0 ? dual->high : dual->low;
    for (size_t i = 0; i < dual->count; i++) {
        const bool movable = (dual->beta[i] != bound[i]) & !s->chosen[i];
        s->scratch[i] = (double)movable * side * (dual->g[i] - limit);
    }
    gsl_sort_largest_index(rows, wanted, s->scratch, 1, dual->count);
    size_t count = 0;
    while (count < wanted && s->scratch[rows[count]] > 0)
        s->chosen[rows[count++]] = true;
    return count;
}

static void choose_working_set(lc_decomposition *s, lc_bias_range range) {
    const size_t size = lc_min(lc_cache_batch(s->cache), s->dual.count), kept = s->pairs.count;
    const size_t wanted = lc_max(1, size / 4);
    size_t last[LC_MOST_WORKING_ROWS];
    memcpy(last, s->rows, kept * sizeof *last);
    size_t count = add_violators(s, 1, range.high, wanted, s->rows);
    count += add_violators(s, -1, range.low, wanted, s->rows + count);
    for (size_t r = 0; r < kept && count < size; r++)
        if (!s->chosen[last[r]] && lc_is_free(&s->dual, last[r]))
            s->rows[count++] = last[r];
    for (size_t r = 0; r < count; r++)
        s->chosen[s->rows[r]] = false;
    s->pairs.count = count;
}

/* ---- Step 2 ---- */

static void set_beta(lc_decomposition *s, size_t r, double beta) {
    s->dual.beta[s->rows[r]] = beta;
    s->pairs.no_rise[r] = lc_can_rise(&s->dual, s->rows[r]) ? 0 : INFINITY;
    s->pairs.no_fall[r] = lc_can_fall(&s->dual, s->rows[r]) ? 0 : INFINITY;
}

static void improve_pairs(lc_decomposition *s, float least_curvature) {
    const lc_pairs *p = &s->pairs;
    const lc_dual *dual = &s->dual;
    const float enough = fmaxf(PAIRS_PROGRESS * (float)s->violation, (float)s->tolerance / 2);
    float lowest = 0;
    size_t i = lc_pairs_update(p, 0, 0, 0, lowest);
    for (size_t pair = 0; pair < PAIRS_PER_ROW * p->count; pair++) {
        const size_t j = lc_pairs_partner(p, i, least_curvature, &lowest);
        const size_t riser = s->rows[i], faller = s->rows[j];
        const double slope = p->g[i] - p->g[j];
        const double curvature = p->diagonal[i] + p->diagonal[j] - 2 * p->k[i * p->count + j];
        const double headroom = dual->high[riser] - dual->beta[riser];
        const double legroom = dual->beta[faller] - dual->low[faller];
        const double step = fmin(slope / fmax(curvature, least_curvature), fmin(headroom, legroom));
        if (!(p->g[i] - lowest > enough && step > 0))
            break;
        set_beta(s, i, step == headroom ? dual->high[riser] : dual->beta[riser] + step);
        set_beta(s, j, step == legroom ? dual->low[faller] : dual->beta[faller] - step);
        i = lc_pairs_update(p, i, j, (float)step, lowest);
    }
}

/* ---- Step 3, for rows whose β was `before` ---- */

static bool update_gradient(lc_decomposition *s, size_t *rows, double *before, size_t count) {
    size_t changed = 0;
    for (size_t r = 0; r < count; r++) {
        const double change = s->dual.beta[rows[r]] - before[r];
        s->dual.g[rows[r]] -= s->dual.ridge[rows[r]] * change;
        rows[changed] = rows[r];
        before[changed] = change;
        changed += change != 0;
    }
    return lc_cache_subtract(s->cache, s->team, rows, before, changed, s->dual.g);
}

static lc_step take_step(lc_decomposition *s, lc_bias_range range) {
    choose_working_set(s, range);
    const lc_pairs *p = &s->pairs;
    if (!lc_cache_square(s->cache, s->team, s->rows, p->count, p->k))
        return LC_GAVE_UP;
    size_t rows[LC_MOST_WORKING_ROWS] = {0};
    double before[LC_MOST_WORKING_ROWS] = {0};
    float largest = FLT_MIN / FLT_EPSILON;
    for (size_t r = 0; r < p->count; r++) {
        const size_t row = rows[r] = s->rows[r];
        set_beta(s, r, before[r] = s->dual.beta[row]);
        p->g[r] = (float)(s->dual.g[row] - range.high); /* only differences matter */
        p->diagonal[r] = p->k[r * p->count + r] += (float)s->dual.ridge[row];
        largest = fmaxf(largest, p->diagonal[r]);
    }
    improve_pairs(s, FLT_EPSILON * largest);
    return update_gradient(s, rows, before, p->count) ? LC_STEPPED : LC_GAVE_UP;
}

/* ---- Shrinking ---- */

/* A row on a bound is not in doubt if it agrees with every bias that any other row wants. */
static bool shrink(lc_decomposition *s, lc_bias_range range) {
    const lc_dual *dual = &s->dual;
    size_t count = 0;
    for (size_t i = 0; i < dual->count; i++)
        if ((lc_can_rise(dual, i) && dual->g[i] >= range.high) ||
            (lc_can_fall(dual, i) && dual->g[i] <= range.low))
            s->in_doubt[count++] = i;
    if (2 * count > dual->count || lc_cache_least_bytes(count) > s->spare_bytes / 2)
        return true;
    lc_pool *pool = &s->shrunken_pool;
    const lc_points points = lc_points_among(s->points, s->in_doubt, count, pool);
    const lc_decomposition shrunken = {
        .dual = lc_dual_among(dual, s->in_doubt, count, pool),
        .kernel = s->kernel,
        .points = points,
        .cache = pool->failed
                     ? NULL
                     : lc_cache_new(s->kernel, points, s->spare_bytes / 2, s->team.threads, pool),
        .team = s->team,
        .spare_bytes = s->spare_bytes / 2,
        .tolerance = fmax(s->tolerance, SHRUNKEN_PROGRESS * s->violation)};
    s->shrunken = pool->failed ? NULL : lc_pool_copy(pool, &shrunken, 1, sizeof shrunken);
    return s->shrunken && lc_decomposition_start(s->shrunken);
}

/* Ends the innermost shrunken problem, and hands its β to the one that it came from. */
static bool unshrink(lc_decomposition *s) {
    while (s->shrunken->shrunken)
        s = s->shrunken;
    const lc_dual *part = &s->shrunken->dual;
    for (size_t r = 0; r < part->count; r++) {
        s->scratch[r] = s->dual.beta[s->in_doubt[r]];
        s->dual.beta[s->in_doubt[r]] = part->beta[r];
    }
    const bool ok = update_gradient(s, s->in_doubt, s->scratch, part->count);
    lc_pool_free(&s->shrunken->pool);
    lc_pool_free(&s->shrunken->shrunken_pool);
    lc_pool_free(&s->shrunken_pool);
    s->shrunken = NULL;
    return ok;
}

/* ---- The method ---- */

lc_step lc_decomposition_step(lc_decomposition *whole) {
    for (;;) {
        lc_decomposition *s = whole;
        while (s->shrunken)
            s = s->shrunken;
        const lc_bias_range range = lc_dual_bias_range(&s->dual);
        s->violation = range.low - range.high;
        if (!(s->violation > s->tolerance && s->violation < FLT_MAX)) {
            if (s == whole)
                return LC_STOPPED;
            if (!unshrink(whole))
                return LC_GAVE_UP;
        } else if (++s->steps % STEPS_BETWEEN_SHRINKING || s->dual.count < LEAST_TO_SHRINK ||
                   !lc_cache_recomputes(s->cache)) {
            return take_step(s, range);
        } else if (!shrink(s, range)) {
            return LC_GAVE_UP;
        }
    }
}

bool lc_decomposition_start(lc_decomposition *s) {
    const size_t n = s->dual.count, size = lc_cache_batch(s->cache);
    lc_pool *pool = &s->pool;
    s->rows = LC_NEW(pool, size_t, size);
    s->pairs = (lc_pairs){.k = LC_NEW(pool, float, size *size),
                          .diagonal = LC_NEW(pool, float, size),
                          .g = LC_NEW(pool, float, size),
                          .no_rise = LC_NEW(pool, float, size),
                          .no_fall = LC_NEW(pool, float, size)};
    s->chosen = LC_NEW(pool, bool, n);
    s->scratch = LC_NEW(pool, double, n);
    s->in_doubt = LC_NEW(pool, size_t, n);
    return !pool->failed;
}

bool lc_decomposition_end(lc_decomposition *s) {
    bool ok = true;
    while (s->shrunken)
        ok &= unshrink(s);
    lc_pool_free(&s->shrunken_pool);
    lc_pool_free(&s->pool);
    return ok;
}
