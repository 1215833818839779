/* A snapshot of a learner's variables, as values of the language. Users see it as run.vars. */
#ifndef NLDP_LANG_VALUE_SNAPSHOT_H
#define NLDP_LANG_VALUE_SNAPSHOT_H

#include "lang/value/value.h"

/* Copies a learner's `variable`, which must not be withheld, into a number, list, matrix or string.
 * A table is shared, and not copied. The caller releases the result. */
MUST_CHECK struct value *snapshot_of_variable(const struct named_value *variable,
                                              struct error *err);

/* Makes run.vars for `run`: a table that describes the learner's variables, with a copy of each as
 * a member. The caller releases it. */
MUST_CHECK struct value *snapshot_of_run(const struct run *run, struct error *err);

#endif
