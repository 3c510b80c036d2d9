/* Anyone's weights, put in our order: by their names where they have any that we know. */
#include <math.h>
#include <string.h>

#include "data/dictionary.h"
#include "model/predict.h"
#include "store/model_file.h"
#include "store/outside.h"

/* What the coefficients may be called: a feature's own name goes before w1, and before the bias's.
 */
static lc_dictionary coefficient_names(const lc_solution *s) {
    static const char *const biases[] = {"b",           "bias",     "intercept", "Intercept",
                                         "(Intercept)", "(bias b)", "const"};
    const lc_schema *schema = lc_model_terms(s->like);
    const size_t d = schema->feature_count, own = schema->feature_names ? d : 0;
    lc_dictionary names = {0};
    for (size_t i = 0; i < own + d + LC_COUNT(biases); i++) {
        const size_t j = i < own ? i + 1 : i < own + d ? i - own + 1 : 0;
        const char *name = i < own ? schema->feature_names[i]
                           : j     ? lc_pool_printf(s->pool, "w%zu", j)
                                   : biases[i - own - d];
        if (lc_dictionary_find(&names, name) < 0)
            lc_dictionary_put(&names, name, (int)j, s->pool);
    }
    return names;
}

/* Numbers, as in pandas' index, name nothing. */
static bool knows_any(const lc_dictionary *known, const char **names, size_t count) {
    double number;
    for (size_t i = 0; names && i < count; i++)
        if (lc_dictionary_find(known, names[i]) >= 0 && !lc_parse_number(names[i], &number))
            return true;
    return false;
}

/* Where each of the given coefficients goes. */
static bool place_coefficients(const lc_solution *s, const lc_dictionary *known, const char **names,
                               size_t count, size_t *place) {
    bool *met = LC_NEW(s->pool, bool, count);
    if (!met)
        return lc_fail_memory(s->error);
    for (size_t i = 0; i < count; i++) {
        const int j = names ? lc_dictionary_find(known, names[i]) : (int)i;
        if (names && (j < 0 || met[j]))
            return lc_fail(s->error, LC_ERROR_INPUT, "%s: '%.60s' %s", s->name, names[i],
                           j < 0 ? "is neither the bias nor a feature" : "is given twice");
        met[place[i] = (size_t)j] = true;
    }
    return true;
}

/* Where each of the given scores goes: by name if they are all the classes, else in order. */
static void place_scores(const lc_solution *s, const char **names, size_t *place) {
    const lc_schema *schema = &s->like->schema;
    const size_t scores = s->like->score_count;
    bool *met = LC_NEW(s->pool, bool, scores);
    bool named = met && names && (s->like->rule == LC_RULE_JOINT || s->like->rule == LC_RULE_OVR);
    for (size_t k = 0; named && k < scores; k++) {
        place[k] = lc_class_named(schema, names[k]);
        if ((named = place[k] < scores && !met[place[k]]))
            met[place[k]] = true;
    }
    for (size_t k = 0; !named && k < scores; k++)
        place[k] = k;
}

static bool refuse_shape(const lc_solution *s, const lc_sheet *sheet) {
    const size_t d = lc_model_terms(s->like)->feature_count, scores = s->like->score_count;
    char each[64] = "";
    if (scores > 1)
        lc_format(each, sizeof each, ", for each of %zu %s", scores,
                  s->like->rule == LC_RULE_OVO ? "pairs" : "classes");
    return lc_fail(s->error, LC_ERROR_INPUT,
                   "%s has %zu × %zu numbers, but the problem has %zu: the bias and %zu weights%s",
                   s->name, sheet->rows, sheet->cols, scores * (d + 1), d, each);
}

