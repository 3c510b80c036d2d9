/* The short cuts give what strtod and libcsv give, across blocks and on any number of threads. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "../support/files.h"
#include "base/random.h"
#include "data/growing.h"
#include "read/number.h"
#include "read/number_run.h"
#include "read/table.h"

static void assert_as_strtod(const char *text) {
    char *exact_end;
    const double exact = strtod(text, &exact_end);
    double fast = 0;
    const char *end = lc_scan_number(text, '.', &fast);
    if (exact_end == text || !isfinite(exact)
            ? end != NULL
            : end != exact_end || fast != exact || !signbit(fast) != !signbit(exact))
        fail_msg("'%s' gave %a, not %a", text, fast, exact);
}

static void test_numbers_equal_strtod(void **state) {
    (void)state;
    static const char hard[][64] = {"9007199254740993",
                                    "9007199254740993.001",
                                    "1e23",
                                    "-0",
                                    "-0e99999999999999999999",
                                    "4.9e-324",
                                    "2.2250738585072011e-308",
                                    "1.7976931348623159e308",
                                    "18446744073709551616",
                                    ".",
                                    "-",
                                    "1e",
                                    "1e+",
                                    "0.000000000000000000001234567890123456789",
                                    "00000000000000000000001"};
    for (size_t i = 0; i < LC_COUNT(hard); i++)
        assert_as_strtod(hard[i]);
    lc_pool pool = {0};
    gsl_rng *rng = lc_random_new(&pool, 1);
    for (int trial = 0; trial < 100000; trial++) {
        char text[128] = "";
        const int digits = (int)gsl_rng_uniform_int(rng, 22);
        const double value =
            (gsl_rng_uniform(rng) - 0.5) / 3 * pow(10, 60 * gsl_rng_uniform(rng) - 30);
        (void)snprintf(text, sizeof text, trial % 2 ? "%.*e" : "%.*f", digits, value);
        assert_as_strtod(text);
        /* Beside the midpoint of two doubles, rounding twice goes wrong. */
        (void)snprintf(text, sizeof text, "%.18Le", ((long double)value + nextafter(value, 0)) / 2);
        assert_as_strtod(text);
    }
    lc_pool_free(&pool);
}

/* Mostly a number of up to 18 characters; one in `rarity` has a stray character. */
static void random_cell(gsl_rng *rng, char mark, unsigned long rarity, lc_text *line) {
    static const char strays[] = "-+.,;e \"x\n/:";
    char cell[18];
    const size_t length = 1 + gsl_rng_uniform_int(rng, sizeof cell);
    for (size_t i = 0; i < length; i++)
        cell[i] = (char)('0' + gsl_rng_uniform_int(rng, 10));
    if (length > 2 && gsl_rng_uniform_int(rng, 4))
        cell[gsl_rng_uniform_int(rng, length)] = mark;
    if (length > 2 && gsl_rng_uniform_int(rng, 2))
        cell[0] = '-';
    if (!gsl_rng_uniform_int(rng, rarity))
        cell[gsl_rng_uniform_int(rng, length)] =
            strays[gsl_rng_uniform_int(rng, sizeof strays - 1)];
    lc_text_append(line, cell, length);
    lc_text_append(line, ";", 1);
}

static void compare_runs(lc_run_scanner *scan_run) {
    enum { MOST = 150 };
    lc_pool pool = {0};
    gsl_rng *rng = lc_random_new(&pool, 3);
    lc_text line = {0};
    for (int trial = 0; trial < 5000; trial++) {
        const char mark = trial % 2 ? '.' : ',';
        const size_t wanted = 1 + gsl_rng_uniform_int(rng, MOST);
        line.length = 0;
        for (size_t j = gsl_rng_uniform_int(rng, MOST); j < MOST; j++)
            random_cell(rng, mark, trial % 3 ? 10 : 200, &line);
        lc_text_append(&line, (char[1 + LC_RUN_PADDING]){'\n'}, 1 + LC_RUN_PADDING);
        double fast[MOST], slow[MOST];
        const char *fast_end = line.chars, *slow_end = line.chars, *end;
        size_t count = 0;
        for (;
             count < wanted && (end = lc_scan_number(slow_end, mark, &slow[count])) && *end == ';';
             count++)
            slow_end = end + 1;
        assert_int_equal(scan_run(&fast_end, wanted, ';', mark, fast), count);
        assert_ptr_equal(fast_end, slow_end);
        assert_memory_equal(fast, slow, count * sizeof *fast);
    }
    lc_text_free(&line);
    lc_pool_free(&pool);
}

