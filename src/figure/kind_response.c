/* A model's probability, or lacking one its score, against one feature. */
#include <math.h>
#include <string.h>

#include "figure/kinds.h"
#include "model/predict.h"

enum { CURVE_POINTS = 241, MOST_LEVELS = 6, RUG_PLACES = 500 };
static const double RUG_GAP = 0.05; /* between the rows of many classes, as a share of the axis */

/* The features that a column gives. */
typedef struct {
    const lc_column *column;
    size_t first, count;
} span;

typedef struct {
    const lc_model *model;
    const lc_data *data;
    lc_panel *panel;
    size_t along;
    double low, high; /* of that feature */
    double *typical;  /* a row of means, and of the commonest levels */
    span split;       /* a text column with a curve for each level; its count may be 0 */
} response;

static bool find_feature(response *r, const char *name, lc_error *error) {
    const lc_schema *schema = &r->data->schema;
    char buffer[LC_NAME_BUFFER];
    for (r->along = 0; r->along < schema->feature_count; r->along++)
        if (!name || strcmp(name, lc_feature_name(schema, r->along, buffer)) == 0)
            return true;
    return lc_fail(error, LC_ERROR_USAGE, "--along: %s has no feature '%s'", r->data->name, name);
}

/* From the shares of a text column's levels to its commonest. The first level has no feature. */
static void choose_commonest(double *shares, size_t count) {
    double first = 1;
    size_t best = 0;
    for (size_t j = 0; j < count; j++) {
        first -= shares[j];
        best = shares[j] > shares[best] ? j : best;
    }
    const bool beats_first = shares[best] > first;
    memset(shares, 0, count * sizeof *shares);
    shares[best] = beats_first;
}

/* `row` is room for one. */
static void find_typical_row(response *r, double *row) {
    const lc_matrix *x = &r->data->x;
    const lc_schema *schema = &r->data->schema;
    r->low = r->high = NAN;
    double cases = 0;
    for (size_t i = 0; i < x->rows; i++)
        cases += lc_cases_of(r->data, i);
    for (size_t i = 0; i < x->rows; i++) {
        lc_matrix_row(x, i, row);
        for (size_t j = 0; j < x->cols; j++)
            r->typical[j] += row[j] * (lc_cases_of(r->data, i) / cases);
        r->low = fmin(r->low, row[r->along]);
        r->high = fmax(r->high, row[r->along]);
    }
    for (size_t c = 0, first = 0; c < schema->column_count; c++) {
        const size_t levels = schema->columns[c].level_count,
                     count = lc_features_of(&schema->columns[c]);
        const bool holds_along = first <= r->along && r->along < first + count;
        if (levels > 1)
            choose_commonest(r->typical + first, count);
        if (levels > 1 && holds_along)
            memset(r->typical + first, 0, count * sizeof *r->typical);
        else if (levels > 1 && levels <= MOST_LEVELS && !r->split.count &&
                 r->model->score_count == 1)
            r->split = (span){&schema->columns[c], first, count};
        first += count;
    }
}

static lc_style curve_style(const response *r, size_t score, size_t level) {
    lc_figure *figure = r->panel->figure;
    const lc_column *column = r->split.column;
    if (r->model->score_count > 1)
        return lc_style_at(LC_LINE, score, r->model->schema.classes[score]);
    if (!column)
        return (lc_style){LC_LINE, LC_BLACK, .size = 1.3};
    return (lc_style){LC_LINE, 2 + (int)level, .dash = (int)level, .size = 1.3,
                      .label =
                          lc_figure_text(figure, "%s = %s", column->name, column->levels[level])};
}

