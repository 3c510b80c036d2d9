/* The cases in tests/cases, whose answers were found in exact or 80-digit arithmetic. */
#include <jansson.h>
#include <math.h>
#include <string.h>

#include "../support/check.h"
#include "../support/sample.h"
#include "base/text.h"

static double number(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static const char *text(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static void check_objective(const json_t *expected, const lc_model *model) {
    const double objective = number(expected, "objective");
    assert_near((model->objective - objective) / fmax(objective, 1e-12), 0, 1e-8);
}

static void check_weights(const json_t *expected, const lc_model *model) {
    const json_t *weights = json_object_get(expected, "weights");
    assert_near(theta_of(model)[0], number(expected, "bias"), 1e-6);
    for (size_t j = 0; j < json_array_size(weights); j++) {
        const double weight = json_number_value(json_array_get(weights, j));
        assert_near((theta_of(model)[j + 1] - weight) / fmax(fabs(weight), 1e-6), 0, 1e-6);
    }
}

static void check_details(const json_t *expected, const lc_model *model) {
    const lc_part *part = model->parts;
    const json_t *interval = json_object_get(expected, "bias_interval");
    const json_t *rows = json_object_get(expected, "separated_rows");
    if (!isnan(number(expected, "rank")))
        assert_int_equal(part->verdict.rank, number(expected, "rank"));
    if (!isnan(number(expected, "points_on_margin")))
        assert_int_equal(part->on_margin.count, number(expected, "points_on_margin"));
    assert_int_equal(interval != NULL, isfinite(part->verdict.bias_interval[0]));
    for (size_t end = 0; interval && end < 2; end++)
        assert_near(part->verdict.bias_interval[end],
                    json_number_value(json_array_get(interval, end)), 1e-12);
    assert_int_equal(part->separated.count, json_array_size(rows));
    for (size_t i = 0; i < part->separated.count; i++)
        assert_int_equal(part->separated.rows[i] + 1, json_integer_value(json_array_get(rows, i)));
    if (rows)
        assert_int_equal(part->verdict.separation == LC_COMPLETE,
                         strcmp(text(expected, "separation"), "complete") == 0);
}

typedef void case_check(const json_t *expected, const lc_data *data, const char *cost);

static void for_each_case(case_check *check) {
    json_t *cases = json_load_file(source_path("tests/cases/expected.json"), 0, NULL);
    assert_true(json_array_size(cases) > 60);
    for (size_t c = 0; c < json_array_size(cases); c++) {
        const json_t *expected = json_array_get(cases, c);
        if (strcmp(text(expected, "model"), "qp") == 0)
            continue;
        char path[128], cost[32] = "";
        lc_format(path, sizeof path, "tests/cases/%s", text(expected, "file"));
        if (!isnan(number(expected, "C")))
            lc_format(cost, sizeof cost, "C=%g", number(expected, "C"));
        print_message("%s %s %s\n", path, text(expected, "model"), cost);
        lc_data *data = lc_data_read(source_path(path), NULL, NULL);
        assert_non_null(data);
        check(expected, data, cost);
        lc_data_free(data);
    }
    json_decref(cases);
}

static void check_auto(const json_t *expected, const lc_data *data, const char *cost) {
    lc_model *model = fit_data(text(expected, "model"), data, "%s", cost);
    assert_string_equal(lc_status_name(model->status), text(expected, "status"));
    if (model->status == LC_OPTIMAL) {
        check_objective(expected, model);
        check_weights(expected, model);
    }
    check_details(expected, model);
    lc_model_free(model);
}

/* A weaker solver may stop short, but then its gap must cover how far. */
static void check_honesty(const json_t *expected, const lc_data *data, const char *cost) {
    const char *name = text(expected, "model"), *solver;
    for (size_t s = 0; (solver = lc_solver_name_at(name, s)); s++) {
        char settings[96];
        lc_format(settings, sizeof settings, "%s solver=%s max-iter=2000", cost, solver);
        lc_options *options = options_of(settings);
        lc_error error;
        lc_model *model = lc_fit(name, data, options, &error);
        lc_options_free(options);
        if (!model) {
            assert_int_equal(error.code, LC_ERROR_USAGE);
            continue;
        }
        print_message("  %s: %s\n", solver, lc_status_name(model->status));
        if (model->status != LC_LIMIT || strcmp(text(expected, "status"), "separated") == 0)
            assert_string_equal(lc_status_name(model->status), text(expected, "status"));
        if (model->status == LC_OPTIMAL)
            check_objective(expected, model);
        else if (isfinite(model->gap + number(expected, "objective")) && model->objective > 1e-9)
            assert_true(1 - number(expected, "objective") / model->objective <= model->gap + 1e-7);
        lc_model_free(model);
    }
}

static void auto_finds_every_answer(void **state) {
    (void)state;
    for_each_case(check_auto);
}

static void no_solver_claims_more_than_it_reached(void **state) {
    (void)state;
    for_each_case(check_honesty);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(auto_finds_every_answer),
                                       cmocka_unit_test(no_solver_claims_more_than_it_reached)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
