/* Following a routine's calls through a library. */
#include "lang/scripted/sources.h"

#include "base/memory.h"

#include <stdlib.h>

/* Adds `routine`, unless it is NULL or is there already. */
static void add_routine(struct sources *sources, const struct routine *routine)
{
    for (size_t i = 0; i < sources->count; i++) {
        if (sources->routines[i] == routine) {
            return;
        }
    }
    if (routine) {
        sources->routines = xrealloc(sources->routines, sources->count + 1, sizeof routine);
        sources->routines[sources->count++] = routine;
    }
}

/* The comment on the first line of `definition`, or some words in its place. The caller frees
 * it. */
static char *summary_of(const struct definition *definition)
{
    struct scanner scanner = scanner_over(span_of(definition->source));
    while (!scanner_at_end(&scanner)) {
        scanner_word(&scanner, false);
    }
    const bool commented = scanner_take(&scanner, "#");
    scanner_skip(&scanner);
    const size_t length = commented ? strcspn(scanner.at, "\n") : 0;
    if (length == 0) {
        return text_format("your own %s", routine_words[definition->kind]);
    }
    return xstrndup(scanner.at, length);
}

struct sources sources_of(struct library *library, const struct routine *routine)
{
    struct sources sources = {library_retain(library), .summary = summary_of(routine->definition)};
    struct text text = {0};
    add_routine(&sources, routine);

    /* The list grows as this loop goes through it, until no routine calls a new one. */
    for (size_t i = 0; i < sources.count; i++) {
        const struct code *code = &sources.routines[i]->code;
        const struct library *home = sources.routines[i]->home;
        text_printf(&text, "%s%s", i > 0 ? "\n" : "", sources.routines[i]->definition->source);
        for (const struct instruction *at = code->instructions;
             at < code->instructions + code->count; at++) {
            if (at->opcode == OP_ASK) {
                sources.asks = true;
            }
            /* A function's name may be called, or passed as a value, and `fit` takes a string. */
            const bool is_text = at->opcode == OP_TEXT;
            if (at->opcode == OP_CALL || at->opcode == OP_ASK || at->opcode == OP_GLOBAL ||
                is_text) {
                const struct routine *named = library_find(home ? home : library, at->name);
                add_routine(&sources, named);
                sources.fits =
                    sources.fits || (!named && !is_text && strcmp(at->name.text, "fit") == 0);
            }
        }
    }
    sources.text = text_take(&text);
    return sources;
}

void sources_free(struct sources *sources)
{
    library_release(sources->library);
    free(sources->routines);
    free(sources->summary);
    free(sources->text);
}
