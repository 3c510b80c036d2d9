/* The warnings that go with each status. */
#include <math.h>

#include "base/text.h"
#include "data/spreads.h"
#include "fit/findings.h"
#include "model/predict.h"

enum { MOST_ROWS_NAMED = 20, MOST_PARTS_EXPLAINED = 5 };

static void name_rows(lc_text *text, const lc_data *data, const lc_row_set *set) {
    lc_text_printf(text, set->count == 1 ? "row" : "rows");
    for (size_t i = 0; i < lc_min(set->count, MOST_ROWS_NAMED); i++)
        lc_text_printf(text, "%s %zu", i ? "," : "", lc_row_number(data, set->rows[i]));
    if (set->count > MOST_ROWS_NAMED)
        lc_text_printf(text, " and %zu more", set->count - MOST_ROWS_NAMED);
}

static void explain_separation(lc_text *text, const lc_training *training, const lc_part *part) {
    if (part->verdict.separation == LC_COMPLETE) {
        lc_text_printf(text, "complete separation: a boundary puts every row on its own side");
    } else if (training->rule == LC_RULE_JOINT) {
        lc_text_printf(text,
                       "quasi-complete separation: at no cost to any row, boundaries rule out "
                       "one class or more for ");
        name_rows(text, training->data, &part->separated);
    } else {
        lc_text_printf(text, "quasi-complete separation: with no row on its wrong side, a boundary "
                             "sets apart ");
        name_rows(text, training->data, &part->separated);
    }
    lc_text_printf(text, ". The likelihood has no finite maximum, so the size of the weights means "
                         "little, though the model classifies. Add a penalty, such as -C 1");
}

static void explain_part(lc_text *text, const lc_training *training, const lc_part *part,
                         const lc_fit_options *options) {
    switch (part->verdict.status) {
    case LC_SEPARATED:
        explain_separation(text, training, part);
        break;
    case LC_INFEASIBLE:
        lc_text_printf(text, "no hard margin exists: ");
        name_rows(text, training->data, &part->conflict);
        lc_text_printf(text, " conflict, since the convex hulls of their two classes meet. Use a "
                             "soft margin, such as -C 1");
        break;
    default:
        lc_text_printf(text, "%s stopped after %zu iteration%s", lc_last_solver(&part->solvers),
                       part->iterations, part->iterations == 1 ? "" : "s");
        if (isfinite(part->verdict.gap))
            lc_text_printf(text, " with a gap of %.2g, short of --tol %g", part->verdict.gap,
                           options->tol);
        lc_text_printf(text, ": %s", part->reason ? part->reason : "the check refused its answer");
        if (training->type->reports & LC_REPORTS_MARGIN && isnan(options->C))
            lc_text_printf(text, ". If the classes overlap, use a soft margin, such as -C 1");
    }
}

static bool explain_inference(const lc_model *model, const lc_options *options) {
    if (!model->inference) {
        lc_notify(options, LC_WARNING, "--inference is refused: %s",
                  model->parts->verdict.separation == LC_COMPLETE
                      ? "under separation the estimates and their standard errors are infinite"
                      : "standard errors hold only at the optimum, which was not reached");
        return true;
    }
    lc_text names = {0};
    size_t count = 0;
    char buffer[LC_NAME_BUFFER];
    for (size_t j = 0; j <= lc_model_terms(model)->feature_count; j++)
        if (model->inference->infinite[j] && count++ < MOST_ROWS_NAMED)
            lc_text_printf(&names, "%s%s", count > 1 ? ", " : "",
                           j ? lc_feature_name(lc_model_terms(model), j - 1, buffer)
                             : "(Intercept)");
    const bool named = !names.failed;
    if (count && named)
        lc_notify(options, LC_WARNING,
                  "--inference: under separation there is no finite estimate, and no standard "
                  "error, for %s%s",
                  names.chars, count > MOST_ROWS_NAMED ? " and more" : "");
    lc_text_free(&names);
    return named;
}

bool lc_explain(const lc_training *training, const lc_model *model, const lc_options *options) {
    const char *const *classes = training->data->schema.classes;
    size_t troubled = 0;
    bool ignores_a_difference = false;
    for (size_t index = 0; options->listener && index < model->part_count; index++) {
        const lc_part *part = &model->parts[index];
        ignores_a_difference |=
            part->verdict.status == LC_OPTIMAL && part->verdict.ignores_a_difference;
        if (part->verdict.status == LC_OPTIMAL || ++troubled > MOST_PARTS_EXPLAINED)
            continue;
        lc_text text = {0};
        const lc_sides sides = lc_sides_of_score(model, index);
        if (model->part_count > 1)
            lc_text_printf(&text, "%s against %s: ", classes[sides.positive],
                           sides.negative == model->schema.class_count ? "the rest"
                                                                       : classes[sides.negative]);
        explain_part(&text, training, part, &options->fit);
        const bool written = !text.failed;
        if (written)
            lc_notify(options, LC_WARNING, "%s", text.chars);
        lc_text_free(&text);
        if (!written)
            return false;
    }
    if (troubled > MOST_PARTS_EXPLAINED)
        lc_notify(options, LC_WARNING, "%zu more of the %zu problems are not optimal",
                  troubled - MOST_PARTS_EXPLAINED, model->part_count);
    if (ignores_a_difference)
        lc_notify(options, LC_WARNING,
                  "some feature differs between classes but never within one, or a combination of "
                  "features does; LDA cannot weigh it and leaves it out, where svm or logistic "
                  "would use it");
    if (options->listener && model->status == LC_LIMIT && isfinite(model->gap))
        lc_spreads_remark(training->data, options);
    return !options->fit.inference || explain_inference(model, options);
}
