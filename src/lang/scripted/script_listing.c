/* A scripted learner's own source, as its listing. */
#include "lang/scripted/script_listing.h"

#include "base/memory.h"

#include <stdlib.h>

/* Whether `instruction`, which may be NULL, was compiled from `line`. */
static bool stands_on(const struct instruction *instruction, const struct line *line)
{
    return instruction && instruction->statement && instruction->statement->line == line;
}

/* The names of the variables that `line` reads or sets, separated by spaces. The caller frees them.
 * The search starts at instruction `*at`, which moves past the line's instructions. */
static char *names_on(const struct code *code, const struct line *line, size_t *at)
{
    struct text names = {0};
    bool *named = xcalloc(code->local_count, sizeof *named);
    for (; *at < code->count; ++*at) {
        const struct instruction *instruction = &code->instructions[*at];
        if (!instruction->statement || instruction->statement->line->number > line->number) {
            break;
        }
        const bool local = instruction->opcode == OP_LOCAL || instruction->opcode == OP_SET_LOCAL;
        if (local && stands_on(instruction, line) && !named[instruction->slot]) {
            named[instruction->slot] = true;
            text_printf(&names, "%s ", instruction->name.text);
        }
        if (instruction->opcode == OP_ASK) {
            text_add(&names, "user true_z r answer true_answer heard ");
        }
    }
    free(named);
    return text_take(&names);
}

/* Adds the lines of `routine`. They name their variables only if it runs `on_server`. */
static void add_routine(struct script_listing *listing, const struct routine *routine,
                        bool on_server)
{
    const struct definition *definition = routine->definition;
    size_t index = 0, at = 0;
    for (const char *text = definition->source; text;) {
        const size_t length = strcspn(text, "\n");
        const struct line *line = definition->lines[size_min(index, definition->line_count - 1)];
        listing->lines = xgrow(listing->lines, listing->count, sizeof *listing->lines);
        listing->lines[listing->count] = (struct script_line){
            line, format_whole((double)listing->count + 1, 1), xstrndup(text, length),
            on_server ? names_on(&routine->code, line, &at) : xstrdup("")};
        listing->count++;
        const bool continued = length > 0 && text[length - 1] == '\\';
        if (!continued) {
            index++;
        }
        text = text[length] ? text + length + 1 : NULL;
    }
}

/* Whether `code` has an `ask` or a `fit`. */
static bool waits(const struct code *code)
{
    for (size_t i = 0; i < code->count; i++) {
        const struct instruction *at = &code->instructions[i];
        if (at->opcode == OP_ASK ||
            (at->opcode == OP_CALL && at->function && at->function->waits)) {
            return true;
        }
    }
    return false;
}

struct script_listing script_listing_of(const struct sources *sources)
{
    struct script_listing listing = {0};
    for (size_t i = 0; i < sources->count; i++) {
        /* A function's variables can be seen only while the learner waits in it. */
        add_routine(&listing, sources->routines[i], i == 0 || waits(&sources->routines[i]->code));
    }
    return listing;
}

void script_listing_free(struct script_listing *listing)
{
    for (size_t i = 0; i < listing->count; i++) {
        free(listing->lines[i].text);
        free(listing->lines[i].shows);
    }
    free(listing->lines);
}

void script_listing_write(const struct script_listing *listing, struct script_marks marks,
                          struct listing *out)
{
    out->open_ended = true;
    for (const struct script_line *at = listing->lines; at < listing->lines + listing->count;
         at++) {
        list_marks(out, stands_on(marks.asked, at->line) || stands_on(marks.returned, at->line),
                   stands_on(marks.next, at->line));
        list_line(out, at->number.text, at->text, at->shows);
    }
}
