/* The coefficient path. The features that weigh most along it are named; the rest are grey. */
#include <gsl/gsl_sort_double.h>
#include <math.h>

#include "figure/study.h"
#include "study/path.h"

enum { MOST_NAMED = 10, MOST_DRAWN = 100, MOST_SCORES = 12 };

/* By each feature's share of the weight, summed along the path, so that early entrants count. */
static size_t *rank_features(lc_figure *figure, const lc_path *path, size_t count) {
    const size_t d = lc_model_terms(path->model)->feature_count,
                 size = path->model->score_count * d;
    double *share = LC_NEW(&figure->pool, double, d);
    size_t *ranked = LC_NEW(&figure->pool, size_t, count);
    if (!share || !ranked)
        return NULL;
    for (const double *w = path->weights; w < path->weights + path->length * size; w += size) {
        double total = 0;
        for (size_t i = 0; i < size; i++)
            total += fabs(w[i]);
        for (size_t i = 0; total > 0 && i < size; i++)
            share[i % d] += fabs(w[i]) / total;
    }
    gsl_sort_largest_index(ranked, count, share, 1, d);
    return ranked;
}

static void add_feature(lc_panel *panel, const lc_path *path, size_t score, size_t feature,
                        lc_style style) {
    const size_t d = lc_model_terms(path->model)->feature_count,
                 size = path->model->score_count * d;
    lc_series *line = lc_panel_series(panel, style);
    for (size_t step = 0; step < path->length; step++)
        lc_series_add(line, path->c[step], path->weights[step * size + score * d + feature]);
}

static bool paint(lc_figure *figure, const lc_sweep_view *view, const lc_path *path,
                  lc_error *error) {
    const lc_model *model = path->model;
    if (model->score_count > MOST_SCORES || (model->rule == LC_RULE_OVO && model->score_count > 1))
        return lc_fail(error, LC_ERROR_USAGE,
                       "a coefficient path has a panel for each of at most %d classes, not for "
                       "pairs; choose two classes with --classes",
                       MOST_SCORES);
    const size_t count = lc_min(lc_model_terms(model)->feature_count, MOST_DRAWN);
    const size_t *ranked = rank_features(figure, path, count);
    if (!ranked)
        return lc_fail_memory(error);
    const lc_penalty penalty = lc_penalty_of(&model->settings.fit);
    figure->title = penalty.l1 > 0 ? (penalty.l2 > 0 ? "Elastic-net path" : "Lasso path")
                    : model->type->reports & LC_REPORTS_MARGIN ? "Coefficient path"
                                                               : "Ridge path";
    figure->subtitle = lc_figure_text(figure, "%s; weights from all the rows", figure->subtitle);
    for (size_t score = 0; score < model->score_count; score++) {
        lc_panel *panel = lc_figure_panel(figure, "C", "weight");
        panel->x.log = true;
        if (model->score_count > 1)
            panel->title = lc_figure_text(figure, "%s", model->schema.classes[score]);
        for (size_t rank = MOST_NAMED; rank < count; rank++)
            add_feature(panel, path, score, ranked[rank],
                        (lc_style){LC_LINE, LC_SILVER, .size = 0.5});
        for (size_t rank = 0; rank < lc_min(count, MOST_NAMED); rank++) {
            const char *name = lc_feature_text(lc_model_terms(model), ranked[rank], &figure->pool);
            add_feature(panel, path, score, ranked[rank], lc_style_at(LC_LINE, rank, name));
        }
        lc_view_mark_choices(panel, view);
    }
    return true;
}

bool lc_paint_coefficients(lc_figure *figure, const lc_sweep_view *view, lc_error *error) {
    lc_path path;
    const bool painted = lc_sweep_path(view->sweep, &path, &figure->pool, error) &&
                         paint(figure, view, &path, error);
    lc_model_free(path.model);
    return painted;
}
