#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char *const settings[8][2] = {
        {"missing", "drop"},  {"drop-rows", "2"}, {"drop-rows", "1,3-4"}, {"classes", "1,0"},
        {"classes", "0,1,2"}, {"threads", "1"},   {"skip-lines", "1"},    {"encoding", "UTF-8"}};
    fuzz_reader("idx", settings, true, bytes, size);
    return 0;
}
