#include "study/shortcut.h"

#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "classifier/fitter.h"
#include "data/encoding.h"
#include "fit/left_out.h"
#include "model/predict.h"
#include "study/shares.h"

/* A score this near a tie could fall either way by rounding, so its own fit decides. */
static const double NEAR_TIE = 1e-8;

typedef struct lc_shortcut {
    lc_model *fitted; /* NULL where an earlier place owns the fit */
    lc_model model;   /* a view of that fit, with this place's threshold */
    lc_left_out left; /* with no rows where there is no shortcut */
    lc_fit_record whole;
    bool one_class;    /* is predicted for all the rows, */
    double safe_shift; /* and a shift up to this cannot change whether that is so */
} shortcut;

bool lc_may_take_shortcuts(const lc_sweep *sweep) {
    const lc_sweep_plan *plan = sweep->plan;
    return plan->leave_one_out && plan->repeats == 1 && !plan->options->study.train_score;
}

/* Options not named here may learn from the rows, as a basis does, or stop a fit short. */
static bool is_harmless(const char *name) {
    return lc_is_among(name,
                       "C|penalty|l1-ratio|loss|multiclass|scale|class-weight|threshold|tol|seed");
}

/* An l1 penalty may have many optima, so that no formula can say which a fit would find. */
static bool poses_one_problem(const lc_setup *setup) {
    const lc_fit_options *fit = &setup->options->fit;
    const lc_option_info *info;
    for (size_t i = 0; (info = lc_option_at(i)); i++)
        if (lc_option_shapes_fit(info) && !is_harmless(info->name) &&
            !lc_option_is_default(setup->options, lc_option_find(info->name)))
            return false;
    const lc_penalty penalty = lc_penalty_of(fit);
    const bool has_units = penalty.l2 > 0 || setup->type->reports & LC_REPORTS_MARGIN;
    const bool learns_scale =
        strcmp(fit->scale, "standard") == 0 || strcmp(fit->scale, "minmax") == 0;
    return penalty.l1 == 0 && !(learns_scale && has_units) && !setup->data->filled_count &&
           !(fit->class_weight && strcmp(fit->class_weight, "balanced") == 0);
}

/* How far every score must move to change the predicted class, at least. */
static double lead_of(const lc_model *model, const double *scores) {
    const size_t top = lc_class_of_scores(model, scores);
    const bool signs = model->rule == LC_RULE_SIGN || model->rule == LC_RULE_OVO;
    double lead = INFINITY;
    for (size_t k = 0; k < model->score_count; k++)
        if (signs || k != top)
            lead = fmin(lead,
                        signs ? fabs(scores[k] - model->boundary) : (scores[top] - scores[k]) / 2);
    return lead;
}

/* Several classes stay predicted while two keep a row each; one class, while it keeps them all. */
static bool find_safe_shift(shortcut *s, const double *scores, size_t rows) {
    const lc_model *model = &s->model;
    lc_pool pool = {0};
    double *firmest = LC_NEW(&pool, double, model->schema.class_count), weakest = INFINITY;
    if (!firmest)
        return false;
    s->one_class = true;
    const size_t first = lc_class_of_scores(model, scores);
    for (size_t row = 0; row < rows; row++) {
        const double *y = scores + row * model->score_count;
        const double hold = lead_of(model, y) / s->left.rows[row].reach;
        const size_t k = lc_class_of_scores(model, y);
        s->one_class &= k == first;
        firmest[k] = fmax(firmest[k], hold);
        weakest = fmin(weakest, hold);
    }
    double best = 0, second = 0;
    for (size_t k = 0; k < model->schema.class_count; k++) {
        second = fmax(second, fmin(best, firmest[k]));
        best = fmax(best, firmest[k]);
    }
    s->safe_shift = s->one_class ? weakest : second;
    lc_pool_free(&pool);
    return true;
}

/* Without a row that alone has some level, a text column is encoded in another way. */
static bool *find_own_levels(const lc_data *data, lc_pool *pool) {
    const lc_schema *schema = &data->schema;
    bool *own = LC_NEW(pool, bool, data->x.rows), has_text = false;
    size_t **counts = LC_NEW(pool, size_t *, schema->column_count);
    for (size_t j = 0; counts && j < schema->column_count; j++) {
        const size_t levels = schema->columns[j].level_count;
        counts[j] = levels ? LC_NEW(pool, size_t, levels) : NULL;
        has_text |= levels > 0;
    }
    if (!has_text)
        return own;
    lc_matrix cells;
    double *row = LC_NEW(pool, double, schema->column_count);
    if (!own || !row || pool->failed || !lc_decode(data, NULL, data->x.rows, &cells, pool))
        return NULL;
    lc_count_levels(&cells, NULL, cells.rows, counts);
    for (size_t i = 0; i < cells.rows; i++) {
        lc_matrix_row(&cells, i, row);
        for (size_t j = 0; j < schema->column_count; j++)
            own[i] |= counts[j] && counts[j][(size_t)row[j]] == 1;
    }
    return own;
}

/* What all the places of a path share. */
typedef struct {
    lc_fitter *fitter;
    lc_training training;
    const bool *has_own_level;
    const double *scores; /* of the last fit */
} workshop;

