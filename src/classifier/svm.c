/* The support vector machine: the widest margin 1/‖w‖, with a price C on each row's shortfall from
 * it, or with none allowed. svm/active_set.c derives its dual. */
#include <float.h>

#include "fit/findings.h"
#include "fit/left_out.h"
#include "fit/linear.h"
#include "linalg/vector.h"
#include "model/predict.h"
#include "problem/hinge.h"

/* A row this close to the margin lies on it, even where the solver stopped at --tol. */
static const double NEAR_MARGIN = 1e-9;

/* max(0, 1 − m)² has a slope everywhere, so the smooth solvers take it. */
static void squared_hinge(size_t count, const double *m, double *value, double *a,
                          double *curvature) {
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const double shortfall = m[i] < 1 ? 1 - m[i] : 0;
        value[i] = shortfall * shortfall;
        a[i] = 2 * shortfall;
        curvature[i] = m[i] < 1 ? 2 : 0;
    }
}

static const lc_loss squared_hinge_loss = {LC_SMOOTH, squared_hinge, false};

static const char *title(const lc_model *model, bool brief) {
    (void)brief;
    return isnan(model->C)            ? "Hard-margin SVM"
           : model->settings.fit.loss ? "Squared-hinge SVM"
                                      : "Soft-margin SVM";
}

static bool pose(lc_problem *problem, const lc_fit_options *options, lc_error *error) {
    if (problem->loss == &squared_hinge_loss)
        return !isnan(options->C) ||
               lc_fail(error, LC_ERROR_USAGE, "--loss squared-hinge needs -C, the loss's weight");
    if (isnan(options->C)) {
        problem->penalty.l2 = 1;
        problem->cost = INFINITY;
    }
    return problem->penalty.l1 == 0 ||
           lc_fail(error, LC_ERROR_USAGE,
                   "the hinge takes only --penalty l2; --loss squared-hinge takes any");
}

/* The squared hinge's multipliers follow from θ: λ = −C ℓ'. That meets all the KKT conditions but
 * stationarity, whose residual is the gradient. `gradient` is room for it. */
static void derive_multipliers(const lc_solve *solve, const double *margins, double *lambda,
                               double *gradient, lc_verdict *verdict) {
    const lc_problem *problem = &solve->problem;
    double mass = 0, curvature = 0;
    for (size_t i = 0; i < problem->design.rows; i++) {
        mass += lambda[i] = 2 * lc_cap(problem, i) * fmax(0, 1 - margins[i]);
        curvature += lambda[i] > 0 ? 2 * lc_cap(problem, i) : 0;
    }
    lc_evaluate(problem, solve->theta, gradient, NULL);
    verdict->kkt = verdict->kkt_allowed = (lc_kkt){0};
    for (size_t j = 0; j < problem->size; j++)
        verdict->kkt.stationarity = fmax(verdict->kkt.stationarity,
                                         fabs(lc_subgradient(problem, gradient, solve->theta, j)));
    /* A gap of tol leaves a gradient of at most √(2 tol · objective · curvature). */
    const double reach = lc_largest(problem->size, problem->design.reach);
    verdict->kkt_allowed.stationarity =
        sqrt(2 * solve->driver.options->fit.tol * verdict->objective) *
            hypot(1, sqrt(curvature) * reach) +
        16 * DBL_EPSILON * mass * reach;
    const double norm = lc_norm(problem->size - 1, solve->theta + 1);
    verdict->margin = norm > 0 ? 1 / norm : NAN;
}

static void mark_margin(const lc_solve *solve, double *margins) {
    const lc_problem *problem = &solve->problem;
    const double *lambda = solve->verdict.status == LC_OPTIMAL ? solve->lambda : NULL;
    double near = fmax(NEAR_MARGIN, 4 * lc_margin_noise(problem, solve->theta));
    for (size_t j = 0; j < problem->size; j++) /* the file's decimals were rounded too */
        near += DBL_EPSILON * problem->design.magnitude[j] * fabs(solve->theta[j]);
    for (size_t i = 0; i < problem->design.rows; i++)
        margins[i] = (lambda && lambda[i] > 0 && lambda[i] < lc_cap(problem, i)) ||
                     fabs(margins[i] - 1) <= near;
}

static bool find_support(lc_solve *solve, lc_part *part, lc_model *model) {
    (void)model;
    const lc_problem *problem = &solve->problem;
    const lc_design *design = &problem->design;
    lc_pool scratch = {0};
    double *margins = LC_NEW(&scratch, double, design->rows);
    double *lambda = solve->lambda ? solve->lambda : LC_NEW(&scratch, double, design->rows);
    double *gradient = LC_NEW(&scratch, double, problem->size);
    const bool ok = !scratch.failed;
    if (ok) {
        lc_design_scores(design, 1, solve->theta, margins);
        for (size_t i = 0; i < design->rows; i++)
            margins[i] *= problem->t[i];
        if (!solve->lambda)
            derive_multipliers(solve, margins, lambda, gradient, &part->verdict);
        mark_margin(solve, margins);
        part->on_margin = lc_rows_marked(design, margins, false, &solve->results);
        part->support = lc_rows_marked(design, lambda, true, &solve->results);
    }
    for (size_t end = 0; end < 2; end++) /* to the file's units */
        for (size_t j = 1; j < design->cols; j++)
            part->verdict.bias_interval[end] -=
                design->centre[j - 1] * design->factor[j - 1] * solve->theta[j];
    lc_pool_free(&scratch);
    return ok;
}

/* Without a row that has λ = 0, the same answer meets the KKT conditions. Where b is not unique,
 * the row must clear the margin at both ends of b's interval, or it might be what sets that end. */
static bool leave_out(const lc_training *training, const lc_options *options, const lc_model *model,
                      lc_left_out *left) {
    (void)options;
    const lc_data *data = training->data;
    for (size_t row = 0; row < data->x.rows; row++)
        left->rows[row].known = true;
    for (size_t p = 0; p < model->part_count; p++) {
        const lc_part *part = &model->parts[p];
        const lc_sides sides = lc_sides_of_score(model, p);
        const double *interval = part->verdict.bias_interval;
        const double clear = 1 + NEAR_MARGIN + fmax(0, (interval[1] - interval[0]) / 2);
        for (size_t row = 0; row < data->x.rows; row++) {
            const size_t k = (size_t)data->label[row];
            const double y = left->scores[row * model->score_count + p];
            if (k == sides.positive || k == sides.negative || model->rule != LC_RULE_OVO)
                left->rows[row].known &= (k == sides.positive ? y : -y) > clear;
        }
        for (size_t i = 0; i < part->support.count; i++)
            left->rows[part->support.rows[i]].known = false;
    }
    return true;
}

const lc_model_type lc_svm = {.name = "svm",
                              .title = title,
                              .options =
                                  (const char *const[]){"C", "penalty", "l1-ratio", "loss",
                                                        "kernel", "gamma", "degree", "coef0", NULL},
                              .method = &lc_linear_method,
                              .losses = {&lc_hinge_loss, &squared_hinge_loss},
                              .pose = pose,
                              .leave_out = leave_out,
                              .reports = LC_REPORTS_MARGIN,
                              .describe = find_support};
