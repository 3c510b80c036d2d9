/* LIBSVM and IDX files, and data from arrays. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "../support/files.h"
#include "data/entries.h"

#define ROWS "1 1:1 3:2\n-1 2:3\n"
#define CLEAN "1,2,3|-1,1|1,0,2=1|0,3,0=-1"

/* clang-format off */
static const file_case libsvm_cases[] = {
    {"plain", ROWS, .result = CLEAN},
    {"untidy", "# a:b\r\n+1\tqid:7 3:2  1:1 # 4:5\r\n\r\n -1.0 2:3", .result = CLEAN},
    {"from 0", "1 0:1 2:2\n-1 1:3\n", .result = "0,1,2|-1,1|1,0,2=1|0,3,0=-1"},
    {"rows of zeros", "1\n1\n-1 1:2\n", .result = "1|-1,1|0=1|0=1|2=-1"},
    {"text labels", "b 1:1\na 1:2\n", .result = "1|a,b|1=b|2=a"},
    {"chosen rows", "2 0:9\n" ROWS "1 1:9\n", "classes=1,-1 drop-rows=4", .result = "0,1,2,3|1,-1|0,1,0,2=1#2|0,0,3,0=-1#3"},
    {"repeated index", ROWS "1 2:1 1:1 2:1\n", .message = "line 3: index 2 appears twice"},
    {"negative index", ROWS "1 -2:1\n", .message = "line 3, column 3: '-2:1' is not index:value"},
    {"huge index", ROWS "1 1099511627776:1\n", .message = "beyond the limit"},
    {"index past 64 bits", ROWS "1 18446744073709551617:1\n", .message = "beyond the limit"},
    {"bad value", ROWS "1 1:1 2:1,5\n", .message = "line 3, column 7: the value in '2:1,5'"},
    {"NaN", ROWS "1 1:nan\n", .message = "--missing drop"},
    {"NaN dropped", ROWS "1 1:nan\n", "missing=drop", CLEAN, .message = "left out 1 row"},
    {"many labels", "1,2 1:1\n" ROWS, .message = "'1,2' is not one label"},
    {"no label", ROWS "1:1 2:1\n", .message = "line 3, column 1: the row has no label"},
    {"regression", "0.1 1:1\n0.2 1:2\n0.3 1:3\n", .message = "continuous"},
    {"column option", ROWS, "ignore=1", .message = "--ignore names columns of a table"},
    {"merged labels", ROWS "+1 1:4\n", NULL, CLEAN "|4,0,0=1", .message = "'1' and '+1' are the same number"},
    {"respelt labels", "B. 1:5\n", NULL, "1|a,b|5=b", "took 'B.' for training's 'b'", "b 1:1\na 1:2\n"},
    {"no label matches", "0 1:5\n", NULL, NULL, "no label is one of training's", ROWS},
    {"narrower", "1 1:5\n", NULL, "1,2,3|-1,1|5,0,0=1", NULL, ROWS},
    {"wider", "1 3:5 9:1\n-1 4:1\n1 1:2\n", NULL, "1,2,3|-1,1|0,0,5=1|0,0,0=-1|2,0,0=1", "left out 2 values", ROWS},
    {"unlabelled", "1:5 2:6\n", NULL, "1,2,3|-1,1|5,6,0", NULL, ROWS},
    {"base is kept", "1 1:5\n", NULL, "0,1|-1,1|0,5=1", NULL, "1 0:1\n-1 1:1\n"},
    {"base differs", "1 0:5\n", NULL, NULL, "numbered from 1", ROWS}};
/* clang-format on */

static void test_libsvm(void **state) {
    (void)state;
    check_file_cases(libsvm_cases, LC_COUNT(libsvm_cases));
}

/* Multiplying by an odd number permutes the numbers below any power of two. */
static void test_sorting_entries(void **state) {
    (void)state;
    enum { COUNT = 500 };
    uint32_t index[COUNT], twice;
    double values[COUNT];
    for (unsigned shift = 0; shift < 24; shift++) {
        for (uint32_t e = 0; e < COUNT; e++)
            values[e] = index[e] = e * 2654435761U & UINT32_MAX >> shift;
        assert_true(lc_sort_entries(index, values, COUNT, &twice));
        for (size_t e = 0; e < COUNT; e++)
            assert_true(values[e] == index[e] && (!e || index[e - 1] < index[e]));
        index[0] = index[COUNT / 2];
        const uint32_t repeated = index[0];
        assert_false(lc_sort_entries(index, values, COUNT, &twice));
        assert_int_equal(twice, repeated);
    }
}

