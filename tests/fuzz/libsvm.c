#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char *const settings[8][2] = {
        {"missing", "drop"}, {"drop-rows", "2"}, {"drop-rows", "1,3-4"}, {"classes", "1,-1"},
        {"classes", "b,a"},  {"threads", "1"},   {"skip-lines", "1"},    {"encoding", "UTF-8"}};
    fuzz_reader("libsvm", settings, false, bytes, size);
    return 0;
}
