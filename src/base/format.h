/* printf in the C locale, whatever the calling program has set. */
#ifndef LC_BASE_FORMAT_H
#define LC_BASE_FORMAT_H

#include <locale.h>
#include <stdarg.h>
#include <stddef.h>

#define LC_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))

/* Between these two, this thread is in the C locale: for libraries that write or read numbers. */
locale_t lc_enter_c_locale(void);
void lc_leave_c_locale(locale_t previous);

/* snprintf, cut at a whole UTF-8 character. Returns the length of the uncut text. */
size_t lc_format(char *buffer, size_t size, const char *format, ...) LC_PRINTF(3);
size_t lc_vformat(char *buffer, size_t size, const char *format, va_list arguments);

#endif
