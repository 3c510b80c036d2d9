/* linclass: exact linear classifiers. GPL-3.0-or-later.
 *
 * A function that can fail takes an lc_error last, and returns false or NULL after filling it.
 * The library never prints or exits, and its only global state is a pool of idle threads; threads
 * may share const handles. A path of "-" is standard input or output. Indices count from 0. */
#ifndef LINCLASS_H
#define LINCLASS_H

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Of the library that is running, such as "0.1.0". */
const char *lc_version(void);

/* ---- Errors and outcomes ---- */

typedef enum {
    LC_ERROR_INPUT = 1, /* a file or array that cannot be used */
    LC_ERROR_USAGE,     /* an option or a combination that makes no sense */
    LC_ERROR_WRITE,
    LC_ERROR_MEMORY,
    LC_ERROR_INTERRUPTED
} lc_error_code;

typedef struct {
    lc_error_code code;
    char message[1024];
} lc_error;

/* How a solve ended, from best to worst. None of these is an error. */
typedef enum { LC_OPTIMAL, LC_SEPARATED, LC_LIMIT, LC_INFEASIBLE, LC_UNBOUNDED } lc_status;

const char *lc_status_name(lc_status status);

/* ---- Options: named as the program's flags are, without the dashes ---- */

typedef struct lc_options lc_options;

lc_options *lc_options_new(lc_error *error);
lc_options *lc_options_copy(const lc_options *options, lc_error *error);
void lc_options_free(lc_options *options);

/* `value` is NULL for a flag. */
bool lc_options_set(lc_options *options, const char *name, const char *value, lc_error *error);
bool lc_options_set_number(lc_options *options, const char *name, double value, lc_error *error);

/* The value last set, "" for a flag, or NULL where the option was never set. */
const char *lc_options_get(const lc_options *options, const char *name);

typedef enum { LC_NOTE, LC_WARNING, LC_PROGRESS } lc_message_kind;
typedef void lc_listener(void *context, lc_message_kind kind, const char *message);

/* Notes, warnings and progress go to `listener`, on the thread that called the library. */
void lc_options_listen(lc_options *options, lc_listener *listener, void *context);

/* Work ends with LC_ERROR_INTERRUPTED soon after *flag becomes non-zero. */
void lc_options_stop_on(lc_options *options, const volatile sig_atomic_t *flag);

/* The same once `canceller` returns true. It is asked up to 50 times a second, and only on the
 * thread that called the library; it must return, not jump. Its yes holds, in copies of the options
 * too, until this is called again. NULL removes it. */
typedef bool lc_canceller(void *context);
bool lc_options_cancel_on(lc_options *options, lc_canceller *canceller, void *context,
                          lc_error *error);

/* Figures go to `sink` and not to disk. It gets each file that would have been written, such as
 * "a.gp" and then "a.svg"; the bytes are its own only during the call. False is a failed write. */
typedef bool lc_figure_sink(void *context, const char *path, const char *bytes, size_t length);
void lc_options_draw_to(lc_options *options, lc_figure_sink *sink, void *context);

typedef struct {
    const char *name;
    const char *argument; /* such as "N" or "l2|l1"; NULL for a flag */
    const char *initial;  /* the default, or NULL */
    const char *group;
    const char *help;
} lc_option_info;

/* The table of options, for help texts; NULL past its end. */
const lc_option_info *lc_option_at(size_t index);

/* ---- Handles ---- */

typedef struct lc_data lc_data;
typedef struct lc_model lc_model;

/* ---- Fitting ---- */

/* `model` is "lsq", "logistic", "svm", "perceptron", "lda" or "probit". `options` may be NULL. */
lc_model *lc_fit(const char *model, const lc_data *data, const lc_options *options,
                 lc_error *error);
void lc_model_free(lc_model *model);

/* Fits the same kind of model, starting from the weights of `earlier`, to data with its features
 * and classes. The options are given anew. That saves work with a smooth loss, but not with the
 * hinge. A model that has no such start is fitted afresh. */
lc_model *lc_fit_from(const lc_model *earlier, const lc_data *data, const lc_options *options,
                      lc_error *error);

/* The names of the models, and of each one's solvers; NULL past the end. */
const char *lc_model_name_at(size_t index);
const char *lc_solver_name_at(const char *model, size_t index);

