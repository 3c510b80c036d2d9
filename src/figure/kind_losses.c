/* Figures of formulas alone: the losses, what each estimates, and the links. */
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>
#include <gsl/gsl_sf_erf.h>
#include <math.h>
#include <string.h>

#include "figure/kinds.h"

enum { CURVE_POINTS = 400 };

/* Each is a function of the margin m = ty, scaled to pass through (0, 1). */
static double zero_one(double m) {
    return m <= 0;
}

static double squared(double m) {
    return (1 - m) * (1 - m);
}

static double logistic(double m) {
    return (fmax(-m, 0) + log1p(exp(-fabs(m)))) / M_LN2;
}

static double hinge(double m) {
    return fmax(0, 1 - m);
}

static double squared_hinge(double m) {
    return hinge(m) * hinge(m);
}

static double huber(double m) {
    return m < -1 ? -4 * m : squared_hinge(m);
}

static double probit(double m) {
    return 1 - gsl_sf_log_erfc(-m / M_SQRT2) / M_LN2;
}

static double exponential(double m) {
    return exp(-m);
}

typedef struct {
    const char *name, *formula;
    const char *estimate; /* the score of least expected loss, where the class has probability p */
    double (*at)(double m);
    int colour, dash;
    double width; /* curves that coincide in part differ in it, the wider first */
} loss;

static const loss losses[] = {
    {"zero-one", "0–1: misclassified", NULL, zero_one, LC_BLACK, LC_SOLID, 1.2},
    {"squared", "squared: (1 − ty)²", "squared: 2p − 1", squared, 0, LC_DASH_DOT, 1.4},
    {"logistic", "logistic: log₂(1 + exp(−ty))", "logistic: the log-odds", logistic, 1, LC_SOLID,
     1.4},
    {"hinge", "hinge: max(0, 1 − ty)", "hinge: the likelier class", hinge, 2, LC_DASHED, 1.4},
    {"squared-hinge", "squared hinge", "squared hinge: 2p − 1", squared_hinge, 4, LC_DOTTED, 1.8},
    {"huber", "Huberised squared hinge", "Huberised: 2p − 1", huber, 3, LC_SOLID, 0.8},
    {"probit", "probit: −log₂ Φ(ty)", "probit: Φ⁻¹(p)", probit, 6, LC_DASHED, 1},
    {"exponential", "exponential: exp(−ty)", "exponential: half the log-odds", exponential, 7,
     LC_DASH_DOT, 1}};

/* Marks those that --losses names. */
static bool choose_losses(lc_figure *figure, bool chosen[LC_COUNT(losses)], lc_error *error) {
    const char *given = figure->options->figure.losses;
    size_t count;
    char **names =
        lc_split(&figure->pool, given ? given : "zero-one,squared,logistic,hinge", ',', &count);
    for (size_t i = 0; names && i < count; i++) {
        size_t k = 0;
        while (k < LC_COUNT(losses) && strcmp(losses[k].name, names[i]) != 0)
            k++;
        if (k == LC_COUNT(losses))
            return lc_fail(error, LC_ERROR_USAGE, "--losses: there is no '%s'; --help lists them",
                           names[i]);
        chosen[k] = true;
    }
    return names || lc_fail_memory(error);
}

static lc_series *loss_series(lc_panel *panel, const loss *l, const char *label) {
    return lc_panel_series(panel, (lc_style){l->at == zero_one ? LC_STEPS : LC_LINE, l->colour,
                                             .dash = l->dash, .size = l->width, .label = label});
}

static void trace(lc_series *curve, double (*f)(double), double from, double to) {
    for (int i = 0; i <= CURVE_POINTS; i++) {
        const double x = from + (to - from) * i / CURVE_POINTS;
        lc_series_add(curve, x, f(x));
    }
}

bool lc_paint_losses(lc_figure *figure, const lc_plot_item *items, size_t count, lc_error *error) {
    (void)items, (void)count;
    bool chosen[LC_COUNT(losses)] = {0};
    if (!choose_losses(figure, chosen, error))
        return false;
    figure->title = "Losses of one row";
    figure->subtitle = "scaled to pass through (0, 1)";
    lc_panel *panel = lc_figure_panel(figure, "ty: the score, positive when it is right", "loss");
    panel->x.low = -2, panel->x.high = 3;
    panel->y.low = -0.1, panel->y.high = 4;
    lc_panel_frame(panel);
    for (size_t k = 0; k < LC_COUNT(losses); k++)
        if (chosen[k])
            trace(loss_series(panel, &losses[k], losses[k].formula), losses[k].at, panel->x.low,
                  panel->x.high);
    return true;
}

