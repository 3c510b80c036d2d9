/* How each class is spread: ellipses, densities and histograms. */
#include <gsl/gsl_randist.h>
#include <math.h>
#include <string.h>

#include "figure/layer.h"

enum { CURVE_POINTS = 200, MOST_BINS = 30, MOST_MARGINALS = 11 };
static const double RUG = 0.13;   /* its height, as a share of the curves' */
static const double TAILS = 0.12; /* curves go past the rows by this share of their range */

static const struct {
    double share;
    const char *label;
    double size;
} rings[] = {{0.95, "95% of", 1}, {0.5, NULL, 0.5}};

/* Of a class's rows on the panel: their weight, mean and covariance. */
typedef struct {
    double mass, xx, xy, yy;
    lc_point mean;
} moments;

static double weight_of(const lc_data *data, size_t row) {
    return data->weight ? data->weight[row] : 1;
}

static moments moments_of(const lc_scene *scene, int class) {
    const lc_data *data = scene->view.data;
    moments m = {.mean = lc_scene_mean(scene, NULL, class)};
    for (size_t row = 0; row < data->x.rows; row++) {
        if (data->label[row] != class)
            continue;
        const lc_point p = lc_view_point(&scene->view, row);
        const double x = p.x - m.mean.x, y = p.y - m.mean.y, weight = weight_of(data, row);
        m = (moments){m.mass + weight, m.xx + weight * x * x, m.xy + weight * x * y,
                      m.yy + weight * y * y, m.mean};
    }
    const double free = m.mass > 1 ? m.mass - 1 : NAN;
    return (moments){m.mass, m.xx / free, m.xy / free, m.yy / free, m.mean};
}

static moments pooled_moments(const lc_scene *scene) {
    moments sum = {0};
    for (size_t k = 0; k < scene->view.data->schema.class_count; k++) {
        const moments m = moments_of(scene, (int)k);
        const double free = m.mass - 1;
        if (free > 0)
            sum = (moments){sum.mass + free, sum.xx + free * m.xx, sum.xy + free * m.xy,
                            sum.yy + free * m.yy, sum.mean};
    }
    return (moments){sum.mass, sum.xx / sum.mass, sum.xy / sum.mass, sum.yy / sum.mass, sum.mean};
}

static lc_style ring_style(const lc_scene *scene, size_t class, size_t ring) {
    enum { MOST_NAMED = 4 };
    const lc_schema *schema = &scene->view.data->schema;
    const bool named = rings[ring].label && schema->class_count <= MOST_NAMED;
    return (lc_style){LC_LINE, (int)class, .size = rings[ring].size,
                      .label = named ? lc_figure_text(scene->panel->figure, "%s %s",
                                                      rings[ring].label, schema->classes[class])
                                     : NULL};
}

/* The image of a circle under the covariance's Cholesky factor. A normal distribution in the plane
 * has the share 1 − exp(−r²/2) within the radius r. */
static void draw_ellipse(const lc_scene *scene, size_t class, size_t ring, moments m) {
    const double radius = sqrt(-2 * log1p(-rings[ring].share));
    const double a = sqrt(m.xx), b = a > 0 ? m.xy / a : 0, c = sqrt(fmax(0, m.yy - b * b));
    lc_series *curve = lc_panel_series(scene->panel, ring_style(scene, class, ring));
    for (int i = 0; i <= CURVE_POINTS; i++) {
        const double angle = 2 * M_PI * i / CURVE_POINTS;
        const double u = radius * cos(angle), v = radius * sin(angle);
        lc_series_add(curve, m.mean.x + a * u, m.mean.y + b * u + c * v);
    }
}

bool lc_layer_ellipses(lc_scene *scene, const lc_layer_values *values, lc_error *error) {
    const char *shape = values->count == 1 ? values->words[0] : "";
    const bool pooled = strcmp(shape, "pooled") == 0, diagonal = strcmp(shape, "diagonal") == 0;
    if (values->count && !pooled && !diagonal)
        return lc_fail(error, LC_ERROR_USAGE,
                       "--show ellipses takes no value, or ellipses=pooled or ellipses=diagonal");
    const moments common = pooled ? pooled_moments(scene) : (moments){0};
    for (size_t k = 0; k < scene->view.data->schema.class_count; k++) {
        const moments own = moments_of(scene, (int)k);
        moments m = pooled ? common : own;
        m.mean = own.mean;
        m.xy = diagonal ? 0 : m.xy;
        draw_ellipse(scene, k, 0, m);
    }
    return true;
}

