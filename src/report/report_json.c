/* The report of a fit as JSON. */
#include <math.h>

#include "model/predict.h"
#include "report/provenance.h"
#include "report/report.h"
#include "report/section.h"

static json_t *row_numbers(const lc_row_set *set, const lc_data *train) {
    return lc_json_row_numbers(train, set->rows, set->count);
}

json_t *lc_json_kkt(const lc_kkt *kkt) {
    return json_pack("{so so so so}", "stationarity", lc_json_number(kkt->stationarity), "primal",
                     lc_json_number(kkt->primal), "dual", lc_json_number(kkt->dual),
                     "complementarity", lc_json_number(kkt->complementarity));
}

static json_t *svm_findings(const lc_part *part, const lc_data *train) {
    const lc_verdict *verdict = &part->verdict;
    const double *interval = verdict->bias_interval;
    /* clang-format off */
    return json_pack("{so so so so so so}",
        "kkt", lc_json_kkt(&verdict->kkt),
        "margin", lc_json_number(verdict->margin),
        "margin_rows", row_numbers(&part->on_margin, train),
        "support_rows", row_numbers(&part->support, train),
        "multipliers", lc_json_numbers(part->support.values, part->support.count),
        "bias_interval", isnan(interval[0]) ? json_null() : lc_json_numbers(interval, 2));
    /* clang-format on */
}

/* What one solved problem showed, beside its weights. */
static json_t *findings(const lc_model *model, const lc_part *part, const lc_data *train) {
    const lc_verdict *verdict = &part->verdict;
    json_t *json = part->reason ? json_pack("{ss}", "reason", part->reason) : json_object();
    if (verdict->status == LC_INFEASIBLE)
        return lc_json_merge(
            json,
            json_pack("{s{so so}}", "certificate", "rows", row_numbers(&part->conflict, train),
                      "weights", lc_json_numbers(part->conflict.values, part->conflict.count)));
    if (model->type->reports & LC_REPORTS_MARGIN)
        return lc_json_merge(json, svm_findings(part, train));
    if (model->type->reports & LC_REPORTS_MISTAKES)
        return lc_json_merge(json, json_pack("{so}", "mistakes", lc_json_count(part->iterations)));
    if (verdict->separation == LC_COMPLETE)
        return lc_json_merge(json, json_pack("{ss}", "separation", "complete"));
    if (verdict->separation == LC_QUASI_COMPLETE)
        return lc_json_merge(json,
                             json_pack("{ss so}", "separation", "quasi-complete", "separated_rows",
                                       row_numbers(&part->separated, train)));
    if (verdict->rank && model->type->reports & LC_REPORTS_RANK)
        return lc_json_merge(json, json_pack("{so}", "rank", lc_json_count(verdict->rank)));
    return json;
}

static json_t *part_json(const lc_model *model, size_t index, const lc_data *train) {
    const lc_part *part = &model->parts[index];
    const lc_sides sides = lc_sides_of_score(model, index);
    /* clang-format off */
    return lc_json_merge(json_pack("{ss ss? ss ss? so so so}",
        "positive", lc_model_class_name(model, sides.positive),
        "negative", lc_model_class_name(model, sides.negative),
        "status", lc_status_name(part->verdict.status),
        "solver", lc_last_solver(&part->solvers),
        "iterations", lc_json_count(part->iterations),
        "objective", lc_json_number(part->verdict.objective),
        "gap", lc_json_number(part->verdict.gap)), findings(model, part, train));
    /* clang-format on */
}

