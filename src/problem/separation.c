#include "problem/separation.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "linalg/vector.h"
#include "problem/hessian.h"
#include "svm/active_set.h"

/* Near the infimum a separated row's margin is well above this. */
static const double SURELY_OVERLAPPING = 1;

enum { LARGEST_FEASIBILITY_CELLS = 1 << 24 };

/* A pair is a row and one of the classes that it does not belong to. */
static size_t rivals(const lc_problem *problem) {
    return lc_max(1, problem->width - 1);
}

static size_t rival_class(const lc_problem *problem, size_t pair) {
    const size_t k = pair % rivals(problem);
    return k + (k >= lc_class_of(problem, pair / rivals(problem)));
}

/* NULL without memory or time. */
static double *margins_of(const lc_problem *problem, const double *v, lc_pool *pool) {
    const size_t n = problem->design.rows, width = problem->width;
    double *y = LC_NEW(pool, double, n *width);
    if (!y || !lc_design_scores(&problem->design, width, v, y))
        return NULL;
    double *m = y; /* each margin takes the place of a score that has been used */
    for (size_t i = 0; i < n; i++) {
        const size_t label = width > 1 ? lc_class_of(problem, i) : width;
        const double own = width > 1 ? y[i * width + label] : 0;
        for (size_t k = 0; k < width; k++)
            if (k != label)
                *m++ = width > 1 ? own - y[i * width + k] : problem->t[i] * y[i];
    }
    return y;
}

/* What rounding, of the data or of v, may make of a margin that is really zero. */
static double margin_noise(const lc_problem *problem, const double *v) {
    const lc_design *design = &problem->design;
    double terms = 0;
    for (size_t j = 0; j < problem->size; j++)
        terms += (64 * design->reach[j % design->cols] + design->magnitude[j % design->cols]) *
                 fabs(v[j]);
    return 2 * DBL_EPSILON * terms;
}

bool lc_check_direction(const lc_problem *problem, const double *direction, lc_separation *kind,
                        bool *separated) {
    const size_t pairs = problem->design.rows * rivals(problem);
    const double noise = margin_noise(problem, direction);
    lc_pool pool = {0};
    const double *m = margins_of(problem, direction, &pool);
    size_t positive = 0, zero = 0;
    for (size_t pair = 0; m && pair < pairs; pair++) {
        positive += m[pair] > noise;
        zero += fabs(m[pair]) <= noise;
    }
    *kind = positive == pairs                      ? LC_COMPLETE
            : positive && positive + zero == pairs ? LC_QUASI_COMPLETE
                                                   : LC_NOT_SEPARATED;
    memset(separated, 0, problem->design.rows * sizeof *separated);
    for (size_t pair = 0; m && *kind && pair < pairs; pair++)
        separated[pair / rivals(problem)] |= m[pair] > noise;
    lc_pool_free(&pool);
    return m || lc_overdue(problem->design.deadline);
}

/* ---- Single features ---- */

enum { SEEN_POSITIVE = 1, SEEN_NEGATIVE = 2 };

static void note_signs(const lc_problem *problem, unsigned char *seen) {
    const lc_matrix *x = problem->design.x;
    for (size_t i = 0; i < problem->design.rows; i++) {
        const lc_entries row = lc_entries_of(x, lc_design_source(&problem->design, i));
        unsigned char *own = seen + lc_class_of(problem, i) * x->cols;
        for (size_t e = 0; e < row.count; e++)
            own[lc_entry_column(row, e)] |=
                (row.values[e] > 0 ? SEEN_POSITIVE : 0) | (row.values[e] < 0 ? SEEN_NEGATIVE : 0);
    }
}

