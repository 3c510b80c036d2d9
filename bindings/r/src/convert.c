#include "convert.h"

#include <stdlib.h>

const char *request_text(const session *s, const char *name) {
    SEXP text = element(s->request, name);
    return Rf_isNull(text) ? NULL : Rf_translateCharUTF8(Rf_asChar(text));
}

const char *request_path(const session *s, const char *name) {
    return Rf_translateChar(Rf_asChar(element(s->request, name)));
}

/* ---- Rows. R frees what R_alloc gives when the call ends. ---- */

static const char **texts_of(SEXP strings) {
    const char **texts = (const char **)R_alloc((size_t)Rf_xlength(strings) + 1, sizeof *texts);
    R_xlen_t i = 0;
    for (; i < Rf_xlength(strings); i++)
        texts[i] = Rf_translateCharUTF8(STRING_ELT(strings, i));
    texts[i] = NULL;
    return texts;
}

static lc_data *view(SEXP x, lc_error *error) {
    if (!Rf_isS4(x))
        return lc_data_view_dense((size_t)Rf_nrows(x), (size_t)Rf_ncols(x), REAL(x), LC_BY_COLUMNS,
                                  error);
    const int *size = INTEGER(R_do_slot(x, Rf_install("Dim")));
    const int *starts = INTEGER(R_do_slot(x, Rf_install("p")));
    const int *indices = INTEGER(R_do_slot(x, Rf_install("i")));
    const double *values = REAL(R_do_slot(x, Rf_install("x")));
    return lc_data_view_sparse((size_t)size[0], (size_t)size[1], starts, indices, sizeof *indices,
                               values, LC_BY_COLUMNS, error);
}

static bool name_columns(session *s, SEXP rows) {
    SEXP names = element(rows, "columns"), counts = element(rows, "level_counts");
    const size_t count = (size_t)Rf_xlength(names);
    size_t *level_counts = (size_t *)R_alloc(count, sizeof *level_counts);
    for (size_t j = 0; j < count; j++)
        level_counts[j] = (size_t)INTEGER(counts)[j];
    return !count || lc_data_set_columns(s->data, count, texts_of(names), level_counts,
                                         texts_of(element(rows, "levels")),
                                         texts_of(element(rows, "label"))[0], &s->error);
}

void take_rows(session *s, const lc_model *model) {
    SEXP rows = element(s->request, "rows");
    if (Rf_isString(rows)) {
        const char *path = request_path(s, "rows");
        s->data = model ? lc_data_read_for(model, path, NULL, s->options, &s->error)
                        : lc_data_read(path, s->options, &s->error);
        session_check(s, s->data != NULL);
        return;
    }
    session_check(s, (s->data = view(element(rows, "x"), &s->error)) != NULL);
    session_check(s, name_columns(s, rows));
    SEXP codes = element(rows, "codes"), classes = element(rows, "classes");
    SEXP weights = element(rows, "weights");
    if (!Rf_isNull(codes))
        session_check(s, lc_data_set_classes(s->data, INTEGER(codes), texts_of(classes),
                                             (size_t)Rf_xlength(classes), &s->error));
    if (!Rf_isNull(weights))
        session_check(s, lc_data_set_weights(s->data, REAL(weights), &s->error));
}

/* ---- Reports ---- */

/* An array of one kind of scalar is a vector, in which null is NA. */
static SEXPTYPE vector_type(lc_value_type type) {
    switch (type) {
    case LC_VALUE_NULL:
        return NILSXP;
    case LC_VALUE_BOOLEAN:
        return LGLSXP;
    case LC_VALUE_INTEGER:
    case LC_VALUE_REAL:
        return REALSXP;
    case LC_VALUE_STRING:
        return STRSXP;
    default:
        return VECSXP;
    }
}

static SEXPTYPE common_type(const lc_value *array) {
    SEXPTYPE common = NILSXP;
    for (size_t i = 0; i < lc_value_size(array); i++) {
        const SEXPTYPE type = vector_type(lc_value_type_of(lc_value_at(array, i)));
        if (type != NILSXP)
            common = common == NILSXP || common == type ? type : VECSXP;
    }
    return common == NILSXP ? REALSXP : common;
}

static void set_scalar(SEXP vector, R_xlen_t i, const lc_value *value) {
    const bool absent = lc_value_type_of(value) == LC_VALUE_NULL;
    if (Rf_isString(vector))
        SET_STRING_ELT(vector, i,
                       absent ? NA_STRING : Rf_mkCharCE(lc_value_string(value), CE_UTF8));
    else if (Rf_isReal(vector))
        REAL(vector)[i] = absent ? NA_REAL : lc_value_number(value);
    else
        LOGICAL(vector)[i] = absent ? NA_LOGICAL : lc_value_number(value) != 0;
}

/* NOLINTNEXTLINE(misc-no-recursion): a report is a shallow tree */
static SEXP value_to_r(const lc_value *value) {
    const lc_value_type type = lc_value_type_of(value);
    if (type == LC_VALUE_NULL)
        return R_NilValue;
    if (vector_type(type) != VECSXP) {
        SEXP scalar = PROTECT(Rf_allocVector(vector_type(type), 1));
        set_scalar(scalar, 0, value);
        UNPROTECT(1);
        return scalar;
    }
    const bool named = type == LC_VALUE_OBJECT;
    const R_xlen_t size = (R_xlen_t)lc_value_size(value);
    SEXP vector = PROTECT(Rf_allocVector(named ? VECSXP : common_type(value), size));
    SEXP names = PROTECT(named ? Rf_allocVector(STRSXP, size) : R_NilValue);
    for (R_xlen_t i = 0; i < size; i++) {
        const char *key = lc_value_key(value, (size_t)i);
        const lc_value *item = named ? lc_value_get(value, key) : lc_value_at(value, (size_t)i);
        if (named)
            SET_STRING_ELT(names, i, Rf_mkCharCE(key, CE_UTF8));
        if (TYPEOF(vector) == VECSXP)
            SET_VECTOR_ELT(vector, i, value_to_r(item));
        else
            set_scalar(vector, i, item);
    }
    Rf_setAttrib(vector, R_NamesSymbol, names);
    UNPROTECT(2);
    return vector;
}

static void hold_text(session *s, char *text) {
    free(s->text);
    s->text = text;
    session_check(s, text != NULL);
}

SEXP text_to_r(session *s, char *text) {
    hold_text(s, text);
    return Rf_ScalarString(Rf_mkCharCE(text, CE_UTF8));
}

SEXP json_to_r(session *s, char *json) {
    hold_text(s, json);
    lc_value_free(s->value);
    session_check(s, (s->value = lc_value_parse(json, &s->error)) != NULL);
    return value_to_r(s->value);
}
