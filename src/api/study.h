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

/* `kind` is "curve", "error", "heat", "path", "margin", or NULL for the one that suits. */
bool lc_plot_sweep(const lc_sweep *sweep, const char *kind, const char *path,
                   const lc_options *options, lc_error *error);

void lc_sweep_free(lc_sweep *sweep);

/* ---- Comparisons: the solvers of one model, or several models ---- */

typedef struct lc_comparison lc_comparison;

/* `models` is as for a sweep. With the option keep-trace, the solvers' paths can be plotted. */
lc_comparison *lc_comparison_new(const char *models, const lc_options *options, lc_error *error);

/* Runs every contestant on `data`, which must outlive the comparison. `test` may be NULL. */
bool lc_comparison_run(lc_comparison *comparison, const lc_data *data, const lc_data *test,
                       lc_error *error);

/* The worst outcome among the problems themselves, however each solver fared. */
lc_status lc_comparison_status(const lc_comparison *comparison);

char *lc_comparison_text(const lc_comparison *comparison, lc_error *error);
char *lc_comparison_json(const lc_comparison *comparison, lc_error *error);
bool lc_comparison_write(const lc_comparison *comparison, const char *csv_path, lc_error *error);

/* `kind` is "convergence", "paths", "profile", "boundaries", or NULL for the one that suits. */
bool lc_plot_comparison(const lc_comparison *comparison, const char *kind, const char *path,
                        const lc_options *options, lc_error *error);

void lc_comparison_free(lc_comparison *comparison);
