/* The minimum-norm step of the pseudoinverse.
 *
 * With A₂ = A₁T, the vectors that A maps to the same point are those with x₁ + T x₂ = β. The
 * shortest has the x₂ that minimises ‖β − T x₂‖² + ‖x₂‖². With S = [T; I] that is least squares on
 * S; where T is wide, (x₂, x₁) is the shortest z with S'z = β for S = [T'; I]. Either way S is
 * tall. Then x₁ = β − T x₂, so no error in x₂ can change A x. */
#include <float.h>
#include <math.h>

#include "linalg/factor.h"
#include "linalg/qr.h"
#include "linalg/vector.h"

enum {
    LINE = 8,              /* doubles in a cache line */
    STRIP = 128,           /* the columns of T that a thread copies at once */
    ROUNDS = 3,            /* on the normal equations: a safe factor gains about five digits each */
    COLUMNS_PER_VECTOR = 8 /* with fewer columns in S, those rounds cost more than QR */
};

/* The vectors are the columns of z and c. Both cases move z least, to where S'z = c. */
typedef struct {
    const lc_factor *factor;
    const double *offset;
    bool wide;
    lc_array stack, z, c;
    lc_array x2; /* where the answer goes: the top of z if T is wide, else c */
    lc_pool pool;
} shortener;

/* Turns the first entry of a column of T into that for the bias of the uncentred features. */
static void uncentre(const shortener *s, lc_array t, size_t j) {
    const lc_factor *f = s->factor;
    double sum = *lc_at(t, 0, j) + s->offset[f->order[f->rank + j]];
    double terms = fabs(sum);
    for (size_t i = 1; i < f->rank; i++) {
        const double term = s->offset[f->order[i]] * *lc_at(t, i, j);
        sum -= term;
        terms += fabs(term);
    }
    /* Two copies of a timestamp cancel here, and what rounding leaves of them is not small. */
    *lc_at(t, 0, j) = fabs(sum) <= 64 * DBL_EPSILON * terms ? 0 : sum;
}

static void stack_strip(void *context, size_t index, size_t worker) {
    (void)worker;
    const shortener *s = context;
    const lc_array t = lc_factor_combinations(s->factor);
    const lc_array copy = s->wide ? lc_transposed(s->stack) : s->stack;
    const size_t left = index * STRIP, right = lc_min(left + STRIP, t.cols);
    for (size_t j = left; j < right && !lc_overdue(s->factor->team.deadline); j += LINE)
        for (size_t i = 0; i < t.rows; i++)
            for (size_t k = j; k < lc_min(j + LINE, right); k++)
                *lc_at(copy, i, k) = *lc_at(t, i, k);
    for (size_t j = left; s->offset && j < right && !lc_overdue(s->factor->team.deadline); j++)
        uncentre(s, copy, j);
}

static void stack_row(const void *context, size_t index, double *a) {
    const lc_array *stack = context;
    lc_copy(stack->cols, lc_at(*stack, index, 0), a);
}

/* z += S (S'S)⁻¹ (c − S'z), where R'R = S'S. If T is tall, z then ends with −x₂. */
static bool by_normal_equations(shortener *s, lc_array r) {
    const lc_team team = s->factor->team;
    const size_t cells = s->c.rows * s->c.cols;
    const lc_array step = lc_array_of(LC_NEW(&s->pool, double, cells), s->c.rows, s->c.cols);
    bool ok = step.data;
    for (int round = 0; ok && round < ROUNDS; round++) {
        lc_copy(cells, s->c.data, step.data);
        ok = lc_add_product(team, -1, lc_transposed(s->stack), s->z, step) &&
             lc_solve_triangle(team, lc_transposed(r), step) && lc_solve_triangle(team, r, step) &&
             lc_add_product(team, 1, s->stack, step, s->z);
    }
    if (!s->wide)
        lc_axpy(cells, -1, lc_at(s->z, s->factor->rank, 0), s->x2.data);
    return ok;
}

