/* Escaping text for Markdown, and the line under a table's heading. */
#include "formats/markdown.h"

#include <string.h>

/* Whether the character at `at` needs a backslash before it. A web address gets one at its "://"
 * or after its "www". Otherwise the address would become a link, and the backslashes before its
 * underscores would show. */
static bool needs_backslash(const char *words, const char *at)
{
    return strchr("\\`*_[]<>|~&$#", *at) || strncmp(at, "://", 3) == 0 ||
           (at - words >= 3 && strncmp(at - 3, "www.", 4) == 0);
}

void markdown_add_text(struct text *out, const char *words)
{
    for (const char *at = words; *at; at++) {
        if (*at == '\n') {
            text_add(out, "<br>");
        } else if ((unsigned char)*at < ' ') {
            text_add_char(out, ' ');
        } else {
            if (needs_backslash(words, at)) {
                text_add_char(out, '\\');
            }
            text_add_char(out, *at);
        }
    }
}

void markdown_add_rule(struct text *out, const char *sides, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        text_add(out, sides[i] == 'r' ? "|---:" : "|---");
    }
    text_add(out, "|\n");
}
