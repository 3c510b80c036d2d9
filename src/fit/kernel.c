#include "fit/kernel.h"

#include <string.h>

#include "fit/findings.h"
#include "kernel/solve.h"
#include "linalg/vector.h"
#include "model/kernel.h"

/* A row this close to the margin lies on it. */
static const double NEAR_MARGIN = 1e-9;

typedef struct {
    lc_problem posed;
    double *length;
    double *beta, *bias, *f;
    bool warm; /* they are the last fit's optimum */
} kernel_part;

/* What serves the next fit too, if it has the same kernel. */
typedef struct {
    lc_fit_options options; /* those that it was made for */
    lc_kernel kernel;
    kernel_part *parts;
    lc_kernel_memo memo;
    lc_pool pool;
} kept;

static void forget_values(lc_kernel_memo *memo) {
    lc_pool_free(&memo->pool);
    *memo = (lc_kernel_memo){0};
}

static void release(void *state) {
    kept *k = state;
    forget_values(&k->memo);
    lc_pool_free(&k->pool);
}

static bool same_number(double a, double b) {
    return a == b || (isnan(a) && isnan(b));
}

static kept *recall(const lc_training *training, void **state, const lc_options *options,
                    lc_error *error) {
    kept *k = *state;
    const lc_fit_options *o = &options->fit;
    if (k && k->options.kernel == o->kernel && same_number(k->options.gamma, o->gamma) &&
        same_number(k->options.coef0, o->coef0) && k->options.degree == o->degree &&
        k->options.loss == o->loss && k->options.cache == o->cache)
        return k;
    if (k)
        release(k);
    lc_pool pool = {0};
    kept made = {.options = *o, .parts = LC_NEW(&pool, kernel_part, training->part_count)};
    k = LC_NEW(&pool, kept, 1);
    if (lc_choose_kernel(training, options, &made.kernel, &pool, error) && k) {
        made.pool = pool;
        *k = made;
        return *state = k;
    }
    lc_pool_free(&pool);
    return *state = NULL;
}

/* ---- One part ---- */

static lc_points points_of(const kernel_part *part) {
    const lc_design *design = &part->posed.design;
    return (lc_points){design->x, design->pick, design->rows};
}

static bool pose(const lc_training *training, kept *k, size_t index) {
    kernel_part *part = &k->parts[index];
    if (!part->length && lc_pose(training, index, &part->posed, &k->pool)) {
        const lc_points points = points_of(part);
        part->beta = LC_NEW(&k->pool, double, points.count * part->posed.width);
        part->f = LC_NEW(&k->pool, double, points.count * part->posed.width);
        part->bias = LC_NEW(&k->pool, double, part->posed.width);
        part->length = LC_NEW(&k->pool, double, points.count);
        for (size_t i = 0; part->length && i < points.count; i++) {
            const size_t row = lc_point(points, i);
            const long double square = lc_kernel_value(&k->kernel, points.x, row, points.x, row);
            part->length[i] = sqrt(fmax(0, (double)square));
        }
    }
    return !k->pool.failed;
}

static lc_dual_loss loss_of(const lc_model_type *type, const lc_fit_options *options) {
    const lc_loss *loss = type->losses[options->loss];
    return loss->family == LC_HINGE            ? LC_DUAL_HINGE
           : loss->family == LC_QUADRATIC      ? LC_DUAL_SQUARED
           : type->reports & LC_REPORTS_MARGIN ? LC_DUAL_SQUARED_HINGE
                                               : LC_DUAL_LOGISTIC;
}

/* The last optimum is a start for any C. An SVM's is scaled with C, so that its bounds still hold,
 * but no further than the dual objective rises. */
static void start(kernel_part *part, const lc_kernel_problem *problem, double cost) {
    lc_problem *posed = &part->posed;
    const size_t n = problem->points.count, size = n * posed->width;
    if (!part->warm || isinf(cost) || isinf(posed->cost)) {
        lc_zero(size, part->beta);
        lc_zero(size, part->f);
        lc_zero(posed->width, part->bias);
    } else if (lc_has_margin(problem)) {
        double sum = 0;
        for (size_t i = 0; i < n; i++)
            sum += fabs(part->beta[i]);
        const double ratio = cost / posed->cost;
        const double scale = fmin(ratio, fmax(1, sum / lc_dot(n, part->beta, part->f)));
        for (size_t i = 0; i < n; i++)
            part->beta[i] = scale == ratio
                                ? part->beta[i] / lc_cap(posed, i) * (cost * lc_weight(posed, i))
                                : part->beta[i] * scale;
        lc_scale(n, scale, part->f);
    }
    posed->cost = cost;
}

