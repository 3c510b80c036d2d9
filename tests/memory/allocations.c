/* Whichever allocation fails, a call ends in LC_ERROR_MEMORY or gives its usual result.
 * GSL's error handler is left to abort. Leaks show under AddressSanitizer. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../support/files.h"
#include "../support/sample.h"
#include "base/format.h"
#include "failing.h"

/* What the work in hand is given. */
static struct {
    const char *name, *kind, *path;
    lc_options *options;
    lc_data *data;
    lc_model *model;
    lc_sweep *sweep;
    lc_comparison *comparison;
} the;

static char folder[] = "/tmp/linclass-memory-XXXXXX";

static const char TABLE[] = "x,y,k,g,c\n0,1,u,1,a\n1,3,v,1,b\n2,0,u,2,a\n4,2,v,2,b\n1,1,v,3,a\n"
                            "3,4,u,3,b\n3,2,u,4,a\n2,1.5,v,4,b\n5,5,u,5,c\n6,3,v,5,c\n"
                            "2.5,3.5,u,6,c\n5,1,v,6,c\n";
#define PLANE "features=x,y classes=a,b"

static void hear(void *context, lc_message_kind kind, const char *message) {
    (void)context;
    if (kind != LC_PROGRESS)
        say("%s\n", message);
}

static bool see(void *context, const char *path, const char *bytes, size_t length) {
    (void)context;
    say("%s\n%.*s", path, (int)length, bytes);
    return true;
}

static void use_options(const char *settings) {
    lc_options_free(the.options);
    the.options = options_of(settings);
    assert_true(lc_options_set(the.options, "threads", "1", NULL));
    lc_options_listen(the.options, hear, NULL);
    lc_options_draw_to(the.options, see, NULL);
}

static void write_file(const char *path, const char *bytes, size_t length) {
    FILE *file = fopen(path, "wb");
    assert_true(file && fwrite(bytes, 1, length, file) == length && fclose(file) == 0);
}

static void use_file(const char *text, const char *settings) {
    write_file("in", text, strlen(text));
    use_options(settings);
    lc_data_free(the.data);
    assert_non_null(the.data = lc_data_read("in", the.options, NULL));
}

static void use_table(const char *settings) {
    use_file(TABLE, settings);
}

static bool use_model(const char *name, const char *settings) {
    use_options(settings);
    lc_model_free(the.model);
    the.name = name;
    return (the.model = lc_fit(name, the.data, the.options, NULL));
}

/* A file is there if, and only if, it was written. */
static bool say_file(bool written, const char *path) {
    FILE *file = fopen(path, "r");
    assert_int_equal(file != NULL, written);
    if (!file)
        return false;
    for (char line[1024]; fgets(line, sizeof line, file);)
        say("%s", line);
    return fclose(file) == 0 && unlink(path) == 0;
}

static bool say_data(lc_data *data) {
    stop_failing();
    const bool said = data && say_text(describe(data));
    lc_data_free(data);
    return said;
}

static bool say_model(lc_model *model) {
    stop_failing();
    const bool said = model && (!lc_model_scores(model) || say_text(lc_model_to_text(model, NULL)));
    lc_model_free(model);
    return said;
}

static bool say_fit(lc_model *model) {
    stop_failing();
    if (model)
        say_text(lc_model_text(model, the.data, NULL, NULL));
    return say_model(model);
}

#define TRY(work) fail_each_allocation(work, "%s %s", #work, the.name ? the.name : "")

/* ---- Options and data ---- */

static bool never(void *context) {
    return context;
}

static bool set_options(lc_error *error) {
    lc_options *options = lc_options_new(error), *copy = NULL;
    if (options && lc_options_set(options, "grid", "C=1,2", error) &&
        lc_options_set_number(options, "tol", 0.5, error) &&
        lc_options_cancel_on(options, never, NULL, error) &&
        (copy = lc_options_copy(options, error)))
        say("%s %s", lc_options_get(copy, "grid"), lc_options_get(copy, "tol"));
    const bool done = copy;
    lc_options_free(options);
    lc_options_free(copy);
    return done;
}

