/* Text beside rows and other points. */
#include <math.h>
#include <string.h>

#include "figure/layer.h"
#include "figure/lettering.h"

enum { MOST_LABELS = 60 }; /* more cannot be read */
enum { SIDES = 12 };

/* The layout comes later, so these are typical: a panel's width and height in lines of text. */
static const lc_point LONE_PANEL = {38, 28, 0}, ONE_OF_TWO = {26, 21, 0}, ONE_OF_MANY = {17, 14, 0};
static const double LABEL_SIZE = 0.9, CLEARANCE = 0.75; /* the second from the point, in lines */

bool lc_layer_row(const lc_scene *scene, const lc_layer_values *values, size_t index, size_t *row,
                  lc_error *error) {
    const lc_data *data = scene->view.data;
    const double number = lc_number_or_nan(values->words[index]);
    for (*row = 0; *row < data->x.rows; ++*row)
        if ((double)lc_row_number(data, *row) == number)
            return true;
    return lc_fail(error, LC_ERROR_USAGE, "--show %s: '%s' is not the number of a row in use in %s",
                   values->name, values->words[index], data->name);
}

/* A label's centre and half its width, with lengths in lines of text. */
typedef struct {
    lc_point centre, unit;
    double reach;
} placing;

static double overlap(const placing *label, lc_point p, double reach) {
    const double across = fabs(p.x - label->centre.x) / label->unit.x - label->reach - reach;
    const double up = fabs(p.y - label->centre.y) / label->unit.y - 0.5;
    return exp(-4 * fmax(0, fmax(across, up - (reach > 0 ? 0.5 : 0))));
}

static double reach_of(const char *text) {
    return lc_text_width(text) / 2;
}

static double covered(const lc_panel *panel, const placing *label) {
    static const double LINE_WEIGHT = 0.6, LABEL_WEIGHT = 4, EDGE_WEIGHT = 100;
    const lc_point c = label->centre;
    const double spare =
        fmin(fmin(c.x - panel->x.low, panel->x.high - c.x) / label->unit.x - label->reach,
             fmin(c.y - panel->y.low, panel->y.high - c.y) / label->unit.y - 0.5);
    double cost = spare < 0 ? EDGE_WEIGHT * (1 - spare) : 0;
    for (const lc_note *note = panel->notes; note; note = note->next)
        cost +=
            LABEL_WEIGHT * overlap(label, (lc_point){note->x, note->y, 0}, reach_of(note->text));
    for (const lc_series *series = panel->series; series; series = series->next) {
        const lc_mark mark = series->style.mark;
        double worst = 0;
        for (size_t i = 0; i < series->count; i++) {
            const lc_point *p = series->points + i;
            if (mark == LC_POINTS)
                cost += overlap(label, *p, 0);
            else if ((mark == LC_LINE || mark == LC_ARROWS) && i && isfinite(p->x + p[-1].x))
                worst = fmax(worst, overlap(label, lc_nearest_on_segment(p[-1], *p, c), 0));
        }
        cost += LINE_WEIGHT * worst;
    }
    return cost;
}

void lc_label_point(lc_panel *panel, lc_point point, const char *text, int colour) {
    lc_panel_frame(panel);
    if (!(point.x >= fmin(panel->x.low, panel->x.high) &&
          point.x <= fmax(panel->x.low, panel->x.high) &&
          point.y >= fmin(panel->y.low, panel->y.high) &&
          point.y <= fmax(panel->y.low, panel->y.high)))
        return;
    const lc_figure *figure = panel->figure;
    const lc_point room = figure->panel_count == 1 || figure->moving ? LONE_PANEL
                          : figure->panel_count == 2                 ? ONE_OF_TWO
                                                                     : ONE_OF_MANY;
    placing label = {.unit = {fabs(panel->x.high - panel->x.low) / room.x,
                              fabs(panel->y.high - panel->y.low) / room.y, 0},
                     .reach = reach_of(text)};
    if (panel->equal)
        label.unit.x = label.unit.y = fmax(label.unit.x, label.unit.y);
    lc_point best = {point.x, point.y, INFINITY};
    for (int side = 0; side < SIDES; side++) {
        const double angle = 2 * M_PI * (side + 1) / SIDES;
        const double right = cos(angle), up = sin(angle), most = fmax(fabs(right), fabs(up));
        label.centre.x = point.x + label.unit.x * (CLEARANCE * right + label.reach * right / most);
        label.centre.y = point.y + label.unit.y * (CLEARANCE * up + 0.5 * up / most);
        const double cost = covered(panel, &label);
        if (cost < best.z)
            best = (lc_point){label.centre.x, label.centre.y, cost};
    }
    lc_panel_note(panel, (lc_note){best.x, best.y, text, colour, .size = LABEL_SIZE});
}

void lc_scene_say(lc_scene *scene, size_t row, const char *text) {
    lc_figure *figure = scene->panel->figure;
    if (!scene->row_texts)
        scene->row_texts = LC_NEW(&figure->pool, const char *, scene->view.data->x.rows);
    if (!scene->row_texts)
        return;
    const char *before = scene->row_texts[row];
    scene->row_texts[row] =
        before ? lc_figure_text(figure, "%s%s %s", before, strchr(before, '=') ? "," : ":", text)
               : text;
}

void lc_scene_label_rows(const lc_scene *scene) {
    for (size_t row = 0; scene->row_texts && row < scene->view.data->x.rows; row++)
        if (scene->row_texts[row])
            lc_label_point(scene->panel, lc_view_point(&scene->view, row), scene->row_texts[row],
                           LC_BLACK);
}

static void say_number(lc_scene *scene, size_t row) {
    if (!scene->row_texts || !scene->row_texts[row])
        lc_scene_say(
            scene, row,
            lc_figure_text(scene->panel->figure, "%zu", lc_row_number(scene->view.data, row)));
}

static bool few_enough(const lc_layer_values *values, size_t count, const char *advice,
                       lc_error *error) {
    return count <= MOST_LABELS ||
           lc_fail(error, LC_ERROR_USAGE,
                   "--show %s would write %zu labels, and %d can be read; %s", values->name, count,
                   MOST_LABELS, advice);
}

bool lc_layer_rows(lc_scene *scene, const lc_layer_values *values, lc_error *error) {
    const bool support = values->count == 1 && strcmp(values->words[0], "support") == 0;
    if (support && !(scene->scores && lc_has_margin(scene->model)))
        return (scene->model && !scene->model->predictor) ||
               lc_fail(error, LC_ERROR_USAGE, "--show rows=support needs svm and two classes");
    size_t count = 0;
    for (size_t row = 0; (support || !values->count) && row < scene->view.data->x.rows; row++)
        if ((!support || lc_scene_shortfall(scene, row) >= 0) && count++ < MOST_LABELS)
            say_number(scene, row);
    for (size_t i = 0, row; !support && i < values->count; i++) {
        if (!lc_layer_row(scene, values, i, &row, error))
            return false;
        say_number(scene, row);
    }
    return few_enough(values, count, "choose some, as in rows=3:17 or rows=support", error);
}

bool lc_layer_multipliers(lc_scene *scene, const lc_layer_values *values, lc_error *error) {
    const lc_row_set *support = &scene->model->parts->support;
    if (!few_enough(values, support->count, "--json lists them all", error))
        return false;
    for (size_t i = 0; i < support->count; i++) {
        const double lambda = support->values[i];
        lc_scene_say(
            scene, support->rows[i],
            lc_figure_text(scene->panel->figure, "λ = %.*g", fabs(lambda) < 999.5 ? 3 : 6, lambda));
    }
    return true;
}
