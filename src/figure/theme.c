#include "figure/theme.h"

#include <stdlib.h>
#include <string.h>

#include "figure/figure.h"
#include "figure/templates.h"

static bool parse_colour(const char *option, const char *text, unsigned long *colour,
                         lc_error *error) {
    /* As in CSS. */
    static const struct {
        const char *name;
        unsigned long colour;
    } named[] = {{"black", 0x000000},  {"white", 0xFFFFFF},  {"grey", 0x808080},
                 {"gray", 0x808080},   {"red", 0xFF0000},    {"green", 0x008000},
                 {"blue", 0x0000FF},   {"orange", 0xFFA500}, {"purple", 0x800080},
                 {"brown", 0xA52A2A},  {"teal", 0x008080},   {"navy", 0x000080},
                 {"yellow", 0xFFFF00}, {"cyan", 0x00FFFF},   {"magenta", 0xFF00FF}};
    for (size_t i = 0; i < LC_COUNT(named); i++) {
        *colour = named[i].colour;
        if (lc_equal_ignoring_case(text, named[i].name))
            return true;
    }
    const char *digits = text + (*text == '#');
    *colour = strtoul(digits, NULL, 16);
    return (strlen(digits) == 6 && strspn(digits, "0123456789abcdefABCDEF") == 6) ||
           lc_fail(error, LC_ERROR_USAGE,
                   "--%s: '%s' is no colour; write six hexadecimal digits, such as 1B9E77, or a "
                   "plain name, such as navy",
                   option, text);
}

static bool write_inks(lc_text *script, const char *list, lc_error *error) {
    lc_pool pool = {0};
    size_t count = 0;
    char **words = lc_split(&pool, list, ',', &count);
    bool ok = words ? count <= LC_INKS ||
                          lc_fail(error, LC_ERROR_USAGE, "--colours takes at most %d", LC_INKS)
                    : lc_fail_memory(error);
    for (size_t i = 0; ok && i < count; i++) {
        unsigned long colour;
        ok = parse_colour("colours", words[i], &colour, error);
        lc_text_printf(script, "ink[%zu] = 0x%06lX\n", i + 1, colour);
    }
    lc_pool_free(&pool);
    return ok;
}

bool lc_script_theme(lc_text *script, const lc_figure_options *options, lc_error *error) {
    const char *const themes[] = {[LC_STYLE_COLOUR] = lc_template_colour,
                                  [LC_STYLE_GREY] = lc_template_grey,
                                  [LC_STYLE_DARK] = lc_template_dark};
    lc_text_printf(script, "%s", themes[options->style]);
    if (options->colours && !write_inks(script, options->colours, error))
        return false;
    if (options->background) {
        unsigned long paper;
        if (!parse_colour("background", options->background, &paper, error))
            return false;
        lc_text_printf(script, "white = 0x%06lX\n", paper);
    }
    lc_text_printf(script, "paper = sprintf(\"#%%06X\", white)\n");
    return true;
}
