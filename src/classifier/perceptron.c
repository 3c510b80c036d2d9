/* The perceptron: any θ that makes no mistake on the training rows. */
#include "fit/linear.h"

static const char *title(const lc_model *model, bool brief) {
    (void)model, (void)brief;
    return "Perceptron";
}

const lc_model_type lc_perceptron_model = {.name = "perceptron",
                                           .title = title,
                                           .options = (const char *const[]){NULL},
                                           .method = &lc_linear_method,
                                           .losses = {&lc_zero_one_loss},
                                           .reports = LC_REPORTS_MISTAKES};
