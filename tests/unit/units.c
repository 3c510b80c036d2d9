/* No verdict may depend on units. Powers of two out to 1e±12 change no digit of the data. */
#include <math.h>

#include "../support/check.h"
#include "../support/sample.h"

enum { FURTHEST = 40 };
static const double EPOCH_MILLISECONDS = 1.7e12;

static int any_exponent(const sample *s) {
    return (int)gsl_rng_uniform_int(s->rng, 2 * FURTHEST + 1) - FURTHEST;
}

/* Every other sample's first column becomes a timestamp, which the grid's values survive exactly.
 */
static void make_timestamps(size_t seed, sample *s) {
    for (size_t i = 0; seed % 2 && i < s->rows; i++)
        s->x[i * s->cols] = ldexp(s->x[i * s->cols], 16) + EPOCH_MILLISECONDS;
}

static void rescale(sample *s, bool alike, int exponent) {
    for (size_t j = 0; j < s->cols; j++) {
        exponent = alike ? exponent : any_exponent(s);
        for (size_t i = 0; i < s->rows; i++)
            s->x[i * s->cols + j] = ldexp(s->x[i * s->cols + j], exponent);
    }
}

/* Without a penalty, each column may have units of its own. */
static void each_column_may_change_its_units(void **state) {
    (void)state;
    static const char *const models[] = {"lsq", "svm", "logistic", "lda"};
    for (size_t seed = 0; seed < trials(2400); seed++) {
        const char *name = models[seed / 2 % LC_COUNT(models)];
        sample s = draw_any_sample(seed, 40, 6);
        if (s.rows > 2) {
            lc_model *plain = fit_sample(name, &s, " ");
            make_timestamps(seed, &s);
            rescale(&s, false, 0);
            lc_model *wild = fit_sample(name, &s, " ");
            require(wild->status == plain->status && wild->status != LC_LIMIT);
            require(wild->parts->verdict.rank == plain->parts->verdict.rank);
            if (!is_model(plain, "svm") && plain->status == LC_OPTIMAL)
                require(
                    !(fabs(wild->objective - plain->objective) > 1e-9 * plain->objective + 1e-15));
            for (size_t i = 0; is_model(wild, "svm") && theta_of(wild) && i < s.rows; i++)
                require((2 * s.labels[i] - 1) * plain_score(&s, theta_of(wild), i) > 1 - 1e-6);
            lc_model_free(plain);
            lc_model_free(wild);
        }
        free_sample(&s);
    }
}

/* With x ← 2ᵏ x and C ← 4⁻ᵏ C, the problem is the same and its objective is 4⁻ᵏ times as large. */
static void all_columns_may_change_their_units_with_c(void **state) {
    (void)state;
    for (size_t seed = 0; seed < trials(2400); seed++) {
        const char *name = seed / 2 % 2 ? "lsq" : "svm";
        const double cost = pow(10, (double)(seed / 4 % 7) - 3);
        sample s = draw_any_sample(seed, seed % 100 < 4 ? 600 : 40, 6);
        make_timestamps(seed, &s);
        lc_model *plain = fit_sample(name, &s, "C=%.17g", cost);
        const int exponent = any_exponent(&s);
        rescale(&s, true, exponent);
        lc_model *wild = fit_sample(name, &s, "C=%.17g", ldexp(cost, -2 * exponent));
        require(plain->status == LC_OPTIMAL && wild->status == LC_OPTIMAL);
        require(fabs(ldexp(wild->objective, 2 * exponent) / plain->objective - 1) <= 2e-9);
        lc_model_free(plain);
        lc_model_free(wild);
        free_sample(&s);
    }
}

/* Two classes a few ticks of a clock apart. The bias is then so large that its last bit moves a
 * score by up to 1e-4 for milliseconds since 1970, and by up to ½ for microseconds. */
static void the_margin_holds_for_the_weights_as_written(void **state) {
    (void)state;
    size_t refused = 0;
    for (size_t seed = 0; seed < 200; seed++) {
        const bool fine = seed % 2;
        const double start = EPOCH_MILLISECONDS * (fine ? 1000 : 1) + 123457 * (double)seed;
        const double gap = 3 + (double)seed, ticks[] = {-1000, 0, gap, 2000};
        sample s = draw_sample(seed, LC_COUNT(ticks), 1, 2, GAUSSIAN, 0);
        for (size_t i = 0; i < s.rows; i++) {
            s.x[i] = start + ticks[i];
            s.labels[i] = ticks[i] > 0;
        }
        lc_model *model = fit_sample("svm", &s, " ");
        const double *theta = theta_of(model);
        const double miss = fmax(fabs(fma(theta[1], s.x[1], theta[0]) + 1),
                                 fabs(fma(theta[1], s.x[2], theta[0]) - 1));
        require(fabs(theta[1] * gap / 2 - 1) < 1e-10);
        if (model->status == LC_OPTIMAL)
            require(miss <= 1e-7);
        else
            require(fine && model->status == LC_LIMIT && model->parts->verdict.gap >= miss / 2);
        refused += model->status == LC_LIMIT;
        lc_model_free(model);
        free_sample(&s);
    }
    assert_true(refused > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_column_may_change_its_units),
        cmocka_unit_test(all_columns_may_change_their_units_with_c),
        cmocka_unit_test(the_margin_holds_for_the_weights_as_written)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