static bool draw_curves(const response *r, size_t level, lc_error *error) {
    lc_pool *pool = &r->panel->figure->pool;
    const size_t d = r->data->x.cols, k = r->model->score_count;
    lc_data line = {r->data->name, r->data->schema, .x = {.rows = CURVE_POINTS, .cols = d}};
    line.x.values = LC_NEW(pool, double, lc_product(CURVE_POINTS, d));
    double *p = LC_NEW(pool, double, r->model->schema.class_count);
    if (!line.x.values || !p)
        return lc_fail_memory(error);
    for (size_t i = 0; i < CURVE_POINTS; i++) {
        double *row = memcpy(line.x.values + i * d, r->typical, d * sizeof *row);
        for (size_t j = 0; j < r->split.count; j++)
            row[r->split.first + j] = j + 1 == level;
        row[r->along] = r->low + (r->high - r->low) * (double)i / (CURVE_POINTS - 1);
    }
    const double *scores = lc_score_rows(r->model, &line, NULL, 0, pool, error);
    for (size_t s = 0; scores && s < k; s++) {
        lc_series *curve = lc_panel_series(r->panel, curve_style(r, s, level));
        for (size_t i = 0; i < CURVE_POINTS; i++) {
            double y = scores[i * k + s];
            if (lc_model_has_probabilities(r->model)) {
                lc_probabilities_of_scores(r->model, scores + i * k, p);
                y = p[k > 1 ? s : 1];
            }
            lc_series_add(curve, line.x.values[i * d + r->along], y);
        }
    }
    return scores;
}

/* Two classes lie at their targets, and more in rows under the curves. Marks that would cover each
 * other are drawn once. */
static void draw_rows(const response *r, double bottom) {
    const lc_schema *schema = &r->data->schema;
    const bool two = schema->class_count == 2;
    for (size_t k = 0; k < schema->class_count; k++) {
        const double y = !two ? bottom - RUG_GAP * (1 - bottom) * (double)(k + 1) : k ? 1 : bottom;
        if (k < 2)
            lc_draw_segment(r->panel, (lc_style){LC_LINE, LC_GREY, .dash = LC_DOTTED, .size = 0.6},
                            (lc_point){r->low, k ? 1 : bottom, 0},
                            (lc_point){r->high, k ? 1 : bottom, 0});
        lc_style style = lc_style_at(LC_POINTS, k, schema->classes[k]);
        style.size = 0.55;
        lc_series *rug = lc_panel_series(r->panel, style);
        bool taken[RUG_PLACES + 1] = {0};
        for (size_t i = 0; i < r->data->x.rows; i++) {
            const double x = lc_matrix_get(&r->data->x, i, r->along);
            const size_t place =
                (size_t)fmin(RUG_PLACES, RUG_PLACES * (x - r->low) / (r->high - r->low));
            if (r->data->label[i] == (int)k && !taken[place] &&
                !lc_is_filled(r->data, i, r->along)) {
                taken[place] = true;
                lc_series_add(rug, x, y);
            }
        }
    }
}

static bool draw_response(lc_figure *figure, response *r, lc_error *error) {
    const lc_schema *schema = &r->model->schema;
    if (r->model->rule == LC_RULE_OVO)
        return lc_fail(error, LC_ERROR_USAGE,
                       "this figure needs a score for each class, which one-vs-one does not give");
    r->typical = LC_NEW(&figure->pool, double, 2 * schema->feature_count);
    if (!r->typical)
        return lc_fail_memory(error);
    if (!find_feature(r, figure->options->figure.along, error))
        return false;
    find_typical_row(r, r->typical + schema->feature_count);
    const bool probable = lc_model_has_probabilities(r->model), two = r->model->score_count == 1;
    r->panel = lc_figure_panel(figure, lc_feature_text(schema, r->along, &figure->pool),
                               !two       ? (probable ? "probability" : "score")
                               : probable ? lc_figure_text(figure, "p(%s)", schema->classes[1])
                                          : "score, with the classes at ±1");
    draw_rows(r, probable ? 0 : -1);
    for (size_t level = 0; level <= r->split.count; level++)
        if (!draw_curves(r, level, error))
            return false;
    return true;
}

bool lc_paint_response(lc_figure *figure, const lc_plot_item *items, size_t count,
                       lc_error *error) {
    for (size_t i = 0; i < count; i++) {
        response r = {items[i].model, .data = items[i].data};
        if (!draw_response(figure, &r, error))
            return false;
        const bool others = r.data->x.cols > 1 + r.split.count;
        lc_caption(r.panel, items, count, i, others ? "other features at typical values" : NULL);
    }
    return true;
}
