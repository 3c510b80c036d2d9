/* The public calls that make and describe data. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "../support/files.h"

enum { ROWS = 5, COLS = 3 };
static const double BY_ROWS[] = {1, 0, 2, 0, 3, 0, 4, 5, 0, 0, 0, 6, 7, 8, 9};
static const double BY_COLUMNS[] = {1, 0, 4, 0, 7, 0, 3, 5, 0, 8, 2, 0, 0, 6, 9};
static const double CSR_VALUES[] = {1, 2, 3, 4, 5, 6, 7, 8, 9}, LABELS[] = {0, 1, 0, 1, 1};
static const int32_t CSR_STARTS[] = {0, 2, 3, 5, 6, 9}, CSR_INDICES[] = {0, 2, 1, 0, 1, 2, 0, 1, 2};

static void assert_rows_and_free(lc_data *data) {
    assert_non_null(data);
    assert_int_equal(lc_data_rows(data), ROWS);
    assert_int_equal(lc_data_features(data), COLS);
    for (size_t i = 0; i < ROWS; i++) {
        double row[COLS];
        assert_int_equal(lc_data_row(data, i, row), -1);
        for (size_t j = 0; j < COLS; j++)
            assert_near(row[j], BY_ROWS[i * COLS + j], 0);
    }
    lc_data_free(data);
}

static void every_form_gives_the_same_rows(void **state) {
    (void)state;
    lc_data *data = lc_data_view_dense(ROWS, COLS, BY_ROWS, LC_BY_ROWS, NULL);
    assert_true(lc_data_uses(data, BY_ROWS) && !lc_data_has_labels(data));
    assert_rows_and_free(data);
    data = lc_data_view_dense(ROWS, COLS, BY_COLUMNS, LC_BY_COLUMNS, NULL);
    assert_false(lc_data_uses(data, BY_COLUMNS));
    assert_rows_and_free(data);

    data =
        lc_data_view_sparse(ROWS, COLS, CSR_STARTS, CSR_INDICES, 4, CSR_VALUES, LC_BY_ROWS, NULL);
    assert_true(lc_data_uses(data, CSR_VALUES) && lc_data_uses(data, CSR_INDICES));
    assert_rows_and_free(data);
    static const int64_t starts[] = {0, 2, 3, 5, 6, 9}, indices[] = {0, 2, 1, 0, 1, 2, 0, 1, 2};
    data = lc_data_view_sparse(ROWS, COLS, starts, indices, 8, CSR_VALUES, LC_BY_ROWS, NULL);
    assert_true(lc_data_uses(data, CSR_VALUES) && !lc_data_uses(data, indices));
    assert_rows_and_free(data);

    static const int32_t unsorted[] = {2, 0, 1, 0, 1, 2, 1, 2, 0};
    static const double shuffled[] = {2, 1, 3, 4, 5, 6, 8, 9, 7};
    data = lc_data_view_sparse(ROWS, COLS, CSR_STARTS, unsorted, 4, shuffled, LC_BY_ROWS, NULL);
    assert_false(lc_data_uses(data, shuffled) || lc_data_uses(data, unsorted));
    assert_rows_and_free(data);

    static const int32_t column_starts[] = {0, 3, 6, 9}, rows[] = {4, 0, 2, 1, 2, 4, 0, 3, 4};
    static const double values[] = {7, 1, 4, 3, 5, 8, 2, 6, 9};
    assert_rows_and_free(
        lc_data_view_sparse(ROWS, COLS, column_starts, rows, 4, values, LC_BY_COLUMNS, NULL));
}

static void assert_refused(const int32_t *starts, const int32_t *indices, size_t bytes,
                           lc_order order, const char *message) {
    lc_error error;
    assert_null(lc_data_view_sparse(2, 2, starts, indices, bytes, CSR_VALUES, order, &error));
    assert_non_null(strstr(error.message, message));
}

static void faulty_arrays_are_refused(void **state) {
    (void)state;
    const int32_t starts[] = {0, 2, 2};
    for (lc_order order = LC_BY_ROWS; order <= LC_BY_COLUMNS; order++) {
        assert_refused(starts, (const int32_t[]){0, -1}, 4, order, "indices[1] is -1");
        assert_refused(starts, (const int32_t[]){0, 2}, 4, order, "indices[1] is 2");
        assert_refused(starts, (const int32_t[]){1, 1}, 4, order, "twice");
        assert_refused((const int32_t[]){0, 1, -1}, starts, 4, order, "falls");
        assert_refused(starts, starts, 2, order, "4 or 8");
    }
    lc_error error;
    assert_null(lc_data_view_dense(2, 1, (const double[]){1, NAN}, LC_BY_ROWS, &error));
    assert_string_equal(error.message, "values[1] is not finite");
}

/* A copy that may only be read, and that ends where nothing may be touched. */
static const void *fenced(const void *bytes, size_t size, char *pages, size_t page) {
    memcpy(pages + page - size, bytes, size);
    assert_int_equal(mprotect(pages, page, PROT_READ), 0);
    assert_int_equal(mprotect(pages + page, page, PROT_NONE), 0);
    return pages + page - size;
}

