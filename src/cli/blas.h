/* The process-wide settings of GSL and the BLAS, which a library must leave to the program. */
#ifndef CLI_BLAS_H
#define CLI_BLAS_H

void cli_blas_start(void);

/* Ours, GSL's, and that of the BLAS that GSL really calls. */
void cli_print_version(void);

#endif
