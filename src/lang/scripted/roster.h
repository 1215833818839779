/* The roster puts a user's randomizers, learners and generators in the lists of the built-in ones,
 * where every command looks for them.
 *
 * It makes a type record for each. A record is bound to the routines that it calls, so a change to
 * any of them makes a new record. A run may still use the old record, so all are kept until the
 * session ends. */
#ifndef NLDP_LANG_SCRIPTED_ROSTER_H
#define NLDP_LANG_SCRIPTED_ROSTER_H

#include "lang/scripted/shelf.h"

struct generator;
struct roster_entry;

/* All the type records that a session has made. It starts as {0}. The lists of types belong to the
 * whole process, and show the roster that was updated last. */
struct roster {
    struct roster_entry *entries;
    size_t count;
    struct shelf functions;

    /* A generator that an outer session lends to this one, as `verify on=` does; or NULL. */
    const struct generator *guest;
};

/* Fails if `routine` cannot join `library`: its name is reserved, a parameter has the name
 * of a common option, or there are too many of its kind. `fault` then gets the place to blame. */
MUST_CHECK bool roster_admits(const struct library *library, const struct routine *routine,
                              struct span *fault, struct error *err);

/* Makes the lists hold the randomizers, learners and generators of `library`, in place of any
 * scripted ones that they held, and of any built-in ones of the same names. Call it only between
 * commands, when no other thread runs. */
void roster_update(struct roster *roster, struct library *library);

/* Moves the records of `other` to `roster`, so that runs which use them can outlive the session of
 * `other`. */
void roster_adopt(struct roster *roster, struct roster *other);

/* Takes all scripted records out of the lists, and frees those of `roster`. */
void roster_free(struct roster *roster);

#endif
