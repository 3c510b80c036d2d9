/* The duality gap. Let β̂ be β made feasible for the dual, a = tβ̂ / C, and m = t y. Then
 *
 *     primal − dual = ½ (β − β̂)'K(β − β̂) + Σ C (ℓ(m) + ℓ*(−a) + a m).
 *
 * Each row's mismatch is ≥ 0, and is written here so that nothing cancels however large C is:
 *
 *     hinge           a max(0, m − 1) + (1 − a) max(0, 1 − m)
 *     squared hinge   (max(0, 1 − m) − a/2)² + a max(0, m − 1)
 *     squared         ½ (1 − m − a)²
 *     logistic        the divergence of the dual's probabilities from the model's. */
#include "kernel/check.h"

#include <float.h>

#include "linalg/vector.h"

/* The rounding in a score, relative to the sum of its terms' sizes. */
static const double SCORE_NOISE = 8 * DBL_EPSILON;

/* Rounding excuses no more of a margin than this. Beyond it the scores are not worth a certificate.
 */
static const double MOST_EXCUSED = 1e-6;

/* A ray is found in double precision, so its ‖w‖² vanishes no further than 64 bits can show, even
 * where long double has more. */
static const double RAY_PRECISION = 0x1p-63;

typedef struct {
    const lc_kernel_problem *problem;
    size_t n, width;
    const double *beta, *bias, *f;
    const double *dual; /* β̂ */
} answer;

typedef struct {
    long double loss, mismatch;
    double least_margin; /* of a hard margin */
    lc_kkt kkt;
} sums;

double lc_kernel_margin_noise(const lc_kernel_problem *problem, size_t row, double mass,
                              double bias) {
    return fmin(MOST_EXCUSED, SCORE_NOISE * (problem->length[row] * mass + fabs(bias) + 1));
}

/* ---- A feasible point of the dual ---- */

/* Clips each tβ to its range, and scales the heavier class down to the other's sum. */
static void balance_two(const lc_kernel_problem *problem, double *dual) {
    const lc_problem *posed = problem->posed;
    long double mass[2] = {0, 0};
    for (size_t i = 0; i < problem->points.count; i++) {
        const double cap = problem->loss == LC_DUAL_SQUARED_HINGE ? INFINITY : lc_cap(posed, i);
        const double lambda = lc_clip(posed->t[i] * dual[i], 0, cap);
        dual[i] = posed->t[i] * lambda;
        mass[posed->t[i] > 0] += lambda;
    }
    const bool heavier = mass[1] > mass[0];
    for (size_t i = 0; mass[heavier] > 0 && i < problem->points.count; i++)
        if ((posed->t[i] > 0) == heavier)
            dual[i] *= (double)(mass[!heavier] / mass[heavier]);
}

/* −β / C is the probability that a row gives to another class, and each class must give as much as
 * it gets. Scaling all down a little leaves room for those that give too little to give more. */
static void balance_many(const lc_kernel_problem *problem, double *dual, lc_pool *pool) {
    const lc_problem *posed = problem->posed;
    const size_t n = problem->points.count, width = posed->width;
    long double *excess = LC_NEW(pool, long double, width), surplus = 0, room = 0;
    double *mass = LC_NEW(pool, double, width);
    for (size_t i = 0; !pool->failed && i < n; i++) {
        const size_t own = posed->label[i];
        double given = 0;
        for (size_t k = 0; k < width; k++)
            given -= dual[k * n + i] = k == own ? 0 : fmin(0, dual[k * n + i]);
        dual[own * n + i] = given;
        for (size_t k = 0; k < width; k++)
            excess[k] += dual[k * n + i] *= given > lc_cap(posed, i) ? lc_cap(posed, i) / given : 1;
        mass[own] += lc_cap(posed, i);
    }
    for (size_t k = 0; !pool->failed && k < width; k++) {
        surplus += fmaxl(0, excess[k]);
        room = fmaxl(room, -excess[k] / mass[k]);
    }
    for (size_t i = 0; surplus > 0 && i < n; i++) {
        const size_t own = posed->label[i];
        const long double gift = fmaxl(0, -excess[own]) * lc_cap(posed, i) / mass[own];
        for (size_t k = 0; k < width; k++) {
            const long double change = k == own ? gift : -gift * fmaxl(0, excess[k]) / surplus;
            dual[k * n + i] = (double)((dual[k * n + i] + change) / (1 + room));
        }
    }
}

static void balance_freely(const lc_kernel_problem *problem, double *dual) {
    const lc_problem *posed = problem->posed;
    const size_t n = problem->points.count;
    for (double *v = dual; v < dual + n * posed->width; v += n) {
        long double sum = 0;
        for (size_t i = 0; i < n; i++)
            sum += v[i];
        for (size_t i = 0; i < n; i++)
            v[i] -= (double)sum * lc_weight(posed, i) / posed->mass;
    }
}

/* ---- The rows' losses and mismatches ---- */