/* The least and the greatest value across, as x and y; z is 1 where all are whole numbers. */
static lc_point extent_of(const lc_scene *scene) {
    lc_point extent = {INFINITY, -INFINITY, 1};
    for (size_t row = 0; row < scene->view.data->x.rows; row++) {
        const double x = lc_view_point(&scene->view, row).x;
        extent = (lc_point){fmin(extent.x, x), fmax(extent.y, x), extent.z > 0 && x == floor(x)};
    }
    return extent;
}

/* Each has an area of 1. Whole numbers get bins of a whole width, so that none is favoured. */
bool lc_layer_histograms(lc_scene *scene, const lc_layer_values *values, lc_error *error) {
    (void)values, (void)error;
    const lc_data *data = scene->view.data;
    const lc_point extent = extent_of(scene);
    const double wanted = fmin(MOST_BINS, ceil(2 * sqrt((double)data->x.rows)));
    const bool whole = extent.z > 0 || extent.x == extent.y;
    const double span = extent.y - extent.x + whole, low = extent.x - (whole ? 0.5 : 0);
    const double width = whole ? ceil(span / wanted) : span / wanted;
    const size_t bins = (size_t)(whole ? ceil(span / width) : wanted);
    for (size_t k = 0; k < data->schema.class_count; k++) {
        double heights[MOST_BINS] = {0};
        const double mass = moments_of(scene, (int)k).mass;
        for (size_t row = 0; row < data->x.rows; row++)
            if (data->label[row] == (int)k)
                heights[lc_min(bins - 1, (size_t)((lc_view_point(&scene->view, row).x - low) /
                                                  width))] += weight_of(data, row) / (mass * width);
        lc_series *area = lc_panel_series(scene->panel, (lc_style){LC_AREA, (int)k, .size = 1.4});
        lc_series_add(area, low, 0);
        for (size_t end = 0; end < 2 * bins; end++) {
            const size_t edge = (end + 1) / 2;
            lc_series_add(area, low + width * (double)edge, heights[end / 2]);
        }
        lc_series_add(area, low + width * (double)bins, 0);
    }
    return true;
}

static bool draw_densities_along(const lc_scene *scene, lc_error *error) {
    lc_figure *figure = scene->panel->figure;
    const lc_schema *schema = &scene->view.data->schema;
    const lc_point extent = extent_of(scene);
    lc_point points[CURVE_POINTS + 1];
    for (int i = 0; i <= CURVE_POINTS; i++)
        points[i] = (lc_point){
            extent.x + (extent.y - extent.x) * ((1 + 2 * TAILS) * i / CURVE_POINTS - TAILS), 0, 0};
    const lc_truth *truth = scene->truth;
    const double *logs =
        truth ? truth->field.sample(truth, points, LC_COUNT(points), &figure->pool, error) : NULL;
    if (truth && !logs)
        return false;
    for (size_t k = 0; k < schema->class_count; k++) {
        const moments m = moments_of(scene, (int)k);
        const char *label = lc_figure_text(figure, truth ? "density of %s" : "normal fit to %s",
                                           schema->classes[k]);
        lc_series *curve =
            lc_panel_series(scene->panel, (lc_style){LC_LINE, (int)k, .size = 1.3, .label = label});
        for (size_t i = 0; i < LC_COUNT(points); i++)
            lc_series_add(curve, points[i].x,
                          logs ? exp(logs[i * schema->class_count + k])
                               : gsl_ran_gaussian_pdf(points[i].x - m.mean.x, sqrt(m.xx)));
    }
    return true;
}

bool lc_layer_densities(lc_scene *scene, const lc_layer_values *values, lc_error *error) {
    (void)values;
    if (scene->truth && !scene->truth->has_densities)
        return lc_fail(error, LC_ERROR_USAGE, "--show densities needs --truth to be a generator");
    if (scene->view.kind == LC_VIEW_STRIPS)
        return draw_densities_along(scene, error);
    for (size_t k = 0; !scene->truth && k < scene->view.data->schema.class_count; k++)
        for (size_t ring = 0; ring < LC_COUNT(rings); ring++)
            draw_ellipse(scene, k, ring, moments_of(scene, (int)k));
    return true;
}

