#include "fit/training.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "base/threads.h"
#include "data/relearning.h"
#include "model/predict.h"

/* One-vs-one beyond this is more likely a wrong label column than a wish. */
enum { MOST_PARTS = 100000 };

static double file_weight(const lc_data *data, size_t row) {
    return data->weight ? data->weight[row] : 1;
}

size_t lc_class_named(const lc_schema *schema, const char *name) {
    double wanted, number;
    const bool numeric = lc_parse_number(name, &wanted);
    size_t k = 0;
    for (; k < schema->class_count; k++)
        if (strcmp(schema->classes[k], name) == 0 ||
            (numeric && lc_parse_number(schema->classes[k], &number) && number == wanted))
            break;
    return k;
}

bool lc_parse_class_values(const lc_schema *schema, const char *flag, const char *form,
                           const char *text, double *values, lc_pool *pool, lc_error *error) {
    size_t count;
    char **items = lc_split(pool, text, ',', &count);
    if (!items)
        return lc_fail_memory(error);
    for (size_t i = 0; i < count; i++) {
        char *sign = strrchr(items[i], '=');
        double weight;
        if (!sign || !lc_parse_number(sign + 1 + strspn(sign + 1, " "), &weight) || weight < 0)
            return lc_fail(error, LC_ERROR_USAGE, "%s takes %s with values of 0 or more, not '%s'",
                           flag, form, items[i]);
        while (sign > items[i] && sign[-1] == ' ')
            sign--;
        *sign = '\0';
        const size_t k = lc_class_named(schema, items[i]);
        if (k < schema->class_count) {
            values[k] = weight;
            continue;
        }
        lc_text names = {0};
        for (size_t c = 0; c < schema->class_count; c++)
            lc_text_printf(&names, "%s%s", c ? ", " : "", schema->classes[c]);
        lc_error_set(error, LC_ERROR_USAGE, "%s: no class '%s'; the classes are %s", flag, items[i],
                     names.failed ? "" : names.chars);
        lc_text_free(&names);
        return false;
    }
    return true;
}

static size_t present_classes(const lc_training *t) {
    size_t present = 0;
    for (size_t k = 0; k < t->data->schema.class_count; k++)
        present += t->class_mass[k] > 0;
    return present;
}

/* Rows are counted in several tallies, since one would wait for its own last sum. */
static bool add_up_classes(lc_training *t, const size_t *rows, size_t count, lc_pool *pool,
                           lc_error *error) {
    enum { TALLIES = 4 };
    const lc_data *data = t->data;
    const int *label = data->label;
    const double *weight = data->weight;
    size_t *tallies = LC_NEW(pool, size_t, TALLIES * data->schema.class_count);
    if (!tallies)
        return lc_fail_memory(error);
    for (size_t i = 0; i < count; i++) {
        const size_t row = rows ? rows[i] : i;
        if (label[row] == LC_UNSEEN_CLASS)
            return lc_fail(error, LC_ERROR_INPUT, "%s: row %zu has none of the known classes",
                           data->name, lc_row_number(data, row));
        if (weight)
            t->class_mass[label[row]] += weight[row];
        else
            tallies[TALLIES * (size_t)label[row] + i % TALLIES]++;
    }
    for (size_t k = 0; k < TALLIES * data->schema.class_count; k++)
        t->class_mass[k / TALLIES] += (double)tallies[k];
    return true;
}

static bool weigh_classes(lc_training *t, const char *rule, lc_pool *pool, lc_error *error) {
    const size_t classes = t->data->schema.class_count, present = present_classes(t);
    const bool balanced = rule && strcmp(rule, "balanced") == 0;
    double mass = 0;
    for (size_t k = 0; k < classes; k++)
        mass += t->class_mass[k];
    for (size_t k = 0; k < classes; k++)
        t->class_weight[k] =
            balanced && t->class_mass[k] > 0 ? mass / ((double)present * t->class_mass[k]) : 1;
    if (rule && !balanced &&
        !lc_parse_class_values(&t->data->schema, "--class-weight", "balanced, or CLASS=WEIGHT,...",
                               rule, t->class_weight, pool, error))
        return false;
    for (size_t k = 0; k < classes; k++)
        t->class_mass[k] *= t->class_weight[k];
    if (present_classes(t) >= 2)
        return true;
    return lc_fail(error, LC_ERROR_INPUT,
                   "%s: the rows to learn from%s are all of a single class, and two are needed",
                   t->data->name, t->weighted ? " that have any weight" : "");
}

