/* What must hold of the SVM on any data, tried on thousands of seeded samples. */
#include <math.h>

#include "../support/check.h"
#include "../support/sample.h"

static const char *const costs[] = {"", "C=1", "C=0.01", "C=100", "C=1e-6", "C=1e6", "C=1e10"};

static const char *cost_of(size_t seed) {
    return costs[seed % LC_COUNT(costs)];
}

static double sign_of(const sample *s, size_t row) {
    return 2 * s->labels[row] - 1;
}

/* Entry j of Σ λ t (1, x), less `wanted`, relative to the size of its terms. */
static double imbalance(const sample *s, const lc_row_set *set, size_t j, double wanted) {
    long double sum = -wanted, terms = 0;
    double largest = 1e-300;
    for (size_t i = 0; i < s->rows; i++)
        largest = fmax(largest, j ? fabs(s->x[i * s->cols + j - 1]) : 1);
    for (size_t k = 0; k < set->count; k++) {
        const size_t i = set->rows[k];
        sum += (long double)set->values[k] * sign_of(s, i) * (j ? s->x[i * s->cols + j - 1] : 1);
        terms += set->values[k] * largest;
    }
    return (double)(fabsl(sum) / terms);
}

static void require_proof(size_t seed, const sample *s, const lc_model *model, double tolerance) {
    const lc_part *part = model->parts;
    if (model->status == LC_INFEASIBLE) {
        require(isnan(model->C) && part->conflict.count >= 2);
        for (size_t j = 0; j <= s->cols; j++)
            require(imbalance(s, &part->conflict, j, 0) < 1e-12);
        return;
    }
    require(model->status == LC_OPTIMAL);
    for (size_t j = 0; j <= s->cols; j++)
        require(imbalance(s, &part->support, j, j ? theta_of(model)[j] : 0) < 1e-12);
    for (size_t i = 0, k = 0; i < s->rows; i++) {
        const bool supports = k < part->support.count && part->support.rows[k] == i;
        const double lambda = supports ? part->support.values[k++] : 0;
        const double margin = sign_of(s, i) * (double)plain_score(s, theta_of(model), i);
        require(!(lambda > model->C));
        require(lambda == 0 || margin < 1 + tolerance);
        require(lambda == model->C || margin > 1 - tolerance);
    }
}

static void every_answer_comes_with_its_proof(void **state) {
    (void)state;
    for (size_t seed = 0; seed < trials(4000); seed++) {
        sample s = draw_any_sample(seed, 40, seed % 5 ? 6 : 60);
        lc_model *model = fit_sample("svm", &s, "%s", cost_of(seed));
        require_proof(seed, &s, model, 1e-9);
        lc_model_free(model);
        free_sample(&s);
    }
}

static void larger_problems_are_finished_exactly(void **state) {
    (void)state;
    for (size_t seed = 0; seed < trials(70); seed++) {
        sample s = draw_any_sample(seed, seed % 4 ? 2000 : 200, seed % 4 ? 30 : 1200);
        lc_data *data = seed % 2 ? dense_data(&s) : sparse_data(&s);
        lc_model *model = fit_data("svm", data, "%s", cost_of(seed));
        require_proof(seed, &s, model, 1e-9);
        lc_model_free(model);
        lc_data_free(data);
        free_sample(&s);
    }
}

static void very_tall_problems_are_finished_exactly(void **state) {
    (void)state;
    for (size_t seed = 0; seed < trials(20); seed++) {
        sample s = draw_sample(seed, 20000, 1 + seed % 6, 2, (texture)(seed % TEXTURE_COUNT),
                               (double)(seed % 3) / 2);
        lc_data *data = seed % 2 ? dense_data(&s) : sparse_data(&s);
        lc_model *model = fit_data("svm", data, "%s", cost_of(seed));
        require_proof(seed, &s, model, 1e-9);
        lc_model_free(model);
        lc_data_free(data);
        free_sample(&s);
    }
}

