/* The functions, randomizers, learners and generators that a user has defined.
 *
 * Each of these is a routine, and a library is a set of routines. Neither changes once it is made:
 * a new definition makes a new library. So a run keeps the library that it started with, whatever
 * is defined later, and threads can share it. */
#ifndef NLDP_LANG_MACHINE_LIBRARY_H
#define NLDP_LANG_MACHINE_LIBRARY_H

#include "lang/machine/code.h"
#include "lang/syntax/definition.h"

#include <stdatomic.h>

/* One definition of the user's, with its compiled code. It is reference-counted. */
struct routine {
    atomic_size_t references;
    struct definition *definition;
    struct name name;
    struct code code;
    size_t least;                    /* the fewest arguments that a call may give */
    double presets[MOST_PARAMETERS]; /* the defaults of the parameters from `least` on */

    /* NULL, except while a teacher's check runs a student's routine. The routine then finds what it
     * calls in this library, which it borrows, and sees none of the session's variables. */
    const struct library *home;

    const char *refusal; /* why every call fails, or NULL; see routine_new_refusing */
};

/* A set of routines with different names. It is reference-counted, and NULL is the empty
 * library. */
struct library {
    atomic_size_t references;
    size_t count;
    struct routine *routines[]; /* the oldest first */
};

/* The variables that a scripted learner is given besides its options. learner_givens has their
 * names in this order, and then NULL. */
enum learner_given { GIVEN_N, GIVEN_D, GIVEN_EPS, GIVEN_PUBLIC, GIVEN_COUNT };
extern const char *const learner_givens[];

/* The same for a scripted generator. `public` says whether the row is a public one. `direction` is
 * a random unit vector that all the rows of a data set share, and is set only if d is an option. */
enum row_given { ROW_GIVEN_PUBLIC, ROW_GIVEN_DIRECTION, ROW_GIVEN_COUNT };
extern const char *const generator_givens[];

/* Compiles `definition`, and retains it. The caller fills in the presets, which start as 0, and
 * releases the routine. Fails if a name cannot be used or there are too many variables, and then
 * `fault` is the place to blame, in the definition's first line. */
MUST_CHECK struct routine *routine_new(struct definition *definition, struct span *fault,
                                       struct error *err);

/* Returns a function that only hides the built-in `name`. Each call fails, with a message of the
 * name and then `refusal`, which is borrowed. The caller releases the routine. */
struct routine *routine_new_refusing(const char *name, const char *refusal);

/* Gives up a reference to `routine`, which may be NULL. */
void routine_release(struct routine *routine);

/* Adds the routine's name and parameters to `out`, as in "pull(x, y, w)". */
void routine_describe(const struct routine *routine, struct text *out);

/* Fails unless `routine` can be called with `count` arguments. A learner or a generator cannot be
 * called at all. */
MUST_CHECK bool routine_check_count(const struct routine *routine, size_t count, struct error *err);

/* Replaces `*library` by a new library, and releases the old one. The new one lacks the old routine
 * called `name`, and retains `routine` unless that is NULL. */
void library_put(struct library **library, const char *name, struct routine *routine);

/* Takes another reference to `library`, which may be NULL, and returns it. */
struct library *library_retain(struct library *library);

/* Gives up a reference to `library`, which may be NULL. */
void library_release(struct library *library);

/* The routine called `name`, or NULL. It stays the library's. */
static inline struct routine *library_find(const struct library *library, struct name name)
{
    for (size_t i = 0; library && i < library->count; i++) {
        struct routine *routine = library->routines[i];
        if (name_is(name, routine->name.text, routine->name.key)) {
            return routine;
        }
    }
    return NULL;
}

/* Fails unless there is a function called `name` that takes `count` arguments. The user's functions
 * in `library` come before the built-in ones. */
MUST_CHECK bool library_check_call(const struct library *library, const char *name, size_t count,
                                   struct error *err);

#endif
