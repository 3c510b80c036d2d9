/* Threads that fit at once, on shared data and options, get what one thread gets alone; and the
 * library's own threads survive a fork and a failure to start. */
#include "../support/check.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/random.h"
#include "base/threads.h"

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
    lc_options *options = options_of("C=1 threads=3");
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

enum { TASKS = 500, PATIENCE_SECONDS = 60 };

typedef struct {
    size_t threads, runs[TASKS];
    atomic_size_t strays, arrived;
} census;

static void count_run(void *context, size_t index, size_t worker) {
    census *c = context;
    c->runs[index]++;
    c->strays += worker >= c->threads;
}

static bool runs_each_task_once(size_t threads) {
    census c = {.threads = threads};
    lc_parallel(threads, TASKS, count_run, &c);
    size_t once = 0;
    for (size_t i = 0; i < TASKS; i++)
        once += c.runs[i] == 1;
    return once == TASKS && c.strays == 0;
}

static void any_number_of_threads_runs_each_task_once(void **state) {
    (void)state;
    for (size_t threads = LC_MOST_THREADS; threads > 0; threads--)
        assert_true(runs_each_task_once(threads));
}

/* Ends only where two threads really run. */
static void meet(void *context, size_t index, size_t worker) {
    census *c = context;
    (void)index, (void)worker;
    for (c->arrived++; c->arrived < 2;)
        sched_yield();
}

static bool fits_on_threads(void) {
    lc_parallel(2, 2, meet, &(census){0});
    lc_data *data = overlapping_classes();
    lc_options *options = options_of("C=1 threads=3");
    lc_model *model = lc_fit("svm", data, options, NULL);
    const bool optimal = model && lc_model_status(model) == LC_OPTIMAL;
    lc_model_free(model);
    lc_options_free(options);
    lc_data_free(data);
    return optimal;
}

static void assert_in_child(bool (*holds)(void)) {
    const pid_t child = fork();
    if (child == 0) {
        alarm(PATIENCE_SECONDS);
        _exit(!holds());
    }
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

static void a_fit_follows_a_fork(void **state) {
    (void)state;
    assert_true(fits_on_threads());
#if !defined(__SANITIZE_THREAD__) && !defined(UNDER_QEMU) /* neither has new threads after a fork  \
                                                           */
    assert_in_child(fits_on_threads);
#endif
}

static bool runs_where_no_thread_starts(void) {
    pthread_attr_t vast;
    return pthread_attr_init(&vast) == 0 && pthread_attr_setstacksize(&vast, SIZE_MAX / 4) == 0 &&
           pthread_setattr_default_np(&vast) == 0 && runs_each_task_once(4);
}

static bool counts_what_it_may_use(void) {
    cpu_set_t one = {0};
    CPU_SET((size_t)sched_getcpu(), &one);
    return unsetenv("OMP_NUM_THREADS") == 0 && sched_setaffinity(0, sizeof one, &one) == 0 &&
           lc_thread_count(0) == 1 && setenv("OMP_NUM_THREADS", "3,1", 1) == 0 &&
           lc_thread_count(0) == 3 && lc_thread_count(5) == 5;
}

static void threads_keep_to_their_limits(void **state) {
    (void)state;
    assert_in_child(runs_where_no_thread_starts);
    assert_in_child(counts_what_it_may_use);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_keep_to_their_limits),
                                       cmocka_unit_test(two_threads_fit_at_once),
                                       cmocka_unit_test(a_fit_follows_a_fork),
                                       cmocka_unit_test(any_number_of_threads_runs_each_task_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