/* The y at which p ℓ(y) + (1 − p) ℓ(−y) is least. That is convex, so a third can always go. */
static double best_score(const loss *l, double p) {
    enum { CUTS = 50 }; /* which leave 2e-9 of the interval */
    double low = -10, high = 10;
    for (int cut = 0; cut < CUTS; cut++) {
        const double a = (2 * low + high) / 3, b = (low + 2 * high) / 3;
        if (p * (l->at(a) - l->at(b)) < (1 - p) * (l->at(-b) - l->at(-a)))
            high = b;
        else
            low = a;
    }
    return (low + high) / 2;
}

bool lc_paint_estimates(lc_figure *figure, const lc_plot_item *items, size_t count,
                        lc_error *error) {
    (void)items, (void)count;
    bool chosen[LC_COUNT(losses)] = {0};
    if (!choose_losses(figure, chosen, error))
        return false;
    figure->title = "What each loss estimates";
    figure->subtitle = "the score of least expected loss";
    lc_panel *panel = lc_figure_panel(figure, "p: the probability of the positive class", "score");
    panel->x.low = 0, panel->x.high = 1;
    panel->y.low = -3, panel->y.high = 3;
    for (size_t k = 0; k < LC_COUNT(losses); k++) {
        if (!chosen[k] || !losses[k].estimate)
            continue;
        lc_series *curve = loss_series(panel, &losses[k], losses[k].estimate);
        for (int i = 0; i < CURVE_POINTS; i++) {
            const double p = (i + 0.5) / CURVE_POINTS;
            lc_series_add(curve, p, best_score(&losses[k], p));
        }
    }
    return true;
}

/* With this deviation, √(8/π), the normal curve has the sigmoid's slope at 0. */
static const double DEVIATION = M_SQRT2 * M_2_SQRTPI;
static const double MARKED_SCORE = 1;

static double sigmoid(double y) {
    return gsl_cdf_logistic_P(y, 1);
}

static double sigmoid_density(double y) {
    return gsl_ran_logistic_pdf(y, 1);
}

static double normal(double y) {
    return gsl_cdf_gaussian_P(y, DEVIATION);
}

static double normal_density(double y) {
    return gsl_ran_gaussian_pdf(y, DEVIATION);
}

static lc_panel *link_panel(lc_figure *figure, const char *x_label, const char *y_label,
                            double (*first)(double), double (*second)(double)) {
    lc_panel *panel = lc_figure_panel(figure, x_label, y_label);
    panel->x.low = -6, panel->x.high = 6;
    lc_style styles[] = {lc_style_at(LC_LINE, 0, "logistic: 1 / (1 + exp(−y))"),
                         lc_style_at(LC_LINE, 1, "probit: Φ(λy), λ² = π/8")};
    for (size_t k = 0; k < 2; k++) {
        styles[k].size = 1.3;
        trace(lc_panel_series(panel, styles[k]), k ? second : first, -10, 10);
    }
    return panel;
}

bool lc_paint_links(lc_figure *figure, const lc_plot_item *items, size_t count, lc_error *error) {
    (void)items, (void)count, (void)error;
    figure->title = "From a score to a probability";
    lc_panel *links = link_panel(figure, "score y", "probability", sigmoid, normal);
    links->title = "Two links of equal slope at 0";
    const double p = normal(MARKED_SCORE);
    lc_series *guide = lc_panel_series(links, (lc_style){LC_STEPS, LC_GREY, .dash = LC_DOTTED});
    lc_series_add(guide, links->x.low, p);
    lc_series_add(guide, MARKED_SCORE, 0);
    lc_panel_note(links, (lc_note){-2, p + 0.06, lc_figure_text(figure, "height %.2f", p),
                                   .colour = LC_BLACK});

    lc_panel *noise =
        link_panel(figure, "random threshold", "density", sigmoid_density, normal_density);
    noise->title = "Each is the area under a density";
    noise->y.secondary = true;
    lc_series *area =
        lc_panel_series(noise, (lc_style){LC_AREA, 1, .label = "thresholds below the score 1"});
    trace(area, normal_density, noise->x.low, MARKED_SCORE);
    lc_series_add(area, MARKED_SCORE, 0);
    lc_panel_note(
        noise, (lc_note){-0.8, 0.04, lc_figure_text(figure, "area %.2f", p), .colour = LC_BLACK});
    return true;
}
