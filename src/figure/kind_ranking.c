/* What a threshold does as it falls past the rows' scores: ROC and precision-recall curves, and
 * each class's error. And whether the probabilities can be believed: calibration. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "figure/kinds.h"
#include "figure/lettering.h"
#include "model/predict.h"

enum { BINS = 10 };
static const double LONGEST_CURVE_NAME = 18; /* in ems, which leaves the legend room for a number */
static const double RESOLUTION = 1e-3;       /* nearer corners cannot be told apart */

typedef struct {
    double score, probability; /* the second is the score again where the model has none */
    double cases;              /* that it stands for, in a table of counts */
    bool positive;
} ranked_row;

/* The rows from the highest score down, and how many are negative and positive. */
typedef struct {
    ranked_row *rows;
    size_t count;
    double total[2];
} ranking;

static int highest_first(const void *first, const void *second) {
    const double a = ((const ranked_row *)first)->score, b = ((const ranked_row *)second)->score;
    return (a < b) - (a > b);
}

/* One ranking for each score: of two classes, or of each class against the rest. */
static ranking *rank_rows(lc_pool *pool, const lc_plot_item *item, lc_error *error) {
    const lc_model *model = item->model;
    const lc_data *data = item->data;
    const size_t k = model->score_count;
    const double *scores = lc_score_rows(model, data, NULL, 0, pool, error);
    ranking *rankings = LC_NEW(pool, ranking, k);
    ranked_row *rows = LC_NEW(pool, ranked_row, lc_product(k, data->x.rows));
    double *log_p = LC_NEW(pool, double, model->schema.class_count);
    if (!scores || !rankings || !rows || !log_p)
        return (void)(scores && lc_fail_memory(error)), NULL;
    const bool probable = lc_model_has_probabilities(model);
    for (size_t s = 0; s < k; s++)
        rankings[s].rows = rows + s * data->x.rows;
    for (size_t i = 0; i < data->x.rows; i++, scores += k) {
        if (probable)
            lc_log_probabilities_of_scores(model, scores, log_p);
        const double cases = data->label[i] == LC_UNSEEN_CLASS ? 0 : lc_cases_of(data, i);
        for (size_t s = 0; s < k && cases > 0; s++) {
            const size_t class = k > 1 ? s : 1;
            const ranked_row row = {probable && k > 1 ? log_p[s] : scores[s],
                                    probable ? exp(log_p[class]) : scores[s], cases,
                                    data->label[i] == (int)class};
            rankings[s].rows[rankings[s].count++] = row;
            rankings[s].total[row.positive] += cases;
        }
    }
    for (size_t s = 0; s < k; s++)
        qsort(rankings[s].rows, rankings[s].count, sizeof *rows, highest_first);
    return rankings;
}

static bool has_both(const ranking *r) {
    return r->total[0] > 0 && r->total[1] > 0;
}

/* Lowers the threshold past the next score, and so past all the rows that tie on it. */
static bool pass_score(const ranking *r, size_t *next, double passed[2]) {
    const size_t first = *next;
    for (; *next < r->count && (*next == first || r->rows[*next].score == r->rows[first].score);
         ++*next)
        passed[r->rows[*next].positive] += r->rows[*next].cases;
    return *next > first;
}

static void add_corner(lc_series *curve, double x, double y, bool last) {
    const lc_point *drawn = curve->count ? &curve->points[curve->count - 1] : NULL;
    if (!drawn || last || fabs(x - drawn->x) + fabs(y - drawn->y) >= RESOLUTION)
        lc_series_add(curve, x, y);
}

/* Each tracer draws one curve, and returns the number that sums it up. */
static double trace_roc(lc_panel *panel, lc_series *curve, const ranking *r) {
    (void)panel;
    double passed[2] = {0}, area = 0;
    lc_point last = {0};
    lc_series_add(curve, 0, 0);
    for (size_t next = 0; pass_score(r, &next, passed);) {
        const lc_point now = {passed[0] / r->total[0], passed[1] / r->total[1], 0};
        area += (now.x - last.x) * (now.y + last.y) / 2;
        add_corner(curve, now.x, now.y, next == r->count);
        last = now;
    }
    return area;
}

