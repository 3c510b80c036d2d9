#include "model/predict.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "data/relearning.h"
#include "linalg/sigmoid.h"

static bool can_score(const lc_model *model, const lc_data *data, lc_error *error) {
    const lc_schema *own = &model->schema, *given = &data->schema;
    if (!model->predictor)
        return lc_fail(error, LC_ERROR_USAGE, "the fit was %s, so the model has no weights",
                       lc_status_name(model->status));
    if (lc_needs_recoding(data, own))
        return true;
    if (data->x.cols != own->feature_count)
        return lc_fail(error, LC_ERROR_INPUT, "%s has %zu features, but the model has %zu",
                       data->name, data->x.cols, own->feature_count);
    if (own->source != LC_SOURCE_TABLE || given->source != LC_SOURCE_TABLE)
        return true;
    for (size_t j = 0; own->feature_names && given->feature_names && j < data->x.cols; j++)
        if (strcmp(own->feature_names[j], given->feature_names[j]) != 0)
            return lc_fail(error, LC_ERROR_INPUT,
                           "%s has the feature '%s' where the model has '%s'", data->name,
                           given->feature_names[j], own->feature_names[j]);
    return true;
}

/* Expands a block of rows at a time, since all of them may not fit in memory. */
static bool score_expanded(const lc_model *model, const lc_matrix *x, const size_t *rows,
                           size_t count, double *scores) {
    enum { BLOCK_VALUES = 1 << 20, FEWEST_SPARSE_ROWS = 256 };
    const lc_predictor *predictor = model->predictor;
    const size_t block =
        lc_max(BLOCK_VALUES / predictor->features, x->start ? FEWEST_SPARSE_ROWS : 1);
    bool ok = true;
    for (size_t first = 0; ok && first < count; first += block) {
        lc_pool pool = {0};
        lc_matrix phi;
        ok = lc_expand(&model->pipeline.expansion, x, rows ? rows + first : NULL, first,
                       lc_min(block, count - first), (lc_team){1, NULL}, &phi, &pool) &&
             predictor->type->score(predictor, &phi, NULL, phi.rows,
                                    scores + first * predictor->scores);
        lc_pool_free(&pool);
    }
    return ok;
}

static bool score_matrix(const lc_model *model, const lc_matrix *x, const size_t *rows,
                         size_t count, double *scores) {
    return lc_model_is_expanded(model)
               ? score_expanded(model, x, rows, count, scores)
               : model->predictor->type->score(model->predictor, x, rows, count, scores);
}

/* A model of some of a table's rows may have fewer levels, and other fills, than the table. */
static bool score_recoded(const lc_model *model, const lc_data *data, const size_t *rows,
                          size_t count, double *scores) {
    if (!lc_needs_recoding(data, &model->schema))
        return score_matrix(model, &data->x, rows, count, scores);
    lc_data recoded = {0};
    const bool ok = lc_recode(&recoded, data, rows, count, &model->schema, &recoded.pool) &&
                    score_matrix(model, &recoded.x, NULL, count, scores);
    lc_pool_free(&recoded.pool);
    return ok;
}

static bool score_into(const lc_model *model, const lc_data *data, const size_t *rows, size_t count,
                       double *scores, lc_error *error) {
    const size_t k = model->score_count;
    if (!score_recoded(model, data, rows, count, scores))
        return lc_fail_memory(error);
    for (size_t i = 0; i < count * k; i++)
        if (!isfinite(scores[i]) && isfinite(lc_model_bias(model, i % k)))
            return lc_fail(error, LC_ERROR_INPUT,
                           "%s: row %zu is so large that its score overflows", data->name,
                           lc_row_number(data, rows ? rows[i / k] : i / k));
    return true;
}

double *lc_score_rows(const lc_model *model, const lc_data *data, const size_t *rows, size_t count,
                      lc_pool *pool, lc_error *error) {
    if (!can_score(model, data, error))
        return NULL;
    count = rows ? count : data->x.rows;
    double *scores = LC_NEW(pool, double, lc_product(count, model->score_count));
    const bool scored =
        scores ? score_into(model, data, rows, count, scores, error) : lc_fail_memory(error);
    return scored ? scores : NULL;
}

static size_t largest(const double *values, size_t count) {
    size_t best = 0;
    double most = values[0];
    for (size_t k = 1; k < count; k++)
        if (values[k] > most)
            most = values[best = k];
    return best;
}

/* The place of the pair a < b in (0,1), (0,2), … (1,2), … */
static size_t pair_index(size_t a, size_t b, size_t classes) {
    return a * (2 * classes - a - 1) / 2 + (b - a - 1);
}

/* The class with most votes; among equals, the one whose pairs favour it most in sum. */
static size_t vote(const double *scores, size_t classes) {
    size_t best = 0, best_votes = 0;
    double best_sum = -INFINITY;
    for (size_t k = 0; k < classes; k++) {
        size_t votes = 0;
        double sum = 0;
        for (size_t other = 0; other < classes; other++) {
            if (other == k)
                continue;
            const double y = scores[pair_index(lc_min(k, other), lc_max(k, other), classes)];
            votes += (y >= 0) == (k > other);
            if (isfinite(y)) /* infinite against a class that had no training rows */
                sum += k > other ? y : -y;
        }
        if (votes > best_votes || (votes == best_votes && sum > best_sum)) {
            best = k;
            best_votes = votes;
            best_sum = sum;
        }
    }
    return best;
}