bool lc_find_separating_features(const lc_problem *problem, lc_separation *kind, bool *separated) {
    const lc_design *design = &problem->design;
    const size_t d = design->cols - 1, classes = lc_max(2, problem->width);
    lc_pool pool = {0};
    unsigned char *seen = LC_NEW(&pool, unsigned char, classes *d);
    double *v = LC_NEW(&pool, double, problem->size);
    if (!pool.failed)
        note_signs(problem, seen);
    for (size_t j = 0; !pool.failed && j < d; j++) {
        unsigned signs = 0;
        for (size_t k = 0; k < classes; k++)
            signs |= seen[k * d + j];
        if (signs != SEEN_POSITIVE && signs != SEEN_NEGATIVE)
            continue;
        for (size_t k = 0; k < classes; k++) {
            if (seen[k * d + j])
                continue;
            /* Lower the score of the class that never has the feature. */
            const bool raise = (signs == SEEN_NEGATIVE) != (problem->width == 1 && k == 0);
            double *theta = v + (problem->width > 1 ? k * design->cols : 0);
            theta[j + 1] = (raise ? 1 : -1) / design->magnitude[j + 1];
            theta[0] += theta[j + 1] * design->centre[j] * design->factor[j];
        }
    }
    const bool ok = !pool.failed && lc_check_direction(problem, v, kind, separated);
    lc_pool_free(&pool);
    return ok;
}

/* ---- The feasibility problem ----
 * The margins of overlapping pairs must stay zero, which confines the direction to a null space.
 * Within it, the other margins must all be ≥ 1. If they cannot, the Farkas certificate names more
 * pairs that overlap, the null space shrinks, and the search goes on. */

typedef struct {
    const lc_problem *problem;
    size_t *pairs, pair_count, overlapping; /* the overlapping ones come first */
    lc_factor factor;
    double *magnitude, *direction;
} search;

/* The pair's margin is a·θ. */
static void pair_row(const void *context, size_t index, double *a) {
    const search *s = context;
    const lc_problem *problem = s->problem;
    const size_t pair = s->pairs[index], i = pair / rivals(problem), p = problem->design.cols;
    if (problem->width == 1) {
        lc_design_row(&problem->design, i, problem->t[i], a);
        return;
    }
    lc_zero(problem->size, a);
    lc_design_row(&problem->design, i, 1, a + lc_class_of(problem, i) * p);
    lc_design_row(&problem->design, i, -1, a + rival_class(problem, pair) * p);
}

static void mark_overlapping(search *s, size_t index) {
    const size_t pair = s->pairs[index];
    s->pairs[index] = s->pairs[s->overlapping];
    s->pairs[s->overlapping++] = pair;
}

/* Writes each open pair's margins along the null vectors, then their negatives. Pairs that no null
 * vector moves are overlapping. Returns how many are left. */
static size_t project_open_pairs(search *s, const double *basis, size_t nullity, double *rows,
                                 double *a, double *noise) {
    const size_t size = s->problem->size;
    for (size_t l = 0; l < nullity; l++) /* generous: this only sorts, and the result is checked */
        noise[l] = 256 * margin_noise(s->problem, basis + l * size);
    size_t open = 0;
    for (int writing = 0; writing < 2; writing++)
        for (size_t index = s->overlapping; index < s->pair_count; index++) {
            double *row = rows + 2 * open * nullity;
            pair_row(s, index, a);
            for (size_t l = 0; l < nullity; l++) {
                const double margin = lc_dot(size, a, basis + l * size);
                row[l] = fabs(margin) > noise[l] ? margin : 0;
                row[nullity + l] = -row[l];
            }
            if (writing)
                open++;
            else if (lc_largest(nullity, row) == 0)
                mark_overlapping(s, index);
        }
    return open;
}

/* A hard margin between the rows and their negatives, which by symmetry has no bias. */
static lc_svm_outcome solve_feasibility(const search *s, const lc_matrix *x, double *u,
                                        double *lambda, lc_pool *pool) {
    lc_sign *t = LC_NEW(pool, lc_sign, x->rows);
    lc_design design;
    if (!lc_design_over(x, &s->problem->design, 1, &design, pool))
        return LC_SVM_FULL;
    for (size_t i = 0; i < x->rows; i++)
        t[i] = i % 2 ? -1 : 1;
    lc_svm_method *solver = lc_svm_start(&(lc_svm_qp){&design, t, NULL, INFINITY}, u, lambda, pool);
    lc_svm_outcome outcome = solver ? LC_SVM_MOVED : LC_SVM_FULL;
    size_t entered, left;
    for (size_t steps = 100 * (x->cols + 10); steps && outcome == LC_SVM_MOVED; steps--)
        outcome = lc_overdue(design.deadline) ? LC_SVM_FULL : lc_svm_step(solver, &entered, &left);
    return outcome;
}

