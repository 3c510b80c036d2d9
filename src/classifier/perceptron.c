/* The perceptron: any θ that makes no mistake on the training rows. */
#include "fit/linear.h"
#include "linalg/vector.h"

static const char *title(const lc_model *model, bool brief) {
    (void)model, (void)brief;
    return "Perceptron";
}

/* Its steps only add rows, so whole numbers stay whole, unless centring rounds the bias. */
static bool pose(lc_problem *problem, const lc_fit_options *options, lc_error *error) {
    (void)options, (void)error;
    if (lc_largest(problem->design.cols - 1, problem->origin) == 0) {
        problem->design.centre = problem->origin;
        problem->offset = NULL;
    }
    return true;
}

const lc_model_type lc_perceptron_model = {.name = "perceptron",
                                           .title = title,
                                           .options = (const char *const[]){"epochs", NULL},
                                           .method = &lc_linear_method,
                                           .losses = {&lc_zero_one_loss},
                                           .pose = pose,
                                           .reports = LC_REPORTS_MISTAKES};
