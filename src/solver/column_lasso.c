/* Minimises g·Δ + ½ Δ'HΔ + l1 ‖θ + Δ‖₁ by two kinds of step, in turn.
 *
 * Coordinate descent gives each weight its best value for fixed others, at the cost of its column.
 * It soon finds which weights are zero, but gains digits slowly. Once it slows, conjugate gradients
 * take the weights that are not zero, and their step is followed with each stopping at zero. */
#include "solver/column_lasso.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "base/threads.h"
#include "linalg/vector.h"
#include "problem/objective.h"
#include "solver/weighted_columns.h"

/* A sweep that gains more than this share of what the last one did is slow. */
static const double SLOW = 0.3;

/* On a face that will change, digits would be wasted. Conjugate gradients stop once this share of
 * the weights would cross zero, or once any would and their residual has shrunk to ROUGH. */
static const double MANY_CROSSINGS = 0.01, ROUGH = 0.3;

enum {
    MOST_ROUNDS = 1000,
    MOST_CG_STEPS = 1000,
    COLUMN_WORK = 10 /* of starting on one, in entries */
};

typedef struct {
    double length;
    size_t member;
} crossing;

/* The work on one class's weights. */
typedef struct {
    const lc_column_lasso *lasso;
    const double *theta, *gradient;
    double *x;
    lc_image moved;         /* of x − θ */
    size_t *members, count; /* the weights in play */
    double *slope;          /* on the face: one for each member, as in `cg` */
    lc_cg cg;
    lc_image *trial; /* of the last product */
    crossing *crossings;
    double entries_read, work; /* for all its classes so far */
    double most_work;
    bool gave_up;
} search;

struct lc_column_lasso {
    const lc_problem *problem;
    lc_weighted_columns columns;
    const double *theta, *gradient;
    double *x;
    double enough, rounding; /* gains: what may be left, and what cannot be had */
    double work_left;
    search *searches; /* one for each thread that has a class */
    size_t workers;
};

/* Of the parabola, with the bias at its best. */
static double gradient_at_theta(const search *s, size_t j) {
    return s->gradient[j] - s->lasso->columns.mean[j] * s->gradient[0];
}

/* The same at x. */
static inline double gradient_at(const search *s, size_t j) {
    const lc_column_lasso *l = s->lasso;
    return gradient_at_theta(s, j) + lc_column_dot(&l->columns, j, &s->moved) +
           l->problem->penalty.l2 * (s->x[j] - s->theta[j]);
}

static double slope_on_face(const search *s, size_t j) {
    return gradient_at(s, j) + copysign(s->lasso->problem->penalty.l1, s->x[j]);
}

static void count_members_as_read(search *s) {
    const size_t entries = lc_columns_entries(&s->lasso->columns, s->members, s->count);
    s->entries_read += (double)entries;
    s->work += LC_MEMORY_BOUND * (double)(entries + COLUMN_WORK * s->count);
}

/* ---- Coordinate descent ---- */

/* Those members that end at zero leave. Returns the gain. */
static double sweep(search *s) {
    const lc_column_lasso *l = s->lasso;
    const double l1 = l->problem->penalty.l1;
    double gain = 0;
    size_t kept = 0;
    count_members_as_read(s);
    for (size_t m = 0; m < s->count; m++) {
        const size_t j = s->members[m];
        const double h = l->columns.diagonal[j], old = s->x[j], g = gradient_at(s, j);
        if (h > 0)
            s->x[j] += lc_clip(-old, (-g - l1) / h, (-g + l1) / h);
        else if (fabs(g) <= l1) /* with no curvature, as on a constant column, ‖w‖₁ decides */
            s->x[j] = 0;
        const double step = s->x[j] - old;
        if (step != 0)
            lc_column_add(&l->columns, j, step, &s->moved);
        gain += h * step * step;
        s->members[kept] = j;
        kept += s->x[j] != 0;
    }
    s->count = kept;
    return gain;
}

/* ---- On the face ---- */

static void multiply(const void *context, const double *v, double *out) {
    const search *s = context;
    lc_columns_multiply(&s->lasso->columns, s->members, s->count, v, s->trial, out);
}

