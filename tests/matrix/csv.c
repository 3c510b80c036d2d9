/* Prints what a CSV parser makes of every short text over the bytes that matter to it. Built once
 * with libcsv and once with src/file/no_libcsv, it must print the same. */
#include <csv.h>
#include <stdio.h>

static const char ALPHABET[] = "a,\" \t\n\r";
enum { LETTERS = sizeof ALPHABET - 1, LONGEST = 6 };

static void print_cell(void *bytes, size_t length, void *context) {
    (void)context;
    printf("[%.*s]", (int)length, length ? (const char *)bytes : "");
}

static void print_row_end(int terminator, void *context) {
    (void)context;
    printf("<%d>", terminator);
}

static void parse(const char *text, size_t length, char delimiter, unsigned char options) {
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | options);
    csv_set_delim(&parser, (unsigned char)delimiter);
    const size_t taken = csv_parse(&parser, text, length, print_cell, print_row_end, NULL);
    if (taken < length || csv_fini(&parser, print_cell, print_row_end, NULL))
        printf("error %d after %zu", csv_error(&parser) == CSV_EPARSE, taken);
    puts("");
    csv_free(&parser);
}

int main(void) {
    for (size_t length = 0, texts = 1; length <= LONGEST; length++, texts *= LETTERS)
        for (size_t number = 0; number < texts; number++) {
            char text[LONGEST] = "";
            for (size_t i = 0, rest = number; i < length; i++, rest /= LETTERS)
                text[i] = ALPHABET[rest % LETTERS];
            for (const char *delimiter = ",\t "; *delimiter; delimiter++) {
                parse(text, length, *delimiter, 0);
                parse(text, length, *delimiter, CSV_REPALL_NL);
            }
        }
    return 0;
}