static bool read_data(lc_error *error) {
    return say_data(lc_data_read("in", the.options, error));
}

static bool read_like(lc_error *error) {
    return say_data(lc_data_read_like(the.data, "in", the.path, the.options, error));
}

static void reading(void **state) {
    (void)state;
#define BYTES(text) text, sizeof(text) - 1
    static const struct {
        const char *name, *settings, *bytes;
        size_t length;
        const char *labels;
        size_t label_length;
    } files[] = {
        {"table", "groups=g positive=a drop-rows=2 categorical=y", BYTES(TABLE), NULL, 0},
        {"gaps", "missing=median weight=w ignore=n",
         BYTES("Title\n\nx;k;w;n;c\r\n1,5;\"u \"\"v\"\"\";1;1;a\r\n;w;2;1;b\r\n2;;1;1;a\r\n"), NULL,
         0},
        {"aligned", "missing=drop", BYTES("# x y c\n1 2  a\n3e1 4 b\n5 NA b\n"), NULL, 0},
        {"latin", "encoding=latin1", BYTES("\xE9,c\n1,\xE0\n2,b\n"), NULL, 0},
        {"gzip", "",
         BYTES("\37\213\10\0\0\0\0\0\2\3\253\320\111\346\62\324\111\344\62\322\111\342\2\0\130\262"
               "\342\156\14\0\0\0"),
         NULL, 0},
        {"labelled", "label-file=labels", BYTES("x,y\n1,2\n3,5\n"), BYTES("c\na\nb\n")},
        {"libsvm", "", BYTES("1 1:2 3:1\n-1 2:1 1:4 # c\n"), NULL, 0},
        {"arff", "missing=mean",
         BYTES("@relation r\n@attribute 'x y' real\n@attribute k {u,v}\n@attribute c {a,b}\n"
               "@data\n1,u,a\n?,v,b,{2}\n{0 3,2 b}\n"),
         NULL, 0},
        {"idx", "label-file=labels", BYTES("\0\0\10\3\0\0\0\2\0\0\0\1\0\0\0\2abcd"),
         BYTES("\0\0\10\1\0\0\0\2\0\1")}};
    TRY(set_options);
    for (size_t f = 0; f < LC_COUNT(files); f++) {
        the.name = files[f].name;
        the.path = files[f].labels ? "labels" : NULL;
        write_file("in", files[f].bytes, files[f].length);
        if (the.path)
            write_file(the.path, files[f].labels, files[f].label_length);
        use_options(files[f].settings);
        TRY(read_data);
        lc_data_free(the.data);
        if ((the.data = lc_data_read("in", the.options, NULL)))
            TRY(read_like);
    }
    assert_all_runs_held();
}

static const double VALUES[] = {1, 0, 2, 1}, LABELS[] = {3, 5};
static const size_t STARTS[] = {0, 2, 4}, COLUMNS[] = {0, 1, 0, 1};

static bool copy_dense(lc_error *error) {
    return say_data(lc_data_from_dense(2, 2, VALUES, LABELS, LABELS, error));
}

static bool copy_sparse(lc_error *error) {
    return say_data(lc_data_from_sparse(2, 2, STARTS, COLUMNS, VALUES, LABELS, LABELS, error));
}

static bool annotate(lc_data *data, lc_error *error) {
    static const char *const names[] = {"p", "q"};
    const bool done =
        data && lc_data_set_labels(data, LABELS, error) &&
        lc_data_set_text_labels(data, names, error) &&
        lc_data_set_classes(data, (const int[]){1, 0}, names, 2, error) &&
        lc_data_set_weights(data, LABELS, error) &&
        lc_data_set_columns(data, 2, names, (const size_t[]){0, 2}, names, "c", error);
    if (done)
        return say_data(data);
    lc_data_free(data);
    return false;
}

static bool view_dense(lc_error *error) {
    return annotate(lc_data_view_dense(2, 2, VALUES, LC_BY_COLUMNS, error), error);
}

