/* Finding a variable that -D defines and no script uses. */
#include "lang/interp/unused.h"

#include "base/memory.h"
#include "base/suggest.h"
#include "formats/text/script_file.h"
#include "lang/command/command.h"
#include "lang/interp/script.h"
#include "lang/syntax/parser.h"
#include "lang/syntax/scanner.h"

#include <stdlib.h>
#include <sys/stat.h>

void unused_await(struct unused *unused, const struct variables *variables)
{
    unused->names = xcalloc(variables->count + 1, sizeof *unused->names);
    for (; unused->count < variables->count; unused->count++) {
        unused->names[unused->count].name = xstrdup(variables->items[unused->count].name);
    }
}

static void strike_out(struct unused *unused, struct span name)
{
    for (size_t i = 0; i < unused->count; i++) {
        if (span_is(name, unused->names[i].name)) {
            free(unused->names[i].name);
            free(unused->names[i].nearest);
            unused->names[i] = unused->names[--unused->count];
            return;
        }
    }
}

/* Strikes out each name in `text` but those that are being set, as eps is in `eps=2`. */
static void note_text(struct unused *unused, struct span text)
{
    struct scanner scanner = scanner_over(text);
    while (scanner.at < scanner.end) {
        const struct span name = scanner_find_name(&scanner);
        scanner_skip(&scanner);
        if (scanner_peek(&scanner, 0) != '=' || scanner_peek(&scanner, 1) == '=') {
            strike_out(unused, name);
        }
    }
}

static void note_default(struct unused *unused, const char *name)
{
    strike_out(unused, span_of(name));
    for (size_t i = 0; i < unused->count; i++) {
        struct suggestion suggestion = {.wrong = unused->names[i].name};
        suggestion_offer(&suggestion, name);
        if (suggestion.best && !unused->names[i].nearest) {
            unused->names[i].nearest = xstrdup(name);
        }
    }
}

/* Reads the script that a `source` statement runs. A name with {…} in it finds no file. */
static void follow_source(struct unused *unused, struct session *session,
                          const struct statement *statement)
{
    if (statement->word_count != 1) {
        unused->unsure = true;
        return;
    }
    struct span word = word_span(statement->words[0]);
    if (word.length >= 2 && is_quote(*word.start)) {
        word = (struct span){word.start + 1, word.length - 2};
    }
    char *name = span_copy(word);
    char *path = session_find_file(session, name);
    unused_read_file(unused, session, path);
    free(path);
    free(name);
}

/* Strikes out the names that the statements from `first` on use, at any depth. */
static void note_statements(struct unused *unused, struct session *session,
                            const struct statement *first)
{
    for (; first && unused->count > 0 && !unused->unsure; first = first->next) {
        const char *command = first->kind == STATEMENT_COMMAND ? first->command->name : "";
        note_text(unused, first->span);
        if (first->kind == STATEMENT_DEFAULT) {
            note_default(unused, first->name);
        } else if (strcmp(command, "source") == 0) {
            follow_source(unused, session, first);
        } else if (strcmp(command, "demo") == 0 || strcmp(command, "collect") == 0) {
            unused->unsure = true;
        }
        note_statements(unused, session, first->definition ? first->definition->body : first->body);
        note_statements(unused, session, first->otherwise);
    }
}

void unused_read(struct unused *unused, struct session *session, struct input *input)
{
    const struct input *outer = session->input;
    session->input = input;
    struct parser parser = script_parser(session, input);
    enum read_result result = READ_LINE;
    while (result == READ_LINE && unused->count > 0 && !unused->unsure) {
        struct error ignored;
        struct statement *statement = NULL;
        result = parser_next(&parser, &statement, &ignored);
        note_statements(unused, session, statement);
        statement_free(statement);
    }
    if (result == READ_FAILED) {
        unused->unsure = true; /* the run will report the mistake */
    }
    parser_reset(&parser);
    session->input = outer;
}

void unused_read_file(struct unused *unused, struct session *session, const char *path)
{
    struct error ignored;
    struct stat status;
    FILE *stream = NULL;
    if (session->depth < NESTING_LIMIT && stat(path, &status) == 0 && S_ISREG(status.st_mode)) {
        stream = script_open(path, &ignored);
    }
    if (!stream) {
        unused->unsure = true;
        return;
    }
    struct stream_input file = stream_input_for(stream, path, path);
    session->depth++;
    unused_read(unused, session, &file.input);
    session->depth--;
    fclose(stream);
}

bool unused_check(const struct unused *unused, struct error *err)
{
    if (unused->count == 0 || unused->unsure) {
        return true;
    }
    const struct awaited_name *first = &unused->names[0];
    error_set(err, "-D defines '%.60s', but no script uses a variable of that name", first->name);
    return suggestion_append(&(struct suggestion){.best = first->nearest}, err);
}

void unused_free(struct unused *unused)
{
    for (size_t i = 0; i < unused->count; i++) {
        free(unused->names[i].name);
        free(unused->names[i].nearest);
    }
    free(unused->names);
    *unused = (struct unused){0};
}
