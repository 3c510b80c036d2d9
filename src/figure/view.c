#include "figure/view.h"

#include <math.h>
#include <string.h>

#include "base/threads.h"
#include "data/scaling.h"
#include "linalg/vector.h"
#include "model/linear.h"
#include "model/predict.h"

enum { LEAST_OF_A_CLASS = 20 };       /* a sample keeps this many, so that rare classes show */
enum { POWER_STEPS = 30 };            /* a direction that converges more slowly hardly matters */
enum { MOST_FISHER_FEATURES = 2000 }; /* beyond, the directions take longer than a figure may */
static const double GOLDEN = 0.6180339887498949; /* its multiples spread evenly modulo 1 */
/* Likewise, but unrelated to those: which rows are sampled must not decide where they are drawn. */
static const double JITTER_STEP = M_SQRT2;
static const double IN_PLANE = 1e-6; /* the share of a weight vector that may stick out unseen */

static double spread(size_t index) {
    return fmod((double)(index + 1) * GOLDEN, 1);
}

static void choose_rows(lc_figure *figure, lc_view *view) {
    const lc_data *data = view->data;
    const double share = (double)figure->options->figure.max_points / (double)data->x.rows;
    size_t *seen = LC_NEW(&figure->pool, size_t, data->schema.class_count + 1);
    view->rows = LC_NEW(&figure->pool, size_t, data->x.rows);
    for (size_t i = 0; seen && view->rows && i < data->x.rows; i++)
        if (seen[data->label[i] + 1]++ < LEAST_OF_A_CLASS || spread(i) < share)
            view->rows[view->count++] = i;
}

static void add_row(const lc_matrix *x, size_t row, double factor, double *sum) {
    if (!x->start)
        lc_axpy(x->cols, factor, x->values + row * x->cols, sum);
    else
        for (size_t k = x->start[row]; k < x->start[row + 1]; k++)
            sum[x->index[k]] += factor * x->values[k];
}

static double mean_along(const lc_view *view, const double *direction) {
    double sum = 0;
    for (size_t i = 0; i < view->count; i++)
        sum += lc_matrix_dot(&view->data->x, view->rows[i], direction);
    return sum / (double)view->count;
}

/* Takes the part along `other` out of v, and returns it as a multiple of `other`. */
static double remove_along(size_t d, const double *other, double *v) {
    const double square = lc_dot(d, other, other);
    const double part = square > 0 ? lc_dot(d, other, v) / square : 0;
    lc_axpy(d, -part, other, v);
    return part;
}

static void normalise(size_t d, double *v) {
    const double length = lc_norm(d, v);
    if (length > 0)
        lc_scale(d, 1 / length, v);
}

static void apply_factors(size_t d, const double *factor, double *v) {
    for (size_t j = 0; factor && j < d; j++)
        v[j] *= factor[j];
}

const double *lc_scale_factors(lc_figure *figure, const lc_data *data) {
    const lc_fit_options *fit = &figure->options->fit;
    lc_scaling scaling;
    return lc_scales_by_feature(figure) &&
                   lc_scaling_learn(&scaling, data, NULL, data->x.rows, fit->scale,
                                    lc_thread_count(fit->threads), &figure->pool, NULL)
               ? scaling.design.factor
               : NULL;
}

bool lc_scales_by_feature(const lc_figure *figure) {
    const char *scale = figure->options->fit.scale;
    return strcmp(scale, "standard") == 0 || strcmp(scale, "minmax") == 0;
}

/* Makes axis k the direction of most variance at right angles to the other, by power iteration.
 * Variance and angles are those of the features as scaled. */
static void principal_axis(lc_figure *figure, lc_view *view, size_t k) {
    const lc_matrix *x = &view->data->x;
    const double *factor = lc_scale_factors(figure, view->data);
    double *v = view->axis[k], *next = LC_NEW(&figure->pool, double, x->cols);
    double *other = LC_NEW(&figure->pool, double, x->cols);
    if (!next || !other)
        return;
    for (size_t j = 0; j < x->cols; j++) {
        next[j] = 1 + spread(j);
        other[j] = view->axis[1 - k][j] / (factor ? factor[j] : 1);
    }
    for (int step = 0; step < POWER_STEPS && lc_norm(x->cols, next) > 0; step++) {
        for (int pass = 0; pass < 2; pass++) /* the second removes the first's rounding */
            remove_along(x->cols, other, next);
        lc_copy(x->cols, next, v);
        normalise(x->cols, v);
        apply_factors(x->cols, factor, v);
        const double mean = mean_along(view, v);
        lc_zero(x->cols, next);
        double excess = 0; /* rounding leaves some, and a timestamp would multiply it */
        for (size_t i = 0; i < view->count; i++) {
            const double deviation = lc_matrix_dot(x, view->rows[i], v) - mean;
            add_row(x, view->rows[i], deviation, next);
            excess += deviation;
        }
        add_row(x, view->rows[0], -excess, next);
        apply_factors(x->cols, factor, next);
    }
    view->offset[k] = -mean_along(view, v);
}

