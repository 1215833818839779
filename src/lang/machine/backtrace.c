/* Telling where in a user's own source a machine failed, and which calls led there. */
#include "lang/machine/backtrace.h"

#include "lang/syntax/place.h"
#include "view/print/glyphs.h"

#include <stdio.h>
#include <stdlib.h>

/* Appends to err->trace, as printf would. Text that does not fit is lost. */
PRINTF_LIKE(2, 3) static void add(struct error *err, const char *format, ...)
{
    const size_t length = strlen(err->trace);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(err->trace + length, sizeof err->trace - length, format, arguments);
    va_end(arguments);
}

/* Adds the file and position of `span`, and then its line of source with a caret under it. */
static void add_place(const struct line *line, struct span span, struct error *err)
{
    const struct place place = place_of(line, span);
    struct text source = {0}, caret = {0};
    place_draw(&place, &source, &caret);
    if (line->origin) {
        add(err, "%.200s:%zu:%zu", line->origin, place.number, place.column);
    }
    add(err, "\n%s\n%s", text_string(&source), text_string(&caret));
    text_free(&caret);
    text_free(&source);
}

void backtrace_add_caller(const struct line *line, struct span span, struct error *err)
{
    enum { MOST_COLUMNS = 50 };
    const struct place place = place_of(line, span);
    char *call = span_copy(place.marked);
    struct text shown = {0};
    glyphs_add_line(&shown, call, MOST_COLUMNS);
    add(err, ", from %s", text_string(&shown));
    if (line->origin) {
        add(err, " at %.100s:%zu", line->origin, place.number);
    }
    text_free(&shown);
    free(call);
}

void backtrace_write(const struct machine *machine, struct error *err)
{
    enum { SHOWN_AT_EACH_END = 3 };
    for (size_t i = machine->frame_count; i-- > 0 && machine->frames[i].routine;) {
        const struct definition *definition = machine->frames[i].routine->definition;
        const struct instruction *instruction = machine_instruction(machine, i);
        const struct line *line =
            instruction->statement ? instruction->statement->line : definition->lines[0];
        const size_t inner = machine->frame_count - 1 - i;

        /* Of a deep recursion, only the innermost and the outermost calls are shown. */
        if (inner >= SHOWN_AT_EACH_END && i > SHOWN_AT_EACH_END) {
            if (inner == SHOWN_AT_EACH_END) {
                add(err, ", and %zu calls further out", i - SHOWN_AT_EACH_END);
            }
            continue;
        }
        if (*err->trace) {
            backtrace_add_caller(line, instruction->span, err);
        } else {
            add_place(line, machine->fault.start ? machine->fault : instruction->span, err);
        }
        add(err, "\n  in %s %.60s", routine_words[definition->kind], definition->name);
    }
}
