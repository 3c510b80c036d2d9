/* Least squares by the pseudoinverse.
 * (Bishop, Pattern Recognition and Machine Learning, section 4.1.3; Golub and Van Loan, Matrix
 * Computations, section 5.5.)
 *
 * Z has a row (1, x) for each row of the data, θ = (b, w), and t holds the targets ±1: one column
 * of them for two classes, and otherwise one a class. We minimise ½‖t − Zθ‖².
 *
 * The singular value decomposition Z = U Σ V' turns that into one equation σⱼ (V'θ)ⱼ = (U't)ⱼ for
 * each j. Where σⱼ = 0 the data say nothing, and 0 is the shortest choice. So
 *
 *     θ = Z⁺t,   Z⁺ = V Σ⁺ U',   where Σ⁺ inverts the singular values that are not 0.
 *
 * A row's weight multiplies its row of Z and t by √weight. A ridge ½‖w‖² / C adds a row for each
 * feature, with 1/√C at that feature and the target 0.
 *
 * Z's columns are centred and scaled first, so that offsets and units do not decide which σ are 0.
 * Where some are, θ is then the shortest in those units, and solve.c moves it along Z's null space
 * to the shortest in the user's. */
#include <float.h>
#include <gsl/gsl_blas.h>
#include <gsl/gsl_linalg.h>

#include "linalg/vector.h"
#include "problem/hessian.h"
#include "solver/solver.h"

/* GSL's SVD is unblocked and cannot be interrupted. Beyond this much work, about half a second,
 * normal_equations.c finds the same θ by QR. */
static const double MOST_WORK = 3e7;

typedef struct {
    gsl_matrix u, v;
    gsl_vector sigma_plus, residual, coordinates, step;
    double *unit; /* Z's columns are divided by these, so that no unit decides what counts as 0 */
    double last_move;
} pinv;

/* GSL wants no fewer rows than columns, so the ridge's rows are there even where they are 0. */
static size_t height(const lc_problem *problem) {
    return problem->design.rows + problem->design.cols;
}

static bool fits(const lc_problem *problem) {
    return (double)height(problem) * pow((double)problem->design.cols, 2) <= MOST_WORK;
}

static gsl_matrix new_matrix(lc_pool *pool, size_t rows, size_t cols) {
    return (gsl_matrix){rows, cols, cols, LC_NEW(pool, double, rows *cols), NULL, 0};
}

static gsl_vector new_vector(lc_pool *pool, size_t size) {
    return (gsl_vector){size, 1, LC_NEW(pool, double, size), NULL, 0};
}

/* Z, with the ridge's rows below the data's. */
static void form_z(const lc_problem *problem, double *unit, gsl_matrix *z) {
    const lc_design *design = &problem->design;
    const size_t n = design->rows, p = design->cols;
    for (size_t i = 0; i < n; i++)
        lc_design_row(design, i, sqrt(lc_weight(problem, i)), gsl_matrix_ptr(z, i, 0));
    for (size_t j = 0; j < p; j++) {
        const double ridge = j ? sqrt(lc_ridge(problem)) : 0;
        const double size = lc_is_penalised(problem) ? design->reach[j] : design->magnitude[j];
        gsl_matrix_set(z, n + j, j, ridge);
        unit[j] = size + ridge > 0 ? sqrt(problem->mass) * size + ridge : 1;
        gsl_vector_view column = gsl_matrix_column(z, j);
        gsl_vector_scale(&column.vector, 1 / unit[j]);
    }
}

static bool set(void *state, lc_run *run) {
    pinv *s = state;
    const size_t m = height(run->problem), p = run->problem->design.cols;
    lc_pool *pool = run->pool;
    *s = (pinv){new_matrix(pool, m, p),  new_matrix(pool, p, p),
                new_vector(pool, p),     new_vector(pool, m),
                new_vector(pool, p),     new_vector(pool, p),
                LC_NEW(pool, double, p), INFINITY};
    if (pool->failed)
        return false;

    /* Z = U Σ V', with U in Z's place and Σ in sigma_plus. */
    form_z(run->problem, s->unit, &s->u);
    gsl_linalg_SV_decomp(&s->u, &s->v, &s->sigma_plus, &s->step);

    /* Σ⁺. A singular value no larger than the rounding of the data is 0: its inverse would be huge,
     * and mean nothing. */
    const double zero = 64 * DBL_EPSILON * sqrt((double)p);
    for (double *sigma = s->sigma_plus.data; sigma < s->sigma_plus.data + p; sigma++)
        *sigma = *sigma > zero ? 1 / *sigma : 0;
    return true;
}

/* r = t − Zθ, for the targets of one class, with the rows' weights and the ridge's rows. */
static void form_residual(const lc_problem *problem, size_t k, const double *theta, double *r) {
    const size_t n = problem->design.rows, positive = problem->width > 1 ? k : 1;
    lc_design_scores(&problem->design, 1, theta, r);
    for (size_t i = 0; i < n; i++)
        r[i] =
            sqrt(lc_weight(problem, i)) * ((lc_class_of(problem, i) == positive ? 1 : -1) - r[i]);
    for (size_t j = 1; j < problem->design.cols; j++)
        r[n + j] = -sqrt(lc_ridge(problem)) * theta[j];
}

/* θ ← θ + V Σ⁺ U' (t − Zθ). From θ = 0 that is the answer; a second step removes its rounding. */
static lc_step iterate(void *state, lc_run *run) {
    pinv *s = state;
    const size_t p = run->problem->design.cols;
    double move = 0;
    for (size_t k = 0; k < run->problem->width; k++) {
        double *theta = run->theta + k * p;
        form_residual(run->problem, k, theta, s->residual.data);
        gsl_blas_dgemv(CblasTrans, 1, &s->u, &s->residual, 0, &s->coordinates); /* U'r */
        gsl_vector_mul(&s->coordinates, &s->sigma_plus);                        /* Σ⁺U'r */
        gsl_blas_dgemv(CblasNoTrans, 1, &s->v, &s->coordinates, 0, &s->step);   /* VΣ⁺U'r */
        for (size_t j = 0; j < p; j++)
            theta[j] += s->step.data[j] / s->unit[j];
        move = hypot(move, lc_norm(p, s->step.data));
    }
    const bool converging = move < s->last_move / 2;
    s->last_move = move;
    return converging ? LC_STEPPED : LC_STOPPED;
}

const lc_solver lc_pinv = {.name = "pinv",
                           .losses = 1 << LC_QUADRATIC,
                           .solves = LC_SOLVES_SMOOTH,
                           .polishes = true,
                           .max_iter = 20,
                           .fits = fits,
                           .state_size = sizeof(pinv),
                           .set = set,
                           .iterate = iterate};
