/* Threads that fit at once, on shared data and options, get what one thread gets alone. */
#include "../support/check.h"

#include <pthread.h>
#include <string.h>

#include "base/random.h"

enum { ROWS = 300, FEATURES = 6, CLASSES = 3, ROUNDS = 5 };

typedef struct {
    const char *model;
    const lc_data *data;
    const lc_options *options;
    const lc_model *alone;
    size_t agreements;
} job;

static void *fit_repeatedly(void *context) {
    job *j = context;
    for (size_t round = 0; round < ROUNDS; round++) {
        lc_model *model = lc_fit(j->model, j->data, j->options, NULL);
        bool same = model && lc_model_status(model) == LC_OPTIMAL;
        for (size_t s = 0; same && s < CLASSES; s++)
            for (size_t f = 0; f < FEATURES; f++)
                same &= lc_model_weights(model, s)[f] == lc_model_weights(j->alone, s)[f];
        j->agreements += same;
        lc_model_free(model);
    }
    return NULL;
}

static lc_data *overlapping_classes(void) {
    lc_pool pool = {0};
    gsl_rng *rng = lc_random_new(&pool, 1);
    double x[ROWS][FEATURES], labels[ROWS];
    for (size_t i = 0; i < ROWS; i++) {
        labels[i] = (double)(i % CLASSES);
        for (size_t f = 0; f < FEATURES; f++)
            x[i][f] = 3 * gsl_rng_uniform(rng) + (f == i % CLASSES);
    }
    lc_pool_free(&pool);
    return lc_data_from_dense(ROWS, FEATURES, x[0], labels, NULL, NULL);
}

static void two_threads_fit_at_once(void **state) {
    (void)state;
    lc_data *data = overlapping_classes();
    lc_options *options = options_of("C=1 threads=1");
    const char *const models[] = {"lsq", "logistic", "svm"};
    for (size_t m = 0; m < LC_COUNT(models); m++) {
        lc_model *alone = lc_fit(models[m], data, options, NULL);
        assert_non_null(alone);
        job first = {models[m], data, options, alone, 0}, second = first;
        pthread_t thread;
        assert_int_equal(pthread_create(&thread, NULL, fit_repeatedly, &first), 0);
        fit_repeatedly(&second);
        pthread_join(thread, NULL);
        assert_int_equal(first.agreements + second.agreements, 2 * ROUNDS);
        lc_model_free(alone);
    }
    lc_options_free(options);
    lc_data_free(data);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(two_threads_fit_at_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
