#include "linalg/simd.h"

#include "problem/objective.h"

#include <math.h>

#include "linalg/sigmoid.h"
#include "linalg/vector.h"

/* An exact fit has the optimum 0, and no gap is small relative to that. Below this fraction of
 * where it started, an unpenalised objective is measured against that fraction instead. */
static const double VANISHED = 1e-10;

enum { FEWEST_FOR_VECTORS = 16, FEWEST_FOR_CLASS_SUMS = 16 /* which one thread adds up */ };

typedef struct {
    const lc_problem *problem;
    double *curvature;
    bool capped;
} evaluation;

static LC_VECTORISED(double, two_classes,
                     (const evaluation *e, size_t first, size_t count, double *y),
                     (e, first, count, y)) {
    const lc_sign *t = e->problem->t + first;
    double value[LC_LOSS_BLOCK], a[LC_LOSS_BLOCK], curvature[LC_LOSS_BLOCK], sum = 0;
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        y[i] *= t[i];
    e->problem->loss->terms(count, y, value, a, curvature);
    for (size_t i = 0; e->problem->weight && i < count; i++) {
        const double weight = e->problem->weight[first + i];
        value[i] *= weight;
        a[i] *= weight;
        curvature[i] *= weight;
    }
#pragma omp simd reduction(+ : sum)
    for (size_t i = 0; i < count; i++) {
        y[i] = -t[i] * a[i];
        sum += value[i];
    }
    const bool capped = e->capped;
    double *kept = e->curvature ? e->curvature + first : curvature;
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        kept[i] = (capped & (a[i] < curvature[i])) ? a[i] : curvature[i];
    return sum;
}

/* ½ Σₖ (tₖ − yₖ)², with tₖ = +1 at the row's class and −1 at the others. */
static LC_VECTORISED(double, squares_of_all_classes,
                     (const evaluation *e, size_t first, size_t count, double *y),
                     (e, first, count, y)) {
    const size_t width = e->problem->width;
    const uint16_t *label = e->problem->label + first;
    double own[LC_LOSS_BLOCK], sum = 0;
    for (size_t i = 0; i < count; i++)
        own[i] = y[i * width + label[i]] - 1;
#pragma omp simd
    for (size_t at = 0; at < count * width; at++)
        y[at] += 1;
    for (size_t i = 0; i < count; i++)
        y[i * width + label[i]] = own[i];
    if (!e->problem->weight)
        return lc_dot(count * width, y, y) / 2;
    for (size_t i = 0; i < count; i++, y += width) {
        const double weight = e->problem->weight[first + i];
        for (size_t k = 0; k < width; k++) {
            sum += weight * y[k] * y[k] / 2;
            y[k] *= weight;
        }
    }
    return sum;
}

/* log Σₖ exp(yₖ) − y of the row's class = log(1 + others), where `others` is the sum of the other
 * classes' exp(yₖ − y). It is kept apart from the 1, so that a tiny loss survives. */
LC_INLINE double softmax_of_width(const evaluation *e, size_t first, size_t count, double *y,
                                  const size_t width, const bool narrow) {
    const uint16_t *label = e->problem->label + first;
    double shortfall[LC_LOSS_BLOCK]; /* of the row's own score from the highest */
    double own[LC_LOSS_BLOCK], excess[LC_LOSS_BLOCK], sum = 0;
    for (size_t i = 0; i < count; i++) {
        double *row = y + i * width, highest = row[0];
#pragma omp simd reduction(max : highest) if (!narrow)
        for (size_t k = 0; k < width; k++)
            highest = row[k] > highest ? row[k] : highest;
        shortfall[i] = highest - row[label[i]];
#pragma omp simd if (!narrow)
        for (size_t k = 0; k < width; k++)
            row[k] -= highest;
    }
    lc_exp_negative(count * width, y);
    for (size_t i = 0; i < count; i++) {
        own[i] = y[i * width + label[i]];
        y[i * width + label[i]] = 0;
    }
    for (size_t i = 0; i < count; i++) {
        double *p = y + i * width, others = 0;
#pragma omp simd reduction(+ : others) if (!narrow)
        for (size_t k = 0; k < width; k++)
            others += p[k];
        excess[i] = (own[i] - 1) + others;
        const double scale = 1 / (own[i] + others), weight = lc_weight(e->problem, first + i);
        double *kept = e->curvature ? e->curvature + (first + i) * width : p;
#pragma omp simd if (!narrow)
        for (size_t k = 0; k < width; k++) {
            const double probability = kept[k] = p[k] * scale;
            p[k] = weight * probability;
        }
        kept[label[i]] = own[i] * scale;
        p[label[i]] = -weight * others * scale;
    }
    lc_log_one_plus(count, excess);
    for (size_t i = 0; i < count; i++)
        sum += lc_weight(e->problem, first + i) * (shortfall[i] + excess[i]);
    return sum;
}

