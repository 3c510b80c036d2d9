#include "read/level_notes.h"

#include <math.h>
#include <string.h>

void lc_warn_of_twins(lc_reader *reader, const lc_levels *levels, const char *place) {
    const lc_level *twins[2];
    if (lc_levels_twins(levels, twins, &reader->scratch))
        lc_reader_tell(reader, LC_WARNING, twins[1]->line, "%s: %s and %s %s, yet are kept apart",
                       place, lc_show(twins[0]->name).text, lc_show(twins[1]->name).text,
                       twins[0]->number == twins[1]->number
                           ? "are the same number"
                           : "differ only in letter case, spaces or a small mark");
}

/* Such a class stands for every spelling of its number. */
static bool is_named_by_value(const lc_levels *levels, const lc_level *level) {
    return levels->by_value && !isnan(level->number) &&
           strcmp(level->name, lc_digits(level->number + 0.0).text) == 0;
}

void lc_note_merged(const lc_reader *reader, const char *place) {
    for (const lc_spelling *met = reader->classes.first; met; met = met->next) {
        const lc_level *level = &reader->classes.at[met->level];
        if (level->rows && met->text != level->spelling &&
            is_named_by_value(&reader->classes, level)) {
            lc_reader_tell(
                reader, LC_NOTE, met->line, "%s: %s and %s are the same number, and so one class%s",
                place, lc_show(level->spelling).text, lc_show(met->text).text,
                reader->label_column && !reader->training ? "; --categorical keeps them apart"
                                                          : "");
            return;
        }
    }
}

static void note_respelt(const lc_reader *reader, const lc_levels *levels, const char *place) {
    lc_name_list ours = {""}, theirs = {""};
    size_t line = 0;
    for (const lc_spelling *met = levels->first; met; met = met->next) {
        const lc_level *level = &levels->at[met->level];
        if (level->rows && level->code >= 0 && strcmp(met->text, level->name) != 0 &&
            !is_named_by_value(levels, level)) {
            line = line ? line : met->line;
            lc_list_name(&ours, met->text);
            lc_list_name(&theirs, level->name);
        }
    }
    if (*ours.text)
        lc_reader_tell(reader, LC_NOTE, line, "%s: took %s for training's %s", place, ours.text,
                       theirs.text);
}

bool lc_report_matches(const lc_reader *reader, const lc_levels *levels, const char *place,
                       const char *consequence) {
    lc_name_list unseen = {""};
    size_t rows = 0, line = 0;
    for (size_t k = 0; k < levels->count; k++) {
        const lc_level *level = &levels->at[k];
        if (level->rows && level->code == LC_AMBIGUOUS)
            return lc_reader_fail(reader, level->line,
                                  "%s: %s is not in the training data, but several spellings like "
                                  "it are, and they were kept apart; write it as one of them",
                                  place, lc_show(level->name).text);
        if (level->rows && level->code < 0) {
            lc_list_name(&unseen, level->name);
            line = rows ? line : level->line;
            rows += level->rows;
        }
    }
    note_respelt(reader, levels, place);
    if (rows)
        lc_reader_tell(reader, LC_WARNING, line, "%s: %s unseen in training, in %zu row%s: %s; %s",
                       place, levels == &reader->classes ? "classes" : "levels", rows,
                       rows == 1 ? "" : "s", unseen.text, consequence);
    return true;
}