bool lc_solution_from_sheet(lc_solution *s, const lc_sheet *given) {
    const size_t p = lc_model_terms(s->like)->feature_count + 1, scores = s->like->score_count;
    const lc_dictionary known = coefficient_names(s);
    lc_sheet sheet = *given;
    const bool left = knows_any(&known, sheet.row_names, sheet.rows);
    const bool top = !left && knows_any(&known, sheet.col_names, sheet.cols);
    if (!left && !top && lc_min(sheet.rows, sheet.cols) == 1 &&
        sheet.rows * sheet.cols == scores * p)
        sheet = (lc_sheet){scores, p, sheet.values, sheet.cells, NULL, NULL};
    const bool down = left || (!top && sheet.cols != p); /* a column is a score */
    if ((down ? sheet.rows : sheet.cols) != p || (down ? sheet.cols : sheet.rows) != scores)
        return refuse_shape(s, given);
    size_t *coefficient = LC_NEW(s->pool, size_t, p), *score = LC_NEW(s->pool, size_t, scores);
    if (s->pool->failed)
        return lc_fail_memory(s->error);
    place_scores(s, down ? sheet.col_names : sheet.row_names, score);
    const char **names = left ? sheet.row_names : top ? sheet.col_names : NULL;
    bool ok = place_coefficients(s, &known, names, p, coefficient);
    for (size_t k = 0; ok && k < scores; k++)
        for (size_t j = 0; ok && j < p; j++)
            ok = lc_sheet_number(given, down ? j * scores + k : k * p + j, s->name,
                                 &s->theta[score[k] * p + coefficient[j]], s->error);
    return ok;
}

/* The score of `like` that sets the same classes against each other, and with which sign. */
static bool match_score(const lc_model *like, const lc_model *model, size_t theirs, size_t *ours,
                        double *sign) {
    const size_t classes = like->schema.class_count;
    const lc_sides given = lc_sides_of_score(model, theirs);
    const size_t positive = lc_class_named(&like->schema, model->schema.classes[given.positive]);
    const size_t negative =
        given.negative < classes
            ? lc_class_named(&like->schema, model->schema.classes[given.negative])
            : classes;
    if (positive == classes || (negative == classes) != (given.negative == classes))
        return false;
    for (*ours = 0; *ours < like->score_count; ++*ours) {
        const lc_sides own = lc_sides_of_score(like, *ours);
        *sign = own.positive == positive ? 1 : -1;
        if (*sign > 0 ? own.negative == negative
                      : own.positive == negative && own.negative == positive)
            return true;
    }
    return false;
}

static bool from_model(lc_solution *s, const lc_model *model) {
    const lc_model *like = s->like;
    const size_t p = lc_model_terms(like)->feature_count + 1;
    if (!lc_model_weights(model, 0) || lc_model_terms(model)->feature_count + 1 != p)
        return lc_fail(s->error, LC_ERROR_INPUT, "%s has not the %zu weights that the problem has",
                       s->name, p - 1);
    if (s->options->study.scaled_weights)
        return lc_fail(s->error, LC_ERROR_USAGE,
                       "%s has its weights in the file's units, so it takes no --scaled-weights",
                       s->name);
    const lc_dictionary known = coefficient_names(s);
    size_t *place = LC_NEW(s->pool, size_t, p);
    const char **names = LC_NEW(s->pool, const char *, p);
    if (s->pool->failed)
        return lc_fail_memory(s->error);
    const bool named = lc_model_terms(model)->feature_names && lc_model_terms(like)->feature_names;
    for (size_t j = 0; named && j < p; j++)
        names[j] = j ? lc_model_terms(model)->feature_names[j - 1] : "(bias b)";
    if (!place_coefficients(s, &known, named ? names : NULL, p, place))
        return false;
    for (size_t theirs = 0, ours = 0; theirs < model->score_count; theirs++) {
        double sign = 1;
        if (model->schema.class_count != like->schema.class_count ||
            !match_score(like, model, theirs, &ours, &sign))
            return lc_fail(s->error, LC_ERROR_INPUT,
                           "%s does not set the same classes against each other as this problem; "
                           "see --classes and --multiclass",
                           s->name);
        for (size_t j = 0; j < p; j++)
            s->theta[ours * p + place[j]] =
                sign * (j ? lc_model_weights(model, theirs)[j - 1] : lc_model_bias(model, theirs));
    }
    return true;
}

bool lc_solution_parse(lc_solution *s, const char *text) {
    const char *first = text + strspn(text, " \t\r\n");
    if (strncmp(first, "solver_type", strlen("solver_type")) == 0)
        return lc_solution_from_liblinear(s, first);
    lc_sheet sheet;
    if (*first != '{')
        return lc_sheet_parse(&sheet, text, s->name, s->pool, s->error) &&
               lc_solution_from_sheet(s, &sheet);
    lc_model *model = lc_model_parse(text, s->name, s->error);
    const bool ok = model && from_model(s, model);
    lc_model_free(model);
    return ok;
}
