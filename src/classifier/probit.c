/* Probit regression: the positive class has the probability Φ(y), where Φ is the standard normal
 * distribution function and φ its density. For the margin m = t y,
 *
 *     ℓ = −log Φ(m),   a = −ℓ' = φ(m) / Φ(m),   ℓ'' = a (a + m). */
#include "fit/linear.h"

/* Below this margin a + m cancels, and soon Φ underflows. A continued fraction of this depth is
 * exact there. */
static const double FAR_WRONG = -5;
enum { DEPTH = 40 };

/* At this margin the loss is e^−290: nothing in any sum, yet its square is no subnormal number. */
static const double FAR_RIGHT = 24;

static const double LOG_ROOT_TWO_PI = 0.91893853320467274178;

static void terms(size_t count, const double *margins, double *value, double *a,
                  double *curvature) {
    for (size_t i = 0; i < count; i++) {
        const double m = fmin(margins[i], FAR_RIGHT), log_density = -m * m / 2 - LOG_ROOT_TWO_PI;
        double a_plus_m = 0;
        if (m < FAR_WRONG) { /* a + m = 1 / (|m| + 2 / (|m| + 3 / …)) */
            for (int k = DEPTH; k > 0; k--)
                a_plus_m = k / (a_plus_m - m);
            a[i] = a_plus_m - m;
            value[i] = log(a[i]) - log_density;
        } else {
            const double tail = erfc(fabs(m) * M_SQRT1_2) / 2;
            value[i] = m > 0 ? -log1p(-tail) : -log(tail);
            a[i] = exp(log_density + value[i]);
            a_plus_m = a[i] + m;
        }
        curvature[i] = a[i] * a_plus_m;
    }
}

static const lc_loss loss = {LC_SMOOTH, terms, .asymptotic = true};

static const char *title(const lc_model *model, bool brief) {
    (void)model, (void)brief;
    return "Probit regression";
}

const lc_model_type lc_probit = {
    .name = "probit",
    .title = title,
    .options = (const char *const[]){"C", "penalty", "l1-ratio", "inference", NULL},
    .method = &lc_linear_method,
    .losses = {&loss},
    .link = &loss};
