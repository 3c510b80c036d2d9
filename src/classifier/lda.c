/* Linear discriminant analysis: Gaussian classes with one covariance. solver/fisher.c derives it.
 */
#include "fit/linear.h"
#include "solver/fisher.h"

static const char *title(const lc_model *model, bool brief) {
    (void)model;
    return brief ? "LDA" : "Linear discriminant analysis";
}

static bool pose(lc_problem *problem, const lc_fit_options *options, lc_error *error) {
    (void)options;
    return problem->mass > (double)lc_max(2, problem->width) ||
           lc_fail(error, LC_ERROR_INPUT,
                   "lda needs more rows than classes to estimate a covariance, and a row counts by "
                   "its weight");
}

static bool add_directions(lc_solve *solve, lc_part *part, lc_model *model) {
    if (model->part_count > 1 || part->verdict.status != LC_OPTIMAL)
        return true;
    const lc_problem *problem = &solve->problem;
    const size_t d = problem->design.cols - 1;
    lc_linear *linear = lc_as_linear(model->predictor);
    linear->directions = LC_NEW(&solve->results, double, lc_min(problem->width, d) * d);
    if (!linear->directions ||
        !lc_fisher_directions(problem, solve->theta, linear->directions, &linear->direction_count))
        return false;
    for (size_t c = 0; c < linear->direction_count * d; c++)
        linear->directions[c] *= problem->design.factor[c % d];
    return true;
}

/* The scores are the logarithms of the posteriors, but for a common term. */
const lc_model_type lc_lda = {.name = "lda",
                              .title = title,
                              .options = (const char *const[]){NULL},
                              .method = &lc_linear_method,
                              .losses = {&lc_fisher_criterion},
                              .joint = true,
                              .link = &lc_logistic_loss,
                              .pose = pose,
                              .reports = LC_REPORTS_RANK | LC_REPORTS_DIRECTIONS,
                              .describe = add_directions};
