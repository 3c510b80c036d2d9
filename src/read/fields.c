/* Finding a table's columns by name. */
#include <string.h>

#include "data/folding.h"
#include "read/number.h"
#include "read/table.h"

static bool index_name(lc_dictionary *names, const char *name, size_t field, lc_pool *pool) {
    const bool taken = name && lc_dictionary_get(names, name, strlen(name)) != LC_ABSENT;
    return lc_dictionary_put(names, name, taken ? LC_AMBIGUOUS : (int)field, pool);
}

static bool index_fields(lc_table *table, bool named) {
    lc_pool *pool = &table->reader->scratch;
    for (size_t j = 0; j < table->field_count; j++) {
        const char *name = table->fields[j].name;
        if (table->fields[j].named != named ||
            (!named && lc_dictionary_get(&table->names, name, strlen(name)) != LC_ABSENT))
            continue;
        if (!index_name(&table->names, name, j, pool) ||
            !index_name(&table->folded_names, lc_fold_case(name, pool), j, pool))
            return lc_reader_no_memory(table->reader);
    }
    return true;
}

/* A name that we made up gives way: R writes a matrix as "", "V1", "V2". */
bool lc_index_names(lc_table *table) {
    return index_fields(table, true) && index_fields(table, false);
}

int lc_field_named(lc_table *table, const char *name) {
    const int exact = lc_dictionary_get(&table->names, name, strlen(name));
    const char *folded = exact == LC_ABSENT ? lc_fold_case(name, &table->reader->scratch) : NULL;
    return folded ? lc_dictionary_get(&table->folded_names, folded, strlen(folded)) : exact;
}

lc_name_list lc_field_names(const lc_table *table) {
    lc_name_list list = {""};
    for (size_t j = 0; j < table->field_count; j++)
        lc_list_name(&list, table->fields[j].name);
    return list;
}

lc_field *lc_field_for_option(lc_table *table, const char *option, const char *name) {
    const int found = lc_field_named(table, name);
    if (found >= 0)
        return &table->fields[found];
    uint64_t number = 0;
    if (strlen(name) <= LC_EXACT_DIGITS && !*lc_scan_digits(name, &number) &&
        number - 1 < table->field_count)
        return &table->fields[number - 1];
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