/* In steps, whose area is the average precision: straight lines between the points would flatter.
 */
static double trace_precision(lc_panel *panel, lc_series *curve, const ranking *r) {
    const double share = r->total[1] / (r->total[0] + r->total[1]);
    lc_draw_segment(panel, (lc_style){LC_LINE, LC_SILVER, .size = 0.7, .label = "chance"},
                    (lc_point){0, share, 0}, (lc_point){1, share, 0});
    double passed[2] = {0}, recalled = 0, area = 0;
    for (size_t next = 0; pass_score(r, &next, passed);) {
        const double recall = passed[1] / r->total[1],
                     precision = passed[1] / (passed[0] + passed[1]);
        area += (recall - recalled) * precision;
        add_corner(curve, recalled, precision, false);
        add_corner(curve, recall, precision, next == r->count);
        recalled = recall;
    }
    return area;
}

/* Bins of equal width, each with Wilson's interval of one standard error. Returns Brier's score. */
static double trace_calibration(lc_panel *panel, lc_series *curve, const ranking *r) {
    double rows[BINS] = {0}, predicted[BINS] = {0}, found[BINS] = {0}, squares = 0;
    for (const ranked_row *row = r->rows; row < r->rows + r->count; row++) {
        const size_t bin = (size_t)fmax(0, fmin(BINS - 1, row->probability * BINS));
        rows[bin] += row->cases;
        predicted[bin] += row->cases * row->probability;
        found[bin] += row->cases * row->positive;
        squares += row->cases * pow(row->probability - row->positive, 2);
    }
    curve->style.mark = LC_LINE_POINTS;
    for (size_t bin = 0; bin < BINS; bin++) {
        const double n = rows[bin];
        if (n == 0)
            continue;
        const double x = predicted[bin] / n, share = found[bin] / n;
        const double centre = (found[bin] + 0.5) / (n + 1);
        const double reach = sqrt(n * share * (1 - share) + 0.25) / (n + 1);
        lc_series_add(curve, x, share);
        lc_draw_segment(panel, (lc_style){LC_LINE, curve->style.colour, .size = 0.4},
                        (lc_point){x, centre - reach, 0}, (lc_point){x, centre + reach, 0});
    }
    return squares / (r->total[0] + r->total[1]);
}

typedef struct {
    const char *title, *x_label, *y_label, *measure;
    const char *diagonal; /* its meaning, or NULL for none */
    double (*trace)(lc_panel *panel, lc_series *curve, const ranking *r);
} curve_kind;

/* Panels share a legend, so there the numbers go under the title, in the legend's order. */
static void name_curve(lc_panel *panel, lc_series *curve, const char *name, const char *measure,
                       double value, bool several_panels) {
    lc_figure *figure = panel->figure;
    curve->style.label =
        several_panels ? name : lc_figure_text(figure, "%s (%s %.3f)", name, measure, value);
    if (several_panels)
        panel->remark = lc_figure_text(figure, "%s%s %s", panel->remark ? panel->remark : measure,
                                       panel->remark ? "," : "",
                                       isnan(value) ? "-" : lc_figure_text(figure, "%.3f", value));
}

