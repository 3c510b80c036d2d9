/* Wide data, solved in the space of the rows.
 *
 * Under ½‖w‖², any part of w that no row sees only adds to the penalty, so w = X'α. Factor the n ×
 * n matrix XX' = R'R, and let u = Rα. Then the scores are R'u and ‖w‖ = ‖u‖: it is the same problem
 * on the features R', which are no more than the rows. `auto` solves that.
 *
 * XX' keeps only half the digits. Where that matters the check refuses, and another solver goes on
 * from here. */
#include <gsl/gsl_cblas.h>

#include "linalg/cholesky.h"
#include "linalg/vector.h"
#include "solver/reduction.h"

/* A pivot below this share of its row's squared length is rounding. */
static const double DEPENDENT = 1e-13;

struct lc_row_basis {
    size_t *order;    /* the independent rows first */
    lc_matrix rows;   /* R' */
    double *triangle; /* its independent rows */
};

typedef struct {
    const struct lc_row_basis *basis;
    double *per_row;  /* for each class */
    double *solution; /* of the triangle */
    bool done;
} row_space;

static void column_of(const void *context, size_t j, double *column) {
    lc_design_column(context, 1 + j, column);
}

static struct lc_row_basis *find_basis(const lc_design *design, lc_pool *kept, lc_pool *scratch) {
    const size_t n = design->rows;
    struct lc_row_basis *basis = LC_NEW(kept, struct lc_row_basis, 1);
    size_t *order = LC_NEW(kept, size_t, n);
    double *gram = LC_NEW(scratch, double, n *n), *r = LC_NEW(scratch, double, n *n);
    double *floor = LC_NEW(scratch, double, n), *pivots = LC_NEW(scratch, double, n);
    const lc_rows columns = {
        design->cols - 1, n, column_of, design, design->threads, .deadline = design->deadline};
    *lc_design_rows_read(design) += (double)n;
    if (kept->failed || scratch->failed || !lc_gram_add(&columns, 1, gram))
        return NULL;
    for (size_t i = 0; i < n; i++)
        floor[i] = DEPENDENT * gram[i * n + i];
    const lc_team team = {design->threads, design->deadline};
    const size_t rank = lc_cholesky_pivoted(team, n, gram, floor, r, order, pivots);
    *basis =
        (struct lc_row_basis){order,
                              {.rows = n, .cols = rank, .values = LC_NEW(kept, double, n *rank)},
                              LC_NEW(kept, double, rank *rank)};
    if (kept->failed || lc_overdue(design->deadline))
        return NULL;
    for (size_t c = 0; c < n * rank; c++)
        basis->rows.values[c] = r[c % rank * n + c / rank];
    for (size_t k = 0; k < rank; k++)
        lc_copy(rank, basis->rows.values + order[k] * rank, basis->triangle + k * rank);
    return basis;
}

static void solve_triangle(const struct lc_row_basis *basis, enum CBLAS_TRANSPOSE way, double *u) {
    const int rank = (int)basis->rows.cols;
    cblas_dtrsv(CblasRowMajor, CblasLower, way, CblasNonUnit, rank, basis->triangle, rank, u, 1);
}

/* (b, w) to (b, u), from the scores of the independent rows. */
static void project(const void *context, const lc_run *run, double *u) {
    const row_space *s = context;
    const struct lc_row_basis *basis = s->basis;
    double *y = s->per_row;
    const lc_problem *problem = run->problem;
    lc_design_scores(&problem->design, problem->width, run->theta, y);
    for (size_t k = 0; k < problem->width; k++, u += basis->rows.cols + 1) {
        u[0] = run->theta[k * problem->design.cols];
        for (size_t m = 0; m < basis->rows.cols; m++)
            u[1 + m] = y[basis->order[m] * problem->width + k] - u[0];
        solve_triangle(basis, CblasNoTrans, u + 1);
    }
}

/* (b, u) back to (b, w = X'α). */
static void lift(const void *context, const lc_run *run, const double *u) {
    const row_space *s = context;
    const struct lc_row_basis *basis = s->basis;
    double *alpha = s->per_row;
    const lc_problem *problem = run->problem;
    const size_t width = problem->width, stride = basis->rows.cols + 1;
    lc_zero(problem->design.rows * width, alpha);
    for (size_t k = 0; k < width; k++) {
        lc_copy(basis->rows.cols, u + k * stride + 1, s->solution);
        solve_triangle(basis, CblasTrans, s->solution);
        for (size_t m = 0; m < basis->rows.cols; m++)
            alpha[basis->order[m] * width + k] = s->solution[m];
    }
    lc_design_combine(&problem->design, width, alpha, run->theta);
    for (size_t k = 0; k < width; k++)
        run->theta[k * problem->design.cols] = u[k * stride];
}

static bool set(void *state, lc_run *run) {
    row_space *s = state;
    const size_t n = run->problem->design.rows;
    lc_memo *memo = run->memo;
    if (!memo->row_basis)
        memo->row_basis = find_basis(&run->problem->design, &memo->pool, run->pool);
    *s = (row_space){memo->row_basis, LC_NEW(run->pool, double, n * run->problem->width),
                     LC_NEW(run->pool, double, n), false};
    return s->basis && !run->pool->failed;
}

static lc_step iterate(void *state, lc_run *run) {
    row_space *s = state;
    if (s->done)
        return LC_STOPPED;
    s->done = true;
    return lc_solve_reduced(&(lc_reduction){&s->basis->rows, s, project, lift},
                            run->options->fit.tol, run);
}

/* Without a penalty, least squares wants the shortest (b, w), which is another problem. */
static bool fits(const lc_problem *problem) {
    const lc_design *design = &problem->design;
    return !design->x->start && design->cols > 2 * design->rows &&
           (problem->penalty.l2 > 0 || problem->loss->asymptotic);
}

const lc_solver lc_row_space = {.name = "row-space",
                                .losses = 1 << LC_QUADRATIC | 1 << LC_SMOOTH | 1 << LC_HINGE,
                                .solves = LC_SOLVES_SMOOTH | LC_SOLVES_HARD_MARGIN,
                                .polishes = true,
                                .max_iter = 2,
                                .fits = fits,
                                .state_size = sizeof(row_space),
                                .set = set,
                                .iterate = iterate};