static bool view_sparse(lc_error *error) {
    static const int32_t starts[] = {0, 2, 4}, indices[] = {1, 0, 0, 1};
    return annotate(lc_data_view_sparse(2, 2, starts, indices, 4, VALUES, LC_BY_COLUMNS, error),
                    error);
}

static bool generate(lc_error *error) {
    return say_data(lc_data_generate(the.name, the.options, error));
}

static bool hold_out(lc_error *error) {
    lc_data *train, *test;
    return lc_data_hold_out(the.data, the.options, &train, &test, error) && say_data(train) &&
           say_data(test);
}

static bool write_data(lc_error *error) {
    return say_file(lc_data_write(the.data, "out", the.options, error), "out") &&
           say_file(lc_write_text("text", "out", error), "out");
}

static void making_data(void **state) {
    (void)state;
    TRY(copy_dense), TRY(copy_sparse), TRY(view_dense), TRY(view_sparse);
    use_options("rows=12");
    for (size_t g = 0; (the.name = lc_generator_name_at(g)); g++)
        TRY(generate);
    use_table("groups=g holdout=0.3");
    TRY(hold_out), TRY(write_data);
    use_options("format=libsvm");
    TRY(write_data);
    assert_all_runs_held();
}

/* ---- Models ---- */

static bool fit(lc_error *error) {
    return say_fit(lc_fit(the.name, the.data, the.options, error));
}

static bool fit_again(lc_error *error) {
    return say_fit(lc_fit_from(the.model, the.data, the.options, error));
}

/* Each solver gets the first of these problems that it takes, and `auto` every one. */
static void fitting(void **state) {
    (void)state;
    static const char *const problems[] = {
        "",          "C=1",           "C=1 penalty=l1", "C=1 loss=squared-hinge", "C=1 kernel=rbf",
        "inference", "shrinkage=auto"};
    use_table(PLANE);
    for (size_t m = 0; lc_model_name_at(m); m++) {
        const char *name = lc_model_name_at(m), *solver = "auto";
        for (size_t s = 0; solver; solver = lc_solver_name_at(name, s++)) {
            size_t taken = 0;
            for (size_t p = 0; p < LC_COUNT(problems) && !(s && taken); p++) {
                char settings[128];
                lc_format(settings, sizeof settings, "solver=%s %s%s", solver, problems[p],
                          s ? " max-iter=5" : "");
                if (!use_model(name, settings))
                    continue;
                taken++;
                fail_each_allocation(fit, "fit %s %s", name, settings);
            }
            if (!taken)
                fail_msg("%s has no problem for %s", name, solver);
        }
    }
    assert_all_runs_held();
}

/* `auto` solves these on fewer columns. */
static void fitting_wide_data(void **state) {
    (void)state;
    static const char *const files[] = {"1,2,0,4,1,7,3,a\n0,1,5,2,2,1,8,b\n3,3,1,0,9,2,2,a\n",
                                        "1 1:1 7:2 30:1\n-1 1:2 9:1\n1 4:3\n",
                                        "1 1:1 7:2 1030:1\n-1 1:2 9:1\n1 4:3\n"};
    static const char *const problems[] = {"", "C=1", "C=1 penalty=l1"};
    for (size_t f = 0; f < LC_COUNT(files); f++) {
        use_file(files[f], "");
        for (size_t p = 0; p < LC_COUNT(problems); p++) {
            assert_true(use_model("lsq", problems[p]));
            fail_each_allocation(fit, "fit wide file %zu, %s", f, problems[p]);
        }
    }
    static char large[100][2 * 4000]; /* enough for a working set of columns */
    for (size_t i = 0; i < LC_COUNT(large); i++)
        for (size_t at = 0; at < sizeof *large; at += 2) {
            const bool label = at + 2 == sizeof *large;
            large[i][at] = (char)(label ? 'a' + i % 2 : '0' + (i + 3) * (at + i) % 1009 % 10);
            large[i][at + 1] = label ? '\n' : ',';
        }
    large[LC_COUNT(large) - 1][sizeof *large - 1] = '\0';
    use_file((const char *)large, "");
    assert_true(use_model("lsq", "C=0.02 penalty=l1"));
    fail_each_allocation(fit, "fit a large lasso");
    char sparse[100 * 32];
    for (size_t i = 0, at = 0; i < 100; i++, at += strlen(sparse + at))
        lc_format(sparse + at, sizeof sparse - at, "%zu %zu:1 %zu:2 %zu:1\n", i % 3, 1 + i % 7,
                  10 + i, 110 + i * i % 97);
    use_file(sparse, "");
    assert_true(use_model("lsq", "C=2 penalty=l1 tol=1e-6"));
    fail_each_allocation(fit, "fit a lasso by coordinates");
    assert_all_runs_held();
}

