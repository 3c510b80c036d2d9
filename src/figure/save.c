/* From a figure to its script, and through gnuplot to its picture. */
#include <math.h>
#include <string.h>

#include "figure/latex.h"
#include "figure/latex_files.h"
#include "figure/layers.h"
#include "figure/lettering.h"
#include "figure/process.h"
#include "figure/script.h"
#include "figure/script_file.h"
#include "figure/templates.h"
#include "figure/theme.h"
#include "file/output.h"

typedef struct {
    const char *ending, *terminal;
    double zoom;         /* unless --size gives lengths */
    const char *trailer; /* near the end of a whole picture: gnuplot exits 0 on a full disk */
} format;

static const format formats[] = {
    {".svg", lc_template_svg, 1, "</svg>"}, {".png", lc_template_png, 1.5, "IEND"},
    {".pdf", lc_template_pdf, 1, "%%EOF"},  {".gif", lc_template_gif, 1, ";"},
    {".txt", lc_template_text, 1, "\n"},    {".gp", lc_template_svg, 1, NULL},
    {".tex", lc_template_tex, 1, "%%EOF"}};

enum { TEXT_WIDTH = 79, TEXT_HEIGHT = 26, SMALLEST_SIDE = 10, LARGEST_SIDE = 8000 };
enum { TRAILER_REACH = 16 };
/* A figure for LaTeX is 12 cm wide, as the text of an article, in the type of its footnotes. */
static const double COLUMN_WIDTH = 453, COLUMN_POINTS = 8;

typedef struct {
    const format *format;
    const char *path;
    int stem_length;      /* of the path without its ending */
    double width, height; /* 0 unless given */
} target;

static bool parse_size(const char *text, target *to) {
    return lc_parse_size(text, &to->width, &to->height) &&
           fmin(to->width, to->height) >= SMALLEST_SIDE &&
           fmax(to->width, to->height) <= LARGEST_SIDE;
}

static bool check_style(const lc_figure_options *options, lc_error *error) {
    lc_text script = {0};
    const bool coloured = lc_script_theme(&script, options, error);
    lc_text_free(&script);
    /* Terminals copy the name into their output as it is. */
    return coloured &&
           (!options->font || (*options->font && !strpbrk(options->font, "\"'<>&,:\\")) ||
            lc_fail(error, LC_ERROR_USAGE,
                    "--font takes one family's name, such as 'DejaVu Serif', not '%s'",
                    options->font));
}

static const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool check_range(const char *name, const char *text, lc_error *error) {
    double low = NAN, high = NAN;
    return !text || (lc_parse_range(text, &low, &high) && low != high) ||
           lc_fail(error, LC_ERROR_USAGE, "--%s takes two different ends, such as -4:4, not '%s'",
                   name, text);
}

static bool find_target(const char *path, const lc_figure_options *options, target *to,
                        lc_error *error) {
    const char *ending = strcmp(path, "-") == 0 ? ".txt" : strrchr(path, '.');
    *to = (target){.path = path};
    for (size_t i = 0; ending && i < LC_COUNT(formats); i++)
        if (lc_equal_ignoring_case(ending, formats[i].ending))
            to->format = &formats[i];
    if (!to->format)
        return lc_fail(
            error, LC_ERROR_USAGE,
            "a figure's name ends in .svg, .png, .pdf, .tex, .gif, .txt or .gp, or is - for "
            "the terminal; '%s' does not",
            path);
    to->stem_length = (int)strlen(path) - (int)strlen(to->format->ending);
    if (to->format->terminal == lc_template_tex && strpbrk(file_name(path), "\\{}%#^~\"\n\r"))
        return lc_fail(error, LC_ERROR_USAGE, "LaTeX cannot read a file named '%s'", path);
    if (options->size && !parse_size(options->size, to))
        return lc_fail(
            error, LC_ERROR_USAGE,
            "--size takes sides of %d to %d pixels, such as 1280x720, 12x8cm or 16:9, not '%s'",
            SMALLEST_SIDE, LARGEST_SIDE, options->size);
    return check_style(options, error) && check_range("xrange", options->xrange, error) &&
           check_range("yrange", options->yrange, error);
}

bool lc_plot_check(const char *path, const lc_options *options, lc_error *error) {
    lc_options defaults;
    target to;
    const lc_figure_options *asked = &lc_options_or_defaults(options, &defaults)->figure;
    return find_target(path, asked, &to, error) && lc_layers_check(asked, error);
}

bool lc_figure_animates(const char *path) {
    const char *ending = strrchr(path, '.');
    return ending && lc_equal_ignoring_case(ending, ".gif");
}

/* The first installed family that fits a pattern of fontconfig's, or NULL. */
static const char *find_font(lc_figure *figure, const char *pattern) {
    const char *const arguments[] = {"fc-list", "--format=%{family[0]}\n", pattern, NULL};
    lc_process list;
    const char *family = NULL;
    lc_process_run(arguments, "", figure->options, &list, NULL);
    if (list.succeeded && list.output.length)
        family = lc_figure_text(figure, "%.*s", (int)strcspn(list.output.chars, "\n"),
                                list.output.chars);
    lc_process_free(&list);
    return family;
}