static void sum_margins(const answer *a, sums *s) {
    const lc_problem *posed = a->problem->posed;
    const bool hard = isinf(posed->cost), squared = a->problem->loss == LC_DUAL_SQUARED_HINGE;
    const double mass = lc_dual_mass(a->problem, a->beta);
    for (size_t i = 0; i < a->n; i++) {
        const double excess = posed->t[i] * (a->f[i] + *a->bias) - 1, cap = lc_cap(posed, i);
        const double lambda = posed->t[i] * a->dual[i], shortfall = fmax(0, -excess);
        /* With the squared hinge, a row's own margin is 1 − λ / 2C. */
        const double miss = squared ? excess + lambda / (2 * cap) : excess;
        const double price = miss > 0 || hard || squared ? lambda : cap - lambda;
        s->kkt.complementarity = fmax(s->kkt.complementarity, price * fabs(miss));
        s->kkt.primal = fmax(s->kkt.primal, hard || squared ? -miss : 0);
        const bool excused = fabs(miss) <= lc_kernel_margin_noise(a->problem, i, mass, *a->bias);
        if (squared) {
            const double slack = excused ? lambda / (2 * cap) : shortfall;
            const double error = slack - lambda / (2 * cap);
            s->loss += cap * slack * slack;
            s->mismatch += excused ? 0 : cap * error * error + lambda * fmax(0, excess);
        } else if (!excused) {
            s->loss += hard ? 0 : cap * shortfall;
            s->mismatch += price * fabs(miss);
            s->least_margin = fmin(s->least_margin, hard ? 1 + excess : 1);
        }
    }
}

static void sum_squares(const answer *a, sums *s) {
    for (size_t k = 0; k < a->width; k++)
        for (size_t i = 0; i < a->n; i++) {
            const double cap = lc_cap(a->problem->posed, i);
            const double residual = lc_target(a->problem, i, k) - (a->f[k * a->n + i] + a->bias[k]);
            const double error = residual - a->dual[k * a->n + i] / cap;
            s->loss += cap * residual * residual / 2;
            s->mismatch += cap * error * error / 2;
        }
}

/* q log(q / p) − q + p ≥ 0, given q − p, which is known better than either where they are near 1.
 */
static long double divergence(long double log_p, long double q, long double difference) {
    const long double p = expl(log_p);
    if (q <= 0)
        return p;
    const long double log_ratio =
        fabsl(difference) < p / 2 ? log1pl(difference / p) : logl(q) - log_p;
    return fmaxl(0, q * log_ratio - difference);
}

/* Two classes are a softmax of the scores 0 and y. */
static double class_score(const answer *a, size_t i, size_t k) {
    return a->width > 1 ? a->f[k * a->n + i] + a->bias[k] : k ? a->f[i] + *a->bias : 0;
}

static void sum_divergences(const answer *a, sums *s) {
    const size_t classes = lc_max(2, a->width);
    for (size_t i = 0; i < a->n; i++) {
        const size_t own = lc_class_of(a->problem->posed, i);
        const long double cap = lc_cap(a->problem->posed, i);
        size_t top = 0;
        for (size_t k = 1; k < classes; k++)
            top = class_score(a, i, k) > class_score(a, i, top) ? k : top;
        const long double highest = class_score(a, i, top);
        long double others = 0, p_wrong = 0, q_wrong = 0, mismatch = 0;
        for (size_t k = 0; k < classes; k++)
            others += k == top ? 0 : expl(class_score(a, i, k) - highest);
        const long double log_sum = log1pl(others);
        for (size_t k = 0; k < classes; k++) {
            if (k == own)
                continue;
            const long double log_p = class_score(a, i, k) - highest - log_sum, p = expl(log_p);
            const long double q = fabs(a->dual[a->width > 1 ? k * a->n + i : i]) / cap;
            mismatch += divergence(log_p, q, q - p);
            p_wrong += p;
            q_wrong += q;
        }
        const long double log_own = class_score(a, i, own) - highest - log_sum;
        s->loss -= cap * log_own;
        s->mismatch += cap * (mismatch + divergence(log_own, 1 - q_wrong, p_wrong - q_wrong));
    }
}

static sums sum_rows(const answer *a) {
    sums s = {.least_margin = 1};
    (lc_has_margin(a->problem)             ? sum_margins
     : a->problem->loss == LC_DUAL_SQUARED ? sum_squares
                                           : sum_divergences)(a, &s);
    return s;
}

/* ½‖w‖² */
static double penalty(const answer *a) {
    long double sum = 0;
    for (size_t k = 0; k < a->n * a->width; k++)
        sum += (long double)a->beta[k] * a->f[k];
    return fmax(0, (double)sum / 2);
}

double lc_kernel_objective(const lc_kernel_problem *problem, const double *beta, const double *bias,
                           const double *f) {
    const answer a = {problem, problem->points.count, problem->posed->width, beta, bias, f, beta};
    return penalty(&a) + (double)sum_rows(&a).loss;
}

/* ---- The verdict ---- */

