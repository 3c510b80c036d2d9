#include <math.h>
#include <string.h>

#include "figure/kinds.h"

/* What curves the boundary, after a comma. */
static const char *curvature(lc_figure *figure, const lc_model *model) {
    const lc_expansion *basis = &model->pipeline.expansion;
    const lc_fit_options *own = &model->settings.fit;
    const char *terms =
        basis->degree ? lc_figure_text(figure, ", terms of degree %zu", basis->degree)
        : basis->centres
            ? lc_figure_text(figure, ", %zu Gaussian bumps", basis->outputs.feature_count)
            : "";
    const char *gamma = isnan(own->gamma) ? "" : lc_figure_text(figure, ", γ = %.3g", own->gamma);
    if (own->kernel == LC_KERNEL_POLY && own->degree)
        return lc_figure_text(figure, "%s, kernel of degree %zu%s", terms, own->degree, gamma);
    lc_number_text buffer;
    return own->kernel == LC_KERNEL_NONE
               ? terms
               : lc_figure_text(
                     figure, "%s, %s kernel%s", terms,
                     own->kernel == LC_KERNEL_RBF
                         ? "RBF"
                         : lc_option_text(&model->settings, lc_option_find("kernel"), &buffer),
                     gamma);
}

const char *lc_model_title(lc_figure *figure, const lc_model *model) {
    const char *rule = model->rule == LC_RULE_OVO   ? ", one-vs-one"
                       : model->rule == LC_RULE_OVR ? ", one-vs-rest"
                                                    : "";
    const char *title = lc_figure_text(figure, "%s%s%s", model->type->title(model, true),
                                       curvature(figure, model), rule);
    return isnan(model->C) ? title : lc_figure_text(figure, "%s, C = %g", title, model->C);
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
