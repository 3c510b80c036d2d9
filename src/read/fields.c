/* Finding a table's columns by name. */
#include <string.h>

#include "data/folding.h"
#include "read/number.h"
#include "read/table.h"

static bool index_fields(lc_table *table, bool named) {
    lc_pool *pool = &table->reader->scratch;
    for (size_t j = 0; j < table->field_count; j++) {
        const char *name = table->fields[j].name;
        if (table->fields[j].named != named ||
            (!named && lc_dictionary_find(&table->names, name) != LC_ABSENT))
            continue;
        lc_dictionary_claim(&table->names, name, (int)j, pool);
        lc_dictionary_claim(&table->folded_names, lc_fold_case(name, pool), (int)j, pool);
        if (!lc_reader_may_continue(table->reader))
            return false;
    }
    return true;
}

/* A name that we made up gives way: R writes a matrix as "", "V1", "V2". */
bool lc_index_names(lc_table *table) {
    return index_fields(table, true) && index_fields(table, false);
}

int lc_field_named(lc_table *table, const char *name) {
    const int exact = lc_dictionary_find(&table->names, name);
    if (exact != LC_ABSENT)
        return exact;
    return lc_dictionary_find(&table->folded_names, lc_fold_case(name, &table->reader->scratch));
}

lc_name_list lc_field_names(const lc_table *table) {
    lc_name_list list = {""};
    for (size_t j = 0; j < table->field_count; j++)
        lc_list_name(&list, table->fields[j].name);
    return list;
}

int lc_field_given(lc_table *table, const char *name) {
    const int found = lc_field_named(table, name);
    uint64_t number = 0;
    const bool numbered = strlen(name) <= LC_EXACT_DIGITS && !*lc_scan_digits(name, &number) &&
                          number - 1 < table->field_count;
    return found < 0 && numbered ? (int)number - 1 : found;
}

lc_field *lc_field_for_option(lc_table *table, const char *option, const char *name) {
    const int found = lc_field_given(table, name);
    if (found >= 0)
        return &table->fields[found];
    lc_reader_fail(table->reader, 0,
                   found == LC_AMBIGUOUS
                       ? "--%s: %s is ambiguous; give the exact name or the number of one of %s"
                       : "--%s: there is no column %s; the columns are %s",
                   option, lc_show(name).text, lc_field_names(table).text);
    return NULL;
}

lc_place lc_place_of(const lc_table *table, const lc_field *field) {
    lc_place place;
    lc_format(place.text, sizeof place.text, field->named ? "column %td (%s)" : "column %td",
              field - table->fields + 1, lc_show(field->name).text);
    return place;
}

void lc_add_slot(lc_table *table, lc_field *field, lc_role role) {
    field->role = role;
    field->slot = table->slot_count;
    table->slots[table->slot_count++] = field;
}
