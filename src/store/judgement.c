/* The verdict on one answer from outside: a comparison whose only entry has a single iterate. */
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "file/records.h"
#include "report/provenance.h"
#include "report/report.h"
#include "store/outside.h"

struct lc_judgement {
    lc_comparison *comparison; /* whose pool holds this */
    const lc_instance *instance;
    const lc_entry *entry;
};

void lc_judgement_free(lc_judgement *judgement) {
    if (judgement)
        lc_comparison_free(judgement->comparison);
}

/* From `text`, or from the numbers in `sheet` where that is NULL. */
static bool judge(lc_judgement *j, const lc_data *data, const char *name, const char *text,
                  const lc_sheet *sheet, lc_error *error) {
    lc_comparison *c = j->comparison;
    c->solver_count = 0;
    if (c->model_list.count > 1)
        return lc_can_judge(&(lc_instance){0}, error);
    if (!lc_comparison_run(c, data, NULL, error) || !lc_can_judge(c->instances, error))
        return false;
    const lc_model *like = c->instances->reference;
    const size_t features = lc_model_terms(like)->feature_count;
    double *theta = LC_NEW(&c->pool, double, lc_product(like->score_count, features + 1));
    lc_solution solution = {name, like, c->options, theta, &c->pool, error};
    lc_iterates one = {"given",           name,     1,    &(lc_trace_point){.theta = theta},
                       like->score_count, features, NULL, NULL};
    j->instance = c->instances;
    j->entry = c->instances->entries;
    return (theta || lc_fail_memory(error)) &&
           (text ? lc_solution_parse(&solution, text) : lc_solution_from_sheet(&solution, sheet)) &&
           lc_comparison_judge(c, c->instances, &one, error);
}

static lc_judgement *new_judgement(const char *model, const lc_data *data, const char *name,
                                   const char *text, const lc_sheet *sheet,
                                   const lc_options *options, lc_error *error) {
    lc_comparison *comparison = lc_comparison_new(model, options, error);
    lc_judgement *j = comparison ? LC_NEW(&comparison->pool, lc_judgement, 1) : NULL;
    if (j)
        j->comparison = comparison;
    if (comparison && (j || lc_fail_memory(error)) && judge(j, data, name, text, sheet, error))
        return j;
    lc_comparison_free(comparison);
    return NULL;
}

lc_judgement *lc_judge(const char *model, const lc_data *data, const char *solution,
                       const lc_options *options, lc_error *error) {
    lc_pool pool = {0};
    const bool listed =
        access(solution, F_OK) != 0 &&
        (strchr(solution, ',') || !solution[strspn(solution, "0123456789.eE+- ")]) &&
        strcmp(solution, "-") != 0;
    const char *text = listed ? solution : lc_read_whole(solution, options, &pool, error);
    lc_judgement *j = text ? new_judgement(model, data, listed ? "--solution" : solution, text,
                                           NULL, options, error)
                           : NULL;
    if (!j && listed && error && error->code == LC_ERROR_INPUT &&
        strncmp(error->message, "--solution", strlen("--solution")) == 0)
        error->code = LC_ERROR_USAGE;
    lc_pool_free(&pool);
    return j;
}

lc_judgement *lc_judge_weights(const char *model, const lc_data *data, const double *theta,
                               size_t count, const lc_options *options, lc_error *error) {
    for (size_t j = 0; j < count; j++) {
        if (!isfinite(theta[j]))
            return lc_null(error, LC_ERROR_INPUT, "theta[%zu] is not finite", j);
    }
    const lc_sheet sheet = {.rows = 1, .cols = count, .values = (double *)theta};
    return new_judgement(model, data, "theta", NULL, &sheet, options, error);
}

lc_status lc_judgement_status(const lc_judgement *j) {
    return j->instance->reference->status == LC_INFEASIBLE ? LC_INFEASIBLE
                                                           : (lc_status)j->entry->outcome;
}

double lc_judgement_objective(const lc_judgement *j) {
    return j->entry->model->objective;
}

double lc_judgement_optimum(const lc_judgement *j) {
    return j->instance->optimum;
}

double lc_judgement_suboptimality(const lc_judgement *j) {
    return j->entry->suboptimality;
}

static const char *status_of(const lc_judgement *j) {
    return lc_judgement_status(j) == LC_OPTIMAL ? "optimal" : "suboptimal";
}

static bool has_constraints(const lc_model *reference) {
    return reference->type->reports & LC_REPORTS_MARGIN && isnan(reference->C);
}

char *lc_judgement_json(const lc_judgement *j, lc_error *error) {
    const lc_model *reference = j->instance->reference;
    /* clang-format off */
    return lc_json_dump(json_pack("{ss so ss ss so so so so so so so}",
        "model", lc_model_name(reference),
        "C", lc_json_number(reference->C),
        "status", status_of(j),
        "problem_status", lc_status_name(reference->status),
        "objective", lc_json_number(lc_judgement_objective(j)),
        "optimum", lc_json_number(lc_judgement_optimum(j)),
        "suboptimality", lc_json_number(lc_judgement_suboptimality(j)),
        "violation", lc_json_number(has_constraints(reference) ? j->entry->violation : NAN),
        "rows", lc_json_count(reference->rows),
        "errors", lc_record_whole(j->entry->train_errors),
        "provenance", lc_comparison_provenance(j->comparison)), error);
    /* clang-format on */
}

static void write_fact(lc_text *text, const char *name, int digits, double value) {
    if (!isnan(value))
        lc_text_printf(text, "  %-15s%.*g\n", name, digits, value);
}

char *lc_judgement_text(const lc_judgement *j, lc_error *error) {
    const lc_model *reference = j->instance->reference;
    lc_text text = {0};
    lc_text_printf(&text, "%s", reference->type->title(reference, false));
    if (!isnan(reference->C))
        lc_text_printf(&text, " with C = %s", lc_digits(reference->C).text);
    lc_text_printf(&text, " on %s\n\n  %-15s%s\n", j->instance->data->name, "status", status_of(j));
    write_fact(&text, "objective", 12, lc_judgement_objective(j));
    write_fact(&text, "optimum", 12, lc_judgement_optimum(j));
    write_fact(&text, "suboptimality", 2, lc_judgement_suboptimality(j));
    write_fact(&text, "violation", 2, has_constraints(reference) ? j->entry->violation : NAN);
    write_fact(&text, "errors", 12, j->entry->train_errors);
    if (j->entry->message)
        lc_text_printf(&text, "\nThe answer is not optimal: %s.\n", j->entry->message);
    return lc_text_finish(&text, error);
}