static void assert_data(lc_data *data, const char *expected) {
    assert_non_null(data);
    char *result = describe(data);
    assert_string_equal(result, expected);
    free(result);
    lc_data_free(data);
}

static lc_data *read_idx(const char *bytes, size_t length, const char *settings, lc_error *error) {
    static const char label_bytes[] = "\0\0\10\1\0\0\0\3\6\3\0";
    const test_file images = file_of(bytes, length);
    const test_file labels = file_of(label_bytes, sizeof label_bytes - 1);
    lc_options *options = options_of(settings);
    assert_true(lc_options_set(options, "label-file", labels.path, error));
    lc_data *data = lc_data_read(images.path, options, error);
    lc_options_free(options);
    remove_file(&images);
    remove_file(&labels);
    return data;
}
#define READ_IDX(bytes, settings) read_idx(bytes, sizeof(bytes) - 1, settings, &error)
#define THREE "\0\0\0\3"

static void test_idx(void **state) {
    (void)state;
    lc_error error;
    lc_data *data = READ_IDX("\0\0\10\3" THREE "\0\0\0\1\0\0\0\2\1\2\3\4\5\377", "classes=0,6");
    assert_true(data && data->schema.image_height == 1 && data->schema.image_width == 2);
    assert_data(data, "1,2|0,6|1,2=6|5,255=0#3");
    assert_data(READ_IDX("\0\0\13\1" THREE "\1\0\377\376\0\0", ""), "1|0,3,6|256=6|-2=3|0=0");
    assert_data(READ_IDX("\0\0\14\1" THREE "\0\1\0\0\377\377\377\377\0\0\0\0", ""),
                "1|0,3,6|65536=6|-1=3|0=0");
    assert_data(READ_IDX("\0\0\15\1" THREE "\77\300\0\0\177\300\0\0\300\0\0\0", "missing=drop"),
                "1|0,6|1.5=6|-2=0#3");
}

#define assert_refused(data, text)                                                                 \
    do {                                                                                           \
        assert_null(data);                                                                         \
        assert_non_null(strstr(error.message, text));                                              \
    } while (0)

static void test_damaged_idx(void **state) {
    (void)state;
    lc_error error;
    assert_refused(READ_IDX("\0\0\10\1" THREE "\1\2", ""), "shorter than its IDX header");
    assert_refused(READ_IDX("\0\0\10\1" THREE "\1\2\3\4", ""), "longer than its IDX header");
    assert_refused(READ_IDX("\0\0\10\1\0\0\0\2\1\2", ""), "has 3 labels");
    assert_refused(READ_IDX("\0\0\10\3" THREE "\377\377\377\377\377\377\377\377", ""), "limit");
    assert_refused(READ_IDX("\0\0\10\2\377\377\377\377\1\0\0\0", ""), "too large");
}

static void test_arrays(void **state) {
    (void)state;
    lc_error error;
    const double labels[] = {10, -0.0}, weights[] = {2, 0}, values[] = {1, 2, 3, 4};
    const size_t start[] = {0, 3, 4};
    assert_data(lc_data_from_dense(2, 2, values, labels, weights, &error),
                "1,2|0,10|1,2=10*2|3,4=0*0");
    assert_data(
        lc_data_from_sparse(2, 3, start, (size_t[]){2, 0, 1, 1}, values, NULL, NULL, &error),
        "1,2,3|2,3,1|0,4,0");
    assert_refused(
        lc_data_from_sparse(2, 3, start, (size_t[]){2, 0, 2, 1}, values, NULL, NULL, &error),
        "column 2 twice");
    assert_refused(
        lc_data_from_sparse(2, 2, start, (size_t[]){2, 0, 1, 1}, values, NULL, NULL, &error),
        "there are 2 features");
    assert_refused(lc_data_from_dense(2, 1, (double[]){1, NAN}, labels, NULL, &error), "values[1]");
    assert_refused(lc_data_from_dense(2, 1, values, labels, (double[]){1, -1}, &error),
                   "weights[1]");
    assert_refused(lc_data_from_dense(SIZE_MAX / 2, 4, values, NULL, NULL, &error), "memory");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_libsvm), cmocka_unit_test(test_sorting_entries),
        cmocka_unit_test(test_idx), cmocka_unit_test(test_damaged_idx),
        cmocka_unit_test(test_arrays)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
