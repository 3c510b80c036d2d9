/* The proximal Newton method, for a penalty with ‖w‖₁ in it: the lasso and the elastic net.
 *
 * The smooth terms are replaced by their parabola at θ and ‖w‖₁ is kept, which makes a lasso. That
 * is solved face by face: with every weight's sign fixed, ‖w‖₁ is linear, and one linear system
 * minimises over the weights that are not zero. A weight that would change sign stops at exactly
 * zero; one at zero is released when its gradient exceeds l1. Steps are damped for as long
 * as they overshoot. */
#include <math.h>

#include "linalg/vector.h"
#include "solver/face_system.h"
#include "solver/prox_step.h"

/* A step that leaves more than this share of the slope suggests that the Hessian is out of date. */
static const double SLOW = 0.15;

/* Where a step lowers the objective by less than this share, the parabola ought to be exact. */
static const double NEAR_OPTIMUM = 1e-7;

enum { MOST_FACES = 200, MOST_HALVINGS = 2, FEWEST_RELEASED = 16 };

typedef struct {
    const lc_problem *problem;
    lc_descent descent;
    lc_face_system system;
    double *x, *g; /* the lasso's point, and the parabola's gradient there */
    double *sign;  /* of each weight on the face, else 0; 1 for a bias */
    double *slope, *step, *move, *product;
    bool slow;
    bool settled; /* no zero asks for release */
} prox_newton;

static bool set(void *state, lc_run *run) {
    prox_newton *s = state;
    s->problem = run->problem;
    double **vectors[] = {&s->x, &s->g, &s->sign, &s->slope, &s->step, &s->move, &s->product};
    for (size_t v = 0; v < LC_COUNT(vectors); v++)
        *vectors[v] = LC_NEW(run->pool, double, s->problem->size);
    return lc_descent_prepare(&s->descent, run) &&
           lc_face_system_prepare(&s->system, &s->descent.hessian, s->sign, run);
}

/* The gain that earns a zero its release. A face with as many weights as there are rows would be
 * singular, so only so many are released at once. */
static double least_gain(const prox_newton *s, const double *gain, double best, size_t held) {
    const size_t most = lc_max(lc_max(FEWEST_RELEASED, held / 2), s->problem->design.rows / 4);
    double threshold = best;
    for (int halvings = 0; halvings < 30; halvings++) {
        size_t count = 0;
        for (size_t j = 0; j < s->problem->size; j++)
            count += s->sign[j] == 0 && gain[j] >= threshold / 2;
        if (count > most)
            break;
        threshold /= 2;
    }
    return threshold;
}

/* ---- Shifting one feature's weights for all the classes changes none of softmax's probabilities.
 * So a face with them all is singular, unless a ridge holds them. ---- */

static bool may_shift(const lc_problem *problem) {
    return lc_is_softmax(problem) && problem->penalty.l2 == 0;
}

/* Shifts until a median is 0, which is where ‖w‖₁ is least. */
static void zero_a_median(size_t classes, size_t stride, double *w) {
    for (;;) {
        size_t above = 0, below = 0;
        double next_above = INFINITY, next_below = -INFINITY;
        for (size_t k = 0; k < classes; k++) {
            const double weight = w[k * stride];
            above += weight > 0;
            below += weight < 0;
            next_above = weight > 0 ? fmin(next_above, weight) : next_above;
            next_below = weight < 0 ? fmax(next_below, weight) : next_below;
        }
        if (2 * lc_max(above, below) <= classes && above + below < classes)
            return;
        for (size_t k = 0; k < classes; k++)
            w[k * stride] -= above > below ? next_above : next_below;
    }
}

/* Of a feature whose zeros were all released, the one with the least gain stays. */
static void hold_one_zero(prox_newton *s, size_t feature, const double *gain) {
    size_t held = 0;
    for (size_t j = feature; j < s->problem->size; j += s->problem->design.cols) {
        if (s->sign[j] == 0)
            return;
        held = s->x[j] == 0 && (!held || gain[j] < gain[held]) ? j : held;
    }
    if (held)
        s->sign[held] = s->slope[held] = 0;
}

/* The face is the weights that are not zero and, once those have nearly settled, the zeros that
 * gain most by moving. Returns how much all the weights have to gain, each on its own. */
static double choose_face(prox_newton *s) {
    const lc_problem *problem = s->problem;
    const double *diagonal = s->system.diagonal;
    double *gain = s->product, on_face = 0, off_face = 0, best = 0;
    size_t held = 0;
    for (size_t j = 1; may_shift(problem) && j < problem->design.cols; j++)
        zero_a_median(problem->width, problem->design.cols, s->x + j);
    for (size_t j = 0; j < problem->size; j++) {
        s->slope[j] = lc_subgradient(problem, s->g, s->x, j);
        s->sign[j] = lc_is_bias(problem, j) ? 1 : (s->x[j] > 0) - (s->x[j] < 0);
        gain[j] = diagonal[j] > 0 ? s->slope[j] * s->slope[j] / diagonal[j] : 0;
        *(s->sign[j] != 0 ? &on_face : &off_face) += gain[j];
        held += s->sign[j] != 0;
        best = s->sign[j] == 0 ? lc_larger(best, gain[j]) : best;
    }
    const double threshold = off_face > on_face / 10 ? least_gain(s, gain, best, held) : INFINITY;
    for (size_t j = 0; j < problem->size; j++) {
        if (s->sign[j] == 0 && gain[j] >= threshold)
            s->sign[j] = s->slope[j] > 0 ? -1 : 1;
        s->slope[j] = s->sign[j] != 0 ? s->slope[j] : 0;
    }
    for (size_t j = 1; may_shift(problem) && j < problem->design.cols; j++)
        hold_one_zero(s, j, gain);
    s->settled = off_face == 0;
    return on_face + off_face;
}

