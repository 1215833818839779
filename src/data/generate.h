/* Finding a generator, and drawing a synthetic data set from it.
 * Row i of a part depends only on the key and the generator's options, and not on the sizes of the
 * parts. So a larger draw begins with the rows of a smaller one. */
#ifndef NLDP_DATA_GENERATE_H
#define NLDP_DATA_GENERATE_H

#include "data/generator.h"

enum { MOST_SCRIPTED_GENERATORS = 64 };

/* The built-in generators in the order of generators/generators.def, then the user's, and then
 * NULL. */
extern const struct generator *generators[];

/* Adds the scripted `generator` to the list, which borrows it, in place of a built-in one of the
 * same name. The caller keeps to MOST_SCRIPTED_GENERATORS, and calls this only while no other
 * thread is working. */
void generators_add(const struct generator *generator);

/* Makes the list hold just the built-in generators again. */
void generators_forget_scripted(void);

/* Returns the generator called `name`, which stays the list's. If there is none, it
 * fails with a message that suggests the nearest name. */
MUST_CHECK const struct generator *generator_find(const char *name, struct error *err);

/* Whether `generator` is a script that has since been deleted or defined differently. */
bool generator_has_changed(const struct generator *generator);

/* Returns the value in `settings` of the flaw `spec`, such as flip=, or its default if `generator`
 * does not list that flaw. A script's own parameter may have the same name. */
double generator_flaw(const struct generator *generator, const struct settings *settings,
                      const struct option_spec *spec);

/* Draws a data set from `generator` with the options in `settings`, taking all its randomness from
 * `key`. `progress` may be NULL. The caller releases the result with dataset_release. Fails if the
 * options do not go together, if the generator fails, on a cancel, or for lack of memory. */
MUST_CHECK struct dataset *generate(const struct generator *generator,
                                    const struct settings *settings, const struct random_key *key,
                                    struct progress *progress, struct error *err);

#endif