static void test_runs_equal_single_numbers(void **state) {
    (void)state;
    lc_run_scanner *const scanners[] = {lc_scan_singly, lc_scan_by_avx2(), lc_scan_by_avx512()};
    for (size_t k = 0; k < LC_COUNT(scanners); k++)
        if (scanners[k])
            compare_runs(scanners[k]);
}

static void random_line(gsl_rng *rng, char delimiter, lc_text *line) {
    static const char *const noise[] = {" ", "\t", "\"", ",", ";", ".", "-", "e", "1", "#", "a"};
    static const char *const cells[] = {"a b", "-1.5", "2,5", "3", "a", "\"4\"", "\"a\"", ""};
    static const size_t usual[] = {4, 3, 3, 4, 3, 4};
    line->length = 0;
    for (size_t j = 0; j < LC_COUNT(usual); j++) {
        const char *cell =
            cells[gsl_rng_uniform_int(rng, 4) ? usual[j]
                                              : gsl_rng_uniform_int(rng, LC_COUNT(cells))];
        const char *extra =
            gsl_rng_uniform_int(rng, 5) ? "" : noise[gsl_rng_uniform_int(rng, LC_COUNT(noise))];
        const bool before = gsl_rng_uniform_int(rng, 2);
        lc_text_printf(line, "%s%s%c", before ? extra : cell, before ? cell : extra,
                       j + 1 < LC_COUNT(usual) ? delimiter : '\n');
    }
    lc_text_append(line, (char[LC_RUN_PADDING]){0}, LC_RUN_PADDING);
    line->length -= LC_RUN_PADDING;
}

/* True where the short cut took the line. */
static bool compare_paths(lc_table *table, const lc_text *line) {
    double fast[3], slow[3];
    lc_row_extras fast_extras, slow_extras = {0};
    if (!lc_read_plain_row(table, line->chars, fast, &fast_extras))
        return false;
    lc_cells cells;
    lc_cells_start(&cells, table->delimiter);
    if (lc_is_comment(line->chars) ||
        lc_cells_feed(&cells, line->chars, line->length) != LC_ROW_DONE ||
        lc_read_split_row(table, &cells, 1, slow, &slow_extras) != LC_ROW_KEPT)
        fail_msg("only the short cut takes %s", line->chars);
    assert_memory_equal(fast, slow, sizeof fast);
    assert_true(fast_extras.label == slow_extras.label && fast_extras.weight == slow_extras.weight);
    lc_cells_free(&cells);
    return true;
}

static void compare_dialect(char delimiter, char mark) {
    lc_options defaults;
    lc_reader reader = {.options = lc_options_or_defaults(NULL, &defaults),
                        .data = lc_data_new("test", LC_SOURCE_TABLE, NULL),
                        .labelled = true};
    lc_field fields[] = {{.role = LC_UNUSED},
                         {.role = LC_NUMBER, .slot = 2},
                         {.role = LC_NUMBER, .slot = 0},
                         {.role = LC_TEXT, .slot = 1},
                         {.role = LC_WEIGHT},
                         {.role = LC_LABEL}};
    lc_table table = {.reader = &reader,
                      .delimiter = delimiter,
                      .notation = {mark, false},
                      .field_count = LC_COUNT(fields),
                      .fields = fields,
                      .cells = (const char * [LC_COUNT(fields)]){NULL},
                      .label = &fields[LC_COUNT(fields) - 1]};
    for (int k = 0; k < 2; k++) {
        lc_levels_add(&reader.classes, k ? "a" : "a b", NAN, 1, &reader.scratch);
        lc_levels_add(&fields[3].levels, k ? "a b" : "a", NAN, 1, &reader.scratch);
    }
    lc_find_runs(&table);
    gsl_rng *rng = lc_random_new(&reader.scratch, 2);
    lc_text line = {0};
    size_t taken = 0;
    for (int trial = 0; trial < 10000; trial++) {
        random_line(rng, delimiter, &line);
        taken += compare_paths(&table, &line);
    }
    assert_in_range(taken, 1000, 9000);
    lc_text_free(&line);
    lc_data_free(reader.data);
    lc_reader_free(&reader);
}

