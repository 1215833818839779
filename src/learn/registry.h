/* Every learner. */
#ifndef NLDP_LEARN_REGISTRY_H
#define NLDP_LEARN_REGISTRY_H

#include "learn/learner.h"

#define LEARNER(name) extern const struct learner_type learner_##name;
#include "learn/learners.def"
#undef LEARNER

/* NULL-terminated: the built-in ones in alphabetical order, and then those that a user has written.
 */
extern const struct learner_type *learners[];

/* Only while no other thread runs. The type is borrowed, and at most MOST_SCRIPTED are added. */
void learners_add(const struct learner_type *type);
void learners_forget_scripted(void);

/* A method's place, from 0, in the order of how often they are compared. Where marks are few, as
 * colours are, the first get the best. False if there is no such method. */
bool learner_precedence(const char *name, size_t *place);

/* Fails with the nearest name. */
MUST_CHECK const struct learner_type *learner_find(const char *name, struct error *err);

#endif
