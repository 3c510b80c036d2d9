/* From a figure to its script, and through gnuplot to its picture. */
#include <math.h>
#include <string.h>

#include "figure/lettering.h"
#include "figure/process.h"
#include "figure/script.h"
#include "figure/script_file.h"
#include "figure/templates.h"
#include "file/output.h"

typedef struct {
    const char *ending, *terminal;
    double zoom;         /* unless --size is given */
    const char *trailer; /* near the end of a whole picture: gnuplot exits 0 on a full disk */
} format;

static const format formats[] = {
    {".svg", lc_template_svg, 1, "</svg>"}, {".png", lc_template_png, 1.5, "IEND"},
    {".pdf", lc_template_pdf, 1, "%%EOF"},  {".gif", lc_template_gif, 1, ";"},
    {".txt", lc_template_text, 1, "\n"},    {".gp", lc_template_svg, 1, NULL}};

enum { TEXT_WIDTH = 79, TEXT_HEIGHT = 26, SMALLEST_SIDE = 10, LARGEST_SIDE = 8000 };
enum { TRAILER_REACH = 16 };

typedef struct {
    const format *format;
    const char *path;
    int stem_length;      /* of the path without its ending */
    double width, height; /* 0 unless given */
} target;

static bool parse_size(const char *text, target *to) {
    lc_pool pool = {0};
    size_t count;
    char **sides = lc_split(&pool, text, strchr(text, ',') ? ',' : 'x', &count);
    const bool read = sides && count == 2 && lc_parse_number(sides[0], &to->width) &&
                      lc_parse_number(sides[1], &to->height);
    lc_pool_free(&pool);
    return read && fmin(to->width, to->height) >= SMALLEST_SIDE &&
           fmax(to->width, to->height) <= LARGEST_SIDE;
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
        return lc_fail(error, LC_ERROR_USAGE,
                       "a figure's name ends in .svg, .png, .pdf, .gif, .txt or .gp, or is - for "
                       "the terminal; '%s' does not",
                       path);
    to->stem_length = (int)strlen(path) - (int)strlen(to->format->ending);
    if (options->size && !parse_size(options->size, to))
        return lc_fail(
            error, LC_ERROR_USAGE,
            "--size takes a width and a height from %d to %d, such as 1280x720, not '%s'",
            SMALLEST_SIDE, LARGEST_SIDE, options->size);
    return check_range("xrange", options->xrange, error) &&
           check_range("yrange", options->yrange, error);
}

bool lc_plot_check(const char *path, const lc_options *options, lc_error *error) {
    lc_options defaults;
    target to;
    return find_target(path, &lc_options_or_defaults(options, &defaults)->figure, &to, error);
}

bool lc_figure_animates(const char *path) {
    const char *ending = strrchr(path, '.');
    return ending && lc_equal_ignoring_case(ending, ".gif");
}

/* A font for the Japanese in `commands`, if any: GIF, unlike the other terminals, seeks none. */
static const char *choose_font(lc_figure *figure, const char *commands) {
    const unsigned character = lc_first_japanese(commands);
    if (!character)
        return "sans";
    const char *const arguments[] = {"fc-list", "--format=%{family[0]}\n",
                                     lc_figure_text(figure, ":charset=%x", character), NULL};
    lc_process list;
    const char *family = "sans";
    lc_process_run(arguments, "", figure->options, &list, NULL);
    if (list.succeeded && list.output.length)
        family = lc_figure_text(figure, "%.*s", (int)strcspn(list.output.chars, "\n"),
                                list.output.chars);
    else
        lc_notify(figure->options, LC_WARNING,
                  "found no font for the Japanese text in this figure; install one, such as "
                  "IPAGothic (Debian and Ubuntu: fonts-ipafont-gothic) or Noto Sans CJK");
    lc_process_free(&list);
    return family;
}

/* Hundredths of a second a frame: slow enough to follow, and a quarter of a minute at most. */
static size_t frame_delay(size_t frames) {
    return lc_max(8, lc_min(120, 1500 / frames));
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
        if (!lc_lay_out(figure, gif && figure->animated, to->width, to->height, &layout))
            return false;
        lc_script_picture(body, &layout, gif && figure->animated);
        lc_text_printf(head, "width = %.3f; height = %.3f; zoom = %.6f\n", layout.width,
                       layout.height, to->width > 0 ? layout.zoom : to->format->zoom);
        const char *family = body->failed ? "" : choose_font(figure, body->chars);
        if (gif) {
            const size_t frames = figure->animated ? figure->panel_count : 1;
            lc_text_printf(head, "frames = %zu; delay = %zu; family = ", frames,
                           frame_delay(frames));
            lc_quote(head, family, LC_QUOTE_LINE);
            lc_text_printf(head, "\n");
        }
    }
    lc_text_printf(head, "%s", to->format->terminal);
    return !head->failed && !body->failed && !figure->pool.failed;
}

/* The script names its picture without the folder, so that it runs wherever it is copied; "./"
 * keeps gnuplot from taking a name that starts with | for a command. */
static bool write_script(lc_figure *figure, const target *to, const char *path, const char *head,
                         const char *body, lc_error *error) {
    const char *picture = to->format->trailer
                              ? to->path
                              : lc_figure_text(figure, "%.*s.svg", to->stem_length, to->path);
    const char *slash = strrchr(picture, '/');
    lc_text script = {0};
    lc_text_printf(&script, "%s", head);
    if (to->format->terminal == lc_template_text) {
        lc_text_printf(&script, "set print \"-\"\n");
    } else {
        lc_text_printf(&script, "set output ");
        lc_quote(&script, lc_figure_text(figure, "./%s", slash ? slash + 1 : picture),
                 LC_QUOTE_PATH);
    }
    lc_text_printf(&script, "\n%s", body);
    const bool ok = script.failed || figure->pool.failed
                        ? lc_fail_memory(error)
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
    bool ok = lc_process_run(arguments, commands, figure->options, &gnuplot, error);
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
    ok = ok && lc_write_file(to->path, gnuplot.output.chars, gnuplot.output.length, figure->options,
                             error);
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
    const char *commands =
        lc_figure_text(figure, "%sset print \"-\"\n%sunset output\n", head, body);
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
    const bool ok = find_target(path, &figure->options->figure, &to, error) &&
                    (compose(figure, &to, &head, &body) || lc_fail_memory(error)) &&
                    save(figure, &to, head.chars, body.chars, error);
    lc_text_free(&head);
    lc_text_free(&body);
    lc_figure_free(figure);
    return ok;
}