static void divide_by_diagonal(const void *context, const double *v, double *out) {
    const search *s = context;
    for (size_t m = 0; m < s->count; m++) {
        const double h = s->lasso->columns.diagonal[s->members[m]];
        out[m] = h > 0 ? v[m] / h : 0;
    }
}

/* Lists the members that the step takes through zero, and returns how many. */
static size_t find_crossings(search *s, const double *step) {
    size_t count = 0;
    for (size_t m = 0; m < s->count; m++) {
        const double x = s->x[s->members[m]];
        if ((x + step[m]) * x < 0)
            s->crossings[count++] = (crossing){-x / step[m], m};
    }
    return count;
}

static int by_length(const void *a, const void *b) {
    const crossing *x = a, *y = b;
    if (x->length != y->length)
        return x->length < y->length ? -1 : 1;
    return x->member < y->member ? -1 : 1;
}

/* Goes to the first minimum along the step, with each weight stopping at zero. Between two stops
 * the derivative at `length` is slope + length · bend, and a stop changes those by one column. */
static void follow(search *s, double *step) {
    const lc_column_lasso *l = s->lasso;
    const size_t stops = find_crossings(s, step);
    qsort(s->crossings, stops, sizeof *s->crossings, by_length);
    multiply(s, step, s->cg.product);
    double slope = lc_dot(s->count, step, s->slope), length = 0;
    double bend = lc_dot(s->count, step, s->cg.product);
    for (const crossing *c = s->crossings; c < s->crossings + stops && slope + c->length * bend < 0;
         c++) {
        const size_t j = s->members[c->member];
        const double rate = step[c->member], own = rate * l->columns.diagonal[j];
        const double others =
            lc_column_dot(&l->columns, j, s->trial) + l->problem->penalty.l2 * rate - own;
        slope -= rate * slope_on_face(s, j) + s->x[j] * others;
        bend -= rate * (2 * others + own);
        lc_column_add(&l->columns, j, -rate, s->trial);
        lc_column_add(&l->columns, j, -s->x[j], &s->moved);
        s->x[j] = step[c->member] = 0;
        length = c->length;
    }
    if (slope + length * bend < 0)
        length = slope + bend < 0 ? 1 : -slope / bend;
    for (size_t m = 0; m < s->count; m++)
        s->x[s->members[m]] += length * step[m];
    lc_axpy(l->problem->design.rows, length, s->trial->rows, s->moved.rows);
    s->moved.offset += length * s->trial->offset;
}

static void move_on_face(search *s) {
    for (size_t m = 0; m < s->count; m++)
        s->slope[m] = slope_on_face(s, s->members[m]);
    s->cg.size = s->count;
    lc_cg_start(&s->cg, s->slope);
    for (size_t k = 0;
         k < MOST_CG_STEPS && s->cg.energy > s->lasso->enough / 2 && lc_cg_step(&s->cg); k++) {
        count_members_as_read(s);
        const size_t crossed = find_crossings(s, s->cg.x);
        if ((double)crossed > MANY_CROSSINGS * (double)s->count ||
            (crossed && lc_cg_reached(&s->cg, ROUGH)))
            break;
    }
    count_members_as_read(s);
    follow(s, s->cg.x);
}

/* ---- The whole lasso ---- */

/* At θ the gradient shows which zeros would move. Later, any may. */
static void enlist(search *s, bool at_theta) {
    const lc_column_lasso *l = s->lasso;
    s->count = 0;
    for (size_t j = 1; j < l->problem->design.cols; j++) {
        const bool may_move = at_theta ? fabs(gradient_at_theta(s, j)) > l->problem->penalty.l1
                                       : l->columns.diagonal[j] > 0;
        s->members[s->count] = j;
        s->count += may_move || s->x[j] != 0;
    }
}

/* A zero that asks for release only at the end is left to the next Newton step. */
static bool minimise(search *s) {
    const lc_column_lasso *l = s->lasso;
    for (size_t round = 0; round < MOST_ROUNDS; round++) {
        enlist(s, round == 0);
        double gain = sweep(s), before = INFINITY;
        while (gain > l->enough && gain < SLOW * before) {
            before = gain;
            gain = sweep(s);
        }
        if (gain <= l->enough)
            return true;
        if (!isfinite(gain) || s->work > s->most_work || lc_overdue(l->problem->design.deadline))
            break;
        move_on_face(s);
    }
    return false;
}

