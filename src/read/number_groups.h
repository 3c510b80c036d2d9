/* One number after another is slow, since each must wait to learn where the last one ended. Here
 * the delimiters are found first, and a group of cells is then read at once, each in a lane of 16
 * bytes. The digits before the mark move up a byte, over it, so the lane spells a whole number
 * below 10¹⁵, and one division by a power of ten rounds it correctly.
 *
 * Each instruction set's file defines its GROUP, places_of() a byte among 64, find_starts() and
 * read_group(), and then includes this one. */
#ifndef LC_READ_NUMBER_GROUPS_H
#define LC_READ_NUMBER_GROUPS_H

enum {
    BATCH = 64,   /* cells whose starts are found at once */
    SHORT_RUN = 4 /* a shorter one is read sooner cell by cell */
};

static size_t scan_in_groups(const char **text, size_t count, char delimiter, char mark,
                             double *values) {
    /* Where the first few cells overflow their lanes, so will the others. */
    if (count < SHORT_RUN || __builtin_popcountll(places_of(*text, delimiter)) < SHORT_RUN)
        return lc_scan_singly(text, count, delimiter, mark, values);
    uint32_t starts[1 + BATCH + 2 * LC_RUN_PADDING];
    size_t done = 0;
    for (size_t read = BATCH; read == BATCH && done < count; done += read) {
        const size_t found = find_starts(*text, lc_min(count - done, BATCH), delimiter, starts);
        read = 0;
        for (size_t first = 0; first < found && read == first; first += GROUP)
            read += read_group(*text, starts + first, lc_min(found - first, GROUP), delimiter, mark,
                               values + done + first);
        *text += starts[read];
    }
    return done;
}

#endif
