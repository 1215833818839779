/* Finding commands, and the subjects that their words name. */
#include "lang/command/command.h"

#include "base/memory.h"
#include "base/outfile.h"
#include "base/suggest.h"
#include "data/generate.h"
#include "lang/syntax/habits.h"
#include "lang/value/functions.h"
#include "learn/registry.h"

#include <stdlib.h>
#include <string.h>

static bool get_learner(size_t index, struct subject *subject)
{
    const struct learner_type *type = learners[index];
    if (type) {
        *subject = (struct subject){type->name, type->summary, type->manual, type->example,
                                    .options = type->options};
    }
    return type != NULL;
}

static bool get_generator(size_t index, struct subject *subject)
{
    const struct generator *generator = generators[index];
    if (generator) {
        *subject = (struct subject){generator->name, generator->summary, generator->manual,
                                    generator->example, .options = generator->options};
    }
    return generator != NULL;
}

const struct catalog catalog_learners = {"method", get_learner};
const struct catalog catalog_generators = {"generator", get_generator};

bool catalog_has(const struct catalog *catalog, const char *name, size_t *index)
{
    struct subject subject;
    for (*index = 0; catalog->get(*index, &subject); ++*index) {
        if (strcmp(subject.name, name) == 0) {
            return true;
        }
    }
    return false;
}

void catalog_describe(const struct catalog *catalog, struct text *out)
{
    const char **names = xcalloc(1, sizeof *names);
    struct subject subject;
    for (size_t i = 0; catalog->get(i, &subject); i++) {
        names = xrealloc(names, i + 2, sizeof *names);
        names[i] = subject.name;
        names[i + 1] = NULL;
    }
    text_add_list(out, names, "or");
    free(names);
}

const struct command *command_find(const struct command *const *commands, struct span name,
                                   bool aliases)
{
    static const char *const pairs[][2] = {{"?", "help"}, {"ls", "list"}, {"exit", "quit"}};
    for (size_t i = 0; aliases && i < COUNT_OF(pairs); i++) {
        if (span_is(name, pairs[i][0])) {
            name = span_of(pairs[i][1]);
        }
    }
    for (; *commands; commands++) {
        if (span_is(name, (*commands)->name)) {
            return *commands;
        }
    }
    return NULL;
}

struct word_class command_classify(const struct command *const *commands, struct span word,
                                   struct error *err)
{
    const struct command *command = command_find(commands, word, true);
    char *name = span_copy(word);
    size_t index = 0;
    struct word_class class = {.command = command,
                               .is_function = function_find(name) != NULL,
                               .is_subject = catalog_has(&catalog_learners, name, &index) ||
                                             catalog_has(&catalog_generators, name, &index)};
    if (command) {
        class.is_alias = strcmp(command->name, name) != 0;
        class.takes_expressions = command->words[0].type == WORD_EXPRESSIONS;
        class.gives_result = command->result != RESULT_NONE;
    } else if (err) {
        command_refuse_unknown(commands, name, err);
    }
    free(name);
    return class;
}

bool command_refuse_unknown(const struct command *const *commands, const char *name,
                            struct error *err)
{
    size_t index = 0;
    error_set(err, "there is no command '%.60s'", name);
    if (catalog_has(&catalog_learners, name, &index)) {
        return error_append(err, "; did you mean 'learn %s'?", name);
    }
    if (catalog_has(&catalog_generators, name, &index)) {
        return error_append(err, "; did you mean 'generate %s'?", name);
    }
    if (path_has_extension(name, ".nldp")) {
        return error_append(err, "; did you mean 'source %.60s'?", name);
    }
    const char *advice = habit_for_command(name);
    if (advice) {
        return error_append(err, "; %s", advice);
    }
    struct suggestion suggestion = {.wrong = name};
    for (; *commands; commands++) {
        suggestion_offer(&suggestion, (*commands)->name);
    }
    for (size_t i = 0; i < STATEMENT_KEYWORDS; i++) {
        suggestion_offer(&suggestion, keywords[i]);
    }
    for (enum routine_kind kind = ROUTINE_RANDOMIZER; kind < ROUTINE_KINDS; kind++) {
        suggestion_offer(&suggestion, routine_words[kind]);
    }
    if (suggestion.best) {
        return suggestion_append(&suggestion, err);
    }
    return error_append(err,
                        "; type 'help' to see the main ones, or 'demo coin' for a first lesson");
}

size_t command_word_count(const struct command *command)
{
    size_t count = 0;
    while (count < COMMAND_MAX_WORDS && command->words[count].name) {
        count++;
    }
    return count;
}
