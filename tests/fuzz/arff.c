#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char *const settings[8][2] = {
        {"missing", "drop"}, {"missing", "median"}, {"weight", "2"}, {"categorical", "1"},
        {"classes", "b,a"},  {"positive", "a"},     {"ignore", "3"}, {"features", "2,1"}};
    fuzz_reader("arff", settings, false, bytes, size);
    return 0;
}
