/* An optimisation problem, apart from any algorithm:
 *
 *     minimise penalty(w) + cost · Σ weightᵢ · loss(tᵢ, zᵢ·θ)
 *
 * θ holds `width` vectors (b, w) side by side, for the design's centred rows z. */
#ifndef LC_PROBLEM_PROBLEM_H
#define LC_PROBLEM_PROBLEM_H

#include "linalg/factor.h"
#include "problem/kind.h"

typedef enum { LC_UNPENALISED, LC_RIDGE, LC_LASSO } lc_penalty;

/* What is worth keeping about a problem's Hessian, from solver to check and from one C to the
 * next. Start it as {0}. */
typedef struct {
    lc_factor factor;
    double factor_ridge; /* lsq: the ridge that `factor` was computed with */
    double *gram;        /* lsq */
    double *sampled;     /* the preconditioner's last Hessian, without the ridge */
    double sampled_cost; /* the C that it was drawn at */
    bool on_path;        /* this C follows another, so more may follow */
    lc_pool pool;
} lc_hessian_cache;

typedef struct {
    lc_kind kind;
    lc_design design;
    size_t width; /* 1 for two classes, else one for each class */
    size_t size;  /* of θ */

    const lc_sign *t;     /* `width` for each row, with +1 at the row's class */
    const double *weight; /* positive; NULL where all are 1 */
    double mass;          /* Σ weight */
    lc_penalty penalty;
    double cost; /* C; 1 with no penalty; ∞ for the hard margin */

    /* The user's uncentred problem has the bias b − offset·θ, and the centre `origin`. */
    const double *offset, *origin;
    lc_hessian_cache *cache;
} lc_problem;

static inline double lc_weight(const lc_problem *problem, size_t row) {
    return problem->weight ? problem->weight[row] : 1;
}

/* Row i's C. */
static inline double lc_cap(const lc_problem *problem, size_t row) {
    return problem->cost * lc_weight(problem, row);
}

static inline bool lc_is_softmax(const lc_problem *problem) {
    return problem->kind == LC_LOGISTIC && problem->width > 1;
}

static inline bool lc_is_bias(const lc_problem *problem, size_t j) {
    return j % problem->design.cols == 0;
}

/* The row's class; of two, 1 is the positive. */
size_t lc_class_of(const lc_problem *problem, size_t row);

double lc_penalty_value(const lc_problem *problem, const double *theta);

/* The objective, in one pass. The hard margin's is ½‖w‖², whether θ is feasible or not, and the
 * perceptron's counts its errors. For lsq and logistic, either of these may be asked for too:
 * the gradient, which leaves out an L1 penalty, and the curvature that hessian.h works from. */
double lc_evaluate(const lc_problem *problem, const double *theta, double *gradient,
                   double *curvature);

/* The objective at θ = 0, of lsq or logistic. */
double lc_objective_at_zero(const lc_problem *problem);

/* What a gap is relative to: the objective, unless that has all but vanished. */
double lc_gap_scale(const lc_problem *problem, double objective);

/* With so many rows for each weight, one row in LC_THINNING says nearly all that there is to say.
 */
enum { LC_THINNING = 16 };
bool lc_is_very_tall(const lc_problem *problem);

/* The same problem on those rows, with its cost raised so that they stand for all. It has no cache.
 * False without memory. */
bool lc_problem_thin(const lc_problem *problem, lc_problem *thin, lc_pool *pool);

/* The same problem on the features as the user posed them, with no centring. */
lc_problem lc_problem_uncentred(const lc_problem *problem);

/* Converts θ to the uncentred problem's (sign −1) or back (+1). */
void lc_shift_bias(const lc_problem *problem, double sign, double *theta);

/* The smallest of the subgradients in one coordinate, given the loss's gradient g there. */
static inline double lc_lasso_slope(double g, double w) {
    if (w != 0)
        return w > 0 ? g + 1 : g - 1;
    return g > 1 ? g - 1 : g < -1 ? g + 1 : 0;
}

#endif
