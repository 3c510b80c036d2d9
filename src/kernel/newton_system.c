/* With K ≈ L'L and U = LS, Woodbury's identity inverts the approximate matrix:
 *
 *     (I + U'U)⁻¹ = I − U'(I + UU')⁻¹U.
 *
 * That is the preconditioner. Its rank doubles whenever the iterations have cost as much as a
 * larger factor would, so an easy problem never pays for one, and a hard one ends with a direct
 * method. */
#include "kernel/newton_system.h"

#include "linalg/cholesky.h"
#include "linalg/vector.h"

enum {
    FIRST_RANK = 16,
    CHUNK = 1024,         /* of the points, weighted at once */
    LEAST_ITERATIONS = 5, /* between two doublings */
    MOST_ITERATIONS = 500
};

/* Rounding keeps the true residual above this share of the first, whatever the recurrence says. */
static const double REACHABLE = 1e-13;

void lc_apply_root(const lc_newton_system *s, bool transposed, double *v) {
    const size_t n = s->n, size = n * s->width;
    for (size_t e = 0; transposed && e < size; e++)
        v[e] *= s->root[e];
    for (size_t i = 0; s->coupled > 1 && i < n; i++) {
        double along = 0;
        for (size_t e = i; e < size; e += n)
            along += s->root[e] * v[e];
        along /= lc_cap(s->solve->problem.posed, i);
        for (size_t e = i; e < size; e += n)
            v[e] -= along * s->root[e];
    }
    for (size_t e = 0; !transposed && e < size; e++)
        v[e] *= s->root[e];
}

static double sum_of(size_t n, const double *v) {
    double sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += v[i];
    return sum;
}

/* |H| between two vectors, for one row. The softmax's p (1 − p) is summed from the other p. */
static double hessian(const lc_newton_system *s, size_t i, size_t k, size_t m) {
    const double own = s->root[k * s->n + i] * s->root[k * s->n + i];
    double others = 0;
    for (size_t c = k == m ? 0 : m; c < (k == m ? s->coupled : m + 1); c++)
        others += c == k ? 0 : s->root[c * s->n + i] * s->root[c * s->n + i];
    return s->coupled == 1 ? own : own * (others / lc_cap(s->solve->problem.posed, i));
}

/* ---- The bias. The softmax is blind to a shift of all its biases, which makes 1'H1 singular.
 * Doubling the last diagonal entry settles that shift, and changes nothing else. ---- */

void lc_newton_system_update(lc_newton_system *s) {
    const size_t order = s->coupled;
    lc_zero(order * order, s->bias_gram);
    for (size_t k = 0; k < order; k++)
        for (size_t m = k; m < order; m++)
            for (size_t i = 0; i < s->n; i++)
                s->bias_gram[k * order + m] += (k == m ? 1 : -1) * hessian(s, i, k, m);
    s->bias_gram[order * order - 1] *= order > 1 ? 2 : 1;
    lc_zero(order, s->sums);
    lc_cholesky(order, s->bias_gram, s->sums);
}

void lc_solve_for_bias(const lc_newton_system *s, double *b) {
    for (size_t first = 0; first < s->width; first += s->coupled)
        lc_cholesky_solve(s->coupled, s->bias_gram, b + first);
}

void lc_raise_sums(const lc_newton_system *s, double *wanted, double *z) {
    lc_solve_for_bias(s, wanted);
    for (size_t e = 0; e < s->n * s->width; e++)
        s->work[e] = wanted[e / s->n];
    lc_apply_root(s, true, s->work);
    lc_axpy(s->n * s->width, 1, s->work, z);
}

/* Onto Σ Sz = 0, which also takes b out of the equations. */
static void project(const lc_newton_system *s, double *z) {
    lc_copy(s->n * s->width, z, s->work);
    lc_apply_root(s, false, s->work);
    for (size_t k = 0; k < s->width; k++)
        s->sums[k] = -sum_of(s->n, s->work + k * s->n);
    lc_raise_sums(s, s->sums, z);
}