const char *lc_feature_label(lc_figure *figure, const lc_data *data, size_t feature) {
    char buffer[LC_NAME_BUFFER];
    return lc_figure_text(figure, "%s%s", data->schema.feature_names ? "" : "feature ",
                          lc_feature_name(&data->schema, feature, buffer));
}

static void view_features(lc_figure *figure, lc_view *view) {
    const lc_schema *schema = &view->data->schema;
    view->kind = schema->feature_count == 1 ? LC_VIEW_STRIPS : LC_VIEW_FEATURES;
    view->lengths_hold = view->kind == LC_VIEW_FEATURES;
    for (size_t j = 0; j < schema->feature_count; j++) {
        view->axis[j][j] = 1;
        view->label[j] = lc_feature_label(figure, view->data, j);
    }
}

static void view_variance(lc_figure *figure, lc_view *view) {
    principal_axis(figure, view, 0);
    principal_axis(figure, view, 1);
    view->label[0] = "first principal component";
    view->label[1] = "second principal component";
    view->lengths_hold = true;
}

/* Takes out of the second coordinate what the first predicts, so that the rows fill the panel. */
static void decorrelate(lc_view *view) {
    const lc_matrix *x = &view->data->x;
    const double means[2] = {mean_along(view, view->axis[0]), mean_along(view, view->axis[1])};
    double variance = 0, covariance = 0;
    for (size_t i = 0; i < view->count; i++) {
        const double first = lc_matrix_dot(x, view->rows[i], view->axis[0]) - means[0];
        variance += first * first;
        covariance += first * (lc_matrix_dot(x, view->rows[i], view->axis[1]) - means[1]);
    }
    if (variance > 0)
        lc_axpy(x->cols, -covariance / variance, view->axis[0], view->axis[1]);
    view->offset[1] = -mean_along(view, view->axis[1]);
}

static void view_score(lc_figure *figure, lc_view *view, const lc_model *model) {
    lc_copy(view->data->x.cols, lc_model_weights(model, 0), view->axis[0]);
    view->offset[0] = lc_model_bias(model, 0);
    principal_axis(figure, view, 1);
    decorrelate(view);
    view->label[0] = "score w·x + b";
    view->label[1] = "main direction apart from the score";
}

/* Of three scores only two differences matter, so one plane shows the whole model. */
static void view_differences(lc_view *view, const lc_model *model) {
    const size_t d = view->data->x.cols;
    for (size_t k = 0; k < 2; k++) {
        lc_copy(d, lc_model_weights(model, 2 - k), view->axis[k]);
        lc_axpy(d, -1, lc_model_weights(model, 0), view->axis[k]);
        remove_along(d, view->axis[1 - k], view->axis[k]);
        normalise(d, view->axis[k]);
        view->offset[k] = -mean_along(view, view->axis[k]);
    }
    view->label[0] = "first direction of the weights";
    view->label[1] = "second direction of the weights";
    view->lengths_hold = true;
}

static size_t direction_count(const lc_model *model) {
    return model && lc_model_theta(model, 0) ? lc_as_linear(model->predictor)->direction_count : 0;
}

static const char *direction_name(lc_figure *figure, size_t index) {
    static const char *const names[] = {"Fisher's first direction", "Fisher's second direction"};
    return !figure->options->figure.directions
               ? names[index]
               : lc_figure_text(figure, "Fisher's direction %zu", index + 1);
}

/* Returns how many directions there are; the view is complete only if both are among them. */
static size_t view_fisher(lc_figure *figure, lc_view *view, const lc_model *model,
                          const size_t pair[2]) {
    const size_t d = view->data->x.cols, last = lc_max(pair[0], pair[1]);
    lc_model *own = NULL;
    if (direction_count(model) <= last && d <= MOST_FISHER_FEATURES) {
        lc_options plain;
        lc_options_or_defaults(NULL, &plain);
        plain.fit.threads = figure->options->fit.threads;
        plain.stop_flag = figure->options->stop_flag;
        own = lc_fit("lda", view->data, &plain, NULL);
    }
    const lc_model *source = own ? own : model;
    const size_t count = direction_count(source);
    for (size_t k = 0; last < count && k < 2; k++) {
        lc_copy(d, lc_as_linear(source->predictor)->directions + pair[k] * d, view->axis[k]);
        view->offset[k] = -mean_along(view, view->axis[k]);
        view->label[k] = direction_name(figure, pair[k]);
    }
    view->lengths_hold = true; /* in units of the spread within classes */
    lc_model_free(own);
    return count;
}