static void mark_rows(const lc_kernel_solve *solve, lc_part *part, lc_pool *pool) {
    const lc_kernel_problem *problem = &solve->problem;
    const lc_problem *posed = problem->posed;
    const size_t n = problem->points.count;
    const double mass = lc_dual_mass(problem, solve->beta);
    lc_pool scratch = {0};
    double *lambda = LC_NEW(&scratch, double, n), *on_margin = LC_NEW(&scratch, double, n);
    for (size_t i = 0; !scratch.failed && i < n; i++) {
        const double noise = lc_kernel_margin_noise(problem, i, mass, *solve->bias);
        lambda[i] = posed->t[i] * solve->beta[i];
        on_margin[i] = !isnan(solve->verdict.objective) &&
                       fabs(solve->f[i] + *solve->bias - posed->t[i]) <= fmax(NEAR_MARGIN, noise);
    }
    if (scratch.failed) {
        pool->failed = true;
    } else if (solve->verdict.status == LC_INFEASIBLE) {
        part->conflict = lc_rows_marked(&posed->design, lambda, true, pool);
    } else {
        part->support = lc_rows_marked(&posed->design, lambda, true, pool);
        part->on_margin = lc_rows_marked(&posed->design, on_margin, false, pool);
    }
    lc_pool_free(&scratch);
}

static bool solve_part(const lc_training *training, kept *k, size_t index, lc_driver driver,
                       lc_model *model, lc_error *error) {
    const lc_fit_options *options = &driver.options->fit;
    kernel_part *part = &k->parts[index];
    if (!pose(training, k, index))
        return lc_fail_memory(error);
    lc_kernel_solve solve = {.problem = {&k->kernel, points_of(part), &part->posed,
                                         loss_of(training->type, options), part->length},
                             .driver = driver,
                             .threads = training->threads,
                             .bytes = lc_cache_bytes(options),
                             .memo = &k->memo,
                             .beta = part->beta,
                             .bias = part->bias,
                             .f = part->f,
                             .verdict = lc_no_verdict(),
                             .results = &model->pool};
    if (solve.problem.loss == LC_DUAL_SQUARED_HINGE && isnan(options->C))
        return training->type->pose(&(lc_problem){.loss = training->type->losses[options->loss]},
                                    options, error);
    start(part, &solve.problem, isnan(options->C) ? INFINITY : options->C);
    const bool svm = lc_has_margin(&solve.problem);
    const bool ok = (svm ? lc_solve_kernel_svm : lc_solve_kernel_newton)(&solve, error);
    if (training->rule == LC_RULE_OVO) /* the next part has other rows */
        forget_values(&k->memo);
    part->warm = ok && solve.verdict.status == LC_OPTIMAL;
    model->observing_seconds += solve.driver.observing_seconds;
    model->parts[index] =
        (lc_part){.verdict = solve.verdict,
                  .solvers = solve.solvers,
                  .reason = solve.verdict.status == LC_LIMIT ? solve.driver.reason : NULL,
                  .iterations = solve.driver.iterations,
                  .passes = NAN,
                  .trace = solve.trace};
    if (ok && svm)
        mark_rows(&solve, &model->parts[index], &model->pool);
    return ok;
}

/* ---- The predictor ---- */

static lc_matrix copy_rows(lc_points points, lc_pool *pool) {
    const lc_matrix *x = points.x;
    lc_matrix copy = {.rows = points.count, .cols = x->cols};
    if (x->start && (copy.start = LC_NEW(pool, size_t, points.count + 1)))
        for (size_t i = 0; i < points.count; i++)
            copy.start[i + 1] =
                copy.start[i] + x->start[points.pick[i] + 1] - x->start[points.pick[i]];
    copy.values = LC_NEW(pool, double, lc_matrix_entries(&copy));
    copy.index = copy.start ? LC_NEW(pool, uint32_t, lc_matrix_entries(&copy)) : NULL;
    for (size_t i = 0; !pool->failed && i < points.count; i++) {
        if (!x->start || !copy.start || !copy.index) {
            lc_matrix_row(x, points.pick[i], copy.values + i * x->cols);
            continue;
        }
        const size_t from = x->start[points.pick[i]], count = copy.start[i + 1] - copy.start[i];
        lc_copy(count, x->values + from, copy.values + copy.start[i]);
        memcpy(copy.index + copy.start[i], x->index + from, count * sizeof *copy.index);
    }
    return copy;
}