static bool fit_all_rows(lc_shortcuts *all, workshop *w, shortcut *s) {
    const lc_setup *setup = &all->setup;
    const lc_data *data = setup->data;
    const size_t rows = data->x.rows;
    const double began = lc_clock();
    const lc_model *model = s->fitted = lc_fitter_fit(w->fitter, setup->options, NULL);
    if (!model || model->status != LC_OPTIMAL ||
        !(w->scores = lc_score_rows(model, data, NULL, 0, &all->pool, NULL)))
        return false;
    s->model = *model;
    s->whole = lc_record_blank();
    s->left = (lc_left_out){
        LC_NEW(&all->pool, lc_row_left_out, rows),
        lc_pool_copy(&all->pool, w->scores, rows * model->score_count, sizeof(double))};
    if (all->pool.failed)
        return false;
    for (size_t row = 0; row < rows; row++)
        s->left.rows[row] = (lc_row_left_out){.objective = model->objective, .reach = 1};
    if (!model->type->leave_out(&w->training, setup->options, model, &s->left) ||
        !lc_record_describe(&s->whole, model, rows, NULL))
        return false;
    for (size_t row = 0; row < rows; row++)
        s->left.rows[row].known &= !w->has_own_level[row];
    s->whole.value[LC_SWEEP_ITERATIONS] /= (double)rows;
    s->whole.value[LC_SWEEP_SECONDS] = (lc_clock() - began) / (double)rows;
    return true;
}

static bool open_workshop(lc_shortcuts *all, const lc_sweep *sweep, workshop *w) {
    const size_t point = sweep->plan->order[all->first];
    lc_setup *setup = &all->setup;
    lc_pool *pool = &all->pool;
    if (!lc_starts_warm(sweep, point) || !lc_setup_make(setup, sweep, point, 0, NULL) ||
        !setup->type->leave_out || !poses_one_problem(setup))
        return false;
    const lc_data *data = setup->data;
    const size_t rows = data->x.rows;
    setup->options->fit.threads = 1; /* as in the splits, so that threads change no bit */
    const lc_dealing dealing = {NULL, 0, rows, NAN, setup->options->fit.seed};
    const size_t *fold_of = lc_deal(data, dealing, pool, NULL);
    all->row_of_split = LC_NEW(pool, size_t, rows);
    w->has_own_level = find_own_levels(data, pool);
    if (!fold_of || !w->has_own_level || pool->failed)
        return false;
    for (size_t row = 0; row < rows; row++)
        all->row_of_split[fold_of[row]] = row;
    w->fitter = lc_fitter_new(setup->type, data, NULL, 0, setup->options, NULL);
    return w->fitter && lc_training_prepare(&w->training, setup->type, data, NULL, 0,
                                            &setup->options->fit, pool, NULL);
}

void lc_shortcuts_make(lc_shortcuts *all, const lc_sweep *sweep, size_t first, size_t end) {
    *all = (lc_shortcuts){.first = first, .end = end};
    workshop w = {0};
    if (open_workshop(all, sweep, &w))
        all->at = LC_NEW(&all->pool, shortcut, end - first);
    for (size_t place = first; all->at && place < end; place++) {
        shortcut *s = &all->at[place - first];
        lc_setup_move(&all->setup, sweep, sweep->plan->order[place]);
        const bool same_fit = place > first && place % sweep->plan->thresholds && s[-1].left.rows;
        if (same_fit) {
            *s = s[-1];
            s->fitted = NULL;
            s->whole.value[LC_SWEEP_SECONDS] = 0;
        }
        if (!(same_fit || fit_all_rows(all, &w, s)) ||
            !lc_model_set_threshold(&s->model, all->setup.options->fit.threshold, NULL) ||
            !find_safe_shift(s, w.scores, all->setup.data->x.rows))
            s->left.rows = NULL;
    }
    lc_fitter_free(w.fitter);
}

void lc_shortcuts_free(lc_shortcuts *all) {
    for (size_t i = 0; all->at && i < all->end - all->first; i++)
        lc_model_free(all->at[i].fitted);
    lc_setup_free(&all->setup);
    lc_pool_free(&all->pool);
    *all = (lc_shortcuts){0};
}

const double *lc_shortcut_scores(const lc_shortcuts *all, size_t place, size_t split,
                                 const lc_model **model) {
    const shortcut *s = all->at ? &all->at[place - all->first] : NULL;
    if (!s || !s->left.rows)
        return NULL;
    const size_t row = all->row_of_split[split];
    const lc_row_left_out *left = &s->left.rows[row];
    const double *scores = s->left.scores + row * s->model.score_count;
    *model = &s->model;
    return left->known && left->shift <= s->safe_shift && lead_of(*model, scores) > NEAR_TIE
               ? scores
               : NULL;
}

void lc_shortcut_record(const lc_shortcuts *all, const lc_sweep *sweep, size_t place, size_t split,
                        lc_fit_record *record, lc_error *why) {
    const shortcut *s = &all->at[place - all->first];
    const size_t row = all->row_of_split[split];
    *record = s->whole;
    record->value[LC_SWEEP_OBJECTIVE] = s->left.rows[row].objective;
    record->value[LC_SWEEP_NONZERO] -= (double)s->left.rows[row].zeroed;
    record->value[LC_SWEEP_ONE_CLASS] = s->one_class;
    lc_pool pool = {0};
    lc_metrics metrics;
    if (lc_measure_scores(&s->model, all->setup.data, &row, 1,
                          s->left.scores + row * s->model.score_count, &metrics, &pool, why) &&
        lc_record_score(record, sweep, &metrics, why))
        record->outcome = LC_OPTIMAL;
    lc_pool_free(&pool);
}
