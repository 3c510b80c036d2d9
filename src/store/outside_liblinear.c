/* A LIBLINEAR model file: a few "key value" lines, then "w" and a line for each feature with a
 * weight for each label, in the order in which training met the labels. Two labels share one
 * weight, which favours the first. A "bias" of 0 or more is the value of one more feature. */
#include <math.h>
#include <string.h>

#include "store/outside.h"

typedef struct {
    lc_solution *solution;
    char *rest;
    bool paired; /* Crammer and Singer's SVM has two weights for two labels */
    double classes, features, bias;
    size_t *class_of; /* of each label */
} parser;

static const char *next_word(parser *p) {
    const char *word = strtok_r(p->rest, " \t\r\n", &p->rest);
    return word ? word : "";
}

static bool refuse(const parser *p, const char *wanted, const char *found) {
    return lc_fail(p->solution->error, LC_ERROR_INPUT,
                   "%s: a LIBLINEAR model has %s where this has '%.40s'", p->solution->name, wanted,
                   *found ? found : "no more");
}

static bool read_number(parser *p, double *number) {
    const char *word = next_word(p);
    return lc_parse_number(word, number) || refuse(p, "a number", word);
}

static bool read_labels(parser *p) {
    const lc_solution *s = p->solution;
    const lc_schema *schema = &s->like->schema;
    const size_t classes = schema->class_count;
    if (p->classes != (double)classes)
        return lc_fail(s->error, LC_ERROR_INPUT, "%s has %g classes, but the data have %zu",
                       s->name, p->classes, classes);
    bool *met = LC_NEW(s->pool, bool, classes);
    if (!met || !(p->class_of = LC_NEW(s->pool, size_t, classes)))
        return lc_fail_memory(s->error);
    for (size_t k = 0; k < classes; k++) {
        const char *label = next_word(p);
        if ((p->class_of[k] = lc_class_named(schema, label)) == classes || met[p->class_of[k]])
            return lc_fail(s->error, LC_ERROR_INPUT,
                           "%s: its label '%.40s' has no class of its own in the data; give the "
                           "file that it was trained on",
                           s->name, label);
        met[p->class_of[k]] = true;
    }
    return true;
}

static bool read_head(parser *p) {
    for (const char *key; strcmp(key = next_word(p), "w") != 0;) {
        double *number = strcmp(key, "nr_class") == 0     ? &p->classes
                         : strcmp(key, "nr_feature") == 0 ? &p->features
                         : strcmp(key, "bias") == 0       ? &p->bias
                                                          : NULL;
        if (strcmp(key, "solver_type") == 0)
            p->paired = strcmp(next_word(p), "MCSVM_CS") == 0;
        else if (number ? !read_number(p, number)
                        : !(strcmp(key, "label") == 0
                                ? read_labels(p)
                                : refuse(p, "nr_class, label, nr_feature, bias or w", key)))
            return false;
    }
    const lc_solution *s = p->solution;
    if (!p->class_of)
        return refuse(p, "the labels of a classifier", "w");
    if (!(p->features >= 0 && p->features <= (double)lc_model_terms(s->like)->feature_count))
        return lc_fail(s->error, LC_ERROR_INPUT, "%s has %g features, but the data have %zu",
                       s->name, p->features, lc_model_terms(s->like)->feature_count);
    return s->like->rule != LC_RULE_OVO ||
           lc_fail(s->error, LC_ERROR_USAGE, "%s has weights for classes, not for pairs", s->name);
}

/* Reads one line into coefficient j of every score. */
static bool read_line(parser *p, size_t j, double factor) {
    const lc_model *like = p->solution->like;
    const bool sign = like->rule == LC_RULE_SIGN;
    double *theta = p->solution->theta + j, weight;
    for (size_t k = 0; k < (sign && !p->paired ? 1 : like->schema.class_count); k++) {
        if (!read_number(p, &weight))
            return false;
        if (sign)
            *theta += (p->class_of[k] == 1 ? factor : -factor) * weight;
        else
            theta[p->class_of[k] * (lc_model_terms(like)->feature_count + 1)] = factor * weight;
    }
    return true;
}

static void remark(const parser *p) {
    const lc_solution *s = p->solution;
    if (s->like->rule == LC_RULE_JOINT && !p->paired)
        lc_notify(s->options, LC_WARNING,
                  "LIBLINEAR fits one class against the rest, which --multiclass ovr poses");
    lc_notify(s->options, LC_NOTE,
              p->bias > 0 ? "LIBLINEAR penalises its bias, the less the larger -B is; ours is free"
                          : "this model has no bias, which LIBLINEAR adds with -B");
}

bool lc_solution_from_liblinear(lc_solution *solution, const char *text) {
    parser p = {solution, lc_pool_string(solution->pool, text), .features = NAN, .bias = -1};
    if (!(p.rest || lc_fail_memory(solution->error)) || !read_head(&p))
        return false;
    for (size_t j = 1; j <= (size_t)p.features; j++)
        if (!read_line(&p, j, 1))
            return false;
    if (p.bias >= 0 && !read_line(&p, 0, p.bias))
        return false;
    const char *more = next_word(&p);
    if (*more)
        return refuse(&p, "its end", more);
    remark(&p);
    return true;
}