/* False for an option that only other models take, such as "C" for "lda". */
bool lc_model_takes(const char *model, const char *option);

/* ---- Data ---- */

/* Reads a table, a LIBSVM file or an IDX file, gzipped or not, to train on. */
lc_data *lc_data_read(const char *path, const lc_options *options, lc_error *error);

/* Reads rows to predict or test on, encoded as the model's training data were. The class column
 * may be absent. The labels of an IDX file come from `label_path`, which may be NULL. */
lc_data *lc_data_read_for(const lc_model *model, const char *path, const char *label_path,
                          const lc_options *options, lc_error *error);

/* The same before there is a model: encoded as `training` is. */
lc_data *lc_data_read_like(const lc_data *training, const char *path, const char *label_path,
                           const lc_options *options, lc_error *error);

/* Copies `rows` × `features` values, row by row. `labels` and `weights` may be NULL. */
lc_data *lc_data_from_dense(size_t rows, size_t features, const double *values,
                            const double *labels, const double *weights, lc_error *error);

/* The same from compressed sparse rows: row i is entries row_start[i] to row_start[i + 1] − 1. */
lc_data *lc_data_from_sparse(size_t rows, size_t features, const size_t *row_start,
                             const size_t *columns, const double *values, const double *labels,
                             const double *weights, lc_error *error);

/* A view reads the caller's arrays where they lie, if their form allows. They must then outlive it
 * unchanged; the library never writes to them. The solvers work on rows, so only these forms do:
 *
 *     dense by rows (C's order)                       `values`
 *     sparse by rows (CSR), each row's indices rising `values`, and `indices` of 4 bytes
 *
 * The rest is converted once, into a copy: dense by columns (Fortran's and R's order), sparse by
 * columns (CSC), unsorted rows, and `starts`. lc_data_uses tells whether an array is still needed.
 * `starts` and `indices` are both int32_t or both int64_t, as `index_bytes` says. An entry may not
 * come twice. A view has no labels until they are set. */
typedef enum { LC_BY_ROWS, LC_BY_COLUMNS } lc_order;
lc_data *lc_data_view_dense(size_t rows, size_t features, const double *values, lc_order order,
                            lc_error *error);
lc_data *lc_data_view_sparse(size_t rows, size_t features, const void *starts, const void *indices,
                             size_t index_bytes, const double *values, lc_order order,
                             lc_error *error);
bool lc_data_uses(const lc_data *data, const void *array);

/* These copy a value for each row. Numbers or texts are sorted into classes as a file's labels
 * are; `codes` count from 0 in `count` classes, in the caller's own order. Texts are UTF-8. NULL
 * takes numeric labels, or weights, away. */
bool lc_data_set_labels(lc_data *data, const double *labels, lc_error *error);
bool lc_data_set_text_labels(lc_data *data, const char *const *labels, lc_error *error);
bool lc_data_set_classes(lc_data *data, const int *codes, const char *const *names, size_t count,
                         lc_error *error);
bool lc_data_set_weights(lc_data *data, const double *weights, lc_error *error);

/* Names the `count` columns that the features came from, and the class column unless `label` is
 * NULL, so that a model can read a file by name. A numeric column has the level count 0, and is one
 * feature. The caller has made a text column into a 0/1 feature for each level after its first, as
 * R does; `levels` lists them all, column after column. With no text columns, both may be NULL. */
bool lc_data_set_columns(lc_data *data, size_t count, const char *const *names,
                         const size_t *level_counts, const char *const *levels, const char *label,
                         lc_error *error);

/* The generators' names, and a line about each; NULL past the end. */
const char *lc_generator_name_at(size_t index);
const char *lc_generator_summary_at(size_t index);

/* The same options and seed give the same rows; another seed draws from the same distribution. */
lc_data *lc_data_generate(const char *generator, const lc_options *options, lc_error *error);

/* The least error rate that any classifier can have on that distribution, by Monte Carlo. */
bool lc_generator_bayes_error(const char *generator, const lc_options *options, double *rate,
                              double *standard_error, lc_error *error);

/* Writes the features and classes as CSV, or as LIBSVM where the option "format" says so. */
bool lc_data_write(const lc_data *data, const char *path, const lc_options *options,
                   lc_error *error);

