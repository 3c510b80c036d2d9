/* Least squares without row i, from the fit with it. With H = Z'WZ + ridge, the row's leverage is
 * h = w z'H⁻¹z. By Sherman and Morrison's formula its residual r becomes e = r / (1 − h), θ moves
 * by −H⁻¹z w e, and the objective falls by ½ C w r e. */
#include "fit/left_out.h"

#include "fit/linear.h"
#include "problem/hessian.h"

/* Dividing by a smaller 1 − h would lose digits; at 0 the row alone gives Z its rank. */
static const double LEAST_FREEDOM = 1e-3;

static void leave_out_row(const lc_problem *problem, size_t i, double square, size_t label,
                          const lc_model *model, lc_row_left_out *row, double *scores) {
    const double weight = lc_weight(problem, i), freedom = 1 - weight * square;
    row->reach = sqrt(square);
    row->known = freedom >= LEAST_FREEDOM;
    for (size_t k = 0; row->known && k < model->score_count; k++) {
        const double t = label == (model->rule == LC_RULE_SIGN ? 1 : k) ? 1 : -1;
        const double r = t - scores[k], e = r / freedom;
        scores[k] = t - e;
        row->objective -= problem->cost * weight * r * e / 2;
        row->shift = fmax(row->shift, row->reach * weight * fabs(e));
    }
}

/* A feature that only one row has gets no weight without it. */
static bool count_zeroed(const lc_training *training, const lc_model *model, lc_left_out *left,
                         double *x, lc_pool *pool) {
    const lc_matrix *matrix = &training->data->x;
    size_t *holders = LC_NEW(pool, size_t, matrix->cols),
           *last = LC_NEW(pool, size_t, matrix->cols);
    if (!holders || !last)
        return false;
    for (size_t i = 0; i < training->count; i++) {
        const size_t row = training->rows ? training->rows[i] : i;
        lc_matrix_row(matrix, row, x);
        for (size_t j = 0; j < matrix->cols; j++) {
            holders[j] += x[j] != 0;
            last[j] = x[j] != 0 ? row : last[j];
        }
    }
    for (size_t j = 0; j < matrix->cols; j++)
        left->rows[last[j]].zeroed += holders[j] == 1 ? model->score_count : 0;
    return true;
}

static bool leave_out(const lc_training *training, const lc_problem *problem, const lc_model *model,
                      lc_left_out *left, lc_factor *factor, lc_pool *pool) {
    const lc_design *design = &problem->design;
    const lc_data *data = training->data;
    if (problem->width != model->score_count && model->rule == LC_RULE_JOINT)
        return true; /* a class has no weight */
    if (!lc_hessian_fits(problem) ||
        (design->cols > design->rows && !lc_hessian_affordable(problem)))
        return true;
    double *z = LC_NEW(pool, double, design->cols);
    if (!z || !lc_hessian_factor(&(lc_hessian){problem, NULL}, LC_BY_QR, factor))
        return false;
    for (size_t row = 0; row < data->x.rows; row++)
        left->rows[row].reach = INFINITY; /* stays so for a row of no weight */
    for (size_t i = 0; i < design->rows; i++) {
        const size_t row = lc_design_source(design, i), label = (size_t)data->label[row];
        lc_design_row(design, i, 1, z);
        lc_factor_solve(factor, z);
        leave_out_row(problem, i, lc_design_dot(design, i, z), label, model, &left->rows[row],
                      left->scores + row * model->score_count);
        /* Without its last row a class is never predicted. */
        left->rows[row].known &=
            lc_weight(problem, i) < (1 - LEAST_FREEDOM) * training->class_mass[label];
    }
    return count_zeroed(training, model, left, z, pool);
}

bool lc_leave_out_by_leverage(const lc_training *training, const lc_options *options,
                              const lc_model *model, lc_left_out *left) {
    if (model->rule == LC_RULE_OVO)
        return true; /* each pair has other rows, and so another H */
    lc_solve solve = {0};
    lc_factor factor = {0};
    const bool ok = lc_pose_part(training, 0, &options->fit, &solve, NULL) &&
                    leave_out(training, &solve.problem, model, left, &factor, &solve.pool);
    lc_factor_free(&factor);
    lc_solve_free(&solve);
    return ok;
}