/* No plane of the features shows a curved boundary whole, but the score itself does. */
static bool view_curved_score(lc_figure *figure, lc_view *view, const lc_model *model) {
    view->scores = lc_score_rows(model, view->data, NULL, 0, &figure->pool, NULL);
    if (!view->scores)
        return false;
    principal_axis(figure, view, 1);
    view->label[0] = "score";
    view->label[1] = "first principal component";
    return true;
}

static bool start_view(lc_figure *figure, const lc_data *data, lc_view *view) {
    const size_t d = data->x.cols;
    *view = (lc_view){LC_VIEW_PROJECTED, data,
                      .axis = {LC_NEW(&figure->pool, double, d), LC_NEW(&figure->pool, double, d)}};
    choose_rows(figure, view);
    return !figure->pool.failed;
}

bool lc_view_choose(lc_figure *figure, const lc_model *model, const lc_data *data, bool project,
                    lc_view *view) {
    if (!start_view(figure, data, view))
        return false;
    const size_t d = data->x.cols;
    const bool fitted = model && model->predictor, linear = fitted && lc_model_theta(model, 0);
    if (d < 2 || (d == 2 && !project))
        view_features(figure, view);
    else if (linear && model->rule == LC_RULE_SIGN)
        view_score(figure, view, model);
    else if (linear && !project && model->score_count == 3 && model->rule != LC_RULE_OVO &&
             direction_count(model) < 2)
        view_differences(view, model);
    else if (!fitted ||
             (model->rule == LC_RULE_SIGN ? !view_curved_score(figure, view, model)
                                          : view_fisher(figure, view, model, (size_t[]){0, 1}) < 2))
        view_variance(figure, view);
    return !figure->pool.failed;
}

bool lc_view_directions(lc_figure *figure, const lc_model *model, const lc_data *data,
                        const size_t pair[2], lc_view *view, lc_error *error) {
    if (!start_view(figure, data, view))
        return lc_fail_memory(error);
    const size_t count = view_fisher(figure, view, model, pair);
    return count > lc_max(pair[0], pair[1]) ||
           lc_fail(error, LC_ERROR_USAGE,
                   "--directions: %s has %zu of Fisher's directions, as there are fewer than "
                   "classes and no more than features; beyond %d features, they need the model lda",
                   data->name, count, MOST_FISHER_FEATURES);
}

lc_point lc_view_point(const lc_view *view, size_t row) {
    const lc_matrix *x = &view->data->x;
    lc_point point = {view->scores ? view->scores[row]
                                   : lc_matrix_dot(x, row, view->axis[0]) + view->offset[0],
                      lc_matrix_dot(x, row, view->axis[1]) + view->offset[1], 0};
    if (view->kind == LC_VIEW_STRIPS)
        point.y = lc_view_strip(view, view->data->label[row] +
                                          0.5 * (fmod((double)(row + 1) * JITTER_STEP, 1) - 0.5));
    return point;
}

double *lc_view_scores(const lc_view *view, const lc_model *model, const lc_point *points,
                       size_t count, lc_pool *pool, lc_error *error) {
    const size_t d = view->data->x.cols;
    const lc_data plane = {"the figure's grid", view->data->schema,
                           .x = {count, d, .values = LC_NEW(pool, double, count *d)}};
    if (!plane.x.values)
        return lc_null_memory(error);
    for (size_t k = 0; k < count * d; k++)
        plane.x.values[k] = k % d ? points[k / d].y : points[k / d].x;
    return lc_score_rows(model, &plane, NULL, 0, pool, error);
}

bool lc_view_flatten(const lc_view *view, const lc_model *model, double *flat, lc_pool *pool) {
    if (!lc_model_theta(model, 0)) {
        lc_copy(3, (double[]){0, 1, 0}, flat);
        return view->scores;
    }
    const size_t d = view->data->x.cols;
    double *w = LC_NEW(pool, double, d), *across = lc_pool_copy(pool, view->axis[1], d, sizeof *w);
    bool flattens = w && across;
    const double lean = flattens ? remove_along(d, view->axis[0], across) : 0;
    /* Where the largest score wins, taking the first from all of them changes no class. */
    const bool relative = view->kind == LC_VIEW_PROJECTED &&
                          (model->rule == LC_RULE_JOINT || model->rule == LC_RULE_OVR);
    for (size_t s = 0; flattens && s < model->score_count; s++, flat += 3) {
        const double *theta = lc_model_theta(model, s);
        lc_copy(d, theta + 1, w);
        if (relative)
            lc_axpy(d, -1, lc_model_weights(model, 0), w);
        const double length = lc_norm(d, w);
        flat[1] = remove_along(d, view->axis[0], w);
        flat[2] = remove_along(d, across, w);
        flat[1] -= lean * flat[2];
        flat[0] = theta[0] - flat[1] * view->offset[0] - flat[2] * view->offset[1];
        flattens = lc_norm(d, w) <= IN_PLANE * length;
    }
    return flattens;
}
