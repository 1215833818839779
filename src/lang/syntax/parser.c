/* Parsing blocks, and finding where each statement starts. */
#include "lang/syntax/parser.h"

#include "base/memory.h"
#include "base/work.h"
#include "lang/syntax/definition.h"
#include "lang/syntax/habits.h"

#include <string.h>

/* A statement's tree is some tens of times the size of its text, and is not counted against the
 * memory limit. So the text of one block has a limit of its own. */
enum { BLOCK_MAX_BYTES = 4 * LINE_MAX_BYTES };

/* Makes `line`, which may be NULL, the line being read. The parser takes over the reference. */
static void enter_line(struct parser *parser, struct line *line)
{
    line_release(parser->line);
    parser->line = line;
    parser->scanner = line ? scanner_over(span_of(line->text)) : (struct scanner){0};
    parser->block_start = parser->scanner.at;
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
        struct block_watcher *watcher = parser->input->watcher;
        if (watcher && parser->depth > 0) {
            watcher->keep(watcher, parser->block_start);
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
        if (parser->depth == 0) {
            parser->bytes = 0;
        }
        parser->bytes += strlen(line->text);

        /* One line outside any block has a limit of its own, which is higher in a saved session. */
        if (parser->depth > 0 && parser->bytes > BLOCK_MAX_BYTES) {
            error_set(err, "this block is too long: the limit is 4 MB");
            return READ_FAILED;
        }
        if (!cancel_poll(err)) {
            return READ_FAILED;
        }
    }
    return READ_LINE;
}

/* Ends the statement's span at the scanner's position, less any blanks and continued line ends that
 * the scanner passed while it looked ahead. */
static void end_span(const struct parser *parser, struct statement *statement)
{
    const char *start = statement->span.start;
    const char *end = parser->scanner.at;
    while (end > start && (end[-1] == ' ' || end[-1] == '\t' || end[-1] == '\n')) {
        end -= end[-1] == '\n' ? 2 : 1;
    }
    statement->span = span_between(start, end);
}

/* Fails unless the statement ends here. */
static bool expect_end(struct scanner *scanner, struct error *err)
{
    if (scanner_at_end(scanner)) {
        return true;
    }
    scanner_expected(scanner, "the end of the command", err);
    return habits_after_value(scanner, 0, err);
}

/* Moves past `keyword`, which is `end` or `else`, if it comes next. `end = 3` is left alone, so
 * that it gets the error of a reserved word. */
static bool take_closer(struct scanner *scanner, const char *keyword)
{
    return !simple_at_assignment(*scanner) && scanner_take_keyword(scanner, keyword);
}

static struct statement *parse_statement(struct parser *parser, struct error *err);

/* Fails because the input ended inside `block`, and points at the word that opened the block. */
static bool refuse_unclosed(struct parser *parser, const struct statement *block, struct error *err)
{
    enter_line(parser, line_retain(block->line));
    struct scanner scanner = scanner_over(block->span);
    const struct span keyword = scanner_name(&scanner);
    error_set(err, "this '%.*s' has no 'end'", span_quoted(keyword), keyword.start);
    return scanner_blame(&parser->scanner, keyword);
}

/* Parses the statements of `block`, and its `end`. */
static bool parse_body(struct parser *parser, struct statement *block, struct error *err)
{
    struct scanner *scanner = &parser->scanner;
    struct statement **tail = block->definition ? &block->definition->body : &block->body;
    bool may_branch = block->kind == STATEMENT_IF || block->kind == STATEMENT_TRY;
    end_span(parser, block);
    for (;;) {
        const enum read_result result = seek_statement(parser, err);
        if (result == READ_END) {
            return refuse_unclosed(parser, block, err);
        }
        if (result == READ_FAILED) {
            return false;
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
                *tail = parse_statement(parser, err); /* the inner `end` closes both blocks */
                return *tail != NULL;
            }
            if (!expect_end(scanner, err)) {
                return false;
            }
            continue;
        }
        *tail = parse_statement(parser, err);
        struct block_watcher *watcher = parser->input->watcher;
        if (!*tail || (watcher && !watcher->vet(watcher, *tail, &scanner->fault, err))) {
            return false;
        }
        tail = &(*tail)->next;
    }
}

/* Parses what follows the keyword that opens `block`, such as `i in xs` after `for`. */
static bool parse_head(struct parser *parser, struct statement *block, struct error *err)
{
    struct scanner *scanner = &parser->scanner;
    if (block->kind == STATEMENT_WHILE && scanner_at_end(scanner)) {
        scanner_expected(scanner, "a condition", err);
        return error_append(err, "; a loop is 'while CONDITION', or 'for NAME in LIST'");
    }
    if (block->kind == STATEMENT_DEFINE && scanner_at_end(scanner)) {
        scanner_expected(scanner, "a name", err);
        return error_append(err, "; a function starts as 'function NAME(x, y)'");
    }
    switch (block->kind) {
    case STATEMENT_FOR:
        if (!simple_parse_variable(parser, block, err)) {
            return false;
        }
        if (!scanner_take_keyword(scanner, "in")) {
            return scanner_expected(scanner, "'in'", err);
        }
        return simple_parse_value(scanner, block, err);
    case STATEMENT_DEFINE:
        if (!definition_parse_head(block->definition, scanner, parser->input, err)) {
            return false;
        }
        return expect_end(scanner, err);
    case STATEMENT_TRY:
        return expect_end(scanner, err);
    default:
        return simple_parse_value(scanner, block, err);
    }
}

