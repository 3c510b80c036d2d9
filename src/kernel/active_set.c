/* The method of svm/active_set.c, for the dual of kernel/dual.h. The face is a guess at the rows
 * that lie on the margin, and all other β stay fixed.
 *
 *  1. Solve for the change of β that gives all the face's rows the same g, which is the bias.
 *  2. Move that way. A β that meets a bound stays there, its row leaves, and we go back to 1.
 *  3. Let the row enter whose g is furthest on the wrong side of the bias. If there is none, stop.
 */
#include "kernel/active_set.h"

#include <float.h>
#include <stdint.h>

#include "linalg/vector.h"

#define NONE SIZE_MAX

/* Steps round g and β. So often are they put right before the method stops. */
enum { REFINEMENTS = 2 };

/* A violation below this share of a score's terms may be rounding. The check excuses more. */
static const double VIOLATION_NOISE = 2 * DBL_EPSILON;

/* Relative to a direction's largest entry, less than this does not keep it from being a ray. */
static const double NEGLIGIBLE = 1e-11;

static void set_beta(lc_kernel_active_set *s, size_t row, double value) {
    const size_t n = s->dual.count;
    const double change = value - s->dual.beta[row];
    if (change != 0)
        lc_axpy(n, -change, s->k + row * n, s->dual.g);
    s->dual.beta[row] = value;
    s->excess += change;
}

/* ---- Step 2, for the first `count` of the face's rows, which an entering row may follow ---- */

static double bound_ahead(const lc_kernel_active_set *s, size_t place) {
    return (s->direction[place] > 0 ? s->dual.high : s->dual.low)[s->face.rows[place]];
}

/* The ratio test: shortens *length to where the first β meets a bound, and returns its place. */
static size_t first_to_block(const lc_kernel_active_set *s, size_t count, double *length) {
    size_t blocker = NONE;
    for (size_t p = 0; p < count; p++) {
        const double room = fabs(bound_ahead(s, p) - s->dual.beta[s->face.rows[p]]);
        if (s->direction[p] != 0 && room < *length * fabs(s->direction[p])) {
            *length = room / fabs(s->direction[p]);
            blocker = p;
        }
    }
    return blocker;
}

static void advance(lc_kernel_active_set *s, size_t count, double length, size_t blocker) {
    const lc_dual *dual = &s->dual;
    for (size_t p = 0; p < count; p++) {
        const size_t row = s->face.rows[p];
        const double moved = dual->beta[row] + length * s->direction[p];
        set_beta(s, row,
                 p == blocker ? bound_ahead(s, p)
                              : lc_clip(moved, dual->low[row], dual->high[row]));
    }
    for (size_t i = 0; length > 0 && i < dual->count; i++)
        s->barred[i] = false;
    if (blocker < s->face.count) {
        s->left = s->face.rows[blocker];
        s->in_face[s->left] = false;
        s->barred[s->left] = length == 0 && s->left == s->entered;
        lc_face_remove(&s->face, blocker);
    }
}

/* ---- Step 1 ---- */

static void move_towards_optimum(lc_kernel_active_set *s) {
    const size_t count = s->face.count;
    s->bias =
        s->dual.g[s->face.rows[0]]; /* near enough that only a small correction is solved for */
    for (size_t p = 0; p < count; p++)
        s->direction[p] = s->dual.g[s->face.rows[p]] - s->bias;
    if (count > 1) { /* a lone row only places the bias: Σ β = 0 leaves it no freedom */
        s->bias += lc_face_solve(&s->face, s->direction, s->entered == NONE ? -s->excess : 0);
        double length = 1;
        const size_t blocker = first_to_block(s, count, &length);
        advance(s, count, length, blocker);
    }
    s->at_optimum = s->face.count == count;
}

/* ---- Step 3 ---- */

static double mass(const lc_kernel_active_set *s) {
    double sum = s->other_mass;
    for (size_t i = 0; i < s->dual.count; i++)
        sum += fabs(s->dual.beta[i]) * s->length[i];
    return sum;
}

static size_t worst_violator(const lc_kernel_active_set *s) {
    const double terms = mass(s);
    size_t worst = NONE;
    double furthest = 0;
    for (size_t i = 0; i < s->dual.count; i++) {
        const double pull = s->dual.g[i] - s->bias;
        if (fabs(pull) > furthest && !s->in_face[i] && !s->barred[i] &&
            (pull > 0 ? lc_can_rise(&s->dual, i) : lc_can_fall(&s->dual, i)) &&
            fabs(pull) > VIOLATION_NOISE * (s->length[i] * terms + fabs(s->bias) + 1)) {
            furthest = fabs(pull);
            worst = i;
        }
    }
    return worst;
}

