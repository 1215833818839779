/* The list of generators, and finding one by name. */
#include "data/generate.h"

#include "base/suggest.h"

#define GENERATOR(name) extern const struct generator generator_##name;
#include "data/generators/generators.def"
#undef GENERATOR

const struct generator *const generators[] = {
#define GENERATOR(name) &generator_##name,
#include "data/generators/generators.def"
#undef GENERATOR
    NULL,
};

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
