/* Marking the variables that were computed from private rows or test rows. */
#include "lang/session/secrets.h"

#include "lang/session/state.h"
#include "lang/syntax/scanner.h"

#include <stdlib.h>

/* Whether a dot comes before `name`, which `scanner` has found. */
static bool is_field(const struct scanner *scanner, struct span name)
{
    return name.start > scanner->start && name.start[-1] == '.';
}

static bool is_secret_field(struct span name)
{
    return span_is(name, "private") || span_is(name, "private_y") || span_is(name, "test_x") ||
           span_is(name, "test_y");
}

static bool names_secret_field(const char *source)
{
    struct scanner scanner = scanner_over(span_of(source));
    while (scanner.at < scanner.end) {
        const struct span name = scanner_find_name(&scanner);
        if (is_field(&scanner, name) && is_secret_field(name)) {
            return true;
        }
    }
    return false;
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
    struct scanner scanner = scanner_over(text);
    for (;;) {
        const struct span name = scanner_find_name(&scanner);
        if (name.length == 0 ||
            (is_field(&scanner, name) ? is_secret_field(name) : is_secret_name(session, name))) {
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
