/* A statement that is neither a command nor an assignment: an expression to show, or a mistake. */
#include "lang/interp/bare.h"

#include "lang/command/command.h"
#include "lang/session/diagnostics.h"
#include "lang/session/evaluate.h"
#include "lang/value/functions.h"

#include <stdlib.h>
#include <string.h>

/* Whether `statement` starts as an expression does, and not as a mistyped command. */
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
                       strcmp(name, "not") == 0 || strcmp(name, MISSING_NAME) == 0 || next == '(' ||
                       (next == '.' && !script) || next == '[';
    free(name);
    scanner_skip(&scanner);
    return known || (scanner.at < scanner.end && strchr("+*^%<>=!$", *scanner.at));
}

/* Returns true, with `err` set, if `statement` is R's assignment `x <- 1`. Read as a comparison
 * with a negative number, that statement would change nothing and give no error. */
static bool found_arrow(struct session *session, const struct statement *statement,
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
    session_blame(session, arrow);
    return true;
}

bool bare_refuse(struct session *session, const struct statement *statement, struct error *err)
{
    if (found_arrow(session, statement, err)) {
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
    /* The parser's error is kept if the first word is a variable, or if the error has advice,
     * which follows a semicolon. Otherwise the first word is taken for a mistyped command. */
    const bool has_advice = plausible && strchr(err->message, ';');
    if (!session_get(session, name) && !has_advice) {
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
    if (found_arrow(session, statement, err)) {
        return false;
    }
    struct value *value = evaluate_text(session, statement->span, err);
    if (!value) {
        return false;
    }
    char *name = span_copy(statement->span);
    report_value(session, span_is_name(statement->span) ? name : NULL, value);
    free(name);
    value_release(value);
    return true;
}
