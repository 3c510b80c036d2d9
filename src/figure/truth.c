#include "figure/truth.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/random.h"
#include "linalg/vector.h"
#include "model/predict.h"

enum { DRAWS = 40000 }; /* for an error rate with a standard error of 0.002 at most */

static double *new_values(const lc_truth *truth, size_t count, lc_pool *pool, lc_error *error) {
    double *values = LC_NEW(pool, double, lc_product(count, truth->field.width));
    if (!values)
        (void)lc_fail_memory(error);
    return values;
}

/* ---- A generator ---- */

static double *sample_generator(const void *context, const lc_point *points, size_t count,
                                lc_pool *pool, lc_error *error) {
    const lc_truth *truth = context;
    const size_t classes = truth->field.width;
    double *values = new_values(truth, count, pool, error);
    for (size_t i = 0; values && i < count; i++) {
        double x[2] = {0}, noise = 0;
        for (size_t axis = 0; axis < truth->view->data->x.cols; axis++) {
            const double value = axis ? points[i].y : points[i].x;
            if (truth->coordinate[axis] < truth->distribution.dims)
                x[truth->coordinate[axis]] = value;
            else
                noise -= (value * value + log(2 * M_PI)) / 2;
        }
        for (size_t k = 0; k < classes; k++)
            values[i * classes + k] =
                noise + lc_log_density(&truth->distribution, truth->label[k], x);
    }
    return values;
}

/* Such as "rings --class-count 3 --spread=0.1". */
static bool read_recipe(lc_truth *truth, const char *source, lc_pool *pool, lc_error *error) {
    char *text = lc_pool_string(pool, source), *rest;
    if (!text)
        return lc_fail_memory(error);
    lc_options options;
    lc_options_or_defaults(NULL, &options);
    const char *name = strtok_r(text, " \n", &rest);
    for (char *word; name && (word = strtok_r(NULL, " \n", &rest));) {
        char *equals = strchr(word, '=');
        const char *value = equals ? equals + 1 : strtok_r(NULL, " \n", &rest);
        if (equals)
            *equals = '\0';
        const lc_option *option = strncmp(word, "--", 2) == 0 ? lc_option_find(word + 2) : NULL;
        if (!option || !value ||
            (strcmp(option->info.group, "generator") != 0 && strcmp(word, "--seed") != 0))
            return lc_fail(error, LC_ERROR_USAGE,
                           "--truth takes a file, or a generator with its options as for generate; "
                           "there is no file '%s', and '%s' is no such option with a value",
                           source, word);
        if (!lc_option_assign(&options, option, value, error))
            return false;
    }
    return lc_distribution_of(name ? name : "", &options.data, pool, &truth->distribution, error);
}

/* 2 for "x3" or "C3", as a generator names them; otherwise `place`. */
static size_t place_in_name(const char *name, char letter, size_t place) {
    double number;
    const bool named = name[0] == letter && lc_parse_number(name + 1, &number) && number >= 1 &&
                       number <= LC_MAX_FEATURES;
    return named ? (size_t)number - 1 : place;
}

static bool match_generator(lc_truth *truth, lc_pool *pool, lc_error *error) {
    const lc_schema *schema = &truth->view->data->schema;
    const lc_distribution *p = &truth->distribution;
    size_t telling = 0;
    bool matches = (truth->label = LC_NEW(pool, size_t, schema->class_count));
    for (size_t j = 0; j < schema->feature_count; j++) {
        char buffer[LC_NAME_BUFFER];
        truth->coordinate[j] = place_in_name(lc_feature_name(schema, j, buffer), 'x', j);
        telling += truth->coordinate[j] < p->dims;
        matches = matches && truth->coordinate[j] < p->dims + p->noise_dims;
    }
    for (size_t k = 0; matches && k < schema->class_count; k++) {
        truth->label[k] = place_in_name(schema->classes[k], 'C', k);
        matches = truth->label[k] < p->classes;
    }
    truth->has_densities = true;
    truth->field.sample = sample_generator;
    return (matches && telling == p->dims) ||
           lc_fail(error, LC_ERROR_USAGE,
                   "--truth %s has %zu classes in %zu features, which are not those drawn from %s; "
                   "give it the options that made the rows, as in --truth 'rings --class-count 3'",
                   p->name, p->classes, p->dims, truth->view->data->name);
}