/* Powers of two keep the grid's ties exact. */
static void units_and_timestamps_do_no_harm(void **state) {
    (void)state;
    for (size_t seed = 0; seed < trials(1500); seed++) {
        sample s = draw_any_sample(seed, seed % 50 ? 40 : 800, 6);
        for (size_t j = 0; j < s.cols; j++) {
            const int exponent = (int)gsl_rng_uniform_int(s.rng, 38) - 17;
            for (size_t i = 0; i < s.rows; i++)
                s.x[i * s.cols + j] = ldexp(s.x[i * s.cols + j], j ? exponent : 16);
        }
        lc_model *model = fit_sample("svm", &s, "%s", cost_of(seed));
        require_proof(seed, &s, model, 1e-7);
        for (size_t i = 0; i < s.rows; i++)
            s.x[i * s.cols] += 1.7e12;
        lc_model *late = fit_sample("svm", &s, "%s", cost_of(seed));
        require(late->status == model->status);
        require(!theta_of(model) || fabs(late->objective / model->objective - 1) < 1e-8);
        lc_model_free(late);
        lc_model_free(model);
        free_sample(&s);
    }
}

static void solvers_agree(void **state) {
    (void)state;
    for (size_t seed = 0; seed < trials(600); seed++) {
        sample s = draw_any_sample(seed, 40, 10);
        const char *cost = costs[1 + seed % 2], *solver = seed % 4 < 2 ? "alm" : "dual-cd";
        lc_model *exact = fit_sample("svm", &s, "%s solver=active-set", cost);
        lc_model *other = fit_sample("svm", &s, "%s solver=%s", cost, solver);
        require(other->status == LC_OPTIMAL);
        require(fabs(plain_objective(&s, other) / exact->objective - 1) < 2e-9);
        lc_model_free(exact);
        lc_model_free(other);
        free_sample(&s);
    }
}

static void reverse_shift_and_swap(sample *s, double shift) {
    double *x = lc_pool_copy(&s->pool, s->x, s->rows * s->cols, sizeof *x);
    double *labels = lc_pool_copy(&s->pool, s->labels, s->rows, sizeof *labels);
    for (size_t i = 0; i < s->rows; i++) {
        s->labels[i] = 1 - labels[s->rows - 1 - i];
        for (size_t j = 0; j < s->cols; j++)
            s->x[i * s->cols + j] = x[(s->rows - 1 - i) * s->cols + j] + shift;
    }
}

static void order_origin_and_names_change_only_what_they_should(void **state) {
    (void)state;
    for (size_t seed = 0; seed < trials(1500); seed++) {
        sample s = draw_any_sample(seed, 30, 8);
        lc_model *first = fit_sample("svm", &s, "%s", costs[seed % 4]);
        reverse_shift_and_swap(&s, 100);
        lc_model *second = fit_sample("svm", &s, "%s", costs[seed % 4]);
        require(first->status == second->status);
        double bias = theta_of(first) ? theta_of(first)[0] : 0;
        for (size_t j = 1; theta_of(first) && j <= s.cols; j++) {
            require(fabs(theta_of(first)[j] + theta_of(second)[j]) <
                    1e-9 * (1 + fabs(theta_of(first)[j])));
            bias -= 100 * theta_of(first)[j];
        }
        require(!theta_of(first) || fabs(bias + theta_of(second)[0]) < 1e-7 * (1 + fabs(bias)));
        require(first->parts->on_margin.count == second->parts->on_margin.count);
        lc_model_free(first);
        lc_model_free(second);
        free_sample(&s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_answer_comes_with_its_proof),
        cmocka_unit_test(larger_problems_are_finished_exactly),
        cmocka_unit_test(very_tall_problems_are_finished_exactly),
        cmocka_unit_test(units_and_timestamps_do_no_harm),
        cmocka_unit_test(solvers_agree),
        cmocka_unit_test(order_origin_and_names_change_only_what_they_should)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
