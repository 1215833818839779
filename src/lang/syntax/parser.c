/* Parsing blocks, and finding where each statement starts. */
#include "lang/syntax/parser.h"

#include "base/memory.h"
#include "base/work.h"
#include "lang/syntax/definition.h"
#include "lang/syntax/habits.h"

#include <string.h>

/* A tree is some tens of times the size of its text, and is not counted against the memory limit.
 */
enum { BLOCK_MAX_BYTES = 4 * LINE_MAX_BYTES };

static void enter_line(struct parser *parser, struct line *line)
{
    line_release(parser->line);
    parser->line = line;
    parser->scanner = line ? scanner_over(span_of(line->text)) : (struct scanner){0};
}

void parser_reset(struct parser *parser)
{
    enter_line(parser, NULL);
    parser->depth = parser->loops = 0;
    parser->definition = NULL;
}

/* Moves to the start of the next statement, over separators, comments and lines. */
static enum read_result seek_statement(struct parser *parser, struct error *err)
{
    struct scanner *scanner = &parser->scanner;
    while (!parser->line || scanner_at_end(scanner)) {
        if (parser->line && scanner->at < scanner->end) {
            const bool comment = *scanner->at++ == '#';
            while (comment && scanner->at < scanner->end && *scanner->at != '\n') {
                scanner->at++;
            }
            continue;
        }
        struct line *line = NULL;
        const enum read_result result = input_next(parser->input, parser->depth, &line, err);
        enter_line(parser, line);
        if (result != READ_LINE) {
            return result;
        }
        if (parser->definition) {
            definition_add_line(parser->definition, line);
        }
        parser->bytes = (parser->depth > 0 ? parser->bytes : 0) + span_of(line->text).length;
        if (parser->bytes > BLOCK_MAX_BYTES) {
            error_set(err, "this block is too long: the limit is 4 MB");
            return READ_FAILED;
        }
        if (!cancel_poll(err)) {
            return READ_FAILED;
        }
    }
    return READ_LINE;
}

/* The span up to here, without the blanks that looking ahead has passed. */
static void end_span(const struct parser *parser, struct statement *statement)
{
    const char *start = statement->span.start;
    const char *end = parser->scanner.at;
    while (end > start && (end[-1] == ' ' || end[-1] == '\t' || end[-1] == '\n')) {
        end -= end[-1] == '\n' ? 2 : 1;
    }
    statement->span = span_between(start, end);
}

static bool expect_end(struct scanner *scanner, struct error *err)
{
    return scanner_at_end(scanner) || scanner_expected(scanner, "the end of the command", err) ||
           habits_after_value(scanner, 0, err);
}

/* Takes `end` or `else`, unless it is being mistaken for a variable. */
static bool take_closer(struct scanner *scanner, const char *keyword)
{
    return !simple_at_assignment(*scanner) && scanner_take_keyword(scanner, keyword);
}

static struct statement *parse_statement(struct parser *parser, struct error *err);

static bool refuse_unclosed(struct parser *parser, const struct statement *block, struct error *err)
{
    enter_line(parser, line_retain(block->line));
    struct scanner scanner = scanner_over(block->span);
    const struct span keyword = scanner_name(&scanner);
    error_set(err, "this '%.*s' has no 'end'", span_quoted(keyword), keyword.start);
    return scanner_blame(&parser->scanner, keyword);
}

/* The statements of a block, up to and with its `end`. */
static bool parse_body(struct parser *parser, struct statement *block, struct error *err)
{
    struct scanner *scanner = &parser->scanner;
    struct statement **tail = block->definition ? &block->definition->body : &block->body;
    bool may_branch = block->kind == STATEMENT_IF || block->kind == STATEMENT_TRY;
    end_span(parser, block);
    for (;;) {
        const enum read_result result = seek_statement(parser, err);
        if (result != READ_LINE) {
            return result == READ_END && refuse_unclosed(parser, block, err);
        }
        if (take_closer(scanner, "end")) {
            if (block->definition) {
                definition_finish(block->definition, block->span.start, scanner->at);
            }
            return expect_end(scanner, err);
        }
        if (may_branch && take_closer(scanner, "else")) {
            may_branch = false;
            tail = &block->otherwise;
            struct scanner ahead = *scanner;
            if (scanner_take_keyword(&ahead, "if")) {
                *tail = parse_statement(parser, err); /* whose `end` closes this block too */
                return *tail != NULL;
            }
            if (!expect_end(scanner, err)) {
                return false;
            }
            continue;
        }
        *tail = parse_statement(parser, err);
        if (!*tail) {
            return false;
        }
        tail = &(*tail)->next;
    }
}

static bool parse_head(struct scanner *scanner, struct statement *block, struct error *err)
{
    if (block->kind == STATEMENT_FOR) {
        return simple_parse_variable(scanner, block, err) &&
               (scanner_take_keyword(scanner, "in") || scanner_expected(scanner, "'in'", err)) &&
               simple_parse_value(scanner, block, err);
    }
    if (block->kind == STATEMENT_DEFINE) {
        return definition_parse_head(block->definition, scanner, err) && expect_end(scanner, err);
    }
    return block->kind == STATEMENT_TRY ? expect_end(scanner, err)
                                        : simple_parse_value(scanner, block, err);
}