static bool draw_curves(lc_panel *panel, const curve_kind *kind, const lc_plot_item *item,
                        size_t index, const char *label, bool several_panels, lc_error *error) {
    const lc_model *model = item->model;
    lc_pool *pool = &panel->figure->pool;
    if (model->rule == LC_RULE_OVO)
        return lc_fail(error, LC_ERROR_USAGE,
                       "%ss need a score for each class, which one-vs-one does not give",
                       kind->title);
    const size_t k = model->score_count;
    const ranking *rankings = rank_rows(pool, item, error);
    const char **names = lc_pool_copy(pool, model->schema.classes, k, sizeof *names);
    if (!rankings || !names)
        return rankings && lc_fail_memory(error);
    lc_names_shorten(pool, names, k, LONGEST_CURVE_NAME);
    bool any = false;
    for (size_t s = 0; s < k; s++) {
        lc_series *curve = lc_panel_series(panel, lc_style_at(LC_LINE, k > 1 ? s : index, NULL));
        const double value = has_both(&rankings[s]) ? kind->trace(panel, curve, &rankings[s]) : NAN;
        name_curve(panel, curve, k > 1 ? names[s] : label, kind->measure, value, several_panels);
        any |= !isnan(value);
    }
    return any || lc_fail(error, LC_ERROR_INPUT, "%ss need rows of two classes, and %s has one",
                          kind->title, item->data->name);
}

static lc_panel *unit_square(lc_figure *figure, const curve_kind *kind) {
    lc_panel *panel = lc_figure_panel(figure, kind->x_label, kind->y_label);
    panel->equal = !figure->options->figure.xrange && !figure->options->figure.yrange;
    panel->x.low = panel->y.low = -0.02;
    panel->x.high = panel->y.high = 1.02;
    if (kind->diagonal)
        lc_draw_segment(panel, (lc_style){LC_LINE, LC_SILVER, .size = 0.7, .label = kind->diagonal},
                        (lc_point){0}, (lc_point){1, 1, 0});
    return panel;
}

/* How many curves share a panel: the models of a file, or else the files of one model. */
static size_t curves_together(const lc_plot_item *items, size_t count) {
    size_t run = 1;
    while (run < count && strcmp(items[run].data->name, items[0].data->name) == 0)
        run++;
    bool even = run > 1 && count % run == 0;
    for (size_t i = 0; even && i < count; i++)
        even = strcmp(items[i].data->name, items[i - i % run].data->name) == 0;
    return even ? run : count;
}

/* A model of more than two classes has a panel of its own, with a curve for each class. */
static bool paint_curves(lc_figure *figure, const curve_kind *kind, const lc_plot_item *items,
                         size_t count, lc_error *error) {
    bool two_classes = true;
    for (size_t i = 0; i < count; i++)
        two_classes &= items[i].model->rule == LC_RULE_SIGN;
    const size_t together = two_classes ? curves_together(items, count) : 1;
    const size_t peers = two_classes ? together : count;
    const char **labels = LC_NEW(&figure->pool, const char *, count);
    if (!labels)
        return lc_fail_memory(error);
    for (size_t i = 0; i < count; i++)
        labels[i] = lc_item_label(figure, items + (i - i % peers), peers, i % peers);
    if (two_classes)
        lc_names_shorten(&figure->pool, labels, count, LONGEST_CURVE_NAME);
    for (size_t first = 0; first < count; first += together) {
        lc_panel *panel = unit_square(figure, kind);
        if (!two_classes || together < count)
            panel->title = two_classes ? lc_data_title(figure, items[first].data) : labels[first];
        for (size_t i = first; i < first + together; i++)
            if (!draw_curves(panel, kind, &items[i], i - first, labels[i], together < count, error))
                return false;
    }
    figure->title =
        lc_figure_text(figure, "%s%s", kind->title, two_classes && count == 1 ? "" : "s");
    figure->subtitle = two_classes ? lc_figure_text(figure, "positive class: %s",
                                                    items[0].model->schema.classes[1])
                                   : "each class against the rest";
    return true;
}

bool lc_paint_roc(lc_figure *figure, const lc_plot_item *items, size_t count, lc_error *error) {
    static const curve_kind kind = {
        "ROC curve", "false positive rate", "true positive rate", "AUC", "chance", trace_roc};
    return paint_curves(figure, &kind, items, count, error);
}

