#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char *const settings[8][2] = {
        {"missing", "drop"}, {"drop-rows", "2"},  {"weight", "2"},     {"categorical", "1"},
        {"classes", "b,a"},  {"no-header", NULL}, {"skip-lines", "1"}, {"encoding", "Shift_JIS"}};
    fuzz_reader("auto", settings, false, bytes, size);
    return 0;
}