static int is_dense(const void *context, const double *log_densities) {
    const lc_level *level = context;
    return log_densities[level->score] >= level->value;
}

bool lc_layer_true_contours(lc_scene *scene, const lc_layer_values *values, lc_error *error) {
    (void)values;
    if (!scene->truth || scene->view.kind == LC_VIEW_STRIPS)
        return true;
    for (size_t k = 0; k < scene->truth->field.width; k++) {
        for (size_t ring = 0; ring < LC_COUNT(rings); ring++) {
            const lc_level level = {k, .value = lc_truth_level(scene->truth, k, rings[ring].share)};
            if (isnan(level.value))
                return lc_fail_memory(error);
            lc_field_draw(&scene->truth->field, is_dense, &level,
                          lc_panel_series(scene->panel, ring_style(scene, k, ring)), NULL);
        }
    }
    return true;
}

void lc_scene_lay_rug(lc_scene *scene) {
    lc_panel *panel = scene->panel;
    if (scene->view.kind != LC_VIEW_STRIPS)
        return;
    double peak = 0;
    for (const lc_series *series = panel->series; series; series = series->next)
        for (size_t i = 0; series->style.mark != LC_POINTS && i < series->count; i++)
            peak = fmax(peak, series->points[i].y);
    if (!(peak > 0))
        return;
    scene->view.rug = RUG * peak;
    panel->y = (lc_axis){"density", .low = -1.1 * scene->view.rug, .high = 1.06 * peak};
    for (lc_series *series = panel->series; series; series = series->next)
        for (lc_point *p = series->points;
             series->style.mark == LC_POINTS && series->count && p < series->points + series->count;
             p++)
            p->y = p->z = lc_view_strip(&scene->view, p->y);
}

static bool draw_marginal(const lc_scene *scene, size_t feature, lc_error *error) {
    lc_figure *figure = scene->panel->figure;
    const lc_data *whole = scene->view.data;
    lc_data column = *whole;
    const char *name = lc_feature_text(&whole->schema, feature, &figure->pool);
    column.filled_count = 0;
    column.schema.feature_count = 1;
    column.schema.feature_names = &name;
    column.x =
        (lc_matrix){whole->x.rows, 1, .values = LC_NEW(&figure->pool, double, whole->x.rows)};
    if (!column.x.values)
        return lc_fail_memory(error);
    for (size_t row = 0; row < whole->x.rows; row++)
        column.x.values[row] = lc_matrix_get(&whole->x, row, feature);
    lc_scene own;
    if (!lc_scene_of(figure, &(lc_plot_item){.data = &column}, false, &own, error))
        return false;
    const lc_point extent = extent_of(&own);
    const bool indicator = extent.z > 0 && extent.y - extent.x <= 1;
    if (!lc_layer_histograms(&own, NULL, error) ||
        !(indicator || draw_densities_along(&own, error)))
        return false;
    lc_scene_lay_rug(&own);
    own.panel->x.secondary = own.panel->y.secondary = true;
    own.panel->x.whole = indicator;
    return true;
}

bool lc_layer_marginals(lc_scene *scene, const lc_layer_values *values, lc_error *error) {
    const lc_schema *schema = &scene->view.data->schema;
    const size_t count = values->count ? values->count : schema->feature_count;
    if (count > MOST_MARGINALS)
        return lc_fail(error, LC_ERROR_USAGE,
                       "--show marginals has room for %d features; name them, as in marginals=A:B",
                       MOST_MARGINALS);
    for (size_t i = 0; i < count; i++) {
        char buffer[LC_NAME_BUFFER];
        size_t j = values->count ? 0 : i;
        while (values->count && j < schema->feature_count &&
               strcmp(lc_feature_name(schema, j, buffer), values->words[i]) != 0)
            j++;
        if (j == schema->feature_count)
            return lc_fail(error, LC_ERROR_USAGE, "--show marginals: %s has no feature '%s'",
                           scene->view.data->name, values->words[i]);
        if (!draw_marginal(scene, j, error))
            return false;
    }
    return true;
}
