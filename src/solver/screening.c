/* The lasso on a working set of columns, for data whose optimum uses few of them.
 *
 * The set holds the columns in use, and those whose gradient is steepest. With the other weights
 * held at 0, the problem is solved on a copy of these. If then no other column's |gradient| exceeds
 * l1, that is the whole problem's optimum. Otherwise the set is chosen again, and the objective
 * falls each time. Once the set would be too large, it stops, for another solver to take all the
 * columns. */
#include <math.h>

#include "linalg/selection.h"
#include "linalg/sort.h"
#include "linalg/vector.h"
#include "solver/reduction.h"

/* A gradient this share of l1 may well exceed it by the time that the others have moved. */
static const double NEARLY_STEEP = 0.8;

/* A larger share of the columns saves too little to pay for the copy. */
static const double LARGEST_SHARE = 0.25;

/* Where steep columns had to wait, another round is certain, and digits would be wasted. */
static const double ROUGH_TOL = 1e-2;

enum { FEWEST_ADDED = 100 };

typedef struct {
    double *start, *gradient;
    double *steepness; /* of each column: max |gradient| / l1, or ∞ where it is in use */
    double *sorted, *spare;
    size_t *columns, count; /* the set, which begins with the bias's column */
    double neglect;         /* how far the steepest column outside it exceeds 1 */
    size_t largest;         /* count */
    lc_selection selection;
} screening;

static bool set(void *state, lc_run *run) {
    screening *s = state;
    const size_t p = run->problem->design.cols;
    s->start = lc_pool_copy(run->pool, run->theta, run->problem->size, sizeof *s->start);
    s->gradient = LC_NEW(run->pool, double, run->problem->size);
    s->steepness = LC_NEW(run->pool, double, p);
    s->sorted = LC_NEW(run->pool, double, p);
    s->spare = LC_NEW(run->pool, double, p);
    s->columns = LC_NEW(run->pool, size_t, p);
    s->largest = lc_max(1, (size_t)(LARGEST_SHARE * (double)p));
    return lc_selection_prepare(&s->selection, &run->problem->design, s->largest, run->pool);
}

/* Returns how many there are. */
static size_t mark_used_columns(screening *s, const lc_run *run) {
    const size_t p = run->problem->design.cols;
    size_t used = 0;
    for (size_t j = 0; j < p; j++) {
        bool is_used = j == 0;
        for (size_t at = j; at < run->problem->size; at += p)
            is_used |= run->theta[at] != 0;
        s->steepness[j] = is_used ? INFINITY : 0;
        used += is_used;
    }
    return used;
}

/* Returns the steepness of the steepest unused column. */
static double measure_steepness(screening *s, const lc_run *run) {
    const lc_problem *problem = run->problem;
    const size_t p = problem->design.cols;
    lc_evaluate(problem, run->theta, s->gradient, NULL);
    double steepest = 0;
    for (size_t j = 0; j < p; j++) {
        for (size_t at = j; at < problem->size; at += p)
            s->steepness[j] =
                lc_larger(s->steepness[j], fabs(s->gradient[at]) / problem->penalty.l1);
        steepest = isinf(s->steepness[j]) ? steepest : lc_larger(steepest, s->steepness[j]);
    }
    return steepest;
}

/* Where nearly all the last set came into use, so will the other steep columns, though no more of
 * them than there are rows. */
static size_t expected_use(const screening *s, const lc_design *design, size_t used) {
    if (s->count == 0 || used < s->count - s->count / 10)
        return used;
    size_t steep = 0;
    for (size_t j = 0; j < design->cols; j++)
        steep += s->steepness[j] > 1;
    return lc_min(steep, design->rows);
}

/* At most doubles the columns in use. False where a set would not help: it has no room to grow,
 * or least squares has its whole Z'Z from the last C. */
static bool choose_columns(screening *s, const lc_run *run) {
    const size_t p = run->problem->design.cols, largest = s->largest;
    const size_t used = mark_used_columns(s, run);
    if (used + used / 4 >= largest || (lc_is_quadratic(run->problem) && run->memo->gram))
        return false;
    const double excess = measure_steepness(s, run) - 1, tol = run->options->fit.tol;
    if (s->count && s->neglect <= tol && excess <= tol) /* it would only give the same point */
        return false;
    if (expected_use(s, &run->problem->design, used) > largest) {
        lc_copy(run->problem->size, s->start, run->theta); /* a fit to too few is a worse start */
        return false;
    }
    lc_copy(p, s->steepness, s->sorted);
    lc_sort(p, s->sorted, s->spare);
    const size_t most = lc_min(largest, used + lc_max(used, FEWEST_ADDED));
    const double least = fmax(NEARLY_STEEP, s->sorted[p - most]);
    s->count = 0;
    s->neglect = 0;
    for (size_t j = 0; j < p; j++)
        if (s->steepness[j] >= least)
            s->columns[s->count++] = j;
        else
            s->neglect = lc_larger(s->neglect, s->steepness[j] - 1);
    return s->count > 1 && s->count <= largest;
}

static void project(const void *context, const lc_run *run, double *u) {
    const screening *s = context;
    for (size_t start = 0; start < run->problem->size; start += run->problem->design.cols)
        for (size_t c = 0; c < s->count; c++)
            *u++ = run->theta[start + s->columns[c]];
}

static void lift(const void *context, const lc_run *run, const double *u) {
    const screening *s = context;
    for (size_t start = 0; start < run->problem->size; start += run->problem->design.cols)
        for (size_t c = 0; c < s->count; c++)
            run->theta[start + s->columns[c]] = *u++;
}

static lc_step solve_on_columns(screening *s, lc_run *run) {
    const lc_design *design = &run->problem->design;
    const double tol = run->options->fit.tol;
    const bool may_be_last = s->neglect <= tol;
    lc_select_columns(&s->selection, s->columns, s->count);
    *lc_design_rows_read(design) += (double)design->rows;
    run->gap = may_be_last ? fmax(0, run->wanted_gap) : NAN; /* the check will tell */
    return lc_solve_reduced(&(lc_reduction){&s->selection.x, s, project, lift},
                            may_be_last ? tol / 10 : fmin(s->neglect, ROUGH_TOL), run);
}

static lc_step iterate(void *state, lc_run *run) {
    screening *s = state;
    const bool wants_each_gradient = !isnan(run->options->fit.grad_tol);
    if (!wants_each_gradient && choose_columns(s, run))
        return solve_on_columns(s, run);
    run->gap = INFINITY;
    return LC_STOPPED;
}

const lc_solver lc_screening = {.name = "prox-newton",
                                .losses = 1 << LC_QUADRATIC | 1 << LC_SMOOTH,
                                .solves = LC_SOLVES_LASSO,
                                .polishes = true,
                                .max_iter = 300,
                                .state_size = sizeof(screening),
                                .set = set,
                                .iterate = iterate};
