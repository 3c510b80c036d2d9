/* The rows of an ARFF file: "1.5,red,?", or sparse as "{0 1.5, 2 ?}", either perhaps followed by a
 * weight in braces. Only cells that are not 0 are stored, so a sparse file stays small. */
#include "read/arff.h"

#include <math.h>
#include <string.h>

#include "data/entries.h"
#include "read/number.h"

enum { SAMPLE_ROWS = 1000, SAMPLE_CELLS = 1 << 18 };

typedef struct {
    lc_arff *arff;
    lc_table *table;
    lc_reader *reader;

    /* The current row. A column that it does not list holds what an omitted cell stands for. */
    const char **cells;
    size_t count;
    uint32_t *columns;
    bool *listed;
    double weight;

    size_t needed_count;
    uint32_t *needed; /* the columns that must be read even where they are omitted */
    double *slots;
    size_t entries;
} pass;

static const char *omitted_cell(const lc_attribute *attribute) {
    return attribute->level_count               ? attribute->levels[0]
           : attribute->type == LC_ARFF_NUMERIC ? "0"
                                                : "";
}

static void list_column(pass *p, size_t column) {
    p->listed[column] = true;
    p->columns[p->count++] = (uint32_t)column;
}

static void clear_row(pass *p) {
    while (p->count) {
        const size_t column = p->columns[--p->count];
        p->listed[column] = false;
        p->cells[column] = omitted_cell(&p->arff->attributes[column]);
    }
}

static bool take_cell(pass *p, size_t column, size_t word) {
    const lc_arff *arff = p->arff;
    const lc_attribute *attribute = &arff->attributes[column];
    const lc_field *field = &p->table->fields[column];
    const bool missing = lc_arff_is(&arff->words, word, "?");
    list_column(p, column);
    p->cells[column] = missing ? "" : arff->words.at[word].text;
    return missing || !attribute->level_count || field->role == LC_UNUSED ||
           lc_dictionary_find(&attribute->declared, p->cells[column]) != LC_ABSENT ||
           lc_reader_fail(p->reader, arff->line, "%s: %s is not among its declared levels",
                          lc_place_of(p->table, field).text, lc_show(p->cells[column]).text);
}

static bool take_dense_cells(pass *p, size_t count) {
    if (count != p->table->field_count)
        return lc_reader_fail(p->reader, p->arff->line,
                              "the row has %zu value%s, but %zu attributes are declared; write ? "
                              "for a missing value, and quote one that holds a space",
                              count, count == 1 ? "" : "s", p->table->field_count);
    for (size_t j = 0; j < count; j++)
        if (!take_cell(p, j, j))
            return false;
    return true;
}

static bool take_sparse_cells(pass *p, size_t count) {
    const lc_arff *arff = p->arff;
    p->reader->data->omits_zeros = true;
    if (count % 2 || !lc_arff_is(&arff->words, count - 1, "}"))
        return lc_reader_fail(p->reader, arff->line,
                              "a sparse row is {index value, index value, ...} on one line");
    for (size_t w = 1; w + 1 < count; w += 2) {
        const char *text = arff->words.at[w].text;
        uint64_t column = 0;
        if (!*text || strlen(text) > LC_EXACT_DIGITS || *lc_scan_digits(text, &column) ||
            column >= p->table->field_count)
            return lc_reader_fail(p->reader, arff->line, "%s is not an index from 0 to %zu",
                                  lc_show(text).text, p->table->field_count - 1);
        if (p->listed[column])
            return lc_reader_fail(p->reader, arff->line, "index %s appears twice", text);
        if (!take_cell(p, column, w + 1))
            return false;
    }
    return true;
}

static bool take_cells(pass *p) {
    const lc_arff_words *words = &p->arff->words;
    size_t count = words->count;
    clear_row(p);
    p->weight = 1;
    if (count > 3 && lc_arff_is(words, count - 3, "{") && lc_arff_is(words, count - 1, "}")) {
        count -= 3;
        if (!lc_parse_number(words->at[count + 1].text, &p->weight) || p->weight < 0)
            return lc_reader_fail(p->reader, p->arff->line,
                                  "the weight %s is not a number of 0 or more",
                                  lc_show(words->at[count + 1].text).text);
    }
    return lc_arff_is(words, 0, "{") ? take_sparse_cells(p, count) : take_dense_cells(p, count);
}

/* From the rest of the block. A faulty row is passed over here, and reported once it is read. */
static bool take_sample(pass *p) {
    lc_arff *arff = p->arff;
    const lc_lines *lines = p->table->lines;
    lc_pool *pool = &p->reader->scratch;
    const size_t width = p->table->field_count,
                 most = lc_min(SAMPLE_ROWS, 1 + SAMPLE_CELLS / width);
    lc_sample *sample = &p->table->sample;
    sample->rows = LC_NEW(pool, lc_sample_row, most);
    for (size_t i = arff->next_line; i < lines->count && sample->count < most && !pool->failed;
         i++) {
        pool->failed |= !lc_arff_split(&arff->words, lc_line(lines, i), lc_line_length(lines, i));
        if (pool->failed || !arff->words.count || !take_cells(p))
            continue;
        const char **cells = lc_pool_copy(pool, (const void *)p->cells, width, sizeof *cells);
        const char *chars = arff->words.chars.items;
        const char *last = arff->words.at[arff->words.count - 1].text;
        const char *copy = lc_pool_copy(pool, chars, (size_t)(last - chars) + strlen(last) + 1, 1);
        for (size_t c = 0; !pool->failed && c < p->count; c++)
            if (*cells[p->columns[c]])
                cells[p->columns[c]] = copy + (cells[p->columns[c]] - chars);
            else
                cells[p->columns[c]] = "";
        sample->rows[sample->count++] = (lc_sample_row){i, i + 1, width, width, .cells = cells};
    }
    return lc_reader_may_continue(p->reader);
}

