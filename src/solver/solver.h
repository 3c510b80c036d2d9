/* What a solver is. To add one, write its file and list it in table.c.
 *
 * A solver only takes steps. The driver decides when to stop, and the check in problem/ whether the
 * answer is optimal. */
#ifndef LC_SOLVER_SOLVER_H
#define LC_SOLVER_SOLVER_H

#include "linalg/factor.h"
#include "problem/objective.h"
#include "problem/precondition.h"
#include "solver/driver.h"
#include "solver/trace.h"

/* What solvers keep for later: for choosing among equal optima, and for the next C. The check never
 * sees it. Start it as {0}. */
typedef struct {
    lc_factor factor;           /* of least squares' Hessian, where its size is not 0 */
    lc_factor row_factor;       /* of ZZ' */
    double *gram;               /* least squares: Z'Z */
    double *row_gram;           /* a wide ridge: XX' */
    double *gram_room;          /* where prox-newton may put its own */
    struct lc_scatter *scatter; /* lda */
    lc_kept_sample sample;
    struct lc_row_basis *row_basis;
    bool on_path; /* this C follows another, so more may follow */
    lc_pool pool;
} lc_memo;

/* What a solver sees of a solve. */
typedef struct {
    const lc_problem *problem;
    const lc_options *options;
    lc_pool *pool; /* freed when the solver has finished */
    lc_memo *memo;

    double wanted_gap; /* that of the next check, where a solver may leap to it; else −1 */

    /* For a step that is a whole solve: what --max-iter leaves, or 0; and what it took beyond one.
     */
    size_t steps_left, further_steps;

    double *theta;  /* the start, and then the current point */
    double *lambda; /* the hinge: likewise the multipliers */

    /* What the solver knows of the current point; NaN or LC_NO_ROW where it does not. */
    double objective, gradient_norm;
    double gap; /* an estimate, which only tells the driver when a check is worth its cost */
    size_t entered, left;
    size_t rank;        /* of the matrix that it factored; or 0 */
    const char *name;   /* the solver's, unless it turned to another's method */
    const char *reason; /* why it stopped, if not because it had converged */
} lc_run;

/* The problems that a solver takes. */
enum {
    LC_SOLVES_SMOOTH = 1 << 0, /* no penalty, or ½‖w‖² with a finite C */
    LC_SOLVES_LASSO = 1 << 1,  /* a penalty with ‖w‖₁ in it */
    LC_SOLVES_HARD_MARGIN = 1 << 2
};

typedef struct {
    const char *name;
    unsigned losses;     /* 1 << lc_loss_family */
    unsigned solves;     /* LC_SOLVES_… */
    bool uncentred;      /* runs on the features as posed, so that its path is the textbook's */
    bool polishes;       /* reaches rounding level in a step or two more */
    bool never_quickens; /* so its pace so far is the most that can be hoped for */
    size_t max_iter;     /* unless the user says otherwise; 0: some for each row */

    /* Whether the problem is small enough; NULL where any is. */
    bool (*fits)(const lc_problem *problem);

    /* The state is allocated for it, zeroed. `set` is false without memory or time. `finish` may be
     * NULL; it follows every `set` that succeeds, and may still change θ. */
    size_t state_size;
    bool (*set)(void *state, lc_run *run);
    lc_step (*iterate)(void *state, lc_run *run);
    void (*finish)(void *state, lc_run *run);
} lc_solver;

/* For a long inner loop: whether time is up, or the user has interrupted. */
static inline bool lc_run_must_stop(const lc_run *run) {
    return lc_overdue(run->problem->design.deadline);
}

extern const lc_solver lc_pinv, lc_pinv_by_qr, lc_cholesky_solver, lc_cg_solver, lc_steepest,
    lc_conjugate_fr, lc_conjugate_pr, lc_bfgs, lc_newton, lc_newton_cg, lc_lbfgs, lc_sgd,
    lc_prox_newton, lc_active_set, lc_alm, lc_dual_cd, lc_pegasos, lc_classic_perceptron,
    lc_pocket_perceptron, lc_averaged_perceptron, lc_fisher;

/* For `auto` alone: cholesky where that proves safe, else QR; alm, only as far as a start for
 * the active-set method; wide data in the space of their rows, or a ridge on them by its dual;
 * sparse data with their rare columns merged; the lasso on a working set of columns, or by
 * coordinates; and lbfgs with no sample. */
extern const lc_solver lc_cholesky_or_qr, lc_alm_opening, lc_row_space, lc_dual_ridge,
    lc_rare_columns, lc_screening, lc_prox_coordinates, lc_lbfgs_diagonal;

#define LC_USUAL_TOL 1e-9

/* Whether --tol is loose: who loosens it wants speed. */
static inline bool lc_is_hurried(const lc_options *options) {
    return options->fit.tol > LC_USUAL_TOL;
}

#endif
