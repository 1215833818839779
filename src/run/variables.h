/* A run's listing, which is its learner's algorithm as numbered lines, and the variables that those
 * lines show.
 *
 * A variable that would tell of the private rows is secret, and is withheld unless the run has
 * reveal=yes. Many secrets are twins: true_x is the variable x as it would be without noise. */
#ifndef NLDP_RUN_VARIABLES_H
#define NLDP_RUN_VARIABLES_H

#include "run/run.h"

/* Returns the listing of `run`, which must have a learner. The caller frees it with
 * listing_free. */
struct listing run_listing(const struct run *run);

/* Fills `values` with all the present variables of `run`, including those that have to be worked
 * out again in order to be shown. The caller frees them with named_values_free. */
void run_variables(const struct run *run, struct named_values *values);

/* Returns the variable `name`, which may be marked as withheld, or NULL if `run` has none just now.
 * The result lies in `values`, which the caller frees with named_values_free in either case. */
const struct named_value *run_variable(const struct run *run, const char *name,
                                       struct named_values *values);

/* Adds to `names` every variable that the listing of `run` shows. Fails for lack of memory. */
MUST_CHECK bool run_variable_names(const struct run *run, struct words *names, struct error *err);

/* Whether `run` may have a variable called `name` at some step. */
bool run_may_have_variable(const struct run *run, const char *name);

/* Whether the learner of `run` is a script, whose listing does not name its variables, so that any
 * name may come to exist. */
bool run_is_open_ended(const struct run *run);

/* Whether `name` may be shown. It may not if it is a secret measure or a twin, and `run` lacks
 * reveal=yes. */
bool run_may_show(const struct run *run, const char *name);

/* Sets `err` to say that `name` needs reveal=yes, and returns false. */
bool run_refuse_secret(const char *name, struct error *err);

/* Sets `err` to say why the variable `name` cannot be read, and returns false. It may be secret, or
 * have no value yet, or be unknown to the learner. `found` is what run_variable returned for it. */
bool run_refuse_variable(const struct run *run, const char *name, const struct named_value *found,
                         struct error *err);

/* Makes `run`, which must not have taken a step, record these `count` variables or measures at each
 * checkpoint. The `names` are copied. Fails if one is unknown or secret. */
MUST_CHECK bool run_watch(struct run *run, const char *const *names, size_t count,
                          struct error *err);

#endif