static void draw_points(const lc_truth *truth, gsl_rng *rng, double *x, lc_point *points) {
    const size_t classes = truth->field.width, last = truth->view->data->x.cols - 1;
    for (size_t i = 0; i < DRAWS; i++) {
        const lc_draw draw = {rng, truth->label[i % classes], gsl_rng_uniform_int(rng, DRAWS),
                              DRAWS};
        lc_distribution_draw(&truth->distribution, &draw, x);
        points[i] = (lc_point){x[truth->coordinate[0]], x[truth->coordinate[last]], 1};
    }
}

/* ---- A grid ---- */

enum { PROB = 2, MARGINAL, GRID_COLUMNS };

static const double *grid_node(const lc_truth *truth, size_t i, size_t j) {
    return truth->grid.values + (j * truth->nodes[0] + i) * GRID_COLUMNS;
}

/* The cell that holds a coordinate, and the share of the way across it. */
static double locate(const lc_truth *truth, size_t axis, double value, size_t *cell) {
    const double *first = truth->grid.values + axis;
    const size_t stride = GRID_COLUMNS * (axis ? truth->nodes[0] : 1);
    *cell = 0;
    while (*cell + 2 < truth->nodes[axis] && first[(*cell + 1) * stride] < value)
        ++*cell;
    const double low = first[*cell * stride], high = first[(*cell + 1) * stride];
    return value < low || value > high ? NAN : (value - low) / (high - low);
}

static double *sample_grid(const void *context, const lc_point *points, size_t count, lc_pool *pool,
                           lc_error *error) {
    const lc_truth *truth = context;
    double *values = new_values(truth, count, pool, error);
    for (size_t k = 0; values && k < count; k++) {
        size_t i, j;
        const double u = locate(truth, 0, points[k].x, &i), v = locate(truth, 1, points[k].y, &j);
        double p = 0;
        for (size_t corner = 0; corner < 4; corner++)
            p += (corner % 2 ? u : 1 - u) * (corner / 2 ? v : 1 - v) *
                 grid_node(truth, i + corner % 2, j + corner / 2)[PROB];
        values[2 * k] = log1p(-lc_clip(p, 0, 1));
        values[2 * k + 1] = log(p);
    }
    return values;
}

static int bottom_to_top(const void *first, const void *second) {
    const double *a = first, *b = second;
    const size_t axis = a[1] != b[1];
    return (a[axis] > b[axis]) - (a[axis] < b[axis]);
}

static bool arrange_grid(lc_truth *truth) {
    const size_t count = truth->grid.rows;
    size_t across = 1;
    qsort(truth->grid.values, count, GRID_COLUMNS * sizeof(double), bottom_to_top);
    while (across < count && grid_node(truth, across, 0)[1] == grid_node(truth, 0, 0)[1])
        across++;
    truth->nodes[0] = across;
    truth->nodes[1] = count / across;
    bool whole = across > 1 && count > across && count % across == 0;
    for (size_t k = 0; whole && k < count; k++) {
        const double *node = grid_node(truth, k, 0);
        whole = node[0] == grid_node(truth, k % across, 0)[0] &&
                node[1] == grid_node(truth, 0, k / across)[1] && node[PROB] >= 0 &&
                node[PROB] <= 1 && node[MARGINAL] >= 0;
    }
    return whole;
}

static bool read_grid(lc_truth *truth, const char *path, lc_pool *pool, lc_error *error) {
    const lc_schema *own = &truth->view->data->schema;
    if (own->feature_count != 2 || own->class_count != 2 || !own->feature_names)
        return lc_fail(error, LC_ERROR_USAGE,
                       "--truth with a file needs two classes and two named features");
    const char *names[] = {own->feature_names[0], own->feature_names[1], "prob", "marginal"};
    lc_column columns[GRID_COLUMNS];
    for (size_t j = 0; j < GRID_COLUMNS; j++)
        columns[j] = (lc_column){.name = names[j]};
    const lc_model reader = {.schema = {LC_SOURCE_TABLE, GRID_COLUMNS, names,
                                        .column_count = GRID_COLUMNS, .columns = columns,
                                        .class_count = 2, .classes = own->classes}};
    lc_data *file = lc_data_read_for(&reader, path, NULL, NULL, error);
    if (!file)
        return false;
    truth->grid = (lc_matrix){file->x.rows, GRID_COLUMNS,
                              .values = LC_NEW(pool, double, GRID_COLUMNS * file->x.rows)};
    for (size_t i = 0; truth->grid.values && i < file->x.rows; i++)
        lc_matrix_row(&file->x, i, truth->grid.values + GRID_COLUMNS * i);
    lc_data_free(file);
    truth->field.sample = sample_grid;
    if (!truth->grid.values)
        return lc_fail_memory(error);
    return arrange_grid(truth) ||
           lc_fail(error, LC_ERROR_INPUT,
                   "%s needs a row for each node of a grid in %s and %s, with prob from 0 to 1 and "
                   "marginal at least 0",
                   path, names[0], names[1]);
}

