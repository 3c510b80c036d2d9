/* A stored sweep is refused with a message, or else can be reported. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const fuzz_file file = fuzz_file_of(bytes, size);
    lc_error error = {0};
    lc_sweep *sweep = lc_sweep_merge((const char *[]){file.path}, 1, NULL, &error);
    require(sweep || has_message(&error));
    if (sweep) {
        char *text = lc_sweep_text(sweep, &error), *json = lc_sweep_json(sweep, &error);
        require(text && json);
        free(text);
        free(json);
    }
    lc_sweep_free(sweep);
    close(file.descriptor);
    return 0;
}