/* Makes two new data sets, as the options holdout and seed say. Groups stay together, and the
 * levels and fills are those of the training rows. */
bool lc_data_hold_out(const lc_data *data, const lc_options *options, lc_data **train,
                      lc_data **test, lc_error *error);
void lc_data_free(lc_data *data);

size_t lc_data_rows(const lc_data *data);
size_t lc_data_features(const lc_data *data);
bool lc_data_has_labels(const lc_data *data);
size_t lc_data_classes(const lc_data *data);

/* NULL past the end, and for features that are only numbered. */
const char *lc_data_class_name(const lc_data *data, size_t index);
const char *lc_data_feature_name(const lc_data *data, size_t index);

/* Copies a row's features to `values`, unless that is NULL. Returns its class, or −1 for none. */
int lc_data_row(const lc_data *data, size_t row, double *values);

/* ---- Models. A number that does not exist is NaN; strings and arrays belong to the model. ---- */

const char *lc_model_name(const lc_model *model); /* as given to lc_fit */
lc_status lc_model_status(const lc_model *model);
const char *lc_model_solver(const lc_model *model);
size_t lc_model_iterations(const lc_model *model);
double lc_model_objective(const lc_model *model);
double lc_model_gap(const lc_model *model);

size_t lc_model_features(const lc_model *model);
size_t lc_model_classes(const lc_model *model);
const char *lc_model_class_name(const lc_model *model, size_t index); /* NULL past the end */

/* As for data. A column is as in lc_data_set_columns; `level_count` and `levels` may be NULL. */
const char *lc_model_feature_name(const lc_model *model, size_t index);
const char *lc_model_column(const lc_model *model, size_t index, size_t *level_count,
                            const char *const **levels);

/* An option in force at the fit, as its provenance has it; NULL for one left at its default. */
const char *lc_model_option(const lc_model *model, const char *name);

/* One score for two classes, else one a class or a pair; none where the fit was infeasible. */
size_t lc_model_scores(const lc_model *model);

/* In the data's own units. Past the last score, NaN and NULL. A model that is not linear has no
 * weights, and one with a basis has a weight for each of the report's `features`. */
double lc_model_bias(const lc_model *model, size_t score);
const double *lc_model_weights(const lc_model *model, size_t score);

/* The weights belong to the features or, with the option basis, to its functions. */
size_t lc_model_weight_count(const lc_model *model);
const char *lc_model_weight_name(const lc_model *model, size_t index);

/* With the option inference: one for the bias, then one for each weight. Otherwise NULL. */
const double *lc_model_std_errors(const lc_model *model);

/* Why the status is LC_LIMIT, as a phrase; or NULL. */
const char *lc_model_reason(const lc_model *model);

/* The certificate of an infeasible fit: the number of training rows whose weighted means are one
 * point in both classes. `rows` and `weights` may be NULL. */
size_t lc_model_conflict(const lc_model *model, const size_t **rows, const double **weights);

/* Of an SVM: 1/‖w‖ and, unless it was loaded, the number of training rows with a multiplier
 * above 0. `rows` and `multipliers` may be NULL. */
double lc_model_margin(const lc_model *model, size_t score);
size_t lc_model_support(const lc_model *model, size_t score, const size_t **rows,
                        const double **multipliers);

/* ---- Predicting: `data` has the model's features, in order, as lc_data_read_for gives ---- */

/* For each row, in turn: its class's index; lc_model_scores scores; lc_model_classes
 * probabilities, which the SVM, the perceptron and least squares lack, and not one-vs-one. */
bool lc_predict(const lc_model *model, const lc_data *data, size_t *classes, lc_error *error);
bool lc_predict_scores(const lc_model *model, const lc_data *data, double *scores, lc_error *error);
bool lc_predict_probabilities(const lc_model *model, const lc_data *data, double *probabilities,
                              lc_error *error);
bool lc_model_has_probabilities(const lc_model *model);

/* Of two classes, the last is predicted where its probability (or, lacking one, the score) is at
 * least the threshold. NaN is none: the score 0. Setting it needs no new fit and reads no rows. */
bool lc_model_set_threshold(lc_model *model, double threshold, lc_error *error);
double lc_model_threshold(const lc_model *model);

