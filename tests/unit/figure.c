#include "../support/check.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "figure/axis.h"
#include "figure/kinds.h"
#include "figure/layout.h"
#include "figure/lettering.h"
#include "model/predict.h"

static void assert_quoted(const char *text, lc_quoting quoting, const char *expected) {
    lc_text script = {0};
    lc_quote(&script, text, quoting);
    assert_string_equal(script.chars, expected);
    lc_text_free(&script);
}

static void quoting_disarms_text(void **state) {
    (void)state;
    assert_quoted("a\"b\\c", LC_QUOTE_LINE, "\"a\\\"b\\\\c\"");
    assert_quoted("`id` @m", LC_QUOTE_LINE, "\"\\140id\\140 \\100m\"");
    assert_quoted("a\nb\r", LC_QUOTE_LINE, "\"a b \"");
    assert_quoted("a\nb", LC_QUOTE_LINES, "\"a\\nb\"");
    assert_quoted("5%d", LC_QUOTE_TICK, "\"5%%d\"");
    assert_quoted("R&D 花\xff", LC_QUOTE_LINE, "\"R&D 花\uFFFD\"");
}

static void wrapping_keeps_every_word(void **state) {
    (void)state;
    lc_pool pool = {0};
    assert_string_equal(lc_text_wrap(&pool, "one two three four", 5), "one two\nthree\nfour");
    assert_string_equal(lc_text_wrap(&pool, "線形識別器", 2), "線形\n識別\n器");
    lc_pool_free(&pool);
}

static void shortened_names_stay_apart(void **state) {
    (void)state;
    lc_pool pool = {0};
    const char *kanji[] = {"線形識別器", "花"};
    lc_names_shorten(&pool, kanji, LC_COUNT(kanji), 3);
    assert_string_equal(kanji[0], "線形…");
    assert_string_equal(kanji[1], "花");
    const char *visits[] = {"Mean systolic blood pressure at visit 1",
                            "Mean systolic blood pressure at visit 2"};
    lc_names_shorten(&pool, visits, LC_COUNT(visits), 14);
    assert_string_equal(visits[1], "Mean sys…at visit 2");
    const char *years[] = {"線形識別器の試験第一年", "線形識別器の試験第二年"};
    lc_names_shorten(&pool, years, LC_COUNT(years), 7);
    assert_string_equal(years[1], "線形…二年");
    const char *nested[] = {"the response to drug A was measured in week 1",
                            "the response to drug A was measured in week 2",
                            "the response to drug B was measured in week 1",
                            "the response to drug B was measured in week 2"};
    lc_names_shorten(&pool, nested, LC_COUNT(nested), 10);
    for (size_t i = 0; i < LC_COUNT(nested); i++)
        for (size_t j = 0; j < i; j++)
            assert_string_not_equal(nested[i], nested[j]);
    lc_pool_free(&pool);
}

static void a_constant_score_has_no_level_line(void **state) {
    (void)state;
    lc_figure *figure = lc_figure_new(NULL, NULL);
    lc_panel *panel = lc_figure_panel(figure, NULL, NULL);
    const lc_style style = {.mark = LC_LINE};
    assert_int_equal(lc_draw_level(panel, style, (double[]){-1, 3e-16, -4e-16}, -1)->count, 0);
    assert_int_equal(lc_draw_level(panel, style, (double[]){0, 3e-16, -4e-16}, 0)->count, 2);
    lc_figure_free(figure);
}

static void flat_and_empty_series_get_a_range(void **state) {
    (void)state;
    lc_figure *figure = lc_figure_new(NULL, NULL);
    lc_panel *panel = lc_figure_panel(figure, NULL, NULL);
    panel->y.log = true;
    lc_panel_mark(panel, (lc_style){.mark = LC_POINTS}, 3, 0);
    lc_panel_frame(panel);
    assert_true(panel->x.low < panel->x.high && 0 < panel->y.low && panel->y.low < panel->y.high);

    panel = lc_figure_panel(figure, NULL, NULL);
    lc_draw_segment(panel, (lc_style){.mark = LC_LINE}, (lc_point){1.7e12, 5, 0},
                    (lc_point){1.7e12 + 40, 5, 0});
    lc_panel_frame(panel);
    assert_true(panel->y.low < 5 && 5 < panel->y.high);
    lc_ticks ticks;
    lc_axis_ticks(figure, &panel->x, 4, &ticks);
    assert_string_equal(ticks.text[1], "1700000000010");
    lc_figure_free(figure);
}

static double squared_radius(void *context, double x, double y) {
    (void)context;
    return x * x + y * y;
}

