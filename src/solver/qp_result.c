#include "solver/qp_result.h"

void lc_qp_result_free(lc_qp_result *result) {
    if (result)
        lc_pool_free(&result->pool);
}

lc_status lc_qp_status(const lc_qp_result *result) {
    return result->verdict.status;
}

size_t lc_qp_iterations(const lc_qp_result *result) {
    return result->iterations;
}

double lc_qp_objective(const lc_qp_result *result) {
    return result->verdict.objective;
}

double lc_qp_gap(const lc_qp_result *result) {
    return result->verdict.gap;
}

const double *lc_qp_x(const lc_qp_result *result) {
    return lc_qp_status(result) == LC_INFEASIBLE ? NULL : result->answer.x;
}

const double *lc_qp_multipliers(const lc_qp_result *result, lc_qp_block block) {
    const bool exist = lc_qp_status(result) == LC_OPTIMAL || lc_qp_status(result) == LC_LIMIT;
    return exist ? result->answer.y + result->layout.first[block] : NULL;
}

const double *lc_qp_farkas(const lc_qp_result *result, lc_qp_block block) {
    const bool exist = lc_qp_status(result) == LC_INFEASIBLE;
    return exist ? result->answer.y + result->layout.first[block] : NULL;
}

const double *lc_qp_ray(const lc_qp_result *result) {
    return lc_qp_status(result) == LC_UNBOUNDED ? result->answer.ray : NULL;
}
