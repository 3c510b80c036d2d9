/* A table as LaTeX (booktabs) or as Markdown. Numbers are typeset, and text stays text. */
#include <stdlib.h>
#include <string.h>

#include "file/output.h"
#include "report/text_table.h"

typedef struct {
    const char *ending;
    const char *row_start, *between, *row_end;
    void (*text)(lc_text *out, const char *cell, size_t length);
    const char *number, *power; /* formats: the digits; and those with an exponent */
    const char *bare_power, *none;
    void (*rule)(lc_text *out, int place, size_t columns);
} markup;

enum { ABOVE, UNDER_HEAD, BELOW };

/* The characters that act, or that TeX's usual fonts print as others. */
static const char *latex_for(char c) {
    static const char special[] = "\\^~<>|\"`[]*";
    static const char *const names[] = {"\\textbackslash{}",
                                        "\\textasciicircum{}",
                                        "\\textasciitilde{}",
                                        "\\textless{}",
                                        "\\textgreater{}",
                                        "\\textbar{}",
                                        "\\texttt{\"}",
                                        "\\textasciigrave{}",
                                        "{[}",
                                        "{]}",
                                        "{*}"};
    const char *found = strchr(special, c);
    return found ? names[found - special] : NULL;
}

static void latex_text(lc_text *out, const char *cell, size_t length) {
    for (const char *c = cell; c < cell + length; c++) {
        const bool ligature = strchr("-',", *c) && c[1] == *c;
        if (latex_for(*c))
            lc_text_printf(out, "%s", latex_for(*c));
        else
            lc_text_printf(out, "%s%c%s", strchr("#$%&_{}", *c) ? "\\" : "", *c,
                           ligature ? "\\kern0pt" : "");
    }
}

static void latex_rule(lc_text *out, int place, size_t columns) {
    if (place != ABOVE) {
        lc_text_printf(out, place == BELOW ? "\\bottomrule\n\\end{tabular}\n" : "\\midrule\n");
        return;
    }
    lc_text_printf(out, "%% Needs \\usepackage{booktabs}.\n\\begin{tabular}{l");
    while (--columns)
        lc_text_append(out, "r", 1);
    lc_text_printf(out, "}\n\\toprule\n");
}

static void markdown_text(lc_text *out, const char *cell, size_t length) {
    for (const char *c = cell; c < cell + length; c++)
        lc_text_printf(out, "%s%c", strchr("\\`*_[]<>|&~$^@", *c) ? "\\" : "", *c);
}

static void markdown_rule(lc_text *out, int place, size_t columns) {
    for (size_t j = 0; place == UNDER_HEAD && j <= columns; j++)
        lc_text_printf(out, j == 0 ? "|:---" : j < columns ? "|---:" : "|\n");
}

static const markup markups[] = {
    {".tex", "", " & ", " \\\\\n", latex_text, "$%.*s$", "$%.*s \\times 10^{%ld}$", "$10^{%ld}$",
     "--", latex_rule},
    {".md", "| ", " | ", " |\n", markdown_text, "%.*s", "%.*se%ld", "1e%ld", "–", markdown_rule}};

static const markup *markup_for(const char *path, lc_error *error) {
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < LC_COUNT(markups); i++)
        if (lc_equal_ignoring_case(ending, markups[i].ending))
            return &markups[i];
    return lc_null(error, LC_ERROR_USAGE, "a table's name ends in .tex or .md; '%s' does not",
                   path);
}

bool lc_table_check(const char *path, lc_error *error) {
    return markup_for(path, error);
}

static void write_number(lc_text *out, const markup *m, const char *cell, size_t length) {
    const size_t digits = strcspn(cell, "e\t");
    if (length == 1 && *cell == '-')
        lc_text_printf(out, "%s", m->none);
    else if (memchr(cell, 'n', length)) /* inf */
        m->text(out, cell, length);
    else if (digits == length)
        lc_text_printf(out, m->number, (int)length, cell);
    else if (strspn(cell, "0.") == digits)
        lc_text_printf(out, m->number, 1, "0");
    else if (digits == 1 && *cell == '1')
        lc_text_printf(out, m->bare_power, strtol(cell + digits + 1, NULL, 10));
    else
        lc_text_printf(out, m->power, (int)digits, cell, strtol(cell + digits + 1, NULL, 10));
}

static size_t widest_row(const char *cells) {
    size_t most = 1;
    for (size_t count = 0; *cells; cells++) {
        count = *cells == '\n' ? 0 : count + (*cells == '\t');
        most = lc_max(most, count);
    }
    return most;
}

/* Fills a short row with empty cells, and returns the next. */
static const char *write_row(lc_text *out, const markup *m, const char *cell, size_t columns) {
    for (size_t j = 0; j < columns; j++) {
        lc_text_printf(out, "%s", j ? m->between : m->row_start);
        if (*cell == '\n')
            continue;
        const size_t length = strcspn(cell + 1, "\t");
        if (*cell == LC_CELL_NUMBER)
            write_number(out, m, cell + 1, length);
        else
            m->text(out, cell + 1, length);
        cell += length + 2;
    }
    lc_text_printf(out, "%s", m->row_end);
    return cell + 1;
}

bool lc_table_write(lc_text_table *table, const char *path, lc_error *error) {
    const markup *m = markup_for(path, error);
    char *cells = lc_text_finish(&table->cells, error);
    bool ok = m && cells;
    if (ok) {
        lc_text out = {0};
        const size_t columns = widest_row(cells);
        m->rule(&out, ABOVE, columns);
        for (const char *row = cells; *row;) {
            const bool head = row == cells;
            row = write_row(&out, m, row, columns);
            if (head)
                m->rule(&out, UNDER_HEAD, columns);
        }
        m->rule(&out, BELOW, columns);
        ok = lc_text_write(&out, path, NULL, error);
    }
    free(cells);
    return ok;
}
