/* Another program's weights or trace are refused with a message, or else can be judged. */
#include "fuzz.h"

static void judge(const lc_data *data, const lc_options *options, const char *path) {
    lc_error error = {0};
    lc_judgement *judgement = lc_judge("lsq", data, path, options, &error);
    require(judgement ? lc_judgement_suboptimality(judgement) >= 0 : has_message(&error));
    lc_judgement_free(judgement);

    error = (lc_error){0};
    lc_comparison *comparison = lc_comparison_new("lsq", options, &error);
    require(comparison);
    const bool run = lc_comparison_add_trace(comparison, "theirs", path, &error) &&
                     lc_comparison_run(comparison, data, NULL, &error);
    char *json = run ? lc_comparison_json(comparison, &error) : NULL;
    require(run ? json != NULL : has_message(&error));
    free(json);
    lc_comparison_free(comparison);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const double x[] = {0, 0, 1, 0, 0, 1, 3, 3, 4, 3, 3, 4};
    static const double labels[2][6] = {{0, 0, 1, 1, 0, 1}, {0, 0, 1, 1, 2, 2}};
    static const char *const rules[] = {"auto", "auto", "ovr", "ovo"};
    const fuzz_file file = fuzz_file_of(bytes, size);
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        lc_data *data = lc_data_from_dense(6, 2, x, labels[i > 0], NULL, NULL);
        lc_options *options = lc_options_new(NULL);
        require(data && lc_options_set(options, "multiclass", rules[i], NULL) &&
                lc_options_set(options, "solvers", "auto", NULL) &&
                lc_options_set(options, "repeats", "1", NULL));
        judge(data, options, file.path);
        lc_options_free(options);
        lc_data_free(data);
    }
    close(file.descriptor);
    return 0;
}
