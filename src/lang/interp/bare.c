/* A statement that is neither a command nor an assignment: an expression to show, or a mistake. */
#include "lang/interp/bare.h"

#include "lang/command/command.h"
#include "lang/session/diagnostics.h"
#include "lang/session/evaluate.h"
#include "lang/value/functions.h"

#include <stdlib.h>
#include <string.h>

/* Whether it starts as an expression does, and not as a mistyped command. */
static bool looks_like_expression(const struct session *session, const struct statement *statement)
{
    if (span_is(statement->span, "--help")) {
        return false;
    }
    struct scanner scanner = scanner_over(statement->span);
    char *name = span_copy(scanner_name(&scanner));
    const char next = scanner_peek(&scanner, 0);
    const bool script = span_is(span_between(scanner.at, scanner.end), ".nldp");
    const bool known = !*name || session_get(session, name) || constant_find(name) ||
                       strcmp(name, "not") == 0 || next == '(' || (next == '.' && !script) ||
                       next == '[';
    free(name);
    scanner_skip(&scanner);
    return known || (scanner.at < scanner.end && strchr("+*^%<>=!$", *scanner.at));
}

/* As a comparison with a negative number, it would change nothing and say nothing. */
static bool refuse_arrow(struct session *session, const struct statement *statement,
                         struct error *err)
{
    struct scanner scanner = scanner_over(statement->span);
    const struct span name = scanner_name(&scanner);
    if (name.length == 0 || !scanner_take(&scanner, "<-")) {
        return false;
    }
    const struct span arrow = {scanner.at - 2, 2};
    scanner_skip(&scanner);
    const struct span value = span_between(scanner.at, scanner.end);
    error_set(err,
              "'<-' does not assign; write '%.*s = %.*s', or to compare, put a space after '<'",
              span_quoted(name), name.start, span_quoted(value), value.start);
    return !session_blame(session, arrow);
}

bool bare_refuse(struct session *session, const struct statement *statement, struct error *err)
{
    if (refuse_arrow(session, statement, err)) {
        return false;
    }
    struct scanner scanner = scanner_over(statement->span);
    const struct span first = scanner_word(&scanner, false);
    const bool plausible = looks_like_expression(session, statement);
    struct expression *expression = plausible ? parse_text(session, statement->span, err) : NULL;
    if (expression && check_calls(session, expression, err)) {
        error_set(err, "an expression alone does nothing in a script; did you mean 'print %.*s'?",
                  span_quoted(statement->span), statement->span.start);
    }
    if (expression) {
        expression_free(expression);
        return false;
    }
    char *name = span_copy(first);
    if (!session_get(session, name) &&
        !(plausible &&
          strchr(err->message, ';'))) { /* else the parser's complaint is the better one */
        const bool assigns = span_is(scanner_word(&scanner, false), "=");
        if (!assigns || session_check_name(session, name, err)) {
            command_refuse_unknown(session->commands, name, err);
        }
        session_clear_fault(session);
    }
    free(name);
    return session_blame(session, first);
}

bool bare_run(struct session *session, const struct statement *statement, struct error *err)
{
    if (!session_at_prompt(session) || !looks_like_expression(session, statement)) {
        return bare_refuse(session, statement, err);
    }
    struct value *value =
        refuse_arrow(session, statement, err) ? NULL : evaluate_text(session, statement->span, err);
    if (value) {
        char *name = span_copy(statement->span);
        report_value(session, span_is_name(statement->span) ? name : NULL, value);
        free(name);
    }
    value_release(value);
    return value != NULL;
}