static bool parse_block(struct parser *parser, struct statement *block, enum statement_kind kind,
                        struct error *err)
{
    const size_t loops = parser->loops;
    block->kind = kind;
    parser->loops =
        kind == STATEMENT_DEFINE ? 0 : loops + (kind == STATEMENT_FOR || kind == STATEMENT_WHILE);
    if (++parser->depth > NESTING_LIMIT) {
        error_set(err, "blocks are nested too deeply: the limit is %d", NESTING_LIMIT);
        return scanner_blame(&parser->scanner, span_between(block->span.start, parser->scanner.at));
    }
    if (!parse_head(&parser->scanner, block, err) || !parse_body(parser, block, err)) {
        return false;
    }
    parser->loops = loops;
    parser->depth--;
    return true;
}

static bool parse_definition(struct parser *parser, struct statement *block, enum routine_kind kind,
                             struct error *err)
{
    parser->definition = block->definition = definition_new(kind, parser->line);
    const bool parsed = parse_block(parser, block, STATEMENT_DEFINE, err);
    parser->definition = NULL;
    return parsed;
}

static bool parse_keyword(struct parser *parser, struct statement *statement, struct error *err)
{
    struct scanner *scanner = &parser->scanner;
    const struct span word = scanner_name(scanner);
    static const char *const blocks[] = {[STATEMENT_FOR] = "for",
                                         [STATEMENT_WHILE] = "while",
                                         [STATEMENT_IF] = "if",
                                         [STATEMENT_TRY] = "try"};
    for (enum statement_kind kind = STATEMENT_FOR; kind <= STATEMENT_TRY; kind++) {
        if (span_is(word, blocks[kind])) {
            return parse_block(parser, statement, kind, err);
        }
    }
    enum routine_kind defined = ROUTINE_FUNCTION;
    while (defined < ROUTINE_KINDS && !span_is(word, routine_words[defined])) {
        defined++;
    }
    if (parser->definition && (defined < ROUTINE_KINDS || span_is(word, "default"))) {
        error_set(err, "'%.*s' cannot stand inside the %s %.60s", span_quoted(word), word.start,
                  routine_words[parser->definition->kind], parser->definition->name);
        return scanner_blame(scanner, word);
    }
    if (defined < ROUTINE_KINDS) {
        return parse_definition(parser, statement, defined, err);
    }
    if (span_is(word, "return")) {
        statement->kind = STATEMENT_RETURN;
        return simple_parse_value(scanner, statement, err);
    }
    if (span_is(word, "default")) {
        statement->kind = STATEMENT_DEFAULT;
        return simple_parse_variable(scanner, statement, err) &&
               (simple_take_equals(scanner) || scanner_expected(scanner, "'='", err)) &&
               simple_parse_value(scanner, statement, err);
    }
    const bool jumps = span_is(word, "skip") || span_is(word, "break");
    if (jumps && parser->loops > 0) {
        statement->kind = span_is(word, "skip") ? STATEMENT_SKIP : STATEMENT_BREAK;
        return expect_end(scanner, err);
    }
    error_set(err, "this '%.*s' belongs to no %s", span_quoted(word), word.start,
              jumps                  ? "'for' or 'while'"
              : span_is(word, "end") ? "block"
                                     : "'if' or 'try'");
    return scanner_blame(scanner, word);
}

/* A word that may be a variable too is a keyword only where an expression could not go on so. */
static bool at_keyword(const struct parser *parser)
{
    struct scanner scanner = parser->scanner;
    const struct span word = scanner_name(&scanner);
    size_t index = 0;
    while (index < STATEMENT_KEYWORDS && !span_is(word, keywords[index])) {
        index++;
    }
    if (index >= SOFT_KEYWORDS || parser->definition) {
        return index < STATEMENT_KEYWORDS;
    }
    const bool indexed = scanner_peek(&scanner, 0) == '[' || scanner_peek(&scanner, 0) == '.';
    if (indexed || span_is(word, "return") || scanner_at_end(&scanner)) {
        return false;
    }
    const char next = scanner_peek(&scanner, 0);
    const struct span name = scanner_name(&scanner);
    return !span_is(name, "and") && !span_is(name, "or") &&
           (name.length > 0 || (span_is(word, "while") && !strchr("+*/^%<>=!,", next)));
}

static struct statement *parse_statement(struct parser *parser, struct error *err)
{
    struct scanner *scanner = &parser->scanner;
    scanner_skip(scanner);
    struct statement *statement = xcalloc(1, sizeof *statement);
    statement->line = line_retain(parser->line);
    statement->span.start = scanner->at;
    bool parsed = false;
    if (simple_at_assignment(*scanner)) {
        parsed = simple_parse_assignment(parser, statement, err);
    } else if (simple_take_target(parser, statement)) {
        parsed = simple_parse_value(scanner, statement, err);
    } else if (at_keyword(parser)) {
        parsed = parse_keyword(parser, statement, err);
    } else {
        parsed = simple_parse_rest(parser, statement, err);
    }
    if (!parsed) {
        statement_free(statement);
        return NULL;
    }
    if (!statement_is_block(statement) && !statement->definition) {
        end_span(parser, statement);
    }
    return statement;
}

enum read_result parser_next(struct parser *parser, struct statement **statement, struct error *err)
{
    const enum read_result result = seek_statement(parser, err);
    if (result != READ_LINE) {
        return result;
    }
    const size_t lines_before = parser->input->lines_read;
    *statement = parse_statement(parser, err);
    if (!*statement && parser->input->typed && parser->input->lines_read > lines_before) {
        error_append(err, "%s The whole block is dropped, and Up recalls its lines",
                     err->message[strlen(err->message) - 1] == '?' ? "" : ".");
    }
    return *statement ? READ_LINE : READ_FAILED;
}