static bool parse_block(struct parser *parser, struct statement *block, enum statement_kind kind,
                        struct error *err)
{
    const size_t loops = parser->loops;
    block->kind = kind;
    if (kind == STATEMENT_DEFINE) {
        parser->loops = 0; /* a `break` in a definition cannot leave a loop around it */
    } else if (kind == STATEMENT_FOR || kind == STATEMENT_WHILE) {
        parser->loops++;
    }
    if (++parser->depth > NESTING_LIMIT) {
        error_set(err, "blocks are nested too deeply: the limit is %d", NESTING_LIMIT);
        return scanner_blame(&parser->scanner, span_between(block->span.start, parser->scanner.at));
    }
    if (!parse_head(parser, block, err) || !parse_body(parser, block, err)) {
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

/* The kind of definition that `word` starts, or ROUTINE_KINDS if it starts none. */
static enum routine_kind routine_started_by(struct span word)
{
    enum routine_kind kind = ROUTINE_FUNCTION;
    while (kind < ROUTINE_KINDS && !span_is(word, routine_words[kind])) {
        kind++;
    }
    return kind;
}

/* Parses `name = expression` after `default`. */
static bool parse_default(struct parser *parser, struct statement *statement, struct error *err)
{
    statement->kind = STATEMENT_DEFAULT;
    if (!simple_parse_variable(parser, statement, err)) {
        return false;
    }
    if (!simple_take_equals(&parser->scanner)) {
        return scanner_expected(&parser->scanner, "'='", err);
    }
    return simple_parse_value(&parser->scanner, statement, err);
}

/* Fails because the keyword `word` stands outside the block that would give it a meaning. */
static bool refuse_stray(struct scanner *scanner, struct span word, struct error *err)
{
    if (span_is(word, "return")) {
        error_set(err, "'return' belongs inside a function, and 'quit' ends a script");
        return scanner_blame(scanner, word);
    }
    const char *owner = "'for' or 'while'";
    if (span_is(word, "end")) {
        owner = "block";
    } else if (span_is(word, "else")) {
        owner = "'if' or 'try'";
    }
    error_set(err, "this '%.*s' belongs to no %s", span_quoted(word), word.start, owner);
    return scanner_blame(scanner, word);
}

/* Parses a statement that starts with a keyword, or a definition. */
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
    const enum routine_kind defined = routine_started_by(word);
    if (parser->definition && (defined < ROUTINE_KINDS || span_is(word, "default"))) {
        error_set(err, "'%.*s' cannot stand inside the %s %.60s", span_quoted(word), word.start,
                  routine_words[parser->definition->kind], parser->definition->name);
        return scanner_blame(scanner, word);
    }
    if (defined < ROUTINE_KINDS) {
        return parse_definition(parser, statement, defined, err);
    }
    if (span_is(word, "default")) {
        return parse_default(parser, statement, err);
    }
    if (span_is(word, "return") && parser->definition) {
        statement->kind = STATEMENT_RETURN;
        return simple_parse_value(scanner, statement, err);
    }
    if ((span_is(word, "skip") || span_is(word, "break")) && parser->loops > 0) {
        statement->kind = span_is(word, "skip") ? STATEMENT_SKIP : STATEMENT_BREAK;
        return expect_end(scanner, err);
    }
    return refuse_stray(scanner, word, err);
}

/* Whether a keyword that starts a statement comes next. `randomizer` and `learner` may also be
 * variables, so they start a definition only when a name follows them. */
static bool at_keyword(struct scanner scanner)
{
    const struct span word = scanner_name(&scanner);
    for (size_t i = 0; i < STATEMENT_KEYWORDS; i++) {
        if (span_is(word, keywords[i])) {
            return true;
        }
    }
    return routine_started_by(word) < ROUTINE_KINDS && scanner_name(&scanner).length > 0;
}

/* Parses the statement at the scanner, with its block. The caller frees it. NULL is a failure. */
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
    } else if (at_keyword(*scanner)) {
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
    parser->block_start = parser->scanner.at;
    *statement = parse_statement(parser, err);
    if (*statement && parser->input->watcher) {
        parser->input->watcher->finish(parser->input->watcher);
    }
    return *statement ? READ_LINE : READ_FAILED;
}
