/* Parsing the statements that are no block: commands, assignments and bare expressions. */
#include "lang/syntax/simple_statement.h"

#include "base/memory.h"
#include "base/work.h"
#include "lang/command/command.h"
#include "lang/value/functions.h"

#include <stdlib.h>

bool simple_take_equals(struct scanner *scanner)
{
    scanner_skip(scanner);
    return scanner_peek(scanner, 1) != '=' && scanner_take(scanner, "=");
}

bool simple_parse_variable(struct scanner *scanner, struct statement *statement, struct error *err)
{
    statement->name_span = scanner_name(scanner);
    statement->name = span_copy(statement->name_span);
    return statement->name_span.length > 0 || scanner_expected(scanner, "a name", err);
}

bool simple_parse_value(struct scanner *scanner, struct statement *statement, struct error *err)
{
    statement->expression = expression_parse_list(scanner, err);
    return statement->expression && expression_expect_end(scanner, err);
}

/* Commas separate them, but a last string needs none: assert x > 0 "too small". */
static bool parse_expressions(struct scanner *scanner, struct statement *statement,
                              struct error *err)
{
    struct expression *list = expression_new(EXPRESSION_LIST, (struct span){scanner->at, 0});
    bool more = !scanner_at_end(scanner);
    while (list && more) {
        list = expression_adopt(list, expression_parse(scanner, err));
        more = list && (scanner_take(scanner, ",") || is_quote(scanner_peek(scanner, 0)));
    }
    statement->expression = list;
    if (list && (is_name_byte(scanner_peek(scanner, 0)) || scanner_peek(scanner, 0) == '[')) {
        return scanner_expected(scanner, "an operator or a comma", err);
    }
    return list && expression_expect_end(scanner, err);
}

static bool parse_words(struct scanner *scanner, struct statement *statement, struct error *err)
{
    enum { MOST_WORDS = 10000 };
    while (!scanner_at_end(scanner)) {
        const struct span text = scanner_word(scanner, false);
        if (!cancel_poll(err)) {
            return false;
        }
        if (statement->word_count == MOST_WORDS) {
            error_set(err, "this command has too many words: the limit is 10,000");
            return scanner_blame(scanner, text);
        }
        statement->words =
            xrealloc(statement->words, statement->word_count + 1, sizeof *statement->words);
        statement->words[statement->word_count++] = word_split(text);
    }
    return true;
}

/* Takes the name of a command, if one comes next. */
static bool take_command(struct parser *parser, struct statement *statement)
{
    struct scanner ahead = parser->scanner;
    const struct span name =
        scanner_take(&ahead, "?") ? (struct span){ahead.at - 1, 1} : scanner_name(&ahead);
    statement->command = command_find(parser->commands, name, !statement->name);
    if (!statement->command) {
        return false;
    }
    statement->kind = STATEMENT_COMMAND;
    statement->command_span = name;
    parser->scanner = ahead;
    return true;
}

static bool parse_arguments(struct scanner *scanner, struct statement *statement, struct error *err)
{
    return statement->command->words[0].type == WORD_EXPRESSIONS
               ? parse_expressions(scanner, statement, err)
               : parse_words(scanner, statement, err);
}

static bool refuse_command(struct parser *parser, struct span name, struct error *err)
{
    error_set(err, "'%.*s' is a command, and a %s runs none: it only computes what it returns",
              span_quoted(name), name.start, routine_words[parser->definition->kind]);
    return scanner_blame(&parser->scanner, name);
}

static bool parse_stored_command(struct parser *parser, struct statement *statement,
                                 struct error *err)
{
    struct scanner ahead = parser->scanner;
    struct error ignored;
    ahead.at = statement->command_span.start;
    struct expression *reading =
        command_is_reserved(statement->command) ? NULL : expression_parse_list(&ahead, &ignored);
    if (reading && !scanner_at_end(&ahead)) {
        reading = expression_adopt(reading, NULL);
    }
    statement->as_variable = reading;
    const bool parsed = parse_arguments(&parser->scanner, statement, err);
    if (reading && (!parsed || parser->scanner.at != ahead.at)) {
        statement->kind = STATEMENT_ASSIGN;
        expression_free(statement->expression);
        statement->expression = reading;
        statement->as_variable = NULL;
        parser->scanner = ahead;
    }
    return parsed || reading;
}

