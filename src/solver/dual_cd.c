/* Coordinate descent on the SVM's dual. One iteration visits as many rows as there are.
 *
 * With w = Σ λ t x kept up to date, the best λᵢ for fixed others is
 * clip(λᵢ + (1 − t y) / ‖x‖², 0, C), at the cost of one row. The unpenalised bias ties all λ
 * together by Σ λ t = 0, which no single coordinate can keep. The method of multipliers frees them:
 * b is that constraint's multiplier, ½ρ (Σ λ t)² is added to the objective, and after each sweep
 * b ← b + ρ Σ λ t.
 *
 * A row that lies firmly on its bound is left out until the others have settled: shrinking. */
#include <math.h>

#include <string.h>

#include "linalg/vector.h"
#include "problem/hinge.h"
#include "solver/momentum.h"
#include "solver/shuffle.h"

/* ρ, as a share of the mean ‖x‖²: large enough to move b, small enough not to slow the steps. */
static const double RHO_SHARE = 0.02;

/* A ρ of ‖x‖² over the free rows' count about halves the imbalance in a sweep. So many times that
 * is ample. */
static const double AMPLE_RHO = 10;

/* The shrunk rows wait for this many sweeps, and for the work of this many over all the rows. */
enum { SHRUNK_SWEEPS = 40, SHRUNK_PASSES = 4 };

enum { LONGEST_RUN = 16, FEWEST_RUNS = 1000 };

typedef struct {
    lc_shuffle shuffle;
    double *squares;     /* ‖x‖² */
    double usual_square; /* their mean */
    double rho;
    lc_dual_sums sums;
    lc_momentum momentum;
    bool *shrunk;
    size_t *sorted;       /* the rows that were not shrunk before the last sweep */
    size_t listed;        /* how many they are */
    size_t active;        /* how many still are not */
    double worst, gap;    /* the last sweep's largest violation, and its share of the gap */
    double unshrink_at;   /* the gap at which the shrunk rows are looked at again */
    size_t shrunk_sweeps; /* since they last were */
} dual_cd;

static void unshrink(dual_cd *s) {
    s->listed = s->active = s->shuffle.design->rows;
    for (size_t i = 0; i < s->active; i++) {
        s->sorted[i] = i;
        s->shrunk[i] = false;
    }
}

/* Under a small C the imbalance is small too, and b would hardly move. But where many rows are
 * free, their λ answer to b, and a large ρ would only slow them. */
static void choose_rho(dual_cd *s, const lc_problem *problem, size_t free_rows) {
    const double moving = sqrt((double)problem->design.rows) / (problem->cost * problem->mass);
    const double ample = free_rows ? AMPLE_RHO * s->usual_square / (double)free_rows : INFINITY;
    s->rho = fmax(RHO_SHARE * s->usual_square, fmin(moving, ample));
    s->rho = s->rho > 0 ? s->rho : 1;
}

static bool set(void *state, lc_run *run) {
    dual_cd *s = state;
    const lc_design *design = &run->problem->design;
    s->squares = LC_NEW(run->pool, double, design->rows);
    s->shrunk = LC_NEW(run->pool, bool, design->rows);
    s->sorted = LC_NEW(run->pool, size_t, design->rows + 1);
    if (!lc_shuffle_prepare(&s->shuffle, run))
        return false;
    s->shuffle.fetch_too[1] = s->squares;
    lc_make_dual_feasible(run->problem, run->lambda);
    const double bias = run->theta[0];
    lc_zero(design->cols, run->theta);
    for (size_t i = 0; i < design->rows; i++) {
        s->squares[i] = lc_design_row_square(design, i);
        s->usual_square += s->squares[i] / (double)design->rows;
        s->sums.mass += run->lambda[i];
        if (run->lambda[i] > 0)
            lc_design_add(design, i, run->lambda[i] * run->problem->t[i], run->theta);
    }
    run->theta[0] = bias;
    choose_rho(s, run->problem, 0);
    unshrink(s);
    s->worst = s->gap = s->unshrink_at = INFINITY;
    return lc_momentum_prepare(&s->momentum, run);
}

/* Puts the active rows in the shuffle. On large data, short runs of neighbours stay together, since
 * memory gives those far more quickly. */
