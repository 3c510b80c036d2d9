#include "files.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

test_file file_of(const void *bytes, size_t length) {
    test_file file = {"/tmp/linclass-test-XXXXXX"};
    const int descriptor = mkstemp(file.path);
    assert_int_equal(write(descriptor, bytes, length), length);
    close(descriptor);
    return file;
}

void remove_file(const test_file *file) {
    assert_int_equal(unlink(file->path), 0);
}

char *describe(const lc_data *data) {
    lc_text text = {0};
    char buffer[LC_NAME_BUFFER];
    for (size_t j = 0; j < data->x.cols; j++)
        lc_text_printf(&text, "%s%s", j ? "," : "", lc_feature_name(&data->schema, j, buffer));
    for (size_t k = 0; k < data->schema.class_count; k++)
        lc_text_printf(&text, "%c%s", k ? ',' : '|', data->schema.classes[k]);
    for (size_t i = 0; i < data->x.rows; i++) {
        for (size_t j = 0; j < data->x.cols; j++)
            lc_text_printf(&text, "%c%s", j ? ',' : '|',
                           lc_digits(lc_matrix_get(&data->x, i, j)).text);
        if (data->label)
            lc_text_printf(
                &text, "=%s",
                data->label[i] == LC_UNSEEN_CLASS ? "?" : data->schema.classes[data->label[i]]);
        if (data->weight)
            lc_text_printf(&text, "*%g", data->weight[i]);
        if (lc_row_number(data, i) != i + 1)
            lc_text_printf(&text, "#%zu", lc_row_number(data, i));
    }
    return lc_text_finish(&text, NULL);
}

static void record(void *context, lc_message_kind kind, const char *message) {
    (void)kind;
    lc_text_printf(context, "%s\n", message);
}

static lc_data *read_text(const char *text, const lc_data *training, const lc_options *options,
                          lc_error *error) {
    const test_file file = file_of(text, strlen(text));
    lc_data *data = training ? lc_data_read_like(training, file.path, NULL, options, error)
                             : lc_data_read(file.path, options, error);
    remove_file(&file);
    return data;
}

static bool holds(const file_case *test) {
    lc_error error;
    lc_text said = {0};
    lc_options *options = options_of(test->settings ? test->settings : "");
    lc_data *training = test->training ? read_text(test->training, NULL, options, &error) : NULL;
    if (test->training && !training)
        fail_msg("%s: %s", test->name, error.message);
    lc_options_listen(options, record, &said);
    lc_data *data = read_text(test->text, training, options, &error);
    lc_text_printf(&said, "%s", data ? "" : error.message);
    char *result = data ? describe(data) : NULL;
    const bool right =
        (result && test->result ? strcmp(result, test->result) == 0 : result == test->result) &&
        (test->message ? strstr(said.chars, test->message) != NULL : !said.length);
    if (!right)
        print_error("%s: gave %s, saying: %s\n", test->name, result ? result : "nothing",
                    said.chars);
    free(result);
    lc_text_free(&said);
    lc_data_free(data);
    lc_data_free(training);
    lc_options_free(options);
    return right;
}

void check_file_cases(const file_case *cases, size_t count) {
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++)
        wrong += !holds(&cases[i]);
    assert_int_equal(wrong, 0);
}