static void multiply(const void *context, const double *v, double *out) {
    const lc_newton_system *s = context;
    lc_copy(s->n * s->width, v, s->work);
    lc_apply_root(s, false, s->work);
    *s->failed |=
        !lc_kernel_apply(s->solve->memo->matrix, lc_team_of(s->solve), s->width, s->work, out);
    lc_apply_root(s, true, out);
    lc_axpy(s->n * s->width, 1, v, out);
    project(s, out);
}

/* ---- The preconditioner. After L's own rows comes one of ones, for the bias, with no 1 from I.
 * ---- */

static void precondition(const void *context, const double *v, double *out) {
    const lc_newton_system *s = context;
    const lc_low_rank *factor = &s->solve->memo->factor;
    const size_t n = s->n, rank = factor->rank, height = rank + 1, order = height * s->coupled;
    const lc_team team = lc_team_of(s->solve);
    const lc_array l = lc_array_of(factor->l, rank, n), scores = lc_array_of(s->work, s->width, n);
    const lc_array small =
        lc_subarray(lc_array_of(s->small, s->width, height), 0, s->width, 0, rank);
    lc_copy(n * s->width, v, s->work);
    lc_apply_root(s, false, s->work);
    lc_zero(height * s->width, s->small);
    *s->failed |= !lc_add_product(team, 1, scores, lc_transposed(l), small);
    for (size_t k = 0; k < s->width; k++)
        s->small[k * height + rank] = sum_of(n, s->work + k * n);
    for (size_t first = 0; first < height * s->width; first += order)
        lc_cholesky_solve(order, s->gram, s->small + first);
    for (size_t e = 0; e < n * s->width; e++)
        s->work[e] = s->small[e / n * height + rank];
    *s->failed |= !lc_add_product(team, 1, small, l, scores);
    lc_apply_root(s, true, s->work);
    for (size_t e = 0; e < n * s->width; e++)
        out[e] = v[e] - s->work[e];
    project(s, out);
}

/* The upper triangle of ±L|H|L', for the vectors k and m. */
static bool add_block(const lc_newton_system *s, size_t k, size_t m, double *chunk,
                      lc_array block) {
    const lc_low_rank *factor = &s->solve->memo->factor;
    bool ok = true;
    for (size_t first = 0; ok && first < s->n; first += CHUNK) {
        const size_t count = lc_min(CHUNK, s->n - first);
        double *weight = chunk + factor->rank * count;
        for (size_t i = 0; i < count; i++)
            weight[i] = sqrt(hessian(s, first + i, k, m));
        for (size_t a = 0; a < factor->rank; a++)
            for (size_t i = 0; i < count; i++)
                chunk[a * count + i] = weight[i] * factor->l[a * s->n + first + i];

        ok = lc_add_square(lc_team_of(s->solve), k == m ? 1 : -1,
                           lc_array_of(chunk, block.rows, count), block);
    }
    return ok;
}

static bool factor_gram(lc_newton_system *s) {
    const size_t height = s->solve->memo->factor.rank + 1, order = height * s->coupled;
    lc_pool *pool = &s->gram_pool;
    lc_pool_free(pool);
    s->gram = LC_NEW(pool, double, order *order);
    s->small = LC_NEW(pool, double, height * s->width);
    double *chunk = LC_NEW(pool, double, height *lc_min(CHUNK, s->n));
    double *floor = LC_NEW(pool, double, order);
    const lc_array gram = lc_array_of(s->gram, order, order);
    bool ok = !pool->failed;
    for (size_t k = 0; ok && k < s->coupled; k++)
        for (size_t m = k; ok && m < s->coupled; m++) {
            const lc_array block =
                lc_subarray(gram, k * height, (k + 1) * height, m * height, (m + 1) * height);
            ok = add_block(s, k, m, chunk, block);
            for (size_t a = 0; m > k && a < height; a++)
                for (size_t b = 0; b < a; b++)
                    *lc_at(block, a, b) = *lc_at(block, b, a);
        }
    for (size_t a = 0; ok && a < order; a++)
        *lc_at(gram, a, a) += (a + 1) % height ? 1 : 0;
    if (ok && s->coupled > 1)
        s->gram[order * order - 1] *= 2;
    return ok &&
           lc_cholesky_within(order, s->gram, floor, s->solve->threads, &s->solve->driver.deadline);
}