static bool predict(lc_error *error) {
    enum { ROOM = 64 };
    size_t classes[ROOM] = {0};
    double scores[ROOM] = {0}, probabilities[ROOM] = {0};
    const bool likely = lc_model_has_probabilities(the.model);
    const unsigned columns = LC_WITH_SCORES | (likely ? LC_WITH_PROBABILITIES : 0);
    if (!lc_predict(the.model, the.data, classes, error) ||
        !lc_predict_scores(the.model, the.data, scores, error) ||
        (likely && !lc_predict_probabilities(the.model, the.data, probabilities, error)))
        return false;
    for (size_t i = 0; i < ROOM; i++)
        say("%zu %.17g %.17g\n", classes[i], scores[i], probabilities[i]);
    lc_metrics *metrics = lc_model_evaluate(the.model, the.data, error);
    if (!metrics)
        return false;
    say("%zu %.17g %.17g\n", lc_metrics_errors(metrics), lc_metrics_auc(metrics),
        lc_metrics_log_loss(metrics));
    lc_metrics_free(metrics);
    return say_text(lc_predictions_csv(the.model, the.data, columns, error)) &&
           say_text(lc_predictions_text(the.model, the.data, error)) &&
           say_text(lc_predictions_json(the.model, the.data, columns, error));
}

static bool report_text(lc_error *error) {
    return say_text(lc_model_text(the.model, the.data, the.data, error)) &&
           say_file(lc_model_write_table(the.model, the.data, "out.tex", error), "out.tex");
}

static bool report_json(lc_error *error) {
    return say_text(lc_model_json(the.model, the.data, NULL, error));
}

static bool report_steps(lc_error *error) {
    return say_text(lc_model_steps_text(the.model, the.data, error)) &&
           say_file(lc_model_write_trace(the.model, the.data, "out", error), "out");
}

static bool save(lc_error *error) {
    return say_file(lc_model_save(the.model, "out", error), "out");
}

static bool load(lc_error *error) {
    spare_json_tokens();
    return say_model(lc_model_load("stored", error));
}

static bool read_for(lc_error *error) {
    return say_data(lc_data_read_for(the.model, "in", NULL, the.options, error));
}

static bool pass_as_text(lc_error *error) {
    char *text = lc_model_to_text(the.model, error);
    spare_json_tokens();
    lc_value *value = lc_value_parse(text, error);
    say("%zu\n", lc_value_size(value));
    const bool done = value && say_model(lc_model_from_text(text, error));
    lc_value_free(value);
    free(text);
    return done;
}

