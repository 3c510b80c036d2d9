/* Folds, grids, and a sweep through the C interface. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "../support/check.h"
#include "base/text.h"
#include "base/threads.h"
#include "data/folds.h"
#include "study/sweep.h"

enum { ROWS = 47, CLASSES = 3 };

/* Classes of 30, 12 and 5 rows, which overlap along the one feature. */
static lc_data *unbalanced(void) {
    double values[ROWS], labels[ROWS];
    for (size_t row = 0; row < ROWS; row++) {
        labels[row] = (row >= 30) + (row >= 42);
        values[row] = labels[row] + (double)(row % 7) / 3;
    }
    return lc_data_from_dense(ROWS, 1, values, labels, NULL, NULL);
}

static void check_fold(const lc_data *data, size_t folds, size_t index, size_t *held_out) {
    lc_pool pool = {0};
    lc_fold fold;
    assert_true(
        lc_fold_make(&fold, data, (lc_dealing){NULL, 0, folds, NAN, 5}, index, &pool, NULL));
    assert_int_equal(fold.train_count + fold.test_count, ROWS);
    assert_in_range(fold.test_count, ROWS / folds, (ROWS + folds - 1) / folds);
    size_t in_class[CLASSES] = {0}, seen[ROWS] = {0};
    for (size_t i = 0; i < fold.test_count; i++) {
        in_class[data->label[fold.test[i]]]++;
        held_out[fold.test[i]]++;
        seen[fold.test[i]]++;
    }
    for (size_t i = 0; i < fold.train_count; i++)
        assert_int_equal(seen[fold.train[i]]++, 0);
    const size_t *sizes = lc_class_sizes(data, NULL, 0, &pool);
    for (size_t k = 0; k < CLASSES; k++)
        assert_in_range(in_class[k], sizes[k] / folds, (sizes[k] + folds - 1) / folds);
    lc_pool_free(&pool);
}

static void folds_partition_the_rows_evenly(void **state) {
    (void)state;
    lc_data *data = unbalanced();
    for (size_t folds = 2; folds <= ROWS; folds++) {
        size_t held_out[ROWS] = {0};
        for (size_t index = 0; index < folds; index++)
            check_fold(data, folds, index, held_out);
        for (size_t row = 0; row < ROWS; row++)
            assert_int_equal(held_out[row], 1);
    }
    lc_data_free(data);
}

static void check_values(const char *spec, const char *expected) {
    lc_pool pool = {0};
    lc_grid grid = LC_EMPTY_GRID;
    assert_true(lc_grid_parse(&grid, spec, &pool, NULL));
    lc_text values = {0};
    for (size_t point = 0; point < grid.point_count; point++)
        lc_text_printf(&values, "%s%s", point ? " " : "", lc_grid_value(&grid, 0, point));
    assert_string_equal(values.chars, expected);
    lc_text_free(&values);
    lc_pool_free(&pool);
}

static void grids_hold_round_distinct_values(void **state) {
    (void)state;
    check_values("C=1e-3:1e1:log5", "0.001 0.01 0.1 1 10");
    check_values("shrink=0.1:0.9:lin9", "0.1 0.2 0.3 0.4 0.5 0.6 0.7 0.8 0.9");
    check_values("distance=-0.1:0.3:lin5", "-0.1 0 0.1 0.2 0.3");
    check_values("rows=2:4:log9", "2 3 4");
    check_values("C = 10, 1.0, 1e1, 1", "10 1");
    check_values("C=3:9:log1", "3");
}

static bool stop_at_first_row(void *context, const lc_sweep *sweep, lc_error *error) {
    (void)sweep;
    (void)error;
    *(volatile sig_atomic_t *)context = 1;
    return true;
}

static void an_interrupted_sweep_goes_on_to_the_same_bits(void **state) {
    (void)state;
    lc_data *data = unbalanced();
    lc_options *options = options_of("grid=C=1e-2:1e2:log5 metric=log-loss threads=1");
    sig_atomic_t stop = 0;
    lc_options_stop_on(options, &stop);
    lc_error error;
    lc_sweep *whole = lc_sweep_new("logistic", data, NULL, options, &error);
    lc_sweep *broken = lc_sweep_new("logistic", data, NULL, options, &error);
    assert_true(lc_sweep_run(whole, NULL, NULL, &error));

    assert_false(lc_sweep_run(broken, stop_at_first_row, &stop, &error));
    assert_int_equal(error.code, LC_ERROR_INTERRUPTED);
    assert_int_equal(lc_sweep_finished(broken), 1);
    stop = 0;
    assert_true(lc_sweep_run(broken, NULL, NULL, &error));
    for (size_t point = 0; point < 5; point++)
        assert_memory_equal(whole->rows[point].value, broken->rows[point].value,
                            LC_SWEEP_SECONDS * sizeof(double));
    lc_sweep_free(whole);
    lc_sweep_free(broken);
    lc_options_free(options);
    lc_data_free(data);
}