static void contours_lie_on_their_level(void **state) {
    (void)state;
    lc_figure *figure = lc_figure_new(NULL, NULL);
    lc_panel *panel = lc_figure_panel(figure, NULL, NULL);
    panel->x.low = panel->y.low = -3;
    panel->x.high = panel->y.high = 3;
    lc_panel_contours(panel, (lc_style){.mark = LC_LINE}, squared_radius, NULL, 61, (double[]){4},
                      1);
    double length = 0;
    for (const lc_point *p = panel->series->points;
         p < panel->series->points + panel->series->count; p += 3) {
        assert_near(hypot(p->x, p->y), 2, 1e-3);
        length += hypot(p[1].x - p->x, p[1].y - p->y);
    }
    assert_near(length, 4 * M_PI, 1e-3);
    lc_figure_free(figure);
}

/* How many of the series' convex, anticlockwise polygons hold the point. */
static size_t polygons_around(const lc_series *series, lc_point p) {
    size_t holding = 0;
    for (size_t first = 0, end = 0; first < series->count; first = ++end) {
        while (!isnan(series->points[end].x))
            end++;
        bool inside = true;
        for (size_t i = first; i < end; i++) {
            const lc_point a = series->points[i], b = series->points[i + 1 < end ? i + 1 : first];
            inside &= (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x) >= -1e-12;
        }
        holding += inside;
    }
    return holding;
}

static void assert_rows_lie_in_their_regions(const char *name, const char *settings) {
    lc_options *options = options_of(settings);
    lc_data *data = lc_data_read(source_path("experiments/data/iris.csv"), options, NULL);
    lc_model *model = lc_fit(name, data, options, NULL);
    assert_non_null(model);
    size_t predicted[150];
    assert_true(lc_predict(model, data, predicted, NULL));
    lc_figure *figure = lc_figure_new(options, NULL);
    lc_scene scene;
    assert_true(lc_scene_of(figure, &(lc_plot_item){model, data, NULL}, false, &scene, NULL));
    assert_non_null(lc_scene_draw_model(&scene, model, NULL));
    size_t shades = 0;
    for (const lc_series *series = scene.panel->series; series; series = series->next) {
        for (size_t row = 0; series->style.mark == LC_SHADE && row < data->x.rows; row++)
            assert_int_equal(polygons_around(series, lc_view_point(&scene.view, row)),
                             predicted[row] == shades);
        shades += series->style.mark == LC_SHADE;
    }
    assert_int_equal(shades, model->schema.class_count);
    lc_figure_free(figure);
    lc_model_free(model);
    lc_data_free(data);
    lc_options_free(options);
}