/* ---- Either ---- */

lc_truth *lc_truth_new(lc_panel *panel, const lc_view *view, const char *source, lc_error *error) {
    lc_pool *pool = &panel->figure->pool;
    lc_truth *truth = LC_NEW(pool, lc_truth, 1);
    if (!truth)
        return lc_null_memory(error);
    *truth =
        (lc_truth){view, .field = {panel, view->data->schema.class_count,
                                   view->kind == LC_VIEW_STRIPS, .context = truth, .error = error}};
    const bool file = access(source, F_OK) == 0 || source[strcspn(source, " ./")] > ' ';
    const bool found =
        file ? read_grid(truth, source, pool, error)
             : read_recipe(truth, source, pool, error) && match_generator(truth, pool, error);
    return found ? truth : NULL;
}

int lc_truth_class(const void *truth, const double *log_densities) {
    int best = LC_NOWHERE;
    for (int k = 0; k < (int)((const lc_truth *)truth)->field.width; k++)
        if (log_densities[k] > (best == LC_NOWHERE ? -INFINITY : log_densities[best]))
            best = k;
    return best;
}

void lc_truth_posteriors(const lc_truth *truth, double *values) {
    double total = -INFINITY;
    for (size_t k = 0; k < truth->field.width; k++)
        total = lc_log_add(total, values[k]);
    for (size_t k = 0; k < truth->field.width; k++)
        values[k] = exp(values[k] - total);
}

/* Points that stand for the distribution, each with its weight as z. */
static lc_point *typical_points(const lc_truth *truth, size_t *count, lc_pool *pool) {
    const lc_distribution *p = &truth->distribution;
    *count = truth->has_densities ? DRAWS : truth->grid.rows;
    lc_point *points = LC_NEW(pool, lc_point, *count);
    double *x = LC_NEW(pool, double, p->dims + p->noise_dims + 1);
    gsl_rng *rng = lc_random_new(pool, 0);
    if (pool->failed)
        return NULL;
    if (truth->has_densities)
        draw_points(truth, rng, x, points);
    for (size_t i = 0; i < truth->grid.rows; i++) {
        const double *node = grid_node(truth, i, 0);
        points[i] = (lc_point){node[0], node[1], node[MARGINAL]};
    }
    return points;
}

double lc_truth_level(const lc_truth *truth, size_t label, double share) {
    const size_t classes = truth->field.width;
    lc_pool pool = {0};
    size_t count, own = 0;
    lc_point *points = typical_points(truth, &count, &pool);
    for (size_t i = label; points && i < count; i += classes)
        points[own++] = points[i];
    double *values = points ? sample_generator(truth, points, own, &pool, NULL) : NULL;
    const double level =
        values ? gsl_stats_select(values + label, classes, own, (size_t)((1 - share) * (double)own))
               : NAN;
    lc_pool_free(&pool);
    return level;
}

const char *lc_truth_errors(const lc_truth *truth, const lc_model *model, lc_error *error) {
    lc_figure *figure = truth->field.panel->figure;
    lc_pool pool = {0};
    size_t count;
    const lc_point *points = typical_points(truth, &count, &pool);
    if (!points)
        (void)lc_fail_memory(error);
    double *p = points ? truth->field.sample(truth, points, count, &pool, error) : NULL;
    const double *scores =
        p && model ? lc_view_scores(truth->view, model, points, count, &pool, error) : NULL;
    const bool sampled = p && (scores || !model);
    double mass = 0, least = 0, own = 0;
    for (size_t i = 0; sampled && i < count; i++, p += truth->field.width) {
        const int best = lc_truth_class(truth, p);
        if (best == LC_NOWHERE)
            continue;
        lc_truth_posteriors(truth, p);
        mass += points[i].z;
        least += points[i].z * (1 - p[best]);
        if (scores)
            own +=
                points[i].z * (1 - p[lc_class_of_scores(model, scores + i * model->score_count)]);
    }
    lc_pool_free(&pool);
    if (!sampled)
        return NULL;
    const char *about = truth->has_densities ? "≈ " : "";
    const int digits = truth->has_densities ? 2 : 3;
    return model ? lc_figure_text(figure, "true error %s%#.*g, Bayes %#.*g", about, digits,
                                  own / mass, digits, least / mass)
                 : lc_figure_text(figure, "Bayes error %s%#.*g", about, digits, least / mass);
}
