/* The threshold of a two-class model, as the score at which its boundary lies. */
#include <math.h>

#include "model/predict.h"

/* Every link gives a probability of 0 or 1, to rounding, at scores this far out. */
static const double CERTAIN = 1024;

/* By bisection, which serves any link and agrees with the printed probabilities to the last bit. */
static double least_score_with(const lc_model *model, double probability) {
    if (probability == 0 || probability == 0.5)
        return probability == 0 ? -INFINITY : 0;
    double low = -CERTAIN, middle = 0, high = CERTAIN;
    while (low < middle && middle < high) {
        if (lc_positive_probability(model, middle) >= probability)
            high = middle;
        else
            low = middle;
        middle = (low + high) / 2;
    }
    return high;
}

bool lc_model_set_threshold(lc_model *model, double threshold, lc_error *error) {
    const bool given = !isnan(threshold), probability = lc_model_has_probabilities(model);
    if (given && model->rule != LC_RULE_SIGN)
        return lc_fail(error, LC_ERROR_USAGE,
                       "--threshold needs two classes, not %zu; choose them with --classes",
                       model->schema.class_count);
    if (isinf(threshold) || (probability && (threshold < 0 || threshold > 1)))
        return lc_fail(error, LC_ERROR_USAGE, "--threshold of %s is a %s, not %g",
                       model->type->name, probability ? "probability, from 0 to 1" : "finite score",
                       threshold);
    model->settings.fit.threshold = threshold;
    model->boundary = !given ? 0 : probability ? least_score_with(model, threshold) : threshold;
    return true;
}

double lc_model_threshold(const lc_model *model) {
    return model->settings.fit.threshold;
}

double lc_model_boundary(const lc_model *model) {
    return model->boundary;
}
