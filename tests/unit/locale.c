/* Every writer and reader of numbers, in the caller's locale. cli/locale.sh sets odd ones. */
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../support/files.h"
#include "base/text.h"

#define PASHTO_POINT "\u066B"

static const char rows[] = "x,c\n0.25,a\n1.5,b\n0.75,a\n1.25,a\n2.5,b\n1.125,b\n";

static void assert_plain(char *text) {
    assert_non_null(text);
    assert_non_null(strchr(text, '.'));
    assert_null(strstr(text, PASHTO_POINT));
    free(text);
}

static void assert_plain_file(const char *path) {
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    char *text = NULL;
    size_t size = 0;
    assert_true(getdelim(&text, &size, '\0', file) > 0);
    assert_int_equal(fclose(file), 0);
    assert_plain(text);
}

static void test_fit_and_sweep(void **state) {
    (void)state;
    const test_file file = file_of(rows, strlen(rows));
    lc_options *options = options_of("C=0.5 keep-trace");
    lc_data *data = lc_data_read(file.path, options, NULL);
    lc_model *model = lc_fit("logistic", data, options, NULL);
    assert_plain(lc_model_text(model, data, data, NULL));
    assert_plain(lc_model_json(model, data, data, NULL));
    assert_plain(lc_predictions_csv(model, data, LC_WITH_SCORES, NULL));
    assert_plain(lc_predictions_json(model, data, LC_WITH_SCORES, NULL));
    assert_true(lc_data_write(data, file.path, NULL, NULL));
    assert_plain_file(file.path);
    assert_true(lc_model_write_trace(model, data, file.path, NULL));
    assert_plain_file(file.path);

    char script[sizeof file.path + sizeof ".gp"];
    lc_format(script, sizeof script, "%s.gp", file.path);
    assert_true(lc_plot_fit(model, data, script, NULL, NULL));
    assert_plain_file(script);
    assert_int_equal(remove(script), 0);

    assert_true(lc_model_save(model, file.path, NULL));
    assert_plain_file(file.path);
    lc_model *loaded = lc_model_load(file.path, NULL);
    assert_non_null(loaded);
    assert_true(lc_model_bias(loaded, 0) == lc_model_bias(model, 0));

    lc_options *grid = options_of("grid=C=0.5,1.5 folds=3");
    lc_sweep *sweep = lc_sweep_new("lsq", data, NULL, grid, NULL);
    assert_true(lc_sweep_run(sweep, NULL, NULL, NULL) && lc_sweep_write(sweep, file.path, NULL));
    assert_plain_file(file.path);
    lc_sweep *merged = lc_sweep_merge((const char *[]){file.path}, 1, NULL, NULL);
    assert_non_null(merged);
    assert_plain(lc_sweep_text(merged, NULL));
    assert_plain(lc_sweep_json(merged, NULL));

    lc_sweep_free(merged);
    lc_sweep_free(sweep);
    lc_options_free(grid);
    lc_model_free(loaded);
    lc_model_free(model);
    lc_data_free(data);
    lc_options_free(options);
    remove_file(&file);
}

static void test_qp(void **state) {
    (void)state;
    static const char problem[] = "{\"Q\": [[0.5]], \"c\": [-0.75]}";
    const test_file file = file_of(problem, strlen(problem));
    lc_qp *qp = lc_qp_read(file.path, NULL, NULL);
    assert_non_null(qp);
    lc_qp_result *result = lc_qp_solve(qp, NULL, NULL, NULL);
    assert_near(lc_qp_x(result)[0], 1.5, 1e-12);
    assert_plain(lc_qp_text(result, NULL));
    assert_plain(lc_qp_json(result, NULL));
    lc_qp_result_free(result);
    lc_qp_free(qp);
    remove_file(&file);
}

int main(void) {
    (void)setlocale(LC_ALL, "");
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_fit_and_sweep),
                                       cmocka_unit_test(test_qp)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