/* The score from which on the last of two classes is predicted: −∞ at the probability 0. */
double lc_model_boundary(const lc_model *model);

/* ---- Evaluating on labelled rows, by their counts if any. Classes are the model's indices. ----
 */

typedef struct lc_metrics lc_metrics;

lc_metrics *lc_model_evaluate(const lc_model *model, const lc_data *data, lc_error *error);
void lc_metrics_free(lc_metrics *metrics);

size_t lc_metrics_errors(const lc_metrics *metrics);
double lc_metrics_accuracy(const lc_metrics *metrics);
double lc_metrics_balanced_accuracy(const lc_metrics *metrics);
double lc_metrics_log_loss(const lc_metrics *metrics);
double lc_metrics_auc(const lc_metrics *metrics);
size_t lc_metrics_confusion(const lc_metrics *metrics, size_t actual, size_t predicted);
double lc_metrics_precision(const lc_metrics *metrics, size_t index);
double lc_metrics_recall(const lc_metrics *metrics, size_t index);
double lc_metrics_f1(const lc_metrics *metrics, size_t index);

/* ---- Model files and reports. Release a text by free(). ---- */

/* JSON, which every later release will read. A loaded model has no report. */
bool lc_model_save(const lc_model *model, const char *path, lc_error *error);
lc_model *lc_model_load(const char *path, lc_error *error);

/* The same file in memory. */
char *lc_model_to_text(const lc_model *model, lc_error *error);
lc_model *lc_model_from_text(const char *text, lc_error *error);

/* For a paper, as LaTeX or Markdown by the path's ending: the coefficients or, of a model that has
 * none, the evaluation on `data`. lc_table_check refuses any other ending, before a long fit. */
bool lc_model_write_table(const lc_model *model, const lc_data *data, const char *path,
                          lc_error *error);
bool lc_table_check(const char *path, lc_error *error);

/* The report of a fit, evaluated on the data that it was fitted to and on `test`, or NULL. */
char *lc_model_text(const lc_model *model, const lc_data *train, const lc_data *test,
                    lc_error *error);
char *lc_model_json(const lc_model *model, const lc_data *train, const lc_data *test,
                    lc_error *error);

/* CSV with a line for each iteration of a fit that had the option keep-trace. */
bool lc_model_write_trace(const lc_model *model, const lc_data *train, const char *path,
                          lc_error *error);

/* The same steps as a table to read, for two classes: with each update's row and score for the
 * perceptron, and with the multipliers for a small SVM. */
char *lc_model_steps_text(const lc_model *model, const lc_data *train, lc_error *error);

/* Each row's class and, where `columns` has these bits, its scores and probabilities. The JSON
 * holds the evaluation, and the rows only where they have no labels or `columns` is not 0. */
enum { LC_WITH_SCORES = 1, LC_WITH_PROBABILITIES = 2 };
char *lc_predictions_csv(const lc_model *model, const lc_data *data, unsigned columns,
                         lc_error *error);
char *lc_predictions_json(const lc_model *model, const lc_data *data, unsigned columns,
                          lc_error *error);

/* The evaluation alone, for reading. */
char *lc_predictions_text(const lc_model *model, const lc_data *data, lc_error *error);

/* Writes a text whole or not at all, as every file of the library is written. */
bool lc_write_text(const char *text, const char *path, lc_error *error);

/* ---- Any report's values, by the keys of its JSON ---- */

typedef struct lc_value lc_value;
typedef enum {
    LC_VALUE_NULL,
    LC_VALUE_BOOLEAN,
    LC_VALUE_INTEGER,
    LC_VALUE_REAL,
    LC_VALUE_STRING,
    LC_VALUE_ARRAY,
    LC_VALUE_OBJECT
} lc_value_type;

/* From the text of any lc_*_json, with every digit. Where that is NULL, so is this, and `error`
 * is left alone. The root owns all its values. */
lc_value *lc_value_parse(const char *json, lc_error *error);
void lc_value_free(lc_value *root);

/* Calls can be chained: what is absent or of another type gives NULL, NaN or 0, and all take NULL.
 */
