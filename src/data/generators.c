/* Artificial data sets. The rows come class by class, in equal shares. */
#include <gsl/gsl_randist.h>
#include <math.h>
#include <string.h>

#include "base/options.h"
#include "base/random.h"
#include "base/text.h"
#include "data/data.h"

enum { USUAL_DIMS = 2 };

static const double box_side = 1.5;
static const double slab_side = 4;  /* separable: the extent of a class along the boundary */
static const double rounding = 1e6; /* six decimals keep the files short */

typedef struct {
    gsl_rng *rng;
    size_t dims, classes;
    double distance, margin;
    size_t label;         /* of the row being drawn */
    size_t member, share; /* its place in its class, and the size of that class */
} draw;

static void fill_uniform(const draw *d, double side, double *x) {
    for (size_t j = 0; j < d->dims; j++)
        x[j] = gsl_ran_flat(d->rng, -side / 2, side / 2);
}

static void fill_normal(const draw *d, double *x) {
    for (size_t j = 0; j < d->dims; j++)
        x[j] = gsl_ran_gaussian_ziggurat(d->rng, 1);
}

static void move_along_diagonal(const draw *d, double length, double *x) {
    const double step = length / sqrt((double)d->dims);
    for (size_t j = 0; j < d->dims; j++)
        x[j] += step;
}

static void boxes(const draw *d, double *x) {
    fill_uniform(d, box_side, x);
    x[0] += d->label ? -1 : -3;
    x[1] += d->label ? 2 : 3;
}

/* The second half of C2 moves from (−1, 2) towards (3, −3). */
static void outliers(const draw *d, double *x) {
    boxes(d, x);
    if (d->label && 2 * d->member >= d->share) {
        x[0] += d->distance * 4 / hypot(4, 5);
        x[1] -= d->distance * 5 / hypot(4, 5);
    }
}

static void in_a_row(const draw *d, double *x) {
    fill_normal(d, x);
    move_along_diagonal(d, d->distance * ((double)d->label - (double)(d->classes - 1) / 2), x);
}

/* The centres form a simplex where there is room for one, and otherwise a circle. */
static void gaussian(const draw *d, double *x) {
    if (d->classes == 2 || d->dims == 1) {
        in_a_row(d, x);
        return;
    }
    fill_normal(d, x);
    if (d->classes <= d->dims) {
        x[d->label] += d->distance / M_SQRT2;
        return;
    }
    const double angle = 2 * M_PI / (double)d->classes, radius = d->distance / (2 * sin(angle / 2));
    x[0] += radius * cos(angle * (double)d->label);
    x[1] += radius * sin(angle * (double)d->label);
}

/* The first rows of the two classes face each other across the gap, which makes the margin exact.
 */
static void separable(const draw *d, double *x) {
    double depth = 0, sum = 0;
    if (d->member) {
        fill_uniform(d, slab_side, x);
        depth = gsl_ran_flat(d->rng, 0, slab_side / 2);
    }
    for (size_t j = 0; j < d->dims; j++)
        sum += x[j];
    move_along_diagonal(d, (d->label ? 1 : -1) * (d->margin + depth) - sum / sqrt((double)d->dims),
                        x);
}

static void exclusive_or(const draw *d, double *x) {
    const double side = d->member % 2 ? -d->distance / 2 : d->distance / 2;
    fill_uniform(d, box_side, x);
    x[0] += side;
    x[1] += d->label ? -side : side;
}

typedef struct {
    const char *name, *summary;
    void (*draw_row)(const draw *d, double *x);
    size_t rows, fewest_dims;
    size_t classes;          /* 0 where the user chooses */
    double distance, margin; /* 0 where it takes none */
} recipe;

/* clang-format off */
static const recipe recipes[] = {
    {"boxes", "two squares, around (-3, 3) and (-1, 2)", boxes, 100, 2, 2, 0, 0},
    {"outliers", "boxes with half of C2 moved to (3, -3), a --distance of 6.4", outliers, 100, 2, 2, 6.4031242374328485, 0},
    {"gaussian", "--class-count normal classes, a --distance of 3 apart", gaussian, 200, 1, 0, 3, 0},
    {"masking", "three normal classes in a row, a --distance of 6 apart", in_a_row, 300, 1, 3, 6, 0},
    {"separable", "two classes whose hard margin is exactly --margin", separable, 100, 1, 2, 0, 0.5},
    {"xor", "four squares a --distance of 2 apart, opposite ones alike", exclusive_or, 200, 2, 2, 2, 0}};
/* clang-format on */

const char *lc_generator_name_at(size_t index) {
    return index < LC_COUNT(recipes) ? recipes[index].name : NULL;
}

const char *lc_generator_summary_at(size_t index) {
    return index < LC_COUNT(recipes) ? recipes[index].summary : NULL;
}

