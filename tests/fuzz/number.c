/* The fast scanner accepts what strtod accepts, and gives the same bits. */
#include "read/number.h"
#include "base/text.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    size = lc_min(size, LC_LONGEST_NUMBER);
    char *text = calloc(size + LC_SCAN_PADDING, 1);
    require(text != NULL);
    memcpy(text, bytes, size);
    double fast = 0, exact = 0;
    const char *end = lc_scan_number(text, '.', &fast);
    const bool whole = end && !*end;
    require(whole == lc_parse_number(text, &exact));
    require(!whole || (fast == exact && !signbit(fast) == !signbit(exact)));
    free(text);
    return 0;
}