static bool choose_rows(lc_training *t, const size_t *rows, size_t count, lc_pool *pool) {
    t->count = count;
    if (!rows && !t->weighted)
        return true;
    t->rows = LC_NEW(pool, size_t, count);
    t->count = 0;
    for (size_t i = 0; t->rows && i < count; i++) {
        const size_t row = rows ? rows[i] : i;
        if (lc_training_weight(t, row) > 0)
            t->rows[t->count++] = row;
    }
    return t->rows;
}

bool lc_group_by_class(lc_training *t, lc_pool *pool) {
    const int *label = t->data->label;
    size_t *start = t->class_start = LC_NEW(pool, size_t, t->data->schema.class_count + 2);
    t->by_class = LC_NEW(pool, size_t, t->count);
    if (pool->failed)
        return false;
    for (size_t i = 0; i < t->count; i++)
        start[label[t->rows ? t->rows[i] : i] + 2]++;
    for (size_t k = 0; k < t->data->schema.class_count; k++)
        start[k + 2] += start[k + 1];
    for (size_t i = 0; i < t->count; i++) {
        const size_t row = t->rows ? t->rows[i] : i;
        t->by_class[start[label[row] + 1]++] = row;
    }
    return true;
}

static bool choose_rule(lc_training *t, int multiclass, lc_error *error) {
    const size_t classes = t->data->schema.class_count;
    const bool joint = t->type->joint;
    t->rule = classes == 2                                ? LC_RULE_SIGN
              : multiclass == LC_MULTICLASS_OVO           ? LC_RULE_OVO
              : multiclass == LC_MULTICLASS_OVR || !joint ? LC_RULE_OVR
                                                          : LC_RULE_JOINT;
    const bool pairs = t->rule == LC_RULE_SIGN || t->rule == LC_RULE_OVO;
    t->score_count = pairs ? classes * (classes - 1) / 2 : classes;
    t->part_count = t->rule == LC_RULE_JOINT ? 1 : t->score_count;
    return t->part_count <= MOST_PARTS ||
           lc_fail(error, LC_ERROR_USAGE, "%zu classes make %zu problems, and the limit is %d",
                   classes, t->part_count, MOST_PARTS);
}

bool lc_training_prepare(lc_training *t, const lc_model_type *type, const lc_data *data,
                         const size_t *rows, size_t count, const lc_fit_options *options,
                         lc_pool *pool, lc_error *error) {
    if (!data->label)
        return lc_fail(error, LC_ERROR_INPUT, "%s has no labels to learn from", data->name);
    if (!(data = lc_data_relearn(data, rows, count, pool, error)))
        return false;
    *t = (lc_training){.type = type,
                       .threads = lc_thread_count(options->threads),
                       .source = data,
                       .data = data,
                       .class_weight = LC_NEW(pool, double, data->schema.class_count),
                       .class_mass = LC_NEW(pool, double, data->schema.class_count),
                       .weighted = data->weight || options->class_weight};
    if (pool->failed)
        return lc_fail_memory(error);
    count = rows ? count : data->x.rows;
    return add_up_classes(t, rows, count, pool, error) &&
           weigh_classes(t, options->class_weight, pool, error) &&
           choose_rule(t, options->multiclass, error) &&
           ((choose_rows(t, rows, count, pool) &&
             (t->rule != LC_RULE_OVO || lc_group_by_class(t, pool))) ||
            lc_fail_memory(error)) &&
           lc_scaling_learn(&t->scaling, data, t->rows, t->count, options->scale, t->threads, pool,
                            error);
}