size_t lc_class_of_scores(const lc_model *model, const double *scores) {
    if (model->rule == LC_RULE_SIGN)
        return scores[0] >= model->boundary;
    if (model->rule == LC_RULE_OVO)
        return vote(scores, model->schema.class_count);
    return largest(scores, model->score_count);
}

lc_sides lc_sides_of(lc_rule rule, size_t classes, size_t score) {
    if (rule == LC_RULE_JOINT || rule == LC_RULE_OVR)
        return (lc_sides){classes, score};
    size_t first = 0;
    for (size_t last = classes - 2; first < last;) {
        const size_t middle = (first + last + 1) / 2;
        if (pair_index(middle, middle + 1, classes) <= score)
            first = middle;
        else
            last = middle - 1;
    }
    return (lc_sides){first, first + 1 + score - pair_index(first, first + 1, classes)};
}

void lc_log_probabilities_of_positive(const lc_model *model, size_t count, double *y) {
    double m[LC_SIGMOID_BLOCK], loss[LC_SIGMOID_BLOCK];
    double miss[LC_SIGMOID_BLOCK], curvature[LC_SIGMOID_BLOCK];
    for (size_t first = 0; first < count; first += LC_SIGMOID_BLOCK, y += LC_SIGMOID_BLOCK) {
        const size_t some = lc_min(LC_SIGMOID_BLOCK, count - first);
        for (size_t i = 0; i < some; i++)
            m[i] = y[i] > -INFINITY ? y[i] : 0;
        model->type->link->terms(some, m, loss, miss, curvature);
        for (size_t i = 0; i < some; i++)
            y[i] = y[i] > -INFINITY ? -loss[i] : -INFINITY;
    }
}

void lc_log_probabilities_of_scores(const lc_model *model, const double *scores, double *log_p) {
    if (model->rule == LC_RULE_SIGN) {
        const double y = scores[0];
        log_p[0] = -y;
        log_p[1] = y;
        lc_log_probabilities_of_positive(model, 2, log_p);
        return;
    }
    /* The softmax of the scores; one-vs-rest divides its probabilities by their sum. */
    const size_t classes = model->schema.class_count;
    memmove(log_p, scores, classes * sizeof *log_p);
    if (model->rule == LC_RULE_OVR)
        lc_log_probabilities_of_positive(model, classes, log_p);
    const size_t top = largest(log_p, classes);
    const double shift = log_p[top];
    double others = 0, terms[LC_SIGMOID_BLOCK];
    for (size_t first = 0; first < classes; first += LC_SIGMOID_BLOCK) {
        const size_t count = lc_min(LC_SIGMOID_BLOCK, classes - first);
        for (size_t k = 0; k < count; k++)
            terms[k] = log_p[first + k] - shift;
        lc_exp_negative(count, terms);
        if (top - first < count)
            terms[top - first] = 0;
#pragma omp simd reduction(+ : others)
        for (size_t k = 0; k < count; k++)
            others += terms[k];
    }
    const double log_sum = log1p(others);
    for (size_t k = 0; k < classes; k++)
        log_p[k] = log_p[k] - shift - log_sum;
}

void lc_probabilities_of_scores(const lc_model *model, const double *scores, double *p) {
    lc_log_probabilities_of_scores(model, scores, p);
    for (size_t k = 0; k < model->schema.class_count; k++)
        p[k] = exp(p[k]);
}

double lc_positive_probability(const lc_model *model, double score) {
    double p[2];
    lc_probabilities_of_scores(model, &score, p);
    return p[1];
}

bool lc_require_probabilities(const lc_model *model, lc_error *error) {
    if (!model->type->link)
        return lc_fail(error, LC_ERROR_USAGE,
                       "the model %s gives scores (--scores), not probabilities; logistic and lda, "
                       "among others, give both",
                       model->type->name);
    if (model->rule == LC_RULE_OVO)
        return lc_fail(error, LC_ERROR_USAGE,
                       "a one-vs-one model gives votes, not probabilities; fit it without "
                       "--multiclass ovo");
    return true;
}

bool lc_model_has_probabilities(const lc_model *model) {
    return lc_require_probabilities(model, NULL);
}

bool lc_predict_scores(const lc_model *model, const lc_data *data, double *scores,
                       lc_error *error) {
    return can_score(model, data, error) &&
           score_into(model, data, NULL, data->x.rows, scores, error);
}

bool lc_predict(const lc_model *model, const lc_data *data, size_t *classes, lc_error *error) {
    lc_pool pool = {0};
    const double *scores = lc_score_rows(model, data, NULL, 0, &pool, error);
    for (size_t i = 0; scores && i < data->x.rows; i++)
        classes[i] = lc_class_of_scores(model, scores + i * model->score_count);
    lc_pool_free(&pool);
    return scores != NULL;
}

bool lc_predict_probabilities(const lc_model *model, const lc_data *data, double *probabilities,
                              lc_error *error) {
    if (!lc_require_probabilities(model, error))
        return false;
    lc_pool pool = {0};
    const double *scores = lc_score_rows(model, data, NULL, 0, &pool, error);
    for (size_t i = 0; scores && i < data->x.rows; i++)
        lc_probabilities_of_scores(model, scores + i * model->score_count,
                                   probabilities + i * model->schema.class_count);
    lc_pool_free(&pool);
    return scores != NULL;
}