bool lc_paint_precision(lc_figure *figure, const lc_plot_item *items, size_t count,
                        lc_error *error) {
    static const curve_kind kind = {"Precision–recall curve", "recall", "precision", "AP", NULL,
                                    trace_precision};
    return paint_curves(figure, &kind, items, count, error);
}

bool lc_paint_calibration(lc_figure *figure, const lc_plot_item *items, size_t count,
                          lc_error *error) {
    static const curve_kind kind = {
        "Calibration curve", "predicted probability", "share found, ± one s.e.", "Brier",
        "calibrated",        trace_calibration};
    for (size_t i = 0; i < count; i++)
        if (!lc_require_probabilities(items[i].model, error))
            return false;
    return paint_curves(figure, &kind, items, count, error);
}

/* A row is called positive from its own score down, so each rate holds up to the last score. */
static void trace_errors(lc_panel *panel, const lc_schema *schema, const ranking *r, double top,
                         double bottom) {
    lc_series *curves[3];
    for (size_t k = 0; k < 2; k++) {
        const char *label = lc_figure_text(panel->figure, "errors among %s", schema->classes[k]);
        curves[k] = lc_panel_series(panel, (lc_style){LC_LINE, (int)k, .label = label,
                                                      .dash = k ? LC_DASHED : LC_DASH_DOT});
    }
    curves[2] = lc_panel_series(panel, (lc_style){LC_LINE, LC_BLACK, .label = "among all rows"});
    double passed[2] = {0};
    lc_point drawn = {INFINITY, 0, 0};
    for (size_t next = 0;;) {
        const double threshold = next ? r->rows[next - 1].probability : top;
        const double wrong[] = {passed[0], r->total[1] - passed[1]};
        const lc_point now = {threshold, wrong[0] / r->total[0], wrong[1] / r->total[1]};
        const double rates[] = {now.y, now.z, (wrong[0] + wrong[1]) / (r->total[0] + r->total[1])};
        const bool more = pass_score(r, &next, passed);
        if (more && fabs(now.y - drawn.y) + fabs(now.z - drawn.z) < RESOLUTION)
            continue;
        for (size_t k = 0; k < LC_COUNT(curves); k++) {
            if (curves[k]->count)
                lc_series_add(curves[k], threshold, curves[k]->points[curves[k]->count - 1].y);
            lc_series_add(curves[k], threshold, rates[k]);
            if (!more)
                lc_series_add(curves[k], bottom, rates[k]);
        }
        drawn = now;
        if (!more)
            return;
    }
}

bool lc_paint_thresholds(lc_figure *figure, const lc_plot_item *items, size_t count,
                         lc_error *error) {
    for (size_t i = 0; i < count; i++) {
        const lc_model *model = items[i].model;
        if (model->rule != LC_RULE_SIGN)
            return lc_fail(error, LC_ERROR_USAGE, "a threshold needs two classes (--classes A,B)");
        const ranking *r = rank_rows(&figure->pool, &items[i], error);
        if (!r || !has_both(r))
            return r && lc_fail(error, LC_ERROR_INPUT, "%s has rows of one class only",
                                items[i].data->name);
        const bool probable = lc_model_has_probabilities(model);
        const char *x_label =
            probable ? lc_figure_text(figure, "threshold on p(%s)", model->schema.classes[1])
                     : "threshold on the score";
        lc_panel *panel = lc_figure_panel(figure, x_label, "error rate");
        trace_errors(panel, &model->schema, r, probable ? 1 : r->rows[0].score,
                     probable ? 0 : r->rows[r->count - 1].score);
        const double given = lc_model_threshold(model);
        lc_panel_mark(
            panel, (lc_style){LC_VERTICAL, LC_GREY, .dash = LC_DOTTED, .label = "threshold in use"},
            !isnan(given) ? given
            : probable    ? 0.5
                          : 0,
            0);
        lc_caption(panel, items, count, i, "errors against the threshold");
    }
    return true;
}
