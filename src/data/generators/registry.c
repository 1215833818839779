/* The list of generators, and finding one by name. */
#include "data/generate.h"

#include "base/memory.h"
#include "base/suggest.h"

#include <string.h>

#define GENERATOR(name) extern const struct generator generator_##name;
#include "data/generators/generators.def"
#undef GENERATOR

static const struct generator *const built_in[] = {
#define GENERATOR(name) &generator_##name,
#include "data/generators/generators.def"
#undef GENERATOR
};

const struct generator *generators[COUNT_OF(built_in) + MOST_SCRIPTED_GENERATORS + 1] = {
#define GENERATOR(name) &generator_##name,
#include "data/generators/generators.def"
#undef GENERATOR
    NULL,
};

void generators_add(const struct generator *generator)
{
    size_t i = 0;
    while (generators[i] && strcmp(generators[i]->name, generator->name) != 0) {
        i++;
    }
    generators[i] = generator;
}

void generators_forget_scripted(void)
{
    for (size_t i = 0; i < COUNT_OF(generators); i++) {
        generators[i] = i < COUNT_OF(built_in) ? built_in[i] : NULL;
    }
}

const struct generator *generator_find(const char *name, struct error *err)
{
    struct suggestion suggestion = {.wrong = name};
    for (size_t i = 0; generators[i]; i++) {
        if (suggestion_offer(&suggestion, generators[i]->name)) {
            return generators[i];
        }
    }
    error_set(err, "there is no kind of data called '%.80s'", name);
    suggestion_or_list(&suggestion, "; the kinds are ", suggestion.count, err);
    return NULL;
}

bool generator_has_changed(const struct generator *generator)
{
    if (!generator->script) {
        return false;
    }
    struct error unknown;
    const struct generator *now = generator_find(generator->name, &unknown);
    return !now || !now->script || strcmp(now->script, generator->script) != 0;
}
