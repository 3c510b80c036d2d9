#include "base/error.h"

void lc_error_set(lc_error *error, lc_error_code code, const char *format, ...) {
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    error->code = code;
    lc_vformat(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

const char *lc_status_name(lc_status status) {
    static const char *const names[] = {"optimal", "separated", "limit", "infeasible", "unbounded"};
    return (size_t)status < sizeof names / sizeof *names ? names[status] : "unknown";
}