/* A text column's first level is that of an omitted cell, so that such a cell is 0 here too. */
static bool declare_levels(pass *p) {
    for (size_t j = 0; j < p->table->field_count; j++) {
        const lc_attribute *attribute = &p->arff->attributes[j];
        lc_field *field = &p->table->fields[j];
        for (size_t k = 0; field->role == LC_TEXT && k < attribute->level_count; k++)
            lc_levels_declare(&field->levels, attribute->levels[k], NAN, &p->reader->scratch);
        const lc_role natural = attribute->level_count ? LC_TEXT : LC_NUMBER;
        if (field->role != LC_UNUSED && (field->role != natural || !*omitted_cell(attribute)))
            p->needed[p->needed_count++] = (uint32_t)j;
    }
    return lc_reader_may_continue(p->reader);
}

static bool store_row(pass *p) {
    lc_reader *reader = p->reader;
    const size_t first = p->entries, kept = reader->data->x.rows;
    if (!lc_grow(&reader->values, first + p->count, sizeof(double)) ||
        !lc_grow(&reader->index, first + p->count, sizeof(uint32_t)) ||
        !lc_grow(&reader->start, kept + 2, sizeof(size_t)))
        return lc_reader_no_memory(reader);
    double *values = reader->values.items;
    uint32_t *index = reader->index.items, twice;
    for (size_t c = 0; c < p->count; c++) {
        const lc_field *field = &p->table->fields[p->columns[c]];
        if ((field->role == LC_NUMBER || field->role == LC_TEXT) && p->slots[field->slot] != 0) {
            index[p->entries] = (uint32_t)field->slot;
            values[p->entries++] = p->slots[field->slot];
        }
    }
    (void)lc_sort_entries(index + first, values + first, p->entries - first, &twice);
    ((size_t *)reader->start.items)[kept] = first;
    ((size_t *)reader->start.items)[kept + 1] = p->entries;
    return true;
}

static bool read_row(pass *p) {
    if (!take_cells(p))
        return false;
    for (size_t n = 0; n < p->needed_count; n++)
        if (!p->listed[p->needed[n]])
            list_column(p, p->needed[n]);
    lc_row_extras extras;
    const lc_row_cells row = {p->cells, p->columns, p->count, p->arff->line};
    const lc_row_fate fate = lc_read_cells(p->table, &row, p->slots, &extras);
    if (fate != LC_ROW_KEPT)
        return fate == LC_ROW_LEFT_OUT;
    if (p->weight != 1 && p->reader->data->counted)
        return lc_reader_fail(p->reader, p->arff->line,
                              "a row has a weight in braces, which does not go with --counts");
    if (!p->reader->training) /* as with --weight, scores count each row once */
        extras.weight *= p->weight;
    if (!isfinite(extras.weight))
        return lc_reader_fail(p->reader, p->arff->line,
                              "the product of the row's weights overflows");
    return store_row(p) && lc_keep_table_row(p->table, extras);
}

static bool read_rows(lc_arff *arff) {
    lc_table *table = &arff->table;
    lc_pool *pool = &table->reader->scratch;
    const size_t width = table->field_count;
    pass p = {.arff = arff,
              .table = table,
              .reader = table->reader,
              .cells = LC_NEW(pool, const char *, width),
              .columns = LC_NEW(pool, uint32_t, width),
              .listed = LC_NEW(pool, bool, width),
              .needed = LC_NEW(pool, uint32_t, width),
              .slots = LC_NEW(pool, double, width)};
    if (!lc_reader_may_continue(p.reader) || !lc_arff_next_line(arff))
        return false;
    if (!arff->words.count)
        return lc_reader_fail(p.reader, 0, "there are no data rows below @data");
    arff->next_line--; /* that was only to find the block in which the rows start */
    for (size_t j = 0; j < width; j++)
        p.cells[j] = omitted_cell(&arff->attributes[j]);
    if (!take_sample(&p) || !lc_assign_columns(table) || !declare_levels(&p))
        return false;
    while (lc_arff_next_line(arff)) {
        if (!arff->words.count)
            return true;
        if (lc_reader_next_row(p.reader) && !read_row(&p))
            return false;
    }
    return false;
}

bool lc_read_arff(lc_reader *reader, lc_lines *lines) {
    lc_arff arff = {.table = {.reader = reader, .lines = lines}};
    const bool ok = lc_arff_read_header(&arff) && read_rows(&arff) && lc_finish_table(&arff.table);
    lc_arff_words_free(&arff.words);
    return ok;
}
