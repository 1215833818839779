/* Running or checking all that an input gives. */
#include "lang/interp/script.h"

#include "formats/text/script_file.h"
#include "lang/interp/execute.h"
#include "lang/interp/reopen.h"
#include "lang/session/diagnostics.h"
#include "lang/session/evaluate.h"
#include "lang/syntax/parser.h"
#include "lang/value/rules.h"

#include <stdlib.h>
#include <string.h>

struct parser script_parser(const struct session *session, struct input *input)
{
    return (struct parser){
        .input = input, .commands = session->commands, .classify = session->classify};
}

enum read_result script_read(struct session *session, struct parser *parser,
                             struct statement **statement, struct error *err)
{
    const enum read_result result = parser_next(parser, statement, err);
    if (result == READ_FAILED) {
        session_clear_fault(session);
        session->fault.line = line_retain(parser->line);
        session->fault.span = parser->scanner.fault;
    }
    return result;
}

/* Has the journal say whether its next entries keep the rules of 1.1.0, unless `*noted` shows
 * that it says so already. A session that is saved again then still opens. */
static void note_rules(struct session *session, bool old, bool *noted)
{
    if (old != *noted) {
        journal_add_line(&session->journal, "%s", saved_mark_of_rules(old));
        *noted = old;
    }
}

/* Reads the next statement of `parser` and runs it. `is_first` says that it is the first, and
 * `earlier_rules` is for note_rules. */
static enum read_result run_next(struct session *session, struct parser *parser, bool is_first,
                                 bool *earlier_rules, struct error *err)
{
    struct statement *statement = NULL;
    enum read_result result = script_read(session, parser, &statement, err);
    note_rules(session, parser->input->earlier_rules, earlier_rules);
    if (result == READ_LINE && is_first && reopen_applies(session)) {
        reopen_announce(session, statement);
    }
    const bool outer_rules = rules_follow_earlier(parser->input->earlier_rules);
    if (result == READ_LINE && !execute(session, statement, err) &&
        !reopen_pass_over(session, statement, err)) {
        result = READ_FAILED;
    }
    rules_follow_earlier(outer_rules);
    if (result == READ_FAILED && !is_first && reopen_may_apply(session) &&
        err->kind != ERROR_INTERRUPTED) {
        reopen_keep_rest(session, statement, parser->input, err);
    }
    statement_free(statement);
    return result;
}

bool script_run(struct session *session, struct input *input, struct error *err)
{
    const struct input *outer = session->input;
    const size_t passed_over = session->passed_over;
    session->input = input;
    struct parser parser = script_parser(session, input);
    enum read_result result = READ_LINE;
    bool earlier_rules = false;
    for (bool is_first = true; result == READ_LINE && !session->quitting; is_first = false) {
        result = run_next(session, &parser, is_first, &earlier_rules, err);
    }
    note_rules(session, false, &earlier_rules);
    const size_t failures = session->passed_over - passed_over;
    if (result != READ_FAILED && failures > 0) {
        result = READ_FAILED;
        error_set(err, "the session was replayed, except for the %s above",
                  failures == 1 ? "error" : "errors");
    }
    session->passed_over = passed_over;
    parser_reset(&parser);
    session->input = outer;
    return result != READ_FAILED;
}

void script_leave(struct session *session)
{
    session->source_quit = session->quitting;
    if (!session->exiting) {
        session->quitting = false;
        session->quit_status = 0;
    }
    session->depth--;
}

bool script_source(struct session *session, const char *path, struct error *err)
{
    if (!execute_descend(session, err)) {
        return false;
    }
    FILE *stream = script_open(path, err);
    bool succeeded = false;
    if (stream) {
        struct stream_input input = stream_input_for(stream, path, path);
        succeeded = script_run(session, &input.input, err);
        fclose(stream);
    }
    script_leave(session);
    return succeeded;
}

bool script_check(struct session *session, struct input *input)
{
    const struct input *outer = session->input;
    session->input = input;
    struct parser parser = script_parser(session, input);
    struct error err = {0};
    struct statement *statement = NULL;
    bool clean = true;
    enum read_result result = script_read(session, &parser, &statement, &err);
    while (result == READ_LINE) {
        clean &= check_statements(session, statement, false);
        statement_free(statement);
        result = script_read(session, &parser, &statement, &err);
    }
    if (result == READ_FAILED) {
        report_error(session, &err);
    }
    /* Definitions are checked last, since a function may call another that is defined after it. */
    for (size_t i = 0; result == READ_END && session->library && i < session->library->count; i++) {
        clean &= check_statements(session, session->library->routines[i]->definition->body, true);
    }
    parser_reset(&parser);
    session->input = outer;
    return clean && result == READ_END;
}

/* Whether -D should take `expression` for a number or a list. Arithmetic does not count, so that a
 * date such as 2024-01-31 stays text, and neither does a number with a leading zero, such as
 * 007. */
static bool is_plain(const struct expression *expression, bool in_list)
{
    const char *start = expression->span.start;
    switch (expression->kind) {
    case EXPRESSION_NUMBER:
        return *start != '(' && !(start[0] == '0' && start[1] >= '0' && start[1] <= '9');
    case EXPRESSION_TEXT:
        return in_list;
    case EXPRESSION_NAME:
        return strcmp(expression->text, "inf") == 0;
    case EXPRESSION_CALL:
        if (strcmp(expression->text, "seq") != 0 && strcmp(expression->text, "geom") != 0) {
            return false;
        }
        break;
    case EXPRESSION_LIST:
    case EXPRESSION_NEGATE:
        break;
    default:
        return false;
    }
    for (size_t i = 0; i < expression->count; i++) {
        if (!is_plain(expression->children[i], true)) {
            return false;
        }
    }
    return true;
}

/* The value that -D gives to `text`, as a new reference. */
static struct value *read_definition(struct session *session, const char *text)
{
    struct error ignored;
    struct expression *expression = parse_text(session, span_of(text), &ignored);
    struct value *value = NULL;
    if (expression && is_plain(expression, false)) {
        value = evaluate(session, expression, &ignored);
    }
    expression_free(expression);
    session_clear_fault(session);
    return value ? value : value_text(text);
}

bool script_define(struct session *session, const char *definition, struct error *err)
{
    const char *equals = strchr(definition, '=');
    if (!equals) {
        return error_set(err, "-D takes NAME=VALUE, not '%.60s'", definition);
    }
    char *name = span_copy(span_between(definition, equals));
    const bool valid = session_check_name(session, name, err);
    if (valid) {
        struct value *value = read_definition(session, equals + 1);
        journal_add_assignment(&session->journal, name, value);
        variables_put(&session->variables, name, value)->defined = true;
    }
    free(name);
    return valid;
}
