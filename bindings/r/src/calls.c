/* What R can ask of the library. Each call takes a request, which R/library.R makes. */
#include <R_ext/Rdynload.h>
#include <string.h>

#include "convert.h"
#include "picture.h"

/* ---- A handle owns a model, and keeps its file's text, which is all that saveRDS stores ---- */

static void free_model(SEXP handle) {
    lc_model_free(R_ExternalPtrAddr(handle));
    R_ClearExternalPtr(handle);
}

static SEXP new_handle(void) {
    SEXP handle = PROTECT(R_MakeExternalPtr(NULL, R_NilValue, R_NilValue));
    R_RegisterCFinalizer(handle, free_model);
    UNPROTECT(1);
    return handle;
}

static lc_model *hold(session *s, SEXP handle, lc_model *model) {
    if (s->jumped)
        lc_model_free(model);
    else
        R_SetExternalPtrAddr(handle, model);
    session_check(s, model != NULL);
    return model;
}

static lc_model *load_text(session *s, SEXP handle, SEXP text) {
    return hold(s, handle, lc_model_from_text(Rf_translateCharUTF8(Rf_asChar(text)), &s->error));
}

static SEXP handle_of(const session *s) {
    SEXP handle = element(s->request, "handle");
    if (TYPEOF(handle) != EXTPTRSXP)
        Rf_error("this is not a model from linclass() or read_linclass()");
    return handle;
}

static const lc_model *model_of(session *s) {
    SEXP handle = handle_of(s);
    if (R_ExternalPtrAddr(handle))
        return R_ExternalPtrAddr(handle);
    R_RegisterCFinalizer(handle, free_model);
    return load_text(s, handle, R_ExternalPtrProtected(handle));
}

/* ---- Fitting and loading ---- */

/* A column for each score, the bias first. */
static SEXP coefficients_of(const lc_model *model) {
    if (!lc_model_weights(model, 0))
        return R_NilValue;
    const size_t count = lc_model_weight_count(model), scores = lc_model_scores(model);
    SEXP matrix = Rf_allocMatrix(REALSXP, (int)count + 1, (int)scores);
    for (size_t k = 0; k < scores; k++) {
        double *column = REAL(matrix) + k * (count + 1);
        column[0] = lc_model_bias(model, k);
        memcpy(column + 1, lc_model_weights(model, k), count * sizeof *column);
    }
    return matrix;
}

static SEXP weight_names_of(const lc_model *model) {
    if (!lc_model_weight_name(model, 0))
        return R_NilValue;
    SEXP names = PROTECT(Rf_allocVector(STRSXP, (R_xlen_t)lc_model_weight_count(model)));
    for (R_xlen_t j = 0; j < Rf_xlength(names); j++)
        SET_STRING_ELT(names, j, Rf_mkCharCE(lc_model_weight_name(model, (size_t)j), CE_UTF8));
    UNPROTECT(1);
    return names;
}

enum { HANDLE, STORED, COEFFICIENTS, WEIGHT_NAMES, REPORT, TEXT };

static SEXP describe(session *s, SEXP handle) {
    const char *names[] = {"handle", "stored", "coefficients", "weight_names", "report",
                           "text",   ""};
    const lc_model *model = R_ExternalPtrAddr(handle);
    SEXP result = PROTECT(Rf_mkNamed(VECSXP, names));
    SET_VECTOR_ELT(result, HANDLE, handle);
    if (lc_model_scores(model)) {
        R_SetExternalPtrProtected(handle, text_to_r(s, lc_model_to_text(model, &s->error)));
        SET_VECTOR_ELT(result, STORED, json_to_r(s, lc_model_to_text(model, &s->error)));
        SET_VECTOR_ELT(result, COEFFICIENTS, coefficients_of(model));
        SET_VECTOR_ELT(result, WEIGHT_NAMES, weight_names_of(model));
    }
    UNPROTECT(1);
    return result;
}

static SEXP fit(session *s) {
    take_rows(s, NULL);
    if (lc_options_get(s->options, "holdout"))
        session_check(s, lc_data_hold_out(s->data, s->options, &s->train, &s->test, &s->error));
    const lc_data *train = s->train ? s->train : s->data;
    SEXP handle = PROTECT(new_handle());
    const lc_model *model =
        hold(s, handle, lc_fit(request_text(s, "model"), train, s->options, &s->error));
    SEXP result = PROTECT(describe(s, handle));
    SET_VECTOR_ELT(result, REPORT, json_to_r(s, lc_model_json(model, train, s->test, &s->error)));
    SET_VECTOR_ELT(result, TEXT, text_to_r(s, lc_model_text(model, train, s->test, &s->error)));
    UNPROTECT(2);
    return result;
}

