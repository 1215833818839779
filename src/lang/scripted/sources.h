/* A routine together with all that it calls, which is what decides its results. */
#ifndef NLDP_LANG_SCRIPTED_SOURCES_H
#define NLDP_LANG_SCRIPTED_SOURCES_H

#include "lang/machine/library.h"

/* A routine and those that it calls, directly or through others. */
struct sources {
    struct library *library;
    const struct routine **routines; /* the routine itself, and then those that it calls */
    size_t count;
    char *text;    /* their definitions, as a script */
    char *summary; /* the comment on the routine's first line, or else "your own learner" or the
                      like */
    bool asks;     /* one of them has an `ask` */
    bool fits;     /* one of them names the built-in `fit` */
};

/* Gathers the sources of `routine`, which is in `library`. The result retains the library, and the
 * caller frees it with sources_free. */
struct sources sources_of(struct library *library, const struct routine *routine);

/* Frees what `sources` holds, and releases its library. */
void sources_free(struct sources *sources);

#endif
