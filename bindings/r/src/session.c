#include "session.h"

#include <dlfcn.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

SEXP element(SEXP list, const char *name) {
    SEXP names = Rf_getAttrib(list, R_NamesSymbol);
    for (R_xlen_t i = 0; i < Rf_xlength(names); i++)
        if (strcmp(CHAR(STRING_ELT(names, i)), name) == 0)
            return VECTOR_ELT(list, i);
    return R_NilValue;
}

/* ---- Running R from inside the library ---- */

static void catch_jump(void *landing, Rboolean jumping) {
    if (jumping)
        longjmp(*(jmp_buf *)landing, 1);
}

static void run_holding_jump(session *s, SEXP (*action)(void *), void *argument) {
    jmp_buf landing;
    if (s->jumped)
        return;
    if (setjmp(landing))
        s->jumped = true;
    else
        R_UnwindProtect(action, argument, catch_jump, &landing, s->jump);
}

static SEXP check_interrupt(void *unused) {
    (void)unused;
    R_CheckUserInterrupt();
    return R_NilValue;
}

static bool is_cancelled(void *context) {
    session *s = context;
    run_holding_jump(s, check_interrupt, NULL);
    return s->jumped;
}

typedef struct {
    SEXP listener;
    const char *kind, *text;
} message;

static SEXP tell_listener(void *context) {
    const message *m = context;
    SEXP kind = PROTECT(Rf_mkString(m->kind));
    SEXP text = PROTECT(Rf_ScalarString(Rf_mkCharCE(m->text, CE_UTF8)));
    Rf_eval(PROTECT(Rf_lang3(m->listener, kind, text)), R_BaseEnv);
    UNPROTECT(3);
    return R_NilValue;
}

static void hear(void *context, lc_message_kind kind, const char *text) {
    session *s = context;
    message m = {element(s->request, "listen"), kind == LC_NOTE ? "note" : "warning", text};
    if (kind != LC_PROGRESS)
        run_holding_jump(s, tell_listener, &m);
}

void session_check(session *s, bool ok) {
    if (s->jumped)
        R_ContinueUnwind(s->jump);
    if (!ok)
        tell_listener(&(message){element(s->request, "listen"), "error", s->error.message});
}

/* ---- Settings of the whole process, which R gets back after each call ---- */

typedef struct {
    int blas_threads;
    void *gsl_handler;
} settings;

/* Among the library's own dependencies, which need not be R's. */
static void *dependency(const char *name) {
    static void *library;
    if (!library)
        library = dlopen("liblinclass.so.0", RTLD_NOW | RTLD_NOLOAD);
    return dlsym(library, name);
}

/* Returns the earlier count. Only OpenBLAS starts threads unasked. */
static int swap_blas_threads(int count) {
    int (*get)(void) = (int (*)(void))dependency("openblas_get_num_threads");
    void (*set)(int) = (void (*)(int))dependency("openblas_set_num_threads");
    const int earlier = get ? get() : count;
    if (earlier != count)
        set(count);
    return earlier;
}

/* The library has threads of its own, and GSL's usual error handler would abort R. */
static settings take_settings(void) {
    void *(*turn_off)(void) = (void *(*)(void))dependency("gsl_set_error_handler_off");
    return (settings){swap_blas_threads(1), turn_off()};
}

static void restore_settings(settings earlier) {
    void *(*set_handler)(void *) = (void *(*)(void *))dependency("gsl_set_error_handler");
    set_handler(earlier.gsl_handler);
    swap_blas_threads(earlier.blas_threads);
}

/* ---- The session ---- */

typedef struct {
    session session;
    SEXP (*work)(session *);
    settings earlier;
} job;

static SEXP start(void *context) {
    job *j = context;
    session *s = &j->session;
    session_check(s, (s->options = lc_options_new(&s->error)) != NULL);
    session_check(s, lc_options_cancel_on(s->options, is_cancelled, s, &s->error));
    lc_options_listen(s->options, hear, s);
    SEXP values = element(s->request, "options"), names = Rf_getAttrib(values, R_NamesSymbol);
    for (R_xlen_t i = 0; i < Rf_xlength(values); i++) {
        SEXP value = STRING_ELT(values, i);
        const char *text = value == NA_STRING ? NULL : Rf_translateCharUTF8(value);
        session_check(s, lc_options_set(s->options, CHAR(STRING_ELT(names, i)), text, &s->error));
    }
    return j->work(s);
}

static void finish(void *context) {
    job *j = context;
    session *s = &j->session;
    lc_value_free(s->value);
    free(s->text);
    lc_data_free(s->test);
    lc_data_free(s->train);
    lc_data_free(s->data);
    lc_options_free(s->options);
    restore_settings(j->earlier);
}

SEXP session_run(SEXP (*work)(session *), SEXP request) {
    SEXP jump = PROTECT(R_MakeUnwindCont());
    job j = {{.request = request, .jump = jump}, work, take_settings()};
    SEXP result = R_ExecWithCleanup(start, &j, finish, &j);
    UNPROTECT(1);
    return result;
}
