/* Parsing the simple statements: commands, assignments and bare expressions.
 *
 * A command's name may also be the name of a user's variable or function. The parser cannot know
 * which variables will exist, so it reads `x = budget` as the command, and interp/own_name.c
 * decides when the statement runs. */
#include "lang/syntax/simple_statement.h"

#include "base/memory.h"
#include "base/work.h"
#include "lang/syntax/habits.h"

#include <string.h>

bool simple_take_equals(struct scanner *scanner)
{
    scanner_skip(scanner);
    return scanner_peek(scanner, 1) != '=' && scanner_take(scanner, "=");
}

bool simple_parse_variable(struct parser *parser, struct statement *statement, struct error *err)
{
    const bool named =
        name_parse(&parser->scanner, parser->input, "a variable", &statement->name_span, err);
    statement->name = span_copy(statement->name_span);
    return named;
}

bool simple_parse_value(struct scanner *scanner, struct statement *statement, struct error *err)
{
    statement->expression = expression_parse_list(scanner, err);
    if (!statement->expression) {
        return false;
    }
    return expression_expect_end(scanner, err);
}

/* Parses the expressions of a command such as `print`. Commas separate them, but a string needs no
 * comma before it, as in: assert x > 0 "too small". */
static bool parse_expressions(struct scanner *scanner, struct statement *statement,
                              struct error *err)
{
    struct expression *list = expression_new(EXPRESSION_LIST, (struct span){scanner->at, 0});
    bool more = !scanner_at_end(scanner);
    while (more) {
        list = expression_adopt(list, expression_parse(scanner, err));
        if (!list) {
            return false;
        }
        more = scanner_take(scanner, ",") || is_quote(scanner_peek(scanner, 0));
    }
    statement->expression = list;
    if (is_name_byte(scanner_peek(scanner, 0)) || scanner_peek(scanner, 0) == '[') {
        return scanner_expected(scanner, "an operator or a comma", err);
    }
    return expression_expect_end(scanner, err);
}

/* Splits the rest of the statement into words, which stay text until the command runs. */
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

/* Classifies the word that comes next, and gives its place in `word`. The scanner does not move.
 * A built-in function that is being called is no command: `sort t` is one, and `sort(x)` is not. */
static struct word_class classify_next(const struct parser *parser, struct span *word)
{
    struct scanner ahead = parser->scanner;
    *word = scanner_take(&ahead, "?") ? (struct span){ahead.at - 1, 1} : scanner_name(&ahead);
    struct word_class class = parser->classify(parser->commands, *word, NULL);
    if (class.is_function && scanner_peek(&ahead, 0) == '(') {
        class.command = NULL;
    }
    return class;
}

/* Parses a command and its arguments. `name` is the next word, and `class` its class. */
static bool parse_command(struct scanner *scanner, struct span name, struct word_class class,
                          struct statement *statement, struct error *err)
{
    statement->kind = STATEMENT_COMMAND;
    statement->command = class.command;
    statement->command_span = name;
    scanner->at = span_end(name);
    if (class.takes_expressions) {
        return parse_expressions(scanner, statement, err);
    }
    return parse_words(scanner, statement, err);
}

/* Fails because the command `name` stands inside a definition. */
static bool refuse_command(struct parser *parser, struct span name, struct error *err)
{
    error_set(err, "'%.*s' is a command, and a %s runs none: it only computes what it returns",
              span_quoted(name), name.start, routine_words[parser->definition->kind]);
    return scanner_blame(&parser->scanner, name);
}

/* Whether the rest of the statement can only be an expression, although it starts with `name`, the
 * name of a command of this `class`. The caller's scanner does not move. */
static bool must_be_expression(struct scanner scanner, struct span name, struct word_class class)
{
    struct scanner as_expression = scanner;
    struct error ignored;
    struct expression *expression = expression_parse_list(&as_expression, &ignored);
    const bool valid = expression && scanner_at_end(&as_expression);
    expression_free(expression);
    if (!valid) {
        return false;
    }

    /* `step` has no result to store, so in `x = step + 1` it can only be a variable. A command
     * that takes expressions has a value after its name, and that is no valid expression. */
    if (!class.gives_result || class.takes_expressions) {
        return true;
    }

    /* The choice can wait until the statement runs only if both readings end at the same place. In
     * `x = budget+1#a; b` they do not, because a `#` starts a comment in an expression, and is an
     * ordinary character inside a command's word. */
    scanner.at = span_end(name);
    while (!scanner_at_end(&scanner)) {
        scanner_word(&scanner, false);
    }
    return scanner.at != as_expression.at;
}