static bool is_solved(const lc_model *model, size_t index) {
    return model->parts[index].solvers.count > 0;
}

/* For each row of the data, its place from 1 among those that any score uses; or 0. */
static size_t number_support(const kept *k, const lc_model *model, size_t rows, size_t *place) {
    for (size_t index = 0; index < model->part_count; index++) {
        const kernel_part *part = &k->parts[index];
        const lc_points points = points_of(part);
        for (size_t e = 0; is_solved(model, index) && e < points.count * part->posed.width; e++)
            place[lc_point(points, e % points.count)] |= part->beta[e] != 0;
    }
    size_t count = 0;
    for (size_t row = 0; row < rows; row++)
        place[row] = place[row] ? ++count : 0;
    return count;
}

/* A class that the rows lack has no vector in the problem, and is never predicted. */
static void write_weights(const lc_training *training, const kernel_part *part, size_t index,
                          const size_t *place, lc_kernel_predictor *p) {
    const bool joint = training->rule == LC_RULE_JOINT;
    const lc_points points = points_of(part);
    for (size_t s = index, vector = 0; s < (joint ? training->score_count : index + 1); s++) {
        if (joint && training->class_mass[s] == 0) {
            p->bias[s] = -INFINITY;
            continue;
        }
        const double *beta = part->beta + vector * points.count;
        for (size_t i = 0; i < points.count; i++)
            if (beta[i] != 0)
                p->weights[s * p->vectors.rows + place[lc_point(points, i)] - 1] = beta[i];
        p->bias[s] = part->bias[vector++];
    }
}

static bool make_predictor(const lc_training *training, const kept *k, lc_model *model) {
    const lc_matrix *x = &training->data->x;
    lc_pool scratch = {0}, *pool = &model->pool;
    size_t *place = LC_NEW(&scratch, size_t, x->rows);
    lc_kernel_predictor *p =
        place ? lc_kernel_predictor_new(x->cols, model->score_count, pool) : NULL;
    if (p) {
        const size_t count = p->vectors.rows = number_support(k, model, x->rows, place);
        size_t *column = k->kernel.column ? LC_NEW(pool, size_t, count) : NULL;
        p->kernel = k->kernel;
        p->kernel.origin = lc_pool_copy(pool, k->kernel.origin, x->cols, sizeof(double));
        p->kernel.factor = lc_pool_copy(pool, k->kernel.factor, x->cols, sizeof(double));
        p->kernel.column = column;
        p->rows = LC_NEW(pool, size_t, count);
        p->weights = LC_NEW(pool, double, lc_product(count, model->score_count));
        p->bias = LC_NEW(pool, double, model->score_count);
        p->threads = training->threads;
        for (size_t row = 0; !pool->failed && row < x->rows; row++)
            if (place[row])
                p->rows[place[row] - 1] = row;
        for (size_t i = 0; !pool->failed && column && i < count; i++)
            column[i] = k->kernel.column[p->rows[i]];
        if (!pool->failed && !column)
            p->vectors = copy_rows((lc_points){x, p->rows, count}, pool);
        for (size_t index = 0; !pool->failed && index < model->part_count; index++)
            if (is_solved(model, index))
                write_weights(training, &k->parts[index], index, place, p);
            else
                p->bias[index] = lc_trivial_bias(training, index);
        model->predictor = &p->predictor;
    }
    lc_pool_free(&scratch);
    return p && !pool->failed;
}

static bool fit(const lc_training *training, void **state, const lc_options *options,
                lc_model *model, lc_error *error) {
    const double time_limit_at = lc_time_limit_at(options);
    kept *k = recall(training, state, options, error);
    if (!k)
        return false;
    for (size_t index = 0; index < training->part_count; index++) {
        const bool trivial = lc_trivial_bias(training, index) != 0;
        if (trivial || (index > 0 && lc_is_past_grace(time_limit_at)))
            model->parts[index] = lc_unsolved_part(trivial);
        else if (!solve_part(training, k, index, lc_driver_start(options, time_limit_at), model,
                             error))
            return false;
    }
    lc_fit_options *settings = &model->settings.fit; /* with the defaults that were used */
    settings->gamma = k->kernel.kind == LC_KERNEL_RBF ? k->kernel.gamma : NAN;
    if (k->kernel.kind == LC_KERNEL_POLY) {
        settings->gamma = k->kernel.gamma;
        settings->coef0 = k->kernel.coef0;
        settings->degree = k->kernel.degree;
    }
    return make_predictor(training, k, model) || lc_fail_memory(error);
}

const lc_fit_method lc_kernel_method = {fit, release};
