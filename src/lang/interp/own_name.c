/* Telling whether a command's name stands for a variable or a function of the user's. */
#include "lang/interp/own_name.h"

#include <stdlib.h>

/* A scanner over the statement, from the name of its command to its end. */
static struct scanner from_command(const struct statement *statement)
{
    return scanner_over(span_between(statement->command_span.start, span_end(statement->span)));
}

/* The byte right after the command's name, or 0 if the statement ends there. */
static char byte_after_command(const struct statement *statement)
{
    const struct scanner scanner = from_command(statement);
    return scanner_peek(&scanner, statement->command_span.length);
}

struct expression *own_name_reading(const struct statement *statement)
{
    if (statement->kind != STATEMENT_COMMAND) {
        return NULL;
    }
    const char next = byte_after_command(statement);
    if (!statement->name && next != '[' && next != '.' && next != '(') {
        return NULL;
    }
    struct scanner scanner = from_command(statement);
    struct error ignored;
    struct expression *expression = expression_parse_list(&scanner, &ignored);
    if (!scanner_at_end(&scanner)) {
        expression_free(expression);
        return NULL;
    }
    return expression;
}

bool own_name_exists(const struct session *session, const struct statement *statement)
{
    if (statement->kind != STATEMENT_COMMAND) {
        return false;
    }
    char *name = span_copy(statement->command_span);
    bool exists = false;
    if (byte_after_command(statement) == '(') {
        exists = library_find(session->library, name_of(name)) != NULL;
    } else {
        exists = session_get(session, name) != NULL;
    }
    free(name);
    return exists;
}

bool own_name_is_possible(const struct session *session, const struct statement *statement)
{
    if (statement->kind != STATEMENT_COMMAND || !statement->name) {
        return false;
    }
    const bool is_call = byte_after_command(statement) == '(';
    if (is_call && !session->partly_checked && !own_name_exists(session, statement)) {
        return false;
    }
    struct expression *reading = own_name_reading(statement);
    const bool is_expression = reading != NULL;
    expression_free(reading);
    return is_expression;
}