static bool has_font(lc_figure *figure, const char *family) {
    static const char *const generic[] = {"sans", "sans-serif", "serif", "monospace"};
    for (size_t i = 0; i < LC_COUNT(generic); i++)
        if (lc_equal_ignoring_case(family, generic[i]))
            return true;
    return find_font(figure, lc_figure_text(figure, ":family=%s", family));
}

/* GIF, unlike the other terminals, seeks no font for the Japanese in `commands`. */
static const char *choose_font(lc_figure *figure, const target *to, const char *commands) {
    const char *terminal = to->format->terminal, *own = figure->options->figure.font;
    if (terminal == lc_template_tex)
        return "";
    if (own && terminal != lc_template_svg && !has_font(figure, own))
        lc_notify(figure->options, LC_WARNING,
                  "found no font '%s', so another stands in; 'fc-list : family' lists them", own);
    const unsigned character = lc_first_japanese(commands);
    const char *japanese =
        character ? find_font(figure, lc_figure_text(figure, ":charset=%x", character)) : NULL;
    if (character && !japanese)
        lc_notify(figure->options, LC_WARNING,
                  "found no font for the Japanese text in this figure; install one, such as "
                  "IPAGothic (Debian and Ubuntu: fonts-ipafont-gothic) or Noto Sans CJK");
    if (!own && japanese && terminal == lc_template_gif)
        return japanese;
    return own ? own : terminal == lc_template_svg ? "sans-serif" : "sans";
}

/* Hundredths of a second a frame: slow enough to follow, and a quarter of a minute at most. */
static size_t frame_delay(size_t frames) {
    return lc_max(8, lc_min(120, 1500 / frames));
}

static bool lay_out(lc_figure *figure, const target *to, bool frames, lc_layout *layout) {
    const lc_figure_options *user = &figure->options->figure;
    const bool latex = to->format->terminal == lc_template_tex;
    const double points = !isnan(user->font_size) ? user->font_size
                          : latex && !user->size  ? COLUMN_POINTS
                                                  : 0;
    const double zoom = points / (LC_LABEL_FONT * LC_POINTS_A_PIXEL);
    const double width = latex && to->width == 0 ? COLUMN_WIDTH : to->width;
    lc_formulas formulas = {0};
    if (user->math && latex)
        lc_latex_hide_formulas(figure, &formulas);
    else if (user->math)
        lc_notify(figure->options, LC_NOTE, "--math takes effect only in a .tex figure");
    if (!lc_lay_out(figure, frames, (lc_canvas){width, to->height, zoom}, layout))
        return false;
    if (layout->zoom < 0.95 * zoom)
        lc_notify(figure->options, LC_NOTE, "the type is %.3g points: no larger fits this --size",
                  layout->zoom * LC_LABEL_FONT * LC_POINTS_A_PIXEL);
    if (latex)
        lc_latex_spell(figure, layout, &formulas);
    if (!user->size || strchr(user->size, ':'))
        layout->zoom *= to->format->zoom;
    return true;
}

static bool compose(lc_figure *figure, const target *to, lc_text *head, lc_text *body) {
    lc_text_printf(
        head, "# Drawn by linclass. To change the figure, edit this file and run gnuplot on it.\n"
              "set encoding utf8\n");
    if (to->format->terminal == lc_template_text) {
        const double width = to->width > 0 ? to->width : TEXT_WIDTH;
        lc_text_printf(head, "width = %.0f; height = %.0f\n", width,
                       to->width > 0 ? to->height : TEXT_HEIGHT);
        lc_script_characters(body, figure, width);
    } else {
        const bool gif = to->format->terminal == lc_template_gif;
        lc_layout layout;
        if (!lay_out(figure, to, gif && figure->animated, &layout))
            return false;
        lc_script_picture(body, &layout, gif && figure->animated);
        lc_script_theme(head, &figure->options->figure, NULL);
        lc_text_printf(head, "width = %.3f; height = %.3f; zoom = %.6f; family = ", layout.width,
                       layout.height, layout.zoom);
        lc_quote(head, body->failed ? "" : choose_font(figure, to, body->chars), LC_QUOTE_LINE);
        const size_t frames = figure->animated ? figure->panel_count : 1;
        if (gif)
            lc_text_printf(head, "; frames = %zu; delay = %zu", frames, frame_delay(frames));
        lc_text_printf(head, "\n");
    }
    lc_text_printf(head, "%s", to->format->terminal);
    return !head->failed && !body->failed && !figure->pool.failed;
}

static bool deliver(const lc_figure *figure, const char *path, const lc_text *file,
                    lc_error *error) {
    const lc_options *options = figure->options;
    if (!options->sink)
        return lc_write_file(path, file->chars, file->length, options, error);
    return options->sink(options->sink_context, path, file->chars, file->length) ||
           lc_fail(error, LC_ERROR_WRITE, "the figure's sink refused %s", path);
}

/* The script names its picture without the folder, so that it runs wherever it is copied; "./"
 * keeps gnuplot from taking a name that starts with | for a command. */
