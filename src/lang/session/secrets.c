/* Marking the variables that were computed from private rows or test rows. */
#include "lang/session/secrets.h"

#include "lang/session/state.h"
#include "lang/syntax/scanner.h"

#include <stdlib.h>
#include <string.h>

/* Returns the first name in `*rest`, and moves `*rest` past it. The span is empty if there is none.
 * `*is_field` says whether a dot comes before the name. */
static struct span take_name(struct span *rest, bool *is_field)
{
    const char *at = rest->start, *end = span_end(*rest);
    while (at < end) {
        *is_field = *at == '.';
        at += !is_name_byte(*at);

        /* A number is passed whole, or the k of 5k would be taken for a name. */
        struct span word = {at, 0};
        for (; at < end && is_name_byte(*at); at++) {
            word.length++;
        }
        if (span_is_name(word)) {
            *rest = (struct span){at, (size_t)(end - at)};
            return word;
        }
    }
    return (struct span){0};
}

static bool is_secret_field(struct span name)
{
    return span_is(name, "private") || span_is(name, "private_y") || span_is(name, "test_x") ||
           span_is(name, "test_y");
}

static bool names_secret_field(const char *source)
{
    struct span rest = {source, strlen(source)}, name;
    bool is_field = false;
    do {
        name = take_name(&rest, &is_field);
    } while (name.length > 0 && !(is_field && is_secret_field(name)));
    return name.length > 0;
}

/* Whether `name` is a secret variable, or a function that reads secret rows. */
static bool is_secret_name(const struct session *session, struct span name)
{
    char *text = span_copy(name);
    const struct variable *variable = variables_find(&session->variables, text);
    const struct routine *routine = library_find(session->library, name_of(text));
    free(text);
    return (variable && variable->secret) ||
           (routine && names_secret_field(routine->definition->source));
}

struct span secrets_find(const struct session *session, struct span text)
{
    bool is_field = false;
    for (;;) {
        const struct span name = take_name(&text, &is_field);
        if (name.length == 0 ||
            (is_field ? is_secret_field(name) : is_secret_name(session, name))) {
            return name;
        }
    }
}

static bool reads_secret(const struct session *session, const struct expression *expression)
{
    return expression && secrets_find(session, expression->span).length > 0;
}

/* Does the work of secrets_follow. `steered` says that a block around `statement` has a secret in
 * its condition or its list, and so decides by that secret whether the statement runs. */
static void follow(struct session *session, const struct statement *statement, uint64_t since,
                   bool steered)
{
    if (!statement->name && !statement_is_block(statement)) {
        return;
    }
    /* A command accounts for what it makes of the rows. A target, as in P[1] = 0, names its own
     * variable, which therefore stays secret. */
    const bool secret = statement->kind != STATEMENT_COMMAND &&
                        (steered || reads_secret(session, statement->expression) ||
                         reads_secret(session, statement->target));
    struct variable *set =
        statement->name ? variables_find(&session->variables, statement->name) : NULL;
    if (set && set->stamp > since) {
        set->secret = secret;
    }
    for (const struct statement *inner = statement->body; inner; inner = inner->next) {
        follow(session, inner, since, secret);
    }
    for (const struct statement *inner = statement->otherwise; inner; inner = inner->next) {
        follow(session, inner, since, secret);
    }
}

void secrets_follow(struct session *session, const struct statement *statement, uint64_t since)
{
    follow(session, statement, since, false);
}
