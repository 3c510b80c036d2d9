#include "figure/latex.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "figure/lettering.h"

/* Characters for private use, each an em wide: formula i is FORMULA + i, and then padding. */
enum { FORMULA = 0xE000, PADDING = 0xF8FF };

static const char *keep(lc_figure *figure, lc_text *text) {
    lc_text_append(text, "", 0);
    figure->pool.failed |= text->failed;
    const char *kept = lc_figure_text(figure, "%s", text->failed ? "" : text->chars);
    lc_text_free(text);
    return kept;
}

/* Pandoc's rule, which leaves prices alone: no space inside either dollar, and no digit after. */
static size_t formula_length(const char *text) {
    const char *end = text[0] == '$' && text[1] != ' ' ? strchr(text + 1, '$') : NULL;
    const bool closes =
        end && end > text + 1 && end[-1] != ' ' && !(end[1] >= '0' && end[1] <= '9');
    return closes ? (size_t)(end + 1 - text) : 0;
}

/* A command counts as one symbol. */
static double formula_ems(const char *text, size_t length) {
    double symbols = 0;
    bool in_command = false;
    for (size_t i = 0; i < length; i++) {
        const bool letter = (text[i] | ' ') >= 'a' && (text[i] | ' ') <= 'z';
        in_command = text[i] == '\\' || (in_command && letter);
        symbols += !(in_command && letter) && !strchr("${}^_ ", text[i]);
    }
    return 0.65 * symbols;
}

static void append_private(lc_text *out, size_t code) {
    const char bytes[] = {(char)(0xE0 | code >> 12), (char)(0x80 | (code >> 6 & 0x3F)),
                          (char)(0x80 | (code & 0x3F))};
    lc_text_append(out, bytes, sizeof bytes);
}

/* Equal formulas get equal stand-ins, so that panels still share labels and legend entries. */
static void hide(lc_figure *figure, lc_formulas *formulas, const char **place) {
    if (!*place || !strchr(*place, '$'))
        return;
    lc_text out = {0};
    for (const char *text = *place; *text;) {
        const size_t length = formula_length(text);
        const char *formula = length ? lc_figure_text(figure, "%.*s", (int)length, text) : NULL;
        size_t index = 0;
        while (formula && index < formulas->count && strcmp(formulas->texts[index], formula) != 0)
            index++;
        if (!formula || index == LC_MOST_FORMULAS) {
            lc_text_append(&out, text++, 1);
            continue;
        }
        formulas->texts[index] = formula;
        formulas->count = lc_max(formulas->count, index + 1);
        append_private(&out, FORMULA + index);
        for (long ems = lround(formula_ems(text, length)); ems > 1; ems--)
            append_private(&out, PADDING);
        text += length;
    }
    *place = keep(figure, &out);
}

static void hide_in_axis(lc_figure *figure, lc_formulas *formulas, lc_axis *axis) {
    hide(figure, formulas, &axis->label);
    const char **names =
        axis->names ? lc_pool_copy(&figure->pool, axis->names, axis->name_count, sizeof *names)
                    : NULL;
    for (size_t i = 0; names && i < axis->name_count; i++) {
        hide(figure, formulas, &names[i]);
        if (names[i] != axis->names[i])
            axis->names = names;
    }
}

void lc_latex_hide_formulas(lc_figure *figure, lc_formulas *formulas) {
    hide(figure, formulas, &figure->title);
    hide(figure, formulas, &figure->subtitle);
    for (lc_panel *panel = figure->panels; panel; panel = panel->next) {
        lc_panel_frame(panel); /* which brings in the user's labels */
        hide(figure, formulas, &panel->title);
        hide(figure, formulas, &panel->remark);
        hide_in_axis(figure, formulas, &panel->x);
        hide_in_axis(figure, formulas, &panel->y);
        for (lc_series *series = panel->series; series; series = series->next)
            hide(figure, formulas, &series->style.label);
    }
}

/* What pdfLaTeX cannot read as text, as commands for mathematics: runs of characters from `first`.
 */
static const struct {
    unsigned first;
    const char *commands;
} symbols[] = {
    {0x391, "A B \\Gamma \\Delta E Z H \\Theta I K \\Lambda M N \\Xi O \\Pi P \\Sigma \\Sigma T "
            "\\Upsilon \\Phi X \\Psi \\Omega"},
    {0x3B1, "\\alpha \\beta \\gamma \\delta \\varepsilon \\zeta \\eta \\theta \\iota \\kappa "
            "\\lambda \\mu \\nu \\xi o \\pi \\rho \\varsigma \\sigma \\tau \\upsilon \\phi \\chi "
            "\\psi \\omega"},
    {0xB1, "\\pm ^2 ^3"},
    {0xB7, "\\cdot"},
    {0xB9, "^1"},
    {0xD7, "\\times"},
    {0x2016, "\\|"},
    {0x2032, "'"},
    {0x2070, "^0 ^i ? ? ^4 ^5 ^6 ^7 ^8 ^9 ^+ ^-"},
    {0x2080, "_0 _1 _2 _3 _4 _5 _6 _7 _8 _9 _+ _-"},
    {0x2113, "\\ell"},
    {0x2190, "\\leftarrow \\uparrow \\rightarrow \\downarrow"},
    {0x2212, "-"},
    {0x221A, "\\surd"},
    {0x221E, "\\infty"},
    {0x2248, "\\approx"},
    {0x2260, "\\neq"},
    {0x2264, "\\leq \\geq"},
    {0xFFFD, "?"}};

