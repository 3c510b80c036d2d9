/* A QP file is refused with a message, or else holds numbers that the solver can rely on. */
#include "fuzz.h"
#include "qp/program.h"

static void require_sound_qp(const lc_qp *qp) {
    require(qp->n && isfinite(qp->constant));
    for (size_t e = 0; e < qp->n * qp->n; e++)
        require(isfinite(qp->Q[e]) && isfinite(qp->c[e % qp->n]));
    for (size_t i = 0; i < lc_qp_constraints(qp); i++) {
        const lc_qp_row row = lc_qp_row_at(qp, i);
        require(row.count <= qp->n && qp->b[i] > -INFINITY);
        for (size_t j = 0; j < row.count; j++)
            require(row.at[j] < qp->n && isfinite(row.values[j]));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const fuzz_file file = fuzz_file_of(bytes, size);
    lc_error error = {0};
    lc_qp *qp = lc_qp_read(file.path, NULL, &error);
    require(qp || has_message(&error));
    if (qp)
        require_sound_qp(qp);
    lc_qp_free(qp);
    close(file.descriptor);
    return 0;
}
