/* The shrinkage with the least expected squared error is the sampling variance of the covariance
 * over its squared distance from the sphere. (Ledoit and Wolf, "A well-conditioned estimator for
 * large-dimensional covariance matrices", Journal of Multivariate Analysis 88, 2004.) */
#include "fit/shrinkage.h"

#include <string.h>

#include "linalg/vector.h"
#include "problem/scatter.h"

bool lc_parse_shrinkage(const lc_fit_options *options, double *shrinkage, lc_error *error) {
    const char *text = options->shrinkage;
    *shrinkage = text ? NAN : 0;
    return !text || strcmp(text, "auto") == 0 ||
           (lc_parse_number(text, shrinkage) && *shrinkage >= 0 && *shrinkage <= 1) ||
           lc_fail(error, LC_ERROR_USAGE,
                   "--shrinkage takes auto or a number from 0 to 1, not '%s'", text);
}

double lc_ledoit_wolf(lc_scatter_sums sums) {
    const double variance = sums.fourth - sums.square / sums.mass;
    const double distance = sums.square - sums.trace * sums.trace / sums.features;
    return distance > 0 && variance > 0 ? fmin(variance / distance, 1) : 0;
}

typedef struct {
    size_t rows;
    double scale, sum;
} squares;

static void add_squares(void *context, size_t first, size_t width, const double *columns) {
    squares *s = context;
    (void)first;
    for (size_t c = 0; c < s->rows * width; c++)
        s->sum += (s->scale * columns[c]) * (s->scale * columns[c]);
}

/* ‖A'A‖ = ‖AA'‖, so the smaller one serves. It is taken over the trace, or it might overflow. */
static bool measure_square(const lc_scatter *s, double *square, lc_pool *pool) {
    const lc_rows a = lc_scatter_rows(s);
    squares sum = {a.rows, 1 / s->trace, 0};
    double *gram = a.cols <= a.rows ? LC_NEW(pool, double, a.cols *a.cols) : NULL;
    if (pool->failed ||
        !(gram ? lc_gram_add(&a, sum.scale, gram) : lc_scatter_row_products(s, add_squares, &sum)))
        return false;
    for (size_t i = 0; gram && i < a.cols; i++)
        for (size_t j = i; j < a.cols; j++)
            sum.sum += (i == j ? 1 : 2) * gram[i * a.cols + j] * gram[i * a.cols + j];
    *square = sum.sum;
    return true;
}

static bool choose(const lc_problem *problem, double *shrinkage, lc_pool *pool) {
    lc_scatter s;
    lc_scatter_sums sums = {problem->mass, (double)problem->design.cols - 1, 1, 0, 0};
    double *row = LC_NEW(pool, double, problem->design.cols);
    if (!lc_scatter_measure(&s, problem, pool) ||
        (s.trace > 0 && !measure_square(&s, &sums.square, pool)))
        return false;
    const lc_rows a = lc_scatter_rows(&s);
    for (size_t i = 0; s.trace > 0 && i < a.rows; i++) {
        if (i % LC_BLOCK_ROWS == 0 && lc_overdue(a.deadline))
            return false;
        a.row(a.context, i, row);
        const double share = lc_dot(s.p, row, row) / s.trace;
        sums.fourth += share * share / lc_weight(problem, i);
    }
    *shrinkage = lc_ledoit_wolf(sums);
    return true;
}

bool lc_pooled_shrinkage(const lc_training *training, const lc_deadline *deadline,
                         double *shrinkage) {
    lc_training joint = *training;
    joint.rule = LC_RULE_JOINT;
    joint.scaling.design.deadline = deadline;
    lc_pool pool = {0};
    lc_problem problem;
    const bool chosen = lc_pose(&joint, 0, &problem, &pool) && choose(&problem, shrinkage, &pool);
    lc_pool_free(&pool);
    return chosen;
}
