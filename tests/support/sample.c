#include "sample.h"

#include <gsl/gsl_matrix.h>
#include <gsl/gsl_randist.h>
#include <math.h>
#include <stdlib.h>

#include "base/random.h"
#include "base/text.h"
#include "check.h"
#include "linalg/vector.h"

static double draw_entry(const sample *s, size_t i, size_t j) {
    const double gaussian = round(gsl_ran_ugaussian(s->rng) * 1024) / 1024; /* sums stay exact */
    switch (s->texture) {
    case INTEGER_GRID:
        return round(1.5 * gaussian);
    case DUPLICATES:
        return i % 3 == 2 ? s->x[i / 2 * s->cols + j] : gaussian;
    case COLLINEAR:
        return j >= 2 && j + 1 == s->cols ? s->x[i * s->cols] + s->x[i * s->cols + 1] : gaussian;
    case MOSTLY_ZERO:
        return gsl_rng_uniform(s->rng) < fmin(0.3, 20 / (double)s->cols) ? gaussian : 0;
    default:
        return gaussian;
    }
}

static bool has_every_class(const sample *s) {
    unsigned long seen = 0;
    for (size_t i = 0; i < s->rows; i++)
        seen |= 1UL << (unsigned)s->labels[i];
    return seen + 1 == 1UL << s->classes;
}

sample draw_sample(size_t seed, size_t rows, size_t cols, size_t classes, texture its_texture,
                   double noise) {
    sample s = {rows, cols, classes, its_texture, noise, NULL, NULL, NULL, NULL, {0}};
    s.rng = lc_random_new(&s.pool, seed);
    s.x = LC_NEW(&s.pool, double, rows *cols);
    s.labels = LC_NEW(&s.pool, double, rows);
    double *rule = LC_NEW(&s.pool, double, classes *cols);
    assert_false(s.pool.failed);
    for (size_t c = 0; c < classes * cols; c++)
        rule[c] = gsl_ran_ugaussian(s.rng) / sqrt((double)cols);
    for (size_t i = 0; i < rows; i++) {
        for (size_t j = 0; j < cols; j++)
            s.x[i * cols + j] = draw_entry(&s, i, j);
        double best = -INFINITY;
        for (size_t k = 0; k < classes; k++) {
            double score = noise * gsl_ran_ugaussian(s.rng);
            for (size_t j = 0; j < cols; j++)
                score += rule[k * cols + j] * s.x[i * cols + j];
            s.labels[i] = score > best ? (double)k : s.labels[i];
            best = fmax(best, score);
        }
    }
    if (!has_every_class(&s))
        for (size_t k = 0; k < classes; k++)
            s.labels[k] = (double)k;
    return s;
}

sample draw_any_sample(size_t seed, size_t most_rows, size_t most_cols) {
    lc_pool pool = {0};
    gsl_rng *rng = lc_random_new(&pool, ~seed & 0xffffff);
    const size_t rows = 2 + gsl_rng_uniform_int(rng, most_rows - 1);
    const size_t cols = 1 + (size_t)((double)most_cols * pow(gsl_rng_uniform(rng), 2));
    const texture its_texture = (texture)gsl_rng_uniform_int(rng, TEXTURE_COUNT);
    const double noise = 0.5 * (double)gsl_rng_uniform_int(rng, 3);
    lc_pool_free(&pool);
    return draw_sample(seed, rows, cols, 2, its_texture, noise);
}

void free_sample(sample *s) {
    lc_pool_free(&s->pool);
}

lc_data *dense_data(const sample *s) {
    lc_data *data = lc_data_from_dense(s->rows, s->cols, s->x, s->labels, s->weights, NULL);
    assert_non_null(data);
    return data;
}

