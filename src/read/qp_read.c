/* The QP file: a JSON object with Q and c, and any of A, b, Aeq, beq, lb, ub and constant. */
#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "file/json.h"
#include "qp/program.h"

typedef struct {
    json_t *root;
    lc_pool pool;
    lc_error *error;
} reader;

#define refuse(r, ...) lc_fail((r)->error, LC_ERROR_INPUT, __VA_ARGS__)

/* NULL where the key is absent or null. */
static const json_t *given(const reader *r, const char *key) {
    const json_t *value = json_object_get(r->root, key);
    return json_is_null(value) ? NULL : value;
}

/* Ignoring a misspelt key would drop constraints in silence. Text is a note, such as a name. */
static bool check_keys(const reader *r) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(r->root, key, value) {
        if (!json_is_string(value) && !lc_is_among(key, "Q|c|constant|A|b|Aeq|beq|lb|ub"))
            return refuse(
                r, "unknown key '%s'; the keys are Q, c, constant, A, b, Aeq, beq, lb and ub", key);
    }
    if (!given(r, "Q"))
        return refuse(r, "Q is missing (in a linear program it is all zeros)");
    return json_array_size(given(r, "c")) > 0 ||
           refuse(r, "c must be an array with a number for each variable");
}

/* `counted` says what there are `count` of. */
static bool check_length(const reader *r, const json_t *array, const char *name, size_t count,
                         const char *counted) {
    if (!json_is_array(array))
        return refuse(r, "%s must be an array of numbers", name);
    return json_array_size(array) == count ||
           refuse(r, "mismatched shapes: the length of %s is %zu, but the number of %s is %zu",
                  name, json_array_size(array), counted, count);
}

/* A null stands for `absent`, unless that is NaN. */
static bool copy_numbers(const reader *r, const json_t *array, const char *name, double absent,
                         double *target) {
    for (size_t k = 0; k < json_array_size(array); k++) {
        const json_t *entry = json_array_get(array, k);
        if (!json_is_number(entry) && (!json_is_null(entry) || isnan(absent)))
            return refuse(r, "entry %zu of %s is not a number%s", k + 1, name,
                          isnan(absent) ? "" : " or null");
        target[k] = json_is_null(entry) ? absent : json_number_value(entry);
    }
    return true;
}

static bool read_vector(reader *r, const char *key, size_t count, const char *counted,
                        double absent, const double **vector) {
    const json_t *array = given(r, key);
    const bool is_bound = strcmp(key, "lb") == 0 || strcmp(key, "ub") == 0;
    if (!array)
        return count == 0 || is_bound ||
               refuse(r, "%s is missing: it needs a number for each of the %s", key, counted);
    double *values = LC_NEW(&r->pool, double, count);
    *vector = values;
    return (values || lc_fail_memory(r->error)) && check_length(r, array, key, count, counted) &&
           copy_numbers(r, array, key, absent, values);
}

static bool read_matrix(reader *r, const char *key, size_t n, const double **matrix, size_t *rows) {
    const json_t *array = given(r, key);
    if (array && !json_is_array(array))
        return refuse(r, "%s must be an array of rows", key);
    *rows = json_array_size(array);
    double *values = LC_NEW(&r->pool, double, lc_product(*rows, n));
    *matrix = values;
    if (!values)
        return lc_fail_memory(r->error);
    for (size_t i = 0; i < *rows; i++) {
        char name[48];
        lc_format(name, sizeof name, "row %zu of %s", i + 1, key);
        const json_t *row = json_array_get(array, i);
        if (!check_length(r, row, name, n, "entries of c") ||
            !copy_numbers(r, row, name, NAN, values + i * n))
            return false;
    }
    return true;
}

static bool read_objective(reader *r, lc_qp_arrays *qp) {
    const size_t n = qp->variables;
    const json_t *constant = given(r, "constant");
    if (constant && !json_is_number(constant))
        return refuse(r, "constant must be a number");
    qp->constant = json_number_value(constant);
    size_t rows = 0;
    return read_vector(r, "c", n, "variables", NAN, &qp->c) &&
           read_matrix(r, "Q", n, &qp->Q, &rows) &&
           check_length(r, given(r, "Q"), "Q", n, "entries of c");
}

static bool read_constraints(reader *r, lc_qp_arrays *qp) {
    const size_t n = qp->variables;
    return read_matrix(r, "A", n, &qp->A, &qp->inequalities) &&
           read_vector(r, "b", qp->inequalities, "rows of A", INFINITY, &qp->b) &&
           read_matrix(r, "Aeq", n, &qp->Aeq, &qp->equalities) &&
           read_vector(r, "beq", qp->equalities, "rows of Aeq", NAN, &qp->beq) &&
           read_vector(r, "lb", n, "entries of c", -INFINITY, &qp->lb) &&
           read_vector(r, "ub", n, "entries of c", INFINITY, &qp->ub);
}

lc_qp *lc_qp_read(const char *path, const lc_options *options, lc_error *error) {
    lc_options defaults;
    lc_error cause;
    const double started = lc_clock();
    options = lc_options_or_defaults(options, &defaults);
    reader r = {lc_json_read_reals(path, options, error), {0}, &cause};
    if (!r.root)
        return NULL;
    lc_qp_arrays arrays = {.variables = json_array_size(given(&r, "c"))};
    const bool parsed =
        check_keys(&r) && read_objective(&r, &arrays) && read_constraints(&r, &arrays);
    json_decref(r.root);
    lc_qp *qp = parsed ? lc_qp_build(&arrays, options, &cause) : NULL;
    lc_pool_free(&r.pool);
    if (qp)
        qp->read_seconds = lc_clock() - started;
    else
        lc_error_set(error, cause.code, "%s: %s", strcmp(path, "-") ? path : "standard input",
                     cause.message);
    return qp;
}