static bool append_symbol(lc_text *out, unsigned code) {
    for (size_t i = 0; i < LC_COUNT(symbols); i++) {
        const char *command = code >= symbols[i].first ? symbols[i].commands : NULL;
        for (unsigned at = symbols[i].first; command && at < code; at++)
            command = strchr(command + 1, ' ');
        if (command) {
            command += *command == ' ';
            lc_text_printf(out, "\\ensuremath{{}%.*s}", (int)strcspn(command, " "), command);
            return true;
        }
    }
    return false;
}

/* The typewriter font has the signs that are LaTeX's own, or that its usual font lacks. */
static void append_ascii(lc_text *out, char c, char next) {
    if (c < ' ' || c == 0x7F)
        lc_text_printf(out, " ");
    else if (c == '-' && next >= '0' && next <= '9')
        lc_text_printf(out, "\\ensuremath{-}");
    else if (strchr("<>|", c))
        lc_text_printf(out, "\\ensuremath{%c}", c);
    else if (strchr("\\{}^~\"_$", c))
        lc_text_printf(out, "\\texttt{\\char%d}", c);
    else if (strchr("#%&", c))
        lc_text_printf(out, "\\char%d{}", c);
    else /* the braces part ligatures, such as -- and !` */
        lc_text_printf(out, "%c%s", c, strchr("-`'!?,", c) ? "{}" : "");
}

typedef struct {
    lc_figure *figure;
    const lc_formulas *formulas;
    double points; /* a pixel of the layout */
} speller;

/* Scaled, since TeX's own fonts come in few sizes, of which the small ones are wide. */
static void spell(const speller *s, const char **place, double font, const char *series) {
    if (!*place || !**place)
        return;
    lc_text out = {0};
    for (const char *text = *place; *text; text += *text == '\n') {
        lc_text_printf(&out, "%s\\scalebox{%.3f}{\\fontsize{10}{0}%s\\selectfont ",
                       out.length ? "\n" : "", font * s->points / 10, series);
        while (*text && *text != '\n') {
            const char *start = text;
            const unsigned code = lc_next_character(&text);
            if (code < 0x80)
                append_ascii(&out, *start, *text);
            else if (code >= FORMULA && code < FORMULA + s->formulas->count)
                lc_text_printf(&out, "%s", s->formulas->texts[code - FORMULA]);
            else if (code != PADDING && !append_symbol(&out, code))
                lc_text_append(&out, start, (size_t)(text - start));
        }
        lc_text_printf(&out, "}");
    }
    *place = keep(s->figure, &out);
}

static void spell_ticks(const speller *s, lc_ticks *ticks) {
    ticks->step = 0; /* so that the script lists them */
    for (size_t i = 0; i < ticks->count; i++)
        spell(s, &ticks->text[i], LC_TICK_FONT, "");
}

void lc_latex_spell(lc_figure *figure, lc_layout *layout, const lc_formulas *formulas) {
    const speller s = {figure, formulas, layout->zoom * LC_POINTS_A_PIXEL};
    spell(&s, &layout->title, LC_TITLE_FONT, "\\bfseries");
    spell(&s, &layout->subtitle, LC_SMALL_FONT, "");
    for (size_t i = 0; i < layout->entry_count; i++)
        spell(&s, &layout->entries[i].text, LC_SMALL_FONT, "");
    lc_place *place = layout->places;
    for (lc_panel *panel = figure->panels; panel; panel = panel->next, place++) {
        spell(&s, &place->title, LC_LABEL_FONT, "");
        spell(&s, &place->remark, LC_TICK_FONT, "");
        spell(&s, &place->x_label, LC_LABEL_FONT, "");
        spell(&s, &place->y_label, LC_LABEL_FONT, "");
        spell(&s, &panel->heat.label, LC_SMALL_FONT, "");
        spell_ticks(&s, &place->x_ticks);
        spell_ticks(&s, &place->y_ticks);
        spell_ticks(&s, &place->bar_ticks);
        for (lc_note *note = panel->notes; note; note = note->next)
            spell(&s, &note->text, LC_TICK_FONT * (note->size > 0 ? note->size : 1), "");
    }
}
