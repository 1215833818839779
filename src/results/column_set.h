/* Choices of columns: a list of names that a user gave, and a set of one table's columns. */
#ifndef NLDP_RESULTS_COLUMN_SET_H
#define NLDP_RESULTS_COLUMN_SET_H

#include "base/settings.h"
#include "data/table.h"

/* Names of columns, which are borrowed. A table may or may not have such columns. */
struct column_names {
    const char *const *names;
    size_t count;
};

/* Returns the names that the user gave for `option`, or none if the option was left out. The names
 * belong to `settings`. */
struct column_names column_names_given(const struct settings *settings,
                                       const struct option_spec *option);

enum { COLUMN_SET_MOST = 64 };

/* Some columns of one table, in the order in which they were included. Starts as {0}. */
struct column_set {
    const struct column *at[COLUMN_SET_MOST];
    size_t count;
};

/* Whether `column` is in `set`. */
bool column_set_holds(const struct column_set *set, const struct column *column);

/* Adds `column` to `set`. Does nothing if the column is NULL or is there already, or if the set is
 * full. */
void column_set_include(struct column_set *set, const struct column *column);

/* Adds the columns of `table` that `names` lists. Fails at the first name that the table lacks. */
MUST_CHECK bool column_set_need(struct column_set *set, const struct table *table,
                                struct column_names names, struct error *err);

#endif
