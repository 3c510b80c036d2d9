/* R's own BLAS is loaded first, so it would answer the library's calls, however slow it is.
 * RTLD_DEEPBIND makes the library prefer the BLAS that it was linked with. R cannot pass that flag,
 * so it loads only this file. The package's other code, calls.so, then finds the library there. */
#define R_NO_REMAP
#include <R_ext/Error.h>
#include <R_ext/Rdynload.h>
#include <dlfcn.h>
#include <stddef.h>

static void *loaded(void *result) {
    if (!result)
        Rf_error("%s", dlerror());
    return result;
}

void R_init_linclass(DllInfo *dll) {
    loaded(dlopen("$ORIGIN/liblinclass.so.0", RTLD_NOW | RTLD_DEEPBIND));
    void *calls = loaded(dlopen("$ORIGIN/calls.so", RTLD_NOW));
    R_registerRoutines(dll, NULL, loaded(dlsym(calls, "linclass_routines")), NULL, NULL);
    R_useDynamicSymbols(dll, FALSE);
}