static void list_in_runs(dual_cd *s) {
    const size_t length = lc_min(LONGEST_RUN, 1 + s->active / FEWEST_RUNS);
    const size_t runs = s->active / length;
    size_t *rows = s->shuffle.rows;
    for (size_t k = 0, count = 0; k < s->listed; k++) {
        const size_t i = s->sorted[count] = s->sorted[k];
        count += !s->shrunk[i];
    }
    s->listed = s->active;
    for (size_t r = 0; r < runs; r++)
        rows[r] = r;
    lc_shuffle_rows(&s->shuffle, runs);
    *lc_design_rows_read(s->shuffle.design) += (double)(s->active - runs);
    for (size_t place = runs * length; place < s->active; place++)
        rows[place] = s->sorted[place];
    for (size_t r = runs; r-- > 0;)
        memcpy(rows + r * length, s->sorted + rows[r] * length, length * sizeof *rows);
}

/* Returns the rows' share of the duality gap, each as it stood at its turn. */
static double sweep(dual_cd *s, lc_run *run) {
    const lc_problem *problem = run->problem;
    double *theta = run->theta, worst = 0, gap = 0;
    size_t kept = 0, free_rows = 0;
    list_in_runs(s);
    for (size_t place = 0; place < s->active; place++) {
        const size_t i = lc_shuffled_row(&s->shuffle, place, s->active);
        const double t = problem->t[i], cap = lc_cap(problem, i), old = run->lambda[i];
        const double inverse = 1 / (s->squares[i] + s->rho);
        const double shortfall = 1 - t * lc_design_dot(&problem->design, i, theta);
        const double rooms[] = {old, cap - old}; /* a branch would be guessed wrong half the time */
        const double room = rooms[shortfall > 0], size = fabs(shortfall);
        s->shrunk[i] = room == 0 && size > s->worst;
        kept += !s->shrunk[i];
        if (room == 0)
            continue;
        worst = size > worst ? size : worst;
        gap += size * (isinf(room) ? old + size * inverse : room);

        run->lambda[i] = lc_clip(old + inverse * shortfall, 0, cap);
        free_rows += (run->lambda[i] > 0) & (run->lambda[i] < cap);
        const double change = (run->lambda[i] - old) * t, bias = theta[0];
        lc_design_add(&problem->design, i, change, theta);
        theta[0] = bias + s->rho * change; /* the rows see b + ρ Σ λ t */
        s->sums.imbalance += change;
        s->sums.mass += change * t;
    }
    s->active = kept;
    s->worst = worst;
    choose_rho(s, problem, free_rows);
    return gap;
}

static bool is_time_to_unshrink(const dual_cd *s, size_t rows) {
    return s->shrunk_sweeps >= SHRUNK_SWEEPS &&
           s->shrunk_sweeps * s->active >= SHRUNK_PASSES * rows;
}

static lc_step sweep_and_judge(dual_cd *s, lc_run *run) {
    const lc_problem *problem = run->problem;
    const size_t n = problem->design.rows;
    const bool all_rows = s->active == n;
    lc_momentum_push(&s->momentum, run, s->sorted, s->listed, s->gap, &s->sums);
    run->theta[0] += s->rho * s->sums.imbalance;
    s->gap = sweep(s, run);
    double gap = s->gap + fabs(s->sums.imbalance) * s->worst;

    const double dual = s->sums.mass - lc_penalty_value(problem, run->theta);
    gap = dual > 0 ? (gap + fabs(s->sums.imbalance) * (s->worst == 0)) / dual : INFINITY;
    if (all_rows && fabs(s->sums.imbalance) * s->rho <= 1e-14 &&
        s->worst <= lc_margin_noise(problem, run->theta))
        return LC_STOPPED;
    run->gap = all_rows ? gap : NAN;
    s->shrunk_sweeps = all_rows ? 0 : s->shrunk_sweeps + 1;
    if (all_rows)
        s->unshrink_at = fmax(gap / 1000, fmin(gap, run->options->fit.tol) / 2);
    else if (gap <= s->unshrink_at || s->worst == 0 || is_time_to_unshrink(s, n))
        unshrink(s);
    return LC_STEPPED;
}

/* Only a sweep over all the rows knows the gap, so that is an iteration of its own. */
static lc_step iterate(void *state, lc_run *run) {
    dual_cd *s = state;
    const size_t n = run->problem->design.rows;
    size_t visits = 0;
    lc_step step;
    do {
        visits += s->active;
        step = sweep_and_judge(s, run);
    } while (step == LC_STEPPED && visits < n && s->active < n);
    return step;
}

const lc_solver lc_dual_cd = {.name = "dual-cd",
                              .losses = 1 << LC_HINGE,
                              .solves = LC_SOLVES_SMOOTH | LC_SOLVES_HARD_MARGIN,
                              .never_quickens = true,
                              .max_iter = 20000,
                              .state_size = sizeof(dual_cd),
                              .set = set,
                              .iterate = iterate};
