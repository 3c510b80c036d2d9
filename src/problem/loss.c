/* The losses. Each takes a block of scores y, returns Σ weight · loss, and leaves weight · ∂loss/∂y
 * in their place, so that the pass which called it goes on to form the gradient. */
#include <math.h>

#include "linalg/sigmoid.h"
#include "linalg/vector.h"
#include "problem/problem.h"

_Static_assert((int)LC_BLOCK_ROWS <= (int)LC_SIGMOID_BLOCK, "a block must fit the sigmoid's");

typedef struct {
    const lc_problem *problem;
    double *curvature;
} evaluation;

/* ½ (t − y)² */
static double squared_loss(const void *context, size_t first, size_t count, double *y) {
    const lc_problem *problem = ((const evaluation *)context)->problem;
    const lc_sign *t = problem->t + first * problem->width;
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t c = i * problem->width; c < (i + 1) * problem->width; c++) {
            const double residual = y[c] - t[c];
            y[c] = lc_weight(problem, first + i) * residual;
            sum += y[c] * residual / 2;
        }
    return sum;
}

/* log(1 + exp(−t y)) */
static double logistic_loss(const void *context, size_t first, size_t count, double *y) {
    const evaluation *e = context;
    const lc_sign *t = e->problem->t + first;
    double loss[LC_BLOCK_ROWS], miss[LC_BLOCK_ROWS], curvature[LC_BLOCK_ROWS], sum = 0;
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        y[i] *= t[i];
    lc_logistic_terms(count, y, loss, miss, curvature);
    for (size_t i = 0; e->problem->weight && i < count; i++) {
        const double weight = e->problem->weight[first + i];
        loss[i] *= weight;
        miss[i] *= weight;
        curvature[i] *= weight;
    }
#pragma omp simd reduction(+ : sum)
    for (size_t i = 0; i < count; i++) {
        y[i] = -t[i] * miss[i];
        sum += loss[i];
    }
    if (e->curvature)
        lc_copy(count, curvature, e->curvature + first);
    return sum;
}

/* log Σₖ exp(yₖ) − y of the row's class. The curvature is kept as the probabilities. */
static double softmax_loss(const void *context, size_t first, size_t count, double *y) {
    const evaluation *e = context;
    const size_t width = e->problem->width;
    size_t top[LC_BLOCK_ROWS];
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        double *row = y + i * width;
        top[i] = 0;
        for (size_t k = 1; k < width; k++)
            top[i] = row[k] > row[top[i]] ? k : top[i];
        const double highest = row[top[i]];
        for (size_t k = 0; k < width; k++)
            row[k] -= highest;
        sum -= lc_weight(e->problem, first + i) * row[lc_class_of(e->problem, first + i)];
    }
    lc_exp_negative(count * width, y);
    for (size_t i = 0; i < count; i++) {
        double *p = y + i * width, others = 0; /* apart from the 1, so that a tiny loss survives */
        const size_t label = lc_class_of(e->problem, first + i);
        const double weight = lc_weight(e->problem, first + i);
        for (size_t k = 0; k < width; k++)
            others += k == top[i] ? 0 : p[k];
        sum += weight * log1p(others);
        for (size_t k = 0; k < width; k++)
            p[k] /= 1 + others;
        if (e->curvature)
            lc_copy(width, p, e->curvature + (first + i) * width);
        p[label] = label == top[i] ? -others / (1 + others) : p[label] - 1;
        for (size_t k = 0; k < width; k++)
            p[k] *= weight;
    }
    return sum;
}

/* max(0, 1 − t y) */
static double hinge_loss(const void *context, size_t first, size_t count, double *y) {
    const lc_problem *problem = ((const evaluation *)context)->problem;
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        const double t = problem->t[first + i], shortfall = 1 - t * y[i];
        const double weight = shortfall > 0 ? lc_weight(problem, first + i) : 0;
        sum += weight * shortfall;
        y[i] = -weight * t;
    }
    return sum;
}

/* A score of 0 counts against either class, as it does in the perceptron's rule. */
static double error_count(const void *context, size_t first, size_t count, double *y) {
    const lc_problem *problem = ((const evaluation *)context)->problem;
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += problem->t[first + i] * y[i] > 0 ? 0 : lc_weight(problem, first + i);
        y[i] = 0;
    }
    return sum;
}

static lc_block_rule *loss_of(const lc_problem *problem) {
    switch (problem->kind) {
    case LC_LOGISTIC:
        return problem->width > 1 ? softmax_loss : logistic_loss;
    case LC_SVM:
        return hinge_loss;
    case LC_PERCEPTRON:
        return error_count;
    default:
        return squared_loss;
    }
}

double lc_evaluate(const lc_problem *problem, const double *theta, double *gradient,
                   double *curvature) {
    if (problem->kind == LC_LDA)
        return NAN;
    const double penalty = lc_penalty_value(problem, theta);
    if (isinf(problem->cost))
        return penalty;
    const size_t p = problem->design.cols;
    const double loss = lc_design_pass(&problem->design, problem->width, theta, loss_of(problem),
                                       &(evaluation){problem, curvature}, gradient);
    if (gradient) {
        lc_scale(problem->size, problem->cost, gradient);
        for (size_t k = 0; problem->penalty == LC_RIDGE && k < problem->width; k++)
            lc_axpy(p - 1, 1, theta + k * p + 1, gradient + k * p + 1);
    }
    return penalty + problem->cost * loss;
}
