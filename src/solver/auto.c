/* The solver `auto`. Each candidate below has an estimated cost: its set-up, and its usual number
 * of steps times the work of a step. The cheapest starts. If it has not finished when it has spent
 * what the next is estimated to cost, that one takes over from its point. So a candidate that
 * yields wastes little more than its successor's estimate. */
#include "solver/auto.h"

#include "problem/hessian.h"
#include "problem/hinge.h"
#include "problem/separation.h"
#include "solver/alm_system.h"
#include "solver/interpolation.h"
#include "solver/table.h"
#include "solver/tall.h"
#include "svm/working_set.h"

/* ---- Work is counted in multiplications of a matrix product ---- */

/* With no penalty to hold them, the weights of rare features stray under a mere approximation of
 * the Hessian, and this many times the steps are needed. */
static const double UNPENALISED_SLOWDOWN = 20;

/* The active-set method finishes a certified answer exactly where that costs no more than this,
 * or than the second figure where --tol is loose. */
static const double AFFORDABLE_FINISH = 1e10, HURRIED_FINISH = 3e6;

/* How long to lower a loss that is known to have no minimum. */
enum { STEPS_TOWARDS_INFIMUM = 200 };

/* Of lbfgs, from either first guess at the Hessian. */
enum { FACTORED_STEPS = 12, DIAGONAL_STEPS = 30 };

static double newton_step(const lc_problem *problem) {
    return lc_hessian_work(problem) + 2 * lc_pass_work(problem);
}

static double gradient_step(const lc_problem *problem) {
    const bool steady = lc_is_penalised(problem) || lc_is_very_tall(problem);
    return lc_pass_work(problem) * (steady ? 1 : UNPENALISED_SLOWDOWN);
}

static double cg_solve(const lc_problem *problem) {
    return 10 * gradient_step(problem);
}

static double sample_factors(const lc_problem *problem) {
    return lc_usual_sample_is_factored(problem) ? lc_usual_sample_work(problem) : 0;
}

/* The diagonal is no help to a run that the factors could not finish. */
static bool has_dear_factors(const lc_problem *problem) {
    return !lc_usual_sample_is_factored(problem) ||
           FACTORED_STEPS * gradient_step(problem) + sample_factors(problem) >
               DIAGONAL_STEPS * gradient_step(problem);
}

/* Far more features than rows make the rows nearly orthogonal, which suits conjugate gradients. */
static bool is_wide_ridge(const lc_problem *problem) {
    const lc_design *design = &problem->design;
    return !design->x->start && design->cols > 2 * design->rows && lc_is_penalised(problem);
}

/* Without a penalty the rank is wanted too, so a factor that can be had is formed in any case. */
static bool can_spare_the_factor(const lc_problem *problem) {
    return !is_wide_ridge(problem) && (lc_is_penalised(problem) || !lc_hessian_affordable(problem));
}

/* A hard margin takes a few steps for each support vector, and a soft one a step for each row. */
static double active_set_run(const lc_problem *problem) {
    const double n = (double)problem->design.rows, p = (double)problem->design.cols;
    const double support = fmin(n, p);
    return (isinf(problem->cost) ? 3 * support : n) *
           (LC_MEMORY_BOUND * support * p + lc_pass_work(problem) / 8);
}

static double alm_step(const lc_problem *problem) {
    return 2 * lc_pass_work(problem) + lc_hessian_work(problem) / 10 +
           pow((double)problem->design.cols, 3) / 3;
}

static double alm_cg_step(const lc_problem *problem) {
    return 3 * cg_solve(problem);
}

/* On rows that are few beside their features, the dual is well conditioned. */
static bool has_many_features(const lc_problem *problem) {
    return !lc_alm_system_is_direct(problem);
}

static bool has_sparse_or_many_features(const lc_problem *problem) {
    const lc_design *design = &problem->design;
    return design->x->start || design->cols > design->rows || has_many_features(problem);
}

/* Rows in a random order cost several times what they do in a pass. */
static double dual_sweeps(const lc_problem *problem) {
    return 5 * lc_pass_work(problem) * (isinf(problem->cost) ? UNPENALISED_SLOWDOWN / 2 : 1);
}

static double rows_product(const lc_problem *problem) {
    return pow((double)problem->design.rows, 2) * (double)problem->design.cols +
           3 * lc_pass_work(problem);
}

