#include <math.h>
#include <string.h>

#include "figure/kinds.h"

const char *lc_model_title(lc_figure *figure, const lc_model *model) {
    const char *rule = model->rule == LC_RULE_OVO   ? ", one-vs-one"
                       : model->rule == LC_RULE_OVR ? ", one-vs-rest"
                                                    : "";
    if (isnan(model->C))
        return lc_figure_text(figure, "%s%s", model->type->title(model, true), rule);
    return lc_figure_text(figure, "%s%s, C = %g", model->type->title(model, true), rule, model->C);
}

const char *lc_data_title(lc_figure *figure, const lc_data *data) {
    const char *slash = strrchr(data->name, '/'), *name = slash ? slash + 1 : data->name;
    const char *ending = strrchr(name, '.');
    const bool plain = ending && ending > name && strcmp(ending, ".csv") == 0;
    return plain ? lc_figure_text(figure, "%.*s", (int)(ending - name), name) : name;
}

/* Whether all items have one method, or with `wholly` one title. */
static bool models_alike(lc_figure *figure, const lc_plot_item *items, size_t count, bool wholly) {
    for (size_t i = 1; i < count; i++) {
        const lc_model *a = items[0].model, *b = items[i].model;
        if (a && b &&
            (wholly ? strcmp(lc_model_title(figure, a), lc_model_title(figure, b))
                    : strcmp(a->type->title(a, true), b->type->title(b, true))) != 0)
            return false;
    }
    return true;
}

static bool files_alike(const lc_plot_item *items, size_t count) {
    for (size_t i = 1; i < count; i++)
        if (items[0].data && items[i].data && strcmp(items[0].data->name, items[i].data->name) != 0)
            return false;
    return true;
}

const char *lc_item_label(lc_figure *figure, const lc_plot_item *items, size_t count,
                          size_t index) {
    const lc_plot_item *item = &items[index];
    if (item->label)
        return item->label;
    if (!item->model || (count > 1 && models_alike(figure, items, count, true) && item->data))
        return lc_data_title(figure, item->data);
    const char *title = lc_model_title(figure, item->model);
    return files_alike(items, count) || !item->data
               ? title
               : lc_figure_text(figure, "%s: %s", lc_data_title(figure, item->data), title);
}

void lc_caption(lc_panel *panel, const lc_plot_item *items, size_t count, size_t index,
                const char *summary) {
    lc_figure *figure = panel->figure;
    const lc_model *model = items[0].model;
    if (model && models_alike(figure, items, count, true))
        figure->title = lc_model_title(figure, model);
    else if (model && models_alike(figure, items, count, false))
        figure->title = model->type->title(model, true);
    else if (items[0].data && files_alike(items, count))
        figure->title = lc_data_title(figure, items[0].data);
    if (count == 1) {
        figure->subtitle = summary;
        return;
    }
    panel->title = lc_item_label(figure, items, count, index);
    panel->remark = summary;
}