/* By the parity of the sides that cross the ray to the point's right. */
static bool encloses(const lc_series *outline, lc_point p) {
    bool inside = false;
    for (size_t i = 0; i < outline->count; i++) {
        const lc_point a = outline->points[i], b = outline->points[(i + 1) % outline->count];
        inside ^= (a.y > p.y) != (b.y > p.y) && p.x < a.x + (p.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return inside;
}

/* Rings lie in one another's holes, so the order of the shades matters too. */
static void curved_shading_agrees_with_predictions(void **state) {
    (void)state;
    lc_options *options = options_of("class-count=4 C=10 basis=poly:2");
    lc_data *data = lc_data_generate("rings", options, NULL);
    lc_model *model = lc_fit("logistic", data, options, NULL);
    size_t predicted[400];
    assert_true(lc_predict(model, data, predicted, NULL));
    lc_figure *figure = lc_figure_new(options, NULL);
    lc_scene scene;
    assert_true(lc_scene_of(figure, &(lc_plot_item){model, data, NULL}, false, &scene, NULL));
    assert_non_null(lc_scene_draw_model(&scene, model, NULL));
    for (size_t row = 0; row < LC_COUNT(predicted); row++) {
        int topmost = LC_NOWHERE;
        for (const lc_series *series = scene.panel->series; series; series = series->next)
            if (series->style.mark == LC_SHADE && encloses(series, lc_view_point(&scene.view, row)))
                topmost = series->style.colour;
        assert_int_equal(topmost, predicted[row]);
    }
    lc_figure_free(figure);
    lc_model_free(model);
    lc_data_free(data);
    lc_options_free(options);
}

static void shading_agrees_with_predictions(void **state) {
    (void)state;
    assert_rows_lie_in_their_regions("lsq", "features=1,2");
    assert_rows_lie_in_their_regions("svm", "features=1,3 C=1 multiclass=ovo");
    assert_rows_lie_in_their_regions("lda", "features=1");
    assert_rows_lie_in_their_regions("lda", "");
    assert_rows_lie_in_their_regions("logistic", "C=1");
    assert_rows_lie_in_their_regions("lsq", "scale=standard classes=versicolor,virginica");
    assert_rows_lie_in_their_regions("svm", "C=1 classes=versicolor,virginica");
}

/* The standard deviations that R's prcomp gives for Iris, without and with scale. = TRUE. */
static void principal_components_follow_the_scale(void **state) {
    (void)state;
    static const char *const settings[] = {"", "scale=standard"};
    static const double deviations[][2] = {{2.0562689, 0.4926162}, {1.7083611, 0.9560494}};
    for (size_t i = 0; i < LC_COUNT(settings); i++) {
        lc_options *options = options_of(settings[i]);
        lc_data *data = lc_data_read(source_path("experiments/data/iris.csv"), options, NULL);
        lc_figure *figure = lc_figure_new(options, NULL);
        lc_view view;
        assert_true(lc_view_choose(figure, NULL, data, false, &view));
        double across = 0, up = 0;
        for (size_t row = 0; row < data->x.rows; row++) {
            across += pow(lc_view_point(&view, row).x, 2);
            up += pow(lc_view_point(&view, row).y, 2);
        }
        const double divisor = i ? 150 : 149; /* R scales by n − 1, and --scale by n */
        assert_near(sqrt(across / divisor), deviations[i][0], 1e-6);
        assert_near(sqrt(up / divisor), deviations[i][1], 1e-6);
        lc_figure_free(figure);
        lc_data_free(data);
        lc_options_free(options);
    }
}

static void many_curves_differ_in_colour_or_dash(void **state) {
    (void)state;
    for (size_t i = 0; i < 48; i++) {
        for (size_t j = 0; j < i; j++) {
            const lc_style a = lc_style_at(LC_LINE, i, NULL), b = lc_style_at(LC_LINE, j, NULL);
            assert_true((a.colour - b.colour) % LC_INKS || (a.dash - b.dash) % (LC_DASH_DOT + 1));
        }
    }
}

static void a_sample_keeps_a_rare_class(void **state) {
    (void)state;
    enum { ROWS = 5000 };
    static double values[ROWS], labels[ROWS];
    labels[4321] = 1;
    lc_data *data = lc_data_from_dense(ROWS, 1, values, labels, NULL, NULL);
    lc_options *options = options_of("max-points=100");
    lc_figure *figure = lc_figure_new(options, NULL);
    lc_scene scene;
    assert_true(lc_scene_of(figure, &(lc_plot_item){.data = data}, false, &scene, NULL));
    assert_in_range(scene.panel->series->count, 100, 130);
    assert_int_equal(scene.panel->series->next->count, 1);
    lc_figure_free(figure);
    lc_options_free(options);
    lc_data_free(data);
}

static void assert_tidy_layout(size_t panels, double width, double height) {
    lc_figure *figure = lc_figure_new(NULL, NULL);
    for (size_t i = 0; i < panels; i++) {
        lc_panel *panel = lc_figure_panel(figure, "across", "up");
        panel->equal = true;
        for (size_t k = 0; k < 4; k++)
            lc_panel_mark(
                panel, lc_style_at(LC_POINTS, k, lc_figure_text(figure, "a long name %zu", i + k)),
                (double)k, (double)(k * i));
    }
    lc_layout layout;
    assert_true(lc_lay_out(figure, false, (lc_canvas){width, height, 0}, &layout));
    for (const lc_place *place = layout.places; place < layout.places + panels; place++) {
        const lc_box box = place->box;
        const lc_panel *panel = place->panel;
        assert_near(box.width / (panel->x.high - panel->x.low),
                    box.height / (panel->y.high - panel->y.low), 1e-9);
        for (const lc_legend_entry *e = layout.entries; e < layout.entries + layout.entry_count;
             e++) {
            assert_true(e->x > box.left + box.width || e->y > box.top + box.height);
            assert_true(e->x + lc_text_width(e->text) * LC_SMALL_FONT < layout.width &&
                        e->y < layout.height);
        }
    }
    assert_int_equal(layout.entry_count, panels + 3);
    lc_figure_free(figure);
}

static void axes_are_equal_and_the_legend_is_outside(void **state) {
    (void)state;
    for (size_t panels = 1; panels < 8; panels++) {
        assert_tidy_layout(panels, 0, 0);
        assert_tidy_layout(panels, 300, 900);
        assert_tidy_layout(panels, 1920, 400);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(quoting_disarms_text),
                                       cmocka_unit_test(wrapping_keeps_every_word),
                                       cmocka_unit_test(shortened_names_stay_apart),
                                       cmocka_unit_test(a_constant_score_has_no_level_line),
                                       cmocka_unit_test(flat_and_empty_series_get_a_range),
                                       cmocka_unit_test(contours_lie_on_their_level),
                                       cmocka_unit_test(curved_shading_agrees_with_predictions),
                                       cmocka_unit_test(shading_agrees_with_predictions),
                                       cmocka_unit_test(principal_components_follow_the_scale),
                                       cmocka_unit_test(many_curves_differ_in_colour_or_dash),
                                       cmocka_unit_test(a_sample_keeps_a_rare_class),
                                       cmocka_unit_test(axes_are_equal_and_the_legend_is_outside)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