static void solve_class(void *context, size_t k, size_t worker) {
    const lc_column_lasso *l = context;
    const size_t first = k * l->problem->design.cols;
    search *s = l->searches + worker;
    s->theta = l->theta + first;
    s->gradient = l->gradient + first;
    s->x = l->x + first;
    s->most_work = s->work + l->work_left / (double)l->problem->width;
    s->moved.offset = 0;
    lc_zero(l->problem->design.rows, s->moved.rows);
    s->gave_up |= !minimise(s);
    s->x[0] -= s->gradient[0] / l->columns.mass + s->moved.offset;
}

static void prepare_search(search *s, const lc_column_lasso *l, lc_pool *pool) {
    const size_t n = l->problem->design.rows, p = l->problem->design.cols;
    *s = (search){
        .lasso = l,
        .moved = {LC_NEW(pool, double, n), 0},
        .members = LC_NEW(pool, size_t, p),
        .slope = LC_NEW(pool, double, p),
        .trial = lc_pool_copy(pool, &(lc_image){LC_NEW(pool, double, n), 0}, 1, sizeof *s->trial),
        .crossings = LC_NEW(pool, crossing, p)};
    lc_cg_prepare(&s->cg, p, (lc_operator){multiply, s}, (lc_operator){divide_by_diagonal, s},
                  l->problem->design.deadline, pool);
}

lc_column_lasso *lc_column_lasso_new(const lc_hessian *hessian, double most_work, lc_pool *pool) {
    const lc_problem *problem = hessian->problem;
    const size_t workers = lc_min(problem->design.threads, problem->width);
    lc_column_lasso *l = LC_NEW(pool, lc_column_lasso, 1);
    search *searches = LC_NEW(pool, search, workers);
    if (!l || !searches)
        return NULL;
    *l = (lc_column_lasso){
        .problem = problem, .work_left = most_work, .searches = searches, .workers = workers};
    for (size_t w = 0; w < workers; w++)
        prepare_search(searches + w, l, pool);
    return lc_weighted_columns_prepare(&l->columns, hessian, pool) ? l : NULL;
}

double lc_column_lasso_pose(lc_column_lasso *l, const double *theta, const double *gradient) {
    const lc_problem *problem = l->problem;
    if (!l->theta || !lc_is_quadratic(problem))
        lc_weighted_columns_measure(&l->columns);
    l->theta = theta;
    l->gradient = gradient;
    double gain = 0, sizes = 0;
    for (size_t first = 0; first < problem->size; first += problem->design.cols)
        for (size_t j = 0; j < problem->design.cols; j++) {
            const double h = l->columns.diagonal[j], w = theta[first + j];
            const double slope = lc_subgradient(problem, gradient, theta, first + j);
            if (h > 0 && (slope != 0 || w != 0)) {
                gain += slope * slope / h;
                sizes += h * w * w + l->problem->penalty.l1 * l->problem->penalty.l1 / h;
            }
        }
    l->rounding = DBL_EPSILON * DBL_EPSILON * sizes;
    return gain;
}

bool lc_column_lasso_solve(lc_column_lasso *l, double enough, double *x) {
    const lc_problem *problem = l->problem;
    lc_copy(problem->size, l->theta, x);
    if (!(l->columns.mass > 0))
        return false;
    l->x = x;
    l->enough = fmax(enough / (double)problem->width, l->rounding);
    lc_parallel(l->workers, problem->width, solve_class, l);
    bool reached = true;
    double entries = 0;
    for (search *s = l->searches; s < l->searches + l->workers; s++) {
        entries += s->entries_read;
        l->work_left -= s->work;
        s->entries_read = s->work = 0;
        reached &= !s->gave_up;
    }
    *lc_design_rows_read(&problem->design) +=
        entries / lc_design_row_length(&problem->design) / (double)problem->width;
    return reached;
}