double lc_training_weight(const lc_training *t, size_t source) {
    return file_weight(t->data, source) * t->class_weight[t->data->label[source]];
}

lc_training_row lc_training_row_at(const lc_training *t, size_t i) {
    const lc_matrix *x = &t->data->x;
    const size_t source = t->rows ? t->rows[i] : i;
    const lc_entries row = lc_entries_of(x, source);
    return (lc_training_row){source,
                             (size_t)t->data->label[source],
                             lc_training_weight(t, source),
                             row.count,
                             row.values,
                             row.index};
}

double lc_trivial_bias(const lc_training *training, size_t part) {
    const size_t classes = training->data->schema.class_count;
    const lc_sides sides = lc_sides_of(training->rule, classes, part);
    if (training->rule == LC_RULE_JOINT)
        return 0;
    if (training->class_mass[sides.positive] == 0)
        return -INFINITY;
    return sides.negative == classes || training->class_mass[sides.negative] > 0 ? 0 : INFINITY;
}

/* Merges the two classes' rows, which keeps the file's order. */
static void keep_pair(const lc_training *training, lc_sides pair, lc_design *design,
                      lc_pool *pool) {
    const size_t *start = training->class_start, *rows = training->by_class;
    size_t a = start[pair.negative], b = start[pair.positive];
    const size_t a_end = start[pair.negative + 1], b_end = start[pair.positive + 1];
    design->rows = a_end - a + b_end - b;
    size_t *pick = LC_NEW(pool, size_t, design->rows);
    for (size_t i = 0; pick && i < design->rows; i++)
        pick[i] = b == b_end || (a < a_end && rows[a] < rows[b]) ? rows[a++] : rows[b++];
    design->pick = pick;
}

static void write_signs(const lc_design *design, const int *label, int positive, lc_sign *t) {
    const size_t *pick = design->pick, n = design->rows;
    for (size_t i = 0; pick && i < n; i++)
        t[i] = label[pick[i]] == positive ? 1 : -1;
#pragma omp simd
    for (size_t i = 0; i < (pick ? 0 : n); i++)
        t[i] = label[i] == positive ? 1 : -1;
}

bool lc_pose(const lc_training *training, size_t part, lc_problem *problem, lc_pool *pool) {
    const lc_data *data = training->data;
    const size_t classes = data->schema.class_count;
    const lc_sides sides = lc_sides_of(training->rule, classes, part);
    const bool joint = training->rule == LC_RULE_JOINT;
    const size_t width = joint ? present_classes(training) : 1;
    lc_design design = training->scaling.design;
    if (training->rule == LC_RULE_OVO)
        keep_pair(training, sides, &design, pool);
    lc_sign *t = joint ? NULL : LC_NEW(pool, lc_sign, design.rows);
    uint16_t *label = joint ? LC_NEW(pool, uint16_t, design.rows) : NULL;
    uint16_t *column = joint ? LC_NEW(pool, uint16_t, classes) : NULL;
    double *weight = training->weighted ? LC_NEW(pool, double, design.rows) : NULL, mass = 0;
    if (!lc_design_prepare(&design, width, training->part_count > 1 ? 1 : training->threads, pool))
        return false;

    _Static_assert(LC_MAX_CLASSES <= UINT16_MAX, "a label must hold any class");
    for (size_t k = 1; column && k < classes; k++)
        column[k] = (uint16_t)(column[k - 1] + (training->class_mass[k - 1] > 0));
    for (size_t i = 0; label && column && i < design.rows; i++)
        label[i] = column[data->label[lc_design_source(&design, i)]];
    if (t)
        write_signs(&design, data->label, (int)sides.positive, t);
    for (size_t i = 0; weight && i < design.rows; i++)
        mass += weight[i] = lc_training_weight(training, lc_design_source(&design, i));
    *problem = (lc_problem){.design = design,
                            .width = width,
                            .size = width * design.cols,
                            .t = t,
                            .label = label,
                            .weight = weight,
                            .mass = weight ? mass : (double)design.rows,
                            .offset = training->scaling.offset,
                            .origin = training->scaling.origin};
    return true;
}
