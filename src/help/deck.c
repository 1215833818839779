/* Counting a lesson's slides, and keeping those that have been shown. */
#include "help/deck.h"

#include "base/memory.h"
#include "formats/text/script_file.h"
#include "lang/command/command.h"
#include "lang/interp/script.h"
#include "lang/syntax/parser.h"
#include "view/gnuplot/window.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_SHOWN = 200 }; /* a loop may pause without end, so older slides are forgotten */

/* Where a statement starts in its file. */
struct wait_place {
    size_t line, offset;
};

static struct wait_place place_of_wait(const struct statement *statement)
{
    const struct line *line = statement->line;
    return (struct wait_place){line->number, (size_t)(statement->span.start - line->text)};
}

static bool is_command(const struct statement *statement, const char *name)
{
    return statement->kind == STATEMENT_COMMAND && strcmp(statement->command->name, name) == 0;
}

/* Counts the waits from `first` on, and in their blocks. What follows the last is a slide too. */
static void add_waits(struct deck *deck, const struct statement *first)
{
    for (; first; first = first->next) {
        deck->total = deck->wait_count + 1;
        if (is_command(first, "pause") || is_command(first, "quiz")) {
            deck->waits = xrealloc(deck->waits, deck->wait_count + 1, sizeof *deck->waits);
            deck->waits[deck->wait_count++] = place_of_wait(first);
        }
        add_waits(deck, first->body);
        add_waits(deck, first->otherwise);
    }
}

void deck_survey(struct deck *deck, struct session *session)
{
    struct error ignored;
    struct stat status;
    if (stat(deck->path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return; /* a pipe cannot be read twice */
    }
    FILE *stream = script_open(deck->path, &ignored);
    if (!stream) {
        return;
    }
    struct stream_input input = stream_input_for(stream, deck->path, deck->path);
    struct parser parser = script_parser(session, &input.input);
    enum read_result result = READ_LINE;
    while (result != READ_END && !ferror(stream) && !cancel_requested()) {
        struct statement *statement = NULL;
        result = parser_next(&parser, &statement, &ignored);
        if (result == READ_FAILED) {
            parser_reset(&parser); /* the lesson too goes on after a line that it cannot read */
        }
        add_waits(deck, statement);
        statement_free(statement);
    }
    parser_reset(&parser);
    fclose(stream);
}

void deck_arrive(struct deck *deck, const struct statement *statement)
{
    const struct wait_place place = place_of_wait(statement);
    const char *origin = statement->line->origin;
    const bool in_own_file = origin && strcmp(origin, deck->path) == 0;
    for (size_t i = 0; in_own_file && i < deck->wait_count; i++) {
        if (deck->waits[i].line == place.line && deck->waits[i].offset == place.offset) {
            deck->present.number = i + 1;
        }
    }
    deck->present.number = size_max(deck->present.number, 1);
    deck->total = size_max(deck->total, deck->present.number);
    text_free(&deck->present.picture);
    text_add(&deck->present.picture, window_picture());
}

static void slide_free(struct slide *slide)
{
    text_free(&slide->output);
    text_free(&slide->picture);
}

void deck_turn(struct deck *deck)
{
    if (deck->shown_count == MOST_SHOWN) {
        slide_free(&deck->shown[0]);
        deck->shown_count--;
        memmove(deck->shown, deck->shown + 1, deck->shown_count * sizeof *deck->shown);
    }
    deck->shown = xrealloc(deck->shown, deck->shown_count + 1, sizeof *deck->shown);
    deck->shown[deck->shown_count++] = deck->present;
    deck->present = (struct slide){.number = deck->present.number};
}

const struct slide *deck_slide(const struct deck *deck, size_t back)
{
    return back == 0 ? &deck->present : &deck->shown[deck->shown_count - back];
}

void deck_free(struct deck *deck)
{
    for (size_t i = 0; i < deck->shown_count; i++) {
        slide_free(&deck->shown[i]);
    }
    slide_free(&deck->present);
    free(deck->shown);
    free(deck->waits);
}
