/* Newton's method, which for logistic regression is iteratively reweighted least squares (IRLS).
 * (Bishop, Pattern Recognition and Machine Learning, section 4.3.3; Boyd and Vandenberghe, Convex
 * Optimization, section 9.5.)
 *
 * Z has a row (1, x) for each row of the data, θ = (b, w), and the classes are t = ±1.
 * The objective is E(θ) = ½‖w‖² + C Σ ℓ(tᵢyᵢ), with the scores y = Zθ. Without a penalty, drop the
 * terms in w and I, and take C = 1. Its gradient and Hessian are
 *
 *     g = w + C Z'e,    eᵢ = ∂ℓ/∂yᵢ,    for logistic regression pᵢ − (1 or 0), with pᵢ = σ(yᵢ);
 *     H = I + C Z'DZ,   Dᵢᵢ = ∂²ℓ/∂yᵢ², for logistic regression pᵢ (1 − pᵢ).
 *
 * The bias is not penalised, so w and I have a 0 in its place.
 *
 * Each iteration
 *
 *  1. forms H, and factors it;
 *  2. solves H Δ = −g, which leads to the bottom of the parabola that g and H describe;
 *  3. moves to θ + Δ. Far from the optimum the parabola misleads, so a line search halves Δ until E
 *     falls enough.
 *
 * Without a penalty, step 2 is Z'DZ Δ = −Z'e: the normal equations of a least squares fit to the
 * targets −eᵢ / Dᵢᵢ, with the row weights Dᵢᵢ. Those change at every step: hence IRLS. */
#include "linalg/vector.h"
#include "solver/descent.h"

/* Above this work, QR is too slow to use while damped steps still make progress. */
static const double QR_WORK = 1e9, DAMPED_GAP = 1e-10;

typedef struct {
    lc_descent descent; /* holds g and D at θ, and Δ */
    lc_factor factor;
    lc_factor_method method;
} newton;

/* Step 1. Forms H / C = Z'DZ + I / C, and factors it as R'R. With fewer rows than weights and no
 * penalty, or where H is too ill-conditioned for Cholesky's method, R comes from a QR of √D Z
 * instead. */
static bool factor_hessian(newton *s) {
    lc_pool pool = {0};
    lc_factor_input h = lc_hessian_input(&s->descent.hessian, &pool); /* has I / C as its ridge */
    const lc_rows *root_d_z = &h.a; /* row i is √Dᵢᵢ (1, xᵢ) */
    const size_t p = root_d_z->cols;
    bool ok = !pool.failed;
    if (ok && root_d_z->rows >= p) {
        double *z_d_z = LC_NEW(&pool, double, p *p);
        ok = z_d_z && lc_gram_add(root_d_z, 1, z_d_z); /* (√D Z)'(√D Z) */
        h.gram = z_d_z;
    }
    ok = ok && lc_factor_compute(&s->factor, &h, s->method);
    lc_pool_free(&pool);
    return ok;
}

static lc_step take_step(newton *s, lc_run *run) {
    const lc_problem *problem = run->problem;
    const double *g = s->descent.gradient;
    double *delta = s->descent.direction;
    if (!factor_hessian(s))
        return LC_GAVE_UP;

    /* Step 2: R'R Δ = −g / C */
    lc_copy(problem->size, g, delta);
    lc_scale(problem->size, -1 / problem->cost, delta);
    lc_factor_solve(&s->factor, delta);

    /* The squared Newton decrement g'H⁻¹g is about twice what is left to gain. */
    const double decrement = fmax(0, -lc_dot(problem->size, g, delta));

    /* Step 3: θ ← θ + Δ, or a half, a quarter, … of it; then g and D at the new θ. */
    const lc_step step = lc_descend(&s->descent, run, decrement);
    run->gap = decrement / lc_gap_scale(problem, run->objective);

    /* Where D has underflowed to 0, H is blind to a direction in which E may still fall. */
    const bool tall = problem->design.rows >= problem->design.cols;
    return step == LC_STOPPED && tall ? lc_descend_where_flat(&s->descent, run, &s->factor) : step;
}

/* LC_BY_EITHER is the method as above: Cholesky, or QR where that is unsafe. A large problem starts
 * with a slightly heavier diagonal, which never needs QR, and drops it near the optimum. */
static lc_step iterate(void *state, lc_run *run) {
    newton *s = state;
    if (s->method == LC_BY_EITHER)
        return take_step(s, run);
    const lc_step step = run->gap < DAMPED_GAP ? LC_STOPPED : take_step(s, run);
    if (step != LC_STOPPED)
        return step;
    s->method = LC_BY_EITHER;
    s->descent.fall = INFINITY;
    return take_step(s, run);
}

static bool set(void *state, lc_run *run) {
    newton *s = state;
    const lc_problem *problem = run->problem;
    const bool large = lc_hessian_work(problem) > QR_WORK && problem->design.rows > problem->size;
    s->method = large ? LC_BY_DAMPED_CHOLESKY : LC_BY_EITHER;
    return lc_descent_prepare(&s->descent, run);
}

static void finish(void *state, lc_run *run) {
    (void)run;
    lc_factor_free(&((newton *)state)->factor);
}

const lc_solver lc_newton = {.name = "newton",
                             .losses = 1 << LC_SMOOTH,
                             .solves = LC_SOLVES_SMOOTH,
                             .polishes = true,
                             .max_iter = 300,
                             .fits = lc_hessian_fits,
                             .state_size = sizeof(newton),
                             .set = set,
                             .iterate = iterate,
                             .finish = finish};
