/* What a solver is. To add one, write its file and list it in table.c.
 *
 * A solver only takes steps. The driver decides when to stop, and the check in problem/ whether the
 * answer is optimal. */
#ifndef LC_SOLVER_SOLVER_H
#define LC_SOLVER_SOLVER_H

#include "base/options.h"
#include "problem/problem.h"
#include "solver/trace.h"

/* One solve in progress. */
typedef struct {
    const lc_problem *problem;
    const lc_options *options;
    lc_pool *pool; /* freed when the solver has finished */
    double deadline;

    double *theta;  /* the start, and then the current point */
    double *lambda; /* svm: likewise the multipliers */

    /* What the solver knows of the current point; NaN or LC_NO_ROW where it does not. */
    double objective, gradient_norm;
    double gap; /* an estimate, which only tells the driver when a check is worth its cost */
    size_t entered, left;
    const char *reason; /* why it stopped, if not because it had converged */
} lc_run;

typedef enum {
    LC_STEPPED,
    LC_STOPPED,          /* it took no step, and can take no more */
    LC_FOUND_INFEASIBLE, /* λ holds the certificate */
    LC_OUT_OF_MEMORY
} lc_step;

/* The problems that a solver takes. */
enum {
    LC_SOLVES_SMOOTH = 1 << 0, /* no penalty, or ½‖w‖² with a finite C */
    LC_SOLVES_LASSO = 1 << 1,
    LC_SOLVES_HARD_MARGIN = 1 << 2
};

typedef struct {
    const char *name;
    unsigned kinds;  /* 1 << lc_kind */
    unsigned solves; /* LC_SOLVES_… */
    bool uncentred;  /* runs on the features as posed, so that its path is the textbook's */
    bool polishes;   /* reaches rounding level in a step or two more */
    size_t max_iter; /* unless the user says otherwise; 0: some for each row */

    /* Whether the problem is small enough; NULL where any is. */
    bool (*fits)(const lc_problem *problem);

    /* The driver allocates the state, zeroed. `set` is false without memory. `finish` may be
     * NULL; it follows every `set` that succeeds, and may still change θ. */
    size_t state_size;
    bool (*set)(void *state, lc_run *run);
    lc_step (*iterate)(void *state, lc_run *run);
    void (*finish)(void *state, lc_run *run);
} lc_solver;

/* For a long inner loop: whether time is up, or the user has interrupted. */
bool lc_run_must_stop(const lc_run *run);

extern const lc_solver lc_pinv, lc_cholesky_solver, lc_cg_solver, lc_steepest, lc_conjugate_fr,
    lc_conjugate_pr, lc_bfgs, lc_newton, lc_newton_cg, lc_lbfgs, lc_sgd, lc_prox_newton,
    lc_active_set, lc_alm, lc_dual_cd, lc_pegasos, lc_classic_perceptron, lc_pocket_perceptron,
    lc_averaged_perceptron, lc_discriminant;

/* For `auto` alone: alm, only as far as a start for the active-set method. */
extern const lc_solver lc_alm_opening;

/* NULL past the end. */
const lc_solver *lc_solver_at(lc_kind kind, size_t index);

bool lc_solver_takes(const lc_solver *solver, const lc_problem *problem);

/* An unknown solver, or one that cannot take the problem, is an error that names those that can. */
const lc_solver *lc_solver_find(const char *name, const lc_problem *problem, lc_error *error);

#endif