static void groups_stay_together_in_even_folds(void **state) {
    (void)state;
    lc_data *data = unbalanced();
    int group[ROWS];
    for (size_t row = 0; row < ROWS; row++)
        group[row] = row < 9 ? 0 : (int)row / 2; /* one of 9 rows, and the rest of 1 or 2 */
    data->group = (lc_key){ROWS, NULL, group};
    for (size_t seed = 0; seed < 20; seed++) {
        lc_pool pool = {0};
        const size_t *fold_of = lc_deal(data, (lc_dealing){NULL, 0, 4, NAN, seed}, &pool, NULL);
        size_t sizes[4] = {0};
        for (size_t row = 0; row < ROWS; row++) {
            sizes[fold_of[row]]++;
            assert_true(!row || group[row] != group[row - 1] || fold_of[row] == fold_of[row - 1]);
        }
        for (size_t fold = 0; fold < 4; fold++)
            assert_in_range(sizes[fold], 10, 14);
        lc_pool_free(&pool);
    }
    lc_data_free(data);
}

static void a_holdout_has_its_share_of_each_class(void **state) {
    (void)state;
    lc_data *data = unbalanced(), *train, *test;
    lc_options *options = options_of("holdout=0.2");
    assert_true(lc_data_hold_out(data, options, &train, &test, NULL));
    assert_int_equal(lc_data_rows(train), ROWS - 9);
    assert_memory_equal(lc_class_sizes(test, NULL, 0, &test->pool), ((size_t[]){6, 2, 1}),
                        CLASSES * sizeof(size_t));
    for (size_t row = 0; row < 9; row++)
        assert_true(test->x.values[row] == data->x.values[lc_row_number(test, row) - 1]);
    lc_data_free(train);
    lc_data_free(test);
    assert_false(lc_data_hold_out(data, NULL, &train, &test, NULL));
    lc_options_free(options);
    lc_data_free(data);
}

static size_t count_lines(const char *path) {
    FILE *file = fopen(path, "r");
    size_t lines = 0;
    for (int c; file && (c = getc(file)) != EOF;)
        lines += c == '\n';
    assert_true(file && fclose(file) == 0);
    return lines;
}

static void details_have_a_line_for_each_split_row_and_fit(void **state) {
    (void)state;
    char path[] = "/tmp/linclass-study-XXXXXX";
    assert_int_equal(close(mkstemp(path)), 0);
    lc_data *data = unbalanced();
    lc_options *options = options_of("grid=C=1,2 folds=4 repeats=2 keep-splits");
    lc_sweep *sweep = lc_sweep_new("lsq", data, NULL, options, NULL);
    assert_false(lc_sweep_write_path(sweep, path, NULL));
    assert_true(lc_sweep_run(sweep, NULL, NULL, NULL));
    assert_true(lc_sweep_write_splits(sweep, path, NULL));
    assert_int_equal(count_lines(path), 1 + 2 * 4 * 2);
    assert_true(lc_sweep_write_predictions(sweep, path, NULL));
    assert_int_equal(count_lines(path), 1 + 2 * ROWS);
    assert_true(lc_sweep_write_path(sweep, path, NULL));
    assert_int_equal(count_lines(path), 1 + 2 * CLASSES);
    assert_int_equal(unlink(path), 0);
    lc_sweep_free(sweep);
    lc_options_free(options);
    lc_data_free(data);
}

static void threads_keep_to_the_granted_cores(void **state) {
    (void)state;
    unsetenv("OMP_NUM_THREADS");
    unsetenv("SLURM_CPUS_PER_TASK");
    unsetenv("SLURM_CPUS_ON_NODE");
    const size_t cores = lc_thread_count(0);
    setenv("SLURM_CPUS_ON_NODE", "1", 1);
    assert_int_equal(lc_thread_count(0), 1);
    setenv("SLURM_CPUS_PER_TASK", "100000", 1);
    assert_int_equal(lc_thread_count(0), cores);
    setenv("SLURM_CPUS_PER_TASK", "1", 1);
    assert_int_equal(lc_thread_count(0), 1);
    assert_int_equal(lc_thread_count(3), 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(folds_partition_the_rows_evenly),
        cmocka_unit_test(groups_stay_together_in_even_folds),
        cmocka_unit_test(a_holdout_has_its_share_of_each_class),
        cmocka_unit_test(details_have_a_line_for_each_split_row_and_fit),
        cmocka_unit_test(threads_keep_to_the_granted_cores),
        cmocka_unit_test(grids_hold_round_distinct_values),
        cmocka_unit_test(an_interrupted_sweep_goes_on_to_the_same_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
