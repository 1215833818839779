/* Comparing and changing letter case by the rules of ASCII, whatever the locale. The C library's
 * strcasecmp and tolower follow the locale, and in a Turkish one I is not the capital of i. */
#ifndef NLDP_BASE_ASCII_H
#define NLDP_BASE_ASCII_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Returns `byte` in lower case if it is one of A to Z, and otherwise unchanged. */
static inline char ascii_lower(char byte)
{
    return (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
}

/* Returns `byte` in upper case if it is one of a to z, and otherwise unchanged. */
static inline char ascii_upper(char byte)
{
    return (char)(byte >= 'a' && byte <= 'z' ? byte - 'a' + 'A' : byte);
}

/* Whether `a` and `b` are equal apart from letter case. At most `length` bytes are compared. */
static inline bool ascii_same_n(const char *a, const char *b, size_t length)
{
    size_t i = 0;
    while (i < length && a[i] && ascii_lower(a[i]) == ascii_lower(b[i])) {
        i++;
    }
    return i == length || a[i] == b[i];
}

/* Whether the whole strings `a` and `b` are equal apart from letter case. */
static inline bool ascii_same(const char *a, const char *b)
{
    return ascii_same_n(a, b, SIZE_MAX);
}

/* Returns a pointer into `text` at the first occurrence of `word` in any letter case, or NULL. */
static inline const char *ascii_find(const char *text, const char *word)
{
    const size_t length = strlen(word);
    while (!ascii_same_n(text, word, length)) {
        if (*text++ == '\0') {
            return NULL;
        }
    }
    return text;
}

#endif
