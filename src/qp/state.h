/* Where the active-set method stands, and the bookkeeping around its steps. */
#ifndef LC_QP_STATE_H
#define LC_QP_STATE_H

#include <gsl/gsl_rng.h>

#include "qp/factors.h"

/* A flat direction comes from Q's null space, which rounding in Q tilts by up to this angle. */
#define LC_QP_GRAZING 1e-11

typedef struct {
    lc_qp_weights weights;
    bool relaxes_b; /* by the rounding of x's largest entry, to make the constraints consistent */
} lc_qp_strategy;

typedef struct {
    lc_qp_strategy strategy;
    lc_qp_scaled qp;
    lc_qp_factors W;
    double *x, *p; /* the point, and the direction, of unit length */
    double *y;     /* for each constraint; 0 outside W */
    double *g;     /* see refine.h */
    double g_size; /* the scale of the objective's gradient */
    bool stationary;

    /* Phase 1 minimises the sum of violated[i] · (a·x − b), and lasts while that has terms. */
    signed char *violated; /* 1 above b, −1 below an equality's b, else 0 */
    size_t violations;
    size_t restarts; /* of phase 1, because polishing showed a violation */
    bool relaxed;    /* by more than the strategy without `relaxes_b` would have */

    double x_peak;      /* the largest entry that x has had */
    size_t faint_steps; /* taken on multipliers that may be rounding error */
    bool *ignored;      /* until x moves: leaving W gave a ray with no real slope */

    double *slack, *rate;  /* the ratio test's b − a·x and a·p */
    double *virtual_slack; /* its perturbation at a degenerate point; 0 where not yet drawn */
    gsl_rng *random;

    double *work;
    long double *sum;
} lc_qp_state;

/* `start` is in the user's units, and within the bounds. False without memory, or past the
 * deadline. */
bool lc_qp_state_init(lc_qp_state *s, const lc_qp *qp, const double *start, lc_qp_strategy strategy,
                      const lc_deadline *deadline, lc_pool *pool);

/* How far rounding may have moved a·x − b. `leak` is a size to add to that of its terms. */
double lc_qp_blur(const lc_qp_state *s, size_t constraint, double leak);

void lc_qp_activate(lc_qp_state *s, size_t constraint);
void lc_qp_release(lc_qp_state *s, size_t constraint);

/* x += length · p. */
void lc_qp_move(lc_qp_state *s, double length);

/* Makes a vertex of x by temporary bounds, as phase 1 needs: it is the simplex method. */
void lc_qp_fix_free_variables(lc_qp_state *s, const double *weights);

/* Drops from phase 1's objective what now holds. Dropping the last begins phase 2. */
void lc_qp_drop_satisfied(lc_qp_state *s);

/* The shortest move that makes every member of W exactly active. */
void lc_qp_project(lc_qp_state *s);

/* After x has been refined: returns to phase 1 if it now violates a constraint. */
void lc_qp_recheck_feasibility(lc_qp_state *s);

/* At the end of phase 1: if rounding in the data explains the violations, moves those right-hand
 * sides so that x holds, and is true. */
bool lc_qp_relax_violations(lc_qp_state *s);

#endif