lc_data *sparse_data(const sample *s) {
    lc_pool pool = {0};
    size_t *start = LC_NEW(&pool, size_t, s->rows + 1), count = 0;
    size_t *columns = LC_NEW(&pool, size_t, s->rows * s->cols);
    double *values = LC_NEW(&pool, double, s->rows * s->cols);
    for (size_t c = 0; c < s->rows * s->cols; c++) {
        columns[count] = c % s->cols;
        values[count] = s->x[c];
        start[c / s->cols + 1] = count += s->x[c] != 0;
    }
    lc_data *data =
        lc_data_from_sparse(s->rows, s->cols, start, columns, values, s->labels, s->weights, NULL);
    lc_pool_free(&pool);
    assert_non_null(data);
    return data;
}

static lc_model *fit_with(const char *model, const lc_data *data, const char *format,
                          va_list arguments) {
    char settings[256];
    lc_vformat(settings, sizeof settings, format, arguments);
    lc_options *options = options_of(settings);
    lc_error error;
    lc_model *fitted = lc_fit(model, data, options, &error);
    lc_options_free(options);
    if (!fitted)
        fail_msg("%s %s: %s", model, settings, error.message);
    return fitted;
}

lc_model *fit_data(const char *model, const lc_data *data, const char *settings, ...) {
    va_list arguments;
    va_start(arguments, settings);
    lc_model *fitted = fit_with(model, data, settings, arguments);
    va_end(arguments);
    return fitted;
}

lc_model *fit_sample(const char *model, const sample *s, const char *settings, ...) {
    va_list arguments;
    va_start(arguments, settings);
    lc_data *data = dense_data(s);
    lc_model *fitted = fit_with(model, data, settings, arguments);
    lc_data_free(data);
    va_end(arguments);
    return fitted;
}

long double plain_score(const sample *s, const double *theta, size_t row) {
    long double y = theta[0];
    for (size_t j = 0; j < s->cols; j++)
        y += (long double)theta[j + 1] * s->x[row * s->cols + j];
    return y;
}

static long double loss_of_margin(const lc_model *model, long double m) {
    if (is_model(model, "lsq"))
        return (1 - m) * (1 - m) / 2;
    if (is_model(model, "svm"))
        return powl(fmaxl(0, 1 - m), model->settings.fit.loss ? 2 : 1);
    if (is_model(model, "probit"))
        return m > 0 ? -log1pl(-erfcl(m / sqrtl(2)) / 2) : -logl(erfcl(-m / sqrtl(2)) / 2);
    return log1pl(expl(-fabsl(m))) + fmaxl(0, -m);
}

static long double plain_loss(const sample *s, const lc_model *model, size_t row) {
    const bool softmax = is_model(model, "logistic") && model->rule == LC_RULE_JOINT;
    long double sum = 0, exponentials = 0;
    for (size_t k = 0; k < model->score_count; k++) {
        const bool own = s->labels[row] == (double)(model->rule == LC_RULE_SIGN ? 1 : k);
        const long double y = plain_score(s, theta_of(model) + k * (s->cols + 1), row);
        const long double margin = own ? y : -y;
        exponentials += softmax ? expl(y) : 0;
        sum += !softmax ? loss_of_margin(model, margin) : own ? -y : 0;
    }
    return softmax ? sum + logl(exponentials) : sum;
}

double plain_objective(const sample *s, const lc_model *model) {
    const double l1 = lc_penalty_of(&model->settings.fit).l1;
    long double loss = 0, penalty = 0;
    for (size_t i = 0; i < s->rows; i++)
        loss += (s->weights ? s->weights[i] : 1) * plain_loss(s, model, i);
    for (size_t c = 0; c < model->score_count * (s->cols + 1); c++) {
        const long double w = c % (s->cols + 1) ? theta_of(model)[c] : 0;
        penalty += l1 * fabsl(w) + (1 - l1) * w * w / 2;
    }
    if (isnan(model->C))
        return (double)(is_model(model, "svm") ? penalty : loss);
    return (double)(penalty + model->C * loss);
}

size_t trials(size_t usual) {
    const char *effort = getenv("LINCLASS_TEST_EFFORT");
    return effort ? (size_t)ceil((double)usual * strtod(effort, NULL)) : usual;
}

void copy_row(const void *context, size_t index, double *a) {
    const gsl_matrix *m = context;
    lc_copy(m->size2, m->data + index * m->size2, a);
}
