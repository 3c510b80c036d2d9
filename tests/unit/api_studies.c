/* The public calls for sweeps, comparisons, judgements, figures and the files that they write. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../support/check.h"
#include "file/sheet.h"

static char folder[] = "/tmp/linclass-api-XXXXXX";

static int enter_folder(void **state) {
    (void)state;
    return !mkdtemp(folder) || chdir(folder) != 0;
}

/* It fails if a test left a file there. */
static int leave_folder(void **state) {
    (void)state;
    return rmdir(folder);
}

/* Frees the text. */
static void assert_has(char *text, const char *part) {
    assert_non_null(text);
    if (text && !strstr(text, part))
        fail_msg("no '%s' in %s", part, text);
    free(text);
}

/* Removes the file. */
static void assert_file_has(const char *path, const char *part) {
    lc_pool pool = {0};
    const char *text = lc_read_whole(path, NULL, &pool, NULL);
    assert_has(text ? strdup(text) : NULL, part);
    lc_pool_free(&pool);
    assert_int_equal(remove(path), 0);
}

static bool keep_last(void *context, const char *path, const char *bytes, size_t length) {
    char **kept = context;
    if (strcmp(path, "refused.gp") == 0)
        return false;
    free(*kept);
    *kept = strndup(bytes, length);
    return true;
}

static void assert_drawn(char **kept, const char *part) {
    assert_has(*kept, part);
    *kept = NULL;
}

static lc_data *two_points(void) {
    return lc_data_from_dense(2, 1, (const double[]){0, 4}, (const double[]){0, 1}, NULL, NULL);
}

static void figures_go_to_memory(void **state) {
    (void)state;
    lc_data *data = lc_data_generate("gaussian", NULL, NULL);
    lc_model *model = lc_fit("lda", data, NULL, NULL);
    lc_options *options = options_of("");
    char *kept = NULL;
    lc_error error;
    lc_options_draw_to(options, keep_last, (void *)&kept);
    assert_true(lc_plot_check("a.svg", options, NULL) && !lc_plot_check("a.doc", options, NULL));
    assert_string_equal(lc_plot_kind_at(0)->name, "data");
    const lc_plot_item item = {model, data, NULL};
    if (lc_plot("roc", &item, 1, "a.svg", options, &error))
        assert_drawn(&kept, "</svg>");
    else
        assert_non_null(strstr(error.message, "needs gnuplot"));
    const lc_plot_part parts[] = {{"roc", &item, 1, NULL}, {"boundary", &item, 1, NULL}};
    assert_true(lc_plot_parts(parts, 2, "a.gp", options, NULL));
    assert_drawn(&kept, "multiplot");
    assert_false(lc_plot("roc", &item, 1, "refused.gp", options, &error));
    assert_int_equal(error.code, LC_ERROR_WRITE);
    assert_true(access("a.svg", F_OK) != 0 && access("a.gp", F_OK) != 0);
    lc_options_free(options);
    lc_model_free(model);
    lc_data_free(data);
}

static void a_sweep_is_stored_resumed_and_refitted(void **state) {
    (void)state;
    lc_options *options = options_of("grid=C=0.5,2 rows=40");
    char *kept = NULL;
    lc_options_draw_to(options, keep_last, (void *)&kept);
    lc_sweep *first = lc_sweep_new_generated("lsq", "gaussian", NULL, options, NULL);
    lc_sweep *sweep = lc_sweep_new_generated("lsq", "gaussian", NULL, options, NULL);
    assert_true(lc_sweep_run(first, NULL, NULL, NULL) && lc_sweep_write(first, "s.csv", NULL));
    assert_true(lc_sweep_resume(sweep, "s.csv", NULL));
    assert_file_has("s.csv", "C,status");
    lc_status status;
    assert_true(lc_sweep_finished(sweep) == 2 && lc_sweep_has_scores(sweep, &status, NULL));
    lc_model *model = lc_sweep_refit(sweep, "one-se", NULL);
    assert_string_equal(lc_model_option(model, "C"), "0.5");
    assert_true(lc_sweep_write_table(sweep, "s.md", NULL));
    assert_file_has("s.md", "| 0.5 | optimal |");
    assert_true(lc_plot_sweep(sweep, "curve", "s.gp", options, NULL));
    assert_drawn(&kept, "accuracy");
    lc_model_free(model);
    lc_sweep_free(sweep);
    lc_sweep_free(first);
    lc_options_free(options);
}

