/* Looking up every name in the text of an expression. */
#include "lang/session/mentions.h"

#include "lang/session/state.h"
#include "lang/syntax/scanner.h"
#include "lang/value/functions.h"

#include <stdlib.h>

/* What one name stands for in a session. */
struct mention {
    const struct value *variable; /* or NULL */
    bool is_function;             /* it is a function of the user's */
    bool draws;                   /* it is a built-in function that draws random numbers */
};

/* Moves `scanner` past the next name that means something in the session, and fills in `found`.
 * Returns false if there is no such name. */
static bool next_mention(const struct session *session, struct scanner *scanner,
                         struct mention *found)
{
    while (scanner->at < scanner->end) {
        char *name = span_copy(scanner_find_name(scanner));
        const struct function *built_in = function_find(name);
        const bool own = library_find(session->library, name_of(name)) != NULL;
        const bool draws = built_in && built_in->draw && scanner_peek(scanner, 0) == '(';
        *found = (struct mention){session_get(session, name), own, draws};
        free(name);
        if (found->variable || own || draws) {
            return true;
        }
    }
    return false;
}

bool mentions_anything(const struct session *session, struct span expression)
{
    struct scanner scanner = scanner_over(expression);
    struct mention found;
    while (next_mention(session, &scanner, &found)) {
        if (found.variable || found.is_function) {
            return true;
        }
    }
    return false;
}

bool mentions_write(const struct session *session, struct span expression, struct text *out)
{
    struct scanner scanner = scanner_over(expression);
    struct mention found;
    while (next_mention(session, &scanner, &found)) {
        const struct value *value = found.variable;
        if (found.is_function || found.draws || (value->kind & VALUE_ITEMLESS)) {
            return false;
        }
        text_printf(out, "\n%zu %zu", value->count, value->width);
        for (size_t i = 0; i < value->count; i++) {
            if (value->kind == VALUE_TEXTS) {
                text_printf(out, " %zu:%s", strlen(value->texts[i]), value->texts[i]);
            } else {
                text_printf(out, " %a", value->numbers[i]);
            }
        }
    }
    return true;
}
