/* Giving the columns of a table their roles, and finding columns by role.
 *
 * data/table.h defines the roles. The code that makes a table of results, such as a sweep, gives
 * them. A file or a script supplies only the columns' names and order, and results_infer_roles is
 * the one place where roles are worked out from those. */
#ifndef NLDP_RESULTS_ROLES_H
#define NLDP_RESULTS_ROLES_H

#include "results/column_set.h"

/* The names of two keys that are shown and plotted in ways of their own. */
#define KEY_METHOD "method"
#define KEY_DATASET "dataset"

/* Gives `role` to the column `name`, if the table has such a column and it has no role yet. */
void results_give_role(struct table *table, const char *name, enum column_role role);

/* Makes the column `name` the table's result, and gives their roles to the columns that nldp writes
 * beside a result: the spreads `sd`, `low` and `high`, the counts `trials` and `failed`, `trial`
 * and `ignored`. Columns that have a role keep it, so the maker marks the keys first. */
void results_mark_result(struct table *table, const char *name);

/* Records that the columns `sd`, `low` and `high`, where the table has them, are spreads of the
 * column `measure`. `measure` is NULL if that column is not known. */
void results_mark_spreads(struct table *table, const char *measure);

/* Records that the column `median`, if the table has one without a role, is the median of the
 * column `measure`. */
void results_mark_median(struct table *table, const char *measure);

/* Gives roles to the columns that a file or a script has added. `error` is the result, unless the
 * table has another. The other columns left of `trial` are keys, and the numbers right of it are
 * measures. In a table without `trial`, the result divides them so. The names that
 * results_mark_result lists have their usual roles, unless they stand among the keys. A `median`
 * just after `high` is the result's median. */
void results_infer_roles(struct table *table);

/* Does the same for a table that has just gained a column at its right, and as a rule does so
 * without looking at the other columns. */
void results_infer_new_role(struct table *table);

/* The first column that has `role`, or NULL. Like every column returned here, it stays the
 * table's. */
const struct column *results_column(const struct table *table, enum column_role role);

/* results_method finds the column that names each row's learner, and results_dataset the column
 * that names its data set. Each returns NULL if there is no such column. */
const struct column *results_method(const struct table *table);
const struct column *results_dataset(const struct table *table);

/* The table's keys. A table with neither a result nor trials does not say which columns are keys,
 * so there the columns left of `value`, which the user has chosen as the result, count as keys too.
 * `value` may be NULL. */
struct column_set results_keys(const struct table *table, const struct column *value);

/* The column of numbers that is the spread of `measure`, or NULL. `role` is ROLE_SD, ROLE_LOW or
 * ROLE_HIGH. A spread whose measure is not known is returned for any measure. */
const struct column *results_spread(const struct table *table, const struct column *measure,
                                    enum column_role role);

/* The column whose spread `spread` is. It is NULL if `spread` is NULL or is no spread, or if its
 * measure is not known. */
const struct column *results_measure_of(const struct table *table, const struct column *spread);

#endif