/* How far along the step weight j is zero. */
static double crossing(const prox_newton *s, size_t j) {
    const bool crosses = !lc_is_bias(s->problem, j) && s->step[j] * s->sign[j] < 0;
    return crosses ? -s->x[j] / s->step[j] : INFINITY;
}

/* Goes `length` along the step, with weights stopping at zero, if that lowers the lasso. */
static bool try_step(prox_newton *s, double length) {
    const size_t n = s->problem->size;
    for (size_t j = 0; j < n; j++)
        s->move[j] = crossing(s, j) <= length ? -s->x[j] : length * s->step[j];
    lc_face_system_multiply(&s->system, s->move, s->product);
    if (!(lc_dot(n, s->move, s->slope) + lc_dot(n, s->move, s->product) / 2 < 0))
        return false;
    lc_axpy(n, 1, s->move, s->x);
    lc_axpy(n, 1, s->product, s->g);
    return true;
}

/* Where few rows have any curvature, the face is all but singular. Its step is then so long that
 * many weights cross zero, and undamped it would end at the first of them. */
static bool overshoots(const prox_newton *s) {
    size_t held = 0, crossed = 0;
    for (size_t j = 0; j < s->problem->size; j++) {
        held += s->x[j] != 0;
        crossed += s->x[j] != 0 && crossing(s, j) < 1;
    }
    return crossed > held / 10;
}

/* Only differences of softmax's biases matter. Left to rounding, their sum would drift so far that
 * the scores lost their digits. */
static void centre_biases(const lc_problem *problem, double *step) {
    double sum = 0;
    for (size_t j = 0; j < problem->size; j += problem->design.cols)
        sum += step[j];
    for (size_t j = 0; j < problem->size; j += problem->design.cols)
        step[j] -= sum / (double)problem->width;
}

/* Aims to leave `share` of the gain, but on a face that will change, digits would be wasted. False
 * where it can make no progress. */
static bool move_on_face(prox_newton *s, const lc_run *run, double share) {
    const size_t n = s->problem->size;
    const double residual = fmax(sqrt(share / 2), s->settled ? 0 : 0.1);
    while (!lc_run_must_stop(run)) {
        lc_face_system_solve(&s->system, s->slope, residual, s->step);
        if (lc_is_softmax(s->problem))
            centre_biases(s->problem, s->step);
        const bool whole = try_step(s, 1);
        lc_face_system_damp(&s->system, !whole && overshoots(s));
        if (whole)
            return true;
        double first = 1;
        for (size_t j = 0; j < n; j++)
            first = fmin(first, crossing(s, j));
        for (int k = 1; k <= MOST_HALVINGS && ldexp(1, -k) > first; k++)
            if (try_step(s, ldexp(1, -k)))
                return true;
        if (first > 0)
            return try_step(s, first);
        for (size_t j = 0; j < n; j++) /* those released weights would go the wrong way */
            if (crossing(s, j) == 0)
                s->sign[j] = s->slope[j] = 0;
    }
    return false;
}

static lc_step iterate(void *state, lc_run *run) {
    prox_newton *s = state;
    const lc_problem *problem = s->problem;
    const size_t n = problem->size;
    const double slope_before = run->gradient_norm;
    const bool stuck = s->slow && s->descent.fall < NEAR_OPTIMUM * run->objective;
    const bool was_lazy = s->system.lazy;
    if (!lc_face_system_measure(&s->system, run->memo, s->slow, stuck))
        return LC_GAVE_UP;
    if (was_lazy && !s->system.lazy) /* a rough Hessian's stall says nothing of the exact one */
        s->descent.fall = INFINITY;

    lc_copy(n, run->theta, s->x);
    lc_copy(n, s->descent.gradient, s->g);
    for (size_t j = 0; j < n; j++) /* with no curvature, as on a constant column, ‖w‖₁ decides */
        if (s->system.diagonal[j] == 0 && !lc_is_bias(problem, j) &&
            fabs(s->g[j]) <= problem->penalty.l1)
            s->x[j] = 0;
    double left = choose_face(s);
    const double enough = lc_gain_to_leave(run, left);
    for (size_t face = 0; face < MOST_FACES && left > enough && move_on_face(s, run, enough / left);
         face++) {
        left = choose_face(s);
        if (lc_face_system_wants_matrix(&s->system))
            break;
    }

    lc_step step = lc_prox_step(&s->descent, run, s->x, s->system.lazy);
    s->slow = run->gradient_norm > SLOW * slope_before;
    if (step == LC_STOPPED && s->system.lazy) { /* try again with a better Hessian */
        s->system.lazy = false;
        s->descent.fall = INFINITY;
        step = LC_STEPPED;
    }
    return step;
}

const lc_solver lc_prox_newton = {.name = "prox-newton",
                                  .losses = 1 << LC_QUADRATIC | 1 << LC_SMOOTH,
                                  .solves = LC_SOLVES_LASSO,
                                  .polishes = true,
                                  .max_iter = 300,
                                  .state_size = sizeof(prox_newton),
                                  .set = set,
                                  .iterate = iterate};