lc_value_type lc_value_type_of(const lc_value *value);
const lc_value *lc_value_get(const lc_value *object, const char *key);
const char *lc_value_key(const lc_value *object, size_t index);
const lc_value *lc_value_at(const lc_value *array, size_t index);
size_t lc_value_size(const lc_value *value);   /* of an array or an object */
double lc_value_number(const lc_value *value); /* a boolean is 0 or 1 */
const char *lc_value_string(const lc_value *value);

/* ---- Quadratic programs ---- */

/* min ½ x'Qx + c'x + constant, subject to A x ≤ b, Aeq x = beq and lb ≤ x ≤ ub,
 * with Q symmetric and positive semidefinite. */
typedef struct lc_qp lc_qp;
typedef struct lc_qp_result lc_qp_result;

/* Matrices are stored row by row. What a problem lacks is 0 or NULL; so is Q in a linear program.
 * An infinite bound or b is no limit. */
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

/* The solution; the best point after a limit; where the ray starts; or NULL if infeasible. */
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

/* ---- Figures: the path's ending picks the format, and the script is written beside it ---- */

/* The usual picture of a model on its training data, whatever its status. */
bool lc_plot_fit(const lc_model *model, const lc_data *data, const char *path,
                 const lc_options *options, lc_error *error);

/* One panel or curve of a figure. `data` has the model's features, as for lc_predict. */
typedef struct {
    const lc_model *model; /* NULL for a kind that needs none */
    const lc_data *data;   /* likewise */
    const char *label;     /* or NULL */
} lc_plot_item;

/* `kind` is a name from lc_plot_kind_at, such as "boundary", "boundaries" or "roc". */
bool lc_plot(const char *kind, const lc_plot_item *items, size_t count, const char *path,
             const lc_options *options, lc_error *error);

/* Panels of several kinds in one figure. A part's options, which may be NULL, give its ranges,
 * labels and layers; the figure's give the title, the size and the style. */
typedef struct {
    const char *kind;
    const lc_plot_item *items;
    size_t count;
    const lc_options *options;
} lc_plot_part;
bool lc_plot_parts(const lc_plot_part *parts, size_t count, const char *path,
                   const lc_options *options, lc_error *error);

typedef struct {
    const char *name;
    const char *summary;
    bool needs_model, needs_data;
    bool needs_trace;        /* the model is fitted with the option keep-trace */
    bool single;             /* it takes one item */
    const char *usual_model; /* or NULL */
} lc_plot_kind;

/* NULL past the end. */
const lc_plot_kind *lc_plot_kind_at(size_t index);

/* Refuses a path or a figure option that no plot would accept: worth asking before a long fit. */
bool lc_plot_check(const char *path, const lc_options *options, lc_error *error);

/* ---- Sweeps: a model scored at every point of the option grid ---- */

typedef struct lc_sweep lc_sweep;

/* `models` is a name, or several with commas between. Scores come from `test`, or from folds where
 * that is NULL. The data must outlive the sweep. Nothing is fitted until lc_sweep_run. */
lc_sweep *lc_sweep_new(const char *models, const lc_data *data, const lc_data *test,
                       const lc_options *options, lc_error *error);

/* The same on a generator, which draws anew for each repeat. */
lc_sweep *lc_sweep_new_generated(const char *models, const char *generator, const lc_data *test,
                                 const lc_options *options, lc_error *error);

/* Called as points finish, one call at a time, from any thread. False ends the sweep. */
typedef bool lc_sweep_saver(void *context, const lc_sweep *sweep, lc_error *error);

/* Scores the points of this shard that are not finished yet. `save` may be NULL. After a failure or
 * an interruption the sweep still holds its finished points. */
bool lc_sweep_run(lc_sweep *sweep, lc_sweep_saver *save, void *context, lc_error *error);

/* Takes the finished points from a CSV file, if the same data and options made them. */
bool lc_sweep_resume(lc_sweep *sweep, const char *path, lc_error *error);

/* Joins stored shards, or reads one whole stored sweep. Fails where a point is missing. */
lc_sweep *lc_sweep_merge(const char *const *paths, size_t count, const lc_options *options,
                         lc_error *error);

size_t lc_sweep_finished(const lc_sweep *sweep);

/* False where no finished point has a score. `error` then holds the first point's reason, and
 * `status` is LC_INFEASIBLE if that point has no solution. */
