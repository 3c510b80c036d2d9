/* The kernel predictor in a model file. Its kernel is among the model's settings. A support vector
 * is an array of values, which "support_columns" places if the vectors are sparse. Of a precomputed
 * kernel there is only the one column that each has. */
#include "model/kernel.h"
#include "store/kind.h"

static bool holds(const lc_model *model) {
    return lc_as_kernel(model->predictor);
}

static json_t *vectors_json(const lc_kernel_predictor *p) {
    const lc_matrix *x = &p->vectors;
    if (!x->start && !p->kernel.column)
        return json_pack("{so}", "support_vectors",
                         lc_json_rows(x->values, x->rows, x->cols, x->cols));
    json_t *values = json_array(), *columns = json_array();
    for (size_t i = 0; i < x->rows; i++) {
        if (!x->start) {
            columns = lc_json_push(columns, lc_json_count(p->kernel.column[i]));
            continue;
        }
        json_t *row = json_array();
        for (size_t e = x->start[i]; e < x->start[i + 1]; e++)
            row = lc_json_push(row, lc_json_count(x->index[e]));
        columns = lc_json_push(columns, row);
        values = lc_json_push(
            values, lc_json_numbers(x->values + x->start[i], x->start[i + 1] - x->start[i]));
    }
    return json_pack("{so so}", "support_vectors", values, "support_columns", columns);
}

static json_t *save(const lc_model *model) {
    const lc_kernel_predictor *p = lc_as_kernel(model->predictor);
    const size_t count = p->vectors.rows, d = p->predictor.features;
    /* clang-format off */
    return lc_json_merge(json_pack("{so so so}",
        "kernel_origin", lc_json_numbers(p->kernel.origin, d),
        "kernel_factor", lc_json_numbers(p->kernel.factor, d),
        "dual_weights", lc_json_rows(p->weights, model->score_count, count, count)),
        vectors_json(p));
    /* clang-format on */
}

static size_t read_column(lc_stored *r, const json_t *value, size_t least, size_t features) {
    const size_t column = (size_t)json_integer_value(value);
    lc_stored_require(r, json_is_integer(value) && column >= least && column < features,
                      "support_columns");
    return column;
}

static void read_sparse(lc_stored *r, const json_t *columns, lc_matrix *x) {
    const json_t *vectors = lc_stored_get(r, "support_vectors");
    x->start = LC_NEW(&r->pool, size_t, x->rows + 1);
    for (size_t i = 0; x->start && i < x->rows; i++)
        x->start[i + 1] = x->start[i] + json_array_size(json_array_get(columns, i));
    if (!x->start)
        return;
    x->values = LC_NEW(&r->pool, double, x->start[x->rows]);
    x->index = LC_NEW(&r->pool, uint32_t, x->start[x->rows]);
    for (size_t i = 0; lc_stored_is_sound(r) && i < x->rows; i++) {
        const json_t *values = json_array_get(vectors, i), *places = json_array_get(columns, i);
        lc_stored_require(
            r, json_is_array(values) && json_array_size(values) == json_array_size(places),
            "support_vectors");
        for (size_t k = 0, e = x->start[i]; e < x->start[i + 1]; k++, e++) {
            lc_stored_require(r, json_is_number(json_array_get(values, k)), "support_vectors");
            x->values[e] = json_number_value(json_array_get(values, k));
            x->index[e] = (uint32_t)read_column(r, json_array_get(places, k),
                                                k ? (size_t)x->index[e - 1] + 1 : 0, x->cols);
        }
    }
}

static void read_vectors(lc_stored *r, lc_kernel_predictor *p) {
    const json_t *columns = lc_stored_get(r, "support_columns");
    const size_t count = p->vectors.rows, d = p->vectors.cols = p->predictor.features;
    if (!columns && p->kernel.kind != LC_KERNEL_PRECOMPUTED) {
        p->vectors.values = lc_stored_rows(r, "support_vectors", count, d, 0);
    } else if (!lc_stored_require(r, json_array_size(columns) == count, "support_columns")) {
        return;
    } else if (p->kernel.kind != LC_KERNEL_PRECOMPUTED) {
        read_sparse(r, columns, &p->vectors);
    } else {
        size_t *column = LC_NEW(&r->pool, size_t, count);
        for (size_t i = 0; column && i < count; i++)
            column[i] = read_column(r, json_array_get(columns, i), 0, d);
        p->kernel.column = column;
    }
}

static const double *read_numbers(lc_stored *r, const char *key, size_t count) {
    return lc_stored_numbers(r, lc_stored_get(r, key), count, key);
}

static lc_predictor *load(lc_stored *r, lc_model *model, size_t features, const double *bias) {
    const lc_fit_options *o = &model->settings.fit;
    lc_kernel_predictor *p = lc_kernel_predictor_new(features, model->score_count, &r->pool);
    if (!p)
        return NULL;
    const bool poly = o->kernel == LC_KERNEL_POLY;
    lc_stored_require(r, o->kernel != LC_KERNEL_NONE, "kernel");
    lc_stored_require(r, o->gamma > 0 || (!poly && o->kernel != LC_KERNEL_RBF), "gamma");
    lc_stored_require(r, o->degree > 0 || !poly, "degree");
    lc_stored_require(r, o->coef0 >= 0 || !poly, "coef0");
    p->kernel = (lc_kernel){.kind = o->kernel,
                            .gamma = o->gamma,
                            .coef0 = o->coef0,
                            .degree = o->degree,
                            .origin = read_numbers(r, "kernel_origin", features),
                            .factor = read_numbers(r, "kernel_factor", features)};
    p->vectors.rows = json_array_size(json_array_get(lc_stored_get(r, "dual_weights"), 0));
    p->weights = lc_stored_rows(r, "dual_weights", model->score_count, p->vectors.rows, 0);
    p->bias = lc_pool_copy(&r->pool, bias, model->score_count, sizeof *bias);
    if (lc_stored_is_sound(r))
        read_vectors(r, p);
    return &p->predictor;
}

const lc_stored_kind lc_stored_kernel = {"kernel", holds, save, load};