static bool write_script(lc_figure *figure, const target *to, const char *path, const char *head,
                         const char *body, lc_error *error) {
    const char *picture = to->format->trailer
                              ? to->path
                              : lc_figure_text(figure, "%.*s.svg", to->stem_length, to->path);
    lc_text script = {0};
    lc_text_printf(&script, "%s", head);
    if (to->format->terminal == lc_template_text) {
        lc_text_printf(&script, "set print \"-\"\n");
    } else {
        lc_text_printf(&script, "set output ");
        lc_quote(&script, lc_figure_text(figure, "./%s", file_name(picture)), LC_QUOTE_PATH);
    }
    lc_text_printf(&script, "\n%s", body);
    const bool ok = script.failed || figure->pool.failed ? lc_fail_memory(error)
                    : figure->options->sink              ? deliver(figure, path, &script, error)
                                            : lc_script_save(figure, &script, path, error);
    lc_text_free(&script);
    return ok;
}

static bool is_whole(const lc_text *picture, const char *trailer) {
    const size_t reach = lc_min(picture->length, TRAILER_REACH);
    return reach &&
           memmem(picture->chars + picture->length - reach, reach, trailer, strlen(trailer));
}

static const char *last_line(lc_text *text) {
    while (text->length && text->chars[text->length - 1] <= ' ' &&
           text->chars[text->length - 1] > 0)
        text->chars[--text->length] = '\0';
    const char *newline = strrchr(text->chars, '\n');
    return newline ? newline + 1 : text->length ? text->chars : "the picture is incomplete";
}

/* gnuplot pads lines with spaces, and puts a form feed between panels. */
static void tidy(lc_text *text) {
    size_t length = 0;
    for (size_t i = 0; i < text->length; i++) {
        while (text->chars[i] == '\n' && length && text->chars[length - 1] == ' ')
            length--;
        if (text->chars[i] != '\f')
            text->chars[length++] = text->chars[i];
    }
    text->length = length;
}

static bool draw(lc_figure *figure, const target *to, const char *commands, const char *script_path,
                 lc_error *error) {
    static const char *const arguments[] = {"gnuplot", "-d", "/dev/stdin", NULL};
    const char *kept =
        script_path ? lc_figure_text(figure, "; the script is in %s", script_path) : "";
    lc_process gnuplot;
    lc_text latex = {0};
    const bool two_files = to->format->terminal == lc_template_tex;
    bool ok = two_files ? lc_run_for_latex(figure, arguments, commands, file_name(to->path),
                                           &gnuplot, &latex, error)
                        : lc_process_run(arguments, commands, figure->options, &gnuplot, error);
    if (ok && gnuplot.missing)
        ok = lc_fail(error, LC_ERROR_WRITE,
                     "drawing needs gnuplot 5.4 or later: install it (Debian and Ubuntu: apt "
                     "install gnuplot-nox)%s",
                     kept);
    else if (ok && !(gnuplot.succeeded && is_whole(&gnuplot.output, to->format->trailer)))
        ok = lc_fail(error, LC_ERROR_WRITE, "gnuplot could not draw %s (%s)%s", to->path,
                     last_line(&gnuplot.complaints), kept);
    if (to->format->terminal == lc_template_text)
        tidy(&gnuplot.output);
    const char *picture =
        two_files ? lc_figure_text(figure, "%.*s.pdf", to->stem_length, to->path) : to->path;
    ok = ok && deliver(figure, picture, &gnuplot.output, error) &&
         (!two_files || deliver(figure, to->path, &latex, error));
    lc_text_free(&latex);
    lc_process_free(&gnuplot);
    return ok;
}

static bool save(lc_figure *figure, const target *to, const char *head, const char *body,
                 lc_error *error) {
    if (!to->format->trailer)
        return write_script(figure, to, to->path, head, body, error);
    const char *script_path = strcmp(to->path, "-") == 0
                                  ? NULL
                                  : lc_figure_text(figure, "%.*s.gp", to->stem_length, to->path);
    const char *commands = lc_figure_text(
        figure, "%s%s\n%sunset output\n", head,
        to->format->terminal == lc_template_tex ? "set output picture" : "set print \"-\"", body);
    if (figure->pool.failed)
        return lc_fail_memory(error);
    return (!script_path || write_script(figure, to, script_path, head, body, error)) &&
           draw(figure, to, commands, script_path, error);
}

bool lc_figure_finish(lc_figure *figure, const char *path, lc_error *error) {
    target to;
    lc_text head = {0}, body = {0};
    if (!figure->panel_count)
        lc_figure_panel(figure, NULL, NULL);
    const char *title = figure->options->figure.title;
    figure->title = title ? title : figure->title;
    figure->subtitle = title && !*title ? NULL : figure->subtitle;
    const bool ok = find_target(path, &figure->options->figure, &to, error) &&
                    (compose(figure, &to, &head, &body) || lc_fail_memory(error)) &&
                    save(figure, &to, head.chars, body.chars, error);
    lc_text_free(&head);
    lc_text_free(&body);
    lc_figure_free(figure);
    return ok;
}