/* Whether no bound lies ahead of any β that really moves. Writes the direction where none does. */
static bool is_ray(const lc_kernel_active_set *s, size_t count, double *ray) {
    const double negligible = NEGLIGIBLE * lc_largest(count, s->direction);
    for (size_t p = 0; p < count; p++)
        if (fabs(s->direction[p]) > negligible && isfinite(bound_ahead(s, p)))
            return false;
    lc_zero(s->dual.count, ray);
    for (size_t p = 0; p < count; p++)
        ray[s->face.rows[p]] = fabs(s->direction[p]) > negligible ? s->direction[p] : 0;
    return true;
}

/* The entering row is a combination of the face's. Its β can move against theirs while w stands
 * still, and the dual rises in a straight line until one of them meets a bound. If none ever does,
 * no hard margin exists. */
static lc_step exchange(lc_kernel_active_set *s, size_t row, double *ray) {
    const size_t count = s->face.count, n = s->dual.count;
    const double pull = s->dual.g[row] - s->bias, sign = copysign(1, pull);
    for (size_t p = 0; p < count; p++)
        s->direction[p] = -sign * s->k[row * n + s->face.rows[p]];
    double curvature = s->k[row * n + row] + sign * lc_face_solve(&s->face, s->direction, -sign);
    for (size_t p = 0; p < count; p++)
        curvature += sign * s->direction[p] * s->k[row * n + s->face.rows[p]];
    s->face.rows[count] = row;
    s->direction[count] = sign;
    if (is_ray(s, count + 1, ray))
        return LC_FOUND_INFEASIBLE;

    double length = curvature > 0 ? fabs(pull) / curvature : INFINITY; /* nearly straight */
    const size_t blocker = first_to_block(s, count + 1, &length);
    advance(s, count + 1, length, blocker);
    s->at_optimum = false;
    if (blocker < count && lc_face_add(&s->face, row))
        s->in_face[s->entered = row] = true;
    return LC_STEPPED;
}

/* ---- The method ---- */

static void recompute_gradient(lc_kernel_active_set *s) {
    const size_t n = s->dual.count;
    for (size_t i = 0; i < n; i++)
        s->direction[i] = s->dual.beta[i] - s->beta_0[i];
    for (size_t i = 0; i < n; i++)
        s->dual.g[i] = s->g_0[i] - lc_dot(n, s->k + i * n, s->direction);
}

/* A β that only rounding keeps from its bound is no support vector, or no free one. */
static void snap_to_bounds(lc_kernel_active_set *s) {
    const lc_dual *dual = &s->dual;
    const double terms = mass(s), largest = lc_largest(dual->count, dual->beta);
    for (size_t i = 0; i < dual->count; i++) {
        const double down = dual->beta[i] - dual->low[i], up = dual->high[i] - dual->beta[i];
        const double room = fmin(down, up);
        if (room <= 16 * DBL_EPSILON * largest && room * s->length[i] <= VIOLATION_NOISE * terms)
            set_beta(s, i, down < up ? dual->low[i] : dual->high[i]);
    }
}

lc_step lc_kernel_active_set_step(lc_kernel_active_set *s, double *ray) {
    s->entered = s->left = NONE;
    while (s->at_optimum) {
        const size_t row = s->face.count ? worst_violator(s) : 0; /* any row can place the bias */
        if (row != NONE) {
            if (!lc_face_add(&s->face, row))
                return s->face.count ? exchange(s, row, ray) : LC_STOPPED;
            s->in_face[s->entered = row] = true;
            break;
        }
        if (s->refinements++ >= REFINEMENTS) {
            snap_to_bounds(s);
            return LC_STOPPED;
        }
        recompute_gradient(s);
        move_towards_optimum(s);
    }
    if (s->face.count)
        move_towards_optimum(s);
    else
        s->at_optimum = true;
    return LC_STEPPED;
}

bool lc_kernel_active_set_start(lc_kernel_active_set *s, lc_team team, lc_pool *pool) {
    const size_t n = s->dual.count;
    size_t *free_rows = LC_NEW(pool, size_t, n), count = 0;
    s->direction = LC_NEW(pool, double, n);
    s->beta_0 = lc_pool_copy(pool, s->dual.beta, n, sizeof(double));
    s->g_0 = lc_pool_copy(pool, s->dual.g, n, sizeof(double));
    s->in_face = LC_NEW(pool, bool, n);
    s->barred = LC_NEW(pool, bool, n);
    for (size_t i = 0; free_rows && i < n; i++)
        if (lc_is_free(&s->dual, i))
            free_rows[count++] = i;
    if (pool->failed || !lc_face_start(&s->face, s->k, n, free_rows, count, team, pool))
        return false;
    for (size_t p = 0; p < s->face.count; p++)
        s->in_face[s->face.rows[p]] = true;
    s->at_optimum = s->face.count == 0;
    s->entered = s->left = NONE;
    return true;
}