static const recipe *find_recipe(const char *name, lc_error *error) {
    char names[128] = "";
    for (size_t i = 0, length = 0; i < LC_COUNT(recipes); i++) {
        if (strcmp(recipes[i].name, name) == 0)
            return &recipes[i];
        length +=
            lc_format(names + length, sizeof names - length, i ? ", %s" : "%s", recipes[i].name);
    }
    lc_error_set(error, LC_ERROR_USAGE, "there is no generator '%s'; choose from %s", name, names);
    return NULL;
}

static const char *needless_option(const recipe *kind, const lc_data_options *given) {
    if (given->class_count && kind->classes && given->class_count != kind->classes)
        return "class-count";
    if (!isnan(given->distance) && kind->distance == 0)
        return "distance";
    return !isnan(given->margin) && kind->margin == 0 ? "margin" : NULL;
}

static bool plan(const recipe *kind, const lc_data_options *given, draw *d, size_t *rows,
                 lc_error *error) {
    if (needless_option(kind, given))
        return lc_fail(error, LC_ERROR_USAGE, "%s takes no --%s", kind->name,
                       needless_option(kind, given));
    *d = (draw){.dims = given->dims ? given->dims : USUAL_DIMS,
                .classes = kind->classes ? kind->classes : lc_max(given->class_count, 2),
                .distance = isnan(given->distance) ? kind->distance : given->distance,
                .margin = isnan(given->margin) ? kind->margin : given->margin};
    *rows = given->rows ? given->rows : kind->classes ? kind->rows : kind->rows / 2 * d->classes;
    if (d->distance < 0)
        return lc_fail(error, LC_ERROR_USAGE, "--distance cannot be negative");
    return (d->dims >= kind->fewest_dims && *rows >= d->classes) ||
           lc_fail(error, LC_ERROR_USAGE,
                   "%s needs --dims of at least %zu and --rows of at least %zu", kind->name,
                   kind->fewest_dims, d->classes);
}

static const char **numbered_names(lc_pool *pool, char letter, size_t count, int digits) {
    const char **names = LC_NEW(pool, const char *, count);
    char *text = lc_pool_alloc(pool, count, LC_NAME_BUFFER);
    for (size_t i = 0; names && text && i < count; i++, text += LC_NAME_BUFFER) {
        lc_format(text, LC_NAME_BUFFER, "%c%0*zu", letter, digits, i + 1);
        names[i] = text;
    }
    return names;
}

/* As if read from the CSV file that lc_data_write would make. */
static bool allocate(lc_data *data, const draw *d, size_t rows, lc_error *error) {
    lc_pool *pool = &data->pool;
    lc_schema *schema = &data->schema;
    data->x =
        (lc_matrix){rows, d->dims, LC_NEW(pool, double, lc_product(rows, d->dims)), NULL, NULL};
    data->label = LC_NEW(pool, int, rows);
    schema->feature_count = schema->column_count = d->dims;
    schema->feature_names = numbered_names(pool, 'x', d->dims, 1);
    schema->columns = LC_NEW(pool, lc_column, d->dims);
    schema->label_name = "class";
    schema->class_count = d->classes;
    /* Leading zeros keep C10 after C09. */
    schema->classes =
        numbered_names(pool, 'C', d->classes, (int)lc_format(NULL, 0, "%zu", d->classes));
    for (size_t j = 0; !pool->failed && j < d->dims; j++)
        schema->columns[j].name = schema->feature_names[j];
    return !pool->failed || lc_fail_memory(error);
}

static bool draw_rows(lc_data *data, const recipe *kind, draw *d, const lc_options *options,
                      lc_error *error) {
    d->rng = lc_random_new(&data->pool, options->fit.seed);
    if (!d->rng)
        return lc_fail_memory(error);
    size_t row = 0;
    for (d->label = 0; d->label < d->classes; d->label++) {
        d->share = data->x.rows / d->classes + (d->label < data->x.rows % d->classes);
        for (d->member = 0; d->member < d->share; d->member++, row++) {
            double *x = data->x.values + row * d->dims;
            kind->draw_row(d, x);
            for (size_t j = 0; kind->margin == 0 && j < d->dims; j++) /* it would spoil a margin */
                x[j] = rint(x[j] * rounding) / rounding + 0.0;
            data->label[row] = (int)d->label;
            if (!lc_may_continue(options, error))
                return false;
        }
    }
    return true;
}

lc_data *lc_data_generate(const char *generator, const lc_options *options, lc_error *error) {
    lc_options defaults;
    options = lc_options_or_defaults(options, &defaults);
    const recipe *kind = find_recipe(generator, error);
    draw d;
    size_t rows;
    if (!kind || !plan(kind, &options->data, &d, &rows, error))
        return NULL;
    lc_data *data = lc_data_new(kind->name, LC_SOURCE_TABLE, error);
    return lc_data_or_free(data, data && allocate(data, &d, rows, error) &&
                                     draw_rows(data, kind, &d, options, error));
}
