#include "kernel/solve.h"

bool lc_solve_kernel_newton(lc_kernel_solve *solve, lc_error *error) {
    (void)solve;
    return lc_fail(error, LC_ERROR_USAGE, "--kernel is for svm");
}