static void using_models(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"logistic", PLANE, "inference threshold=0.4"},
        {"logistic", "ignore=g", "C=1 scale=standard class-weight=balanced"},
        {"svm", "ignore=g", "C=1 multiclass=ovo"},
        {"svm", PLANE, "C=1 kernel=rbf"},
        {"lsq", PLANE, "C=1 basis=gauss:3"},
        {"lsq", PLANE, "basis=poly:2"},
        {"lda", "ignore=g", "priors=a=0.5,b=0.25,c=0.25"},
        {"qda", "features=x,y", "shrinkage=0.1"},
        {"naive-bayes", "ignore=g", "laplace=1"}};
    for (size_t c = 0; c < LC_COUNT(cases); c++) {
        use_table(cases[c][1]);
        assert_true(use_model(cases[c][0], cases[c][2]) &&
                    lc_model_save(the.model, "stored", NULL));
        TRY(fit), TRY(predict), TRY(report_text), TRY(report_json), TRY(save), TRY(load);
    }
    TRY(read_for), TRY(pass_as_text);
    use_table(PLANE);
    static const char *const stepping[][2] = {{"perceptron", "keep-trace max-iter=3"},
                                              {"svm", "keep-trace C=1 solver=active-set"},
                                              {"logistic", "keep-trace C=1"}};
    for (size_t c = 0; c < LC_COUNT(stepping); c++) {
        assert_true(use_model(stepping[c][0], stepping[c][1]));
        TRY(fit_again), TRY(report_steps);
    }
    assert_all_runs_held();
}

static bool say_judgement(lc_judgement *judgement, lc_error *error) {
    const bool done = judgement && say_text(lc_judgement_text(judgement, error)) &&
                      say_text(lc_judgement_json(judgement, error));
    lc_judgement_free(judgement);
    return done;
}

static bool judge(lc_error *error) {
    return say_judgement(lc_judge("logistic", the.data, the.path, the.options, error), error);
}

static bool judge_weights(lc_error *error) {
    return say_judgement(lc_judge_weights("svm", the.data, VALUES, 3, the.options, error), error);
}

static void judging(void **state) {
    (void)state;
    static const char *const solutions[] = {
        "\"\",\"x\"\n\"(Intercept)\",1\n\"y\",2\n\"x\",3\n",
        "solver_type L2R_LR\nnr_class 2\nlabel 1 0\nnr_feature 2\nbias 1\nw\n1\n2\n3\n"};
    use_table(PLANE);
    use_options("C=1");
    the.name = the.path = "1,2,3";
    TRY(judge), TRY(judge_weights);
    lc_data_free(the.data);
    the.data = lc_data_from_dense(2, 2, VALUES, (const double[]){0, 1}, NULL, NULL);
    assert_true(
        lc_data_set_columns(the.data, 2, (const char *[]){"x", "y"}, NULL, NULL, "c", NULL));
    the.name = the.path = "stored";
    for (size_t s = 0; s < LC_COUNT(solutions); s++) {
        write_file(the.path, solutions[s], strlen(solutions[s]));
        TRY(judge);
    }
    assert_all_runs_held();
}

/* ---- Quadratic programs ---- */

static bool solve(lc_qp *qp, lc_error *error) {
    lc_qp_result *result = qp ? lc_qp_solve(qp, NULL, the.options, error) : NULL;
    const bool done = result && say_text(lc_qp_text(result, error)) &&
                      say_text(lc_qp_json(result, error)) &&
                      say_file(lc_qp_write_trace(result, "out", the.options, error), "out");
    lc_qp_result_free(result);
    lc_qp_free(qp);
    return done;
}

static bool solve_file(lc_error *error) {
    spare_json_tokens();
    return solve(lc_qp_read("in", the.options, error), error);
}

static bool solve_arrays(lc_error *error) {
    const lc_qp_arrays arrays = {.variables = 2, .c = LABELS, .lb = VALUES};
    return solve(lc_qp_new(&arrays, error), error);
}

static void programs(void **state) {
    (void)state;
    static const char *const texts[] = {
        "{\"Q\":[[2,0],[0,1]],\"c\":[-4,-4],\"A\":[[1,1]],\"b\":[1],\"Aeq\":[[1,-1]],\"beq\":[0]}",
        "{\"Q\":[[0,0],[0,0]],\"c\":[1,1],\"A\":[[1,1]],\"b\":[-1],\"lb\":[0,0]}",
        "{\"Q\":[[1,0],[0,0]],\"c\":[0,-1],\"lb\":[0,0]}"};
    use_options("keep-trace");
    TRY(solve_arrays);
    for (size_t t = 0; t < LC_COUNT(texts); t++) {
        write_file("in", the.name = texts[t], strlen(texts[t]));
        TRY(solve_file);
    }
    assert_all_runs_held();
}