/* Of the parts' findings, those that also make sense for the whole model. */
static json_t *common_findings(const lc_model *model, const lc_data *train) {
    lc_kkt worst = {0};
    size_t mistakes = 0;
    for (size_t i = 0; i < model->part_count; i++) {
        const lc_part *part = &model->parts[i];
        const lc_kkt *kkt = &part->verdict.kkt;
        if (part->verdict.status == LC_INFEASIBLE)
            return findings(model, part, train);
        worst = (lc_kkt){fmax(worst.stationarity, kkt->stationarity),
                         fmax(worst.primal, kkt->primal), fmax(worst.dual, kkt->dual),
                         fmax(worst.complementarity, kkt->complementarity)};
        mistakes += part->iterations;
    }
    if (model->type->reports & LC_REPORTS_MISTAKES)
        return json_pack("{so}", "mistakes", lc_json_count(mistakes));
    if (model->type->reports & LC_REPORTS_RANK && model->rule == LC_RULE_OVR)
        return findings(model, model->parts, train);
    return model->type->reports & LC_REPORTS_MARGIN ? json_pack("{so}", "kkt", lc_json_kkt(&worst))
                                                    : json_object();
}

static json_t *all_findings(const lc_model *model, const lc_data *train) {
    if (model->part_count == 1)
        return findings(model, model->parts, train);
    json_t *parts = json_array();
    for (size_t i = 0; i < model->part_count; i++)
        parts = lc_json_push(parts, part_json(model, i, train));
    return lc_json_merge(common_findings(model, train), json_pack("{so}", "parts", parts));
}

static json_t *inference_json(const lc_inference *table, size_t count) {
    /* clang-format off */
    return json_pack("{so so so so so so}",
        "std_errors", lc_json_numbers(table->std_errors, count),
        "z_values", lc_json_numbers(table->z, count),
        "p_values", lc_json_numbers(table->p, count),
        "deviance", lc_json_number(table->deviance),
        "null_deviance", lc_json_number(table->null_deviance),
        "aic", lc_json_number(table->aic));
    /* clang-format on */
}

static json_t *coefficients_json(const lc_model *model) {
    const size_t d = lc_model_terms(model)->feature_count, scores = model->score_count;
    if (!model->predictor)
        return json_pack("{sn sn}", "bias", "weights");
    json_t *bias = json_array();
    for (size_t s = 0; s < scores; s++)
        bias = lc_json_push(bias, lc_json_number(lc_model_bias(model, s)));
    json_t *json = json_pack("{so sn}", "bias", bias, "weights"); /* a section may give them */
    return model->inference ? lc_json_merge(json, inference_json(model->inference, d + 1)) : json;
}

static json_t *effort_and_features(const lc_model *model) {
    json_t *features = json_array();
    char buffer[LC_NAME_BUFFER];
    for (size_t j = 0; features && j < lc_model_terms(model)->feature_count; j++)
        features =
            lc_json_push(features, json_string(lc_feature_name(lc_model_terms(model), j, buffer)));
    /* clang-format off */
    return json_pack("{so so so s{so so} so ss? ss?}",
        "solvers", lc_json_strings(model->solvers.names, model->solvers.count),
        "iterations", lc_json_count(model->iterations),
        "passes", lc_json_number(model->passes),
        "seconds", "read", lc_json_number(model->read_seconds),
                   "solve", lc_json_number(model->solve_seconds),
        "features", features,
        "label", model->schema.label_name,
        "positive", model->rule == LC_RULE_SIGN ? model->schema.classes[1] : NULL);
    /* clang-format on */
}

char *lc_model_json(const lc_model *model, const lc_data *train, const lc_data *test,
                    lc_error *error) {
    if (!lc_has_report(model, train, error))
        return NULL;
    json_t *on_train = model->predictor ? lc_json_metrics(model, train, error) : json_null();
    json_t *on_test =
        on_train && model->predictor && test ? lc_json_metrics(model, test, error) : json_null();
    if (!on_train || !on_test) {
        json_decref(on_train);
        return NULL;
    }
    json_t *json = lc_json_merge(lc_json_model_head(model), effort_and_features(model));
    json = lc_json_merge(json, coefficients_json(model));
    json = lc_json_merge(json, all_findings(model, train));
    if (test && test->held_out)
        json = lc_json_merge(json, lc_json_holdout(test, NULL, test->x.rows));
    json = lc_json_merge(json, lc_sections_json(model, train));
    json = lc_json_merge(json, json_pack("{so so so}", "train", on_train, "test", on_test,
                                         "provenance", lc_model_provenance(model, test)));
    return lc_json_dump(json, error);
}