static void fits_only_read_a_view(void **state) {
    (void)state;
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 6 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    lc_data *views[] = {
        lc_data_view_dense(ROWS, COLS, fenced(BY_ROWS, sizeof BY_ROWS, pages, page), LC_BY_ROWS,
                           NULL),
        lc_data_view_sparse(
            ROWS, COLS, CSR_STARTS, fenced(CSR_INDICES, sizeof CSR_INDICES, pages + 2 * page, page),
            4, fenced(CSR_VALUES, sizeof CSR_VALUES, pages + 4 * page, page), LC_BY_ROWS, NULL)};
    lc_data *copy = lc_data_from_dense(ROWS, COLS, BY_ROWS, LABELS, NULL, NULL);
    static const char *const settings[] = {"C=1", "C=1 scale=standard"};
    for (size_t trial = 0; trial < 4; trial++) {
        lc_data *view = views[trial % 2];
        lc_options *options = options_of(settings[trial / 2]);
        assert_true(lc_data_set_labels(view, LABELS, NULL));
        for (size_t m = 0; m < 3; m++) {
            const char *name = lc_model_name_at(m), *solver;
            for (size_t s = 0; (solver = lc_solver_name_at(name, s)); s++) {
                assert_true(lc_options_set(options, "solver", solver, NULL));
                lc_model *own = lc_fit(name, view, options, NULL);
                lc_model *copied = lc_fit(name, copy, options, NULL);
                assert_true(!own == !copied);
                if (own && lc_model_status(own) == LC_OPTIMAL &&
                    lc_model_status(copied) == LC_OPTIMAL)
                    assert_near(lc_model_objective(own), lc_model_objective(copied), 2e-9);
                lc_model_free(own);
                lc_model_free(copied);
            }
        }
        lc_options_free(options);
    }
    lc_data_free(copy);
    lc_data_free(views[0]);
    lc_data_free(views[1]);
    munmap(pages, 6 * page);
}

static void assert_described(const lc_data *data, const char *expected) {
    char *text = describe(data);
    assert_string_equal(text, expected);
    free(text);
}

