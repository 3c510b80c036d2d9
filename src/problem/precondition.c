#include "problem/precondition.h"

#include <math.h>
#include <stdatomic.h>

#include "base/threads.h"
#include "linalg/cholesky.h"
#include "linalg/vector.h"

enum {
    LARGEST_BLOCKS = 1 << 25,
    ROWS_PER_COLUMN = 6,
    THREADED_CELLS = 1 << 17,
    CLASSES_PER_THREAD = 16,
    CLASSES_AT_ONCE = 64
};

static const double UNSEEN_SHARE = 0.02;

/* Within this factor of C, the curvatures change too little to repay a new sample. */
static const double NEIGHBOURING_COSTS = 4;

size_t lc_usual_sample(const lc_problem *problem) {
    const lc_design *design = &problem->design;
    /* Where rows abound, a larger sample is still cheaper than the passes that it saves. */
    const size_t ample = lc_min(design->rows / 16, 2000 * design->cols);
    return lc_min(design->rows, lc_max(lc_max(1000, ROWS_PER_COLUMN * design->cols), ample));
}

static bool factor_pays(const lc_design *design, size_t blocks, size_t sample_size) {
    const double p = (double)design->cols;
    const double pass = (double)design->rows * lc_design_row_length(design);
    return (double)blocks * p * p <= LARGEST_BLOCKS &&
           ((double)sample_size + p) * p * p <= fmax(1e8, 3000 * pass);
}

bool lc_usual_sample_is_factored(const lc_problem *problem) {
    return factor_pays(&problem->design, lc_is_softmax(problem) ? problem->width : 1,
                       lc_usual_sample(problem));
}

double lc_usual_sample_work(const lc_problem *problem) {
    lc_problem block = *problem; /* of one class, on the sample, and square */
    block.width = 1;
    block.design.rows = lc_usual_sample(problem);
    block.penalty.l2 = 1;
    return (double)(lc_is_softmax(problem) ? problem->width : 1) * lc_hessian_work(&block);
}

bool lc_preconditioner_prepare(lc_preconditioner *m, const lc_problem *problem, size_t sample_size,
                               lc_pool *pool) {
    const lc_design *design = &problem->design;
    const size_t p = design->cols, blocks = lc_is_softmax(problem) ? problem->width : 1;
    const bool factored = sample_size && factor_pays(design, blocks, sample_size);
    const size_t rows = factored ? blocks * (sample_size + 1) : design->rows;
    *m = (lc_preconditioner){.problem = problem,
                             .block_count = blocks,
                             .sample_size = sample_size,
                             .factored = factored,
                             .blocks = LC_NEW(pool, double, blocks *p *(factored ? p : 2)),
                             .row_weights = LC_NEW(pool, double, rows),
                             .floor = LC_NEW(pool, double, p),
                             .sample = LC_NEW(pool, size_t, factored ? rows : 0),
                             .draws = LC_NEW(pool, lc_sampling, blocks)};
    return !pool->failed;
}

typedef struct {
    const lc_preconditioner *m;
    const lc_hessian *hessian;
    size_t shares; /* of the classes, among the threads */
} drawing;

/* lc_row_curvature, of `count` classes from `first` on. */
static inline void curvatures(const lc_hessian *h, size_t row, size_t first, size_t count,
                              double *curvature) {
    if (!lc_is_softmax(h->problem)) {
        *curvature = lc_row_curvature(h, row, 0);
        return;
    }
    const double *p = h->curvature + row * h->problem->width + first;
    const double weight = lc_weight(h->problem, row);
#pragma omp simd
    for (size_t k = 0; k < count; k++)
        curvature[k] = weight * p[k] * (1 - p[k]);
}

/* Systematic sampling, for many classes at once: a row is taken each time the running sum of
 * curvatures passes another `share`, and then stands for that much. */
