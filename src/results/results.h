/* Tables of results, as sweeps make them: naming their rows, and laying them out wide.
 *
 * The columns left of `trial`, or else of the measured one, are the keys. `ignored` lists, with
 * spaces between, the keys that had no effect on its row. */
#ifndef NLDP_RESULTS_RESULTS_H
#define NLDP_RESULTS_RESULTS_H

#include "base/settings.h"
#include "base/text.h"
#include "data/table.h"

enum { COLUMN_SET_MOST = 64 };

struct column_names {
    const char *const *names;
    size_t count;
};

/* The words of an option; none if it was left out. */
struct column_names column_names_given(const struct settings *settings,
                                       const struct option_spec *option);

/* Starts as {0}. */
struct column_set {
    const struct column *at[COLUMN_SET_MOST];
    size_t count;
};

bool column_set_holds(const struct column_set *set, const struct column *column);

/* Does nothing if the column is NULL or there already, or if the set is full. */
void column_set_include(struct column_set *set, const struct column *column);

/* Includes each of the names, and fails at one that the table lacks. */
MUST_CHECK bool column_set_need(struct column_set *set, const struct table *table,
                                struct column_names names, struct error *err);

/* Whether the column has more than one value. */
bool column_varies(const struct table *table, const struct column *column);

/* The columns left of `trial` if there is one, and else of `measured`. */
struct column_set results_keys(const struct table *table, const struct column *measured);

/* The column of the table's result, or NULL. */
const struct column *results_measured(const struct table *table);

/* Whether a script wrote to the result, and left `sd` as it was. */
bool results_outgrew_sd(const struct table *table);

/* The end of the title of a table whose `low` and `high` are these. */
#define RESULTS_WITH_INTERVALS ", with 95% intervals"

/* What people are shown in place of a key that had no effect. */
#define RESULTS_NO_EFFECT "n/a"
bool results_ignores(const struct table *table, size_t row, const struct column *key);

/* Adds a row's values for people: "moment, eps=2". Where the method is among them, the keys that it
 * ignored are named in place of their values: "hinge (ignores trust)". */
void results_label(const struct table *table, size_t row, const struct column_set *columns,
                   struct text *out);

/* Replaces `out` by a string that is the same for rows, of any tables, that agree in the columns
 * named as those of `like` are. */
void results_identify(const struct table *table, size_t row, const struct column_set *like,
                      struct text *out);

struct wide_layout {
    struct column_names rows, across; /* one that is empty takes the other keys that vary */
    const char *value;                /* NULL for the table's result */
    int digits;                       /* significant, of the largest mean */
    bool spread;                      /* cells are text, "0.192 ± 0.003", and else the means */
};

/* A new table with a row for each value of `rows`, and a column for each value of `across`. Only
 * trials are averaged: it fails if rows that differ in a key would share a cell. A spread that is
 * no longer its mean's is left out, with a line in `warnings`. */
MUST_CHECK struct table *results_widen(const struct table *table, const struct wide_layout *layout,
                                       struct text *warnings, struct error *err);

/* The end of a function that builds a table: the table if all went well, else NULL. */
static inline struct table *table_or_null(struct table *table, bool ok)
{
    if (!ok) {
        table_release(table);
    }
    return ok ? table : NULL;
}

#endif
