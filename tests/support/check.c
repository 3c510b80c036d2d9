#include "check.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void check_near(double actual, double expected, double tolerance, const char *expression,
                const char *file, int line) {
    if (fabs(actual - expected) <= tolerance * fmax(1, fabs(expected)))
        return;
    print_error("%s is %.17g, expected %.17g within %g\n", expression, actual, expected, tolerance);
    _fail(file, line);
}

lc_options *options_of(const char *settings) {
    lc_error error;
    lc_options *options = lc_options_new(&error);
    char *words = strdup(settings);
    char *rest = NULL;
    for (char *name = strtok_r(words, " ", &rest); name; name = strtok_r(NULL, " ", &rest)) {
        char *value = strchr(name, '=');
        if (value)
            *value++ = '\0';
        if (!lc_options_set(options, name, value, &error))
            fail_msg("%s", error.message);
    }
    free(words);
    return options;
}

const char *source_path(const char *relative) {
    static char path[4096];
    const char *root = getenv("SOURCE_DIR");
    (void)snprintf(path, sizeof path, "%s/%s", root ? root : ".", relative);
    return path;
}
