/* The functions, randomizers, learners and generators that a user has defined. */
#include "lang/machine/library.h"

#include "base/memory.h"
#include "base/suggest.h"
#include "lang/syntax/habits.h"
#include "lang/value/functions.h"
#include "learn/registry.h"

#include <stdlib.h>

const char *const learner_givens[] = {"n", "d", "eps", "public", NULL};
const char *const generator_givens[] = {"public", "direction", NULL};

/* The variables that each kind of routine is given, or NULL. */
static const char *const *const givens[ROUTINE_KINDS] = {
    [ROUTINE_LEARNER] = learner_givens, [ROUTINE_GENERATOR] = generator_givens};

/* Fails if the routine's own name, or the name of one of its variables, is one that the language
 * keeps for itself, or if it has too many variables. `fault` gets the place to blame. */
static bool check_names(const struct routine *routine, struct span *fault, struct error *err)
{
    const struct definition *definition = routine->definition;
    const struct function *builtin = function_find(definition->name);
    *fault = definition->name_span;
    if (builtin && !builtin->call && !builtin->draw && !builtin->waits) {
        return error_set(err, "%s is part of the language, and cannot be defined anew",
                         builtin->name);
    }
    if (routine->code.local_count > MOST_LOCALS) {
        return error_set(err, "%.60s has too many variables: the limit is 1,000", definition->name);
    }
    for (size_t i = 0; i < routine->code.local_count; i++) {
        const char *name = routine->code.locals[i];
        if (constant_find(name)) {
            return error_set(err, "'%s' is a constant, and cannot be a variable of %.60s", name,
                             definition->name);
        }
    }
    for (size_t i = 0; givens[definition->kind] && i < definition->parameter_count; i++) {
        for (const char *const *given = givens[definition->kind]; *given; given++) {
            if (strcmp(*given, definition->parameters[i].name) == 0) {
                *fault = definition->parameters[i].span;
                return error_set(err, "every %s sees %s already, so it is no parameter",
                                 routine_words[definition->kind], *given);
            }
        }
    }
    return true;
}

struct routine *routine_new(struct definition *definition, struct span *fault, struct error *err)
{
    struct routine *routine = xcalloc(1, sizeof *routine);
    routine->references = 1;
    routine->definition = definition;
    definition->references++;
    routine->name = name_of(definition->name);
    routine->code = compile_definition(definition, givens[definition->kind]);
    while (routine->least < definition->parameter_count &&
           !definition->parameters[routine->least].preset) {
        routine->least++;
    }
    if (!check_names(routine, fault, err)) {
        routine_release(routine);
        return NULL;
    }
    return routine;
}

struct routine *routine_new_refusing(const char *name, const char *refusal)
{
    struct definition *definition = xcalloc(1, sizeof *definition);
    *definition = (struct definition){1, ROUTINE_FUNCTION, xstrdup(name), .source = xstrdup("")};
    struct routine *routine = xcalloc(1, sizeof *routine);
    routine->references = 1;
    routine->definition = definition;
    routine->name = name_of(definition->name);
    routine->code = compile_definition(definition, NULL);
    routine->refusal = refusal;
    return routine;
}

void routine_release(struct routine *routine)
{
    if (routine && --routine->references == 0) {
        code_free(&routine->code);
        definition_release(routine->definition);
        free(routine);
    }
}

void routine_describe(const struct routine *routine, struct text *out)
{
    const struct definition *definition = routine->definition;
    text_printf(out, "%.60s(", definition->name);
    for (size_t i = 0; i < definition->parameter_count; i++) {
        text_printf(out, "%s%.60s", i > 0 ? ", " : "", definition->parameters[i].name);
        if (i >= routine->least) {
            text_printf(out, "=%s", format_whole(routine->presets[i], 10).text);
        }
    }
    text_add(out, ")");
}

bool routine_check_count(const struct routine *routine, size_t count, struct error *err)
{
    if (routine->refusal) {
        return error_set(err, "%.60s %s", routine->name.text, routine->refusal);
    }
    if (routine->definition->kind == ROUTINE_LEARNER) {
        return error_set(err, "%.60s is a learner, which 'learn %.60s' runs", routine->name.text,
                         routine->name.text);
    }
    if (routine->definition->kind == ROUTINE_GENERATOR) {
        return error_set(err, "%.60s is a generator, which 'generate %.60s' runs",
                         routine->name.text, routine->name.text);
    }
    if (count >= routine->least && count <= routine->definition->parameter_count) {
        return true;
    }
    struct text usage = {0};
    routine_describe(routine, &usage);
    error_set(err, "%s cannot take %zu argument%s", text_string(&usage), count, plural(count));
    text_free(&usage);
    return false;
}

void library_put(struct library **library, const char *name, struct routine *routine)
{
    struct library *old = *library;
    const size_t count = old ? old->count : 0;
    struct library *made = xcalloc(1, sizeof *made + (count + 1) * sizeof routine);
    made->references = 1;
    for (size_t i = 0; i < count; i++) {
        struct routine *kept = old->routines[i];
        if (strcmp(kept->name.text, name) != 0) {
            kept->references++;
            made->routines[made->count++] = kept;
        }
    }
    if (routine) {
        routine->references++;
        made->routines[made->count++] = routine;
    }
    *library = made;
    library_release(old);
}

struct library *library_retain(struct library *library)
{
    if (library) {
        library->references++;
    }
    return library;
}

void library_release(struct library *library)
{
    if (library && --library->references == 0) {
        for (size_t i = 0; i < library->count; i++) {
            routine_release(library->routines[i]);
        }
        free(library);
    }
}

bool library_check_call(const struct library *library, const char *name, size_t count,
                        struct error *err)
{
    const struct routine *routine = library_find(library, name_of(name));
    const struct function *builtin = function_find(name);
    if (routine) {
        return routine_check_count(routine, count, err);
    }
    if (builtin) {
        return function_check_count(builtin, count, err);
    }
    if (learner_built_in(name)) {
        return error_set(err,
                         "there is no function '%s'; the method of that name is run by 'learn %s', "
                         "or in a learner by fit(%s, count)",
                         name, name, name);
    }
    struct suggestion suggestion = {.wrong = name};
    for (size_t i = 0; library && i < library->count; i++) {
        suggestion_offer(&suggestion, library->routines[i]->name.text);
    }
    for (builtin = functions; builtin->name; builtin++) {
        suggestion_offer(&suggestion, builtin->name);
    }
    error_set(err, "there is no function '%.60s'", name);
    const char *advice = habit_for_function(name);
    if (advice) {
        return error_append(err, "; %s", advice);
    }
    return suggestion_append(&suggestion, err);
}
