/* run.vars: a learner's variables as values of the language. */
#ifndef NLDP_LANG_VALUE_VARS_H
#define NLDP_LANG_VALUE_VARS_H

#include "lang/value/value.h"

/* A new number, list, matrix, string or table, for one that is not withheld. */
MUST_CHECK struct value *vars_value(const struct named_value *variable, struct error *err);

/* A table that describes the run's variables, and has a copy of each as a member. */
MUST_CHECK struct value *vars_of_run(const struct run *run, struct error *err);

#endif
