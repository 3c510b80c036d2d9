/* The declarations above an ARFF file's rows. */
#include <string.h>

#include "read/arff.h"

bool lc_looks_like_arff(const lc_lines *lines) {
    char start[sizeof "@relation"] = "";
    for (size_t i = 0; i < lines->count && !*start; i++) {
        const char *word = lc_arff_content(lc_line(lines, i));
        if (word)
            memcpy(start, word, lc_min(strcspn(word, "\n"), sizeof start - 1));
    }
    return lc_equal_ignoring_case(start, "@relation") || lc_equal_ignoring_case(start, "@attribut");
}

bool lc_arff_next_line(lc_arff *arff) {
    lc_reader *reader = arff->table.reader;
    lc_lines *lines = arff->table.lines;
    for (arff->words.count = 0; !arff->words.count && lines->count;) {
        if (!lc_reader_may_continue(reader))
            return false;
        if (arff->next_line == lines->count) {
            arff->next_line = 0;
            if (!lc_lines_next(lines, reader->error))
                return false;
            continue;
        }
        const size_t line = arff->next_line++;
        arff->line = lines->first_line + line;
        if (!lc_arff_split(&arff->words, lc_line(lines, line), lc_line_length(lines, line)))
            return lc_reader_no_memory(reader);
    }
    return !arff->words.open_quote || lc_reader_fail(reader, arff->line, "a quote is never closed");
}

enum { NAME_WORD = 1, TYPE_WORD = 2 };

static bool read_levels(const lc_arff *arff, lc_attribute *attribute) {
    lc_reader *reader = arff->table.reader;
    const lc_arff_words *words = &arff->words;
    attribute->type = LC_ARFF_NOMINAL;
    attribute->levels = LC_NEW(&reader->scratch, const char *, words->count);
    size_t w = TYPE_WORD + 1;
    for (; w < words->count && !lc_arff_is(words, w, "}") && !reader->scratch.failed; w++) {
        const char *level = lc_pool_string(&reader->scratch, words->at[w].text);
        if (lc_dictionary_find(&attribute->declared, level) != LC_ABSENT)
            return lc_reader_fail(reader, arff->line,
                                  "the level %s is declared twice; a level that holds a space or "
                                  "a comma needs quotes",
                                  lc_show(level).text);
        lc_dictionary_put(&attribute->declared, level, 0, &reader->scratch);
        attribute->levels[attribute->level_count++] = level;
    }
    return lc_reader_may_continue(reader) &&
           ((w < words->count && attribute->level_count) ||
            lc_reader_fail(reader, arff->line, "%s needs one or more levels, and then a }",
                           lc_show(attribute->name).text));
}

/* What follows a type, such as a range or a date's format, does not matter here. */
static bool read_attribute(const lc_arff *arff, lc_attribute *attribute) {
    static const struct {
        const char *word;
        lc_field_type type;
    } types[] = {{"numeric", LC_ARFF_NUMERIC},
                 {"real", LC_ARFF_NUMERIC},
                 {"integer", LC_ARFF_NUMERIC},
                 {"string", LC_ARFF_STRING},
                 {"date", LC_ARFF_DATE}};
    lc_reader *reader = arff->table.reader;
    const lc_arff_words *words = &arff->words;
    if (words->count <= TYPE_WORD)
        return lc_reader_fail(reader, arff->line, "@attribute needs a name and a type");
    *attribute =
        (lc_attribute){.name = lc_pool_string(&reader->scratch, words->at[NAME_WORD].text)};
    if (lc_arff_is(words, TYPE_WORD, "{"))
        return read_levels(arff, attribute);
    for (size_t i = 0; i < LC_COUNT(types); i++)
        if (lc_arff_is(words, TYPE_WORD, types[i].word))
            attribute->type = types[i].type;
    return attribute->type ||
           lc_reader_fail(
               reader, arff->line,
               "%s has the type %s, where numeric, real, integer, string, date or "
               "{levels} can be read%s",
               lc_show(words->at[NAME_WORD].text).text, lc_show(words->at[TYPE_WORD].text).text,
               words->count > TYPE_WORD + 1 ? "; a name that holds a space needs quotes" : "");
}

static bool read_declarations(lc_arff *arff, lc_growing *attributes) {
    lc_reader *reader = arff->table.reader;
    size_t *count = &arff->table.field_count;
    while (lc_arff_next_line(arff)) {
        if (!arff->words.count)
            return lc_reader_fail(reader, 0, "the file ends before its @data line");
        if (lc_arff_is(&arff->words, 0, "@data"))
            return (*count && arff->words.count == 1) ||
                   lc_reader_fail(reader, arff->line,
                                  "@data needs a line of its own, below the @attribute lines");
        if (lc_arff_is(&arff->words, 0, "@relation"))
            continue;
        if (!lc_arff_is(&arff->words, 0, "@attribute"))
            return lc_reader_fail(reader, arff->line, "%s, where @attribute or @data is expected",
                                  lc_show(arff->words.at->text).text);
        if (!lc_grow(attributes, *count + 1, sizeof(lc_attribute)))
            return lc_reader_no_memory(reader);
        if (!read_attribute(arff, (lc_attribute *)attributes->items + (*count)++))
            return false;
    }
    return false;
}

bool lc_arff_read_header(lc_arff *arff) {
    lc_table *table = &arff->table;
    lc_pool *pool = &table->reader->scratch;
    lc_growing attributes = {0};
    const bool read = read_declarations(arff, &attributes);
    arff->attributes =
        lc_growing_finish(&attributes, table->field_count, sizeof(lc_attribute), pool);
    table->fields = LC_NEW(pool, lc_field, table->field_count);
    table->slots = LC_NEW(pool, lc_field *, table->field_count);
    if (!read || !lc_reader_may_continue(table->reader))
        return false;
    for (size_t j = 0; j < table->field_count; j++) {
        const lc_attribute *attribute = &arff->attributes[j];
        table->fields[j] = (lc_field){.name = attribute->name,
                                      .type = attribute->type,
                                      .named = true,
                                      .categorical = attribute->type == LC_ARFF_NOMINAL};
    }
    table->has_header = true;
    table->notation.mark = '.';
    return true;
}
