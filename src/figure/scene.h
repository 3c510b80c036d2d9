/* A panel of rows, and what a model adds to it. */
#ifndef LC_FIGURE_SCENE_H
#define LC_FIGURE_SCENE_H

#include "figure/geometry.h"
#include "figure/relief.h"
#include "figure/truth.h"

typedef struct {
    lc_view view;
    lc_panel *panel;
    double point_size; /* smaller in a crowd */
    bool without_marks, without_regions;
    lc_truth *truth; /* or NULL */

    /* Each is NULL where there is no model; all but the first also until it is drawn. */
    const lc_model *model;
    const double *scores; /* by row */
    lc_relief *relief;    /* NULL also where the plane does not decide the class */
    lc_series *margin[2];

    const char **row_texts; /* what layers will write beside each row; or NULL */
    const char *remark;     /* what they add to the caption; or NULL */
} lc_scene;

/* Adds a panel with the rows of `scene->view`, a colour and a shape for each class. */
void lc_scene_open(lc_figure *figure, lc_scene *scene);

/* Chooses the item's view, as lc_view_choose does, and opens it. */
bool lc_scene_of(lc_figure *figure, const lc_plot_item *item, bool project, lc_scene *scene,
                 lc_error *error);

/* The same for a kind that needs two classes and two features. */
bool lc_scene_of_plane(lc_figure *figure, const lc_plot_item *item, lc_scene *scene,
                       lc_error *error);

/* Adds a phrase to the scene's remark. */
void lc_scene_remark(lc_scene *scene, const char *phrase);

/* A series for marking rows, in a size that suits the scene's points. */
lc_series *lc_scene_marks(const lc_scene *scene, lc_style style);
void lc_scene_mark(const lc_scene *scene, lc_series *marks, size_t row);

/* Regions and borders, the lines of an SVM's margin, and marks on the rows that matter. For an
 * infeasible model, the rows that conflict. Returns a line about it all, or NULL after an error. */
const char *lc_scene_draw_model(lc_scene *scene, const lc_model *model, lc_error *error);

/* Only the regions, borders and margin, where the plane can show them. False after an error. */
bool lc_scene_draw_regions(lc_scene *scene, const lc_model *model, lc_error *error);
bool lc_has_margin(const lc_model *model);

/* 1 − t y for a row of a two-class model that is drawn: 0 on the margin but for rounding, and NaN
 * for a row of another class. */
double lc_scene_shortfall(const lc_scene *scene, size_t row);

void lc_scene_draw_means(const lc_scene *scene);

/* The mean of one class's rows of `set`, weighted by its values; `set` is NULL for all rows. */
lc_point lc_scene_mean(const lc_scene *scene, const lc_row_set *set, int class);

/* The hull of the same rows, or of all the others. */
void lc_scene_draw_hull(const lc_scene *scene, const lc_row_set *set, int class, bool others);

/* Says so in the figure's subtitle where only a sample is drawn. */
void lc_scene_admit_sample(const lc_scene *scene);

#endif
