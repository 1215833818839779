/* Writing the message of an error. */
#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Sets the message to `before`, the formatted text and `after`. Any of them may point into the
 * present message, so the new one is built elsewhere and then copied in. */
PRINTF_LIKE(3, 0)
static void write_between(struct error *err, const char *before, const char *format,
                          va_list arguments, const char *after)
{
    char middle[sizeof err->message];
    char whole[3 * sizeof err->message];
    vsnprintf(middle, sizeof middle, format, arguments);
    snprintf(whole, sizeof whole, "%s%s%s", before, middle, after);

    size_t length = strlen(whole);
    if (length >= sizeof err->message) {
        length = sizeof err->message - sizeof "...";
        while (length > 0 && ((unsigned char)whole[length] & 0xC0U) == 0x80U) {
            length--; /* not in the middle of a UTF-8 character */
        }
        memcpy(whole + length, "...", sizeof "...");
        length += strlen("...");
    }
    memcpy(err->message, whole, length + 1);
}

bool error_set(struct error *err, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_between(err, "", format, arguments, "");
    va_end(arguments);
    err->kind = ERROR_FAILED;
    err->option[0] = err->trace[0] = '\0';
    return false;
}

bool error_blame(struct error *err, const char *option, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_between(err, "", format, arguments, "");
    va_end(arguments);
    err->kind = ERROR_FAILED;
    err->trace[0] = '\0';
    snprintf(err->option, sizeof err->option, "%s", option);
    return false;
}

bool error_prefix(struct error *err, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_between(err, "", format, arguments, err->message);
    va_end(arguments);
    return false;
}

bool error_append(struct error *err, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_between(err, err->message, format, arguments, "");
    va_end(arguments);
    return false;
}