/* ---- The iterations ---- */

/* Of L and its factor at a rank, in products with K. */
static double cost_of_rank(const lc_newton_system *s, size_t rank) {
    const double order = (double)(rank * s->coupled);
    return ((double)s->n * ((double)(rank * rank) + order * order / 2) +
            order * order * order / 3) /
           lc_kernel_apply_cost(s->solve->memo->matrix, s->width);
}

static size_t next_rank(const lc_newton_system *s) {
    const lc_low_rank *factor = &s->solve->memo->factor;
    size_t rank = lc_max(FIRST_RANK, 2 * factor->rank);
    while (rank < factor->most && cost_of_rank(s, 2 * rank) < LEAST_ITERATIONS)
        rank *= 2;
    return lc_min(factor->most, rank);
}

static size_t iterations_worth_a_larger_factor(const lc_newton_system *s) {
    const lc_low_rank *factor = &s->solve->memo->factor;
    return factor->rank == factor->most ? MOST_ITERATIONS
                                        : LEAST_ITERATIONS + (size_t)cost_of_rank(s, next_rank(s));
}

bool lc_newton_system_solve(lc_newton_system *s, const double *rhs, double enough, double *z) {
    lc_low_rank *factor = &s->solve->memo->factor;
    const size_t size = s->n * s->width;
    lc_cg *cg = &s->cg;
    lc_copy(size, rhs, cg->residual);
    project(s, cg->residual);
    lc_zero(size, z);
    enough = fmax(enough, REACHABLE * REACHABLE * lc_dot(size, cg->residual, cg->residual));
    for (;;) {
        if (*s->failed || !factor_gram(s))
            return false;
        lc_copy(size, cg->residual, s->more_work);
        lc_scale(size, -1, s->more_work);
        lc_cg_start(cg, s->more_work);
        size_t left = iterations_worth_a_larger_factor(s);
        while (left && lc_cg_step(cg) && !*s->failed &&
               lc_dot(size, cg->residual, cg->residual) / 2 > enough)
            left--;
        lc_axpy(size, 1, cg->x, z);
        if (left || factor->rank == factor->most)
            return !*s->failed && !lc_overdue(cg->deadline);
        if (!lc_low_rank_grow(factor, &s->solve->problem, lc_team_of(s->solve), next_rank(s)))
            return false;
    }
}

/* Of the memory, K's tiles have three quarters, and L and its factor an eighth each. */
bool lc_newton_system_start(lc_newton_system *s, lc_kernel_solve *solve) {
    const lc_kernel_problem *problem = &solve->problem;
    const size_t n = problem->points.count, width = problem->posed->width;
    *s = (lc_newton_system){.solve = solve,
                            .n = n,
                            .width = width,
                            .coupled = problem->loss == LC_DUAL_LOGISTIC ? width : 1};
    lc_kernel_memo *memo = solve->memo;
    if (!memo->matrix) {
        const size_t values = solve->bytes / 8 / sizeof(double);
        const size_t most = lc_min(values / n, (size_t)sqrt((double)values) / s->coupled);
        memo->factor = lc_low_rank_new(problem, lc_min(n, most), &memo->pool);
        memo->matrix = lc_kernel_operator_new(problem->kernel, problem->points,
                                              solve->bytes / 4 * 3, &memo->pool);
    }
    s->root = LC_NEW(&s->pool, double, n *width);
    s->work = LC_NEW(&s->pool, double, n *width);
    s->more_work = LC_NEW(&s->pool, double, n *width);
    s->bias_gram = LC_NEW(&s->pool, double, s->coupled * s->coupled);
    s->sums = LC_NEW(&s->pool, double, width);
    s->failed = LC_NEW(&s->pool, bool, 1);
    return memo->matrix &&
           lc_cg_prepare(&s->cg, n * width, (lc_operator){multiply, s},
                         (lc_operator){precondition, s}, &solve->driver.deadline, &s->pool);
}

void lc_newton_system_free(lc_newton_system *s) {
    lc_pool_free(&s->gram_pool);
    lc_pool_free(&s->pool);
}
