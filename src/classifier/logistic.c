/* Logistic regression: the positive class has the probability σ(y) = 1 / (1 + e^−y), and the loss
 * is the negative log-likelihood, log(1 + e^−ty). With many classes σ becomes the softmax. */
#include "fit/linear.h"

static const char *title(const lc_model *model, bool brief) {
    const lc_penalty penalty = lc_penalty_of(&model->settings.fit);
    if (model->rule == LC_RULE_JOINT)
        return "Softmax regression";
    if (!brief || penalty.l1 == 0)
        return "Logistic regression";
    return penalty.l2 > 0 ? "Elastic-net logistic regression" : "L1 logistic regression";
}

const lc_model_type lc_logistic = {.name = "logistic",
                                   .title = title,
                                   .options = (const char *const[]){"C", "penalty", "l1-ratio",
                                                                    "inference", "kernel", "gamma",
                                                                    "degree", "coef0", NULL},
                                   .method = &lc_linear_method,
                                   .losses = {&lc_logistic_loss},
                                   .joint = true,
                                   .link = &lc_logistic_loss};