/* That, and a solve on as many features as rows. */
static double row_space_run(const lc_problem *problem) {
    return rows_product(problem) +
           10 * pow((double)problem->design.rows, 3) * (double)problem->width;
}

static double dual_ridge_run(const lc_problem *problem) {
    return rows_product(problem) + pow((double)problem->design.rows, 3) / 3;
}

static bool is_sparse(const lc_problem *problem) {
    return problem->design.x->start;
}

/* Their copy by columns is dear, so a working set goes first. */
static bool is_dense(const lc_problem *problem) {
    return !is_sparse(problem);
}

/* In tall sparse data the columns in use hold most of the entries. */
static bool is_worth_screening(const lc_problem *problem) {
    const lc_design *design = &problem->design;
    return (!design->x->start || design->cols > design->rows) &&
           lc_hessian_work(problem) > LC_SMALL_WORK;
}

/* Along a path, the lasso's matrix shows that an earlier C was too much for coordinates. */
static bool run_unless_handed_over(lc_solve *solve, const lc_stage *stage, lc_error *error) {
    return solve->memo.gram || lc_run_stage(solve, stage, error);
}

typedef struct {
    const lc_solver *solver;
    bool (*suits)(const lc_problem *problem);        /* NULL: whatever the solver takes */
    double (*setup_work)(const lc_problem *problem); /* NULL: too little to count */
    double steps;
    double (*step_work)(const lc_problem *problem);
    enum { YIELDS, FINAL } role; /* where a final one fails, so would the others */
    bool (*run)(lc_solve *solve, const lc_stage *stage, lc_error *error);
} candidate;

/* clang-format off */
static const candidate candidates[] = {
    {&lc_rare_columns,       NULL,                        NULL,           0,              lc_pass_work,    YIELDS, lc_run_stage},
    {&lc_row_space,          NULL,                        NULL,           1,              row_space_run,   YIELDS, lc_run_stage},
    {&lc_interpolation,      NULL,                        NULL,           1,              rows_product,    YIELDS, lc_run_interpolation},
    {&lc_dual_ridge,         NULL,                        NULL,           1,              dual_ridge_run,  YIELDS, lc_run_stage},
    {&lc_cholesky_or_qr,     NULL,                        NULL,           1,              lc_hessian_work, FINAL,  lc_run_stage},
    {&lc_cg_solver,          can_spare_the_factor,        NULL,           40,             gradient_step,   YIELDS, lc_run_stage},
    {&lc_cg_solver,          is_wide_ridge,               NULL,           20,             gradient_step,   YIELDS, lc_run_stage},
    {&lc_newton,             NULL,                        NULL,           8,              newton_step,     FINAL,  lc_run_from_sample},
    {&lc_lbfgs,              lc_usual_sample_is_factored, sample_factors, FACTORED_STEPS, gradient_step,   YIELDS, lc_run_from_sample},
    {&lc_lbfgs_diagonal,     has_dear_factors,            NULL,           DIAGONAL_STEPS, gradient_step,   YIELDS, lc_run_from_sketch},
    {&lc_newton_cg,          NULL,                        sample_factors, 10,             cg_solve,        YIELDS, lc_run_stage},
    {&lc_prox_coordinates,   is_sparse,                   NULL,           40,             lc_pass_work,    YIELDS, run_unless_handed_over},
    {&lc_screening,          is_worth_screening,          NULL,           50,             lc_pass_work,    YIELDS, lc_run_stage},
    {&lc_prox_coordinates,   is_dense,                    NULL,           60,             lc_pass_work,    YIELDS, run_unless_handed_over},
    {&lc_prox_newton,        NULL,                        NULL,           10,             cg_solve,        FINAL,  lc_run_stage},
    {&lc_active_set,         NULL,                        NULL,           1,              active_set_run,  FINAL,  lc_run_stage},
    {&lc_alm_opening,        lc_alm_system_is_direct,     NULL,           30,             alm_step,        FINAL,  lc_run_alm_then_active_set},
    {&lc_dual_cd,            has_sparse_or_many_features, NULL,           12,             dual_sweeps,     YIELDS, lc_run_stage},
    {&lc_alm,                has_many_features,           NULL,           30,             alm_cg_step,     YIELDS, lc_run_stage},
    {&lc_classic_perceptron, NULL,                        NULL,           1,              lc_pass_work,    FINAL,  lc_run_stage},
    {&lc_fisher,             NULL,                        NULL,           1,              lc_hessian_work, FINAL,  lc_run_stage}};
