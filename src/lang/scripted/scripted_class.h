/* A user's function rule(x, p), as the class= of ftpl, erm and cover, and as their model. */
#ifndef NLDP_LANG_SCRIPTED_SCRIPTED_CLASS_H
#define NLDP_LANG_SCRIPTED_SCRIPTED_CLASS_H

#include "lang/scripted/sources.h"
#include "optim/oracles/own_class.h"

/* Whether `routine` is a function that can be called with two arguments, and whose name is not that
 * of a built-in class. */
bool can_be_class(const struct routine *routine);

/* Makes the type record for `routine`, a function in `library`. The record retains the library, and
 * the caller frees it with scripted_class_free. */
struct own_class *scripted_class_new(struct library *library, const struct routine *routine);

/* Frees `class`, which may be NULL. No run may still use it, but the models that it gave may
 * outlive it. */
void scripted_class_free(struct own_class *class);

/* The rule_compiler of data/models/rule.h. The rule is the script's first definition. The
 * definitions go into a library of their own, which no session sees. */
MUST_CHECK struct rule *scripted_rule_compile(const char *script, struct error *err);

#endif
