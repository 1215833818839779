/* Every learner. */
#ifndef NLDP_LEARN_REGISTRY_H
#define NLDP_LEARN_REGISTRY_H

#include "learn/learner.h"

#define LEARNER(name) extern const struct learner_type learner_##name;
#include "learn/learners.def"
#undef LEARNER

/* Every learner, and then NULL. The built-in ones come first, in alphabetical order, and then those
 * that a user has written as scripts. */
extern const struct learner_type *learners[];

/* Adds the scripted learner `type` to the list, which borrows it. At most MOST_SCRIPTED may be
 * added, and only while no other thread runs. */
void learners_add(const struct learner_type *type);

/* Takes any learner called `name` off the list. No other thread may be running. */
void learners_hide(const char *name);

/* Makes the list hold all the built-in learners and no others. No other thread may be running. */
void learners_forget_scripted(void);

/* Returns the built-in learner called `name`, even if it is hidden, or NULL. */
const struct learner_type *learner_built_in(const char *name);

/* Sets `*place` to the rank, from 0, of the learner called `name`, in an order that starts with
 * those that are compared most often. A plot has few distinct colours, and gives the best to the
 * first. Returns false if there is no such learner. */
bool learner_precedence(const char *name, size_t *place);

/* Returns the learner called `name`, which stays the list's. If there is none, it fails with a
 * message that suggests the nearest name. */
MUST_CHECK const struct learner_type *learner_find(const char *name, struct error *err);

#endif
