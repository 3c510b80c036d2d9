/* A radix sort, a byte a round. With qsort, the AUC of a million rows took longer than their fit.
 */
#include "linalg/sort.h"

#include <stdint.h>
#include <string.h>

/* One byte of an integer that sorts as the number does. */
static size_t digit(double value, unsigned shift) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    const uint64_t sign = UINT64_C(1) << 63;
    return ((bits & sign ? ~bits : bits | sign) >> shift) & 255;
}

static void distribute(size_t n, const double *from, unsigned shift, double *to) {
    size_t place[257] = {0};
    for (size_t i = 0; i < n; i++)
        place[digit(from[i], shift) + 1]++;
    for (size_t d = 1; d < 256; d++)
        place[d] += place[d - 1];
    for (size_t i = 0; i < n; i++)
        to[place[digit(from[i], shift)]++] = from[i];
}

void lc_sort(size_t n, double *values, double *spare) {
    for (unsigned shift = 0; shift < 64; shift += 16) {
        distribute(n, values, shift, spare);
        distribute(n, spare, shift + 8, values);
    }
}
