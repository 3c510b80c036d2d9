#include "read/number_run.h"

size_t lc_scan_singly(const char **text, size_t count, char delimiter, char mark, double *values) {
    const char *cell = *text, *next;
    size_t done = 0;
    for (; done < count && (next = lc_scan_cell(cell, delimiter, mark, values + done)); done++)
        cell = next;
    *text = cell;
    return done;
}

lc_run_scanner *lc_best_run_scanner(void) {
    return lc_scan_by_avx512() ? lc_scan_by_avx512()
           : lc_scan_by_avx2() ? lc_scan_by_avx2()
                               : lc_scan_singly;
}
