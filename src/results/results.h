/* Tables of results, as sweeps make them: naming their rows, and laying them out wide.
 *
 * A key is a column that holds a setting of the experiment, such as `method` or `eps`. A row may
 * have ignored a key, as a learner without privacy ignores `eps`. The column with ROLE_IGNORED
 * lists such keys. */
#ifndef NLDP_RESULTS_RESULTS_H
#define NLDP_RESULTS_RESULTS_H

#include "base/text.h"
#include "results/roles.h"

/* The end of the title of a table whose `low` and `high` are 95% intervals. */
#define RESULTS_WITH_INTERVALS ", with 95% intervals"

/* What people are shown in place of the value of a key that had no effect. */
#define RESULTS_NO_EFFECT "n/a"

/* Whether `key` is among the names in `list`, which has spaces between them. `list` may be NULL. */
bool results_lists_key(const char *list, const char *key);

/* Whether the method of `row` ignored `key`. */
bool results_ignores(const struct table *table, size_t row, const struct column *key);

/* Adds to `out` the values that `row` has in `columns`, for people to read: "moment, eps=2". Where
 * the method is among the columns, the keys that it ignored are named in place of their values:
 * "hinge (ignores trust)". */
void results_label(const struct table *table, size_t row, const struct column_set *columns,
                   struct text *out);

/* How results_widen lays a table out. */
struct wide_layout {
    struct column_names rows, across; /* one that is empty takes the other keys that vary */
    const char *value;                /* the column that fills the cells; NULL for the result */
    int digits;                       /* the significant digits of the largest mean */
    bool spread;                      /* a cell is text, "0.192 ± 0.003", and not just the mean */
};

/* Makes a table with a row for each value of the layout's `rows`, and a column for each value of
 * its `across`. The caller releases it. Only trials are averaged: it fails if rows that differ in a
 * key would share a cell. A spread whose mean was changed is left out, with a line in `warnings`.
 */
MUST_CHECK struct table *results_widen(const struct table *table, const struct wide_layout *layout,
                                       struct text *warnings, struct error *err);

/* Ends a function that builds a table: returns `table` if `ok`, and otherwise releases the table
 * and returns NULL. */
static inline struct table *table_or_null(struct table *table, bool ok)
{
    if (!ok) {
        table_release(table);
        return NULL;
    }
    return table;
}

#endif