static void draw_samples(void *context, size_t index, size_t worker) {
    (void)worker;
    const drawing *job = context;
    const lc_preconditioner *m = job->m;
    const lc_hessian *h = job->hessian;
    const lc_design *design = &m->problem->design;
    const size_t wanted = m->sample_size, first = m->block_count * index / job->shares,
                 end = m->block_count * (index + 1) / job->shares;
    lc_sampling *draws = m->draws;
    for (size_t from = first; from < end; from += CLASSES_AT_ONCE) {
        const size_t classes = lc_min(CLASSES_AT_ONCE, end - from);
        double curvature[CLASSES_AT_ONCE] = {0}, share[CLASSES_AT_ONCE] = {0};
        double running[CLASSES_AT_ONCE];
        for (size_t i = 0; wanted < design->rows && i < design->rows; i++) {
            curvatures(h, i, from, classes, curvature);
#pragma omp simd
            for (size_t k = 0; k < classes; k++)
                share[k] += curvature[k];
        }
        for (size_t k = 0; k < classes; k++) {
            share[k] /= (double)wanted;
            running[k] = share[k] / 2;
            draws[from + k] = (lc_sampling){.share = share[k]};
        }
        for (size_t i = 0; i < design->rows; i++) {
            curvatures(h, i, from, classes, curvature);
            for (size_t k = 0; k < classes; k++) {
                running[k] += curvature[k] < share[k] ? curvature[k] : share[k];
                if (running[k] >= share[k] && draws[from + k].count < wanted) {
                    const size_t place = (from + k) * (wanted + 1) + draws[from + k].count++;
                    m->sample[place] = lc_design_source(design, i);
                    m->row_weights[place] = lc_larger(share[k], curvature[k]);
                    running[k] -= share[k];
                }
            }
        }
    }
}

static void factor_with_ridge(const lc_preconditioner *m, size_t k, size_t threads) {
    const size_t p = m->problem->design.cols;
    double *block = m->blocks + k * p * p;
    for (size_t j = 1; j < p; j++)
        block[j * p + j] += lc_ridge(m->problem);
    lc_cholesky_within(p, block, m->floor, threads, NULL);
}

bool lc_preconditioner_recall(lc_preconditioner *m) {
    const size_t p = m->problem->design.cols;
    if (!m->kept || !(fabs(log(m->problem->cost / m->kept->cost)) <= log(NEIGHBOURING_COSTS)))
        return false;
    lc_copy(p * p, m->kept->matrix, m->blocks);
    factor_with_ridge(m, 0, m->problem->design.threads);
    return true;
}

typedef struct {
    const lc_preconditioner *m;
    atomic_bool failed;
} factoring;

static void factor_sample(void *context, size_t k, size_t worker) {
    (void)worker;
    factoring *f = context;
    const lc_preconditioner *m = f->m;
    lc_design sample = m->problem->design;
    const size_t p = sample.cols, first = k * (m->sample_size + 1);
    const double share = m->draws[k].share;
    sample.pick = m->sample + first;
    sample.rows = m->draws[k].count;
    sample.threads = lc_max(1, sample.threads / m->block_count);
    const lc_weighted_design weighted = {&sample, m->row_weights + first};
    const lc_rows rows = lc_weighted_rows(&weighted);
    double *block = m->blocks + k * p * p;
    lc_zero(p * p, block);
    if (f->failed || !lc_gram_add_roughly(&rows, 1, block)) {
        f->failed = true;
        return;
    }
    for (size_t j = 0; j < p; j++) {
        /* The sample may have missed the few rows where a feature is large. Too little curvature
         * would send its weight far astray, so it is lent some of one such row's. */
        const double unseen =
            share * fmin(UNSEEN_SHARE * sample.reach[j] * sample.reach[j],
                         (double)m->sample_size * sample.spread[j] * sample.spread[j]);
        double *diagonal = block + j * p + j;
        *diagonal += LC_ROUGH_DAMPING * *diagonal + unseen;
    }
    if (m->kept) {
        lc_copy(p * p, block, m->kept->matrix);
        m->kept->cost = m->problem->cost;
    }
    factor_with_ridge(m, k, sample.threads);
}

