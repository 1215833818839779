/* A generator that is written in the language. One call of the script gives one row. */
#ifndef NLDP_LANG_SCRIPTED_SCRIPTED_GENERATOR_H
#define NLDP_LANG_SCRIPTED_SCRIPTED_GENERATOR_H

#include "data/generator.h"
#include "lang/scripted/sources.h"

enum { SIZE_OPTIONS = 3, FLAW_OPTIONS = 2 };

/* The options that every scripted generator takes, and whose names no parameter may have. The list
 * ends in NULL. */
extern const struct option_spec *const scripted_generator_sizes[SIZE_OPTIONS + 1];

/* The type record of a scripted generator, with everything that the record points to. It is
 * reference-counted. */
struct scripted_generator {
    struct generator type;
    atomic_size_t references;
    struct sources sources;
    struct option_spec parameters[MOST_PARAMETERS]; /* an option for each of the script's */
    const struct option_spec *options[MOST_PARAMETERS + SIZE_OPTIONS + FLAW_OPTIONS + 1];
    char *example;
};

/* Makes the type record for `routine`, a generator in `library`. The record retains the library,
 * and the caller releases it with scripted_generator_release. */
struct scripted_generator *scripted_generator_new(struct library *library,
                                                  const struct routine *routine);

/* Drops a reference to `generator`, which may be NULL, and frees it with the last. */
void scripted_generator_release(struct scripted_generator *generator);

#endif
