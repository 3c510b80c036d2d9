/* The short cut for the usual line of a table. It never reports a fault: it declines the line. */
#include "read/number.h"
#include "read/table.h"

static const char *skip_padding(const char *text, char delimiter) {
    while (lc_is_blank(*text) && (*text != '\t' || delimiter != '\t'))
        text++;
    return text;
}

static const char *end_of_text(const char *text, char delimiter, bool quoted) {
    const char stop = (char)(quoted ? '"' : delimiter);
    const char other_stop = (char)(stop == LC_ALIGNED ? '\t' : stop);
    while (*text != stop && *text != other_stop && *text != '"' && *text != '\n')
        text++;
    return text;
}

static int known_level(const lc_levels *levels, const char *start, const char *end) {
    while (end > start && lc_is_blank(end[-1]))
        end--;
    return lc_dictionary_get(&levels->spellings, start, (size_t)(end - start));
}

static const char *read_content(const lc_table *table, const lc_field *field, const char *text,
                                bool quoted, double *row, lc_row_extras *extras) {
    if (field->role == LC_NUMBER || field->role == LC_WEIGHT) {
        const bool clash = table->notation.mark == table->delimiter && !quoted;
        return lc_scan_number(text, (char)(clash ? '\0' : table->notation.mark),
                              field->role == LC_NUMBER ? &row[field->slot] : &extras->weight);
    }
    const char *end = end_of_text(text, table->delimiter, quoted);
    if (field->role == LC_UNUSED)
        return end;
    const bool is_label = field->role == LC_LABEL;
    const int level = known_level(is_label ? &table->reader->classes : &field->levels, text, end);
    if (is_label)
        extras->label = level;
    else if (field->role == LC_KEY)
        lc_note_key(table, field, level, extras);
    else
        row[field->slot] = level;
    return level == LC_ABSENT ? NULL : end;
}

/* Returns the start of the next cell or, after the `last`, the end of this one; or NULL. */
static const char *read_cell(const lc_table *table, const lc_field *field, const char *text,
                             bool last, double *row, lc_row_extras *extras) {
    text = skip_padding(text, table->delimiter);
    if (table->delimiter == LC_ALIGNED && *text == '\n')
        return NULL;
    const bool quoted = *text == '"';
    const char *end = read_content(table, field, text + quoted, quoted, row, extras);
    if (!end || (quoted && *end++ != '"'))
        return NULL;
    const char *next = skip_padding(end, table->delimiter);
    if (last)
        return next;
    if (table->delimiter == LC_ALIGNED)
        return next > end ? next : NULL;
    return *next == table->delimiter ? next + 1 : NULL;
}

/* The last cell has no delimiter, and one that is also the decimal mark ends no number. */
void lc_find_runs(lc_table *table) {
    table->scan_run = lc_best_run_scanner();
    for (size_t j = table->field_count - 1; j-- > 0 && table->notation.mark != table->delimiter;) {
        lc_field *field = &table->fields[j];
        if (field->role == LC_NUMBER)
            field->run = 1 + (field[1].slot == field->slot + 1 ? field[1].run : 0);
    }
}

bool lc_read_plain_row(const lc_table *table, const char *line, double *row,
                       lc_row_extras *extras) {
    const lc_field *last = &table->fields[table->field_count - 1];
    *extras = (lc_row_extras){.weight = 1};
    if (*lc_skip_blanks(line) == '#')
        return false;
    const char *text = line;
    for (const lc_field *field = table->fields; text && field <= last; field++) {
        if (field->run)
            field += table->scan_run(&text, field->run, table->delimiter, table->notation.mark,
                                     row + field->slot);
        text = read_cell(table, field, text, field == last, row, extras);
    }
    while (text && *text == table->delimiter)
        text++;
    return text && *text == '\n' && extras->weight >= 0 &&
           (!table->reader->data->counted || (extras->weight > 0 && lc_is_count(extras->weight)));
}