static void test_plain_rows_equal_libcsv(void **state) {
    (void)state;
    for (const char *delimiter = ",;\t "; *delimiter; delimiter++) {
        compare_dialect(*delimiter, '.');
        compare_dialect(*delimiter, ',');
    }
}

enum { LONG_FILE_ROWS = 150000 }; /* several blocks */

/* Row i holds i and i/4, in class i mod 3; every 1000th lacks a value. */
static test_file long_file(bool libsvm) {
    lc_text text = {0};
    lc_text_printf(&text, "%s", libsvm ? "" : "x,note,y,class\r\n");
    for (int i = 1; i <= LONG_FILE_ROWS; i++) {
        const lc_number_text quarter = i % 1000 ? lc_digits(i / 4.0) : (lc_number_text){"NA"};
        if (libsvm)
            lc_text_printf(&text, "%d 2:%s 1:%d # é:é:é\r\n", i % 3, quarter.text, i);
        else
            lc_text_printf(&text, "%d,%s,%s,%d\r\n", i, i % 2 ? "ééé" : "\"\r\n1,a,1,1\r\n\"",
                           quarter.text, i % 3);
    }
    const test_file file = file_of(text.chars, text.length);
    lc_text_free(&text);
    return file;
}

static void check_long_file(const test_file *file, const char *settings) {
    lc_error error;
    lc_options *options = options_of(settings);
    lc_data *data = lc_data_read(file->path, options, &error);
    assert_non_null(data);
    assert_int_equal(data->x.rows, LONG_FILE_ROWS - LONG_FILE_ROWS / 1000);
    for (size_t i = 0; i < data->x.rows; i++) {
        const size_t number = i + 1 + i / 999;
        assert_int_equal(lc_row_number(data, i), number);
        assert_int_equal(data->label[i], number % 3);
        assert_true(lc_matrix_get(&data->x, i, 0) == (double)number);
        assert_true(lc_matrix_get(&data->x, i, 1) == (double)number / 4);
    }
    lc_data_free(data);
    lc_options_free(options);
}

static void test_long_files(void **state) {
    (void)state;
    const test_file table = long_file(false), libsvm = long_file(true);
    check_long_file(&table, "missing=drop ignore=note threads=1");
    check_long_file(&table, "missing=drop ignore=note threads=3 encoding=UTF-8");
    check_long_file(&libsvm, "missing=drop threads=1");
    check_long_file(&libsvm, "missing=drop threads=3");
    remove_file(&table);
    remove_file(&libsvm);
}

static void an_array_grows_modestly_under_a_limit_on_address_space(void **state) {
    (void)state;
    const size_t megabyte = 1 << 20;
    struct rlimit before, limited;
    assert_int_equal(getrlimit(RLIMIT_AS, &before), 0);
    limited = (struct rlimit){lc_min(before.rlim_cur, (size_t)1 << 60), before.rlim_max};
    assert_int_equal(setrlimit(RLIMIT_AS, &limited), 0);
    lc_growing array = {0};
    for (size_t count = 1; count <= 12; count++) {
        if (!lc_grow(&array, count, megabyte) || !array.items)
            abort();
        assert_true(array.capacity <= 2 * count * megabyte);
        ((char *)array.items)[count * megabyte - 1] = (char)count;
        lc_growing_touch_ahead(&array, 0, count, megabyte);
    }
    for (size_t count = 1; count <= 12; count++)
        assert_int_equal(((char *)array.items)[count * megabyte - 1], count);
    lc_growing_free(&array);
    assert_int_equal(setrlimit(RLIMIT_AS, &before), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_array_grows_modestly_under_a_limit_on_address_space),
        cmocka_unit_test(test_numbers_equal_strtod),
        cmocka_unit_test(test_runs_equal_single_numbers),
        cmocka_unit_test(test_plain_rows_equal_libcsv), cmocka_unit_test(test_long_files)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