static void labels_sort_as_in_a_file(void **state) {
    (void)state;
    lc_error error;
    lc_data *data = lc_data_view_dense(3, 1, CSR_VALUES, LC_BY_ROWS, NULL);
    assert_true(lc_data_set_text_labels(data, (const char *[]){"10", "9", "10"}, NULL));
    assert_described(data, "1|9,10|1=10|2=9|3=10");
    assert_true(lc_data_set_text_labels(data, (const char *[]){"b", "9", "10"}, NULL));
    assert_described(data, "1|10,9,b|1=b|2=9|3=10");
    const char *const names[] = {"yes", "no", "yes"};
    assert_true(lc_data_set_classes(data, (const int[]){1, 0, 1}, names, 2, NULL));
    assert_true(lc_data_set_weights(data, (const double[]){1, 2, 1}, NULL));

    assert_false(lc_data_set_classes(data, (const int[]){1, 0, 2}, names, 2, &error));
    assert_false(lc_data_set_classes(data, (const int[]){1, 0, 2}, names, 3, &error));
    assert_string_equal(error.message, "two classes are named 'yes'");
    assert_false(lc_data_set_text_labels(data, (const char *[]){"a", "\xff", "a"}, &error));
    assert_false(lc_data_set_text_labels(data, (const char *[]){"a", NULL, "a"}, &error));
    assert_false(lc_data_set_weights(data, (const double[]){1, -2, 1}, &error));
    assert_described(data, "1|yes,no|1=no*1|2=yes*2|3=no*1");
    assert_int_equal(lc_data_classes(data), 2);
    assert_string_equal(lc_data_class_name(data, (size_t)lc_data_row(data, 1, NULL)), "yes");
    assert_null(lc_data_class_name(data, 2));
    lc_data_free(data);
}

static void a_model_of_named_columns_reads_files(void **state) {
    (void)state;
    static const double x[] = {0, 0, 1, 1, 0, 2, 0, 1, 3, 0, 0, 5, 1, 0, 4};
    const char *const names[] = {"size", "age"}, *const levels[] = {"small", "medium", "large"};
    lc_data *data = lc_data_from_dense(ROWS, COLS, x, LABELS, NULL, NULL);
    assert_null(lc_data_feature_name(data, 0));
    assert_false(lc_data_set_columns(data, 2, names, NULL, NULL, NULL, NULL));
    assert_true(lc_data_set_columns(data, 2, names, (const size_t[]){3, 0}, levels, "y", NULL));
    assert_string_equal(lc_data_feature_name(data, 1), "sizelarge");

    lc_model *fitted = lc_fit("lsq", data, NULL, NULL);
    char *text = lc_model_to_text(fitted, NULL);
    lc_model *model = lc_model_from_text(text, NULL);
    size_t level_count;
    const char *const *kept;
    assert_string_equal(lc_model_column(model, 0, &level_count, &kept), "size");
    assert_int_equal(level_count, 3);
    assert_string_equal(kept[1], "medium");
    assert_null(lc_model_column(model, 2, NULL, NULL));
    assert_string_equal(lc_model_feature_name(model, 2), "age");

    static const char rows[] = "y,age,size\n0,3,large\n1,2,medium\n";
    const test_file file = file_of(rows, strlen(rows));
    lc_data *read = lc_data_read_for(model, file.path, NULL, NULL, NULL);
    assert_described(read, "sizemedium,sizelarge,age|0,1|0,1,3=0|1,0,2=1");
    remove_file(&file);
    lc_data_free(read);
    lc_model_free(model);
    free(text);
    lc_model_free(fitted);
    lc_data_free(data);
}

static void generators_draw_what_is_asked(void **state) {
    (void)state;
    lc_options *options = options_of("rows=12");
    size_t count = 0;
    for (const char *name; (name = lc_generator_name_at(count)); count++) {
        lc_data *data = lc_data_generate(name, options, NULL);
        assert_int_equal(lc_data_rows(data), 12);
        assert_true(*lc_generator_summary_at(count));
        lc_data_free(data);
    }
    assert_true(count > 3 && !lc_generator_summary_at(count));
    double rate, standard_error;
    assert_true(lc_options_set(options, "distance", "2", NULL));
    assert_true(lc_generator_bayes_error("gaussian", options, &rate, &standard_error, NULL));
    assert_near(rate, erfc(M_SQRT1_2) / 2, 4 * standard_error + 1e-12);
    lc_options_free(options);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_form_gives_the_same_rows),
                                       cmocka_unit_test(faulty_arrays_are_refused),
                                       cmocka_unit_test(fits_only_read_a_view),
                                       cmocka_unit_test(labels_sort_as_in_a_file),
                                       cmocka_unit_test(a_model_of_named_columns_reads_files),
                                       cmocka_unit_test(generators_draw_what_is_asked)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
