/* Least squares on the targets ±1: minimise Σ ½ (t − y)². */
#include "fit/left_out.h"
#include "fit/linear.h"

static const char *title(const lc_model *model, bool brief) {
    const lc_penalty penalty = lc_penalty_of(&model->settings.fit);
    if (penalty.l1 > 0 && penalty.l2 > 0)
        return brief ? "Elastic net" : "Least squares (elastic net)";
    if (penalty.l1 > 0)
        return brief ? "Lasso" : "Least squares (lasso)";
    return penalty.l2 == 0 ? "Least squares" : brief ? "Ridge" : "Least squares (ridge)";
}

const lc_model_type lc_lsq = {.name = "lsq",
                              .title = title,
                              .options = (const char *const[]){"C", "penalty", "l1-ratio", "kernel",
                                                               "gamma", "degree", "coef0", NULL},
                              .method = &lc_linear_method,
                              .losses = {&lc_squared_loss},
                              .joint = true,
                              .leave_out = lc_leave_out_by_leverage,
                              .reports = LC_REPORTS_RANK};