/* Vector instructions take longer to start than a few classes take one by one. */
static LC_VECTORISED(double, softmax, (const evaluation *e, size_t first, size_t count, double *y),
                     (e, first, count, y)) {
    const size_t width = e->problem->width;
    return width < FEWEST_FOR_VECTORS ? softmax_of_width(e, first, count, y, width, true)
                                      : softmax_of_width(e, first, count, y, width, false);
}

static double differentiate(const void *context, size_t first, size_t count, double *y) {
    const evaluation *e = context;
    const size_t width = e->problem->width;
    double sum = 0;
    for (size_t done = 0; done < count; done += LC_LOSS_BLOCK)
        sum += (width == 1                    ? two_classes
                : lc_is_quadratic(e->problem) ? squares_of_all_classes
                                              : softmax)(
            e, first + done, lc_min(LC_LOSS_BLOCK, count - done), y + done * width);
    return sum;
}

double lc_differentiate_loss(const lc_problem *problem, size_t first, size_t count, double *y,
                             double *curvature) {
    return differentiate(&(evaluation){problem, curvature, false}, first, count, y);
}

double lc_penalty_value(const lc_problem *problem, const double *theta) {
    const lc_penalty penalty = problem->penalty;
    const size_t d = problem->design.cols - 1;
    double sum = 0;
    for (const double *w = theta + 1; w < theta + problem->size; w += d + 1) {
        if (penalty.l2 > 0)
            sum += penalty.l2 * lc_dot(d, w, w) / 2;
        for (size_t j = 0; penalty.l1 > 0 && j < d; j++)
            sum += penalty.l1 * fabs(w[j]);
    }
    return sum;
}

void lc_add_penalty_gradient(const lc_problem *problem, const double *theta, double *g) {
    const size_t p = problem->design.cols;
    lc_scale(problem->size, problem->cost, g);
    for (size_t start = 0; problem->penalty.l2 > 0 && start < problem->size; start += p)
        lc_axpy(p - 1, problem->penalty.l2, theta + start + 1, g + start + 1);
}

/* At θ = 0 a row pulls alike on all the classes but its own. So the gradient follows from each
 * class's sum of rows, at a cost that does not grow with their number. */
static double evaluate_at_zero(const lc_problem *problem, double *gradient, double *curvature) {
    const lc_design *design = &problem->design;
    const size_t width = problem->width, p = design->cols;
    const double alike = lc_is_softmax(problem) ? 1 / (double)width : 1;
    const double own = lc_is_softmax(problem) ? -1 : -2;
    lc_zero(problem->size, gradient);
    for (size_t i = 0; i < design->rows; i++)
        lc_design_add(design, i, lc_weight(problem, i), gradient + problem->label[i] * p);
    for (size_t j = 0; j < p; j++) {
        double all = 0;
        for (size_t at = j; at < problem->size; at += p)
            all += gradient[at];
        for (size_t at = j; at < problem->size; at += p)
            gradient[at] = problem->cost * (alike * all + own * gradient[at]);
    }
    for (size_t at = 0; curvature && at < design->rows * width; at++)
        curvature[at] = alike;
    *lc_design_rows_read(design) += (double)design->rows;
    return lc_objective_at_zero(problem);
}

static bool is_zero(size_t n, const double *theta) {
    size_t j = 0;
    while (j < n && theta[j] == 0)
        j++;
    return j == n;
}

static double evaluate(evaluation e, const double *theta, double *gradient) {
    const lc_problem *problem = e.problem;
    if (!problem->loss->terms)
        return NAN;
    const double penalty = lc_penalty_value(problem, theta);
    if (isinf(problem->cost))
        return penalty;
    if (gradient && problem->width >= FEWEST_FOR_CLASS_SUMS && is_zero(problem->size, theta))
        return evaluate_at_zero(problem, gradient, e.curvature);
    const double loss =
        lc_design_pass(&problem->design, problem->width, theta, differentiate, &e, gradient);
    if (gradient)
        lc_add_penalty_gradient(problem, theta, gradient);
    return penalty + problem->cost * loss;
}

double lc_evaluate(const lc_problem *problem, const double *theta, double *gradient,
                   double *curvature) {
    return evaluate((evaluation){problem, curvature, false}, theta, gradient);
}

double lc_evaluate_capped(const lc_problem *problem, const double *theta, double *gradient,
                          double *curvature) {
    return evaluate((evaluation){problem, curvature, true}, theta, gradient);
}

double lc_objective_at_zero(const lc_problem *problem) {
    double value, a, curvature;
    problem->loss->terms(1, &(double){0}, &value, &a, &curvature);
    const double width = (double)problem->width;
    return problem->cost * problem->mass * (lc_is_softmax(problem) ? log(width) : width * value);
}

double lc_gap_scale(const lc_problem *problem, double objective) {
    return lc_is_penalised(problem) ? objective
                                    : fmax(objective, VANISHED * lc_objective_at_zero(problem));
}
