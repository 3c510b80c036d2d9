/* ---- Quadratic programs ---- */

/* min ½ x'Qx + c'x + constant, subject to A x ≤ b, Aeq x = beq and lb ≤ x ≤ ub,
 * with Q symmetric and positive semidefinite. */
typedef struct lc_qp lc_qp;
typedef struct lc_qp_result lc_qp_result;

/* Matrices are stored row by row. What a problem lacks is 0 or NULL; so is Q in a linear program.
 * An infinite bound is no bound. */
typedef struct {
    size_t variables, inequalities, equalities;
    const double *Q, *c;
    double constant;
    const double *A, *b;
    const double *Aeq, *beq;
    const double *lb, *ub;
} lc_qp_arrays;

/* Copies the arrays. */
lc_qp *lc_qp_new(const lc_qp_arrays *arrays, lc_error *error);
lc_qp *lc_qp_read(const char *path, const lc_options *options, lc_error *error);
size_t lc_qp_variables(const lc_qp *qp);
void lc_qp_free(lc_qp *qp);

/* `start` is a warm start, feasible or not, such as the x of a similar problem; where it is NULL,
 * the option "start" may give one. The other options are tol, max-iter, time-limit and keep-trace.
 * The result does not refer to `qp`. */
lc_qp_result *lc_qp_solve(const lc_qp *qp, const double *start, const lc_options *options,
                          lc_error *error);
void lc_qp_result_free(lc_qp_result *result);

lc_status lc_qp_status(const lc_qp_result *result);
size_t lc_qp_iterations(const lc_qp_result *result);

/* NaN where there is none. */
double lc_qp_objective(const lc_qp_result *result);
double lc_qp_gap(const lc_qp_result *result);

/* The solution; the last point after a limit; where the ray starts; or NULL if infeasible. */
const double *lc_qp_x(const lc_qp_result *result);

typedef enum { LC_QP_A, LC_QP_AEQ, LC_QP_LB, LC_QP_UB } lc_qp_block;

/* One number for each constraint of the block, such that Qx + c + A'y + Aeq'yeq − ylb + yub = 0.
 * NULL where the problem is infeasible or unbounded. */
const double *lc_qp_multipliers(const lc_qp_result *result, lc_qp_block block);

/* The weights with which the constraints add up to 0 ≤ −1. NULL unless infeasible. */
const double *lc_qp_farkas(const lc_qp_result *result, lc_qp_block block);

/* A feasible direction along which the objective falls for ever. NULL unless unbounded. */
const double *lc_qp_ray(const lc_qp_result *result);

/* Reports, to be released by free(). */
char *lc_qp_text(const lc_qp_result *result, lc_error *error);
char *lc_qp_json(const lc_qp_result *result, lc_error *error);

/* Needs the option keep-trace at the solve. */
bool lc_qp_write_trace(const lc_qp_result *result, const char *path, const lc_options *options,
                       lc_error *error);
