/* A learner that is written in the language. */
#ifndef NLDP_LANG_SCRIPTED_SCRIPTED_LEARNER_H
#define NLDP_LANG_SCRIPTED_SCRIPTED_LEARNER_H

#include "lang/scripted/script_listing.h"
#include "learn/learner.h"

enum { COMMON_OPTIONS = 7 };

/* The options that every scripted learner takes besides its own parameters, NULL-terminated. */
extern const struct option_spec *const scripted_learner_options[COMMON_OPTIONS + 1];

/* The type record of a scripted learner, with everything that the record points to. */
struct scripted_learner {
    struct learner_type type;
    struct sources sources;
    struct script_listing listing;
    struct option_spec parameters[MOST_PARAMETERS]; /* an option for each of the script's */
    const struct option_spec *options[MOST_PARAMETERS + COMMON_OPTIONS + 1];
    char *example;
    bool names_stages; /* it has a `stage` statement */
};

/* Makes the type record for `routine`, a learner in `library`. The record retains the library, and
 * the caller frees it with scripted_learner_free. */
struct scripted_learner *scripted_learner_new(struct library *library,
                                              const struct routine *routine);

/* Frees `learner`, which may be NULL. No run may still use it. */
void scripted_learner_free(struct scripted_learner *learner);

#endif