static void report_margin(const answer *a, const sums *s, double tol, lc_verdict *verdict) {
    const lc_problem *posed = a->problem->posed;
    const double mass = lc_dual_mass(a->problem, a->beta), half = penalty(a);
    const bool capped = a->problem->loss == LC_DUAL_HINGE && isfinite(posed->cost);
    long double balance = 0;
    double total = 0, noise = 0, price = 0;
    verdict->kkt = s->kkt;
    for (size_t i = 0; i < a->n; i++) {
        const double lambda = posed->t[i] * a->beta[i], cap = capped ? lc_cap(posed, i) : INFINITY;
        verdict->kkt.dual = fmax(verdict->kkt.dual, fabs(lambda - lc_clip(lambda, 0, cap)));
        balance += a->beta[i];
        total += fabs(lambda);
        noise = fmax(noise, lc_kernel_margin_noise(a->problem, i, mass, *a->bias));
        price = fmax(price, capped ? cap : lambda);
    }
    verdict->kkt.stationarity = fabs((double)balance); /* w = Σ βφ holds by construction */
    const double slack = tol * verdict->objective;
    const bool squared = a->problem->loss == LC_DUAL_SQUARED_HINGE;
    const double miss = noise + (squared ? sqrt(slack / posed->cost) : tol);
    verdict->kkt_allowed = (lc_kkt){.stationarity = (SCORE_NOISE + tol) * total,
                                    .primal = miss,
                                    .complementarity = slack + price * (squared ? miss : noise)};
    verdict->margin = half > SCORE_NOISE * mass * mass ? 1 / sqrt(2 * half) : NAN;
}

lc_verdict lc_kernel_check(const lc_kernel_problem *problem, const double *beta, const double *bias,
                           const double *f, double tol) {
    const size_t n = problem->points.count, width = problem->posed->width;
    lc_verdict verdict = lc_no_verdict();
    lc_pool pool = {0};
    double *dual = lc_pool_copy(&pool, beta, n * width, sizeof *dual);
    if (dual && problem->loss == LC_DUAL_SQUARED)
        balance_freely(problem, dual);
    else if (dual && width == 1)
        balance_two(problem, dual);
    else if (dual)
        balance_many(problem, dual, &pool);

    if (dual && !pool.failed && lc_all_finite(n * width, f) && lc_all_finite(width, bias)) {
        const answer a = {problem, n, width, beta, bias, f, dual};
        const sums s = sum_rows(&a);
        const double half = penalty(&a), least = s.least_margin;
        /* A hard margin that is violated is met by w / least, whose objective is that much higher.
         */
        double gap = (double)s.mismatch + half * (1 / (least * least) - 1);
        for (size_t k = 0; k < width; k++) {
            double distance = 0; /* from w to the dual's own, by the triangle inequality */
            for (size_t i = 0; i < n; i++)
                distance += fabs(beta[k * n + i] - dual[k * n + i]) * problem->length[i];
            gap += distance * distance / 2;
        }
        verdict.objective = half + (double)s.loss;
        verdict.gap = least > 0 && verdict.objective > 0 ? gap / verdict.objective : NAN;
        if (isfinite(problem->posed->cost))
            verdict.gap = fmin(verdict.gap, 1); /* no objective is negative */
        verdict.status = verdict.gap <= tol ? LC_OPTIMAL : LC_LIMIT;
        if (lc_has_margin(problem))
            report_margin(&a, &s, tol, &verdict);
    }
    lc_pool_free(&pool);
    return verdict;
}

/* The means are ‖Σ βφ‖ apart. The Gaussian's φ of distinct rows are independent, however near
 * rounding brings them, so with that kernel only equal rows can conflict. */
bool lc_kernel_proves_infeasible(const lc_kernel_problem *problem, const double *beta,
                                 const lc_deadline *deadline) {
    const lc_kernel *kernel = problem->kernel;
    const lc_points points = problem->points;
    long double square = 0, mass[2] = {0, 0};
    for (size_t i = 0; i < points.count; i++) {
        if (problem->posed->t[i] * beta[i] < 0 || (beta[i] != 0 && lc_overdue(deadline)))
            return false;
        mass[beta[i] > 0] += fabs(beta[i]);
        for (size_t j = 0; beta[i] != 0 && j < points.count; j++) {
            if (beta[j] == 0)
                continue;
            const size_t a = lc_point(points, i), b = lc_point(points, j);
            if (kernel->kind == LC_KERNEL_RBF &&
                lc_kernel_distance(kernel, points.x, a, points.x, b) > 0)
                return false;
            square += lc_kernel_value(kernel, points.x, a, points.x, b) * beta[i] * beta[j];
        }
    }
    const long double size = lc_dual_mass(problem, beta);
    const long double precision =
        kernel->kind == LC_KERNEL_PRECOMPUTED ? DBL_EPSILON : fmaxl(LDBL_EPSILON, RAY_PRECISION);
    return fabsl(mass[0] - 0.5L) + fabsl(mass[1] - 0.5L) <= SCORE_NOISE &&
           square <= 4 * precision * size * size;
}
