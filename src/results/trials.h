/* The trials that the rows of a table of results stand for.
 *
 * A row with a `trial` number is one. Any other is a mean, whose trials the table may have kept
 * among its hints. A table that was edited or stacked can have rows of every kind. */
#ifndef NLDP_RESULTS_TRIALS_H
#define NLDP_RESULTS_TRIALS_H

#include "results/results.h"

enum row_basis {
    ROW_IS_TRIAL,
    ROW_HAS_TRIALS,
    ROW_LACKS_TRIALS, /* as after a file, `append`, or a change of its keys */
    ROW_WAS_CHANGED,  /* its value is not the mean of its trials */
    ROW_HAS_TWIN,     /* another mean has the same keys, so their trials cannot be told apart */
};

struct result_trial {
    size_t row;    /* that stands for it */
    double number; /* as in the column `trial` */
    double value;  /* NaN if it failed */
};

/* Starts as {0}. */
struct result_trials {
    enum row_basis *basis;      /* of each row */
    struct result_trial *items; /* of the rows that are trials, or have them */
    size_t count;
};

/* `value` is a column of numbers. Free them after a failure too. */
MUST_CHECK bool result_trials_find(struct result_trials *trials, const struct table *table,
                                   const struct column *value, struct error *err);
void result_trials_free(struct result_trials *trials);

/* A new table of the kept trials, less those of rows that a filter has removed. */
MUST_CHECK struct table *result_trials_kept(const struct table *table, struct error *err);

#endif
