#include "model/training.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "base/threads.h"

/* One-vs-one beyond this is more likely a wrong label column than a wish. */
enum { MOST_PARTS = 100000 };

static double file_weight(const lc_data *data, size_t row) {
    return data->weight ? data->weight[row] : 1;
}

static size_t find_class(const lc_schema *schema, const char *name) {
    double wanted, number;
    const bool numeric = lc_parse_number(name, &wanted);
    size_t k = 0;
    for (; k < schema->class_count; k++)
        if (strcmp(schema->classes[k], name) == 0 ||
            (numeric && lc_parse_number(schema->classes[k], &number) && number == wanted))
            break;
    return k;
}

static bool parse_class_weights(lc_training *t, const char *text, lc_pool *pool, lc_error *error) {
    const lc_schema *schema = &t->data->schema;
    size_t count;
    char **items = lc_split(pool, text, ',', &count);
    if (!items)
        return lc_fail_memory(error);
    for (size_t i = 0; i < count; i++) {
        char *sign = strrchr(items[i], '=');
        double weight;
        if (!sign || !lc_parse_number(sign + 1 + strspn(sign + 1, " "), &weight) || weight < 0)
            return lc_fail(error, LC_ERROR_USAGE,
                           "--class-weight takes balanced, or CLASS=WEIGHT,... with weights of 0 "
                           "or more, not '%s'",
                           items[i]);
        while (sign > items[i] && sign[-1] == ' ')
            sign--;
        *sign = '\0';
        const size_t k = find_class(schema, items[i]);
        if (k < schema->class_count) {
            t->class_weight[k] = weight;
            continue;
        }
        lc_text names = {0};
        for (size_t c = 0; c < schema->class_count; c++)
            lc_text_printf(&names, "%s%s", c ? ", " : "", schema->classes[c]);
        lc_error_set(error, LC_ERROR_USAGE, "--class-weight: no class '%s'; the classes are %s",
                     items[i], names.failed ? "" : names.chars);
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

static bool weigh_classes(lc_training *t, const char *rule, lc_pool *pool, lc_error *error) {
    const size_t classes = t->data->schema.class_count, present = present_classes(t);
    const bool balanced = rule && strcmp(rule, "balanced") == 0;
    double mass = 0;
    for (size_t k = 0; k < classes; k++)
        mass += t->class_mass[k];
    for (size_t k = 0; k < classes; k++)
        t->class_weight[k] =
            balanced && t->class_mass[k] > 0 ? mass / ((double)present * t->class_mass[k]) : 1;
    if (rule && !balanced && !parse_class_weights(t, rule, pool, error))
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
    const lc_data *data = t->data;
    t->count = count;
    if (!rows && !t->weighted)
        return true;
    t->rows = LC_NEW(pool, size_t, count);
    t->count = 0;
    for (size_t i = 0; t->rows && i < count; i++) {
        const size_t row = rows ? rows[i] : i;
        if (file_weight(data, row) * t->class_weight[data->label[row]] > 0)
            t->rows[t->count++] = row;
    }
    return t->rows;
}

static bool choose_rule(lc_training *t, int multiclass, lc_error *error) {
    const size_t classes = t->data->schema.class_count;
    const bool joint = t->kind != LC_SVM && t->kind != LC_PERCEPTRON;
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

bool lc_training_prepare(lc_training *t, lc_kind kind, const lc_data *data, const size_t *rows,
                         size_t count, const lc_fit_options *options, lc_pool *pool,
                         lc_error *error) {
    if (!data->label)
        return lc_fail(error, LC_ERROR_INPUT, "%s has no labels to learn from", data->name);
    *t = (lc_training){.kind = kind,
                       .data = data,
                       .class_weight = LC_NEW(pool, double, data->schema.class_count),
                       .class_mass = LC_NEW(pool, double, data->schema.class_count),
                       .weighted = data->weight || options->class_weight};
    if (pool->failed)
        return lc_fail_memory(error);
    count = rows ? count : data->x.rows;
    for (size_t i = 0; i < count; i++) {
        const size_t row = rows ? rows[i] : i;
        if (data->label[row] == LC_UNSEEN_CLASS)
            return lc_fail(error, LC_ERROR_INPUT, "%s: row %zu has none of the known classes",
                           data->name, lc_row_number(data, row));
        t->class_mass[data->label[row]] += file_weight(data, row);
    }
    return weigh_classes(t, options->class_weight, pool, error) &&
           choose_rule(t, options->multiclass, error) &&
           (choose_rows(t, rows, count, pool) || lc_fail_memory(error)) &&
           lc_scaling_learn(&t->scaling, data, t->rows, t->count, options->scale,
                            lc_thread_count(options->threads), pool, error);
}

lc_contest lc_contest_of(const lc_training *training, size_t part) {
    if (training->rule == LC_RULE_OVR)
        return (lc_contest){LC_REST, part};
    size_t first = 0, rivals = training->data->schema.class_count - 1;
    for (; part >= rivals; first++)
        part -= rivals--;
    return (lc_contest){first, first + 1 + part};
}

double lc_walkover(const lc_training *training, size_t part) {
    if (training->rule == LC_RULE_JOINT)
        return 0;
    const lc_contest contest = lc_contest_of(training, part);
    if (training->class_mass[contest.positive] == 0)
        return -INFINITY;
    return contest.negative == LC_REST || training->class_mass[contest.negative] > 0 ? 0 : INFINITY;
}

static void keep_pair(const lc_training *training, lc_contest pair, lc_design *design,
                      lc_pool *pool) {
    const lc_design all = *design;
    size_t *pick = NULL;
    for (int writing = 0; writing < 2 && !pool->failed; writing++) {
        design->rows = 0;
        for (size_t i = 0; i < all.rows; i++) {
            const size_t row = lc_design_source(&all, i), k = (size_t)training->data->label[row];
            if (k != pair.negative && k != pair.positive)
                continue;
            if (pick)
                pick[design->rows] = row;
            design->rows++;
        }
        if (!pick)
            design->pick = pick = LC_NEW(pool, size_t, design->rows);
    }
}

bool lc_pose(const lc_training *training, size_t part, size_t threads, lc_problem *problem,
             lc_pool *pool) {
    const lc_data *data = training->data;
    const bool joint = training->rule == LC_RULE_JOINT;
    const lc_contest contest = lc_contest_of(training, part);
    const size_t width = joint ? present_classes(training) : 1;
    lc_design design = training->scaling.design;
    if (training->rule == LC_RULE_OVO)
        keep_pair(training, contest, &design, pool);
    lc_sign *t = LC_NEW(pool, lc_sign, lc_product(design.rows, width));
    double mass = 0;
    double *weight = training->weighted ? LC_NEW(pool, double, design.rows) : NULL;
    size_t *positives = LC_NEW(pool, size_t, width);
    if (!lc_design_prepare(&design, width, threads, pool))
        return false;

    positives[0] = contest.positive;
    for (size_t k = 0, column = 0; joint && column < width; k++)
        if (training->class_mass[k] > 0)
            positives[column++] = k;
    for (size_t i = 0; i < design.rows; i++) {
        const size_t row = lc_design_source(&design, i), k = (size_t)data->label[row];
        for (size_t column = 0; column < width; column++)
            t[i * width + column] = k == positives[column] ? 1 : -1;
        if (weight)
            mass += weight[i] = file_weight(data, row) * training->class_weight[k];
    }
    *problem = (lc_problem){.kind = training->kind,
                            .design = design,
                            .width = width,
                            .size = width * design.cols,
                            .t = t,
                            .weight = weight,
                            .mass = weight ? mass : (double)design.rows,
                            .offset = training->scaling.offset,
                            .origin = training->scaling.origin};
    return true;
}
