/* Odd but legal problems end in a model or a message, for every model and solver. GSL's error
 * handler is left as it is, so reaching it aborts this test. */
#include "../support/check.h"
#include "../support/sample.h"

enum { ROWS = 6, COLUMNS = 2 };

static const struct {
    const char *name;
    size_t rows;
    double x[ROWS * COLUMNS], weights[ROWS];
} problems[] = {
    {"extreme weights", 6, {0, 1, 1, 3, 2, 0, 4, 2, 3, 3, 1, 1}, {1e-150, 1e150, 1, 0, 1e150, 1}},
    {"tiny weights", 4, {0, 1, 1, 3, 2, 0, 4, 2}, {1e-300, 1e-300, 1e-300, 1e-300}},
    {"a constant column", 6, {7, 1, 7, 3, 7, 0, 7, 2, 7, 3, 7, 1}, {1, 1, 1, 1, 1, 1}},
    {"nothing but zeros", 6, {0}, {1, 1, 1, 1, 1, 1}},
    {"one row a class", 2, {0, 1, 1, 3}, {1, 1}},
    {"three lone rows", 3, {0, 1, 1, 3, 2, 0}, {1, 1, 1}},
    {"extreme values", 4, {1e90, 1e-90, -1e90, 0, 1, 3e-90, 1e89, 1e-308}, {1, 1, 1, 1}}};

static const char *const settings[] = {
    "",          "C=1e99",          "C=1e-99",      "C=1e99 penalty=l1", "C=1e99 kernel=rbf",
    "inference", "C=1 kernel=poly", "basis=poly:2", "shrinkage=auto"};

/* Returns whether there is a model. */
static bool ends_soundly(const char *name, const char *solver, const char *setting,
                         const lc_data *data) {
    char words[128];
    lc_format(words, sizeof words, "solver=%s max-iter=20 threads=1 %s", solver, setting);
    lc_options *options = options_of(words);
    lc_error error = {0};
    lc_model *model = lc_fit(name, data, options, &error);
    const bool fitted = model;
    if (!fitted && (!error.message[0] || error.code > LC_ERROR_USAGE))
        fail_msg("%s %s: error %d, %s", name, words, (int)error.code, error.message);
    lc_model_free(model);
    lc_options_free(options);
    return fitted;
}

static void no_problem_reaches_the_handler(void **state) {
    (void)state;
    for (size_t p = 0; p < LC_COUNT(problems); p++) {
        const double labels[ROWS] = {0, 1, problems[p].rows == 3 ? 2 : 0, 1, 0, 1};
        lc_data *data = lc_data_from_dense(problems[p].rows, COLUMNS, problems[p].x, labels,
                                           problems[p].weights, NULL);
        assert_non_null(data);
        size_t fitted = 0;
        for (size_t m = 0; lc_model_name_at(m); m++) {
            const char *name = lc_model_name_at(m), *solver = "auto";
            for (size_t s = 0; solver; solver = lc_solver_name_at(name, s++))
                for (size_t i = 0; i < LC_COUNT(settings); i++)
                    fitted += ends_soundly(name, solver, settings[i], data);
        }
        if (!fitted)
            fail_msg("no model was fitted to %s", problems[p].name);
        lc_data_free(data);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_problem_reaches_the_handler)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