/* `sort t` is the command, and `sort(x)` the function. */
static bool at_function_call(struct scanner scanner)
{
    char *name = span_copy(scanner_name(&scanner));
    const bool called = scanner_peek(&scanner, 0) == '(' && function_find(name);
    free(name);
    return called;
}

/* `x = lern hinge` is taken for a mistyped command, not for a bad expression. */
bool simple_parse_assignment(struct parser *parser, struct statement *statement, struct error *err)
{
    struct scanner *scanner = &parser->scanner;
    if (!simple_parse_variable(scanner, statement, err) || !simple_take_equals(scanner)) {
        return false;
    }
    if (!parser->definition && !at_function_call(*scanner) && take_command(parser, statement)) {
        return parse_stored_command(parser, statement, err);
    }
    statement->kind = STATEMENT_ASSIGN;
    if (simple_parse_value(scanner, statement, err)) {
        return true;
    }
    const struct expression *first = statement->expression;
    if (first && first->kind == EXPRESSION_NAME &&
        (is_name_byte(scanner_peek(scanner, 0)) || is_quote(scanner_peek(scanner, 0)))) {
        if (!parser->definition) {
            command_refuse_unknown(parser->commands, first->text, err);
            scanner_blame(scanner, first->span);
        } else if (command_find(parser->commands, first->span, false)) {
            refuse_command(parser, first->span, err);
        }
    }
    return false;
}

static bool is_part(const struct expression *expression)
{
    return expression->kind == EXPRESSION_FIELD || expression->kind == EXPRESSION_INDEX;
}

static bool at_reserved(const struct parser *parser)
{
    struct scanner scanner = parser->scanner;
    const struct span word = scanner_name(&scanner);
    const struct command *command = command_find(parser->commands, word, false);
    return keyword_is_reserved(word) ||
           (command && command_is_reserved(command) && !parser->definition);
}

bool simple_take_target(struct parser *parser, struct statement *statement)
{
    struct scanner *scanner = &parser->scanner;
    struct scanner ahead = *scanner;
    struct error ignored;
    const struct span name = scanner_name(&ahead);
    if (name.length == 0 || (scanner_peek(&ahead, 0) != '.' && scanner_peek(&ahead, 0) != '[') ||
        at_reserved(parser)) {
        return false;
    }
    ahead = *scanner;
    struct expression *target = expression_parse(&ahead, &ignored);
    const struct expression *whole = target && is_part(target) ? target->children[0] : NULL;
    if (whole && target->kind == EXPRESSION_INDEX && target->count == 2 && is_part(whole) &&
        whole->count <= 2) {
        whole = whole->children[0];
    }
    if (!whole || whole->kind != EXPRESSION_NAME || !simple_take_equals(&ahead)) {
        expression_free(target);
        return false;
    }
    statement->kind = STATEMENT_PART;
    statement->name_span = name;
    statement->name = span_copy(name);
    statement->target = target;
    *scanner = ahead;
    return true;
}

bool simple_parse_rest(struct parser *parser, struct statement *statement, struct error *err)
{
    struct scanner *scanner = &parser->scanner;
    if (!at_function_call(*scanner) && take_command(parser, statement)) {
        return parser->definition ? refuse_command(parser, statement->command_span, err)
                                  : parse_arguments(scanner, statement, err);
    }
    statement->kind = STATEMENT_BARE;
    if (!parser->definition) {
        return parse_words(scanner, statement, err);
    }
    if (!simple_parse_value(scanner, statement, err)) {
        return false;
    }
    error_set(err, "an expression alone does nothing in a %s; assign it with '=', or return it",
              routine_words[parser->definition->kind]);
    return scanner_blame(scanner, statement->expression->span);
}

bool simple_at_assignment(struct scanner scanner)
{
    return scanner_name(&scanner).length > 0 && simple_take_equals(&scanner);
}