/* Returns whether to go on. Where it has found a direction, that is left in s->direction. */
static bool narrow(search *s, lc_pool *pool) {
    const size_t size = s->problem->size, known = s->overlapping;
    const lc_factor_input input = {.a = {known, size, pair_row, s, s->problem->design.threads,
                                         .deadline = s->problem->design.deadline},
                                   .magnitude = s->magnitude,
                                   .mass = (double)known};
    pool->failed = !lc_factor_compute(&s->factor, &input, LC_BY_EITHER);
    const size_t nullity = size - s->factor.rank, most = s->pair_count - known;
    if (pool->failed || nullity == 0 || (2 * most + size) * nullity > LARGEST_FEASIBILITY_CELLS)
        return false;
    double *basis = LC_NEW(pool, double, nullity *size), *a = LC_NEW(pool, double, size);
    double *rows = LC_NEW(pool, double, 2 * most * nullity), *u = LC_NEW(pool, double, nullity + 1);
    double *lambda = LC_NEW(pool, double, 2 * most), *noise = LC_NEW(pool, double, nullity);
    if (pool->failed)
        return false;
    for (size_t l = 0; l < nullity; l++) {
        double *v = basis + l * size;
        lc_factor_null_vector(&s->factor, l, v);
        const double length = margin_noise(s->problem, v) / DBL_EPSILON;
        lc_scale(size, length > 0 ? 1 / length : 0, v);
    }
    const size_t open = project_open_pairs(s, basis, nullity, rows, a, noise);
    if (open == 0)
        return false;

    const lc_matrix x = {.rows = 2 * open, .cols = nullity, .values = rows};
    const lc_svm_outcome outcome = solve_feasibility(s, &x, u, lambda, pool);
    for (size_t l = 0; outcome == LC_SVM_SOLVED && l < nullity; l++)
        lc_axpy(size, u[l + 1], basis + l * size, s->direction);
    const size_t first = s->overlapping;
    for (size_t i = 0; outcome == LC_SVM_INFEASIBLE && i < open; i++)
        if (lambda[2 * i] + lambda[2 * i + 1] > 1e-9) /* not a weight that is only rounding */
            mark_overlapping(s, first + i);
    return outcome == LC_SVM_INFEASIBLE;
}

static bool search_null_spaces(const lc_problem *problem, const double *theta, lc_separation *kind,
                               bool *separated) {
    lc_pool pool = {0};
    const size_t pairs = problem->design.rows * rivals(problem);
    search s = {.problem = problem,
                .pairs = LC_NEW(&pool, size_t, pairs),
                .pair_count = pairs,
                .magnitude = LC_NEW(&pool, double, problem->size),
                .direction = LC_NEW(&pool, double, problem->size)};
    const double *m = margins_of(problem, theta, &pool);
    bool ok = m;
    for (size_t pair = 0; ok && pair < pairs; pair++) {
        s.pairs[pair] = pair;
        if (m[pair] < SURELY_OVERLAPPING)
            mark_overlapping(&s, pair);
    }
    for (size_t j = 0; ok && j < problem->size; j++)
        s.magnitude[j] = problem->design.magnitude[j % problem->design.cols];
    for (bool going = ok; going;) {
        lc_pool round = {0};
        going = narrow(&s, &round);
        ok = !round.failed || lc_overdue(problem->design.deadline);
        lc_pool_free(&round);
    }
    ok = ok && lc_check_direction(problem, s.direction, kind, separated);
    lc_factor_free(&s.factor);
    lc_pool_free(&pool);
    return ok || lc_overdue(problem->design.deadline);
}

bool lc_find_separation(const lc_problem *problem, const double *theta, lc_separation *kind,
                        bool *separated) {
    if (!lc_check_direction(problem, theta, kind, separated))
        return false;
    if (*kind == LC_COMPLETE)
        return true;
    *kind = LC_NOT_SEPARATED;
    if (lc_hessian_affordable(problem) && !search_null_spaces(problem, theta, kind, separated))
        return false;
    return *kind || lc_find_separating_features(problem, kind, separated);
}
