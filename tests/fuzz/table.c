#include "fuzz.h"

/* An input that starts with L has its labels in a second file, and other settings. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char *const settings[8][2] = {
        {"missing", "drop"}, {"drop-rows", "2"},  {"weight", "2"},     {"categorical", "1"},
        {"classes", "b,a"},  {"no-header", NULL}, {"skip-lines", "1"}, {"encoding", "Shift_JIS"}};
    static const char *const other_settings[8][2] = {
        {"missing", "mean"}, {"missing", "median"}, {"weight", "2"}, {"categorical", "1"},
        {"positive", "a"},   {"header", NULL},      {"ignore", "1"}, {"label", "1"}};
    const bool label_file = size && bytes[0] == 'L';
    fuzz_reader("auto", label_file ? other_settings : settings, label_file, bytes, size);
    return 0;
}