static void a_comparison_takes_a_trace(void **state) {
    (void)state;
    lc_data *data = two_points();
    lc_options *options = options_of("solvers=auto keep-trace against=iterations repeats=1");
    char *kept = NULL;
    lc_options_draw_to(options, keep_last, (void *)&kept);
    lc_comparison *comparison = lc_comparison_new("svm", options, NULL);
    assert_true(lc_write_text("b,w1\n-2,1\n-1,0.5\n", "t.csv", NULL));
    assert_true(lc_comparison_add_trace(comparison, "mine", "t.csv", NULL));
    assert_true(lc_comparison_run(comparison, data, NULL, NULL));
    assert_false(lc_comparison_add_trace(comparison, "late", "t.csv", NULL));
    assert_file_has("t.csv", "b,w1\n");
    assert_int_equal(lc_comparison_status(comparison), LC_OPTIMAL);
    assert_has(lc_comparison_text(comparison, NULL), "Certified optimum: 0.125\n");
    assert_has(lc_comparison_json(comparison, NULL), "\"solver\": \"mine\"");
    assert_true(lc_comparison_write(comparison, "c.csv", NULL));
    assert_file_has("c.csv", "svm,mine,optimal,0.125,");
    assert_true(lc_comparison_write_table(comparison, "c.tex", NULL));
    assert_file_has("c.tex", "mine & optimal & $0.1250$");
    assert_true(lc_plot_comparison(comparison, NULL, "c.gp", options, NULL));
    assert_drawn(&kept, "mine");
    lc_comparison_free(comparison);
    lc_options_free(options);
    lc_data_free(data);
}

static void weights_are_judged_and_tabulated(void **state) {
    (void)state;
    lc_data *data = two_points();
    lc_judgement *judgement = lc_judge_weights("svm", data, (const double[]){-2, 1}, 2, NULL, NULL);
    assert_int_equal(lc_judgement_status(judgement), LC_LIMIT);
    assert_near(lc_judgement_objective(judgement), 0.5, 0);
    assert_near(lc_judgement_optimum(judgement), 0.125, 1e-14);
    assert_near(lc_judgement_suboptimality(judgement), 3, 1e-13);
    assert_has(lc_judgement_text(judgement, NULL), "suboptimality  3\n");
    assert_has(lc_judgement_json(judgement, NULL), "\"status\": \"suboptimal\"");
    lc_judgement_free(judgement);
    judgement = lc_judge("svm", data, "-1,0.5", NULL, NULL);
    assert_int_equal(lc_judgement_status(judgement), LC_OPTIMAL);
    lc_judgement_free(judgement);
    assert_null(lc_judge_weights("svm", data, (const double[]){-2, NAN}, 2, NULL, NULL));
    assert_null(lc_judge_weights("svm", data, (const double[]){-2}, 1, NULL, NULL));

    lc_model *model = lc_fit("svm", data, NULL, NULL);
    assert_true(lc_table_check("w.md", NULL) && !lc_model_write_table(model, data, "w.doc", NULL));
    assert_true(lc_model_write_table(model, data, "w.md", NULL));
    assert_file_has("w.md", "| 1 | 0.5000 |");
    lc_model_free(model);
    lc_data_free(data);
}

static void an_unbounded_program_has_a_ray(void **state) {
    (void)state;
    lc_qp *qp = lc_qp_new(&(lc_qp_arrays){.variables = 1, .c = (const double[]){2}}, NULL);
    lc_options *options = options_of("keep-trace");
    lc_qp_result *result = lc_qp_solve(qp, NULL, options, NULL);
    assert_int_equal(lc_qp_variables(qp), 1);
    assert_true(lc_qp_ray(result)[0] < 0);
    assert_true(lc_qp_write_trace(result, "q.csv", options, NULL));
    assert_file_has("q.csv", "iteration,");
    lc_qp_result_free(result);
    lc_options_free(options);
    lc_qp_free(qp);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(figures_go_to_memory),
                                       cmocka_unit_test(a_sweep_is_stored_resumed_and_refitted),
                                       cmocka_unit_test(a_comparison_takes_a_trace),
                                       cmocka_unit_test(weights_are_judged_and_tabulated),
                                       cmocka_unit_test(an_unbounded_program_has_a_ray)};
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
