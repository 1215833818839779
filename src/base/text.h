/* Strings that grow. */
#ifndef NLDP_BASE_TEXT_H
#define NLDP_BASE_TEXT_H

#include "base/error.h"
#include "base/numeral.h"

#include <stdarg.h>
#include <stddef.h>

/* A string that is being built. It starts as {0}, and ends with text_take or text_free. It is not
 * counted against the memory limit, so the caller must bound its length. */
struct text {
    char *bytes;
    size_t length;
    size_t capacity;
};

/* Appends `string` to `text`. */
void text_add(struct text *text, const char *string);

/* Appends `length` bytes, which need not end in a NUL, to `text`. */
void text_add_bytes(struct text *text, const char *bytes, size_t length);

/* Appends one byte to `text`. */
void text_add_char(struct text *text, char byte);

/* Appends to `text` what printf would print. */
void text_printf(struct text *text, const char *format, ...) PRINTF_LIKE(2, 3);

/* Appends to `text` what vprintf would print. */
void text_vprintf(struct text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Appends the NULL-terminated list `words` as "a, b or c", if `conjunction` is "or". */
void text_add_list(struct text *text, const char *const *words, const char *conjunction);

/* Returns the string so far, which is never NULL. It stays the text's, and is valid until the text
 * next changes. */
const char *text_string(const struct text *text);

/* Empties `text`, but keeps its memory for the next string. */
void text_clear(struct text *text);

/* Hands the string to the caller, who frees it, and leaves `text` empty. */
char *text_take(struct text *text);

/* Frees the memory of `text`, and leaves it empty and ready for use. */
void text_free(struct text *text);

/* Returns what printf would print as a new string, which the caller frees. */
char *text_format(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
