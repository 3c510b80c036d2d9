/* An optimisation problem, apart from any algorithm:
 *
 *     minimise l1 ‖w‖₁ + l2 ½‖w‖² + cost · Σ weightᵢ · loss(tᵢ zᵢ·θ)
 *
 * θ holds `width` vectors (b, w) side by side, for the design's centred rows z. With a vector for
 * each class, a quadratic loss is summed over the classes, and the logistic loss is the softmax's.
 */
#ifndef LC_PROBLEM_PROBLEM_H
#define LC_PROBLEM_PROBLEM_H

#include "linalg/design.h"
#include "problem/loss.h"

typedef struct {
    double l1, l2;
} lc_penalty;

typedef struct {
    const lc_loss *loss;
    lc_penalty penalty;
    double cost; /* C; 1 with no penalty; ∞ for the hard margin */

    double shrinkage; /* of lda's covariance */

    lc_design design;
    size_t width; /* 1 for two classes, else one for each class */
    size_t size;  /* of θ */

    const lc_sign *t;      /* for each row, where the width is 1 */
    const uint16_t *label; /* each row's class, where it is not */
    const double *weight;  /* positive; NULL where all are 1 */
    double mass;           /* Σ weight */

    /* The user's uncentred problem has the bias b − offset·θ, and the centre `origin`. Where
     * this is that problem already, `offset` may be NULL. */
    const double *offset, *origin;
} lc_problem;

static inline double lc_weight(const lc_problem *problem, size_t row) {
    return problem->weight ? problem->weight[row] : 1;
}

/* Row i's C. */
static inline double lc_cap(const lc_problem *problem, size_t row) {
    return problem->cost * lc_weight(problem, row);
}

/* Of two classes, 1 is the positive. */
static inline size_t lc_class_of(const lc_problem *problem, size_t row) {
    return problem->width > 1 ? problem->label[row] : problem->t[row] > 0;
}

/* Least squares' ±1, for score k. */
static inline double lc_target_of(const lc_problem *problem, size_t row, size_t k) {
    return lc_class_of(problem, row) == (problem->width > 1 ? k : 1) ? 1 : -1;
}

static inline bool lc_is_penalised(const lc_problem *problem) {
    return problem->penalty.l1 + problem->penalty.l2 > 0;
}

static inline bool lc_is_quadratic(const lc_problem *problem) {
    return problem->loss->family == LC_QUADRATIC;
}

static inline bool lc_is_softmax(const lc_problem *problem) {
    return problem->loss->family == LC_SMOOTH && problem->width > 1;
}

static inline bool lc_may_be_separated(const lc_problem *problem) {
    return problem->loss->asymptotic && !lc_is_penalised(problem);
}

static inline bool lc_is_bias(const lc_problem *problem, size_t j) {
    return j == 0 || (problem->width > 1 && j % problem->design.cols == 0);
}

/* With so many rows for each weight, one row in LC_THINNING says nearly all that there is to say.
 */
enum { LC_THINNING = 16 };
bool lc_is_very_tall(const lc_problem *problem);

/* The same problem on `count` of its rows. False without memory. */
bool lc_problem_subset(const lc_problem *problem, const size_t *rows, size_t count,
                       lc_problem *subset, lc_pool *pool);

/* The same on one row in LC_THINNING, with the cost raised so that they stand for all. */
bool lc_problem_thin(const lc_problem *problem, lc_problem *thin, lc_pool *pool);

/* The same problem on the features as the user posed them, with no centring. Without memory the
 * pool is left failed. */
lc_problem lc_problem_uncentred(const lc_problem *problem, lc_pool *pool);

/* Converts θ to the uncentred problem's (sign −1) or back (+1). */
void lc_shift_bias(const lc_problem *problem, double sign, double *theta);

/* A bound on the scores that v gives. */
double lc_largest_score(const lc_problem *problem, const double *v);

#endif