/* Improves the error for a right side that is a name followed by a word. `x = lern hinge` is more
 * likely a mistyped command than a bad expression. */
static void explain_as_command(struct parser *parser, const struct expression *first,
                               struct error *err)
{
    const char next = scanner_peek(&parser->scanner, 0);
    if (!first || first->kind != EXPRESSION_NAME || !(is_name_byte(next) || is_quote(next))) {
        return;
    }
    if (!parser->definition) {
        parser->classify(parser->commands, first->span, err);
        scanner_blame(&parser->scanner, first->span);
    } else if (parser->classify(parser->commands, first->span, NULL).command) {
        refuse_command(parser, first->span, err);
    }
}

bool simple_parse_assignment(struct parser *parser, struct statement *statement, struct error *err)
{
    struct scanner *scanner = &parser->scanner;
    if (!simple_parse_variable(parser, statement, err) || !simple_take_equals(scanner)) {
        return false;
    }
    struct span word;
    const struct word_class class = classify_next(parser, &word);
    if (class.command && !class.is_alias && !parser->definition &&
        !must_be_expression(*scanner, word, class)) {
        return parse_command(scanner, word, class, statement, err);
    }
    statement->kind = STATEMENT_ASSIGN;
    if (!simple_parse_value(scanner, statement, err)) {
        explain_as_command(parser, statement->expression, err);
        return false;
    }
    return true;
}

static bool is_part(const struct expression *expression)
{
    return expression->kind == EXPRESSION_FIELD || expression->kind == EXPRESSION_INDEX;
}

/* Whether `target` can be assigned to: one step into a variable, or two steps as in t.error[2]. */
static bool is_assignable(const struct expression *target)
{
    if (!is_part(target)) {
        return false;
    }
    const struct expression *whole = target->children[0];
    if (target->kind == EXPRESSION_INDEX && target->count == 2 && is_part(whole) &&
        whole->count <= 2) {
        whole = whole->children[0];
    }
    return whole->kind == EXPRESSION_NAME;
}

bool simple_take_target(struct parser *parser, struct statement *statement)
{
    struct scanner *scanner = &parser->scanner;
    struct scanner ahead = *scanner;
    struct error ignored;
    const struct span name = scanner_name(&ahead);
    if (name.length == 0 || (scanner_peek(&ahead, 0) != '.' && scanner_peek(&ahead, 0) != '[') ||
        keyword_is_reserved(name, parser->input)) {
        return false;
    }
    ahead = *scanner;
    struct expression *target = expression_parse(&ahead, &ignored);
    if (!target || !is_assignable(target) || !simple_take_equals(&ahead)) {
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

/* Whether the next statement is `stage "name"`. Anywhere else, `stage` is an ordinary name. */
static bool at_stage(struct scanner scanner)
{
    if (!span_is(scanner_name(&scanner), "stage")) {
        return false;
    }
    scanner_skip(&scanner);
    return is_quote(scanner_peek(&scanner, 0));
}

static bool parse_stage(struct parser *parser, struct statement *statement, struct error *err)
{
    enum { LONGEST_NAME = 24 };
    struct scanner *scanner = &parser->scanner;
    const struct span word = scanner_name(scanner);
    if (parser->definition->kind != ROUTINE_LEARNER) {
        error_set(err, "only a learner's own lines can name a stage");
        return scanner_blame(scanner, word);
    }
    statement->kind = STATEMENT_STAGE;
    if (!simple_parse_value(scanner, statement, err)) {
        return false;
    }
    const struct expression *name = statement->expression;
    if (name->kind != EXPRESSION_TEXT || !*name->text || strlen(name->text) > LONGEST_NAME ||
        strpbrk(name->text, "\n\t\r\x1b")) {
        error_set(err,
                  "a stage's name is one plain string of 1 to %d bytes, as in stage \"polish\"",
                  LONGEST_NAME);
        return scanner_blame(scanner, name->span);
    }
    return true;
}

bool simple_parse_rest(struct parser *parser, struct statement *statement, struct error *err)
{
    struct scanner *scanner = &parser->scanner;
    struct span word;
    const struct word_class class = classify_next(parser, &word);
    if (parser->definition && at_stage(*scanner)) {
        return parse_stage(parser, statement, err);
    }
    if (class.command && parser->definition) {
        return refuse_command(parser, word, err);
    }
    if (class.command) {
        return parse_command(scanner, word, class, statement, err);
    }
    statement->kind = STATEMENT_BARE;
    if (!parser->definition) {
        return parse_words(scanner, statement, err);
    }
    if (habits_mistyped_keyword(scanner, err) || !simple_parse_value(scanner, statement, err)) {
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