/* ---- Studies ---- */

static bool run_sweep(lc_sweep *sweep, lc_error *error) {
    const bool done = sweep && lc_sweep_run(sweep, NULL, NULL, error);
    stop_failing();
    if (done)
        say_text(lc_sweep_json(sweep, NULL));
    lc_sweep_free(sweep);
    return done && !says_no_memory(error);
}

static bool sweep(lc_error *error) {
    return run_sweep(lc_sweep_new(the.name, the.data, NULL, the.options, error), error);
}

static bool sweep_generated(lc_error *error) {
    return run_sweep(
        lc_sweep_new_generated(the.name, lc_generator_name_at(0), NULL, the.options, error), error);
}

static bool resume(lc_error *error) {
    spare_json_tokens();
    lc_sweep *resumed = lc_sweep_new(the.name, the.data, NULL, the.options, error);
    if (resumed && lc_sweep_resume(resumed, "stored", error))
        return run_sweep(resumed, error);
    lc_sweep_free(resumed);
    return false;
}

static bool merge(lc_error *error) {
    spare_json_tokens();
    lc_sweep *merged = lc_sweep_merge((const char *[]){"stored"}, 1, the.options, error);
    const bool done = merged && say_text(lc_sweep_text(merged, error));
    lc_sweep_free(merged);
    return done;
}

static bool report_sweep(lc_error *error) {
    return say_text(lc_sweep_text(the.sweep, error)) && say_text(lc_sweep_json(the.sweep, error)) &&
           say_file(lc_sweep_write(the.sweep, "out", error), "out") &&
           say_file(lc_sweep_write_splits(the.sweep, "out", error), "out") &&
           say_file(lc_sweep_write_table(the.sweep, "out.md", error), "out.md");
}

static bool refit_sweep(lc_error *error) {
    return say_file(lc_sweep_write_predictions(the.sweep, "out", error), "out") &&
           say_file(lc_sweep_write_path(the.sweep, "out", error), "out") &&
           say_model(lc_sweep_refit(the.sweep, "best", error));
}

static bool plot_sweep(lc_error *error) {
    return lc_plot_sweep(the.sweep, the.kind, "out.gp", the.options, error);
}

static void sweeping(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"lsq", "grid=C=1,2 folds=loo"},
                                           {"lda,logistic", "folds=2 metric=auc,log-loss"},
                                           {"logistic", "grid=C=1,2 folds=2 outer-folds=2"},
                                           {"svm", "grid=C=1,2 folds=2 keep-splits"}};
    use_table(PLANE);
    the.name = "lda";
    use_options("grid=rows=10,12 repeats=2 test-rows=10");
    TRY(sweep_generated);
    for (size_t c = 0; c < LC_COUNT(cases); c++) {
        the.name = cases[c][0];
        use_options(cases[c][1]);
        TRY(sweep);
    }
    the.sweep = lc_sweep_new(the.name, the.data, NULL, the.options, NULL);
    assert_true(the.sweep && lc_sweep_run(the.sweep, NULL, NULL, NULL) &&
                lc_sweep_write(the.sweep, "stored", NULL));
    TRY(report_sweep), TRY(refit_sweep), TRY(merge);
    static const char *const kinds[] = {"curve", "path", "margin"};
    for (size_t k = 0; k < LC_COUNT(kinds); k++)
        fail_each_allocation(plot_sweep, "plot_sweep %s", the.kind = kinds[k]);
    lc_sweep_free(the.sweep);
    use_options("grid=C=1,2 folds=2");
    TRY(resume);
    assert_all_runs_held();
}

static lc_comparison *compared(lc_error *error) {
    lc_comparison *comparison = lc_comparison_new(the.name, the.options, error);
    if (comparison && (!the.path || lc_comparison_add_trace(comparison, "own", the.path, error)) &&
        lc_comparison_run(comparison, the.data, the.data, error))
        return comparison;
    lc_comparison_free(comparison);
    return NULL;
}

