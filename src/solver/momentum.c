#include "solver/momentum.h"

#include <math.h>

#include "linalg/vector.h"

/* Sweeps that leave less than this share of the gap need no push, and one would throw them off. */
static const double BRISK_PACE = 0.5;

bool lc_momentum_prepare(lc_momentum *m, const lc_run *run) {
    const lc_design *design = &run->problem->design;
    *m = (lc_momentum){lc_pool_copy(run->pool, run->lambda, design->rows, sizeof *run->lambda),
                       lc_pool_copy(run->pool, run->theta, design->cols, sizeof *run->theta),
                       LC_NEW(run->pool, double, design->rows), .last_gap = INFINITY,
                       .gap_to_beat = INFINITY};
    return !run->pool->failed;
}

/* Whether the sweep went back on the push before it. */
static bool has_overshot(const lc_momentum *m, const double *lambda, const size_t *rows,
                         size_t count) {
    double agreement = 0;
    for (size_t k = 0; k < count; k++) {
        const size_t i = rows[k];
        agreement += (lambda[i] - m->lambda[i] - m->pushed[i]) * m->pushed[i];
    }
    return agreement < 0;
}

/* Among few rows, a run of pushes can set b swinging. So each run that ends on no new lowest gap
 * doubles the pause before the next, and in the end the plain sweeps prevail. */
static void count_pushes(lc_momentum *m, bool overshot, double gap) {
    if (overshot) {
        m->pause = gap < m->gap_to_beat ? m->pause : 2 * m->pause + 1;
        m->pushes = m->rested = 0;
    } else if (m->pushes || (m->rested++ >= m->pause && gap > BRISK_PACE * m->last_gap)) {
        m->gap_to_beat = m->pushes++ ? m->gap_to_beat : fmin(m->gap_to_beat, gap);
    }
    m->last_gap = gap;
}

void lc_momentum_push(lc_momentum *m, lc_run *run, const size_t *rows, size_t count, double gap,
                      lc_dual_sums *sums) {
    const lc_problem *problem = run->problem;
    double *lambda = run->lambda, *theta = run->theta;
    count_pushes(m, m->pushes && has_overshot(m, lambda, rows, count), gap);
    const double share = (double)m->pushes / ((double)m->pushes + 3), bias = theta[0];
#pragma omp simd
    for (size_t j = 1; j < problem->size; j++) {
        const double now = theta[j];
        theta[j] += share * (now - m->theta[j]);
        m->theta[j] = now;
    }
    lc_dual_sums moved = *sums;
    for (size_t k = 0; k < count; k++) {
        const size_t i = rows[k];
        const double now = lambda[i], wanted = now + share * (now - m->lambda[i]);
        m->lambda[i] = now;
        lambda[i] = lc_clip(wanted, 0, lc_cap(problem, i));
        m->pushed[i] = lambda[i] - now;
        moved.mass += m->pushed[i];
        moved.imbalance += m->pushed[i] * problem->t[i];
        if (lambda[i] != wanted) /* w has gone all the way, so a row that has not is taken back */
            lc_design_add(&problem->design, i, (lambda[i] - wanted) * problem->t[i], theta);
    }
    theta[0] = bias;
    *sums = moved;
}