static SEXP load(session *s) {
    SEXP handle = PROTECT(new_handle());
    hold(s, handle, lc_model_load(request_path(s, "path"), &s->error));
    SEXP result = describe(s, handle);
    UNPROTECT(1);
    return result;
}

static SEXP save(session *s) {
    session_check(s, lc_model_save(model_of(s), request_path(s, "path"), &s->error));
    return R_NilValue;
}

/* ---- Predicting: a matrix with a column for each row ---- */

static SEXP predict_classes(session *s, const lc_model *model) {
    const size_t rows = lc_data_rows(s->data);
    size_t *classes = (size_t *)R_alloc(rows, sizeof *classes);
    session_check(s, lc_predict(model, s->data, classes, &s->error));
    SEXP codes = Rf_allocMatrix(INTSXP, 1, (int)rows);
    for (size_t i = 0; i < rows; i++)
        INTEGER(codes)[i] = (int)classes[i] + 1;
    return codes;
}

static SEXP predict_numbers(session *s, const lc_model *model, bool scores) {
    const size_t width = scores ? lc_model_scores(model) : lc_model_classes(model);
    SEXP numbers = PROTECT(Rf_allocMatrix(REALSXP, (int)width, (int)lc_data_rows(s->data)));
    session_check(s, (scores ? lc_predict_scores
                             : lc_predict_probabilities)(model, s->data, REAL(numbers), &s->error));
    UNPROTECT(1);
    return numbers;
}

static SEXP predict(session *s) {
    const lc_model *model = model_of(s);
    SEXP threshold = element(s->request, "threshold"), copy = PROTECT(new_handle());
    if (!Rf_isNull(threshold)) {
        lc_model *changed = load_text(s, copy, R_ExternalPtrProtected(handle_of(s)));
        session_check(s, lc_model_set_threshold(changed, Rf_asReal(threshold), &s->error));
        model = changed;
    }
    take_rows(s, model);
    const char *type = request_text(s, "type");
    SEXP result = strcmp(type, "class") == 0
                      ? predict_classes(s, model)
                      : predict_numbers(s, model, strcmp(type, "score") == 0);
    free_model(copy);
    UNPROTECT(1);
    return result;
}

/* ---- Figures and options ---- */

static SEXP plot(session *s) {
    const lc_model *model = model_of(s);
    if (!Rf_isNull(element(s->request, "rows")))
        take_rows(s, model);
    const char *kind = request_text(s, "kind"), *path = request_path(s, "path");
    const lc_plot_item item = {model, s->data, NULL};
    session_check(s, kind ? lc_plot(kind, &item, 1, path, s->options, &s->error)
                          : lc_plot_fit(model, s->data, path, s->options, &s->error));
    return R_NilValue;
}

static SEXP option_table(void) {
    enum { FIELDS = 5 };
    size_t count = 0;
    while (lc_option_at(count))
        count++;
    SEXP table = PROTECT(Rf_allocMatrix(STRSXP, FIELDS, (int)count));
    for (size_t i = 0; i < count; i++) {
        const lc_option_info *o = lc_option_at(i);
        const char *fields[FIELDS] = {o->name, o->argument, o->initial, o->group, o->help};
        for (size_t k = 0; k < FIELDS; k++)
            SET_STRING_ELT(table, (R_xlen_t)(i * FIELDS + k),
                           fields[k] ? Rf_mkCharCE(fields[k], CE_UTF8) : NA_STRING);
    }
    UNPROTECT(1);
    return table;
}

static SEXP ask(SEXP name, SEXP request) {
    static const struct {
        const char *name;
        SEXP (*work)(session *);
    } calls[] = {
        {"fit", fit}, {"load", load}, {"save", save}, {"predict", predict}, {"plot", plot}};
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++)
        if (strcmp(calls[i].name, CHAR(Rf_asChar(name))) == 0)
            return session_run(calls[i].work, request);
    Rf_error("the library has no such call");
}

const R_CallMethodDef linclass_routines[] = {{"ask", (DL_FUNC)ask, 2},
                                             {"decode_picture", (DL_FUNC)decode_picture, 1},
                                             {"option_table", (DL_FUNC)option_table, 0},
                                             {NULL, NULL, 0}};
