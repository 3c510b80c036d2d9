/* The rows and the weights of a kernel predictor. */
#include "model/kernel.h"
#include "report/report.h"
#include "report/section.h"

static bool applies(const lc_model *model) {
    return lc_as_kernel(model->predictor);
}

static json_t *weights_json(const lc_model *model, const lc_data *train) {
    const lc_kernel_predictor *p = lc_as_kernel(model->predictor);
    const size_t count = p->vectors.rows, scores = model->score_count;
    return json_pack("{so so}", "support_rows", lc_json_row_numbers(train, p->rows, count),
                     "dual_weights",
                     scores == 1 ? lc_json_numbers(p->weights, count)
                                 : lc_json_rows(p->weights, scores, count, count));
}

static void write_kernel(lc_text *text, const lc_model *model, const lc_data *train) {
    (void)train;
    const lc_kernel_predictor *p = lc_as_kernel(model->predictor);
    const lc_kernel *kernel = &p->kernel;
    lc_text_printf(text,
                   "\nScores b + sum of beta k(x, z) over %zu rows z; --json has each beta\n"
                   "  k(x, z)     ",
                   p->vectors.rows);
    if (kernel->kind == LC_KERNEL_RBF)
        lc_text_printf(text, "exp(-%.10g |x - z|^2)\n", kernel->gamma);
    else if (kernel->kind == LC_KERNEL_POLY)
        lc_text_printf(text, "(%.10g x.z + %.10g)^%zu\n", kernel->gamma, kernel->coef0,
                       kernel->degree);
    else
        lc_text_printf(text, kernel->kind == LC_KERNEL_LINEAR ? "x.z\n" : "precomputed\n");
    if (model->score_count == 1)
        lc_text_printf(text, "  bias b      %.10g\n", *p->bias + 0.0);
}

const lc_report_section lc_kernel_section = {applies, weights_json, write_kernel};