static bool compare(lc_error *error) {
    lc_comparison *comparison = compared(error);
    stop_failing();
    const bool done = comparison && say_text(lc_comparison_json(comparison, NULL));
    lc_comparison_free(comparison);
    return done && !says_no_memory(error);
}

static bool report_comparison(lc_error *error) {
    return say_text(lc_comparison_text(the.comparison, error)) &&
           say_text(lc_comparison_json(the.comparison, error)) &&
           say_file(lc_comparison_write(the.comparison, "out", error), "out") &&
           say_file(lc_comparison_write_table(the.comparison, "out.md", error), "out.md");
}

static bool plot_comparison(lc_error *error) {
    return lc_plot_comparison(the.comparison, the.kind, "out.gp", the.options, error);
}

static void comparing(void **state) {
    (void)state;
    use_table(PLANE);
    the.name = "lda,lsq", the.path = NULL;
    TRY(compare);
    assert_true(use_model("logistic", "C=1 keep-trace") &&
                lc_model_write_trace(the.model, the.data, the.path = "stored", NULL));
    use_options("C=1 keep-trace solvers=newton,lbfgs against=iterations");
    TRY(compare);
    assert_non_null(the.comparison = compared(NULL));
    TRY(report_comparison);
    static const char *const kinds[] = {"convergence", "paths", "profile", "boundaries"};
    for (size_t k = 0; k < LC_COUNT(kinds); k++)
        fail_each_allocation(plot_comparison, "plot_comparison %s", the.kind = kinds[k]);
    lc_comparison_free(the.comparison);
    assert_all_runs_held();
}

/* ---- Figures ---- */

static bool plot_fit(lc_error *error) {
    return lc_plot_fit(the.model, the.data, "out.gp", the.options, error);
}

static bool plot(lc_error *error) {
    const lc_plot_item item = {the.model, the.data, "label"};
    return lc_plot(the.kind, &item, 1, "out.gp", the.options, error);
}

static bool plot_parts_to_disk(lc_error *error) {
    const lc_plot_item item = {the.model, the.data, NULL};
    const lc_plot_part parts[] = {{"roc", &item, 1, NULL}, {"weights", &item, 1, NULL}};
    return say_file(lc_plot_parts(parts, LC_COUNT(parts), "out.gp", NULL, error), "out.gp");
}

static void drawing(void **state) {
    (void)state;
    use_table(PLANE " drop-rows=7");
    const lc_plot_kind *kind;
    for (size_t k = 0; (kind = lc_plot_kind_at(k)); k++) {
        assert_true(use_model(kind->usual_model ? kind->usual_model : "logistic",
                              kind->needs_trace ? "keep-trace max-iter=2" : ""));
        fail_each_allocation(plot, "plot %s", the.kind = kind->name);
    }
    assert_true(use_model("svm", "C=1"));
    TRY(plot_fit), TRY(plot_parts_to_disk);
    assert_all_runs_held();
}

static int enter_folder(void **state) {
    (void)state;
    return !mkdtemp(folder) || chdir(folder);
}

/* Only the inputs may be left: no failed write leaves a temporary file. */
static void nothing_is_left(void **state) {
    (void)state;
    lc_options_free(the.options);
    lc_data_free(the.data);
    lc_model_free(the.model);
    (void)unlink("in"), (void)unlink("labels"), (void)unlink("stored");
    assert_int_equal(rmdir(folder), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reading),        cmocka_unit_test(making_data),
        cmocka_unit_test(fitting),        cmocka_unit_test(fitting_wide_data),
        cmocka_unit_test(using_models),   cmocka_unit_test(judging),
        cmocka_unit_test(programs),       cmocka_unit_test(sweeping),
        cmocka_unit_test(comparing),      cmocka_unit_test(drawing),
        cmocka_unit_test(nothing_is_left)};
    return cmocka_run_group_tests(tests, enter_folder, NULL);
}