/* clang-format on */

/* ---- The policy ---- */

static double setup_of(const candidate *c, const lc_problem *problem) {
    return c->setup_work ? c->setup_work(problem) : 0;
}

/* A small problem is polished to rounding level, so those that can do so come first. */
static double cost_of(const candidate *c, const lc_solve *solve) {
    const lc_problem *problem = &solve->problem;
    if (!lc_solver_takes(c->solver, problem) || (c->suits && !c->suits(problem)))
        return INFINITY;
    const bool deferred = !c->solver->polishes && lc_solve_is_small(solve);
    return setup_of(c, problem) + c->steps * c->step_work(problem) +
           (deferred ? 100 * LC_SMALL_WORK : 0);
}

static size_t cheapest(const double *costs) {
    size_t best = 0;
    for (size_t c = 1; c < LC_COUNT(candidates); c++)
        best = costs[c] < costs[best] ? c : best;
    return best;
}

static bool is_open(const lc_solve *solve) {
    return solve->verdict.status == LC_LIMIT && !solve->verdict.separation &&
           !solve->driver.exhausted;
}

/* Only the active-set method tells exactly which rows are support vectors. */
static bool wants_exact_finish(const lc_solve *solve) {
    const lc_design *design = &solve->problem.design;
    const size_t count = lc_min(lc_count_free(&solve->problem, solve->lambda), design->cols);
    const double work = (double)count * (double)count * (double)design->cols;
    return !solve->driver.exhausted && count <= lc_working_set_capacity(design) &&
           (work <= (lc_is_hurried(solve->driver.options) ? HURRIED_FINISH : AFFORDABLE_FINISH) ||
            is_open(solve));
}

static bool run_candidates(lc_solve *solve, lc_error *error) {
    const double tol = solve->driver.options->fit.tol;
    double costs[LC_COUNT(candidates)];
    for (size_t c = 0; c < LC_COUNT(candidates); c++)
        costs[c] = cost_of(&candidates[c], solve);
    const candidate *now = &candidates[cheapest(costs)];
    if (isinf(costs[now - candidates]))
        return lc_fail(error, LC_ERROR_INPUT,
                       "this model needs a matrix of all %zu features, which is too large; lsq, "
                       "logistic and svm can take them",
                       solve->problem.design.cols - 1);
    for (;; now = &candidates[cheapest(costs)]) {
        costs[now - candidates] = INFINITY;
        const size_t successor = cheapest(costs);
        const double next = costs[successor];
        const double steps =
            (next - setup_of(now, &solve->problem)) / now->step_work(&solve->problem);
        const bool last = isinf(next) || now->role == FINAL;
        const size_t max_iter = last ? 0 : (size_t)fmin(steps + 1, (double)now->solver->max_iter);
        const lc_stage stage = {.solver = now->solver,
                                .tol = tol,
                                .max_iter = max_iter,
                                .sure_successor = !last && candidates[successor].role == FINAL};
        if (!now->run(solve, &stage, error))
            return false;
        if (last || !is_open(solve))
            break;
    }
    if (!solve->lambda || !wants_exact_finish(solve))
        return true;
    return (now->solver->polishes ||
            lc_run_stage(solve, &(lc_stage){.solver = &lc_active_set, .tol = tol}, error)) &&
           (!is_open(solve) || !lc_solver_takes(&lc_active_set, &solve->problem) ||
            lc_run_stage(solve, &(lc_stage){.solver = &lc_active_set_capped, .tol = tol}, error));
}

bool lc_solve_automatically(lc_solve *solve, lc_error *error) {
    const lc_problem *problem = &solve->problem;
    lc_separation kind = LC_NOT_SEPARATED;
    if (lc_may_be_separated(problem) && !lc_hessian_affordable(problem) &&
        !lc_find_separating_features(problem, &kind, solve->separated))
        return lc_fail_memory(error);
    if (!kind)
        return run_candidates(solve, error);
    const lc_stage descent = {.solver = &lc_lbfgs,
                              .tol = solve->driver.options->fit.tol,
                              .max_iter = STEPS_TOWARDS_INFIMUM,
                              .unchecked = true};
    if (!lc_run_stage(solve, &descent, error))
        return false;
    solve->verdict.objective = lc_evaluate(problem, solve->theta, NULL, NULL);
    return true;
}
