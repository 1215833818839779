/* The reserved words, and freeing statements and writing them back as text. */
#include "lang/syntax/statement.h"

#include <stdlib.h>

const char *const keywords[] = {"function", "while", "return",  "for", "if",  "try", "else", "end",
                                "skip",     "break", "default", "in",  "and", "or",  "not",  NULL};

const char *const routine_words[] = {"function", "randomizer", "learner", "generator"};

bool keyword_is_reserved(struct span name, const struct input *input)
{
    /* Releases 1.0.0 and 1.1.0 could save a session that has variables of these three names.
     * A later session that opened such a one has them too. */
    if (input && author_may_be_nldp(input->author) &&
        (span_is(name, "function") || span_is(name, "while") || span_is(name, "return"))) {
        return false;
    }
    for (const char *const *keyword = keywords; *keyword; keyword++) {
        if (span_is(name, *keyword)) {
            return true;
        }
    }
    return false;
}

bool name_parse(struct scanner *scanner, const struct input *input, const char *role,
                struct span *name, struct error *err)
{
    *name = scanner_name(scanner);
    if (name->length == 0) {
        return scanner_expected(scanner, "a name", err);
    }
    if (keyword_is_reserved(*name, input)) {
        error_set(err, "'%.*s' is a keyword, and cannot be %s; choose another name",
                  span_quoted(*name), name->start, role);
        return scanner_blame(scanner, *name);
    }
    return true;
}

struct word word_split(struct span text)
{
    struct scanner scanner = scanner_over(text);
    bool named = scanner_name(&scanner).length > 0;
    if (named && scanner_peek(&scanner, 0) == '.') {
        scanner.at++;
        named = scanner_name(&scanner).length > 0;
    }
    if (!named || scanner_peek(&scanner, 0) != '=') {
        return (struct word){.key = {text.start, 0}, .value = text};
    }
    return (struct word){.key = span_between(text.start, scanner.at),
                         .value = span_between(scanner.at + 1, scanner.end)};
}

struct span word_span(struct word word)
{
    return span_between(word.key.start, span_end(word.value));
}

void definition_release(struct definition *definition)
{
    if (!definition || --definition->references > 0) {
        return;
    }
    for (size_t i = 0; i < definition->parameter_count; i++) {
        free(definition->parameters[i].name);
        expression_free(definition->parameters[i].preset);
    }
    for (size_t i = 0; i < definition->line_count; i++) {
        line_release(definition->lines[i]);
    }
    statement_free(definition->body);
    free(definition->parameters);
    free(definition->lines);
    free(definition->source);
    free(definition->name);
    free(definition);
}

void statement_free(struct statement *statement)
{
    while (statement) {
        struct statement *next = statement->next;
        line_release(statement->line);
        free(statement->name);
        expression_free(statement->target);
        definition_release(statement->definition);
        expression_free(statement->expression);
        free(statement->words);
        statement_free(statement->body);
        statement_free(statement->otherwise);
        free(statement);
        statement = next;
    }
}

bool statement_is_block(const struct statement *statement)
{
    return statement->kind == STATEMENT_FOR || statement->kind == STATEMENT_IF ||
           statement->kind == STATEMENT_TRY || statement->kind == STATEMENT_WHILE;
}

static void write_line(struct span text, size_t depth, struct text *out)
{
    for (size_t i = 0; i < depth; i++) {
        text_add(out, "    ");
    }
    text_add_bytes(out, text.start, text.length);

    /* A word may end in a backslash, which must not join the next line to this one. */
    text_add(out, text.length > 0 && span_end(text)[-1] == '\\' ? ";\n" : "\n");
}

static void write_list(const struct statement *first, size_t depth,
                       bool (*shown)(const struct statement *statement), struct text *out)
{
    for (; first; first = first->next) {
        if (!shown || statement_is_block(first) || shown(first)) {
            statement_write(first, depth, shown, out);
        }
    }
}

void statement_write(const struct statement *statement, size_t depth,
                     bool (*shown)(const struct statement *statement), struct text *out)
{
    write_line(statement->definition ? span_of(statement->definition->source) : statement->span,
               depth, out);
    write_list(statement->body, depth + 1, shown, out);
    if (statement->otherwise) {
        write_line(span_of("else"), depth, out);
        write_list(statement->otherwise, depth + 1, shown, out);
    }
    if (statement_is_block(statement)) {
        write_line(span_of("end"), depth, out);
    }
}
