/* A randomizer that is written in the language. Its ε is the script's own claim: nldp cannot derive
 * it from the noise that the script adds. */
#ifndef NLDP_LANG_SCRIPTED_SCRIPTED_RANDOMIZER_H
#define NLDP_LANG_SCRIPTED_SCRIPTED_RANDOMIZER_H

#include "lang/scripted/sources.h"
#include "privacy/randomizers/randomizer.h"

/* The type record of a scripted randomizer, with the routines that it runs. */
struct scripted_randomizer {
    struct randomizer_type type;
    struct sources sources;
};

/* Makes the type record for `routine`, a randomizer in `library`. The record retains the library,
 * and the caller frees it with scripted_randomizer_free. */
struct scripted_randomizer *scripted_randomizer_new(struct library *library,
                                                    const struct routine *routine);

/* Frees `randomizer`, which may be NULL. No run may still use it. */
void scripted_randomizer_free(struct scripted_randomizer *randomizer);

#endif
