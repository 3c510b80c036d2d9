#include "base/format.h"

#include <stdio.h>

locale_t lc_enter_c_locale(void) {
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

void lc_leave_c_locale(locale_t previous) {
    freelocale(uselocale(previous));
}

static void drop_last_multibyte(char *text, size_t length) {
    while (length && (text[length - 1] & 0xC0) == 0x80)
        length--;
    if (length && (text[length - 1] & 0xC0) == 0xC0)
        text[length - 1] = '\0';
}

size_t lc_vformat(char *buffer, size_t size, const char *format, va_list arguments) {
    const locale_t previous = lc_enter_c_locale();
    const int written = vsnprintf(buffer, size, format, arguments);
    lc_leave_c_locale(previous);
    const size_t length = written < 0 ? 0 : (size_t)written;
    if (size && length >= size)
        drop_last_multibyte(buffer, size - 1);
    return length;
}

size_t lc_format(char *buffer, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t length = lc_vformat(buffer, size, format, arguments);
    va_end(arguments);
    return length;
}