bool lc_sweep_has_scores(const lc_sweep *sweep, lc_status *status, lc_error *error);

/* Fits all the rows at the "best" or the "one-se" point. Not for a merged sweep: it has no data. */
lc_model *lc_sweep_refit(const lc_sweep *sweep, const char *choice, lc_error *error);

/* Release the texts by free(). */
char *lc_sweep_text(const lc_sweep *sweep, lc_error *error);
char *lc_sweep_json(const lc_sweep *sweep, lc_error *error);
bool lc_sweep_write(const lc_sweep *sweep, const char *csv_path, lc_error *error);

/* A row for each point and split; needs the option keep-splits. */
bool lc_sweep_write_splits(const lc_sweep *sweep, const char *csv_path, lc_error *error);

/* Both fit again, at the best point: each row's out-of-fold prediction; the weights at each C. */
bool lc_sweep_write_predictions(const lc_sweep *sweep, const char *csv_path, lc_error *error);
bool lc_sweep_write_path(const lc_sweep *sweep, const char *csv_path, lc_error *error);
bool lc_sweep_write_table(const lc_sweep *sweep, const char *path, lc_error *error);

/* `kind` is "curve", "error", "heat", "path", "margin", or NULL for the one that suits. */
bool lc_plot_sweep(const lc_sweep *sweep, const char *kind, const char *path,
                   const lc_options *options, lc_error *error);

void lc_sweep_free(lc_sweep *sweep);

/* ---- Comparisons: the solvers of one model, or several models ---- */

typedef struct lc_comparison lc_comparison;

/* `models` is as for a sweep. With the option keep-trace, the solvers' paths can be plotted. */
lc_comparison *lc_comparison_new(const char *models, const lc_options *options, lc_error *error);

/* Enters another program's iterates, from a CSV file with the columns of lc_model_write_trace.
 * The comparison is then run on one data set. */
bool lc_comparison_add_trace(lc_comparison *comparison, const char *name, const char *path,
                             lc_error *error);

/* Runs every contestant on `data`, which must outlive the comparison. `test` may be NULL. */
bool lc_comparison_run(lc_comparison *comparison, const lc_data *data, const lc_data *test,
                       lc_error *error);

/* The worst outcome among the problems themselves, however each solver fared. */
lc_status lc_comparison_status(const lc_comparison *comparison);

char *lc_comparison_text(const lc_comparison *comparison, lc_error *error);
char *lc_comparison_json(const lc_comparison *comparison, lc_error *error);
bool lc_comparison_write(const lc_comparison *comparison, const char *csv_path, lc_error *error);
bool lc_comparison_write_table(const lc_comparison *comparison, const char *path, lc_error *error);

/* `kind` is "convergence", "paths", "profile", "boundaries", or NULL for the one that suits. */
bool lc_plot_comparison(const lc_comparison *comparison, const char *kind, const char *path,
                        const lc_options *options, lc_error *error);

void lc_comparison_free(lc_comparison *comparison);

/* ---- Judging anyone's weights against the certified optimum ---- */

typedef struct lc_judgement lc_judgement;

/* `solution` is a list "b,w1,…", or the path of a CSV file, a model file or a LIBLINEAR model.
 * The data must outlive the judgement. */
lc_judgement *lc_judge(const char *model, const lc_data *data, const char *solution,
                       const lc_options *options, lc_error *error);

/* The same for `count` numbers: the bias and the weights of each score in turn. */
lc_judgement *lc_judge_weights(const char *model, const lc_data *data, const double *theta,
                               size_t count, const lc_options *options, lc_error *error);
void lc_judgement_free(lc_judgement *judgement);

/* LC_OPTIMAL within the option tol; LC_INFEASIBLE where no answer exists; otherwise LC_LIMIT. */
lc_status lc_judgement_status(const lc_judgement *judgement);
double lc_judgement_objective(const lc_judgement *judgement);

/* NaN where no optimum is certified. */
double lc_judgement_optimum(const lc_judgement *judgement);
double lc_judgement_suboptimality(const lc_judgement *judgement);

char *lc_judgement_text(const lc_judgement *judgement, lc_error *error);
char *lc_judgement_json(const lc_judgement *judgement, lc_error *error);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