static void measure_diagonal(lc_preconditioner *m, const lc_hessian *h, size_t k) {
    const lc_design *design = &m->problem->design;
    double *mean = m->blocks + 2 * k * design->cols, *inverse = mean + design->cols;
    for (size_t i = 0; i < design->rows; i++)
        m->row_weights[i] = lc_row_curvature(h, i, k);
    if (design->x->start) {
        lc_design_moments(design, m->row_weights, mean, inverse);
    } else { /* a dense column is centred and has all the rows, so their mean curvature serves */
        lc_zero(design->cols, mean);
        for (size_t i = 0; i < design->rows; i++)
            mean[0] += m->row_weights[i];
        for (size_t j = 1; j < design->cols; j++)
            inverse[j] = mean[0] * design->spread[j] * design->spread[j];
    }
    const double mass = mean[0];
    for (size_t j = 1; j < design->cols; j++) {
        mean[j] /= mass;
        const double variance = fmax(inverse[j] - mass * mean[j] * mean[j], 1e-12 * inverse[j]);
        const double diagonal = variance + lc_ridge(m->problem);
        inverse[j] = diagonal > 0 ? 1 / diagonal : 0;
    }
    inverse[0] = 1 / mass;
}

static bool factor_samples(const lc_preconditioner *m, const lc_hessian *h) {
    const lc_design *design = &m->problem->design;
    drawing job = {m, h, lc_max(1, lc_min(design->threads, m->block_count / CLASSES_PER_THREAD))};
    lc_parallel(job.shares, job.shares, draw_samples, &job);
    for (size_t k = 0; k < m->block_count; k++)
        *lc_design_rows_read(design) += (double)m->draws[k].count;
    factoring f = {m, false};
    lc_parallel(design->threads, m->block_count, factor_sample, &f);
    return !f.failed;
}

/* As they are at θ = 0, where one block serves for all. */
static bool classes_are_alike(const lc_preconditioner *m, const double *curvature) {
    for (size_t at = 1; m->block_count > 1 && at < m->problem->design.rows * m->block_count; at++)
        if (curvature[at] != curvature[0])
            return false;
    return true;
}

bool lc_preconditioner_update(lc_preconditioner *m, const double *curvature) {
    const lc_hessian h = {m->problem, curvature};
    const lc_design *design = &m->problem->design;
    const size_t cells = design->cols * (m->factored ? design->cols : 2);
    lc_preconditioner distinct = *m;
    distinct.block_count = classes_are_alike(m, curvature) ? 1 : m->block_count;
    if (m->factored && !factor_samples(&distinct, &h))
        return false;
    for (size_t k = 0; !m->factored && k < distinct.block_count && !lc_overdue(design->deadline);
         k++)
        measure_diagonal(m, &h, k);
    for (size_t k = distinct.block_count; k < m->block_count; k++)
        lc_copy(cells, m->blocks, m->blocks + k * cells);
    return m->factored || !lc_overdue(design->deadline);
}

void lc_solve_diagonal(size_t p, const double *mean, const double *inverse, double *v) {
    const double bias = v[0];
#pragma omp simd
    for (size_t j = 1; j < p; j++)
        v[j] = (v[j] - mean[j] * bias) * inverse[j];
    v[0] = bias * inverse[0] - lc_dot(p - 1, mean + 1, v + 1);
}

typedef struct {
    const lc_preconditioner *m;
    double *v;
} solving;

static void solve_block(void *context, size_t k, size_t worker) {
    (void)worker;
    const solving *s = context;
    const size_t p = s->m->problem->design.cols, block = k % s->m->block_count;
    const double *blocks = s->m->blocks;
    if (s->m->factored)
        lc_cholesky_solve(p, blocks + block * p * p, s->v + k * p);
    else
        lc_solve_diagonal(p, blocks + 2 * block * p, blocks + (2 * block + 1) * p, s->v + k * p);
}

void lc_precondition(const void *preconditioner, const double *v, double *out) {
    const lc_preconditioner *m = preconditioner;
    const lc_problem *problem = m->problem;
    const size_t p = problem->design.cols;
    lc_copy(problem->size, v, out);
    lc_scale(problem->size, 1 / problem->cost, out);
    lc_parallel(m->factored && problem->size * p >= THREADED_CELLS ? problem->design.threads : 1,
                problem->width, solve_block, &(solving){m, out});
    /* The softmax ignores what all classes share, which the blocks cannot know. */
    if (lc_is_softmax(problem))
        lc_subtract_mean(problem->width, p, out);
}