/* z = Q R⁻ᵀ c if T is wide, and otherwise x₂ = R⁻¹ Q'z. */
static bool by_qr(shortener *s) {
    const size_t narrow = s->stack.cols, count = s->z.cols;
    lc_qr qr = {s->factor->team, .order = LC_NEW(&s->pool, size_t, narrow)};
    double *scale = LC_NEW(&s->pool, double, narrow);
    /* Keeps the squares of both the largest entry and the ones within range. */
    const double shrink = 1 / sqrt(lc_largest(s->stack.rows * narrow, s->stack.data));
    for (size_t j = 0; scale && j < narrow; j++)
        scale[j] = shrink;
    if (s->pool.failed || !lc_qr_pivoted(&qr, s->stack, scale, 0, &s->pool))
        return false;
    const lc_array r = lc_subarray(s->stack, 0, qr.rank, 0, qr.rank);
    const lc_array top = lc_subarray(s->z, 0, qr.rank, 0, count);
    if (s->wide) {
        for (size_t k = 0; k < qr.rank; k++)
            lc_copy(count, lc_at(s->c, qr.order[k], 0), lc_at(top, k, 0));
        return lc_solve_triangle(qr.team, lc_transposed(r), top) && lc_qr_apply(&qr, false, s->z);
    }
    const bool ok = lc_qr_apply(&qr, true, s->z) && lc_solve_triangle(qr.team, r, top);
    for (size_t k = 0; k < qr.rank; k++)
        lc_copy(count, lc_at(top, k, 0), lc_at(s->x2, qr.order[k], 0));
    return ok;
}

static bool find_x2(shortener *s) {
    const lc_team team = s->factor->team;
    const lc_array stack = s->stack;
    for (size_t k = 0; k < stack.cols; k++)
        *lc_at(stack, stack.rows - stack.cols + k, k) = 1;
    if (!lc_share_out(team, 8 * (double)(stack.rows * stack.cols), (s->x2.rows + STRIP - 1) / STRIP,
                      stack_strip, s))
        return false;
    if (stack.cols <= COLUMNS_PER_VECTOR * s->z.cols)
        return by_qr(s);
    const lc_factor_input input = {
        .a = {stack.rows, stack.cols, stack_row, &stack, team.threads, .deadline = team.deadline},
        .magnitude = LC_NEW(&s->pool, double, stack.cols),
        .ridge = LC_NEW(&s->pool, double, stack.cols)}; /* of zeros: that forbids pivots */
    lc_factor normal = {0};
    const bool ok = !s->pool.failed && lc_factor_compute(&normal, &input, LC_BY_CHOLESKY) &&
                    (normal.safe && normal.rank == normal.size
                         ? by_normal_equations(s, lc_factor_triangle(&normal))
                         : by_qr(s));
    lc_factor_free(&normal);
    return ok;
}

static bool shorten(shortener *s, lc_array moved, double *x) {
    const lc_factor *f = s->factor;
    const size_t p = f->size, count = moved.cols;
    const lc_array t = lc_factor_combinations(f), beta = lc_subarray(moved, 0, f->rank, 0, count);
    const lc_array x2 = lc_subarray(moved, f->rank, p, 0, count);
    for (size_t k = 0; k < count; k++)
        for (size_t i = 0; i < p; i++)
            *lc_at(moved, i, k) = x[k * p + f->order[i]];
    if (!lc_add_product(f->team, 1, t, x2, beta))
        return false;
    double *right = s->wide ? s->c.data : s->z.data;
    lc_copy(f->rank * count, beta.data, right);
    for (size_t i = 1; s->offset && i < f->rank; i++)
        lc_axpy(count, -s->offset[f->order[i]], lc_at(beta, i, 0), right);

    if (!find_x2(s) || !lc_add_product(f->team, -1, t, s->x2, beta))
        return false;
    lc_copy(x2.rows * count, s->x2.data, x2.data);
    for (size_t k = 0; k < count; k++)
        for (size_t i = 0; i < p; i++)
            x[k * p + f->order[i]] = *lc_at(moved, i, k);
    return true;
}

bool lc_factor_shorten(const lc_factor *factor, const double *offset, size_t count, double *x) {
    const size_t p = factor->size, dependent = p - factor->rank;
    const size_t narrow = lc_min(factor->rank, dependent);
    if (factor->rank == 0)
        lc_zero(count * p, x);
    if (narrow == 0)
        return true;
    shortener s = {.factor = factor, .offset = offset, .wide = narrow < dependent};
    s.stack = lc_array_of(LC_NEW(&s.pool, double, p *narrow), p, narrow);
    s.z = lc_array_of(LC_NEW(&s.pool, double, p *count), p, count);
    s.c = lc_array_of(LC_NEW(&s.pool, double, narrow *count), narrow, count);
    s.x2 = lc_array_of(s.wide ? s.z.data : s.c.data, dependent, count);
    const lc_array moved = lc_array_of(LC_NEW(&s.pool, double, p *count), p, count);
    const bool ok = !s.pool.failed && shorten(&s, moved, x);
    lc_pool_free(&s.pool);
    return ok;
}
